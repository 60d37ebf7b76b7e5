#include "runtime/unique/unique.h"

enum { PROBES_PER_ITEM = 4 };

uint64_t *pv_borrow_digests(const struct pv_arena *arena, size_t count)
{
    size_t padding = pv_arena_padding(arena), room = pv_arena_room(arena);
    return room >= padding && (room - padding) / sizeof(uint64_t) >= count ? (void *)(arena->low + padding) : NULL;
}

static void sift_digest(uint64_t *heap, size_t at, size_t count, uint64_t digest)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= digest)
            break;
        heap[at] = heap[child];
    }
    heap[at] = digest;
}

/* Heapsort: no memory, no recursion and no slow input. */
void pv_sort_digests(uint64_t *digests, size_t count)
{
    for (size_t at = count / 2; at--;)
        sift_digest(digests, at, count, digests[at]);
    while (count-- > 1) {
        uint64_t last = digests[count];
        digests[count] = digests[0];
        sift_digest(digests, 0, count, last);
    }
}

bool pv_has_repeat(uint64_t *digests, size_t count)
{
    pv_sort_digests(digests, count);
    for (size_t i = 1; i < count; i++)
        if (digests[i] == digests[i - 1])
            return true;
    return false;
}

/* A hash table of half digests, in the same memory, clears nearly every list in linear time. It gives up on a likely
 * repeat or a crowd. */
static bool are_plainly_distinct(const struct pv_member *member, const struct pv_list *list, size_t item_size,
                                 char *table, size_t slots)
{
    size_t probes = PROBES_PER_ITEM * list->count;
    memset(table, 0, slots * sizeof(uint32_t));
    for (size_t i = 0; i < list->count; i++) {
        uint64_t digest = pv_digest_member(member, (const char *)list->items + i * item_size);
        uint32_t half = (uint32_t)digest | 1, held;
        for (size_t slot = (size_t)((digest >> 32) * slots >> 32);; slot = slot + 1 == slots ? 0 : slot + 1) {
            memcpy(&held, table + slot * sizeof held, sizeof held);
            if (held == half || !probes--)
                return false;
            if (!held) {
                memcpy(table + slot * sizeof half, &half, sizeof half);
                break;
            }
        }
    }
    return true;
}

bool pv_are_distinct(const struct pv_member *member, const struct pv_list *list, size_t item_size,
                     const struct pv_arena *arena)
{
    if (list->count < 2)
        return true;
    uint64_t *digests = pv_borrow_digests(arena, list->count);
    if (!digests)
        return false;
    /* Where there is room, a sparser table spares most collisions. */
    size_t slots = list->count * (list->count < 1024 && pv_borrow_digests(arena, 8 * list->count) ? 16 : 2);
    if (!PV_SMALL && are_plainly_distinct(member, list, item_size, (char *)digests, slots))
        return true;
    for (size_t i = 0; i < list->count; i++)
        digests[i] = pv_digest_member(member, (const char *)list->items + i * item_size);
    return !pv_has_repeat(digests, list->count);
}

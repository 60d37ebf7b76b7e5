#include "runtime/base/arena.h"

static void swap_items(char *left, char *right, size_t size)
{
    for (; size; size--, left++, right++) {
        char byte = *left;
        *left = *right;
        *right = byte;
    }
}

void *pv_arena_close_in_place(struct pv_arena *arena, char *mark, size_t count, size_t size)
{
    char *stacked = arena->high;
    size_t total = count * size;
    arena->high = mark;
    if (!count)
        return NULL;

    /* The list began at an aligned place, so padding passes it only if the items need less; then they stay put. */
    size_t padding = pv_arena_padding(arena), room = (size_t)(stacked - arena->low);
    char *items = arena->low + (padding < room ? padding : room);
    arena->low = items + total;
    for (char *first = stacked, *last = stacked + total - size; first < last; first += size, last -= size)
        swap_items(first, last, size);
    return memmove(items, stacked, total);
}

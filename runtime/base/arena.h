/* The caller's memory, used from both ends.
 *
 * Strings and finished lists grow up from `low`. The items of lists that are still open are stacked down from `high`,
 * since their number is not known, and move to the low end when their list closes. */
#ifndef PV_ARENA_H
#define PV_ARENA_H

#include "runtime/base/platform.h"

/* Enough for any member of a generated struct. */
#define PV_ALIGNMENT 8

struct pv_arena {
    char *low, *high;
};

PV_INLINE size_t pv_arena_room(const struct pv_arena *arena)
{
    return (size_t)(arena->high - arena->low);
}

PV_INLINE struct pv_arena pv_arena_of(void *memory, size_t size)
{
    struct pv_arena arena = {(char *)memory, (char *)memory};
    size_t odd = ((uintptr_t)memory + size) % PV_ALIGNMENT;
    if (size > odd)
        arena.high += size - odd;
    return arena;
}

PV_INLINE size_t pv_arena_padding(const struct pv_arena *arena)
{
    return (0 - (uintptr_t)arena->low) % PV_ALIGNMENT;
}

/* Takes zeroed, aligned memory from the low end, or gives NULL. */
PV_INLINE void *pv_arena_take(struct pv_arena *arena, size_t size)
{
    size_t padding = pv_arena_padding(arena);
    if (pv_arena_room(arena) < padding + size)
        return NULL;
    arena->low += padding + size;
    return memset(arena->low - size, 0, size);
}

/* Aligns the stack for a new list, and returns where it stood. */
PV_INLINE char *pv_arena_open_list(struct pv_arena *arena)
{
    char *mark = arena->high;
    size_t odd = (uintptr_t)mark % PV_ALIGNMENT;
    arena->high = pv_arena_room(arena) < odd ? arena->low : mark - odd;
    return mark;
}

/* Stacks a zeroed item, or gives NULL. */
PV_INLINE void *pv_arena_push(struct pv_arena *arena, size_t size)
{
    if (pv_arena_room(arena) < size)
        return NULL;
    arena->high -= size;
    return memset(arena->high, 0, size);
}

/* pv_arena_close_list with no spare room. */
void *pv_arena_close_in_place(struct pv_arena *arena, char *mark, size_t count, size_t size);

/* Moves the top `count` items to the low end, in order, and puts the stack back at `mark`. It is inline so that
 * generated code copies items of a size that the compiler knows. */
PV_INLINE void *pv_arena_close_list(struct pv_arena *arena, char *mark, size_t count, size_t size)
{
    if (PV_SMALL || !count || pv_arena_room(arena) < count * size + PV_ALIGNMENT)
        return pv_arena_close_in_place(arena, mark, count, size);
    char *items = arena->low + pv_arena_padding(arena);
    const char *stacked = arena->high;
    for (size_t i = 0; i < count; i++)
        memcpy(items + i * size, stacked + (count - 1 - i) * size, size);
    arena->low = items + count * size;
    arena->high = mark;
    return items;
}

#endif

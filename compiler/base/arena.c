#include "compiler/base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 64 * 1024, FIRST_CAPACITY = 4 };

struct arena_block {
    struct arena_block *previous;
    max_align_t data[];
};

static void *checked(void *memory)
{
    if (!memory) {
        (void)fputs("proviso: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *must_resize(void *memory, size_t size)
{
    return checked(realloc(memory, size ? size : 1));
}

static char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = checked(calloc(1, sizeof *block + size));
    block->previous = arena->blocks;
    arena->blocks = block;
    return (char *)block->data;
}

void *arena_take(struct arena *arena, size_t size)
{
    if (size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->end = arena->next + BLOCK_SIZE;
    }
    arena->next += size;
    return arena->next - size;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (struct arena){0};
}

char *arena_copy(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_take(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(small, sizeof small, format, again);
    va_end(again);
    if (length < sizeof small)
        return arena_copy(arena, small, length);
    char *text = arena_take(arena, length + 1);
    (void)vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

/* The capacity is not stored: it is the next power of two. */
void *array_with_room(struct arena *arena, void *items, size_t count, size_t size)
{
    if (!items)
        return arena_take(arena, FIRST_CAPACITY * size);
    if (count < FIRST_CAPACITY || count & (count - 1))
        return items;
    return memcpy(arena_take(arena, 2 * count * size), items, count * size);
}

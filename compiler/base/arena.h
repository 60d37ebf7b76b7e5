/* Memory that is freed all at once, and arrays that grow in it. Running out ends the program with a message. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* All zeros is an empty arena. */
struct arena {
    struct arena_block *blocks;
    char *next, *end;
};

/* Zeroed, and aligned for any type. */
void *arena_take(struct arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_free(struct arena *arena);

char *arena_copy(struct arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2) __attribute__((returns_nonnull));
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

#define NEW(arena, type) ((type *)arena_take(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (count)))

/* realloc, for the few things that outlive an arena. */
void *must_resize(void *memory, size_t size) __attribute__((returns_nonnull));

/* All zeros is an empty array. Appending may move the items. */
#define ARRAY(type)              \
    struct {                     \
        __typeof__(type) *items; \
        size_t count;            \
    }

void *array_with_room(struct arena *arena, void *items, size_t count, size_t size) __attribute__((returns_nonnull));

#define APPEND(arena, array, ...)                                                                            \
    do {                                                                                                     \
        __typeof__(*(array).items) appended_ = __VA_ARGS__;                                                  \
        (array).items = array_with_room(arena, (array).items, (array).count, sizeof(__typeof__(appended_))); \
        (array).items[(array).count++] = appended_;                                                          \
    } while (0)

/* `item` points to each item in turn. NOLINTBEGIN(bugprone-macro-parentheses): it is being declared */
#define EACH(item, array) \
    for (__typeof__(*(array).items) *item = (array).items; (item) && (item) != (array).items + (array).count; (item)++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef ARRAY(const char *) text_array;

#endif

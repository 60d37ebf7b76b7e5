/* Text that grows in an arena. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "compiler/base/arena.h"
#include "runtime/base/sink.h"

/* Start one as `{.arena = arena}`. */
struct buffer {
    struct arena *arena;
    char *bytes;
    size_t length, capacity;
};

/* Makes room for `more` bytes and a terminator, and returns where they go. */
char *buffer_reserve(struct buffer *buffer, size_t more);

void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char byte);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Adds valid UTF-8 as a JSON string, with its quotes. */
void buffer_add_json_string(struct buffer *buffer, const char *text, size_t length);

/* The text so far, terminated. It stays valid until more is added. */
char *buffer_text(struct buffer *buffer) __attribute__((returns_nonnull));

char *join(struct arena *arena, text_array texts, const char *separator);

#endif

#include "compiler/base/buffer.h"

#include "runtime/write/write.h"

char *buffer_reserve(struct buffer *buffer, size_t more)
{
    if (!buffer->bytes || more >= buffer->capacity - buffer->length) {
        buffer->capacity = 2 * buffer->capacity + more + 32;
        char *bytes = arena_take(buffer->arena, buffer->capacity);
        buffer->bytes = buffer->bytes ? memcpy(bytes, buffer->bytes, buffer->length) : bytes;
    }
    return buffer->bytes + buffer->length;
}

void buffer_add_bytes(struct buffer *buffer, const char *bytes, size_t length)
{
    if (length)
        memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_add(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_add(buffer, arena_vformat(buffer->arena, format, arguments));
    va_end(arguments);
}

void buffer_add_json_string(struct buffer *buffer, const char *text, size_t length)
{
    size_t most = length * (sizeof "\\u0000" - 1) + 2;
    struct pv_sink sink = {buffer_reserve(buffer, most), most, 0};
    pv_put_string(&sink, text, length);
    buffer->length += sink.length;
}

char *buffer_text(struct buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}

char *join(struct arena *arena, text_array texts, const char *separator)
{
    struct buffer joined = {.arena = arena};
    EACH (text, texts) {
        buffer_add(&joined, text == texts.items ? "" : separator);
        buffer_add(&joined, *text);
    }
    return buffer_text(&joined);
}

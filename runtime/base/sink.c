#include "runtime/base/sink.h"

void pv_put_bytes(struct pv_sink *sink, const char *bytes, size_t length)
{
    if (length && sink->length < sink->size) {
        size_t room = sink->size - sink->length;
        pv_copy(sink->buffer + sink->length, bytes, length < room ? length : room);
    }
    sink->length += length;
}

size_t pv_text_length(const char *text)
{
    /* Volatile, or compilers turn the loop into a call of strlen, which the runtime does not link. */
    const volatile char *end = text;
    while (*end)
        end++;
    return (size_t)(end - text);
}

void pv_put_text(struct pv_sink *sink, const char *text)
{
    pv_put_bytes(sink, text, pv_text_length(text));
}

void pv_put_count(struct pv_sink *sink, size_t count)
{
    char digits[sizeof count * 3];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + count % 10);
    } while (count /= 10);
    pv_put_bytes(sink, digits + first, sizeof digits - first);
}

size_t pv_sink_finish(struct pv_sink *sink)
{
    size_t end = sink->length;
    if (!sink->size)
        return end;
    if (end >= sink->size) {
        end = sink->size - 1;
        while (end && (sink->buffer[end] & 0xc0) == 0x80)
            end--;
    }
    sink->buffer[end] = '\0';
    return sink->length;
}

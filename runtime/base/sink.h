/* Text written like snprintf: what does not fit is counted and dropped. */
#ifndef PV_SINK_H
#define PV_SINK_H

#include "runtime/base/memory.h"

struct pv_sink {
    char *buffer;
    size_t size;
    size_t length; /* of the whole text, which may be more than `size` */
};

void pv_put_bytes(struct pv_sink *sink, const char *bytes, size_t length);
void pv_put_text(struct pv_sink *sink, const char *text);
void pv_put_count(struct pv_sink *sink, size_t count);

PV_INLINE void pv_put_char(struct pv_sink *sink, char byte)
{
    if (sink->length < sink->size)
        sink->buffer[sink->length] = byte;
    sink->length++;
}

/* Terminates the text, cutting it between characters if it did not fit, and returns its whole length. */
size_t pv_sink_finish(struct pv_sink *sink);

size_t pv_text_length(const char *text);

#endif

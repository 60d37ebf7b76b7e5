#ifndef TIMER_H
#define TIMER_H

#include "proviso.h"

typedef enum pv_status decoder(struct pv_context *context, const char *text, size_t length);

/* time_hostile.py writes this, with a decoder for each of its roots. */
extern decoder *const decoders[];

#define DEFINE_DECODER(name, root)                                                                   \
    static enum pv_status decode_##name(struct pv_context *context, const char *text, size_t length) \
    {                                                                                                \
        root out;                                                                                    \
        return name##_parse(context, text, length, &out);                                            \
    }

#endif

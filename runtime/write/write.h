/* Values as JSON. */
#ifndef PV_WRITE_H
#define PV_WRITE_H

#include "runtime/base/sink.h"
#include "runtime/engine/tables.h"

/* Writes a JSON string that reads back as the same text, in any mode. The text is valid UTF-8. */
void pv_put_string(struct pv_sink *sink, const char *text, size_t length);

/* Writes a member of the struct at `base`, or `null` if it has no value. */
void pv_put_member(struct pv_sink *sink, const struct pv_member *member, const void *base);

#endif

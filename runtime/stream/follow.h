/* What generated code and the command line call to follow a reply. */
#ifndef PV_FOLLOW_H
#define PV_FOLLOW_H

#include "runtime/engine/tables.h"
#include "runtime/stream.h"

/* Reads on in text[0..length), which starts with the text of the last call. `frame_bytes` is the compiler's figure,
 * as for PV_STACK. After PV_STREAM_BROKEN every call gives the same, and leaves the report as it is. */
enum pv_progress pv_stream_more(const struct pv_contract *contract, size_t frame_bytes, struct pv_stream *stream,
                                const char *text, size_t length);

/* Hands over the last drafts, leaves the stream ready for another reply, and does what pv_parse does. */
enum pv_status pv_stream_finish(const struct pv_contract *contract, size_t frame_bytes, struct pv_stream *stream,
                                const char *text, size_t length, void *out);

#endif

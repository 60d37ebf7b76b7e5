/* The response reader, in stages: scan.c finds values in the bytes, values.c acts on them, parts.c builds the reply,
 * and ending.c says what it all came to.
 *
 * Nothing is buffered, since one event may be larger than a device's memory, and keys may come in any order. So a
 * part's text waits behind the reply until the part's object closes, and only then is it kept or dropped. */
#ifndef PV_RESPONSE_H
#define PV_RESPONSE_H

#include "runtime/ask/wire.h"

enum pv_response_flag {
    /* The scanner's. */
    PV_SEEN_EVENT = 1 << 0,  /* the body is a stream of server-sent events */
    PV_SEEN_OTHER = 1 << 1,  /* a whole document, or a line that is none */
    PV_IN_EVENT = 1 << 2,    /* this document follows `data:` */
    PV_AFTER_BREAK = 1 << 3, /* at the start of a line inside it */
    PV_IN_PREFIX = 1 << 4,   /* in that line's `data:` */
    PV_CAPTURING = 1 << 5,   /* the object that is being skipped is a call's arguments */

    /* Of the part that is being read. */
    PV_PART_HIDDEN = 1 << 6, /* reasoning, or the provider's own tool */
    PV_PART_ARGUMENTS = 1 << 7,

    PV_OTHER_CHOICE = 1 << 8,
    PV_FOREIGN_CALL = 1 << 9, /* arguments that follow belong to the provider's own tool */
    PV_SEEN_ERROR = 1 << 10,
    PV_SEEN_REFUSAL = 1 << 11,
    PV_EXACT_WAIT = 1 << 12, /* retry-after-ms came, which outranks Retry-After */
    PV_SHOULD_RETRY = 1 << 13,
    PV_SHOULD_NOT_RETRY = 1 << 14,

    /* Each of these ends the reading. */
    PV_SEEN_DONE = 1 << 15,
    PV_MALFORMED = 1 << 16,
    PV_REPLY_FULL = 1 << 17,
    PV_CALLS_FULL = 1 << 18,
    PV_READING_OVER = PV_SEEN_DONE | PV_MALFORMED | PV_REPLY_FULL | PV_CALLS_FULL
};

/* Of several, the later one in this list counts. */
enum pv_finish {
    PV_FINISH_NONE,
    PV_FINISH_COMPLETE,
    PV_FINISH_LENGTH,
    PV_FINISH_REFUSED,
    PV_FINISH_ABORTED,
    PV_FINISH_DISCARDED,
    PV_FINISH_UNKNOWN
};

#define PV_NO_INDEX UINT32_MAX

/* values.c: the scanner's events. Each is about state.node, or for an object about `node`. */
enum pv_wire_node pv_wire_child(const struct pv_response *response, enum pv_wire_node parent);
void pv_wire_open(struct pv_response *response, enum pv_wire_node node);
void pv_wire_close(struct pv_response *response, enum pv_wire_node node);
void pv_wire_begin_string(struct pv_response *response);
void pv_wire_text(struct pv_response *response, const char *bytes, size_t length);
void pv_wire_end_string(struct pv_response *response);
void pv_wire_end_literal(struct pv_response *response);

/* The last short value or key, cut to the size of state.word. */
struct pv_string pv_wire_word(const struct pv_response *response);

/* Adds to the receipt's message. */
void pv_add_message(struct pv_response *response, struct pv_string text);

/* parts.c */
void pv_begin_part(struct pv_response *response);
void pv_add_to_part(struct pv_response *response, const char *bytes, size_t length);
void pv_end_part(struct pv_response *response);

/* Turns each call into a value of the contract. Gives false if some arguments cannot be part of one. */
bool pv_wrap_calls(struct pv_response *response);

/* headers.c: a decimal number times `scale`, or UINT32_MAX if that is less. What follows the number is passed over. */
uint32_t pv_scaled_number(struct pv_string text, uint32_t scale);

/* ending.c */
enum pv_finish pv_finish_of(struct pv_string reason);
void pv_note_error_code(struct pv_response *response, struct pv_string code);

#endif

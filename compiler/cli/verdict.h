/* Shows what a decoder made of a reply. */
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "compiler/base/terminal.h"
#include "compiler/tables/decoder.h"

/* Adds `"status":...,"value":...,"repairs":[...],"errors":[...]`, without braces, so that a caller can add more. */
void add_verdict_json(struct buffer *json, struct decoder *decoder);

/* For a person: the status, then the value, or each error under its line of the reply. */
void print_verdict(FILE *stream, struct arena *arena, struct decoder *decoder, const char *label,
                   struct pv_string reply);

/* Prints one line of JSON that is safe on a terminal. */
void print_json(FILE *stream, struct pv_string json);

char *feedback_text(struct arena *arena, const struct pv_context *context);

/* Counts by status and by repair. */
struct tally {
    size_t replies, accepted;
    size_t statuses[32], repairs[32];
};

void count_verdict(struct tally *tally, const struct pv_report *report);
void print_tally(FILE *stream, const struct tally *tally);

#endif

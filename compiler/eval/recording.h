/* Recordings: one line of JSON for each answer. docs/evaluation.md gives the format. */
#ifndef EVAL_RECORDING_H
#define EVAL_RECORDING_H

#include <stdio.h>

#include "compiler/eval/suite.h"

enum { RECORDING_FORMAT = 1, MOST_REPEATS = 1000 };

/* Each text is NULL if the line does not give it. */
struct take {
    const char *id;
    uint32_t repeat;        /* from 1 */
    struct pv_string reply; /* any bytes */
    bool is_stopped;        /* `status` came from the exchange, and cannot be told from the reply */
    const char *message;    /* says why, */
    uint32_t offset;        /* and where in the reply; 0 if nowhere */

    bool has_verdict, passed; /* as it was judged then */
    enum pv_status status;

    uint32_t attempts, input_tokens, output_tokens, ms;
    const char *model, *prompt_version, *version;
    const char *input_digest, *prompt_digest, *contract_digest, *settings_digest;
    bool strict;
    const char *reasoning_end;
};

/* By repeat, from 0; NULL where there is none. */
typedef ARRAY(const struct take *) take_array;

/* Start one as `{.arena = arena, .path = path}`. */
struct recording {
    struct arena *arena;
    const char *path;
    ARRAY(const struct take *) takes; /* in order, with those that a later one replaces */
    struct map by_id;                 /* of take_array */
    size_t torn_line;                 /* the last line, if a run was killed while writing it; otherwise 0 */
    size_t whole_bytes;               /* before that line */
};

/* Returns NULL, or what is wrong and where. */
const char *read_recording(struct recording *recording, FILE *file);

/* It replaces an earlier one of the same case and repeat. With no repeat, it is the case's next. Gives false if that
 * would be more than MOST_REPEATS. */
bool add_take(struct recording *recording, struct take *take);

take_array takes_of(const struct recording *recording, const char *id);

/* Whether it answers what the case asks today. */
bool answers_case(const struct take *take, const struct eval_case *asked);

/* With its line break. */
struct pv_string line_of_take(struct arena *arena, const struct take *take);

#endif

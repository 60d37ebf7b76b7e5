/* What can be told of a reply without its contract: reasoning, fences, and where values start and stop. */
#ifndef PV_PROSE_H
#define PV_PROSE_H

#include "runtime/base/bytes.h"
#include "runtime/engine/tables.h"

/* Part of a reply. */
struct pv_span {
    const char *at, *end;
};

PV_INLINE bool pv_is_bracket(char c)
{
    return (c | 0x20) == '{' || (c | 0x20) == '}';
}

/* Finds the first of `{}[]` from `at` on, or the reply's end. */
const char *pv_find_bracket(struct pv_span reply, const char *at);

/* Returns what follows the reasoning that opens a reply, or NULL if that never ends. `marker` may be NULL. */
const char *pv_skip_reasoning(const char *at, const char *end, const char *marker);

/* Narrows a reply to the inside of its only fence, or gives false. */
bool pv_only_fence(struct pv_span *reply);

/* Whether what follows the opening bracket at `at` looks like JSON. */
bool pv_opens_value(const char *at, const char *end);

/* A value, and the reply that it stands in. */
struct pv_setting {
    struct pv_span reply, value;
};

/* Whether the value is alone in the reply or in a fence. */
bool pv_stands_alone(const struct pv_setting *setting);

/* How good a claim a value has to be the answer. */
enum pv_rank {
    PV_NO_CANDIDATE,
    PV_LIST_IN_PASSING,  /* such as `see [2]`: no answer, but a rival to the next rank */
    PV_LIST_IN_SENTENCE, /* an answer, unless there is a full candidate */
    PV_CANDIDATE
};

/* Whether the text round a value shows that it is only part of a broken one, and if so where. Notes surplus closers in
 * *repairs, which is 0 on entry. */
const char *pv_find_fragment(const struct pv_setting *setting, const struct pv_names *keys, uint32_t *repairs);

/* Follows brackets and double quotes through a value that may be broken, and returns where it seems to end: at or
 * after value.end. */
const char *pv_recover(const struct pv_setting *setting);

/* Whether one of `keys` is a key in the value, at most `depth` levels in. */
bool pv_names_key(const char *at, const char *end, const struct pv_names *keys, size_t depth);

#endif

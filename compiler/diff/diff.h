/* What changed between two versions of a contract, and whom it breaks. */
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "compiler/meaning/version.h"
#include "compiler/search/search.h"
#include "compiler/upgrade/upgrade.h"

/* A side is also a direction: the question whether the other version accepts all that this one does. So OLDER is
 * backward compatibility, and NEWER is forward. */
enum side { OLDER, NEWER, SIDES };

/* From best to worst. */
enum compatibility { COMPATIBLE, UNDECIDED, BROKEN };

struct effect {
    enum compatibility compatibility;
    const char *witness; /* if it is broken: a reply that only this side accepts; NULL after very many */
    bool needs_strict;   /* the other side refuses it only in strict mode, and otherwise repairs it */
    bool is_about_rules; /* what is undecided depends on a rule or a check */
};

struct change {
    const char *path, *kind, *message;
    enum version_step step;
    struct effect of[SIDES];
    bool breaks_c;
};

struct diff {
    const struct release *of[SIDES];
    ARRAY(struct change *) changes;
    enum compatibility compatibility[SIDES];
    enum version_step needed;
};

struct diff *diff_releases(struct arena *arena, struct automata *automata, const struct release *old,
                           const struct release *new);

/* Whether the versions' numbers admit the changes. JSON Schemas have none, and admit all but a major step. */
bool is_step_enough(const struct diff *diff);

/* One sentence on that. */
const char *step_in_words(struct arena *arena, const struct diff *diff);

/* The change's path and message. */
const char *change_in_words(struct arena *arena, const struct change *change);

/* A witness, harmless and short enough for one line of a report. */
const char *witness_in_words(struct arena *arena, const struct effect *effect);

void print_diff(FILE *stream, struct arena *arena, const struct diff *diff);
const char *diff_as_json(struct arena *arena, const struct diff *diff);
const char *diff_as_markdown(struct arena *arena, const struct diff *diff);

#endif

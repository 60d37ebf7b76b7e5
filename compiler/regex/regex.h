/* ECMA-262 patterns, compiled to the automata that the runtime runs. */
#ifndef REGEX_REGEX_H
#define REGEX_REGEX_H

#include "compiler/base/arena.h"
#include "runtime/match/match.h"

enum { REGEX_MAX_STATES = 10000 };

struct pattern {
    struct pv_automaton automaton; /* its name is the pattern as written */
    size_t state_count;
    uint32_t shortest, longest; /* of a match, in characters; UINT32_MAX if there is none, or no limit */
    bool is_ascii;              /* no match holds any other character */
};

/* Gives NULL and a message if the pattern is wrong or needs more than an automaton. */
struct pattern *compile_pattern(struct arena *arena, const char *text, const char **problem);

/* Matches what the runtime does not call blank. */
#define NOT_BLANK_PATTERN "[^\\s\\u0085\\u200b]"

/* Whether some text that is empty or only whitespace matches. */
bool may_match_blank(const struct pattern *pattern);

struct format {
    const char *name;
    const char *wording;        /* completes "expected ..." */
    uint32_t shortest, longest; /* in bytes, all of them ASCII; UINT32_MAX for no limit */

    /* A format is either a function of the runtime or a pattern. */
    bool (*accepts)(const char *text, size_t length);
    const char *function_name;
    const char *pattern;
};

extern const struct format formats[];
extern const size_t format_count;

/* NULL for an unknown name. */
const struct format *find_format(const char *name);

/* For a format that is a pattern. */
struct pattern *compile_format(struct arena *arena, const struct format *format);

#endif

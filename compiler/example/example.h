/* Valid values of a contract and of its parts, as compact JSON. The same seed and calls give the same text. */
#ifndef EXAMPLE_EXAMPLE_H
#define EXAMPLE_EXAMPLE_H

#include "compiler/tables/tables.h"

enum example_style {
    EXAMPLE_ORDINARY, /* every field, short lists and plain words, as a model would write them */
    EXAMPLE_LEAST,    /* nothing optional, null where that is allowed, and every lower bound */
    EXAMPLE_MOST,     /* every field, and every upper bound that does not make the value huge */
    EXAMPLE_VARIED,   /* each part in one of the styles above, or at random with escapes and other scripts */
    EXAMPLE_MODEST,   /* a few small values, or what the rules mention: the likeliest to meet them */
    EXAMPLE_NEUTRAL,  /* ordinary, but text only names its field, so that a model has nothing to copy */
    EXAMPLE_BRIEF     /* nothing optional, and at the stated bounds that are quick to read */
};

struct sampler;

/* The values live in `arena`. */
struct sampler *open_sampler(struct arena *arena, struct tables *tables, uint64_t seed);
void close_sampler(struct sampler *sampler);

/* Each gives a value that the engine has accepted whole and without repair, or NULL if it found none. Where rules
 * refuse every value in the style that was asked for, it gives one in another. A member's may be `null`. */
const char *sample_reply(struct sampler *sampler, enum example_style style);
const char *sample_member(struct sampler *sampler, const struct member *member, enum example_style style);

/* Why the last call gave NULL, such as "total: must be the sum of the lines". */
const char *sampler_problem(const struct sampler *sampler);

/* What to look for in a string. Each pattern may be NULL. */
struct text_goal {
    const struct pattern *matching[2], *not_matching;
    uint32_t min_length, max_length; /* in characters; the maximum may be PV_UNBOUNDED */
    bool allow_blank;
};

enum text_search { TEXT_FOUND, TEXT_NONE, TEXT_UNDECIDED /* the search would be too large */ };

/* Finds one of the shortest texts that meet the goal, as UTF-8 without quotes or U+0000. */
enum text_search find_text(struct arena *arena, struct text_goal goal, const char **text);

/* An automaton for any format. It may leave out rarities of one that is a function, such as leap seconds. */
const struct pattern *format_pattern(struct arena *arena, const struct format *format);

/* The rules that a type's values must meet, as they were written; may be NULL. */
const struct node *written_rules(const struct type *type);

#endif

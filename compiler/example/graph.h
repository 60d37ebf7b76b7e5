/* The texts that meet several conditions at once, as one automaton that can be walked. */
#ifndef EXAMPLE_GRAPH_H
#define EXAMPLE_GRAPH_H

#include "compiler/example/example.h"
#include "compiler/regex/syntax.h"

#define NOWHERE UINT32_MAX

#define LEAP_YEAR "(?:\\d\\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)"
#define MONTH_AND_DAY "(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31"
#define DATE_PATTERN "(?:\\d{4}-(?:" MONTH_AND_DAY ")|" LEAP_YEAR "-02-29)"
#define CLOCK_PATTERN "(?:[01]\\d|2[0-3]):[0-5]\\d"

struct text_state {
    uint32_t *next;    /* by class; NOWHERE if no text goes on from there to be accepted */
    uint32_t distance; /* the fewest characters that lead to acceptance, or NOWHERE */
};

/* State 0 is the start. No class holds U+0000 or a surrogate. */
struct text_graph {
    struct arena *arena;
    ARRAY(range_array) classes;
    ARRAY(struct text_state) states;
    ARRAY(const bool *) layers; /* by length and state: whether exactly that many characters lead to acceptance */
};

enum { MOST_TEXT_CONDITIONS = 15 };

struct text_condition {
    const struct pattern *pattern;
    bool is_wanted; /* or else it must not match */
};

/* NULL if the graph would be too large. */
struct text_graph *graph_of_conditions(struct arena *arena, const struct text_condition *conditions, size_t count,
                                       bool allow_blank);

/* The same for a goal, its lengths aside. */
struct text_graph *build_text_graph(struct arena *arena, struct text_goal goal);

/* The same for a string type's pattern, format and blankness, built once for each combination in `known`. */
struct text_graph *graph_of_string(struct arena *arena, struct map *known, const struct string_limits *string);

/* The lengths that a string type allows, at one byte a character. */
struct count_range lengths_of_string(const struct type *type);

/* Finds the first length that some text has, going up or down from `from` to `to`. */
enum text_search find_length(struct text_graph *graph, uint32_t from, uint32_t to, uint32_t *length);

/* A text of a length that find_length gave. It keeps to letters and digits where it can, unless it is wild. */
char *walk_graph(struct arena *arena, const struct text_graph *graph, uint32_t length, uint64_t *random, bool is_wild);

/* Whether exactly that many characters lead from the state to acceptance; false if that is too far to tell. */
bool can_end_after(struct text_graph *graph, uint32_t state, uint32_t length);

bool graph_accepts(const struct text_graph *graph, const char *text);

#endif

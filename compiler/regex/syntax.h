/* The steps from a pattern's text to its automaton. */
#ifndef REGEX_SYNTAX_H
#define REGEX_SYNTAX_H

#include "compiler/regex/regex.h"

enum { LAST_CODE_POINT = 0x10ffff, MAX_BEHINDS = 30 };

#define REPEAT_FOREVER UINT32_MAX

struct range {
    int32_t first, last;
};

/* Ascending and apart, once the set is in a tree. */
typedef ARRAY(struct range) range_array;

enum term_kind {
    TERM_SET,
    TERM_SEQUENCE,
    TERM_CHOICE,
    TERM_REPEAT,
    TERM_START,
    TERM_END,
    TERM_BOUNDARY,
    TERM_AHEAD, /* of its one part */
    TERM_BEHIND /* of one character */
};

struct term {
    enum term_kind kind;
    range_array ranges;
    size_t index; /* in the syntax's `sets`, `aheads` or `behinds` */
    bool negated; /* of a boundary or a look */
    ARRAY(struct term *) parts;
    uint32_t min, max;
};

struct syntax {
    struct term *root;
    ARRAY(struct term *) sets;
    ARRAY(struct term *) aheads;  /* each comes after those inside it */
    ARRAY(struct term *) behinds; /* the sets that the character before a place is tested for */
    const struct term *any;       /* the set of all characters */
    const struct term *word_set;  /* NULL unless the pattern tests for word boundaries */
};

/* Finds the code points of a property such as `Lu` or `General_Category=Letter`. Gives false for an unknown one. */
bool find_property(struct arena *arena, const char *name, range_array *ranges);

/* A general category's two letters. */
const char *category_of(uint32_t code_point);

/* Returns NULL, or what is wrong. */
const char *parse_pattern(struct arena *arena, const char *text, struct syntax *syntax);

enum { NFA_MATCH }; /* the first node, which takes any character and stays */

struct nfa_node {
    const struct term *term; /* NULL for a fork */
    uint32_t next, other;
    uint32_t condition; /* this and `visit` serve determinise() */
    size_t visit;
};

struct nfa {
    ARRAY(struct nfa_node) nodes;
    uint32_t start, *ahead_starts;
};

/* Gives false if the pattern's counts make it too large. */
bool build_nfa(struct arena *arena, const struct syntax *syntax, struct nfa *nfa);

/* An automaton before it is made small. State 0 is the start. */
struct draft {
    ARRAY(uint32_t *) rows; /* the next state, by class */
    ARRAY(bool) accepts;
    size_t class_count;
    range_array intervals; /* cover all code points */
    uint8_t *class_of_interval;
};

/* Fills in the draft's classes, and gives for each set and class whether the one holds the other. NULL if there are
 * too many. */
bool **find_classes(struct arena *arena, const struct syntax *syntax, struct draft *draft);

/* Returns NULL, or the limit that was passed. */
const char *determinise(struct arena *arena, const struct syntax *syntax, struct draft *draft);

/* Merges equal states and fills in `pattern`, from `arena`. */
void minimise(struct arena *arena, struct arena *scratch, const struct draft *draft, struct pattern *pattern);

/* For qsort, of uint32_t. */
int compare_uint32(const void *left, const void *right);

#endif

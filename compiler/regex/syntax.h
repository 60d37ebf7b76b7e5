/* A pattern as a tree. */
#ifndef REGEX_SYNTAX_H
#define REGEX_SYNTAX_H

#include "compiler/regex/regex.h"

enum { LAST_CODE_POINT = 0x10ffff };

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
    TERM_NO_BOUNDARY
};

struct term {
    enum term_kind kind;
    range_array ranges;
    size_t set_index;
    ARRAY(struct term *) parts;
    uint32_t min, max;
};

struct syntax {
    struct term *root;
    ARRAY(struct term *) sets;
    const struct term *word_set; /* NULL unless the pattern tests for word boundaries */
};

/* Returns NULL, or what is wrong. */
const char *parse_pattern(struct arena *arena, const char *text, struct syntax *syntax);

/* An automaton before it is made small. State 0 is the start. */
struct draft {
    ARRAY(uint32_t *) rows; /* the next state, by class */
    ARRAY(bool) accepts;
    size_t class_count;
    range_array intervals; /* cover all code points */
    uint8_t *class_of_interval;
};

const char *determinise(struct arena *arena, const struct syntax *syntax, struct draft *draft);

/* Merges equal states and fills in `pattern`, from `arena`. */
void minimise(struct arena *arena, struct arena *scratch, const struct draft *draft, struct pattern *pattern);

#endif

/* Patterns and formats. */
#ifndef PV_MATCH_H
#define PV_MATCH_H

#include "runtime/text/lexer.h"

struct pv_matcher {
    bool (*matches)(const struct pv_matcher *matcher, const struct pv_token *text);
    const char *name; /* the pattern as written, or the format's name */
};

/* A deterministic automaton over classes of code points. State 0 accepts nothing and is never left. */
struct pv_automaton {
    struct pv_matcher base;
    const uint8_t *ascii;   /* the class of each ASCII character */
    const uint32_t *ranges; /* from U+0080 up: a range's first code point << 8 | its class */
    const uint16_t *next;   /* by state * class_count + class */
    uint16_t range_count, class_count;
    uint16_t start, first_accepting;
    uint16_t max_bytes; /* 0 if there is no limit */
};

bool pv_match_automaton(const struct pv_matcher *matcher, const struct pv_token *text);

/* For a character that is not ASCII. */
size_t pv_class_of(const struct pv_automaton *automaton, int32_t c);

/* Whether the automaton accepts decoded text. */
bool pv_automaton_accepts(const struct pv_automaton *automaton, const char *text, size_t length);

/* The formats that need arithmetic, or are too common to pay for an automaton each time. */
#define PV_LONGEST_TIME 64

bool pv_is_date(const char *text, size_t length);
bool pv_is_time(const char *text, size_t length);
bool pv_is_date_time(const char *text, size_t length);
bool pv_is_uuid(const char *text, size_t length);

struct pv_short_format {
    struct pv_matcher base;
    bool (*accepts)(const char *text, size_t length);
};

bool pv_match_short_format(const struct pv_matcher *matcher, const struct pv_token *text);

#endif

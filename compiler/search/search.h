/* Finds values that some types accept and others refuse, or proves that there are none.
 *
 * Values are read strictly. Rules, checks and a contract's limit on depth are left to the caller. */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include "compiler/document/build.h"
#include "compiler/tables/tables.h"

/* A set of values, named by one of the last four members. All zeros is every value. */
struct value_set {
    struct tables *tables; /* that the type belongs to */
    bool has_null;         /* beside the type's own values */
    bool is_outline;       /* only the count and uniqueness of the type's items matter; can only be refused */
    const struct type *type;
    const struct node *value;
    const struct holding *holding; /* can only be wanted */
    bool is_key;                   /* every string; can only be wanted */
};

/* The objects with something under `key` or, if there is no key, the lists with it at `index`. */
struct holding {
    const char *key;
    uint32_t index;
    bool is_absent;
    struct value_set inside;
};

/* A list that is only ever added to at its head, so that branches of a search share it. NULL is empty. */
struct requirement {
    struct value_set set;
    bool is_wanted;
    const struct requirement *next;
};

typedef ARRAY(const struct node *) value_array;

struct finding {
    value_array values; /* all different */
    bool is_doubtful;   /* there may be more, though fewer were found than were asked for */
};

struct search;

/* Automata, by the text of their patterns. They are slow to make, so searches may share them. Start one as
 * `{.arena = arena}`. */
struct automata {
    struct arena *arena;
    struct map patterns, formats, alphabets;
};

struct search *open_search(struct arena *arena, struct automata *automata);
void close_search(struct search *search);

struct value_set set_of_member(struct tables *tables, const struct member *member);

const struct requirement *wanting(struct search *search, struct value_set set, const struct requirement *next);
const struct requirement *refusing(struct search *search, struct value_set set, const struct requirement *next);

/* Looks for `count` small values that meet every requirement. */
struct finding find_values(struct search *search, const struct requirement *requirements, size_t count);

/* Asks the engine. */
bool set_holds(struct search *search, struct value_set set, const struct node *value);

/* The JSON types that a set may have values of: a set of enum pv_form. */
unsigned forms_of_set(struct value_set set);

/* The longest that the writer can spell a value of the type; UNBOUNDED_MEMORY if there is no limit. */
uint64_t most_json_bytes(struct arena *arena, const struct type *type);

typedef bool type_test(const struct type *type);

/* Whether the type, or any that it stores, passes the test. */
bool holds_type(struct arena *arena, const struct type *type, type_test *test);

#endif

/* What the search's files share.
 *
 * Requirements are split by JSON type, and their unions and conditions are multiplied out into cases. A case wants some
 * plain shapes and refuses others, and each JSON type has a solver for that. */
#ifndef SEARCH_SOLVER_H
#define SEARCH_SOLVER_H

#include "compiler/search/search.h"

/* A set with no unions or conditions left in it; or one condition of `set.type`, alone. */
struct shape {
    struct value_set set;
    const struct condition *condition;
};

typedef ARRAY(struct shape) shape_array;

struct query {
    struct search *search;
    struct arena *arena;
    const struct requirement *requirements;
    size_t count;       /* of the values that are asked for */
    uint32_t max_bytes; /* of a reply that holds one */
    struct finding finding;
    struct map found; /* by JSON text */

    /* The case being solved. */
    shape_array wanted, refused;
    bool is_loose; /* it leaves something out, so the engine must judge what is found */
};

struct search {
    struct arena *arena;
    struct automata *automata;
    struct map answers, views, judges;
    ARRAY(struct answer *) settled; /* in order, while a query is open */
    ARRAY(struct judge *) open_judges;
    size_t depth, steps;
};

/* Counts work. Once there was too much, it gives false and the query is doubtful. */
bool take_steps(struct query *query, size_t steps);

bool has_enough(const struct query *query);

/* Adds a value unless it was found before. Gives false if it fails a requirement. */
bool offer_value(struct query *query, const struct node *value);

/* These solve for a part of a value, and pass its doubt on. */
value_array find_parts(struct query *query, const struct requirement *requirements, size_t count);
const struct node *find_part(struct query *query, const struct requirement *requirements);

/* A place in a container. */
struct slot {
    const struct requirement *requirements;
    const struct node *value;
};

/* Finds values that differ from each other and from the JSON texts in `taken`: one for each of `count` slots, and then
 * `copies` for the slot after them. Gives fewer if that cannot be done. */
value_array find_distinct(struct query *query, const struct slot *slots, size_t count, size_t copies,
                          struct map *taken);

/* How many scalars the case's refused shapes list one by one, and how many were found already. */
size_t count_excluded(const struct query *query);

typedef void case_solver(struct query *query);
case_solver solve_string, solve_number, solve_list, solve_object;

/* Solves every case of the query's requirements for one JSON type. */
void solve_cases(struct query *query, enum pv_form form);

bool is_every_value(struct value_set set);

/* What names the set. */
const void *subject_of(struct value_set set);

/* The place for what is known of two pointers; it holds NULL at first. */
void **known_of(struct search *search, struct map *map, const void *key, const void *second_key);

#endif

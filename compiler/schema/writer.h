/* Writes shapes as the types of a contract. */
#ifndef SCHEMA_WRITER_H
#define SCHEMA_WRITER_H

#include "compiler/schema/shape.h"

enum purpose {
    FOR_CHECKING, /* in a condition, where C types and descriptions are of no use */
    FOR_STORING,
    FOR_TIGHT_STORING
};

/* A shape's type. Whether it gets a name or stands in place is decided once all its uses are known. */
struct form {
    struct shape *shape;
    enum purpose purpose;
    struct node *body; /* the type's keys */
    const char *name;  /* set to suggest one */
    size_t uses, parts;
    bool is_finished, is_recursive, is_named;
    bool is_impossible;   /* it is `never`, or requires a field that is */
    bool holds_recursion; /* it, or a type within it, holds itself */
};

struct use {
    struct node *node; /* holds the place's own keys, such as `optional`, until the type's are put before them */
    struct form *form;
    const char *tag; /* a field that the union says for it */
};

struct writer {
    struct graph *graph;
    struct arena *arena;
    struct map known; /* of struct form */
    ARRAY(struct form *) forms;
    ARRAY(struct use) uses;
    struct form *form; /* the one being written */
    struct span span;  /* of new nodes */
};

/* nodes.c */

struct node *make_node(struct writer *writer, enum node_kind kind);
struct node *make_text(struct writer *writer, const char *text);
struct node *make_literal(struct writer *writer, enum node_kind kind, const char *json);
struct node *make_pair(struct writer *writer, const char *key, const struct node *value);

void put_entry(struct writer *writer, struct node *map, const struct node *key, const struct node *value);
void put_node(struct writer *writer, struct node *map, const char *key, const struct node *value);
void put_text(struct writer *writer, struct node *map, const char *key, const char *text);
void put_flag(struct writer *writer, struct node *map, const char *key);
void put_count(struct writer *writer, struct node *map, const char *key, uint32_t count);

/* Puts `min_NOUN` and `max_NOUN`, where they limit anything. */
void put_count_range(struct writer *writer, struct node *map, const char *noun, struct count_range range);

/* `wanted`, with a number after it if the map has that key. */
const char *unused_key(struct writer *writer, const struct node *map, const char *wanted);

/* forms.c */

/* Each gives a map to which the caller may add the keys of its place. */
struct node *use_shape(struct writer *writer, struct shape *shape, enum purpose purpose);
struct node *use_variant(struct writer *writer, struct shape *variant, enum purpose purpose);

/* With its description. */
struct node *use_schema(struct writer *writer, struct schema *schema, enum purpose purpose);

/* The use that one of those has just given. */
struct use *last_use(const struct writer *writer);

/* Completes every use, and gives the contract's `types`. `root` is the use that is the contract's own type. */
struct node *finish_forms(struct writer *writer, const struct node *root);

/* annotations.c */

const struct node *description_of(struct graph *graph, const struct schema *schema);

/* NULL if there is none. Warns of one that the contract would refuse, and gives NULL. */
const struct node *default_of(struct graph *graph, struct schema *schema);

bool is_valid_in_contract(struct graph *graph, struct schema *schema, const struct node *value);

/* Each of these fills in writer->form. */
void write_values(struct writer *writer);                                   /* scalars.c */
void write_string(struct writer *writer);                                   /* scalars.c */
void write_number(struct writer *writer);                                   /* scalars.c */
void write_list(struct writer *writer);                                     /* containers.c */
void write_object(struct writer *writer);                                   /* containers.c */
void write_union(struct writer *writer, shape_array variants);              /* unions.c */
void write_overlapping(struct writer *writer, const struct schema *choice); /* unions.c */
void write_json(struct writer *writer);                                     /* conditions.c */

/* conditions.c */

/* Adds a map of conditions to a type, under `all_of` if one of its keys is taken. */
void put_condition(struct writer *writer, struct node *type, const struct node *condition);
void put_also(struct writer *writer, struct node *type, const struct node *other_type);

/* Adds what the shape's own key cannot say. */
void put_conditions(struct writer *writer, struct node *type, struct shape *shape);

/* Adds what an object's limits say of its keys, but for the fields. */
void put_required(struct writer *writer, struct node *type, const struct limits *limits);
void put_patterns(struct writer *writer, struct node *type, const struct limits *limits);
void put_key_limits(struct writer *writer, struct node *type, const struct limits *limits);

#endif

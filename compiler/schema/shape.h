/* What a conjunction of schemas allows, and how that falls into types that C can hold. */
#ifndef SCHEMA_SHAPE_H
#define SCHEMA_SHAPE_H

#include "compiler/schema/graph.h"

/* Variants are compared in pairs, for a better union, only up to this many. */
enum { MOST_PAIRED = 200 };

typedef ARRAY(struct shape *) shape_array;

/* The values of some kinds that fit all of some schemas. Equal shapes are one object, which is what ends recursion. */
struct shape {
    unsigned kinds;                  /* exact for null; for another kind there may turn out to be no values */
    schema_array leaves;             /* none is a SCHEMA_ALL, and none accepts all of those kinds */
    const struct schema *definition; /* the one that names it, if any */

    /* These are worked out when first needed. */
    const struct limits *limits;
    schema_array unmerged; /* leaves of which `limits` lacks something, such as a second pattern */
    shape_array variants;
    bool is_split;
    uint32_t mark; /* the last list of variants that it was met in */
};

/* shape.c */

/* NULL stands for the schema that accepts everything. */
struct shape *shape_of(struct graph *graph, struct schema *schema);
struct shape *intern_shape(struct graph *graph, unsigned kinds, schema_array leaves);
struct shape *of_kinds(struct graph *graph, const struct shape *shape, unsigned kinds);
struct shape *common_shape(struct graph *graph, const struct shape *first, const struct shape *second);
struct shape *without_leaf(struct graph *graph, const struct shape *shape, const struct schema *leaf);

bool allows_anything(const struct shape *shape);
bool is_choice(const struct schema *leaf);

/* Whether it allows every JSON type but perhaps null, as a schema with no `type` does. */
bool is_open(const struct shape *shape);

/* KIND_NUMBER for integers and fractions, the one other kind that is in the set, or else 0. */
unsigned single_kind(unsigned kinds);

bool shape_accepts(struct graph *graph, const struct shape *shape, const struct node *value);

/* merge.c */

/* The limits of all its leaves. A list of values holds only those that the shape accepts. */
const struct limits *limits_of(struct graph *graph, struct shape *shape);

/* What its leaves' limits ask of the value under a key. */
struct schema *field_of(struct graph *graph, const struct shape *shape, const struct node *key);

/* How a number with these limits is stored. */
const struct c_number *c_number_for(const struct limits *limits);

/* Whether it is plain to see that no value fits. */
bool is_empty_shape(struct graph *graph, struct shape *shape);

/* variants.c */

/* Shapes that together hold the same values, each a list of values, or of one kind, or else to be kept as JSON text. */
shape_array variants_of(struct graph *graph, struct shape *shape);

/* For a variant that is nothing but a `oneOf` of structs that may overlap, that leaf; otherwise NULL. */
const struct schema *find_choice_of_structs(struct graph *graph, struct shape *shape);

/* A key under which each of these objects has its own strings, or NULL. `preferred` may be NULL. */
const struct node *find_tag(struct graph *graph, shape_array objects, const char *preferred, bool must_be_required);

#endif

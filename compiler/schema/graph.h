/* A schema with its references followed and the drafts' differences gone. */
#ifndef SCHEMA_GRAPH_H
#define SCHEMA_GRAPH_H

#include "compiler/model/model.h"
#include "compiler/schema/schema.h"

/* JSON's types, as the bits of a set. */
enum {
    KIND_NULL = 1,
    KIND_BOOLEAN = 2,
    KIND_INTEGER = 4,
    KIND_FRACTION = 8,
    KIND_STRING = 16,
    KIND_LIST = 32,
    KIND_OBJECT = 64,
    KIND_NUMBER = KIND_INTEGER | KIND_FRACTION,
    KIND_ANY = 127
};

enum { SCHEMA_MAX_DEPTH = 600 };

/* A schema that names no draft is read as 2020-12, with the older spellings too. */
enum draft_name { DRAFT_4, DRAFT_6, DRAFT_7, DRAFT_2019, DRAFT_2020, DRAFT_UNNAMED };

/* A node, and how it is reached. */
struct place {
    const struct node *node;
    const struct place *parent;
    const char *token; /* its key or index in the parent */
    const char *base;  /* the URI that references here are relative to */
    const char *id;    /* its own URI, if it gives one */
    enum draft_name draft;
    bool has_unknown_draft;
};

typedef ARRAY(struct schema *) schema_array;

struct property {
    const struct node *key;
    const struct pattern *pattern; /* for a key that is one */
    struct schema *schema;
};

/* In order, with no key twice. */
struct properties {
    ARRAY(struct property *) list;
    struct map index;
};

struct value {
    const struct node *node, *description;
};

typedef ARRAY(struct value) value_array;

/* The keywords that say what a value is, rather than combine schemas. A NULL schema allows everything. */
struct limits {
    unsigned kinds;
    unsigned concerns; /* the kinds that something below narrows */

    bool is_listed;
    value_array values;
    struct map value_index; /* by canonical text */

    struct string_limits string;
    struct number_limits number;

    struct count_range items;
    schema_array prefix;
    struct schema *rest;
    bool unique;

    struct count_range keys;
    struct properties properties, patterns, required;
    struct schema *additional, *names;
    bool lists_properties; /* even if there are none */
};

/* A schema object is a SCHEMA_ALL, with one part for its limits and one for each other keyword. */
enum schema_kind {
    SCHEMA_ALL,
    SCHEMA_LIMITS,
    SCHEMA_ANY,
    SCHEMA_ONE,
    SCHEMA_NOT,
    SCHEMA_IF,        /* its parts are `if`, `then` and `else` */
    SCHEMA_DEPENDENT, /* each part applies if the object has its `trigger` */
    SCHEMA_CONTAINS   /* `count` items fit the one part */
};

struct schema {
    uint32_t id;
    enum schema_kind kind;
    const struct place *place;
    schema_array parts;
    struct limits *limits; /* a schema object shares those of its part */
    struct count_range count;
    ARRAY(const struct node *) triggers;
    const char *discriminator;
    bool is_only_check; /* a choice that is no reason for a union */

    const char *name; /* if something refers to it */
    const struct node *title, *description, *preset;
    struct schema *unevaluated_properties, *unevaluated_items;

    uint32_t height;    /* of the parts that apply to the same value; 0 until measured */
    bool is_surveyed;   /* the next two are known */
    unsigned may, must; /* the kinds of which it may accept some values, and of which it surely accepts all */
    struct shape *shape;
    uint32_t mark; /* the last list of leaves that it was met in */
};

struct graph {
    struct arena *arena;
    struct diagnostics *diags;
    struct schema_options options;
    text_array inputs;    /* the other files that were read */
    struct map resources; /* of struct place, by URI, with the fragment for an anchor */
    struct map dynamic;   /* how many resources have each dynamic anchor */
    struct map schemas;   /* by node */
    struct map patterns, formats, warned, shapes;
    schema_array all, objects;
    const struct place *root;
    size_t work, depth;
    uint32_t mark;
};

/* graph.c */

struct schema *new_schema(struct graph *graph, enum schema_kind kind, const struct place *place);
struct schema *new_limits(struct graph *graph, const struct place *place, unsigned kinds);
struct schema *new_combination(struct graph *graph, enum schema_kind kind, struct schema *first, struct schema *second);

/* What both accept; NULL if both are. */
struct schema *conjoin(struct graph *graph, struct schema *first, struct schema *second);

/* Accepts anything but an object that lacks the key. */
struct schema *requiring_key(struct graph *graph, const struct place *place, const struct node *key);

/* Accepts anything but an object in which the key's value does not fit. */
struct schema *with_property(struct graph *graph, const struct node *key, struct schema *schema);

struct schema *new_listing(struct graph *graph, const struct place *place, value_array values);

/* If the key is there already, both schemas apply. */
struct property *add_property(struct graph *graph, struct properties *properties, struct property property);
struct property *find_property_named(const struct properties *properties, const char *key);
bool pattern_matches(const struct pattern *pattern, const struct node *text);

/* Counts work, and gives false once there has been too much. */
bool count_work(struct graph *graph, size_t work);

/* Counts a level of recursion, and gives false if it is one too many. If it gives true, the caller ends with depth--.
 */
bool go_deeper(struct graph *graph);

/* places.c */

/* With no token, the node is a file's root. */
const struct place *enter_node(struct graph *graph, const struct place *parent, const char *token,
                               const struct node *node);
const struct place *enter_item(struct graph *graph, const struct place *list, size_t index);

/* NULL if the key is absent. */
const struct place *enter_key(struct graph *graph, const struct place *map, const char *key);

/* A file is named after itself, and a keyword's schema after what holds it. */
const char *name_of_place(struct graph *graph, const struct place *place);

/* Each message ends with the place's JSON Pointer. */
struct diagnostic *refuse_at(struct graph *graph, int code, const struct place *place, const char *format, ...)
    PRINTF_LIKE(4);

/* Gives each message once, and then returns a diagnostic that is never shown. */
struct diagnostic *warn_at(struct graph *graph, const struct place *place, const char *format, ...) PRINTF_LIKE(3);

/* references.c */

const char *resolve_uri(struct arena *arena, const char *base, const char *reference);

/* Records a file's identifiers and anchors, and returns its root. */
const struct place *open_resource(struct graph *graph, const struct node *document, const char *uri,
                                  enum draft_name draft);

/* Where a `$ref`, `$dynamicRef` or `$recursiveRef` leads, or NULL after an error. */
const struct place *follow_reference(struct graph *graph, const struct place *reference);

/* keywords.c */

enum holding { HOLDS_DATA, HOLDS_SCHEMAS, HOLDS_NAMED_SCHEMAS };

struct keyword {
    const char *name;
    enum holding holds;
    enum draft_name since;
    /* NULL for an annotation, and for a keyword that is read with another. */
    void (*read)(struct graph *graph, struct schema *schema, const struct place *value);
};

const struct keyword *find_keyword(const char *name);

/* NULL if none is like the name. */
const char *nearest_keyword(const char *name);

/* read.c */

/* An annotation that is text a contract can hold, or NULL. */
const struct node *text_under(const struct node *object, const char *key);

/* The one schema of that node. Its keywords are read later. */
struct schema *schema_at(struct graph *graph, const struct place *place);

/* Reads everything that the root leads to. NULL after errors. */
struct schema *read_graph(struct graph *graph, const struct node *document);

/* unevaluated.c */

/* Adds parts that say what the schema's `unevaluatedProperties` and `unevaluatedItems` do. */
void expand_unevaluated(struct graph *graph, struct schema *schema);

/* values.c */

unsigned kind_of_value(const struct node *value);
bool is_blank_text(const struct node *text);
bool holds_nul(const struct node *value);

/* Like strcmp, exactly, for JSON numbers. */
int compare_decimals(const char *left, const char *right);

/* Equal for values that JSON Schema calls equal. */
const char *canonical_text(struct arena *arena, const struct node *value);

/* Keeps whichever bound lets less in. */
void tighten_bound(struct bound *bound, struct bound other, bool is_max);

/* What a schema's limits ask of the value under a key; NULL if nothing. */
struct schema *schema_for_key(struct graph *graph, const struct limits *limits, const struct node *key);
struct schema *schema_for_item(const struct limits *limits, size_t index);

/* Judges a value that the schema itself holds: a constant, a default or an example. */
bool schema_accepts(struct graph *graph, const struct schema *schema, const struct node *value);

#endif

/* A contract, as its file says it. Nothing here knows about C names or layout. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "compiler/document/document.h"
#include "compiler/regex/regex.h"
#include "runtime/engine/tables.h"

enum {
    DEFAULT_MAX_BYTES = 16 << 20,
    DEFAULT_MAX_DEPTH = 64,
    MOST_BYTES = 1 << 30,
    MOST_DEPTH = 1000,
    MOST_NAMES = 30000
};

struct c_number {
    const char *name;
    enum pv_kind kind;
    uint8_t size;
    bool is_unsigned;
};

struct bound {
    const char *json; /* NULL if there is none */
    bool exclusive;
    struct span span;
};

/* Counts of characters, bytes or items; `max` may be PV_UNBOUNDED. */
struct count_range {
    uint32_t min, max;
    struct span min_span, max_span;
};

struct string_limits {
    struct count_range length, bytes;
    const struct pattern *pattern;
    const struct format *format;
    enum pv_backslashes backslashes;
    bool allow_blank;
};

struct number_limits {
    struct bound min, max, multiple_of;
    const struct c_number *c_type;
};

/* A value of an enum: a string, or an integer as JSON spells it. */
struct choice {
    const char *text, *description;
    struct span span;
};

/* A place for a value: the root, a field, an item or a variant; or an entry of `types`. */
struct member {
    size_t id;        /* its index in contract->members */
    const char *name; /* its key in a reply, if it has one */
    struct span span;
    struct type *type; /* NULL after an error */
    const char *description, *c_name;
    bool optional, nullable, sensitive;
    bool droppable;            /* `on_invalid: drop` */
    const struct node *preset; /* the default */
    ARRAY(const struct node *) aliases;
};

typedef ARRAY(struct member *) member_array;

struct variant {
    const char *name;
    struct member *value; /* what is stored; under `content` it has that key as its name */
    struct member *wire;  /* the object as it comes, with the tag among its fields; with no tag, `value` itself */
};

/* Something more that a value must meet. Its parts are only checked, never stored. */
struct condition {
    enum pv_condition_kind kind; /* says what the rest means */
    struct span span;
    member_array parts;
    struct count_range count;
    unsigned forms; /* the JSON types that it applies to: a set of enum pv_form */
    const char *key;
    const struct pattern *pattern;
};

/* An imported file of types. */
struct module {
    const char *name, *path;
    const struct node *document;
    struct span span;                     /* of its first import */
    ARRAY(const struct module *) imports; /* the files that it names itself */
    size_t id;                            /* its index in contract->modules */
};

struct type {
    size_t id; /* its index in contract->types */
    enum pv_kind kind;
    struct span span;
    const struct member *definition; /* its entry in `types`, or NULL if it is written in place */
    const struct module *module;     /* NULL if it is in the contract's own file */
    unsigned forms;                  /* the JSON types that its values may have: a set of enum pv_form */
    const struct node *rules, *checks;
    ARRAY(struct condition) conditions; /* a type of any kind may have some */

    struct string_limits string; /* a json value uses `bytes` */
    struct number_limits number;
    ARRAY(struct choice) choices; /* of an enum, or of an integer that is one */

    const struct node *constant;
    struct type *shape; /* accepts only the constant; NULL for true, false and null */

    member_array members;     /* an object's fields, a tuple's items, a list's one item, or a map's key and value */
    struct count_range items; /* of a list or map */
    bool is_unique;
    bool ignores_unknown; /* also set when a PV_UNKNOWN_KEYS condition judges them */

    ARRAY(struct variant) variants;
    const char *tag, *content;     /* `tag` is NULL in an untagged union */
    const struct node *listed;     /* the `enum` of mixed values that this untagged union of constants stands for */
    const struct variant *wire_of; /* set in a variant's wire object, which has no C type of its own */
};

struct contract {
    const struct node *document;
    const char *name, *version, *description;
    struct member *root;
    member_array definitions;             /* `types`, in order, after those of the imported files */
    ARRAY(const struct module *) modules; /* every imported file, each after those that it imports */
    const struct node *examples, *fallback, *upgrades;
    uint32_t max_bytes, max_depth;
    enum pv_pick pick;
    bool coerce;

    ARRAY(struct type *) types;
    member_array members;
};

struct type *new_type(struct arena *arena, struct contract *contract, enum pv_kind kind, struct span span);
struct member *new_member(struct arena *arena, struct contract *contract, const char *name, struct span span);

/* The field with that name, or NULL. */
struct member *find_field(const struct type *object, const char *name);

/* Whether it is a struct of parts in C. An untagged union is one even if its variants are scalars. */
bool is_container(const struct type *type);
bool is_untagged(const struct type *type);

/* Whether it is a list or a map, whose items are stored behind a pointer. */
bool has_items(const struct type *type);

/* A list's item, or a map's value. */
struct member *item_of(const struct type *type);

/* Whether the condition is on the value itself, and not on the keys or items inside it. */
bool is_on_whole_value(const struct condition *condition);

/* Whether one of its conditions looks at what the type stores, so that nothing in it may be coerced. */
bool is_read_exactly(const struct type *type);

/* The members that reading a type leads to: its own, its variants as they come, and its conditions' parts. */
member_array parts_read_by(struct arena *arena, const struct type *type);

/* The JSON types that it may have, null included. */
unsigned forms_of_member(const struct member *member);

/* Whether a tool's arguments can be read apart from its name. */
bool has_tool_arguments(const struct contract *contract);

bool has_sensitive_part(const struct contract *contract);

/* Whether the member may be left without a value: it is nullable, or optional with no default. */
bool may_lack_value(const struct member *member);

extern const struct c_number c_numbers[];
extern const size_t c_number_count;

/* The bounds of an integer or number as the runtime holds them. */
struct number_range {
    union pv_bound min, max;
    uint8_t flags; /* a set of enum pv_number_flag */
    bool is_empty;
};

struct number_range number_range_of(const struct type *type);

/* Gives false unless the JSON number is whole and fits. */
bool json_to_int64(const char *json, int64_t *value);
double json_to_double(const char *json);

/* Gives false unless the JSON number is positive, with at most 18 digits. */
bool json_to_step(const char *json, struct pv_step *step);

/* The most bytes that a string or json value can have, or PV_UNBOUNDED. */
uint32_t most_bytes_of(const struct type *type);

/* A type's own constraints in a few words, such as "1 to 60 items"; empty if it has none. */
const char *describe_limits(struct arena *arena, const struct type *type);

#endif

/* The runtime's tables for a contract, built once in two forms: in memory, for the engine to run here, and as C
 * initialisers, for generated code. */
#ifndef TABLES_TABLES_H
#define TABLES_TABLES_H

#include "compiler/base/c_text.h"
#include "compiler/plan/plan.h"

struct unsigned_array {
    const void *items;
    size_t count, size;
};

/* A constant's initialiser as text. */
struct record {
    const char *c_type, *name;
    const char *comment; /* may be NULL */
    bool is_array;
    bool is_dense;                 /* its items fill lines, rather than taking one each */
    bool is_ahead;                 /* an earlier record points to it, so it needs declaring first */
    text_array items;              /* such as `.max_length = 200` */
    struct unsigned_array numbers; /* in place of those, and spelt only if the record is emitted */
    ARRAY(struct record *) parts;  /* unnamed records, which follow the items */
};

struct conditions_table {
    struct pv_conditions *host;
    struct record *record;
};

struct type_table {
    struct pv_type *host;
    struct record *record;
    const char *address; /* as a `const struct pv_type *` in C */
    struct conditions_table conditions;
    bool is_done;
};

struct member_table {
    struct pv_member *host;
    struct record *record;
};

struct tables {
    struct arena *arena;
    const struct plan *plan;
    struct pv_contract host;
    struct record *contract;           /* of `host`; it is not among the records */
    ARRAY(struct record *) records;    /* in the order in which to define them */
    struct type_table *types;          /* by type; empty for one that the root does not lead to */
    ARRAY(struct member_table) * uses; /* by member: a field beside a tag is in more than one table */
    const void *fallback;              /* the contract's, in the host's layout; may be NULL */
    text_array skipped_checks;         /* the ids of the checks, which only generated code runs */
    struct map matchers;
    struct map record_names;
    bool has_sensitive_part;
};

struct tables *build_tables(struct arena *arena, const struct plan *plan);

/* Builds the type's table if that was not done. */
struct type_table *table_of(struct tables *tables, const struct type *type);

/* Checks defaults, examples and the fallback with the engine, and gives the members their defaults. */
void prove_values(struct diagnostics *diags, struct tables *tables);

/* Reads a value of the contract's text, strictly, as `member`'s type, and reports what is wrong with it. Returns the
 * struct that holds the member, or NULL. `what` is such as "the default". */
void *prove_value(struct diagnostics *diags, struct tables *tables, const struct member *member,
                  const struct node *value, const char *what);

/* A C initialiser for an item or the root, from its value in the host's layout. */
const char *whole_initialiser(struct tables *tables, const struct member *member, const void *base);

/* The same for a value of a type. */
const char *initialiser(struct tables *tables, const struct type *type, const void *value);

struct record *new_record(struct tables *tables, const char *c_type, const char *stem, const char *suffix);

/* Puts a record after those made so far, and returns its name. */
const char *define_record(struct tables *tables, struct record *record);

void record_set(struct arena *arena, struct record *record, const char *path, const char *text);

/* Each sets one member of a table in both forms. Zeros are left out of the text. */
#define SET(tables, record, host, path, value, text) \
    ((host)->path = (value), record_set((tables)->arena, record, #path, text))
#define SET_SYMBOL(tables, record, host, path, symbol) SET(tables, record, host, path, symbol, #symbol)
#define SET_COUNT(tables, record, host, path, count) \
    SET(tables, record, host, path, (__typeof__((host)->path))(count), count_text((tables)->arena, count))

/* NULL for 0. */
const char *count_text(struct arena *arena, uint64_t count);

/* Joins with `|` the names of the bits that are set, or gives NULL. */
const char *flags_text(struct arena *arena, unsigned flags, const char *const *names);

typedef ARRAY(struct pv_name) name_array;

/* Fills in `names`, and returns its initialiser. The first `count` entries are names, and the rest aliases. */
const char *build_names(struct tables *tables, const char *stem, name_array entries, size_t count,
                        struct pv_names *names);

/* A pattern's or format's matcher, shared by all who use it. */
struct matcher_table {
    const struct pv_matcher *host;
    const char *name; /* of its record */
};

const struct matcher_table *pattern_table(struct tables *tables, const char *stem, const struct pattern *pattern);
const struct matcher_table *format_table(struct tables *tables, const char *stem, const struct format *format);

/* What builds each kind's table. It starts with start_table. */
typedef void table_builder(struct tables *tables, const struct type *type);
table_builder build_string, build_number, build_boolean, build_json, build_enum, build_const, build_object, build_list,
    build_tuple, build_union, build_map, build_never;

/* A type's table points to its conditions, whose parts may lead back to it; so they are made in two steps. */
struct conditions_table start_conditions(struct tables *tables, const struct type *type, pv_reader *reader,
                                         const char *reader_name);
void finish_conditions(struct tables *tables, const struct type *type, struct conditions_table table);

/* Makes a type's table and fills in its base. */
void *start_table(struct tables *tables, const struct type *type, size_t size, const char *c_type, pv_reader *reader,
                  const char *reader_name);
#define START_TABLE(tables, type, table, reader) \
    (table *)start_table(tables, type, sizeof(table), #table, reader, #reader)

/* Fills in `host` for a member, and returns its record. */
struct record *build_member(struct tables *tables, const struct member *member, struct pv_member *host);

/* Builds an array of members, and returns its name; NULL if it is empty. Members `on_trial` say which JSON types they
 * rule out. */
const char *build_members(struct tables *tables, const struct type *type, member_array members, bool on_trial,
                          const struct pv_member **result);

/* A set of enum pv_form, in C. */
const char *forms_text(struct arena *arena, unsigned forms);

/* A record's initialiser in braces, over several lines if it is wider than `width`. */
const char *record_text(struct arena *arena, const struct record *record, size_t width);

#endif

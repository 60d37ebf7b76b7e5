/* What the files that write JSON Schema and the providers' subsets of it share. */
#ifndef EXPORT_SCHEMA_H
#define EXPORT_SCHEMA_H

#include "compiler/export/wording.h"

/* What a dialect can say. */
enum feature {
    HAS_ALL = 1 << 0, /* JSON Schema itself */
    HAS_OPTIONAL = 1 << 1,
    HAS_FREE_VALUES = 1 << 2, /* and free keys */
    HAS_TUPLES = 1 << 3,
    HAS_CONST = 1 << 4,
    HAS_BOUNDS = 1 << 5,
    HAS_FINE_BOUNDS = 1 << 6, /* exclusive ones, and `multipleOf` */
    HAS_ITEM_COUNTS = 1 << 7, /* beyond "not empty" */
    HAS_PATTERNS = 1 << 8,
    HAS_RICH_PATTERNS = 1 << 9, /* with word boundaries and large counts */
    HAS_RECURSION = 1 << 10,    /* through optional fields */
    HAS_ANY_RECURSION = 1 << 11,
    HAS_ANY_ROOT = 1 << 12,
    HAS_ROOT_UNION = 1 << 13,
    NEEDS_ORDER = 1 << 14
};

/* A count of things in a schema. As a limit, 0 stands for none. */
struct tally {
    size_t properties, optionals, unions, enum_values, characters, levels, tools;
};

struct dialect {
    const char *name;
    unsigned features;
    const char *formats; /* each between spaces; NULL for all */
    struct tally limits;
};

extern const struct dialect dialects[EXPORT_GEMINI + 1];

struct schema_writer {
    struct diagnostics *diags;
    struct arena *arena;
    const struct survey *survey;
    const struct dialect *dialect;
    struct voice voice;
    struct tally tally;
    struct type_study *studies; /* by type */

    /* Of the schema being written. */
    ARRAY(const struct type *) defined;
    struct map names, taken_names;
};

struct type_study {
    bool is_exact; /* somewhere it is read without coercions */
    bool is_met, is_refused;
    uint8_t search; /* an enum search_state */
    size_t levels;
};

/* A schema in the making. */
struct draft_schema {
    struct buffer keywords;
    text_array all_of;
    text_array sentences; /* of its description */
};

bool dialect_has(const struct schema_writer *writer, enum feature feature);

/* Adds `"key":json` to members that are separated by commas. NULL adds nothing. */
void put_json(struct buffer *members, const char *key, const char *json);
void put_counts(struct buffer *keywords, const char *min_key, const char *max_key, struct count_range count);
const char *json_object_of(struct buffer *members);
const char *json_list_of(struct arena *arena, text_array items);

const char *schema_of_member(struct schema_writer *writer, const struct member *member);
const char *schema_of_members(struct schema_writer *writer, member_array members);

/* A whole schema for a member, with its `$defs`. `head` holds the keywords that come first. */
const char *schema_document(struct schema_writer *writer, const struct member *member, struct buffer head);

/* Each writes what the dialect can say of a type, and takes that out of `rest`. */
void write_string_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest);
void write_number_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest);
void write_item_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest);
void write_choices(struct schema_writer *writer, struct draft_schema *schema, const struct type *type);
void write_conditions(struct schema_writer *writer, struct draft_schema *schema, const struct type *type);

/* `patternProperties` and `additionalProperties`, which for an object must stand beside its `properties`. */
void write_key_conditions(struct schema_writer *writer, struct buffer *keywords, const struct type *type);

/* Reports recursion that the provider lacks, and finds where coercions are off and how deep the value nests. */
void study_for_provider(struct schema_writer *writer, const struct member *root);
void check_tally(struct schema_writer *writer, struct span span);

/* Reports that the dialect cannot express something of a type's, unless that was done. */
void refuse_type(struct schema_writer *writer, const struct type *type, struct span span, const char *what,
                 const char *help);

#endif

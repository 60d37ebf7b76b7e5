/* A contract as constant data. Generated code spells these tables out; the command line builds them in memory. */
#ifndef PV_TABLES_H
#define PV_TABLES_H

#include "runtime/match/match.h"

struct pv_contract;
struct pv_engine;
struct pv_frame;
struct pv_conditions;
struct pv_sink;

/* Reads a value whose first token was just scanned. `slot` is NULL when the value is only checked. A container
 * pushes a frame and is read step by step; anything else is done on return. */
typedef void pv_reader(struct pv_engine *engine, const struct pv_type *type, void *slot);

enum pv_kind {
    PV_KIND_STRING,
    PV_KIND_INTEGER,
    PV_KIND_NUMBER,
    PV_KIND_BOOLEAN,
    PV_KIND_JSON,
    PV_KIND_ENUM,
    PV_KIND_CONST,
    PV_KIND_NEVER,
    PV_KIND_OBJECT,
    PV_KIND_LIST,
    PV_KIND_TUPLE,
    PV_KIND_MAP,
    PV_KIND_UNION
};

/* JSON's types. */
enum pv_form {
    PV_FORM_STRING = 1 << 0,
    PV_FORM_NUMBER = 1 << 1,
    PV_FORM_BOOLEAN = 1 << 2,
    PV_FORM_NULL = 1 << 3,
    PV_FORM_LIST = 1 << 4,
    PV_FORM_OBJECT = 1 << 5,
    PV_FORM_ANY = (1 << 6) - 1
};

/* What a condition asks of a value of one of its `forms`. */
enum pv_condition_kind {
    PV_ALL_OF,       /* it fits every part; `when` and `required` are this, for one form */
    PV_ANY_OF,       /* it fits a part */
    PV_ONE_OF,       /* it fits exactly one part */
    PV_NOT,          /* it does not fit the part */
    PV_IF,           /* it fits part 1 if it fits part 0, and otherwise part 2 */
    PV_DEPENDENT,    /* it fits the part if it has `key` */
    PV_PATTERN_KEYS, /* the value of each key that matches `pattern` fits the part */
    PV_UNKNOWN_KEYS, /* the value of each key that is no field and matches no such pattern fits the part */
    PV_KEY_NAMES,    /* each key fits the part */
    PV_KEY_COUNT,    /* it has `count` keys */
    PV_PREFIX,       /* each item fits the part of its place, and the last part serves for all the rest */
    PV_CONTAINS      /* `count` of its items fit the part */
};

/* The first member of every kind's table. Readers are reached only from here, so the linker drops unused ones. */
struct pv_type {
    pv_reader *read;
    const struct pv_conditions *conditions; /* NULL unless `read` is pv_read_conditional */
    uint32_t size;                          /* of the C value; 0 if there is none */
    uint8_t kind;                           /* an enum pv_kind */
    uint8_t lexing;                         /* an enum pv_backslashes */
};

enum pv_member_flag {
    PV_REQUIRED = 1 << 0,
    PV_NULLABLE = 1 << 1,
    PV_SENSITIVE = 1 << 2,
    PV_BOXED = 1 << 3,           /* the slot holds a pointer to the value */
    PV_HAS_FLAG = 1 << 4,        /* has_offset is used */
    PV_NULL_FLAG = 1 << 5,       /* null_offset is used */
    PV_NULL_IS_ABSENT = 1 << 6,  /* a coercion */
    PV_EMPTY_IS_ABSENT = 1 << 7, /* a coercion */
    PV_TEXT_FIELD = 1 << 8,      /* may hold unescaped quotes */
    PV_DROPPABLE = 1 << 9
};

/* Reads a member like pv_take_member or, if it is absent, gives it its default. */
struct pv_member;
typedef void pv_taker(struct pv_engine *engine, const struct pv_member *member, char *base, bool is_absent);
pv_taker pv_take_special;

/* A place that holds a value: a field, an item, a variant or the root. */
struct pv_member {
    pv_taker *take; /* NULL unless it may be null or absent, or is boxed */
    const struct pv_type *type;
    const void *preset; /* what an absent field's slot gets, or NULL */
    uint32_t offset, has_offset, null_offset;
    uint16_t flags;
    uint8_t excluded_forms; /* in an untagged variant or a condition's part: the JSON types that cannot fit */
};

struct pv_name {
    const char *text;
    uint32_t length;
    uint32_t index; /* of the member or choice that it names */
};

/* Keys, enum values or variants: first each one's own name, in order, and then aliases. */
struct pv_names {
    const struct pv_name *entries;
    const uint16_t *slots; /* open addressing by pv_hash_name, holding entry + 1; NULL for a short list */
    uint16_t count, alias_count, slot_mask;
};

struct pv_string_type {
    struct pv_type base;
    const struct pv_matcher *pattern, *format;
    uint32_t min_length, max_length, max_bytes; /* PV_UNBOUNDED where there is no maximum */
    bool allow_blank;
};

#define PV_UNBOUNDED UINT32_MAX

union pv_bound {
    int64_t integer;
    uint64_t natural;
    double real;
    float single;
};

struct pv_decimal;

/* digits x 10^exponent */
struct pv_step {
    bool (*divides)(const struct pv_decimal *decimal, uint64_t digits, int32_t exponent);
    uint64_t digits;
    int32_t exponent;
};

enum pv_number_flag {
    PV_UNSIGNED = 1 << 0,
    PV_HAS_MIN = 1 << 1, /* an integer always has both bounds, and they are inclusive */
    PV_HAS_MAX = 1 << 2,
    PV_EXCLUSIVE_MIN = 1 << 3,
    PV_EXCLUSIVE_MAX = 1 << 4
};

/* An integer or a number. */
struct pv_number_type {
    struct pv_type base;
    const struct pv_step *multiple_of;
    const int64_t *choices; /* of an integer enum, ascending */
    union pv_bound min, max;
    uint16_t choice_count;
    uint8_t flags;
};

struct pv_json_type {
    struct pv_type base;
    uint32_t max_bytes;
};

/* Stored as the choice's index + 1. */
struct pv_enum_type {
    struct pv_type base;
    struct pv_names names;
};

/* Stores nothing. */
struct pv_const_type {
    struct pv_type base;
    const struct pv_type *shape; /* accepts this value alone; NULL for true, false and null */
    struct pv_string json;
};

struct pv_object_type {
    struct pv_type base;
    struct pv_names keys;
    const struct pv_member *fields;
    bool ignores_unknown;
};

/* How every generated list is laid out. */
struct pv_list {
    void *items;
    size_t count;
};

struct pv_list_type {
    struct pv_type base;
    struct pv_member item;
    uint32_t item_size, min_items, max_items;
};

struct pv_tuple_type {
    struct pv_type base;
    const struct pv_member *items;
    uint32_t count;
};

/* Stored as a list of entries, each of which starts with its key. An error's path gets a key through `put_key`. */
struct pv_map_type {
    struct pv_type base;
    void (*put_key)(struct pv_sink *path, const struct pv_frame *frame);
    struct pv_member key, value;
    uint32_t item_size, min_items, max_items;
};

void pv_put_reply_key(struct pv_sink *path, const struct pv_frame *frame);

/* What an open object with free keys, and an open unique list, take of the stack's bits on any target. */
enum { PV_KEYED_BYTES = 48, PV_UNIQUE_BYTES = 40 };

/* Starts with its kind, stored like an enum. With a tag, each variant is an object that has the tag among its keys.
 * Without one, `tag.text` is NULL. */
struct pv_union_type {
    struct pv_type base;
    struct pv_name tag;
    struct pv_names names;
    const struct pv_member *variants;
    uint8_t kind_size;
};

struct pv_test;
typedef void pv_tester(struct pv_engine *engine, const struct pv_test *test);

/* enum pv_condition_kind says what the members mean. */
struct pv_condition {
    pv_tester *test;
    const struct pv_member *parts;
    const struct pv_matcher *pattern;
    struct pv_string key;
    uint32_t part_count, min, max;
    uint8_t forms; /* a set of enum pv_form */
};

struct pv_conditions {
    pv_reader *read; /* the type's own */
    const struct pv_condition *items;
    uint32_t count;
    bool is_exact;     /* a condition looks at what is stored, so nothing may be coerced */
    bool is_sensitive; /* some part of the value may be */
};

pv_tester pv_test_all_of, pv_test_some_of, pv_test_not, pv_test_if, pv_test_dependent, pv_test_pattern_keys,
    pv_test_unknown_keys, pv_test_key_names, pv_test_key_count, pv_test_prefix, pv_test_contains;

/* The JSON types that a root may have. */
enum pv_root_form { PV_ROOT_OBJECT = 1 << 0, PV_ROOT_LIST = 1 << 1, PV_ROOT_SCALAR = 1 << 2 };

enum pv_pick { PV_PICK_NONE, PV_PICK_FIRST, PV_PICK_LAST };

/* Accepts a value that starts at `at` and needs no repair, and returns its end; or declines, with NULL.
 * The report is zero on entry. */
typedef const char *pv_fast_path(const struct pv_contract *contract, struct pv_context *context, const char *at,
                                 const char *end, void *out, struct pv_frame *stack);

/* A build that is optimised for size leaves the fast path out. */
#define PV_FAST(function) (PV_SMALL ? NULL : (function))

/* Only a list is ranked by the prose round it, as an enum pv_rank, and only an enum may lack its quotes. */
struct pv_setting;
typedef unsigned pv_list_ranker(const struct pv_setting *setting);
typedef enum pv_code pv_bare_judge(struct pv_engine *engine, const char *at, const char *end);
pv_list_ranker pv_rank_list;
pv_bare_judge pv_judge_bare;

/* Judges the value that engine->out holds, which has no schema error left, and completes the report. */
typedef enum pv_status pv_vetter(struct pv_engine *engine);

/* Rules, checks and drops; see rules/vet.h. */
struct pv_vetting {
    pv_vetter *vet;
    const struct pv_ruled_type *types;
    uint32_t count;
    bool has_checks;
};

/* Adds a list's index or a map's key to a path, and returns how much of that is declared, if less than `declared`. */
typedef size_t pv_entry_writer(struct pv_sink *path, const struct pv_frame *frame, size_t declared);
pv_entry_writer pv_put_entry;

struct pv_contract {
    uint8_t forms; /* a set of enum pv_root_form */
    uint8_t pick;  /* an enum pv_pick */
    bool coerce;
    uint16_t max_depth;
    uint16_t max_frames;
    struct pv_name name;
    const char *version;
    struct pv_member root;
    const struct pv_names *keys;      /* an object must name one of these to be an answer; NULL if any object may be */
    pv_fast_path *fast;               /* may be NULL */
    const struct pv_vetting *vetting; /* may be NULL */
    pv_entry_writer *put_entry;       /* unless plain objects are its only containers */
    pv_list_ranker *rank_list;        /* if the root may be a list */
    pv_bare_judge *judge_bare;        /* if it is an enum */
    uint32_t size;                    /* of the root's C value */
    uint32_t max_bytes;
};

pv_reader pv_read_string, pv_read_integer, pv_read_number, pv_read_boolean, pv_read_json, pv_read_enum, pv_read_const,
    pv_read_object, pv_read_list, pv_read_tuple, pv_read_union, pv_read_never, pv_read_unique_list, pv_read_map,
    pv_read_untagged, pv_read_conditional;

/* A name's first bytes are hashed as words, so this many may be read of any text that is looked up, however short. */
#define PV_NAME_HEAD 32

uint32_t pv_hash_name(const char *text, size_t length);

/* Finds decoded text among the names and aliases, or gives NULL. */
const struct pv_name *pv_find_text(const struct pv_names *names, const char *text, size_t length);

/* Finds the token's text among the names and aliases, or gives NULL. */
const struct pv_name *pv_find_name(const struct pv_names *names, const struct pv_token *token);

PV_INLINE bool pv_is_alias(const struct pv_names *names, const struct pv_name *name)
{
    return name >= names->entries + names->count;
}

/* The name of an enum's constant, or NULL if it is none. */
const char *pv_choice_name(const struct pv_names *names, size_t constant);

/* An unsigned integer of 1, 2, 4 or 8 bytes. */
union pv_unsigned {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    uint64_t wide;
};

uint64_t pv_load_unsigned(const void *slot, size_t size);

/* Where a member's value is in the struct at `base`, or NULL if it is absent or null. */
const void *pv_member_value(const struct pv_member *member, const void *base);

#endif

/* The table of each kind of type. */
#include <stdlib.h>

#include "compiler/tables/tables.h"

static struct record *record_of(struct tables *tables, const struct type *type)
{
    return tables->types[type->id].record;
}

static const char *stem_of(struct tables *tables, const struct type *type)
{
    return type_plan(tables->plan, type)->stem;
}

static const char *matcher_address(struct tables *tables, const struct matcher_table *matcher)
{
    return arena_format(tables->arena, "&%s.base", matcher->name);
}

void build_string(struct tables *tables, const struct type *type)
{
    struct pv_string_type *host = START_TABLE(tables, type, struct pv_string_type, pv_read_string);
    struct record *record = record_of(tables, type);
    const struct string_limits *string = &type->string;
    if (string->pattern) {
        const struct matcher_table *matcher = pattern_table(tables, stem_of(tables, type), string->pattern);
        SET(tables, record, host, pattern, matcher->host, matcher_address(tables, matcher));
    }
    if (string->format) {
        const struct matcher_table *matcher = format_table(tables, stem_of(tables, type), string->format);
        SET(tables, record, host, format, matcher->host, matcher_address(tables, matcher));
    }
    SET_COUNT(tables, record, host, min_length, string->length.min);
    SET_COUNT(tables, record, host, max_length, string->length.max);
    SET_COUNT(tables, record, host, max_bytes, string->bytes.max);
    SET(tables, record, host, allow_blank, string->allow_blank, string->allow_blank ? "true" : NULL);
}

static const char *bound_text(struct arena *arena, const struct c_number *c_type, union pv_bound bound)
{
    if (c_type->kind == PV_KIND_NUMBER)
        return arena_format(arena, "{.%s = %s}", c_type->size == 8 ? "real" : "single",
                            c_real(arena, pv_load_unsigned(&bound, c_type->size), c_type->size));
    if (c_type->is_unsigned)
        return arena_format(arena, "{.natural = %s}", c_natural(arena, bound.natural));
    return arena_format(arena, "{.integer = %s}", c_integer(arena, bound.integer));
}

static int compare_integers(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void build_choices(struct tables *tables, const struct type *type, struct pv_number_type *host)
{
    struct record *list = new_record(tables, "int64_t", stem_of(tables, type), "choices");
    size_t count = type->choices.count;
    int64_t *values = NEW_ARRAY(tables->arena, int64_t, count);
    for (size_t i = 0; i < count; i++)
        json_to_int64(type->choices.items[i].text, &values[i]);
    qsort(values, count, sizeof *values, compare_integers);
    list->is_array = list->is_dense = true;
    for (size_t i = 0; i < count; i++)
        APPEND(tables->arena, list->items, c_integer(tables->arena, values[i]));
    SET(tables, record_of(tables, type), host, choices, values, define_record(tables, list));
    SET_COUNT(tables, record_of(tables, type), host, choice_count, count);
}

static void build_step(struct tables *tables, const struct type *type, struct pv_number_type *host)
{
    struct record *record = new_record(tables, "struct pv_step", stem_of(tables, type), "step");
    struct pv_step *step = NEW(tables->arena, struct pv_step);
    json_to_step(type->number.multiple_of.json, step);
    record_set(tables->arena, record, "divides", "pv_decimal_is_multiple");
    record_set(tables->arena, record, "digits", c_natural(tables->arena, step->digits));
    record_set(tables->arena, record, "exponent", c_integer(tables->arena, step->exponent));
    SET(tables, record_of(tables, type), host, multiple_of, step,
        arena_format(tables->arena, "&%s", define_record(tables, record)));
}

void build_number(struct tables *tables, const struct type *type)
{
    static const char *const flag_names[] = {"PV_UNSIGNED", "PV_HAS_MIN", "PV_HAS_MAX", "PV_EXCLUSIVE_MIN",
                                             "PV_EXCLUSIVE_MAX"};
    bool is_integer = type->kind == PV_KIND_INTEGER;
    struct pv_number_type *host = is_integer ? START_TABLE(tables, type, struct pv_number_type, pv_read_integer)
                                             : START_TABLE(tables, type, struct pv_number_type, pv_read_number);
    struct record *record = record_of(tables, type);
    struct number_range range = number_range_of(type);
    if (is_integer || range.flags & PV_HAS_MIN)
        SET(tables, record, host, min, range.min, bound_text(tables->arena, type->number.c_type, range.min));
    if (is_integer || range.flags & PV_HAS_MAX)
        SET(tables, record, host, max, range.max, bound_text(tables->arena, type->number.c_type, range.max));
    SET(tables, record, host, flags, range.flags, flags_text(tables->arena, range.flags, flag_names));
    if (type->number.multiple_of.json)
        build_step(tables, type, host);
    if (type->choices.count)
        build_choices(tables, type, host);
}

void build_boolean(struct tables *tables, const struct type *type)
{
    (void)START_TABLE(tables, type, struct pv_type, pv_read_boolean);
}

void build_never(struct tables *tables, const struct type *type)
{
    (void)START_TABLE(tables, type, struct pv_type, pv_read_never);
}

void build_json(struct tables *tables, const struct type *type)
{
    struct pv_json_type *host = START_TABLE(tables, type, struct pv_json_type, pv_read_json);
    SET_COUNT(tables, record_of(tables, type), host, max_bytes, type->string.bytes.max);
}

static void add_name(struct tables *tables, name_array *names, const char *text, size_t index)
{
    APPEND(tables->arena, *names, {text, (uint32_t)strlen(text), (uint32_t)index});
}

void build_enum(struct tables *tables, const struct type *type)
{
    struct pv_enum_type *host = START_TABLE(tables, type, struct pv_enum_type, pv_read_enum);
    name_array names = {0};
    EACH (choice, type->choices)
        add_name(tables, &names, choice->text, names.count);
    record_set(tables->arena, record_of(tables, type), "names",
               build_names(tables, stem_of(tables, type), names, names.count, &host->names));
}

void build_const(struct tables *tables, const struct type *type)
{
    struct pv_const_type *host = START_TABLE(tables, type, struct pv_const_type, pv_read_const);
    struct record *record = record_of(tables, type);
    const char *json = node_to_json(tables->arena, type->constant);
    size_t length = strlen(json);
    if (type->shape) {
        const struct type_table *shape = table_of(tables, type->shape);
        SET(tables, record, host, shape, shape->host, shape->address);
    }
    SET(tables, record, host, json, ((struct pv_string){json, length}),
        arena_format(tables->arena, "{%s, %zu}", c_string(tables->arena, json, length), length));
}

const char *build_members(struct tables *tables, const struct type *type, member_array members, bool on_trial,
                          const struct pv_member **result)
{
    struct record *list = new_record(tables, "struct pv_member", stem_of(tables, type), on_trial ? "parts" : "members");
    struct pv_member *host = NEW_ARRAY(tables->arena, struct pv_member, members.count);
    *result = host;
    list->is_array = true;
    for (size_t i = 0; i < members.count; i++) {
        struct record *record = build_member(tables, members.items[i], &host[i]);
        unsigned excluded = on_trial ? PV_FORM_ANY & ~forms_of_member(members.items[i]) : 0;
        SET(tables, record, &host[i], excluded_forms, (uint8_t)excluded, forms_text(tables->arena, excluded));
        APPEND(tables->arena, list->parts, record);
    }
    return members.count ? define_record(tables, list) : NULL;
}

void build_object(struct tables *tables, const struct type *type)
{
    struct pv_object_type *host = START_TABLE(tables, type, struct pv_object_type, pv_read_object);
    struct record *record = record_of(tables, type);
    name_array keys = {0};
    EACH (field, type->members)
        add_name(tables, &keys, (*field)->name, keys.count);
    EACH (field, type->members)
        EACH (alias, (*field)->aliases)
            add_name(tables, &keys, (*alias)->text, (size_t)(field - type->members.items));
    const char *fields = build_members(tables, type, type->members, false, &host->fields);
    record_set(tables->arena, record, "keys",
               build_names(tables, stem_of(tables, type), keys, type->members.count, &host->keys));
    record_set(tables->arena, record, "fields", fields);
    SET(tables, record, host, ignores_unknown, type->ignores_unknown, type->ignores_unknown ? "true" : NULL);
}

void build_list(struct tables *tables, const struct type *type)
{
    struct pv_list_type *host = type->is_unique ? START_TABLE(tables, type, struct pv_list_type, pv_read_unique_list)
                                                : START_TABLE(tables, type, struct pv_list_type, pv_read_list);
    struct record *record = record_of(tables, type);
    const struct member *item = type->members.items[0];
    record_set(tables->arena, record, "item",
               record_text(tables->arena, build_member(tables, item, &host->item), SIZE_MAX));
    if (type_plan(tables->plan, type)->c_type)
        SET(tables, record, host, item_size, (uint32_t)member_plan(tables->plan, item)->whole[HOST_WORD].size,
            arena_format(tables->arena, "sizeof(%s)", whole_c_type(tables->plan, item)));
    SET_COUNT(tables, record, host, min_items, type->items.min);
    SET_COUNT(tables, record, host, max_items, type->items.max);
}

void build_map(struct tables *tables, const struct type *type)
{
    struct arena *arena = tables->arena;
    struct pv_map_type *host = START_TABLE(tables, type, struct pv_map_type, pv_read_map);
    struct record *record = record_of(tables, type);
    const struct member *key = type->members.items[0], *value = item_of(type);
    SET_SYMBOL(tables, record, host, put_key, pv_put_reply_key);
    record_set(arena, record, "key", record_text(arena, build_member(tables, key, &host->key), SIZE_MAX));
    record_set(arena, record, "value", record_text(arena, build_member(tables, value, &host->value), SIZE_MAX));
    if (type_plan(tables->plan, type)->c_type)
        SET(tables, record, host, item_size, (uint32_t)member_plan(tables->plan, value)->whole[HOST_WORD].size,
            arena_format(arena, "sizeof(%s)", whole_c_type(tables->plan, value)));
    SET_COUNT(tables, record, host, min_items, type->items.min);
    SET_COUNT(tables, record, host, max_items, type->items.max);
}

void build_tuple(struct tables *tables, const struct type *type)
{
    struct pv_tuple_type *host = START_TABLE(tables, type, struct pv_tuple_type, pv_read_tuple);
    struct record *record = record_of(tables, type);
    record_set(tables->arena, record, "items", build_members(tables, type, type->members, false, &host->items));
    SET_COUNT(tables, record, host, count, type->members.count);
}

void build_union(struct tables *tables, const struct type *type)
{
    struct arena *arena = tables->arena;
    struct pv_union_type *host = type->tag ? START_TABLE(tables, type, struct pv_union_type, pv_read_union)
                                           : START_TABLE(tables, type, struct pv_union_type, pv_read_untagged);
    struct record *record = record_of(tables, type);
    uint32_t tag_length = type->tag ? (uint32_t)strlen(type->tag) : 0;
    name_array names = {0};
    member_array wires = {0};
    EACH (variant, type->variants) {
        add_name(tables, &names, variant->name, names.count);
        APPEND(arena, wires, variant->wire);
    }
    const char *variants = build_members(tables, type, wires, !type->tag, &host->variants);
    if (type->tag)
        SET(tables, record, host, tag, ((struct pv_name){type->tag, tag_length, 0}),
            arena_format(arena, "{%s, %u, 0}", c_string(arena, type->tag, tag_length), tag_length));
    record_set(arena, record, "names", build_names(tables, stem_of(tables, type), names, names.count, &host->names));
    record_set(arena, record, "variants", variants);
    if (type_plan(tables->plan, type)->c_type)
        SET(tables, record, host, kind_size, 4,
            arena_format(arena, "sizeof(enum %s)", type_plan(tables->plan, type)->kind_stem));
}

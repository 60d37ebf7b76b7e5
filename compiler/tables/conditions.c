/* The tables of a type's conditions. */
#include "compiler/tables/tables.h"

struct conditions_table start_conditions(struct tables *tables, const struct type *type, pv_reader *reader,
                                         const char *reader_name)
{
    struct pv_conditions *host = NEW(tables->arena, struct pv_conditions);
    struct record *record =
        new_record(tables, "struct pv_conditions", type_plan(tables->plan, type)->stem, "conditions");
    bool is_exact = is_read_exactly(type),
         is_sensitive = tables->has_sensitive_part && (is_container(type) || type->kind == PV_KIND_JSON);
    SET(tables, record, host, read, reader, reader_name);
    SET(tables, record, host, is_exact, is_exact, is_exact ? "true" : NULL);
    SET(tables, record, host, is_sensitive, is_sensitive, is_sensitive ? "true" : NULL);
    return (struct conditions_table){host, record};
}

static void set_tester(struct tables *tables, struct record *record, struct pv_condition *host,
                       enum pv_condition_kind kind)
{
    static const struct {
        pv_tester *test;
        const char *name;
    } testers[] = {[PV_ALL_OF] = {pv_test_all_of, "pv_test_all_of"},
                   [PV_ANY_OF] = {pv_test_some_of, "pv_test_some_of"},
                   [PV_ONE_OF] = {pv_test_some_of, "pv_test_some_of"},
                   [PV_NOT] = {pv_test_not, "pv_test_not"},
                   [PV_IF] = {pv_test_if, "pv_test_if"},
                   [PV_DEPENDENT] = {pv_test_dependent, "pv_test_dependent"},
                   [PV_PATTERN_KEYS] = {pv_test_pattern_keys, "pv_test_pattern_keys"},
                   [PV_UNKNOWN_KEYS] = {pv_test_unknown_keys, "pv_test_unknown_keys"},
                   [PV_KEY_NAMES] = {pv_test_key_names, "pv_test_key_names"},
                   [PV_KEY_COUNT] = {pv_test_key_count, "pv_test_key_count"},
                   [PV_PREFIX] = {pv_test_prefix, "pv_test_prefix"},
                   [PV_CONTAINS] = {pv_test_contains, "pv_test_contains"}};
    SET(tables, record, host, test, testers[kind].test, testers[kind].name);
}

static struct record *build_condition(struct tables *tables, const struct type *type, const struct condition *condition,
                                      struct pv_condition *host)
{
    struct arena *arena = tables->arena;
    struct record *record = NEW(arena, struct record);
    set_tester(tables, record, host, condition->kind);
    SET(tables, record, host, forms, (uint8_t)condition->forms, forms_text(arena, condition->forms));
    record_set(arena, record, "parts", build_members(tables, type, condition->parts, true, &host->parts));
    SET_COUNT(tables, record, host, part_count, condition->parts.count);
    SET_COUNT(tables, record, host, min, condition->count.min);
    SET_COUNT(tables, record, host, max, condition->kind == PV_ONE_OF ? 1 : condition->count.max);
    if (condition->key) {
        size_t length = strlen(condition->key);
        SET(tables, record, host, key, ((struct pv_string){condition->key, length}),
            arena_format(arena, "{%s, %zu}", c_string(arena, condition->key, length), length));
    }
    if (condition->pattern) {
        const struct matcher_table *matcher =
            pattern_table(tables, type_plan(tables->plan, type)->stem, condition->pattern);
        SET(tables, record, host, pattern, matcher->host, arena_format(arena, "&%s.base", matcher->name));
    }
    return record;
}

void finish_conditions(struct tables *tables, const struct type *type, struct conditions_table table)
{
    struct record *list = new_record(tables, "struct pv_condition", table.record->name, "list");
    struct pv_condition *items = NEW_ARRAY(tables->arena, struct pv_condition, type->conditions.count);
    list->is_array = true;
    for (size_t i = 0; i < type->conditions.count; i++)
        APPEND(tables->arena, list->parts, build_condition(tables, type, &type->conditions.items[i], &items[i]));
    SET(tables, table.record, table.host, items, items, define_record(tables, list));
    SET_COUNT(tables, table.record, table.host, count, type->conditions.count);
    define_record(tables, table.record);
}

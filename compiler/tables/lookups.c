/* Tables of names, and matchers. */
#include "compiler/tables/tables.h"

enum { SEARCHED_NAMES = 8, LONGEST_QUOTED_PATTERN = 200 };

/* Defines an array of unsigned integers, and returns its name. */
static const char *define_numbers(struct tables *tables, const char *stem, const char *suffix, const void *numbers,
                                  size_t count, size_t size)
{
    struct record *record = new_record(tables, arena_format(tables->arena, "uint%zu_t", size * 8), stem, suffix);
    record->is_array = record->is_dense = true;
    record->numbers = (struct unsigned_array){numbers, count, size};
    return define_record(tables, record);
}

static void build_slots(struct tables *tables, const char *stem, name_array entries, struct pv_names *names,
                        struct record *record)
{
    size_t size = 1;
    while (size < 4 * entries.count && size <= UINT16_MAX)
        size *= 2;
    uint16_t *slots = NEW_ARRAY(tables->arena, uint16_t, size);
    EACH (entry, entries) {
        char *padded = memcpy(arena_take(tables->arena, entry->length + PV_NAME_HEAD), entry->text, entry->length);
        uint32_t hash = pv_hash_name(padded, entry->length);
        while (slots[hash & (size - 1)])
            hash++;
        slots[hash & (size - 1)] = (uint16_t)(entry - entries.items + 1);
    }
    SET(tables, record, names, slots, slots, define_numbers(tables, stem, "slots", slots, size, sizeof *slots));
    SET_COUNT(tables, record, names, slot_mask, size - 1);
}

const char *build_names(struct tables *tables, const char *stem, name_array entries, size_t count,
                        struct pv_names *names)
{
    struct arena *arena = tables->arena;
    struct record *list = new_record(tables, "struct pv_name", stem, "names"), record = {0};
    if (!entries.count)
        return "{.count = 0}";
    list->is_array = list->is_dense = true;
    EACH (entry, entries)
        APPEND(arena, list->items,
               arena_format(arena, "{%s, %u, %u}", c_string(arena, entry->text, entry->length), entry->length,
                            entry->index));
    SET(tables, &record, names, entries, entries.items, define_record(tables, list));
    SET_COUNT(tables, &record, names, count, count);
    SET_COUNT(tables, &record, names, alias_count, entries.count - count);
    if (entries.count > SEARCHED_NAMES)
        build_slots(tables, stem, entries, names, &record);
    return record_text(arena, &record, SIZE_MAX);
}

/* Gives the matcher of that key, which has no host if it is new. */
static struct matcher_table *find_matcher(struct tables *tables, const void *key)
{
    void **place = map_place(tables->arena, &tables->matchers, &key, sizeof key);
    if (!*place)
        *place = NEW(tables->arena, struct matcher_table);
    return *place;
}

static const char *quoted_name(struct arena *arena, const char *name)
{
    if (strlen(name) <= LONGEST_QUOTED_PATTERN)
        return name;
    return arena_format(arena, "%.*s...", (int)(pv_utf8_check(name, name + LONGEST_QUOTED_PATTERN) - name), name);
}

static void build_automaton(struct tables *tables, const char *stem, const char *suffix, const struct pattern *pattern,
                            struct matcher_table *table)
{
    struct arena *arena = tables->arena;
    const struct pv_automaton *given = &pattern->automaton;
    struct pv_automaton *host = NEW(arena, struct pv_automaton);
    struct record *record = new_record(tables, "struct pv_automaton", stem, suffix);
    const char *name = quoted_name(arena, given->base.name);
    SET_SYMBOL(tables, record, host, base.matches, pv_match_automaton);
    SET(tables, record, host, base.name, name, c_string(arena, name, strlen(name)));
    SET(tables, record, host, ascii, given->ascii,
        define_numbers(tables, record->name, "ascii", given->ascii, 0x80, 1));
    SET(tables, record, host, ranges, given->ranges,
        define_numbers(tables, record->name, "ranges", given->ranges, given->range_count, 4));
    SET(tables, record, host, next, given->next,
        define_numbers(tables, record->name, "next", given->next, pattern->state_count * given->class_count, 2));
    SET_COUNT(tables, record, host, range_count, given->range_count);
    SET_COUNT(tables, record, host, class_count, given->class_count);
    SET_COUNT(tables, record, host, start, given->start);
    SET_COUNT(tables, record, host, first_accepting, given->first_accepting);
    SET_COUNT(tables, record, host, max_bytes, given->max_bytes);
    *table = (struct matcher_table){&host->base, define_record(tables, record)};
}

const struct matcher_table *pattern_table(struct tables *tables, const char *stem, const struct pattern *pattern)
{
    struct matcher_table *table = find_matcher(tables, pattern);
    if (!table->host)
        build_automaton(tables, stem, "pattern", pattern, table);
    return table;
}

/* One run may compile a thousand contracts, so each format's automaton is made once and kept. */
static const struct pattern *kept_format(const struct format *format)
{
    static struct arena arena;
    static struct map kept;
    void **pattern = map_place(&arena, &kept, format->name, strlen(format->name));
    return *pattern ? *pattern : (*pattern = compile_format(&arena, format));
}

const struct matcher_table *format_table(struct tables *tables, const char *stem, const struct format *format)
{
    struct matcher_table *table = find_matcher(tables, format);
    if (!table->host && format->pattern)
        build_automaton(tables, stem, "format", kept_format(format), table);
    if (table->host)
        return table;
    struct pv_short_format *host = NEW(tables->arena, struct pv_short_format);
    struct record *record = new_record(tables, "struct pv_short_format", stem, "format");
    SET_SYMBOL(tables, record, host, base.matches, pv_match_short_format);
    SET(tables, record, host, base.name, format->wording,
        c_string(tables->arena, format->wording, strlen(format->wording)));
    SET(tables, record, host, accepts, format->accepts, format->function_name);
    *table = (struct matcher_table){&host->base, define_record(tables, record)};
    return table;
}

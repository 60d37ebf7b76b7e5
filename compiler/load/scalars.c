/* Strings, numbers, enums and constants. */
#include <inttypes.h>

#include "compiler/load/loader.h"

struct count_range load_count_range(struct settings *settings, const char *min_key, const char *max_key)
{
    struct count_range range = {0, setting_count(settings, max_key, 0, INT32_MAX, PV_UNBOUNDED), settings->map->span,
                                setting_span(settings, max_key)};
    if (min_key) {
        range.min = setting_count(settings, min_key, 0, INT32_MAX, 0);
        range.min_span = setting_span(settings, min_key);
    }
    return range;
}

const struct pattern *load_pattern(struct loader *loader, const char *text, struct span span)
{
    const char *problem = NULL;
    void **known = map_place(loader->arena, &loader->patterns, text, strlen(text));
    if (!*known && !(*known = compile_pattern(loader->arena, text, &problem)))
        diag_error(loader->diags, DIAG_BAD_PATTERN, span, "%s", problem);
    return *known;
}

static const struct format *load_format(struct loader *loader, struct settings *settings)
{
    const char **names = NEW_ARRAY(loader->arena, const char *, format_count);
    for (size_t i = 0; i < format_count; i++)
        names[i] = formats[i].name;
    size_t index = setting_word(settings, "format", names, format_count, format_count);
    return index < format_count ? &formats[index] : NULL;
}

void load_string(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    static const char *const policies[] = {"tex", "json"};
    struct string_limits *string = &type->string;
    load_json(loader, type, settings, body);
    string->length = load_count_range(settings, "min_length", "max_length");
    const char *pattern = setting_text(settings, "pattern");
    string->pattern = pattern ? load_pattern(loader, pattern, setting_span(settings, "pattern")) : NULL;
    string->format = load_format(loader, settings);
    string->allow_blank = setting_flag(settings, "allow_blank", false);
    size_t policy = setting_word(settings, "backslashes", policies, COUNT(policies), COUNT(policies));
    string->backslashes = policy == COUNT(policies) ? PV_BACKSLASHES_AUTO
                          : policy                  ? PV_BACKSLASHES_JSON
                                                    : PV_BACKSLASHES_TEX;
}

void load_json(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    (void)loader;
    (void)body;
    type->string.bytes = load_count_range(settings, NULL, "max_bytes");
}

static struct bound bound_of(const struct node *number, bool exclusive)
{
    return number ? (struct bound){number->json, exclusive, number->span} : (struct bound){0};
}

static struct bound load_bound(struct settings *settings, const char *key, const char *exclusive_key)
{
    const struct node *inclusive = setting_of_kind(settings, key, NODE_NUMBER);
    const struct node *exclusive = setting_of_kind(settings, exclusive_key, NODE_NUMBER);
    if (inclusive && exclusive)
        diag_help(diag_error(settings->diags, DIAG_CONFLICT, exclusive->span, "`%s` and `%s` are both set", key,
                             exclusive_key),
                  "keep the tighter one");
    return inclusive ? bound_of(inclusive, false) : bound_of(exclusive, true);
}

static void load_c_type(struct loader *loader, struct type *type, struct settings *settings)
{
    text_array names = {0};
    for (const struct c_number *c_type = type->number.c_type;
         c_type != c_numbers + c_number_count && c_type->kind == type->kind; c_type++)
        APPEND(loader->arena, names, c_type->name);
    type->number.c_type += setting_word(settings, "c_type", names.items, names.count, 0);
}

void load_number(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    struct number_limits *number = &type->number;
    struct pv_step step;
    (void)body;
    number->min = load_bound(settings, "min", "exclusive_min");
    number->max = load_bound(settings, "max", "exclusive_max");
    number->multiple_of = bound_of(setting_of_kind(settings, "multiple_of", NODE_NUMBER), false);
    if (number->multiple_of.json && !json_to_step(number->multiple_of.json, &step)) {
        diag_error(loader->diags, DIAG_BAD_VALUE, number->multiple_of.span,
                   "`multiple_of` must be above 0, with at most 18 digits");
        number->multiple_of.json = NULL;
    }
    load_c_type(loader, type, settings);
}

static void become_integer(struct type *type)
{
    type->kind = PV_KIND_INTEGER;
    type->number.c_type = &c_numbers[0];
}

/* The value as a choice of `type` spells it, or NULL after a mistake. */
static const char *choice_text(struct loader *loader, const struct type *type, const struct node *value)
{
    int64_t integer;
    if (type->kind == PV_KIND_ENUM && value->kind == NODE_STRING)
        return expect_text(loader->diags, value, "an enum's value");
    if (type->kind == PV_KIND_INTEGER && value->kind == NODE_NUMBER && json_to_int64(value->json, &integer))
        return arena_format(loader->arena, "%" PRId64, integer);
    diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, value->span,
                         "values that have descriptions must be all text or all integers, got %s",
                         node_describe(loader->arena, value)),
              value->kind == NODE_NULL ? "use `nullable: true` to allow null"
                                       : "put quotes round what is meant as text");
    return NULL;
}

static void add_choice(struct loader *loader, struct type *type, struct map *seen, struct entry entry)
{
    struct choice choice = {choice_text(loader, type, entry.key), NULL, entry.key->span};
    if (!choice.text)
        return;
    if (entry.value && entry.value->kind != NODE_NULL)
        choice.description = expect_text(loader->diags, entry.value, "a value's description");
    const struct node *earlier = map_add(loader->arena, seen, choice.text, (void *)entry.key);
    if (earlier)
        diag_note(diag_error(loader->diags, DIAG_REPEATED, choice.span, "`%s` is listed twice", choice.text),
                  earlier->span, "it is first listed here");
    else
        APPEND(loader->arena, type->choices, choice);
}

static bool is_uniform(const struct node *list)
{
    size_t strings = 0, integers = 0;
    int64_t integer;
    EACH (item, list->items) {
        strings += (*item)->kind == NODE_STRING;
        integers += (*item)->kind == NODE_NUMBER && json_to_int64((*item)->json, &integer);
    }
    return strings == list->items.count || integers == list->items.count;
}

void load_enum(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    struct map seen = {0};
    size_t count = body->items.count + body->entries.count;
    if (body->kind != NODE_MAP && !expect_kind(loader->diags, body, NODE_LIST, "`enum`"))
        return;
    if (!count || count > MOST_NAMES) {
        diag_error(loader->diags, count ? DIAG_TOO_BIG : DIAG_UNSATISFIABLE, body->span, "an enum needs 1 to %d values",
                   MOST_NAMES);
        return;
    }
    if (!is_uniform(body)) {
        load_mixed_enum(loader, type, body);
        return;
    }
    if ((body->kind == NODE_LIST ? body->items.items[0] : body->entries.items[0].key)->kind == NODE_NUMBER) {
        become_integer(type);
        load_c_type(loader, type, settings);
    }
    EACH (item, body->items)
        add_choice(loader, type, &seen, (struct entry){*item, NULL});
    EACH (entry, body->entries)
        add_choice(loader, type, &seen, *entry);
}

/* Doubles are too coarse for the integers between INT64_MAX and UINT64_MAX. */
static void pin_number(struct type *shape, const struct node *value)
{
    shape->number.min = shape->number.max = bound_of(value, false);
    struct type natural = *shape;
    become_integer(&natural);
    while (!natural.number.c_type->is_unsigned)
        natural.number.c_type++;
    if (!number_range_of(&natural).is_empty)
        *shape = natural;
}

static struct type *shape_of(struct loader *loader, const struct node *value)
{
    static const enum pv_kind kinds[] = {[NODE_NUMBER] = PV_KIND_NUMBER,
                                         [NODE_STRING] = PV_KIND_ENUM,
                                         [NODE_LIST] = PV_KIND_TUPLE,
                                         [NODE_MAP] = PV_KIND_OBJECT};
    if (value->kind < NODE_NUMBER)
        return NULL;
    struct type *shape = new_type(loader->arena, loader->contract, kinds[value->kind], value->span);
    int64_t integer;
    if (value->kind == NODE_NUMBER && json_to_int64(value->json, &integer))
        become_integer(shape);
    if (shape->kind == PV_KIND_NUMBER)
        pin_number(shape, value);
    else if (value->kind < NODE_LIST)
        add_choice(loader, shape, &(struct map){0}, (struct entry){value, NULL});
    EACH (item, value->items)
        APPEND(loader->arena, shape->members, constant_member(loader, NULL, *item));
    EACH (entry, value->entries)
        APPEND(loader->arena, shape->members, constant_member(loader, entry->key->text, entry->value));
    return shape;
}

void load_const(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    (void)settings;
    type->constant = body;
    type->shape = shape_of(loader, body);
}

struct member *constant_member(struct loader *loader, const char *name, const struct node *value)
{
    struct member *member = plain_member(loader, name, PV_KIND_CONST, value->span);
    load_const(loader, member->type, NULL, value);
    return member;
}

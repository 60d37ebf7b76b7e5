/* The values that stand in a schema. They are judged before there is a contract for the engine to run, to find which of
 * an enum's values the other keywords leave, whether two choices overlap, and which defaults to keep. */
#include <stdlib.h>

#include "compiler/schema/graph.h"
#include "runtime/number/decimal.h"

static struct pv_decimal decimal_of(const char *json)
{
    struct pv_decimal decimal;
    pv_decimal_read(&decimal, json, strchr(json, '\0'));
    return decimal;
}

unsigned kind_of_value(const struct node *value)
{
    static const unsigned kinds[] = {KIND_NULL, KIND_BOOLEAN, KIND_INTEGER, KIND_STRING, KIND_LIST, KIND_OBJECT};
    if (value->kind != NODE_NUMBER)
        return kinds[value->kind];
    struct pv_decimal decimal = decimal_of(value->json);
    return pv_decimal_is_multiple(&decimal, 1, 0) ? KIND_INTEGER : KIND_FRACTION;
}

bool holds_nul(const struct node *value)
{
    bool found = strlen(value->text) != value->length;
    EACH (item, value->items)
        found |= holds_nul(*item);
    EACH (entry, value->entries)
        found |= holds_nul(entry->value);
    return found;
}

bool is_blank_text(const struct node *text)
{
    return pv_skip_spaces(text->text, text->text + text->length) == text->text + text->length;
}

static int next_digit(struct pv_decimal *decimal)
{
    decimal->digits += decimal->digits != decimal->end && *decimal->digits == '.';
    return decimal->digits == decimal->end ? '0' : *decimal->digits++;
}

static int sign_of(const struct pv_decimal *decimal)
{
    return !decimal->head ? 0 : decimal->negative ? -1 : 1;
}

int compare_decimals(const char *left, const char *right)
{
    struct pv_decimal a = decimal_of(left), b = decimal_of(right);
    int sign = sign_of(&a), order = (a.point > b.point) - (a.point < b.point);
    if (sign != sign_of(&b) || !sign)
        return sign - sign_of(&b);
    while (!order && (a.digits != a.end || b.digits != b.end))
        order = next_digit(&a) - next_digit(&b);
    return sign * order;
}

void tighten_bound(struct bound *bound, struct bound other, bool is_max)
{
    if (!other.json)
        return;
    int inward = bound->json ? compare_decimals(other.json, bound->json) * (is_max ? -1 : 1) : 1;
    if (inward > 0 || (!inward && other.exclusive))
        *bound = other;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *canonical_number(struct arena *arena, const char *json)
{
    struct pv_decimal decimal = decimal_of(json);
    struct buffer digits = {.arena = arena};
    if (!decimal.head)
        return "0";
    while (decimal.digits != decimal.end)
        buffer_add_char(&digits, (char)next_digit(&decimal));
    while (digits.length && digits.bytes[digits.length - 1] == '0')
        digits.length--;
    return arena_format(arena, "%s.%se%d", decimal.negative ? "-" : "", buffer_text(&digits), decimal.point);
}

const char *canonical_text(struct arena *arena, const struct node *value)
{
    if (value->kind == NODE_NUMBER)
        return canonical_number(arena, value->json);
    if (value->kind < NODE_LIST)
        return node_to_json(arena, value);
    text_array parts = {0};
    EACH (item, value->items)
        APPEND(arena, parts, canonical_text(arena, *item));
    EACH (entry, value->entries)
        APPEND(
            arena, parts,
            arena_format(arena, "%zu:%s%s", entry->key->length, entry->key->text, canonical_text(arena, entry->value)));
    if (value->kind == NODE_MAP && parts.items)
        qsort((void *)parts.items, parts.count, sizeof *parts.items, compare_texts);
    return arena_format(arena, value->kind == NODE_LIST ? "[%s]" : "{%s}", join(arena, parts, ","));
}

struct schema *schema_for_key(struct graph *graph, const struct limits *limits, const struct node *key)
{
    const struct property *named = find_property_named(&limits->properties, key->text);
    struct schema *schema = named ? named->schema : NULL;
    count_work(graph, 2 + limits->patterns.list.count);
    EACH (property, limits->patterns.list)
        if (pattern_matches((*property)->pattern, key))
            schema = conjoin(graph, schema, (*property)->schema);
    return schema ? schema : limits->additional;
}

struct schema *schema_for_item(const struct limits *limits, size_t index)
{
    return index < limits->prefix.count ? limits->prefix.items[index] : limits->rest;
}

static bool is_within(struct count_range range, size_t count)
{
    return count >= range.min && count <= range.max;
}

static bool has_format(struct graph *graph, const struct format *format, const struct node *text)
{
    if (format->accepts)
        return format->accepts(text->text, text->length);
    void **known = map_place(graph->arena, &graph->formats, format->name, strlen(format->name));
    if (!*known)
        *known = compile_format(graph->arena, format);
    return pattern_matches(*known, text);
}

static bool accepts_string(struct graph *graph, const struct string_limits *string, const struct node *text)
{
    return is_within(string->length, pv_utf8_count(text->text, text->length)) &&
           (string->allow_blank || !is_blank_text(text)) &&
           (!string->pattern || pattern_matches(string->pattern, text)) &&
           (!string->format || has_format(graph, string->format, text));
}

static bool accepts_number(const struct number_limits *number, const char *json)
{
    struct pv_decimal decimal = decimal_of(json);
    struct pv_step step;
    return (!number->min.json || compare_decimals(json, number->min.json) >= number->min.exclusive) &&
           (!number->max.json || compare_decimals(number->max.json, json) >= number->max.exclusive) &&
           (!number->multiple_of.json || (json_to_step(number->multiple_of.json, &step) &&
                                          pv_decimal_is_multiple(&decimal, step.digits, step.exponent)));
}

static bool accepts_list(struct graph *graph, const struct limits *limits, const struct node *list)
{
    struct map seen = {0};
    for (size_t i = 0; i < list->items.count; i++) {
        const struct node *item = list->items.items[i];
        if (!schema_accepts(graph, schema_for_item(limits, i), item) ||
            (limits->unique && map_add(graph->arena, &seen, canonical_text(graph->arena, item), graph)))
            return false;
    }
    return is_within(limits->items, list->items.count);
}

static bool accepts_object(struct graph *graph, const struct limits *limits, const struct node *object)
{
    EACH (required, limits->required.list)
        if (!node_get(object, (*required)->key->text))
            return false;
    EACH (entry, object->entries) {
        struct node name = {.kind = NODE_STRING, .text = entry->key->text, .length = entry->key->length};
        if (!schema_accepts(graph, limits->names, &name) ||
            !schema_accepts(graph, schema_for_key(graph, limits, entry->key), entry->value))
            return false;
    }
    return is_within(limits->keys, object->entries.count);
}

static bool limits_accept(struct graph *graph, const struct limits *limits, const struct node *value)
{
    if (!(limits->kinds & kind_of_value(value)))
        return false;
    if (limits->is_listed) {
        const char *text = canonical_text(graph->arena, value);
        return count_work(graph, 10 + strlen(text) / 4) && map_find(&limits->value_index, text);
    }
    return value->kind == NODE_STRING   ? accepts_string(graph, &limits->string, value)
           : value->kind == NODE_NUMBER ? accepts_number(&limits->number, value->json)
           : value->kind == NODE_LIST   ? accepts_list(graph, limits, value)
                                        : value->kind != NODE_MAP || accepts_object(graph, limits, value);
}

static bool parts_accept(struct graph *graph, const struct schema *schema, const struct node *value)
{
    struct schema *const *parts = schema->parts.items;
    size_t count = 0;
    if (schema->kind == SCHEMA_IF)
        return schema_accepts(graph, parts[schema_accepts(graph, parts[0], value) ? 1 : 2], value);
    if (schema->kind == SCHEMA_CONTAINS) {
        EACH (item, value->items)
            count += schema_accepts(graph, parts[0], *item);
        return value->kind != NODE_LIST || is_within(schema->count, count);
    }
    for (size_t i = 0; i < schema->parts.count; i++)
        count += (schema->kind == SCHEMA_DEPENDENT && !node_get(value, schema->triggers.items[i]->text)) ||
                 schema_accepts(graph, parts[i], value);
    return schema->kind == SCHEMA_ANY   ? count > 0
           : schema->kind == SCHEMA_ONE ? count == 1
           : schema->kind == SCHEMA_NOT ? count == 0
                                        : count == schema->parts.count;
}

bool schema_accepts(struct graph *graph, const struct schema *schema, const struct node *value)
{
    if (!schema || !go_deeper(graph))
        return true;
    bool accepts = schema->kind == SCHEMA_LIMITS ? limits_accept(graph, schema->limits, value)
                                                 : parts_accept(graph, schema, value);
    graph->depth--;
    return accepts;
}

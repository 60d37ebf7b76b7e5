/* Merges the limits of a shape's leaves, so that an `allOf` becomes one type. */
#include "compiler/check/check.h"
#include "compiler/schema/shape.h"

static void merge_counts(struct count_range *range, struct count_range other)
{
    range->min = other.min > range->min ? other.min : range->min;
    range->max = other.max < range->max ? other.max : range->max;
}

/* Gives false if something could not be merged. */
static bool merge_string(struct string_limits *string, const struct string_limits *other)
{
    merge_counts(&string->length, other->length);
    string->allow_blank &= other->allow_blank;
    string->pattern = string->pattern ? string->pattern : other->pattern;
    string->format = string->format ? string->format : other->format;
    return (!other->pattern || other->pattern == string->pattern) &&
           (!other->format || other->format == string->format);
}

static bool merge_number(struct number_limits *number, const struct number_limits *other)
{
    tighten_bound(&number->min, other->min, false);
    tighten_bound(&number->max, other->max, true);
    if (!number->multiple_of.json)
        number->multiple_of = other->multiple_of;
    return !other->multiple_of.json || !compare_decimals(number->multiple_of.json, other->multiple_of.json);
}

static void merge_list(struct graph *graph, struct limits *limits, const struct limits *other)
{
    schema_array prefix = {0};
    for (size_t i = 0; i < limits->prefix.count || i < other->prefix.count; i++)
        APPEND(graph->arena, prefix, conjoin(graph, schema_for_item(limits, i), schema_for_item(other, i)));
    limits->prefix = prefix;
    limits->rest = conjoin(graph, limits->rest, other->rest);
    limits->unique |= other->unique;
    merge_counts(&limits->items, other->items);
}

/* A place that nothing can fill ends the list. */
static void cut_list(struct graph *graph, struct limits *limits)
{
    for (uint32_t i = 0; i <= limits->prefix.count && i < limits->items.max; i++)
        if (!shape_of(graph, schema_for_item(limits, i))->kinds)
            limits->items.max = i;
    if (limits->items.max <= limits->prefix.count) {
        limits->prefix.count = limits->items.max;
        limits->rest = NULL;
    }
}

struct schema *field_of(struct graph *graph, const struct shape *shape, const struct node *key)
{
    struct schema *field = NULL;
    EACH (leaf, shape->leaves)
        if ((*leaf)->kind == SCHEMA_LIMITS)
            field = conjoin(graph, field, schema_for_key(graph, (*leaf)->limits, key));
    return field;
}

static void merge_keys(struct graph *graph, const struct shape *shape, struct limits *limits,
                       const struct limits *other)
{
    EACH (property, other->properties.list)
        if (!find_property_named(&limits->properties, (*property)->key->text))
            add_property(graph, &limits->properties,
                         (struct property){(*property)->key, NULL, field_of(graph, shape, (*property)->key)});
    EACH (pattern, other->patterns.list)
        add_property(graph, &limits->patterns, **pattern);
    EACH (required, other->required.list)
        add_property(graph, &limits->required, **required);
    limits->names = conjoin(graph, limits->names, other->names);
    limits->lists_properties |= other->lists_properties;
    merge_counts(&limits->keys, other->keys);
}

/* A key that matches another leaf's pattern is still additional to this one, which the merged limits cannot say. */
static bool merge_additional(struct graph *graph, struct limits *limits, const struct limits *other)
{
    if (other->patterns.list.count != limits->patterns.list.count)
        return allows_anything(shape_of(graph, other->additional));
    limits->additional = conjoin(graph, limits->additional, other->additional);
    return true;
}

static void merge_values(struct graph *graph, const struct shape *shape, struct limits *limits,
                         const struct limits *other)
{
    if (!other->is_listed || limits->is_listed)
        return;
    limits->is_listed = true;
    EACH (value, other->values)
        if (shape_accepts(graph, shape, value->node))
            APPEND(graph->arena, limits->values, *value);
}

const struct limits *limits_of(struct graph *graph, struct shape *shape)
{
    if (shape->limits)
        return shape->limits;
    struct limits *limits = new_limits(graph, graph->root, shape->kinds)->limits;
    EACH (leaf, shape->leaves)
        if ((*leaf)->kind == SCHEMA_LIMITS && shape->kinds & KIND_OBJECT)
            merge_keys(graph, shape, limits, (*leaf)->limits);
    EACH (leaf, shape->leaves) {
        const struct limits *other = (*leaf)->limits;
        if ((*leaf)->kind != SCHEMA_LIMITS)
            continue;
        bool is_merged = merge_string(&limits->string, &other->string);
        is_merged &= merge_number(&limits->number, &other->number);
        is_merged &= !(shape->kinds & KIND_OBJECT) || merge_additional(graph, limits, other);
        if (!is_merged)
            APPEND(graph->arena, shape->unmerged, *leaf);
        merge_list(graph, limits, other);
        merge_values(graph, shape, limits, other);
        limits->concerns |= other->concerns;
    }
    cut_list(graph, limits);
    return shape->limits = limits;
}

const struct c_number *c_number_for(const struct limits *limits)
{
    const struct number_limits *number = &limits->number;
    bool is_large = number->min.json && number->max.json && compare_decimals(number->min.json, "0") >= 0 &&
                    compare_decimals(number->max.json, "9223372036854775807") > 0;
    const char *name = limits->kinds & KIND_FRACTION ? "double" : is_large ? "uint64_t" : "int64_t";
    const struct c_number *c_type = c_numbers;
    while (strcmp(c_type->name, name) != 0)
        c_type++;
    return c_type;
}

/* Asks the compiler's own check, which would call such a type a mistake. */
static bool is_scalar_empty(struct graph *graph, const struct limits *limits)
{
    struct arena scratch = {0};
    struct diagnostics diags = {.arena = &scratch};
    struct contract contract = {.max_depth = 1};
    const struct c_number *c_type = c_number_for(limits);
    struct span span = graph->root->node->span;
    struct type *type =
        new_type(&scratch, &contract, limits->kinds == KIND_STRING ? PV_KIND_STRING : c_type->kind, span);
    type->string = limits->string;
    type->number = limits->number;
    type->number.c_type = c_type;
    contract.root = new_member(&scratch, &contract, NULL, span);
    contract.root->type = type;
    check_contract(&diags, &contract);
    arena_free(&scratch);
    return diags.error_count;
}

static bool lacks_values(struct graph *graph, struct shape *shape)
{
    return !shape->kinds || (limits_of(graph, shape)->is_listed && !shape->limits->values.count);
}

bool is_empty_shape(struct graph *graph, struct shape *shape)
{
    if (lacks_values(graph, shape))
        return true;
    const struct limits *limits = shape->limits;
    unsigned kind = single_kind(shape->kinds);
    if (limits->is_listed || !(limits->concerns & kind))
        return false;
    if (kind == KIND_LIST)
        return limits->items.min > limits->items.max;
    if (kind != KIND_OBJECT)
        return is_scalar_empty(graph, limits);
    EACH (required, limits->required.list)
        if (lacks_values(graph, shape_of(graph, field_of(graph, shape, (*required)->key))))
            return true;
    return limits->keys.min > limits->keys.max || limits->required.list.count > limits->keys.max;
}

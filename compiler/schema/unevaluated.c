/* `unevaluatedProperties` and `unevaluatedItems` depend on which other keywords applied to a value. Each of those
 * applies under a guard that is itself a schema, so both can be said with ordinary keywords. */
#include "compiler/schema/graph.h"

/* Keywords that apply to the value when it fits the guard; always, if that is NULL. */
struct application {
    const struct limits *limits; /* NULL for one that evaluates everything */
    struct schema *guard;
};

struct search {
    struct graph *graph;
    const struct schema *origin;
    bool of_items, meets_contains;
    ARRAY(struct application) found;
};

static struct schema *guard_of_part(struct graph *graph, const struct schema *schema, size_t index)
{
    if (schema->kind == SCHEMA_DEPENDENT)
        return requiring_key(graph, schema->place, schema->triggers.items[index]);
    if (schema->kind == SCHEMA_IF)
        return index == 2 ? new_combination(graph, SCHEMA_NOT, schema->parts.items[0], NULL) : schema->parts.items[0];
    return schema->kind == SCHEMA_ALL ? NULL : schema->parts.items[index];
}

static void find_applications(struct search *search, const struct schema *schema, struct schema *guard)
{
    struct graph *graph = search->graph;
    const struct limits *limits = schema->kind == SCHEMA_LIMITS ? schema->limits : NULL;
    const struct schema *own = search->of_items ? schema->unevaluated_items : schema->unevaluated_properties;
    if (!count_work(graph, 4) || schema->kind == SCHEMA_NOT || schema->is_only_check ||
        (schema->kind == SCHEMA_DEPENDENT && search->of_items))
        return;
    if (schema->kind == SCHEMA_CONTAINS)
        search->meets_contains = true;
    else if ((own && schema != search->origin) || (limits && (search->of_items ? limits->rest : limits->additional)))
        APPEND(graph->arena, search->found, {NULL, guard});
    else if (limits)
        APPEND(graph->arena, search->found, {limits, guard});
    else
        for (size_t i = 0; i < schema->parts.count; i++)
            find_applications(search, schema->parts.items[i], conjoin(graph, guard, guard_of_part(graph, schema, i)));
}

static struct schema *either(struct graph *graph, struct schema *first, struct schema *second)
{
    if (first->kind != SCHEMA_ANY || !first->is_only_check) {
        first = new_combination(graph, SCHEMA_ANY, first, NULL);
        first->is_only_check = true;
    }
    APPEND(graph->arena, first->parts, second);
    return first;
}

static struct schema *limit_items_after(struct graph *graph, size_t count, struct schema *rest)
{
    struct schema *schema = new_limits(graph, rest->place, KIND_ANY);
    schema->limits->concerns = KIND_LIST;
    schema->limits->rest = rest;
    while (schema->limits->prefix.count < count)
        APPEND(graph->arena, schema->limits->prefix, new_schema(graph, SCHEMA_ALL, rest->place));
    return schema;
}

static struct schema *expand_items(struct search *search, struct schema *rest)
{
    struct graph *graph = search->graph;
    size_t sure = 0;
    if (search->meets_contains)
        refuse_at(graph, DIAG_UNSUPPORTED, rest->place, "`unevaluatedItems` beside `contains` is not supported");
    EACH (found, search->found)
        if (!found->guard && found->limits->prefix.count > sure)
            sure = found->limits->prefix.count;
    struct schema *result = limit_items_after(graph, sure, rest);
    EACH (found, search->found)
        if (found->limits && found->limits->prefix.count > sure)
            result = either(graph, result,
                            conjoin(graph, found->guard, limit_items_after(graph, found->limits->prefix.count, rest)));
    return result;
}

static bool is_covered(const struct limits *limits, const struct node *key)
{
    EACH (property, limits->patterns.list)
        if (pattern_matches((*property)->pattern, key))
            return true;
    return find_property_named(&limits->properties, key->text) != NULL;
}

static void add_keys(struct graph *graph, struct properties *into, const struct properties *from)
{
    EACH (property, from->list)
        if (!find_property_named(into, (*property)->key->text))
            add_property(graph, into,
                         (struct property){(*property)->key, (*property)->pattern,
                                           new_schema(graph, SCHEMA_ALL, (*property)->schema->place)});
}

static struct schema *expand_properties(struct search *search, struct schema *rest)
{
    struct graph *graph = search->graph;
    struct schema *closed = new_limits(graph, rest->place, KIND_ANY),
                  *result = new_combination(graph, SCHEMA_ALL, closed, NULL);
    struct properties guarded = {0};
    closed->limits->concerns = KIND_OBJECT;
    closed->limits->additional = rest;
    EACH (found, search->found) {
        if (!found->guard) {
            add_keys(graph, &closed->limits->properties, &found->limits->properties);
            add_keys(graph, &closed->limits->patterns, &found->limits->patterns);
        }
    }
    EACH (found, search->found) {
        if (!found->guard || !found->limits)
            continue;
        if (found->limits->patterns.list.count)
            refuse_at(graph, DIAG_UNSUPPORTED, rest->place,
                      "`unevaluatedProperties` is not supported where a `patternProperties` applies only sometimes");
        EACH (property, found->limits->properties.list) {
            const struct node *key = (*property)->key;
            if (is_covered(closed->limits, key))
                continue;
            struct property *check = add_property(graph, &guarded, (struct property){.key = key});
            check->schema =
                either(graph, check->schema ? check->schema : with_property(graph, key, rest), found->guard);
        }
    }
    add_keys(graph, &closed->limits->properties, &guarded);
    EACH (check, guarded.list)
        APPEND(graph->arena, result->parts, (*check)->schema);
    return result;
}

static struct schema *expand(struct graph *graph, const struct schema *schema, bool of_items)
{
    struct schema *rest = of_items ? schema->unevaluated_items : schema->unevaluated_properties;
    struct search search = {.graph = graph, .origin = schema, .of_items = of_items};
    if (!rest || (!rest->parts.count && !rest->unevaluated_items && !rest->unevaluated_properties))
        return NULL;
    find_applications(&search, schema, NULL);
    EACH (found, search.found)
        if (!found->limits && !found->guard)
            return NULL;
    struct schema *result = of_items ? expand_items(&search, rest) : expand_properties(&search, rest);
    EACH (found, search.found)
        if (!found->limits)
            result = either(graph, result, found->guard);
    return result;
}

void expand_unevaluated(struct graph *graph, struct schema *schema)
{
    struct schema *added = conjoin(graph, expand(graph, schema, false), expand(graph, schema, true));
    if (added)
        APPEND(graph->arena, schema->parts, added);
}

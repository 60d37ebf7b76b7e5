#include "compiler/schema/graph.h"

/* A few seconds' worth, and under a gigabyte. */
enum { MAX_WORK = 60000000, MAX_RECURSION = 2000, SCHEMA_WORK = 20, LIMITS_WORK = 60 };

bool count_work(struct graph *graph, size_t work)
{
    if (graph->work <= MAX_WORK && (graph->work += work) > MAX_WORK)
        diag_error(graph->diags, DIAG_TOO_BIG, (struct span){.source = graph->root->node->span.source},
                   "the schema's parts nest too deeply or combine in too many ways");
    return graph->work <= MAX_WORK;
}

bool go_deeper(struct graph *graph)
{
    bool may_go_on = count_work(graph, graph->depth < MAX_RECURSION ? 1 : MAX_WORK);
    graph->depth += may_go_on;
    return may_go_on;
}

struct schema *new_schema(struct graph *graph, enum schema_kind kind, const struct place *place)
{
    struct schema *schema = NEW(graph->arena, struct schema);
    *schema = (struct schema){.id = (uint32_t)graph->all.count, .kind = kind, .place = place};
    APPEND(graph->arena, graph->all, schema);
    count_work(graph, SCHEMA_WORK);
    return schema;
}

struct schema *new_limits(struct graph *graph, const struct place *place, unsigned kinds)
{
    struct schema *schema = new_schema(graph, SCHEMA_LIMITS, place);
    struct limits *limits = schema->limits = NEW(graph->arena, struct limits);
    limits->kinds = kinds;
    limits->string.length.max = limits->string.bytes.max = limits->items.max = limits->keys.max = PV_UNBOUNDED;
    limits->string.allow_blank = true;
    count_work(graph, LIMITS_WORK);
    return schema;
}

struct schema *new_combination(struct graph *graph, enum schema_kind kind, struct schema *first, struct schema *second)
{
    struct schema *schema = new_schema(graph, kind, first->place);
    APPEND(graph->arena, schema->parts, first);
    if (second)
        APPEND(graph->arena, schema->parts, second);
    return schema;
}

struct schema *conjoin(struct graph *graph, struct schema *first, struct schema *second)
{
    if (!first || !second || first == second)
        return first ? first : second;
    return new_combination(graph, SCHEMA_ALL, first, second);
}

struct schema *requiring_key(struct graph *graph, const struct place *place, const struct node *key)
{
    struct schema *schema = new_limits(graph, place, KIND_ANY);
    schema->limits->concerns = KIND_OBJECT;
    add_property(graph, &schema->limits->required, (struct property){.key = key});
    return schema;
}

struct schema *with_property(struct graph *graph, const struct node *key, struct schema *schema)
{
    struct schema *object = new_limits(graph, schema->place, KIND_ANY);
    object->limits->concerns = KIND_OBJECT;
    add_property(graph, &object->limits->properties, (struct property){.key = key, .schema = schema});
    return object;
}

struct schema *new_listing(struct graph *graph, const struct place *place, value_array values)
{
    struct schema *schema = new_limits(graph, place, 0);
    struct limits *limits = schema->limits;
    limits->is_listed = true;
    EACH (value, values) {
        if (!map_add(graph->arena, &limits->value_index, canonical_text(graph->arena, value->node), schema))
            APPEND(graph->arena, limits->values, *value);
        limits->kinds |= kind_of_value(value->node);
    }
    bool has_both = map_find(&limits->value_index, "true") && map_find(&limits->value_index, "false");
    limits->concerns = KIND_ANY & ~(unsigned)(has_both ? KIND_NULL | KIND_BOOLEAN : KIND_NULL);
    count_work(graph, values.count * SCHEMA_WORK);
    return schema;
}

struct property *add_property(struct graph *graph, struct properties *properties, struct property property)
{
    struct property **known =
        (struct property **)map_place(graph->arena, &properties->index, property.key->text, property.key->length);
    if (*known) {
        (*known)->schema = conjoin(graph, (*known)->schema, property.schema);
    } else {
        *(*known = NEW(graph->arena, struct property)) = property;
        APPEND(graph->arena, properties->list, *known);
    }
    count_work(graph, SCHEMA_WORK);
    return *known;
}

struct property *find_property_named(const struct properties *properties, const char *key)
{
    return map_find(&properties->index, key);
}

bool pattern_matches(const struct pattern *pattern, const struct node *text)
{
    return pv_automaton_accepts(&pattern->automaton, text->text, text->length);
}

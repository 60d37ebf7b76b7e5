/* What a type's own key cannot say. */
#include "compiler/schema/writer.h"

void put_also(struct writer *writer, struct node *type, const struct node *other_type)
{
    struct node *all = (struct node *)node_get(type, "all_of");
    if (!all)
        put_node(writer, type, "all_of", all = make_node(writer, NODE_LIST));
    APPEND(writer->arena, all->items, other_type);
}

void put_condition(struct writer *writer, struct node *type, const struct node *condition)
{
    if (node_get(type, condition->entries.items[0].key->text)) {
        put_also(writer, type, condition);
        return;
    }
    EACH (entry, condition->entries)
        put_entry(writer, type, entry->key, entry->value);
}

static struct node *keys_of(struct writer *writer, const struct properties *required)
{
    struct node *keys = make_node(writer, NODE_LIST);
    EACH (each, required->list)
        APPEND(writer->arena, keys->items, (*each)->key);
    return keys;
}

void put_required(struct writer *writer, struct node *type, const struct limits *limits)
{
    if (limits->required.list.count)
        put_node(writer, type, "required", keys_of(writer, &limits->required));
}

void put_patterns(struct writer *writer, struct node *type, const struct limits *limits)
{
    struct node *patterns = make_node(writer, NODE_MAP);
    EACH (each, limits->patterns.list)
        put_entry(writer, patterns, (*each)->key, use_schema(writer, (*each)->schema, FOR_CHECKING));
    if (patterns->entries.count)
        put_node(writer, type, "patterns", patterns);
}

void put_key_limits(struct writer *writer, struct node *type, const struct limits *limits)
{
    struct shape *names = of_kinds(writer->graph, shape_of(writer->graph, limits->names), KIND_STRING);
    if (!names->kinds || names->leaves.count)
        put_node(writer, type, "keys", use_shape(writer, names, FOR_CHECKING));
    put_count_range(writer, type, "keys", limits->keys);
}

/* Whether it is about an object, and all that it says can stand as conditions, with no `fields`. */
static bool is_only_conditions(struct graph *graph, struct shape *shape)
{
    if (shape->kinds != KIND_OBJECT || !shape->leaves.count || is_empty_shape(graph, shape))
        return false;
    return !shape->limits->is_listed && !shape->limits->properties.list.count && !shape->limits->additional;
}

/* A type that agrees with the shape on the values of these kinds, which are all that it will meet. */
static struct node *use_as_condition(struct writer *writer, struct shape *shape, unsigned kinds)
{
    struct shape *relevant = single_kind(kinds) ? of_kinds(writer->graph, shape, kinds) : shape;
    if (shape->definition || !is_only_conditions(writer->graph, relevant) || !go_deeper(writer->graph))
        return use_shape(writer, shape->definition ? shape : relevant, FOR_CHECKING);
    struct node *type = make_node(writer, NODE_MAP);
    if (kinds == KIND_OBJECT) {
        put_required(writer, type, relevant->limits);
        put_patterns(writer, type, relevant->limits);
        put_key_limits(writer, type, relevant->limits);
        put_conditions(writer, type, relevant);
    }
    writer->graph->depth--;
    return type->entries.count ? type : use_shape(writer, relevant, FOR_CHECKING);
}

static struct node *use_part(struct writer *writer, const struct schema *leaf, size_t index, unsigned kinds)
{
    return use_as_condition(writer, shape_of(writer->graph, leaf->parts.items[index]), kinds);
}

static bool accepts_all(struct graph *graph, struct schema *schema, unsigned kinds)
{
    const struct shape *shape = of_kinds(graph, shape_of(graph, schema), kinds);
    return shape->kinds == kinds && !shape->leaves.count;
}

static struct node *choice_condition(struct writer *writer, const struct schema *leaf, unsigned kinds)
{
    struct node *types = make_node(writer, NODE_LIST);
    for (size_t i = 0; i < leaf->parts.count; i++)
        if (shape_of(writer->graph, leaf->parts.items[i])->kinds & kinds)
            APPEND(writer->arena, types->items, use_part(writer, leaf, i, kinds));
    if (!types->items.count)
        return make_pair(writer, "not", make_text(writer, "json"));
    return make_pair(writer, leaf->kind == SCHEMA_ANY ? "any_of" : "one_of", types);
}

static struct node *if_condition(struct writer *writer, const struct schema *leaf, unsigned kinds)
{
    struct node *condition = make_pair(writer, "if", use_part(writer, leaf, 0, kinds));
    bool has_else = !accepts_all(writer->graph, leaf->parts.items[2], kinds);
    if (!has_else || !accepts_all(writer->graph, leaf->parts.items[1], kinds))
        put_node(writer, condition, "then", use_part(writer, leaf, 1, kinds));
    if (has_else)
        put_node(writer, condition, "else", use_part(writer, leaf, 2, kinds));
    return condition;
}

static struct node *dependent_condition(struct writer *writer, const struct schema *leaf)
{
    struct node *entries = make_node(writer, NODE_MAP);
    for (size_t i = 0; i < leaf->parts.count; i++) {
        const struct node *type = use_part(writer, leaf, i, KIND_OBJECT);
        const struct node *keys = type->entries.count == 1 ? node_get(type, "required") : NULL;
        put_entry(writer, entries, leaf->triggers.items[i], keys ? keys : type);
    }
    return make_pair(writer, "dependent", entries);
}

static struct node *contains_condition(struct writer *writer, const struct schema *leaf)
{
    struct node *condition = make_pair(writer, "contains", use_part(writer, leaf, 0, KIND_ANY));
    if (leaf->count.min != 1)
        put_count(writer, condition, "min_contains", leaf->count.min);
    if (leaf->count.max != PV_UNBOUNDED)
        put_count(writer, condition, "max_contains", leaf->count.max);
    return condition;
}

void put_conditions(struct writer *writer, struct node *type, struct shape *shape)
{
    struct graph *graph = writer->graph;
    EACH (each, shape->leaves) {
        const struct schema *leaf = *each;
        if (leaf->kind == SCHEMA_LIMITS)
            continue;
        put_condition(writer, type,
                      leaf->kind == SCHEMA_NOT  ? make_pair(writer, "not", use_part(writer, leaf, 0, shape->kinds))
                      : leaf->kind == SCHEMA_IF ? if_condition(writer, leaf, shape->kinds)
                      : leaf->kind == SCHEMA_DEPENDENT ? dependent_condition(writer, leaf)
                      : leaf->kind == SCHEMA_CONTAINS  ? contains_condition(writer, leaf)
                                                       : choice_condition(writer, leaf, shape->kinds));
    }
    for (size_t i = 0; single_kind(shape->kinds) && i < shape->unmerged.count; i++) {
        struct shape *alone = intern_shape(graph, shape->kinds, (schema_array){&shape->unmerged.items[i], 1});
        put_also(writer, type, use_shape(writer, alone, FOR_CHECKING));
    }
}

void write_json(struct writer *writer)
{
    static const struct {
        unsigned kinds;
        const char *name;
    } cases[] = {{KIND_STRING, "string"}, {KIND_NUMBER, "number"}, {KIND_LIST, "list"}, {KIND_OBJECT, "object"}};
    struct graph *graph = writer->graph;
    const struct shape *shape = writer->form->shape;
    struct node *type = writer->form->body, *when = make_node(writer, NODE_MAP);
    schema_array limits = {0};
    EACH (leaf, shape->leaves)
        if ((*leaf)->kind == SCHEMA_LIMITS)
            APPEND(writer->arena, limits, *leaf);
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct shape *own = intern_shape(graph, shape->kinds & cases[i].kinds, limits);
        if (own->leaves.count || (!own->kinds && cases[i].kinds >= KIND_LIST) || own->kinds == KIND_INTEGER)
            put_node(writer, when, cases[i].name, use_as_condition(writer, own, cases[i].kinds));
    }
    put_text(writer, type, "type", "json");
    if (when->entries.count)
        put_node(writer, type, "when", when);
    if (!(shape->kinds & KIND_NULL))
        put_node(writer, type, "not", make_pair(writer, "const", make_literal(writer, NODE_NULL, "null")));
}

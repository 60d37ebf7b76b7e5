/* Lists, tuples, structs and maps. */
#include "compiler/schema/writer.h"

static struct node *use_each(struct writer *writer, schema_array schemas, enum purpose purpose)
{
    struct node *list = make_node(writer, NODE_LIST);
    EACH (schema, schemas)
        APPEND(writer->arena, list->items, use_schema(writer, *schema, purpose));
    return list;
}

/* Whether one schema holds for every item. */
static bool find_item(struct graph *graph, const struct limits *limits, struct schema **item)
{
    *item = schema_for_item(limits, 0);
    for (size_t i = 1; i <= limits->prefix.count && i < limits->items.max; i++)
        if (shape_of(graph, schema_for_item(limits, i)) != shape_of(graph, *item))
            return false;
    return true;
}

void write_list(struct writer *writer)
{
    const struct limits *limits = writer->form->shape->limits;
    struct node *type = writer->form->body;
    struct schema *item;
    size_t length = limits->prefix.count;
    if (length && limits->items.min == length && limits->items.max == length) {
        put_node(writer, type, "tuple", use_each(writer, limits->prefix, writer->form->purpose));
        if (limits->unique) {
            struct node *unique = make_pair(writer, "list", make_text(writer, "json"));
            put_flag(writer, unique, "unique");
            put_also(writer, type, unique);
        }
        return;
    }
    if (find_item(writer->graph, limits, &item)) {
        put_node(writer, type, "list", use_schema(writer, item, writer->form->purpose));
    } else {
        put_text(writer, type, "list", "json");
        put_node(writer, type, "prefix", use_each(writer, limits->prefix, FOR_CHECKING));
        if (!allows_anything(shape_of(writer->graph, limits->rest)))
            put_node(writer, type, "rest", use_schema(writer, limits->rest, FOR_CHECKING));
    }
    put_count_range(writer, type, "items", limits->items);
    if (limits->unique)
        put_flag(writer, type, "unique");
}

static bool holds_object(const struct node *value)
{
    EACH (item, value->items)
        if (holds_object(*item))
            return true;
    return value->kind == NODE_MAP;
}

static void put_field(struct writer *writer, struct node *fields, const struct node *key, struct schema *schema)
{
    const struct form *form = writer->form;
    const struct limits *limits = form->shape->limits;
    bool is_required = find_property_named(&limits->required, key->text);
    if (node_get(fields, key->text))
        return;
    if (!is_required && !limits->patterns.list.count && !shape_of(writer->graph, limits->additional)->kinds &&
        !shape_of(writer->graph, schema)->kinds)
        return;
    struct node *field = use_schema(writer, schema, form->purpose);
    const struct node *preset = is_required || form->purpose == FOR_CHECKING ? NULL : default_of(writer->graph, schema);
    const struct form *type = last_use(writer)->form;
    writer->form->is_impossible |= is_required && type->is_impossible && !node_get(field, "nullable");
    /* An object's absent fields take their own defaults, which in a recursive type may never end. */
    if (preset && !((type->is_recursive || type->holds_recursion) && holds_object(preset)))
        put_node(writer, field, "default", preset);
    else if (!is_required)
        put_flag(writer, field, "optional");
    put_entry(writer, fields, key, field);
}

static void put_undeclared(struct writer *writer, struct node *fields, const struct properties *keys)
{
    EACH (each, keys->list)
        if (!node_get(fields, (*each)->key->text))
            put_field(writer, fields, (*each)->key, field_of(writer->graph, writer->form->shape, (*each)->key));
}

/* A key that only a condition describes is still meant to be there, so it is kept rather than passed over. */
static void put_mentioned(struct writer *writer, struct node *fields, const struct schema *schema)
{
    if (schema->kind == SCHEMA_NOT || schema->kind == SCHEMA_CONTAINS || !go_deeper(writer->graph))
        return;
    if (schema->kind == SCHEMA_LIMITS) {
        put_undeclared(writer, fields, &schema->limits->properties);
        put_undeclared(writer, fields, &schema->limits->required);
    }
    EACH (part, schema->parts)
        put_mentioned(writer, fields, *part);
    writer->graph->depth--;
}

static void put_unknown(struct writer *writer, struct node *type, struct schema *additional)
{
    struct shape *shape = shape_of(writer->graph, additional);
    if (allows_anything(shape))
        put_text(writer, type, "unknown", "ignore");
    else if (shape->kinds)
        put_node(writer, type, "unknown", use_shape(writer, shape, FOR_CHECKING));
}

static void write_struct(struct writer *writer)
{
    const struct form *form = writer->form;
    const struct limits *limits = form->shape->limits;
    struct node *fields = make_node(writer, NODE_MAP);
    EACH (property, limits->properties.list)
        put_field(writer, fields, (*property)->key, (*property)->schema);
    put_undeclared(writer, fields, &limits->required);
    for (size_t i = 0; form->purpose != FOR_CHECKING && i < form->shape->leaves.count; i++)
        put_mentioned(writer, fields, form->shape->leaves.items[i]);
    put_node(writer, form->body, "fields", fields);
    if (limits->additional || form->purpose != FOR_TIGHT_STORING)
        put_unknown(writer, form->body, limits->additional);
    put_patterns(writer, form->body, limits);
    put_key_limits(writer, form->body, limits);
}

/* A map's own `keys` must be a string or an enum. */
static void put_map_keys(struct writer *writer, struct shape *keys)
{
    const struct form *form = writer->form;
    shape_array variants = variants_of(writer->graph, keys);
    if (variants.count != 1 || limits_of(writer->graph, variants.items[0])->values.count == 1) {
        put_also(writer, form->body, make_pair(writer, "keys", use_shape(writer, keys, FOR_CHECKING)));
        keys = intern_shape(writer->graph, KIND_STRING, (schema_array){0});
    }
    if (keys->leaves.count || form->purpose != FOR_TIGHT_STORING)
        put_node(writer, form->body, "keys", use_shape(writer, keys, form->purpose));
}

static void write_map(struct writer *writer)
{
    struct graph *graph = writer->graph;
    const struct limits *limits = writer->form->shape->limits;
    struct node *type = writer->form->body;
    struct schema *value = limits->additional, *names = limits->names;
    bool is_closed = value ? !shape_of(graph, value)->kinds : writer->form->purpose == FOR_TIGHT_STORING;
    bool has_one_pattern = limits->patterns.list.count == 1 && is_closed;
    bool has_one_type = has_one_pattern || !limits->patterns.list.count;
    if (has_one_pattern) {
        const struct property *only = limits->patterns.list.items[0];
        struct schema *matching = new_limits(graph, only->schema->place, KIND_STRING);
        matching->limits->concerns = KIND_STRING;
        matching->limits->string.pattern = only->pattern;
        names = conjoin(graph, names, matching);
        value = only->schema;
    }
    put_node(writer, type, "map", use_schema(writer, has_one_type ? value : NULL, writer->form->purpose));
    put_map_keys(writer, of_kinds(graph, shape_of(graph, names), KIND_STRING));
    put_count_range(writer, type, "items", limits->keys);
    put_required(writer, type, limits);
    if (!has_one_type && allows_anything(shape_of(graph, value))) {
        put_patterns(writer, type, limits);
    } else if (!has_one_type) {
        struct node *by_key = make_pair(writer, "fields", make_node(writer, NODE_MAP));
        put_unknown(writer, by_key, value);
        put_patterns(writer, by_key, limits);
        put_also(writer, type, by_key);
    }
}

void write_object(struct writer *writer)
{
    const struct limits *limits = writer->form->shape->limits;
    bool is_closed = limits->additional ? !shape_of(writer->graph, limits->additional)->kinds
                                        : writer->form->purpose == FOR_TIGHT_STORING && limits->lists_properties;
    if (limits->properties.list.count || (is_closed && !limits->patterns.list.count))
        write_struct(writer);
    else
        write_map(writer);
}

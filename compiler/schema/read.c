/* From a document to the graph. Only what the root leads to is read, so an unused definition cannot be refused. */
#include "compiler/schema/graph.h"

#define MEASURING UINT32_MAX

struct schema *schema_at(struct graph *graph, const struct place *place)
{
    const void *node = place->node;
    void **known = map_place(graph->arena, &graph->schemas, (const void *)&node, sizeof node);
    if (!*known) {
        *known = new_schema(graph, SCHEMA_ALL, place);
        APPEND(graph->arena, graph->objects, *known);
    }
    return *known;
}

const struct node *text_under(const struct node *object, const char *key)
{
    const struct node *text = node_get(object, key);
    return text && text->kind == NODE_STRING && text->length && strlen(text->text) == text->length ? text : NULL;
}

static void warn_of_unknown(struct graph *graph, const struct place *value)
{
    if (strncmp(value->token, "x-", 2) == 0)
        return;
    struct diagnostic *warning = warn_at(graph, value, "`%s` is not a keyword, so it checks nothing", value->token);
    if (strcmp(value->token, "nullable") == 0)
        diag_help(warning, "to allow null, add \"null\" to `type`");
    else if (nearest_keyword(value->token))
        diag_help(warning, "did you mean `%s`?", nearest_keyword(value->token));
}

static bool is_in_draft(const struct keyword *keyword, enum draft_name draft)
{
    if (draft == DRAFT_UNNAMED)
        return true;
    return draft >= keyword->since && !(draft > DRAFT_7 && strcmp(keyword->name, "dependencies") == 0) &&
           !(draft > DRAFT_2019 && strcmp(keyword->name, "$recursiveRef") == 0);
}

static void read_keyword(struct graph *graph, struct schema *schema, const struct entry *entry)
{
    const struct place *place = schema->place, *value = enter_node(graph, place, entry->key->text, entry->value);
    const struct keyword *keyword = find_keyword(value->token);
    if (!keyword)
        warn_of_unknown(graph, value);
    else if (!is_in_draft(keyword, place->draft))
        diag_help(warn_at(graph, value, "`%s` is not in this schema's draft, so it checks nothing", keyword->name),
                  "change `$schema` to a draft that has it");
    else if (keyword->read && place->draft <= DRAFT_7 && keyword->name[0] != '$' && node_get(place->node, "$ref"))
        diag_help(warn_at(graph, value, "beside `$ref`, this draft gives `%s` no meaning", keyword->name),
                  "move the `$ref` into an `allOf`");
    else if (keyword->read)
        keyword->read(graph, schema, value);
}

static void read_object(struct graph *graph, struct schema *schema)
{
    const struct node *node = schema->place->node;
    if (node->kind == NODE_BOOLEAN && node->json[0] == 'f')
        APPEND(graph->arena, schema->parts, new_limits(graph, schema->place, 0));
    else if (node->kind != NODE_BOOLEAN && node->kind != NODE_MAP)
        refuse_at(graph, DIAG_BAD_SCHEMA, schema->place, "a schema must be an object, `true` or `false`, got %s",
                  node_describe(graph->arena, node));
    schema->title = text_under(node, "title");
    schema->description = text_under(node, "description");
    schema->preset = node_get(node, "default");
    EACH (entry, node->entries)
        read_keyword(graph, schema, entry);
}

/* Refuses a schema that asks itself about the same value, and bounds the depth of every later walk over such parts. */
static bool measure_height(struct graph *graph, struct schema *schema, uint32_t depth)
{
    if (schema->height == MEASURING || depth + schema->height > SCHEMA_MAX_DEPTH) {
        if (schema->height == MEASURING)
            refuse_at(graph, DIAG_BAD_REFERENCE, schema->place, "`$ref` leads back here without entering the value");
        else
            refuse_at(graph, DIAG_TOO_BIG, schema->place, "schemas apply each other over %d deep", SCHEMA_MAX_DEPTH);
        return false;
    }
    if (schema->height)
        return true;
    uint32_t height = 1;
    schema->height = MEASURING;
    for (size_t i = 0; schema->kind != SCHEMA_CONTAINS && i < schema->parts.count; i++) {
        struct schema *part = schema->parts.items[i];
        if (!measure_height(graph, part, depth + 1))
            return false;
        height = part->height >= height ? part->height + 1 : height;
    }
    schema->height = height;
    return true;
}

struct schema *read_graph(struct graph *graph, const struct node *document)
{
    size_t errors_before = graph->diags->error_count;
    graph->root = open_resource(graph, document, "", DRAFT_UNNAMED);
    struct schema *root = schema_at(graph, graph->root);
    for (size_t i = 0; i < graph->objects.count; i++)
        read_object(graph, graph->objects.items[i]);
    EACH (schema, graph->objects)
        if (graph->diags->error_count != errors_before || !measure_height(graph, *schema, 0))
            return NULL;
    EACH (schema, graph->objects)
        expand_unevaluated(graph, *schema);
    return graph->diags->error_count == errors_before ? root : NULL;
}

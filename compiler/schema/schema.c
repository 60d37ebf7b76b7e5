#include "compiler/schema/writer.h"

static bool has_any_key(const struct node *document, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (node_get(document, keys[i]))
            return true;
    return false;
}

/* A contract that lacks its name must not pass for a schema, in which its keys would check nothing. */
bool is_schema(const struct node *document)
{
    static const char *const of_contracts[] = {"fields", "list", "tuple", "map", "union", "types"};
    if (document->kind != NODE_MAP)
        return document->kind == NODE_BOOLEAN;
    if (node_get(document, "contract"))
        return false;
    if (node_get(document, "$schema") || node_get(document, "properties"))
        return true;
    return !has_any_key(document, of_contracts, COUNT(of_contracts)) && !node_get(document, "version");
}

/* A file such as a tool's definition would otherwise be a schema that accepts everything. */
static bool refuse_other_file(struct graph *graph, struct schema *root)
{
    static const char *const holders[] = {"inputSchema", "input_schema", "parameters", "schema"};
    const struct node *document = graph->root->node;
    if (root->parts.count || node_get(document, "$schema"))
        return false;
    EACH (entry, document->entries) {
        if (find_keyword(entry->key->text))
            continue;
        struct diagnostic *error = diag_error(graph->diags, DIAG_BAD_SCHEMA, entry->key->span,
                                              "this is neither a contract nor a JSON Schema that checks anything");
        diag_help(error, "a contract starts with `contract: NAME`, and a schema with `$schema` or `type`");
        for (size_t i = 0; i < COUNT(holders); i++)
            if (node_get(document, holders[i]))
                diag_help(error, "save the value of `%s` in a file of its own", holders[i]);
        return true;
    }
    return false;
}

/* A schema with keywords of its own names its shape before one that only refers to it. */
static void name_definitions(struct graph *graph)
{
    for (int round = 0; round < 2; round++) {
        EACH (each, graph->objects) {
            const struct schema *schema = *each;
            struct shape *shape = schema->name ? shape_of(graph, *each) : NULL;
            bool is_alias = schema->parts.count == 1 && schema->parts.items[0]->kind == SCHEMA_ALL;
            if (shape && shape->leaves.count && !shape->definition && is_alias == round)
                shape->definition = schema;
        }
    }
}

static void put_examples(struct writer *writer, struct node *contract, struct schema *root)
{
    const struct node *given = node_get(root->place->node, "examples");
    struct node *examples = make_node(writer, NODE_LIST);
    for (size_t i = 0; given && i < given->items.count; i++)
        if (is_valid_in_contract(writer->graph, root, given->items.items[i]))
            APPEND(writer->arena, examples->items, given->items.items[i]);
    if (examples->items.count)
        put_node(writer, contract, "examples", examples);
}

static const struct node *write_contract(struct graph *graph, struct schema *root)
{
    struct writer writer = {.graph = graph, .arena = graph->arena, .span = graph->root->node->span};
    struct node *contract = make_node(&writer, NODE_MAP);
    put_text(&writer, contract, "contract",
             graph->options.name ? graph->options.name : name_of_place(graph, graph->root));
    put_text(&writer, contract, "version", "1.0.0");
    const struct node *type = use_schema(&writer, root, graph->options.tighten ? FOR_TIGHT_STORING : FOR_STORING);
    if (!count_work(graph, 0))
        return NULL;
    if (last_use(&writer)->form->is_impossible) {
        bool is_nullable = node_get(type, "nullable");
        if (!is_nullable)
            diag_warning(graph->diags, DIAG_UNSATISFIABLE, contract->span, "no value can satisfy this schema");
        put_node(&writer, contract, is_nullable ? "const" : "not",
                 is_nullable ? make_literal(&writer, NODE_NULL, "null") : make_text(&writer, "json"));
        return contract;
    }
    const struct node *types = finish_forms(&writer, type);
    writer.span = contract->span;
    if (node_get(type, "description"))
        put_node(&writer, contract, "description", node_get(type, "description"));
    if (types->entries.count)
        put_node(&writer, contract, "types", types);
    EACH (entry, type->entries)
        if (strcmp(entry->key->text, "description") != 0)
            put_entry(&writer, contract, entry->key, entry->value);
    put_examples(&writer, contract, root);
    return contract;
}

const struct node *translate_schema(struct diagnostics *diags, const struct node *document,
                                    struct schema_options options, text_array *inputs)
{
    size_t errors_before = diags->error_count;
    struct graph graph = {.arena = diags->arena, .diags = diags, .options = options};
    struct schema *root = read_graph(&graph, document);
    if (!root || refuse_other_file(&graph, root))
        return NULL;
    EACH (input, graph.inputs)
        APPEND(diags->arena, *inputs, *input);
    name_definitions(&graph);
    const struct node *contract = write_contract(&graph, root);
    return diags->error_count == errors_before ? contract : NULL;
}

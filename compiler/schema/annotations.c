/* Descriptions, defaults and examples. */
#include <math.h>

#include "compiler/schema/writer.h"

/* Looks through `$ref` and `allOf`, and for a description through the `anyOf` that only adds null. */
static const struct schema *find_annotated(struct graph *graph, const struct schema *schema, bool wants_default)
{
    if (!schema || (wants_default ? schema->preset : schema->description))
        return schema;
    const struct schema *found = NULL;
    bool adds_null = !wants_default && is_choice(schema) && schema->parts.count == 2 &&
                     shape_of(graph, schema->parts.items[1])->kinds == KIND_NULL;
    size_t count = schema->kind == SCHEMA_ALL ? schema->parts.count : adds_null;
    for (size_t i = 0; i < count && !found && go_deeper(graph); i++) {
        found = find_annotated(graph, schema->parts.items[i], wants_default);
        graph->depth--;
    }
    return found;
}

const struct node *description_of(struct graph *graph, const struct schema *schema)
{
    const struct schema *described = find_annotated(graph, schema, false);
    return described ? described->description : NULL;
}

/* Whether the value is within a contract's limits, whatever its type. To tighten, it must surely pass that too. */
static bool can_be_stored(struct graph *graph, const struct node *value, size_t depth)
{
    int64_t integer;
    bool is_tight = graph->options.tighten;
    if (value->kind == NODE_NUMBER)
        return kind_of_value(value) == KIND_INTEGER ? json_to_int64(value->json, &integer)
                                                    : isfinite(json_to_double(value->json));
    if (value->kind == NODE_STRING)
        return !holds_nul(value) && !(is_tight && is_blank_text(value));
    EACH (item, value->items)
        if (!can_be_stored(graph, *item, depth + 1))
            return false;
    EACH (entry, value->entries)
        if (is_tight || !can_be_stored(graph, entry->value, depth + 1))
            return false;
    return depth < DEFAULT_MAX_DEPTH;
}

bool is_valid_in_contract(struct graph *graph, struct schema *schema, const struct node *value)
{
    return can_be_stored(graph, value, 0) && schema_accepts(graph, schema, value);
}

const struct node *default_of(struct graph *graph, struct schema *schema)
{
    const struct schema *owner = find_annotated(graph, schema, true);
    if (!owner || is_valid_in_contract(graph, schema, owner->preset))
        return owner ? owner->preset : NULL;
    /* A default that only another schema's keywords rule out is no mistake. */
    if (!schema_accepts(graph, owner, owner->preset))
        warn_at(graph, enter_key(graph, owner->place, "default"), "the default of `%s` is not valid, so it is left out",
                name_of_place(graph, owner->place));
    return NULL;
}

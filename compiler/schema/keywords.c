/* Each keyword's meaning. */
#include <stdlib.h>

#include "compiler/schema/graph.h"

static bool expect(struct graph *graph, const struct place *value, enum node_kind kind)
{
    static const char *const names[] = {"null", "`true` or `false`", "a number", "text", "a list", "an object"};
    if (value->node->kind != kind)
        refuse_at(graph, DIAG_BAD_SCHEMA, value, "`%s` must be %s, got %s", value->token, names[kind],
                  node_describe(graph->arena, value->node));
    return value->node->kind == kind;
}

static bool is_true(const struct node *node)
{
    return node && node->kind == NODE_BOOLEAN && node->json[0] == 't';
}

static void add_part(struct graph *graph, struct schema *schema, struct schema *part)
{
    APPEND(graph->arena, schema->parts, part);
}

/* The schema's limits, which now narrow these kinds. */
static struct limits *limits_on(struct graph *graph, struct schema *schema, unsigned kinds)
{
    if (!schema->limits) {
        struct schema *part = new_limits(graph, schema->place, KIND_ANY);
        schema->limits = part->limits;
        add_part(graph, schema, part);
    }
    schema->limits->concerns |= kinds;
    return schema->limits;
}

/* NULL if the schema lacks the keyword, or its draft does. */
static const struct place *sibling(struct graph *graph, const struct schema *schema, const char *name)
{
    return schema->place->draft >= find_keyword(name)->since ? enter_key(graph, schema->place, name) : NULL;
}

static unsigned kinds_named(struct graph *graph, const struct place *value, const struct node *name)
{
    static const char *const names[] = {"null", "boolean", "integer", "number", "string", "array", "object"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (name->kind == NODE_STRING && strcmp(name->text, names[i]) == 0)
            return 1U << i == KIND_FRACTION ? KIND_NUMBER : 1U << i;
    diag_suggest(refuse_at(graph, DIAG_BAD_SCHEMA, value, "`type` cannot be %s", node_describe(graph->arena, name)),
                 name->text, names, COUNT(names));
    return 0;
}

static void read_type(struct graph *graph, struct schema *schema, const struct place *value)
{
    unsigned kinds = value->node->kind == NODE_LIST ? 0 : kinds_named(graph, value, value->node);
    EACH (name, value->node->items)
        kinds |= kinds_named(graph, value, *name);
    limits_on(graph, schema, 0)->kinds = kinds;
}

static void read_values(struct graph *graph, struct schema *schema, const struct place *value)
{
    value_array values = {0};
    if (strcmp(value->token, "const") == 0)
        APPEND(graph->arena, values, {value->node, NULL});
    else if (expect(graph, value, NODE_LIST))
        EACH (item, value->node->items)
            APPEND(graph->arena, values, {*item, NULL});
    if (holds_nul(value->node))
        refuse_at(graph, DIAG_UNSUPPORTED, value, "`%s` holds U+0000, which a contract's text cannot", value->token);
    if (values.count == 1)
        values.items[0].description = schema->description ? schema->description : schema->title;
    add_part(graph, schema, new_listing(graph, schema->place, values));
}

/* No reply is long enough for a count above INT32_MAX to matter. */
static void read_count_into(struct graph *graph, const struct place *value, struct count_range *range)
{
    if (!value || !expect(graph, value, NODE_NUMBER))
        return;
    int64_t count = INT32_MAX;
    if (kind_of_value(value->node) != KIND_INTEGER || compare_decimals(value->node->json, "0") < 0)
        refuse_at(graph, DIAG_BAD_SCHEMA, value, "`%s` must be a whole number that is not negative", value->token);
    else if (compare_decimals(value->node->json, "2147483647") < 0)
        json_to_int64(value->node->json, &count);
    if (strncmp(value->token, "min", 3) == 0)
        range->min = (uint32_t)count;
    else
        range->max = count == INT32_MAX ? PV_UNBOUNDED : (uint32_t)count;
}

static void read_length(struct graph *graph, struct schema *schema, const struct place *value)
{
    read_count_into(graph, value, &limits_on(graph, schema, KIND_STRING)->string.length);
}

static void read_item_count(struct graph *graph, struct schema *schema, const struct place *value)
{
    read_count_into(graph, value, &limits_on(graph, schema, KIND_LIST)->items);
}

static void read_key_count(struct graph *graph, struct schema *schema, const struct place *value)
{
    read_count_into(graph, value, &limits_on(graph, schema, KIND_OBJECT)->keys);
}

/* In draft 4, `exclusiveMinimum` is a flag on `minimum`. The two spellings cannot be confused, so any draft takes both.
 */
static void read_bound(struct graph *graph, struct schema *schema, const struct place *value)
{
    bool is_exclusive = value->token[0] == 'e', is_max = strstr(value->token, "aximum") != NULL;
    if ((is_exclusive && value->node->kind == NODE_BOOLEAN) || !expect(graph, value, NODE_NUMBER))
        return;
    is_exclusive |= is_true(node_get(schema->place->node, is_max ? "exclusiveMaximum" : "exclusiveMinimum"));
    struct number_limits *number = &limits_on(graph, schema, KIND_NUMBER)->number;
    tighten_bound(is_max ? &number->max : &number->min,
                  (struct bound){value->node->json, is_exclusive, value->node->span}, is_max);
}

static void read_multiple(struct graph *graph, struct schema *schema, const struct place *value)
{
    if (!expect(graph, value, NODE_NUMBER))
        return;
    if (!json_to_step(value->node->json, &(struct pv_step){0}))
        refuse_at(graph, DIAG_UNSUPPORTED, value, "`multipleOf` must be above 0, with at most 18 digits");
    else
        limits_on(graph, schema, KIND_NUMBER)->number.multiple_of =
            (struct bound){value->node->json, false, value->node->span};
}

/* JSON's `\u0000` becomes the pattern's own. */
static const char *without_nul(struct arena *arena, const struct node *pattern)
{
    struct buffer text = {.arena = arena};
    bool is_escaped = false;
    for (const char *at = pattern->text; at != pattern->text + pattern->length; at++) {
        if (*at)
            buffer_add_char(&text, *at);
        else
            buffer_add(&text, is_escaped ? "u0000" : "\\u0000");
        is_escaped = *at == '\\' && !is_escaped;
    }
    return buffer_text(&text);
}

static const struct pattern *pattern_at(struct graph *graph, const struct place *place, const struct node *text,
                                        const char *keyword)
{
    const char *problem;
    void **known = map_place(graph->arena, &graph->patterns, text->text, text->length);
    if (!*known && !(*known = compile_pattern(graph->arena, without_nul(graph->arena, text), &problem)))
        refuse_at(graph, DIAG_BAD_PATTERN, place, "`%s` cannot be honoured: %s", keyword, problem);
    return *known;
}

static void read_pattern(struct graph *graph, struct schema *schema, const struct place *value)
{
    struct string_limits *string = &limits_on(graph, schema, KIND_STRING)->string;
    if (!expect(graph, value, NODE_STRING))
        return;
    /* `proviso export` writes a contract's own default as this pattern. */
    if (strcmp(without_nul(graph->arena, value->node), NOT_BLANK_PATTERN) == 0)
        string->allow_blank = false;
    else
        string->pattern = pattern_at(graph, value, value->node, "pattern");
}

static void read_format(struct graph *graph, struct schema *schema, const struct place *value)
{
    if (!expect(graph, value, NODE_STRING))
        return;
    const struct format *format = find_format(value->node->text);
    if (format)
        limits_on(graph, schema, KIND_STRING)->string.format = format;
    else
        warn_at(graph, value, "the format `%s` is not checked", value->node->text);
}

static schema_array schemas_in(struct graph *graph, const struct place *value)
{
    schema_array schemas = {0};
    for (size_t i = 0; expect(graph, value, NODE_LIST) && i < value->node->items.count; i++)
        APPEND(graph->arena, schemas, schema_at(graph, enter_item(graph, value, i)));
    return schemas;
}

static void read_prefix(struct graph *graph, struct schema *schema, const struct place *value)
{
    limits_on(graph, schema, KIND_LIST)->prefix = schemas_in(graph, value);
}

/* Until 2020-12, a list under `items` is the prefix and `additionalItems` the rest. */
static void read_items(struct graph *graph, struct schema *schema, const struct place *value)
{
    if (value->node->kind == NODE_LIST) {
        if (sibling(graph, schema, "prefixItems"))
            refuse_at(graph, DIAG_BAD_SCHEMA, value, "beside `prefixItems`, `items` must be one schema");
        read_prefix(graph, schema, value);
        value = sibling(graph, schema, "additionalItems");
    }
    if (value)
        limits_on(graph, schema, KIND_LIST)->rest = schema_at(graph, value);
}

static void read_unique(struct graph *graph, struct schema *schema, const struct place *value)
{
    if (expect(graph, value, NODE_BOOLEAN) && is_true(value->node))
        limits_on(graph, schema, KIND_LIST)->unique = true;
}

static void read_contains(struct graph *graph, struct schema *schema, const struct place *value)
{
    struct schema *contains = new_combination(graph, SCHEMA_CONTAINS, schema_at(graph, value), NULL);
    contains->count = (struct count_range){.min = 1, .max = PV_UNBOUNDED};
    read_count_into(graph, sibling(graph, schema, "minContains"), &contains->count);
    read_count_into(graph, sibling(graph, schema, "maxContains"), &contains->count);
    add_part(graph, schema, contains);
}

static void read_properties(struct graph *graph, struct schema *schema, const struct place *value)
{
    struct limits *limits = limits_on(graph, schema, KIND_OBJECT);
    bool are_patterns = strcmp(value->token, "patternProperties") == 0;
    if (!expect(graph, value, NODE_MAP))
        return;
    limits->lists_properties |= !are_patterns;
    EACH (entry, value->node->entries) {
        const struct place *place = enter_node(graph, value, entry->key->text, entry->value);
        add_property(graph, are_patterns ? &limits->patterns : &limits->properties,
                     (struct property){entry->key,
                                       are_patterns ? pattern_at(graph, place, entry->key, value->token) : NULL,
                                       schema_at(graph, place)});
    }
}

static void read_additional(struct graph *graph, struct schema *schema, const struct place *value)
{
    limits_on(graph, schema, KIND_OBJECT)->additional = schema_at(graph, value);
}

static void read_names(struct graph *graph, struct schema *schema, const struct place *value)
{
    limits_on(graph, schema, KIND_OBJECT)->names = schema_at(graph, value);
}

static void read_required(struct graph *graph, struct schema *schema, const struct place *value)
{
    for (size_t i = 0; expect(graph, value, NODE_LIST) && i < value->node->items.count; i++) {
        const struct node *key = value->node->items.items[i];
        if (key->kind != NODE_STRING || strlen(key->text) != key->length)
            refuse_at(graph, DIAG_BAD_SCHEMA, enter_item(graph, value, i),
                      "a required key must be text, without U+0000");
        else
            add_property(graph, &limits_on(graph, schema, KIND_OBJECT)->required, (struct property){.key = key});
    }
}

static void read_dependents(struct graph *graph, struct schema *schema, const struct place *value)
{
    struct schema *dependent = new_schema(graph, SCHEMA_DEPENDENT, value);
    if (!expect(graph, value, NODE_MAP))
        return;
    EACH (entry, value->node->entries) {
        const struct place *place = enter_node(graph, value, entry->key->text, entry->value);
        struct schema *part = entry->value->kind == NODE_LIST ? new_schema(graph, SCHEMA_ALL, place) : NULL;
        if (part)
            read_required(graph, part, place);
        APPEND(graph->arena, dependent->triggers, entry->key);
        add_part(graph, dependent, part ? part : schema_at(graph, place));
    }
    add_part(graph, schema, dependent);
}

static void read_all(struct graph *graph, struct schema *schema, const struct place *value)
{
    schema_array parts = schemas_in(graph, value);
    EACH (part, parts)
        add_part(graph, schema, *part);
}

static void read_choice(struct graph *graph, struct schema *schema, const struct place *value)
{
    struct schema *choice = new_schema(graph, value->token[0] == 'a' ? SCHEMA_ANY : SCHEMA_ONE, value);
    const struct node *discriminator = node_get(schema->place->node, "discriminator");
    const struct node *tag = discriminator ? node_get(discriminator, "propertyName") : NULL;
    choice->parts = schemas_in(graph, value);
    choice->discriminator = tag && tag->kind == NODE_STRING && strlen(tag->text) == tag->length ? tag->text : NULL;
    add_part(graph, schema, choice);
    if (choice->discriminator && graph->options.tighten)
        add_part(graph, schema, requiring_key(graph, value, tag));
}

static void read_not(struct graph *graph, struct schema *schema, const struct place *value)
{
    add_part(graph, schema, new_combination(graph, SCHEMA_NOT, schema_at(graph, value), NULL));
}

static void read_if(struct graph *graph, struct schema *schema, const struct place *value)
{
    static const char *const branches[] = {"then", "else"};
    struct schema *test = new_combination(graph, SCHEMA_IF, schema_at(graph, value), NULL);
    for (size_t i = 0; i < COUNT(branches); i++) {
        const struct place *branch = sibling(graph, schema, branches[i]);
        add_part(graph, test, branch ? schema_at(graph, branch) : new_schema(graph, SCHEMA_ALL, value));
    }
    add_part(graph, schema, test);
}

static void read_unevaluated(struct graph *graph, struct schema *schema, const struct place *value)
{
    *(strstr(value->token, "Items") ? &schema->unevaluated_items : &schema->unevaluated_properties) =
        schema_at(graph, value);
}

static void read_reference(struct graph *graph, struct schema *schema, const struct place *value)
{
    const struct place *place = expect(graph, value, NODE_STRING) ? follow_reference(graph, value) : NULL;
    if (!place)
        return;
    struct schema *target = schema_at(graph, place);
    if (!target->name)
        target->name = name_of_place(graph, place);
    add_part(graph, schema, target);
}

static void read_dialect(struct graph *graph, struct schema *schema, const struct place *value)
{
    if (expect(graph, value, NODE_STRING) && schema->place->has_unknown_draft)
        refuse_at(graph, DIAG_UNSUPPORTED, value, "`$schema` names `%s`, which is none of drafts 4 to 2020-12",
                  value->node->text);
}

#define ANNOTATION(name)                \
    {                                   \
        name, HOLDS_DATA, DRAFT_4, NULL \
    }

/* In the order of strcmp. */
static const struct keyword keywords[] = {
    ANNOTATION("$anchor"),
    ANNOTATION("$comment"),
    {"$defs", HOLDS_NAMED_SCHEMAS, DRAFT_4, NULL},
    ANNOTATION("$dynamicAnchor"),
    {"$dynamicRef", HOLDS_DATA, DRAFT_2020, read_reference},
    ANNOTATION("$id"),
    ANNOTATION("$recursiveAnchor"),
    {"$recursiveRef", HOLDS_DATA, DRAFT_2019, read_reference},
    {"$ref", HOLDS_DATA, DRAFT_4, read_reference},
    {"$schema", HOLDS_DATA, DRAFT_4, read_dialect},
    ANNOTATION("$vocabulary"),
    {"additionalItems", HOLDS_SCHEMAS, DRAFT_4, NULL},
    {"additionalProperties", HOLDS_SCHEMAS, DRAFT_4, read_additional},
    {"allOf", HOLDS_SCHEMAS, DRAFT_4, read_all},
    {"anyOf", HOLDS_SCHEMAS, DRAFT_4, read_choice},
    {"const", HOLDS_DATA, DRAFT_6, read_values},
    {"contains", HOLDS_SCHEMAS, DRAFT_6, read_contains},
    ANNOTATION("contentEncoding"),
    ANNOTATION("contentMediaType"),
    ANNOTATION("contentSchema"),
    ANNOTATION("default"),
    {"definitions", HOLDS_NAMED_SCHEMAS, DRAFT_4, NULL},
    {"dependencies", HOLDS_NAMED_SCHEMAS, DRAFT_4, read_dependents},
    {"dependentRequired", HOLDS_DATA, DRAFT_2019, read_dependents},
    {"dependentSchemas", HOLDS_NAMED_SCHEMAS, DRAFT_2019, read_dependents},
    ANNOTATION("deprecated"),
    ANNOTATION("description"),
    ANNOTATION("discriminator"),
    {"else", HOLDS_SCHEMAS, DRAFT_7, NULL},
    {"enum", HOLDS_DATA, DRAFT_4, read_values},
    ANNOTATION("example"),
    ANNOTATION("examples"),
    {"exclusiveMaximum", HOLDS_DATA, DRAFT_4, read_bound},
    {"exclusiveMinimum", HOLDS_DATA, DRAFT_4, read_bound},
    {"format", HOLDS_DATA, DRAFT_4, read_format},
    ANNOTATION("id"),
    {"if", HOLDS_SCHEMAS, DRAFT_7, read_if},
    {"items", HOLDS_SCHEMAS, DRAFT_4, read_items},
    {"maxContains", HOLDS_DATA, DRAFT_2019, NULL},
    {"maxItems", HOLDS_DATA, DRAFT_4, read_item_count},
    {"maxLength", HOLDS_DATA, DRAFT_4, read_length},
    {"maxProperties", HOLDS_DATA, DRAFT_4, read_key_count},
    {"maximum", HOLDS_DATA, DRAFT_4, read_bound},
    {"minContains", HOLDS_DATA, DRAFT_2019, NULL},
    {"minItems", HOLDS_DATA, DRAFT_4, read_item_count},
    {"minLength", HOLDS_DATA, DRAFT_4, read_length},
    {"minProperties", HOLDS_DATA, DRAFT_4, read_key_count},
    {"minimum", HOLDS_DATA, DRAFT_4, read_bound},
    {"multipleOf", HOLDS_DATA, DRAFT_4, read_multiple},
    {"not", HOLDS_SCHEMAS, DRAFT_4, read_not},
    {"oneOf", HOLDS_SCHEMAS, DRAFT_4, read_choice},
    {"pattern", HOLDS_DATA, DRAFT_4, read_pattern},
    {"patternProperties", HOLDS_NAMED_SCHEMAS, DRAFT_4, read_properties},
    {"prefixItems", HOLDS_SCHEMAS, DRAFT_2020, read_prefix},
    {"properties", HOLDS_NAMED_SCHEMAS, DRAFT_4, read_properties},
    {"propertyNames", HOLDS_SCHEMAS, DRAFT_6, read_names},
    ANNOTATION("readOnly"),
    {"required", HOLDS_DATA, DRAFT_4, read_required},
    {"then", HOLDS_SCHEMAS, DRAFT_7, NULL},
    ANNOTATION("title"),
    {"type", HOLDS_DATA, DRAFT_4, read_type},
    {"unevaluatedItems", HOLDS_SCHEMAS, DRAFT_2019, read_unevaluated},
    {"unevaluatedProperties", HOLDS_SCHEMAS, DRAFT_2019, read_unevaluated},
    {"uniqueItems", HOLDS_DATA, DRAFT_4, read_unique},
    ANNOTATION("writeOnly"),
};

static int compare_keyword(const void *name, const void *keyword)
{
    return strcmp(name, ((const struct keyword *)keyword)->name);
}

const struct keyword *find_keyword(const char *name)
{
    return bsearch(name, keywords, COUNT(keywords), sizeof *keywords, compare_keyword);
}

const char *nearest_keyword(const char *name)
{
    const char *names[COUNT(keywords)];
    for (size_t i = 0; i < COUNT(keywords); i++)
        names[i] = keywords[i].name;
    return nearest_name(name, names, COUNT(names));
}

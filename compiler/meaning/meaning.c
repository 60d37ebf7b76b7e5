/* The model as a document, which value_meaning then spells. Every word below is part of the lock file's format. */
#include "compiler/meaning/meaning.h"

#include <inttypes.h>

#include "compiler/document/build.h"

struct reader {
    struct arena *arena;
    bool is_whole;     /* with wording and names */
    struct map labels; /* of the named types that were met */
    ARRAY(const struct type *) named;
};

static void put_text(struct reader *reader, struct node *map, const char *key, const char *text)
{
    if (text)
        node_put(reader->arena, map, key, string_node(reader->arena, text));
}

static void put_flag(struct reader *reader, struct node *map, const char *key, bool flag)
{
    if (flag)
        node_put(reader->arena, map, key, literal_node(reader->arena, "true"));
}

static void put_number(struct reader *reader, struct node *map, const char *key, const char *json)
{
    if (json)
        node_put(reader->arena, map, key, literal_node(reader->arena, json));
}

static void put_count(struct reader *reader, struct node *map, const char *key, uint32_t count, uint32_t usual)
{
    put_number(reader, map, key, count == usual ? NULL : arena_format(reader->arena, "%" PRIu32, count));
}

static void put_list(struct reader *reader, struct node *map, const char *key, const struct node *list)
{
    if (list && list->items.count)
        node_put(reader->arena, map, key, list);
}

static void put_wording(struct reader *reader, struct node *map, const char *key, const char *text)
{
    const char *words = reader->is_whole && text ? wording_meaning(reader->arena, text) : "";
    put_text(reader, map, key, *words ? words : NULL);
}

static struct node *add_map(struct reader *reader, struct node *list)
{
    struct node *map = container_node(reader->arena, NODE_MAP);
    node_append(reader->arena, list, map);
    return map;
}

static struct node *sorted_list(struct reader *reader, text_array texts)
{
    struct node *list = container_node(reader->arena, NODE_LIST);
    sort_texts(texts);
    EACH (text, texts)
        node_append(reader->arena, list, string_node(reader->arena, *text));
    return list;
}

static void put_type(struct reader *reader, struct node *map, const struct type *type);

static const char *label_of(struct reader *reader, const struct type *type)
{
    void **label = map_place(reader->arena, &reader->labels, &type->id, sizeof type->id);
    if (!*label) {
        *label = reader->is_whole ? arena_format(reader->arena, "%s", type->definition->name)
                                  : arena_format(reader->arena, "%zu", reader->named.count);
        APPEND(reader->arena, reader->named, type);
    }
    return *label;
}

static struct node *member_node(struct reader *reader, const struct member *member, const char *name)
{
    struct node *map = container_node(reader->arena, NODE_MAP);
    text_array aliases = {0};
    EACH (alias, member->aliases)
        APPEND(reader->arena, aliases, (*alias)->text);
    put_text(reader, map, "name", name);
    put_flag(reader, map, "optional", member->optional);
    put_flag(reader, map, "nullable", member->nullable);
    put_flag(reader, map, "droppable", member->droppable);
    put_list(reader, map, "aliases", sorted_list(reader, aliases));
    put_wording(reader, map, "description", member->description);
    put_wording(reader, map, "c_name", member->c_name);
    put_flag(reader, map, "sensitive", reader->is_whole && member->sensitive);
    if (member->preset)
        node_put(reader->arena, map, "default", member->preset);
    if (member->type->definition)
        put_text(reader, map, "named", label_of(reader, member->type));
    else
        put_type(reader, map, member->type);
    return map;
}

static struct node *members_node(struct reader *reader, member_array members, bool are_fields)
{
    struct node *list = container_node(reader->arena, NODE_LIST);
    EACH (member, members)
        node_append(reader->arena, list, member_node(reader, *member, are_fields ? (*member)->name : NULL));
    return list;
}

static void put_string_limits(struct reader *reader, struct node *map, const struct string_limits *string)
{
    put_count(reader, map, "min_length", string->length.min, 0);
    put_count(reader, map, "max_length", string->length.max, PV_UNBOUNDED);
    put_count(reader, map, "max_bytes", string->bytes.max, PV_UNBOUNDED);
    put_text(reader, map, "pattern", string->pattern ? string->pattern->automaton.base.name : NULL);
    put_text(reader, map, "format", string->format ? string->format->name : NULL);
    put_flag(reader, map, "allow_blank", string->allow_blank);
    if (string->backslashes != PV_BACKSLASHES_AUTO)
        put_text(reader, map, "backslashes", string->backslashes == PV_BACKSLASHES_TEX ? "tex" : "json");
}

static const char *integer_text(struct arena *arena, union pv_bound bound, bool is_unsigned)
{
    return is_unsigned ? arena_format(arena, "%" PRIu64, bound.natural)
                       : arena_format(arena, "%" PRId64, bound.integer);
}

static void put_number_limits(struct reader *reader, struct node *map, const struct type *type)
{
    const struct number_limits *number = &type->number;
    put_text(reader, map, "c_type", number->c_type->name);
    put_number(reader, map, "multiple_of", number->multiple_of.json);
    if (type->kind == PV_KIND_NUMBER) {
        put_number(reader, map, number->min.exclusive ? "exclusive_min" : "min", number->min.json);
        put_number(reader, map, number->max.exclusive ? "exclusive_max" : "max", number->max.json);
        return;
    }
    struct number_range range = number_range_of(type);
    if (number->min.json)
        put_number(reader, map, "min", integer_text(reader->arena, range.min, number->c_type->is_unsigned));
    if (number->max.json)
        put_number(reader, map, "max", integer_text(reader->arena, range.max, number->c_type->is_unsigned));
}

static void put_choices(struct reader *reader, struct node *map, const struct type *type)
{
    struct node *choices = container_node(reader->arena, NODE_LIST);
    EACH (choice, type->choices) {
        struct node *entry = add_map(reader, choices);
        put_text(reader, entry, "value", choice->text);
        put_wording(reader, entry, "description", choice->description);
    }
    put_list(reader, map, "values", choices);
}

static void put_variants(struct reader *reader, struct node *map, const struct type *type)
{
    struct node *variants = container_node(reader->arena, NODE_LIST);
    EACH (variant, type->variants)
        node_append(reader->arena, variants, member_node(reader, variant->value, type->listed ? NULL : variant->name));
    put_list(reader, map, "variants", variants);
    put_text(reader, map, "tag", type->tag);
    put_text(reader, map, "content", type->content);
}

static struct node *rules_node(struct reader *reader, const struct node *rules)
{
    struct node *list = container_node(reader->arena, NODE_LIST);
    for (size_t i = 0; rules && i < rules->items.count; i++) {
        struct node *rule = add_map(reader, list);
        EACH (entry, rules->items.items[i]->entries) {
            const char *key = entry->key->text, *text = entry->value->text;
            if (strcmp(key, "expr") == 0)
                put_text(reader, rule, key, expression_meaning(reader->arena, entry->value));
            else if (strcmp(key, "id") == 0)
                put_text(reader, rule, key, text);
            else if (strcmp(key, "on_fail") != 0 || strcmp(text, "retry") != 0)
                put_wording(reader, rule, key, text);
        }
    }
    return list;
}

static struct node *condition_node(struct reader *reader, const struct condition *condition)
{
    static const char *const kinds[] = {[PV_ALL_OF] = "all_of",
                                        [PV_ANY_OF] = "any_of",
                                        [PV_ONE_OF] = "one_of",
                                        [PV_NOT] = "not",
                                        [PV_IF] = "if",
                                        [PV_DEPENDENT] = "dependent",
                                        [PV_PATTERN_KEYS] = "pattern",
                                        [PV_UNKNOWN_KEYS] = "unknown",
                                        [PV_KEY_NAMES] = "keys",
                                        [PV_KEY_COUNT] = "key_count",
                                        [PV_PREFIX] = "prefix",
                                        [PV_CONTAINS] = "contains"};
    static const struct {
        enum pv_form form;
        const char *key;
    } forms[] = {{PV_FORM_STRING, "on_string"}, {PV_FORM_NUMBER, "on_number"}, {PV_FORM_BOOLEAN, "on_boolean"},
                 {PV_FORM_NULL, "on_null"},     {PV_FORM_LIST, "on_list"},     {PV_FORM_OBJECT, "on_object"}};
    struct node *map = container_node(reader->arena, NODE_MAP);
    put_text(reader, map, "condition", kinds[condition->kind]);
    put_list(reader, map, "parts", members_node(reader, condition->parts, false));
    put_text(reader, map, "key", condition->key);
    put_text(reader, map, "pattern", condition->pattern ? condition->pattern->automaton.base.name : NULL);
    if (condition->kind == PV_KEY_COUNT || condition->kind == PV_CONTAINS) {
        put_count(reader, map, "min", condition->count.min, 0);
        put_count(reader, map, "max", condition->count.max, PV_UNBOUNDED);
    }
    for (size_t i = 0; i < COUNT(forms); i++)
        put_flag(reader, map, forms[i].key, condition->forms != PV_FORM_ANY && condition->forms & forms[i].form);
    return map;
}

static void put_conditions(struct reader *reader, struct node *map, const struct type *type)
{
    struct node *conditions = container_node(reader->arena, NODE_MAP);
    EACH (condition, type->conditions) {
        /* A map, since their order means nothing. */
        const char *text = value_meaning(reader->arena, condition_node(reader, condition));
        put_flag(reader, conditions, digest_of(reader->arena, text), true);
    }
    if (type->conditions.count)
        node_put(reader->arena, map, "conditions", conditions);
}

static void put_type(struct reader *reader, struct node *map, const struct type *type)
{
    static const char *const kinds[] = {
        [PV_KIND_STRING] = "string",   [PV_KIND_INTEGER] = "integer", [PV_KIND_NUMBER] = "number",
        [PV_KIND_BOOLEAN] = "boolean", [PV_KIND_JSON] = "json",       [PV_KIND_ENUM] = "enum",
        [PV_KIND_CONST] = "const",     [PV_KIND_NEVER] = "never",     [PV_KIND_OBJECT] = "object",
        [PV_KIND_LIST] = "list",       [PV_KIND_TUPLE] = "tuple",     [PV_KIND_MAP] = "map",
        [PV_KIND_UNION] = "union"};
    put_text(reader, map, "type", kinds[type->kind]);
    put_string_limits(reader, map, &type->string);
    if (type->kind == PV_KIND_INTEGER || type->kind == PV_KIND_NUMBER)
        put_number_limits(reader, map, type);
    if (type->constant)
        node_put(reader->arena, map, "value", type->constant);
    put_choices(reader, map, type);
    put_list(reader, map, "members", members_node(reader, type->members, type->kind == PV_KIND_OBJECT));
    put_count(reader, map, "min_items", type->items.min, 0);
    put_count(reader, map, "max_items", type->items.max, PV_UNBOUNDED);
    put_flag(reader, map, "unique", type->is_unique);
    put_flag(reader, map, "ignores_unknown", type->ignores_unknown);
    put_variants(reader, map, type);
    put_conditions(reader, map, type);
    put_list(reader, map, "rules", rules_node(reader, type->rules));
    put_list(reader, map, "checks", rules_node(reader, type->checks));
}

/* Adds the named types that were met, and spells the whole. */
static const char *finish(struct reader *reader, struct node *top)
{
    struct node *types = container_node(reader->arena, NODE_MAP);
    for (size_t i = 0; i < reader->named.count; i++) {
        const struct type *type = reader->named.items[i];
        struct node *map = container_node(reader->arena, NODE_MAP);
        put_type(reader, map, type);
        put_wording(reader, map, "description", type->definition->description);
        put_wording(reader, map, "c_name", type->definition->c_name);
        put_wording(reader, map, "module", type->module ? type->module->name : NULL);
        node_put(reader->arena, types, label_of(reader, type), map);
    }
    if (reader->named.count)
        node_put(reader->arena, top, "types", types);
    return value_meaning(reader->arena, top);
}

const char *contract_meaning(struct arena *arena, const struct contract *contract)
{
    struct reader reader = {.arena = arena, .is_whole = true};
    struct node *top = container_node(arena, NODE_MAP);
    put_text(&reader, top, "contract", contract->name);
    put_text(&reader, top, "version", contract->version);
    node_put(arena, top, "root", member_node(&reader, contract->root, NULL));
    put_list(&reader, top, "examples", contract->examples);
    if (contract->fallback)
        node_put(arena, top, "fallback", contract->fallback);
    put_count(&reader, top, "max_bytes", contract->max_bytes, 16 << 20);
    put_count(&reader, top, "max_depth", contract->max_depth, 64);
    put_flag(&reader, top, "no_coercion", !contract->coerce);
    if (contract->pick != PV_PICK_NONE)
        put_text(&reader, top, "pick", contract->pick == PV_PICK_FIRST ? "first" : "last");
    return finish(&reader, top);
}

const char *type_meaning(struct arena *arena, const struct type *type)
{
    struct reader reader = {.arena = arena};
    struct node *top = container_node(arena, NODE_MAP);
    put_type(&reader, top, type);
    return finish(&reader, top);
}

const char *condition_meaning(struct arena *arena, const struct type *owner, const struct condition *condition)
{
    struct reader reader = {.arena = arena};
    struct node *top = condition_node(&reader, condition);
    if (condition->kind == PV_UNKNOWN_KEYS) {
        text_array known = {0}, patterns = {0};
        EACH (field, owner->members)
            APPEND(arena, known, (*field)->name);
        EACH (other, owner->conditions)
            if (other->pattern)
                APPEND(arena, patterns, other->pattern->automaton.base.name);
        put_list(&reader, top, "known", sorted_list(&reader, known));
        put_list(&reader, top, "patterns", sorted_list(&reader, patterns));
    }
    return finish(&reader, top);
}

const char *conditions_meaning(struct arena *arena, const struct type *type)
{
    text_array texts = {0};
    EACH (condition, type->conditions)
        APPEND(arena, texts, condition_meaning(arena, type, condition));
    sort_texts(texts);
    return join(arena, texts, "\n");
}

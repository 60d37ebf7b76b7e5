/* Conditions as JSON Schema's own keywords. */
#include "compiler/export/schema.h"

static const char *const form_names[] = {
    [PV_FORM_STRING] = "string", [PV_FORM_NUMBER] = "number", [PV_FORM_LIST] = "array", [PV_FORM_OBJECT] = "object"};

/* The keys, if all that the part asks of an object is to have them. */
static const char *required_keys(struct arena *arena, const struct member *part)
{
    const struct type *type = part->type;
    text_array keys = {0};
    if (type->kind != PV_KIND_OBJECT || !type->ignores_unknown || type->conditions.count || type->definition)
        return NULL;
    EACH (field, type->members) {
        if ((*field)->optional || !is_anything(*field))
            return NULL;
        APPEND(arena, keys, json_string(arena, (*field)->name));
    }
    return json_list_of(arena, keys);
}

static void put_for_form(struct schema_writer *writer, struct buffer *keywords, const struct condition *condition)
{
    const char *keys = condition->forms == PV_FORM_OBJECT && condition->parts.count == 1
                           ? required_keys(writer->arena, condition->parts.items[0])
                           : NULL;
    put_json(keywords, "required", keys);
    if (keys)
        return;
    put_json(keywords, "if", arena_format(writer->arena, "{\"type\":\"%s\"}", form_names[condition->forms]));
    put_json(keywords, "then",
             condition->parts.count == 1
                 ? schema_of_member(writer, condition->parts.items[0])
                 : arena_format(writer->arena, "{\"allOf\":%s}", schema_of_members(writer, condition->parts)));
}

static void put_dependent(struct schema_writer *writer, struct buffer *keywords, const struct condition *condition)
{
    struct buffer entry = {.arena = writer->arena};
    const char *keys = required_keys(writer->arena, condition->parts.items[0]);
    put_json(&entry, condition->key, keys ? keys : schema_of_member(writer, condition->parts.items[0]));
    put_json(keywords, keys ? "dependentRequired" : "dependentSchemas", json_object_of(&entry));
}

static void put_condition(struct schema_writer *writer, struct buffer *keywords, const struct condition *condition)
{
    static const char *const names[] = {[PV_ALL_OF] = "allOf",
                                        [PV_ANY_OF] = "anyOf",
                                        [PV_ONE_OF] = "oneOf",
                                        [PV_NOT] = "not",
                                        [PV_KEY_NAMES] = "propertyNames",
                                        [PV_CONTAINS] = "contains"};
    static const char *const branches[] = {"if", "then", "else"};
    member_array parts = condition->parts;
    if (condition->kind == PV_ALL_OF && condition->forms != PV_FORM_ANY) {
        put_for_form(writer, keywords, condition);
    } else if (condition->kind <= PV_ONE_OF) {
        put_json(keywords, names[condition->kind], schema_of_members(writer, parts));
    } else if (condition->kind == PV_IF) {
        for (size_t i = 0; i < COUNT(branches); i++)
            put_json(keywords, branches[i],
                     i && is_anything(parts.items[i]) ? NULL : schema_of_member(writer, parts.items[i]));
    } else if (condition->kind == PV_DEPENDENT) {
        put_dependent(writer, keywords, condition);
    } else if (condition->kind == PV_KEY_COUNT) {
        put_counts(keywords, "minProperties", "maxProperties", condition->count);
    } else if (condition->kind == PV_PREFIX) {
        put_json(keywords, "prefixItems", --parts.count ? schema_of_members(writer, parts) : NULL);
        put_json(keywords, "items", schema_of_member(writer, parts.items[parts.count]));
    } else {
        put_json(keywords, names[condition->kind], schema_of_member(writer, parts.items[0]));
    }
    if (condition->kind == PV_CONTAINS) {
        put_json(keywords, "minContains",
                 condition->count.min == 1 ? NULL : c_natural(writer->arena, condition->count.min));
        put_counts(keywords, "", "maxContains", (struct count_range){.max = condition->count.max});
    }
}

void write_key_conditions(struct schema_writer *writer, struct buffer *keywords, const struct type *type)
{
    struct buffer patterns = {.arena = writer->arena};
    const char *others = type->kind == PV_KIND_OBJECT && !type->ignores_unknown ? "false" : NULL;
    EACH (condition, type->conditions) {
        if (condition->kind == PV_PATTERN_KEYS)
            put_json(&patterns, condition->pattern->automaton.base.name,
                     schema_of_member(writer, condition->parts.items[0]));
        else if (condition->kind == PV_UNKNOWN_KEYS)
            others = schema_of_member(writer, condition->parts.items[0]);
    }
    put_json(keywords, "patternProperties", patterns.length ? json_object_of(&patterns) : NULL);
    put_json(keywords, "additionalProperties", others);
}

/* Each condition is a schema of its own in `allOf`, where its keywords cannot meet the type's. */
void write_conditions(struct schema_writer *writer, struct draft_schema *schema, const struct type *type)
{
    struct buffer keys = {.arena = writer->arena};
    if (type->kind != PV_KIND_OBJECT)
        write_key_conditions(writer, &keys, type);
    if (keys.length)
        APPEND(writer->arena, schema->all_of, json_object_of(&keys));
    EACH (condition, type->conditions) {
        struct buffer keywords = {.arena = writer->arena};
        if (condition->kind == PV_PATTERN_KEYS || condition->kind == PV_UNKNOWN_KEYS)
            continue;
        put_condition(writer, &keywords, condition);
        bool is_free = type->kind == PV_KIND_JSON && type->conditions.count == 1;
        bool is_combinator = condition->forms == PV_FORM_ANY && condition->kind != PV_ALL_OF &&
                             type->kind != PV_KIND_UNION && type->conditions.count == 1;
        if (is_free || is_combinator)
            buffer_format(&schema->keywords, "%s%s", schema->keywords.length ? "," : "", buffer_text(&keywords));
        else
            APPEND(writer->arena, schema->all_of, json_object_of(&keywords));
    }
}

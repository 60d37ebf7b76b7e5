/* A member's schema in any dialect. What the dialect cannot say of a type goes into the description. */
#include "compiler/export/schema.h"

#include "compiler/export/outline.h"
#include "compiler/plan/identifier.h"

#define USE_PROMPT "or describe the contract with `--as prompt`"

void put_json(struct buffer *members, const char *key, const char *json)
{
    if (!json)
        return;
    buffer_add(members, members->length ? "," : "");
    buffer_add_json_string(members, key, strlen(key));
    buffer_add_char(members, ':');
    buffer_add(members, json);
}

const char *json_object_of(struct buffer *members)
{
    return arena_format(members->arena, "{%s}", buffer_text(members));
}

const char *json_list_of(struct arena *arena, text_array items)
{
    return arena_format(arena, "[%s]", join(arena, items, ","));
}

const char *schema_of_members(struct schema_writer *writer, member_array members)
{
    text_array schemas = {0};
    EACH (member, members)
        APPEND(writer->arena, schemas, schema_of_member(writer, *member));
    return json_list_of(writer->arena, schemas);
}

static const char *write_place(struct schema_writer *writer, const struct member *member, bool null_is_absent);

/* Whether the decoder takes `null` for the field, as null or as absent. */
static bool reads_null(const struct schema_writer *writer, const struct type *object, const struct member *field)
{
    return field->nullable || !writer->studies[object->id].is_exact;
}

/* Where a dialect has no optional fields, or no more, one becomes required and nullable. */
static const char *write_field(struct schema_writer *writer, const struct type *object, const struct member *field,
                               bool *is_required)
{
    size_t most = writer->dialect->limits.optionals;
    bool must_come = !dialect_has(writer, HAS_OPTIONAL) ||
                     (most && (writer->tally.optionals >= most || (field->nullable && !field->preset)) &&
                      reads_null(writer, object, field));
    *is_required = !field->optional || must_come;
    writer->tally.optionals += !*is_required;
    if (!field->optional || !must_come)
        return schema_of_member(writer, field);
    if (!reads_null(writer, object, field))
        refuse_type(writer, field->type, field->span,
                    "an optional field where coercions are off: it sends `null` for a missing one",
                    "make the field `nullable`");
    return write_place(writer, field, true);
}

static void write_object(struct schema_writer *writer, struct draft_schema *schema, const struct type *type)
{
    struct arena *arena = writer->arena;
    struct buffer properties = {.arena = arena};
    text_array required = {0}, order = {0};
    EACH (each, type->members) {
        const struct member *field = *each;
        bool is_required;
        if (is_never(field) && !field->nullable && !dialect_has(writer, HAS_ALL))
            continue;
        put_json(&properties, field->name, write_field(writer, type, field, &is_required));
        APPEND(arena, order, json_string(arena, field->name));
        if (is_required)
            APPEND(arena, required, order.items[order.count - 1]);
        writer->tally.properties++;
        writer->tally.characters += strlen(field->name);
    }
    put_json(&schema->keywords, "properties", json_object_of(&properties));
    put_json(&schema->keywords, "required",
             required.count || !dialect_has(writer, HAS_OPTIONAL) ? json_list_of(arena, required) : NULL);
    put_json(&schema->keywords, "propertyOrdering",
             dialect_has(writer, NEEDS_ORDER) && order.count > 1 ? json_list_of(arena, order) : NULL);
    if (dialect_has(writer, HAS_ALL))
        write_key_conditions(writer, &schema->keywords, type);
    else
        put_json(&schema->keywords, "additionalProperties", "false");
}

static void write_map(struct schema_writer *writer, struct draft_schema *schema, const struct type *type)
{
    const struct member *key = type->members.items[0], *value = type->members.items[1];
    if (!dialect_has(writer, HAS_FREE_VALUES))
        refuse_type(writer, type, type->span, "a map",
                    "use a list of objects that each hold a key and a value, " USE_PROMPT);
    const char *names = dialect_has(writer, HAS_ALL) ? schema_of_member(writer, key) : NULL;
    if (!names)
        add_sentence(&writer->voice, &schema->sentences,
                     arena_format(writer->arena, "Each key is %s", word_type(&writer->voice, key->type)));
    else if (strcmp(names, "{\"type\":\"string\"}") != 0)
        put_json(&schema->keywords, "propertyNames", names);
    put_json(&schema->keywords, "additionalProperties",
             is_never(value) && !value->nullable ? "false" : schema_of_member(writer, value));
}

static bool are_alike(const struct member *left, const struct member *right)
{
    const struct type *type = left->type->shape ? left->type->shape : left->type,
                      *other = right->type->shape ? right->type->shape : right->type;
    return left->nullable == right->nullable &&
           (type == other || (type->kind == other->kind && type->kind <= PV_KIND_BOOLEAN));
}

/* Without `prefixItems`, a tuple of like items is a list. */
static void write_tuple(struct schema_writer *writer, struct draft_schema *schema, const struct type *type,
                        struct type *rest)
{
    rest->items.min = rest->items.max = (uint32_t)type->members.count;
    if (dialect_has(writer, HAS_TUPLES) || !type->members.count) {
        put_json(&schema->keywords, "prefixItems",
                 type->members.count ? schema_of_members(writer, type->members) : NULL);
        put_json(&schema->keywords, "items", dialect_has(writer, HAS_TUPLES) ? NULL : "{\"type\":\"null\"}");
        return;
    }
    struct member item = {.type = type->members.items[0]->type, .nullable = type->members.items[0]->nullable};
    struct count_range any = {.max = PV_UNBOUNDED};
    const struct type *first = item.type->shape ? item.type->shape : item.type;
    struct type loose = {.id = first->id,
                         .kind = first->kind,
                         .string = {any, any, .allow_blank = true},
                         .number.c_type = c_numbers,
                         .items = any};
    for (size_t i = 0; i < type->members.count; i++) {
        const struct member *place = type->members.items[i];
        if (!are_alike(place, type->members.items[0]))
            refuse_type(writer, type, type->span, "a tuple whose items differ in type", "use `fields`, " USE_PROMPT);
        item.type = place->type == item.type ? item.type : &loose;
        add_sentence(&writer->voice, &schema->sentences,
                     arena_format(writer->arena, "Item %zu is %s%s%s", i + 1, word_member(&writer->voice, place),
                                  place->description ? ": " : "", place->description ? place->description : ""));
    }
    put_json(&schema->keywords, "items", writer->studies[type->id].is_refused ? "{}" : schema_of_member(writer, &item));
}

static const char *json_type_of(const struct type *type)
{
    static const char *const of_node[] = {"null", "boolean", "number", "string", "array", "object"};
    static const char *const of_kind[] = {
        [PV_KIND_STRING] = "string",   [PV_KIND_INTEGER] = "integer", [PV_KIND_NUMBER] = "number",
        [PV_KIND_BOOLEAN] = "boolean", [PV_KIND_ENUM] = "string",     [PV_KIND_OBJECT] = "object",
        [PV_KIND_LIST] = "array",      [PV_KIND_TUPLE] = "array",     [PV_KIND_MAP] = "object",
        [PV_KIND_UNION] = NULL};
    return type->shape      ? json_type_of(type->shape)
           : type->constant ? of_node[type->constant->kind]
                            : of_kind[type->kind];
}

static void write_constant(struct schema_writer *writer, struct draft_schema *schema, const struct node *constant)
{
    const char *json = node_to_json(writer->arena, constant);
    writer->tally.characters += constant->length;
    if (constant->kind == NODE_NULL)
        return;
    if (dialect_has(writer, HAS_CONST))
        put_json(&schema->keywords, "const", json);
    else if (constant->kind != NODE_BOOLEAN)
        put_json(&schema->keywords, "enum", arena_format(writer->arena, "[%s]", json));
    else
        add_sentence(&writer->voice, &schema->sentences, arena_format(writer->arena, "Always %s", json));
}

static void write_alternatives(struct schema_writer *writer, struct draft_schema *schema, const struct type *type)
{
    member_array alternatives = alternatives_of(writer->arena, type);
    text_array values = {0};
    if (type->listed && dialect_has(writer, HAS_ALL)) {
        EACH (variant, type->variants)
            APPEND(writer->arena, values, node_to_json(writer->arena, variant->value->type->constant));
        put_json(&schema->keywords, "enum", json_list_of(writer->arena, values));
    } else if (alternatives.count) {
        put_json(&schema->keywords, "anyOf", schema_of_members(writer, alternatives));
        writer->tally.unions++;
    } else if (type->kind == PV_KIND_UNION && dialect_has(writer, HAS_ALL)) {
        put_json(&schema->keywords, "not", "{}");
    } else if (!dialect_has(writer, HAS_FREE_VALUES)) {
        refuse_type(writer, type, type->span, "a free-form value", "give it a type, " USE_PROMPT);
    }
}

static void write_list(struct schema_writer *writer, struct draft_schema *schema, const struct member *item,
                       struct type *rest)
{
    bool is_empty = is_never(item) && !item->nullable;
    rest->items.max = is_empty ? 0 : rest->items.max;
    put_json(&schema->keywords, "items", is_empty ? "{\"type\":\"null\"}" : schema_of_member(writer, item));
}

static void write_kind(struct schema_writer *writer, struct draft_schema *schema, const struct type *type,
                       struct type *rest)
{
    if (type->constant)
        write_constant(writer, schema, type->constant);
    else if (type->choices.count)
        write_choices(writer, schema, type);
    else if (type->kind == PV_KIND_STRING)
        write_string_limits(writer, schema, rest);
    else if (type->kind == PV_KIND_INTEGER || type->kind == PV_KIND_NUMBER)
        write_number_limits(writer, schema, rest);
    else if (type->kind == PV_KIND_OBJECT)
        write_object(writer, schema, type);
    else if (type->kind == PV_KIND_LIST)
        write_list(writer, schema, type->members.items[0], rest);
    else if (type->kind == PV_KIND_TUPLE)
        write_tuple(writer, schema, type, rest);
    else if (type->kind == PV_KIND_MAP)
        write_map(writer, schema, type);
    else if (type->kind == PV_KIND_UNION || (type->kind == PV_KIND_JSON && !dialect_has(writer, HAS_ALL)))
        write_alternatives(writer, schema, type);
    else if (type->kind == PV_KIND_NEVER)
        put_json(&schema->keywords, "not", "{}");
    if (is_container(type))
        write_item_limits(writer, schema, rest);
}

static void write_type(struct schema_writer *writer, struct draft_schema *schema, const struct type *type, bool or_null)
{
    struct arena *arena = writer->arena;
    if (type->constant && type->constant->kind >= NODE_LIST && !dialect_has(writer, HAS_ALL))
        type = type->shape;
    struct type rest = with_plain_bounds(arena, type);
    const char *json_type = json_type_of(type);
    put_json(&schema->keywords, "type",
             json_type ? arena_format(arena, or_null ? "[\"%s\",\"null\"]" : "\"%s\"", json_type) : NULL);
    write_kind(writer, schema, type, &rest);
    const char *limits = word_limits(&writer->voice, &rest);
    add_sentence(&writer->voice, &schema->sentences, *limits ? arena_format(arena, "Limits: %s", limits) : NULL);
    if (dialect_has(writer, HAS_ALL))
        write_conditions(writer, schema, type);
    else if (type->kind != PV_KIND_JSON || !alternatives_of(arena, type).count ||
             type->conditions.items->kind == PV_ONE_OF)
        add_condition_sentences(&writer->voice, &schema->sentences, type);
    add_rule_sentences(&writer->voice, &schema->sentences, type);
    put_json(&schema->keywords, "allOf", schema->all_of.count ? json_list_of(arena, schema->all_of) : NULL);
}

static const char *defined_name(struct schema_writer *writer, const struct type *type)
{
    void **name = map_place(writer->arena, &writer->names, &type->id, sizeof type->id);
    if (!*name) {
        const char *stem = identifier_part(writer->arena, name_of_type(writer->survey, type));
        *name = arena_format(writer->arena, "%s", stem);
        for (size_t suffix = 2; map_add(writer->arena, &writer->taken_names, *name, *name); suffix++)
            *name = arena_format(writer->arena, "%s_%zu", stem, suffix);
        APPEND(writer->arena, writer->defined, type);
        writer->tally.characters += strlen(*name);
    }
    return *name;
}

/* The description goes first, since it is about all that follows. */
static void put_draft(struct schema_writer *writer, struct buffer *whole, const char *description,
                      struct draft_schema *schema)
{
    text_array sentences = {0};
    const char *trimmed = description
                              ? arena_copy(writer->arena, description,
                                           (size_t)(pv_trim_end(description, strchr(description, '\0')) - description))
                              : NULL;
    add_sentence(&writer->voice, &sentences, trimmed);
    EACH (sentence, schema->sentences)
        APPEND(writer->arena, sentences, *sentence);
    if (sentences.count)
        put_json(whole, "description",
                 json_string(writer->arena, schema->sentences.count ? join(writer->arena, sentences, " ") : trimmed));
    buffer_add(whole, whole->length && schema->keywords.length ? "," : "");
    buffer_add(whole, buffer_text(&schema->keywords));
}

static void write_absence(struct schema_writer *writer, struct draft_schema *schema, const struct member *member,
                          bool null_is_absent)
{
    const char *preset = member->preset ? node_to_json(writer->arena, member->preset) : NULL;
    if (dialect_has(writer, HAS_ALL))
        put_json(&schema->keywords, "default", preset);
    else if (preset && (member->preset->kind != NODE_NULL || !null_is_absent))
        add_sentence(&writer->voice, &schema->sentences,
                     arena_format(writer->arena, "Default%s: %s",
                                  null_is_absent && !member->nullable ? " for null" : "", preset));
    else if (null_is_absent)
        add_sentence(&writer->voice, &schema->sentences, "Null if there is no such information");
}

static void put_member(struct schema_writer *writer, struct buffer *whole, const struct member *member,
                       bool null_is_absent, bool is_reference)
{
    struct arena *arena = writer->arena;
    const struct type *type = member->type;
    struct draft_schema schema = {.keywords.arena = arena};
    const char *description = own_description(member, is_reference);
    bool or_null = (member->nullable || null_is_absent) && !(type->constant && type->constant->kind == NODE_NULL) &&
                   !is_anything(member);
    bool is_plain = type->kind <= PV_KIND_BOOLEAN && !type->choices.count && !type->conditions.count && !is_reference;
    bool is_only_null = or_null && is_never(member);
    if (is_only_null)
        put_json(&schema.keywords, "type", "\"null\"");
    else if (is_reference)
        put_json(&schema.keywords, "$ref", arena_format(arena, "\"#/$defs/%s\"", defined_name(writer, type)));
    else
        write_type(writer, &schema, type, or_null && is_plain);

    /* No provider takes a keyword beside `$ref`. */
    bool needs_wrapper = is_reference && (description || member->preset) && !dialect_has(writer, HAS_ALL);
    if (((or_null && !is_plain) || needs_wrapper) && !is_only_null) {
        const char *inner = json_object_of(&schema.keywords);
        schema.keywords.length = 0;
        put_json(&schema.keywords, "anyOf",
                 arena_format(arena, "[%s%s]", inner, or_null ? ",{\"type\":\"null\"}" : ""));
    }
    writer->tally.unions += or_null || needs_wrapper;
    write_absence(writer, &schema, member, null_is_absent);
    put_draft(writer, whole, description, &schema);
}

static const char *write_place(struct schema_writer *writer, const struct member *member, bool null_is_absent)
{
    struct buffer whole = {.arena = writer->arena};
    const struct type *type = member->type;
    put_member(writer, &whole, member, null_is_absent,
               is_shared(writer->survey, type) || (dialect_has(writer, HAS_ALL) && type->definition));
    return json_object_of(&whole);
}

const char *schema_of_member(struct schema_writer *writer, const struct member *member)
{
    return write_place(writer, member, false);
}

const char *schema_document(struct schema_writer *writer, const struct member *member, struct buffer head)
{
    struct buffer definitions = {.arena = writer->arena};
    writer->defined.count = 0;
    writer->names = writer->taken_names = (struct map){0};
    put_member(writer, &head, member, false, false);
    for (size_t i = 0; i < writer->defined.count; i++) {
        const struct type *type = writer->defined.items[i];
        struct buffer definition = {.arena = writer->arena};
        put_member(writer, &definition, member_for(writer->arena, type), false, false);
        put_json(&definitions, defined_name(writer, type), json_object_of(&definition));
    }
    put_json(&head, "$defs", definitions.length ? json_object_of(&definitions) : NULL);
    return json_object_of(&head);
}

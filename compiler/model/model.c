#include "compiler/model/model.h"

struct type *new_type(struct arena *arena, struct contract *contract, enum pv_kind kind, struct span span)
{
    struct type *type = NEW(arena, struct type);
    *type = (struct type){.id = contract->types.count, .kind = kind, .span = span};
    type->string.length = type->string.bytes = type->items = (struct count_range){0, PV_UNBOUNDED, span, span};
    for (size_t i = 0; i < c_number_count && !type->number.c_type; i++)
        if (c_numbers[i].kind == kind)
            type->number.c_type = &c_numbers[i];
    APPEND(arena, contract->types, type);
    return type;
}

struct member *new_member(struct arena *arena, struct contract *contract, const char *name, struct span span)
{
    struct member *member = NEW(arena, struct member);
    *member = (struct member){.id = contract->members.count, .name = name, .span = span};
    APPEND(arena, contract->members, member);
    return member;
}

struct member *find_field(const struct type *object, const char *name)
{
    EACH (field, object->members)
        if ((*field)->name && strcmp((*field)->name, name) == 0)
            return *field;
    return NULL;
}

bool is_container(const struct type *type)
{
    return type->kind >= PV_KIND_OBJECT;
}

bool is_untagged(const struct type *type)
{
    return type->kind == PV_KIND_UNION && !type->tag;
}

bool has_items(const struct type *type)
{
    return type->kind == PV_KIND_LIST || type->kind == PV_KIND_MAP;
}

struct member *item_of(const struct type *type)
{
    return type->members.items[type->members.count - 1];
}

bool is_on_whole_value(const struct condition *condition)
{
    return condition->kind <= PV_DEPENDENT;
}

static bool matches_a_key(const struct pattern *pattern, const struct member *field)
{
    EACH (alias, field->aliases)
        if (pv_automaton_accepts(&pattern->automaton, (*alias)->text, (*alias)->length))
            return true;
    return pv_automaton_accepts(&pattern->automaton, field->name, strlen(field->name));
}

static bool looks_at_fields(const struct type *object, const struct condition *condition)
{
    for (size_t i = 0; condition->pattern && i < object->members.count; i++)
        if (matches_a_key(condition->pattern, object->members.items[i]))
            return true;
    return is_on_whole_value(condition) || (condition->kind == PV_KEY_COUNT && condition->count.min);
}

bool is_read_exactly(const struct type *type)
{
    EACH (condition, type->conditions)
        if (type->kind != PV_KIND_OBJECT || looks_at_fields(type, condition))
            return true;
    return false;
}

member_array parts_read_by(struct arena *arena, const struct type *type)
{
    member_array parts = {0};
    EACH (member, type->members)
        APPEND(arena, parts, *member);
    EACH (variant, type->variants)
        APPEND(arena, parts, variant->wire);
    EACH (condition, type->conditions)
        EACH (part, condition->parts)
            APPEND(arena, parts, *part);
    return parts;
}

unsigned forms_of_member(const struct member *member)
{
    return (member->type ? member->type->forms : PV_FORM_ANY) | (member->nullable ? PV_FORM_NULL : 0U);
}

bool has_tool_arguments(const struct contract *contract)
{
    return contract->root->type->content && !contract->root->type->conditions.count;
}

bool has_sensitive_part(const struct contract *contract)
{
    EACH (member, contract->members)
        if ((*member)->sensitive)
            return true;
    return false;
}

bool may_lack_value(const struct member *member)
{
    return member->nullable || (member->optional && !member->preset);
}

static uint64_t least(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

uint32_t most_bytes_of(const struct type *type)
{
    const struct string_limits *string = &type->string;
    const struct pattern *pattern = string->pattern;
    uint64_t characters = least(string->length.max, pattern ? pattern->longest : PV_UNBOUNDED);
    uint64_t width = string->format || (pattern && pattern->is_ascii) ? 1 : 4;
    return (uint32_t)least(least(characters * width, string->bytes.max),
                           string->format ? string->format->longest : PV_UNBOUNDED);
}

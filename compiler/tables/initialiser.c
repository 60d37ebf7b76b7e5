/* A value in the host's layout, as a C initialiser. */
#include "compiler/tables/tables.h"

static const char *braced(struct arena *arena, text_array items)
{
    return arena_format(arena, "{%s}", items.count ? join(arena, items, ", ") : "0");
}

static void add_member(struct tables *tables, text_array *items, const struct member *member, const char *base)
{
    struct arena *arena = tables->arena;
    const struct member_plan *place = member_plan(tables->plan, member);
    const char *c_type = type_plan(tables->plan, member->type)->c_type;
    const void *value = base + place->offset;
    if (place->null_name && base[place->null_offset])
        APPEND(arena, *items, arena_format(arena, ".%s = true", place->null_name));
    if (place->has_name && !base[place->has_offset])
        return;
    if (place->has_name)
        APPEND(arena, *items, arena_format(arena, ".%s = true", place->has_name));
    if (place->is_boxed)
        memcpy(&value, base + place->offset, sizeof value);
    if (c_type)
        APPEND(arena, *items,
               arena_format(arena, ".%s = %s%s", place->path,
                            place->is_boxed ? arena_format(arena, "&(const %s)", c_type) : "",
                            initialiser(tables, member->type, value)));
}

const char *whole_initialiser(struct tables *tables, const struct member *member, const void *base)
{
    text_array items = {0};
    if (!member_plan(tables->plan, member)->has_holder)
        return initialiser(tables, member->type, base);
    if (member_plan(tables->plan, member)->key)
        add_member(tables, &items, member_plan(tables->plan, member)->key, base);
    add_member(tables, &items, member, base);
    return braced(tables->arena, items);
}

static const char *list_initialiser(struct tables *tables, const struct type *type, const struct pv_list *list)
{
    const struct member *item = item_of(type);
    size_t size = (size_t)member_plan(tables->plan, item)->whole[HOST_WORD].size;
    text_array items = {0};
    if (!list->count)
        return "{NULL, 0}";
    for (size_t i = 0; i < list->count; i++)
        APPEND(tables->arena, items, whole_initialiser(tables, item, (const char *)list->items + i * size));
    return arena_format(tables->arena, "{(const %s[])%s, %zu}", whole_c_type(tables->plan, item),
                        braced(tables->arena, items), list->count);
}

static const char *number_initialiser(struct arena *arena, const struct c_number *c_type, const void *value)
{
    uint64_t bits = pv_load_unsigned(value, c_type->size), sign = UINT64_C(1) << (c_type->size * 8 - 1);
    if (c_type->kind == PV_KIND_NUMBER)
        return c_real(arena, bits, c_type->size);
    return c_type->is_unsigned ? c_natural(arena, bits) : c_integer(arena, (int64_t)((bits ^ sign) - sign));
}

const char *initialiser(struct tables *tables, const struct type *type, const void *value)
{
    struct arena *arena = tables->arena;
    const struct pv_string *string = value;
    text_array items = {0};
    switch (type->kind) {
    case PV_KIND_STRING:
    case PV_KIND_JSON:
        return arena_format(arena, "{%s, %zu}", c_string(arena, string->text, string->length), string->length);
    case PV_KIND_INTEGER:
    case PV_KIND_NUMBER:
        return number_initialiser(arena, type->number.c_type, value);
    case PV_KIND_BOOLEAN:
        return *(const bool *)value ? "true" : "false";
    case PV_KIND_ENUM:
        return type_plan(tables->plan, type)->constants.items[*(const uint32_t *)value - 1];
    case PV_KIND_LIST:
    case PV_KIND_MAP:
        return list_initialiser(tables, type, value);
    case PV_KIND_UNION: {
        const struct member *chosen = type->variants.items[*(const uint32_t *)value - 1].value;
        APPEND(arena, items, arena_format(arena, ".kind = %s", member_plan(tables->plan, chosen)->constant));
        add_member(tables, &items, chosen, value);
        return braced(arena, items);
    }
    default:
        EACH (member, type->members)
            add_member(tables, &items, *member, value);
        return braced(arena, items);
    }
}

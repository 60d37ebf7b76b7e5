/* Reads stored values and their parts into the machine. */
#include "runtime/rules/operations.h"

PV_INLINE void load_text(struct pv_value *value, const char *text, size_t length)
{
    value->kind = PV_VALUE_TEXT;
    value->as.text.text = text;
    value->as.text.length = length;
}

PV_INLINE void load_integer(struct pv_value *value, const struct pv_number_type *number, const void *at)
{
    size_t size = number->base.size;
    uint64_t sign = number->flags & PV_UNSIGNED ? 0 : UINT64_C(1) << (size * 8 - 1);
    pv_set(value, !sign && size == 8 ? PV_VALUE_UINT : PV_VALUE_INT,
           (int64_t)((pv_load_unsigned(at, size) ^ sign) - sign));
}

PV_INLINE void load_choice(struct pv_value *value, const struct pv_type *type, size_t index)
{
    const struct pv_name *name = &((const struct pv_enum_type *)type)->names.entries[index];
    load_text(value, name->text, name->length);
}

/* A constant is not stored, but its shape allows one value only. */
static void load_constant(struct pv_value *value, const struct pv_const_type *constant)
{
    const struct pv_number_type *number = (const struct pv_number_type *)constant->shape;
    char first = constant->json.text[0];
    if (first == '"') {
        load_choice(value, constant->shape, 0);
    } else if (first != '-' && !pv_is_digit(first)) {
        pv_set(value, first == 'n' ? PV_VALUE_NULL : PV_VALUE_BOOL, first == 't');
    } else if (number->base.kind == PV_KIND_INTEGER) {
        pv_set(value, PV_VALUE_INT, number->choices ? number->choices[0] : number->min.integer);
    } else {
        value->kind = PV_VALUE_DOUBLE;
        value->as.real = number->min.real;
    }
}

/* The value is there, and is no union. */
PV_INLINE void load_plain_value(struct pv_value *value, const struct pv_type *type, const void *at)
{
    switch (type->kind) {
    case PV_KIND_STRING:
        load_text(value, ((const struct pv_string *)at)->text, ((const struct pv_string *)at)->length);
        break;
    case PV_KIND_INTEGER:
        load_integer(value, (const struct pv_number_type *)type, at);
        break;
    case PV_KIND_NUMBER:
        value->kind = PV_VALUE_DOUBLE;
        value->as.real = type->size == sizeof(float) ? (double)*(const float *)at : *(const double *)at;
        break;
    case PV_KIND_BOOLEAN:
        pv_set(value, PV_VALUE_BOOL, *(const bool *)at);
        break;
    case PV_KIND_ENUM:
        load_choice(value, type, (size_t)pv_load_unsigned(at, type->size) - 1);
        break;
    case PV_KIND_CONST:
        load_constant(value, (const struct pv_const_type *)type);
        break;
    default:
        value->kind = PV_VALUE_STORED;
        value->as.stored.type = type;
        value->as.stored.at = at;
    }
}

void pv_load_value(struct pv_value *value, const struct pv_type *type, const void *at)
{
    while (at && type->kind == PV_KIND_UNION) {
        const struct pv_member *variant = pv_stored_variant(type, at);
        type = variant->type;
        at = pv_member_value(variant, at);
    }
    if (at)
        load_plain_value(value, type, at);
    else
        pv_set(value, PV_VALUE_NULL, 0);
}

static struct pv_value *load_member(struct pv_value *value, const struct pv_member *member, const char *base)
{
    if (!PV_SMALL && !(member->flags & (PV_HAS_FLAG | PV_BOXED)) && member->type->kind != PV_KIND_UNION) {
        load_plain_value(value, member->type, base + member->offset);
        return value;
    }
    const void *at = pv_member_value(member, base);
    if (!at && !(member->flags & PV_NULL_FLAG ? base[member->null_offset] != 0 : member->flags & PV_NULLABLE))
        return pv_set(value, PV_VALUE_FAULT, PV_ABSENT);
    pv_load_value(value, member->type, at);
    return value;
}

size_t pv_count_items(const struct pv_value *whole)
{
    if (whole->kind == PV_VALUE_LIST)
        return whole->as.list.count;
    if (whole->as.stored.type->kind == PV_KIND_TUPLE)
        return ((const struct pv_tuple_type *)whole->as.stored.type)->count;
    return pv_stored_list(whole->as.stored.at).count;
}

void pv_load_item(struct pv_value *item, const struct pv_value *whole, size_t index)
{
    const struct pv_type *type = whole->as.stored.type;
    if (whole->kind == PV_VALUE_LIST)
        *item = whole->as.list.items[index];
    else if (type->kind == PV_KIND_TUPLE)
        load_member(item, &((const struct pv_tuple_type *)type)->items[index], whole->as.stored.at);
    else if (type->kind == PV_KIND_MAP)
        load_member(item, &((const struct pv_map_type *)type)->key, pv_stored_entry(type, whole->as.stored.at, index));
    else
        load_member(item, &((const struct pv_list_type *)type)->item,
                    pv_stored_entry(type, whole->as.stored.at, index));
}

struct pv_value *pv_op_field(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    const struct pv_object_type *object = (const struct pv_object_type *)top->as.stored.type;
    return load_member(top, &object->fields[operand->integer], top->as.stored.at);
}

struct pv_value *pv_op_field_of(PV_OPERANDS)
{
    const struct pv_value *whole = &machine->slots[operand->part.slot];
    if (whole->kind != PV_VALUE_STORED)
        return pv_set(top + 1, PV_VALUE_FAULT, PV_ABSENT); /* a variable is never a fault, but may be null */
    const struct pv_object_type *object = (const struct pv_object_type *)whole->as.stored.type;
    return load_member(top + 1, &object->fields[operand->part.index], whole->as.stored.at);
}

static struct pv_value *look_up_in_map(struct pv_machine *machine, struct pv_value *map, const struct pv_value *name)
{
    for (size_t i = 0, count = pv_count_items(map); i < count && pv_charge(machine, 1); i++) {
        struct pv_value key;
        pv_load_item(&key, map, i);
        if (pv_are_equal(machine, &key, name))
            return load_member(map, pv_member_at(map->as.stored.type, i),
                               pv_stored_entry(map->as.stored.type, map->as.stored.at, i));
    }
    return pv_set(map, PV_VALUE_FAULT, PV_ABSENT);
}

struct pv_value *pv_op_lookup(PV_OPERANDS)
{
    struct pv_value *whole = top - 1;
    if (pv_are_unusable(whole))
        return whole;
    if (whole->as.stored.type->kind == PV_KIND_MAP)
        return look_up_in_map(machine, whole, top);
    const struct pv_object_type *object = (const struct pv_object_type *)whole->as.stored.type;
    struct pv_token name = pv_token_of(top->as.text.text, top->as.text.length);
    const struct pv_name *key = pv_find_name(&object->keys, &name);
    if (!key || pv_is_alias(&object->keys, key))
        return pv_set(whole, PV_VALUE_FAULT, PV_ABSENT);
    return load_member(whole, &object->fields[key->index], whole->as.stored.at);
}

struct pv_value *pv_op_index(PV_OPERANDS)
{
    struct pv_value *list = top - 1;
    if (pv_are_unusable(list))
        return list;
    if ((uint64_t)top->as.integer >= pv_count_items(list))
        return pv_set(list, PV_VALUE_FAULT, PV_ABSENT);
    pv_load_item(list, list, (size_t)top->as.integer);
    return list;
}

struct pv_value *pv_op_present(PV_OPERANDS)
{
    if (top->kind == PV_VALUE_FAULT && top->as.integer != PV_ABSENT)
        return top;
    return pv_set(top, PV_VALUE_BOOL, top->kind < PV_VALUE_NULL);
}

struct pv_value *pv_op_size(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    if (top->kind != PV_VALUE_TEXT)
        return pv_set(top, PV_VALUE_INT, (int64_t)pv_count_items(top));
    pv_charge(machine, top->as.text.length / PV_BYTES_PER_STEP);
    return pv_set(top, PV_VALUE_INT, (int64_t)pv_utf8_count(top->as.text.text, top->as.text.length));
}

/* The parts of a stored value, by its table. */
#ifndef PV_STORED_H
#define PV_STORED_H

#include "runtime/engine/tables.h"

/* Of a list or a map. */
PV_INLINE struct pv_list pv_stored_list(const void *value)
{
    struct pv_list list;
    memcpy(&list, value, sizeof list);
    return list;
}

/* The struct that holds a list's item, or a map's key and value. */
PV_INLINE char *pv_stored_entry(const struct pv_type *type, const void *value, size_t index)
{
    size_t size = type->kind == PV_KIND_MAP ? ((const struct pv_map_type *)type)->item_size
                                            : ((const struct pv_list_type *)type)->item_size;
    return (char *)pv_stored_list(value).items + index * size;
}

PV_INLINE const struct pv_member *pv_stored_variant(const struct pv_type *type, const void *value)
{
    const struct pv_union_type *choice = (const struct pv_union_type *)type;
    return &choice->variants[pv_load_unsigned(value, choice->kind_size) - 1];
}

/* The member for an entry of an object, tuple, list or map. */
PV_INLINE const struct pv_member *pv_member_at(const struct pv_type *type, size_t index)
{
    if (type->kind == PV_KIND_OBJECT)
        return &((const struct pv_object_type *)type)->fields[index];
    if (type->kind == PV_KIND_TUPLE)
        return &((const struct pv_tuple_type *)type)->items[index];
    return type->kind == PV_KIND_MAP ? &((const struct pv_map_type *)type)->value
                                     : &((const struct pv_list_type *)type)->item;
}

#endif

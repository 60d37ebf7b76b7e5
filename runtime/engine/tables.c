#include "runtime/engine/tables.h"

const char *pv_choice_name(const struct pv_names *names, size_t constant)
{
    return constant - 1 < names->count ? names->entries[constant - 1].text : NULL;
}

uint64_t pv_load_unsigned(const void *slot, size_t size)
{
    union pv_unsigned value;
    if (!PV_SMALL && size == 8) {
        memcpy(&value, slot, 8);
        return value.wide;
    }
    pv_copy(&value, slot, size);
    return size == 1 ? value.byte : size == 2 ? value.half : size == 4 ? value.word : value.wide;
}

const void *pv_member_value(const struct pv_member *member, const void *base)
{
    const char *bytes = base;
    const void *value = bytes + member->offset;
    if (member->flags & PV_HAS_FLAG && !bytes[member->has_offset])
        return NULL;
    if (member->flags & PV_BOXED)
        memcpy(&value, bytes + member->offset, sizeof value);
    return value;
}

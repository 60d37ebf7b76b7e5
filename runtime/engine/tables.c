#include "runtime/engine/tables.h"

uint32_t pv_hash_name(uint32_t hash, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * UINT32_C(16777619);
    return hash;
}

const struct pv_name *pv_find_name(const struct pv_names *names, const struct pv_token *token)
{
    const struct pv_name *name = names->entries;
    if (PV_SMALL || !names->slots) {
        for (size_t left = (size_t)names->count + names->alias_count; left; left--, name++)
            if (pv_token_equals(token, name->text, name->length))
                return name;
        return NULL;
    }
    uint32_t hash = PV_HASH_SEED;
    for (struct pv_pieces pieces = pv_pieces_of(token); pv_next_piece(&pieces);)
        hash = pv_hash_name(hash, pieces.text, pieces.length);
    for (uint16_t entry; (entry = names->slots[hash & names->slot_mask]) != 0; hash++)
        if (pv_token_equals(token, name[entry - 1].text, name[entry - 1].length))
            return &name[entry - 1];
    return NULL;
}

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

/* Looks keys and enum values up. */
#include "runtime/engine/tables.h"

enum { LONGEST_HASHED = 256 };

uint32_t pv_hash_name(const char *text, size_t length)
{
    /* The part of this that starts `length` bytes before its zeros masks the head. */
    static const int8_t ones[2 * PV_NAME_HEAD] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                                  -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const char *mask = (const char *)ones + PV_NAME_HEAD - (length < PV_NAME_HEAD ? length : PV_NAME_HEAD);
    uint64_t first = (pv_load_word(text) & pv_load_word(mask)) * odd;
    uint64_t second = (pv_load_word(text + 8) & pv_load_word(mask + 8)) * (odd * odd);
    uint64_t third = (pv_load_word(text + 16) & pv_load_word(mask + 16)) * (odd * odd * odd);
    uint64_t hash = first + (second >> 16 | second << 48) + (third >> 48 | third << 16) +
                    (pv_load_word(text + 24) & pv_load_word(mask + 24));
    for (size_t i = PV_NAME_HEAD; i < length; i++)
        hash = (hash ^ hash >> 32 ^ (uint8_t)text[i]) * odd;
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}

const struct pv_name *pv_find_text(const struct pv_names *names, const char *text, size_t length)
{
    const struct pv_name *name = names->entries;
    if (!names->slots) {
        for (size_t left = (size_t)names->count + names->alias_count; left; left--, name++)
            if (name->length == length && memcmp(name->text, text, length) == 0)
                return name;
        return NULL;
    }
    for (uint32_t hash = pv_hash_name(text, length), entry; (entry = names->slots[hash & names->slot_mask]) != 0;
         hash++)
        if (name[entry - 1].length == length && memcmp(name[entry - 1].text, text, length) == 0)
            return &name[entry - 1];
    return NULL;
}

const struct pv_name *pv_find_name(const struct pv_names *names, const struct pv_token *token)
{
#if !PV_SMALL
    if (!names->slots && pv_is_verbatim(token))
        return pv_find_text(names, token->inside.at, pv_token_size(token));
    char decoded[LONGEST_HASHED];
    size_t length = pv_token_copy(token, memset(decoded, 0, PV_NAME_HEAD), sizeof decoded);
    if (length <= sizeof decoded)
        return pv_find_text(names, decoded, length);
#endif
    const struct pv_name *name = names->entries;
    for (size_t left = (size_t)names->count + names->alias_count; left; left--, name++)
        if (pv_token_equals(token, name->text, name->length))
            return name;
    return NULL;
}

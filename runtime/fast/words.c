#include "runtime/fast/words.h"

#include "runtime/fast/strings.h"

const char *pv_past_choice(struct pv_scan *scan, const char *at, const struct pv_names *names, void *slot, size_t size)
{
    struct pv_token token;
    const struct pv_name *name = pv_take_name(scan, &at, &token) ? pv_find_name(names, &token) : NULL;
    if (!name)
        return NULL;
    pv_store_unsigned(slot, name->index + 1, size);
    return at;
}

const char *pv_search_for_key(const struct pv_scan *scan, const char *at, const char *key, size_t length)
{
    for (; at < scan->end; at += 16) {
        const char *text = pv_window(scan, at);
        uint32_t starts = pv_bytes_mask(pv_bytes_are(pv_bytes_load(text), key[0])) &
                          pv_bytes_mask(pv_bytes_are(pv_bytes_load(text + length - 1), '"'));
        for (; starts; starts &= starts - 1) {
            const char *start = at + pv_trailing_zeros(starts), *value = start + length;
            if (pv_starts_with(text + (start - at), key, length) && pv_take_colon(scan, &value))
                return value;
        }
    }
    return NULL;
}

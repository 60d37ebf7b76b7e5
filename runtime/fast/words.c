#include "runtime/fast/words.h"

#include "runtime/fast/walk.h"

const char *pv_past_choice(struct pv_scan *scan, const char *at, const struct pv_names *names, void *slot, size_t size)
{
    struct pv_string text;
    const struct pv_name *name = pv_take_name(scan, &at, &text) ? pv_find_text(names, text.text, text.length) : NULL;
    if (!name)
        return NULL;
    pv_store_unsigned(slot, name->index + 1, size);
    return at;
}

/* Passes over the members before the key. */
static const char *walk_to_key(struct pv_scan *scan, const char *at, const char *key, size_t length, unsigned depth)
{
    while (!pv_take_text(scan, &at, key, length))
        if (!(at = pv_past_json(scan, at, NULL, depth + 1)) || !pv_take_colon(scan, &at) ||
            !(at = pv_past_json(scan, at, NULL, depth + 1)) || pv_take_sequel(scan, &at, '}', depth) != PV_ANOTHER)
            return NULL;
    return pv_take_colon(scan, &at) ? at : NULL;
}

/* Until another object opens, the first such key is most likely this object's. */
const char *pv_search_for_key(struct pv_scan *scan, const char *first, const char *key, size_t length, unsigned depth)
{
    for (const char *at = first; at < scan->end; at += 16) {
        const char *text = pv_window(scan, at);
        pv_bytes bytes = pv_bytes_load(text);
        uint32_t braces = pv_bytes_mask(pv_bytes_are(bytes, '{'));
        uint32_t starts = pv_bytes_mask(pv_bytes_are(bytes, '"')) & (braces - 1) & ~braces &
                          pv_bytes_mask(pv_bytes_are(pv_bytes_load(text + length - 1), '"'));
        for (; starts; starts &= starts - 1) {
            const char *value = at + pv_trailing_zeros(starts) + length;
            if (pv_starts_with(text + pv_trailing_zeros(starts), key, length) && pv_take_colon(scan, &value))
                return value;
        }
        if (braces)
            return walk_to_key(scan, first, key, length, depth);
    }
    return NULL;
}

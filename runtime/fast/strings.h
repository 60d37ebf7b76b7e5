/* Strings on the fast path: each is copied to the arena while it is scanned. */
#ifndef PV_STRINGS_H
#define PV_STRINGS_H

#include "runtime/fast/scan.h"

/* A string that was decoded to the arena's low end, with room for a terminator, but not yet kept. */
struct pv_copied {
    const char *end; /* after its closing quote; NULL to decline */
    size_t length;
};

/* `at` follows the opening quote. `lexing` is an enum pv_backslashes. */
struct pv_copied pv_copy_string(struct pv_scan *scan, const char *at, unsigned lexing);

/* The same with no call, if the string is plain ASCII and shorter than 32 bytes. All that follows waits for its length,
 * so that comes from the quotes alone, and the other test is made beside it. */
PV_INLINE struct pv_copied pv_copy_short_string(struct pv_scan *scan, const char *at, const char *text, unsigned lexing)
{
    char *to = scan->arena.low;
    if (PV_LIKELY(pv_arena_room(&scan->arena) >= 32)) {
        pv_bytes first = pv_bytes_load(text), second = pv_bytes_load(text + 16);
        uint64_t quotes = pv_bytes_mask_32(pv_bytes_are(first, '"'), pv_bytes_are(second, '"'));
        uint64_t others = pv_bytes_mask_32(pv_bytes_unusual(first), pv_bytes_unusual(second)) | UINT64_C(1) << 32;
        pv_bytes_store(to, first);
        pv_bytes_store(to + 16, second);
        if (PV_LIKELY(quotes & (others - 1) & ~others)) {
            struct pv_copied copied = {at + 1 + pv_trailing_zeros(quotes), pv_trailing_zeros(quotes)};
            return copied;
        }
    }
    return pv_copy_string(scan, at, lexing);
}

/* Decodes a key or an enum value for pv_find_text. It stays only until the arena is used again. */
PV_INLINE bool pv_take_name(struct pv_scan *scan, const char **at, struct pv_string *name)
{
    const char *text = pv_window(scan, *at);
    if (text[0] != '"')
        return false;
    struct pv_copied copied = pv_copy_short_string(scan, *at + 1, text + 1, PV_BACKSLASHES_JSON);
    name->text = scan->arena.low;
    name->length = copied.length;
    return pv_resume(at, copied.end);
}

/* By a text's first byte, whether it may be blank. */
extern const bool pv_may_start_blank[256];

/* Whether the length in bytes and the first byte show that a terminated text is within its limits. */
PV_INLINE bool pv_clearly_fits(const struct pv_scan *scan, const struct pv_string_type *type, const char *text,
                               size_t length)
{
    size_t least = type->min_length > 1 && scan->non_ascii ? (size_t)type->min_length * 4 : type->min_length;
    return length >= least && length <= type->max_length && length <= type->max_bytes &&
           (type->allow_blank || !pv_may_start_blank[(uint8_t)text[0]]);
}

bool pv_text_fits(const struct pv_string_type *type, const char *text, size_t length);
bool pv_text_matches(const struct pv_matcher *matcher, const char *text, size_t length);

PV_INLINE bool pv_take_string(struct pv_scan *scan, const char **at, const struct pv_string_type *type,
                              struct pv_string *out)
{
    const char *text = pv_window(scan, *at);
    if (text[0] != '"')
        return false;
    /* A text whose length varies round 32 would make the shortcut a gamble. */
    bool is_long = type->format || (type->max_length > 32 && type->max_length != PV_UNBOUNDED);
    struct pv_copied copied = is_long ? pv_copy_string(scan, *at + 1, type->base.lexing)
                                      : pv_copy_short_string(scan, *at + 1, text + 1, type->base.lexing);
    if (!pv_resume(at, copied.end))
        return false;
    char *kept = scan->arena.low;
    scan->arena.low += copied.length + 1;
    kept[copied.length] = '\0';
    out->text = kept;
    out->length = copied.length;
    if (PV_UNLIKELY(!pv_clearly_fits(scan, type, kept, copied.length)))
        return pv_text_fits(type, kept, copied.length);
    return (!type->format || pv_text_matches(type->format, kept, copied.length)) &&
           (!type->pattern || pv_text_matches(type->pattern, kept, copied.length));
}

#endif

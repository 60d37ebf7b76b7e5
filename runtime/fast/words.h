/* Keys, enum values and literals on the fast path. */
#ifndef PV_WORDS_H
#define PV_WORDS_H

#include "runtime/fast/numbers.h"

/* Tells a set of words apart by some of their first eight bytes. The compiler searches for one that fits. */
struct pv_sieve {
    uint64_t mask, multiplier;
    uint8_t shift;
};

/* The slot of the only word that the text can be. It still has to be compared. */
PV_INLINE unsigned pv_sift(const struct pv_sieve *sieve, const char *text)
{
    return (unsigned)((pv_load_word(text) & sieve->mask) * sieve->multiplier >> sieve->shift);
}

#define PV_LONGEST_WORD 27

/* An enum value in its slot. An empty slot has the value 0. */
struct pv_word {
    char text[PV_LONGEST_WORD + 1]; /* with its quotes */
    uint16_t length, value;
};

/* An enum's values, or as many of them as the sieve tells apart. */
struct pv_words {
    struct pv_sieve sieve;
    const struct pv_word *slots;
    const struct pv_names *names;
    uint8_t longest;
    uint8_t size; /* of the C enum */
};

PV_INLINE const struct pv_word *pv_find_word(const struct pv_scan *scan, const char *at, const struct pv_words *words)
{
    const char *text = pv_window(scan, at);
    const struct pv_word *word = &words->slots[pv_sift(&words->sieve, text + 1)];
    uint32_t differences = pv_bytes_differ(text, word->text);
    differences |=
        words->longest > 16 ? pv_bytes_differ(text + 16, (const char *)word + 16) << 16 | 1U << 31 : 1U << 16;
    return word->value && pv_trailing_zeros(differences) >= word->length ? word : NULL;
}

/* Any spelling of one of the names. Its number goes in `slot`, which has `size` bytes. */
const char *pv_past_choice(struct pv_scan *scan, const char *at, const struct pv_names *names, void *slot, size_t size);

PV_INLINE bool pv_take_choice(struct pv_scan *scan, const char **at, const struct pv_enum_type *type, void *slot)
{
    return pv_resume(at, pv_past_choice(scan, *at, &type->names, slot, type->base.size));
}

PV_INLINE bool pv_take_word(struct pv_scan *scan, const char **at, const struct pv_words *words, void *slot)
{
    const struct pv_word *word = pv_find_word(scan, *at, words);
    if (PV_UNLIKELY(!word))
        return pv_resume(at, pv_past_choice(scan, *at, words->names, slot, words->size));
    pv_store_unsigned(slot, word->value, words->size);
    *at += word->length;
    return true;
}

PV_INLINE bool pv_take_colon(const struct pv_scan *scan, const char **at)
{
    const char *text = pv_window(scan, *at);
    if (PV_UNLIKELY(text[0] != ':') && *(text = pv_window(scan, *at = pv_past_space(scan, *at))) != ':')
        return false;
    ++*at;
    pv_take_gap(scan, at, text + 1);
    return true;
}

#define PV_LONGEST_KEY 48

/* Looks from an object's first member on for `key`, which has its quotes. Gives its value, or NULL. */
const char *pv_search_for_key(struct pv_scan *scan, const char *first, const char *key, size_t length, unsigned depth);

/* Guesses where the object at `at` has its tag's value. Reading the object as that variant proves the guess. */
PV_INLINE const char *pv_guess_tag(struct pv_scan *scan, const char *at, const char *key, size_t length, unsigned depth)
{
    const char *text = pv_window(scan, at++);
    if (text[0] != '{')
        return NULL;
    pv_take_margin(scan, &at, text + 1, depth + 1);
    return pv_take_text(scan, &at, key, length) && pv_take_colon(scan, &at)
               ? at
               : pv_search_for_key(scan, at, key, length, depth);
}

PV_INLINE bool pv_take_boolean(const struct pv_scan *scan, const char **at, bool *out)
{
    const char *text = pv_window(scan, *at);
    bool is_true = memcmp(text, "true", 4) == 0, is_false = (text[0] == 'f') & (memcmp(text + 1, "alse", 4) == 0);
    *out = is_true;
    *at += 4 * is_true + 5 * is_false;
    return is_true | is_false;
}

#endif

#include "compiler/fast/sieve.h"

#include <inttypes.h>

enum { TRIES = 2000, SPARE_BITS = 2 };

struct search {
    text_array words;
    char (*heads)[8];
    bool *is_taken; /* by slot */
};

/* Fills in the slots, and returns how many words got none. */
static size_t assign_slots(const struct search *search, struct sifting *sifting)
{
    size_t left_out = 0;
    memset(search->is_taken, 0, sifting->slot_count);
    for (size_t i = 0; i < search->words.count; i++) {
        size_t slot = pv_sift(&sifting->sieve, search->heads[i]);
        sifting->slots[i] = search->is_taken[slot] ? NO_SLOT : slot;
        left_out += search->is_taken[slot];
        search->is_taken[slot] = true;
    }
    return left_out;
}

/* Words whose heads are equal cannot be told apart by any multiplier. */
static size_t count_twins(const struct search *search, uint64_t mask)
{
    size_t twins = 0;
    for (size_t i = 0; i < search->words.count; i++) {
        size_t earlier = 0;
        while ((pv_load_word(search->heads[earlier]) ^ pv_load_word(search->heads[i])) & mask)
            earlier++;
        twins += earlier != i;
    }
    return twins;
}

struct sifting sift_words(struct arena *arena, text_array words)
{
    size_t shortest = 8;
    unsigned least_bits = 1;
    while ((size_t)1 << least_bits < words.count)
        least_bits++;
    struct search search = {words, arena_take(arena, 8 * words.count),
                            NEW_ARRAY(arena, bool, (size_t)1 << (least_bits + SPARE_BITS))};
    for (size_t i = 0; i < words.count; i++) {
        size_t length = strnlen(words.items[i], 8);
        memcpy(search.heads[i], words.items[i], length);
        shortest = length < shortest ? length : shortest;
    }

    struct sifting trial = {.sieve.mask = UINT64_MAX >> (64 - 8 * shortest),
                            .slots = NEW_ARRAY(arena, size_t, words.count)};
    struct sifting best = trial;
    size_t fewest = SIZE_MAX, twins = count_twins(&search, trial.sieve.mask);
    for (unsigned attempt = 0; attempt < TRIES * (SPARE_BITS + 1) && fewest > twins; attempt++) {
        unsigned bits = least_bits + attempt / TRIES;
        trial.sieve.multiplier = trial.sieve.multiplier * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        trial.sieve.shift = (uint8_t)(64 - bits);
        trial.slot_count = (size_t)1 << bits;
        size_t left_out = assign_slots(&search, &trial);
        if (left_out < fewest) {
            fewest = left_out;
            best = trial;
        }
    }
    assign_slots(&search, &best);
    return best;
}

const char *sieve_initialiser(struct arena *arena, struct pv_sieve sieve)
{
    return arena_format(arena, "{0x%" PRIx64 ", 0x%016" PRIx64 ", %u}", sieve.mask, sieve.multiplier, sieve.shift);
}

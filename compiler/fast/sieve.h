/* Searches for a multiplication that sends each of a set of words to a slot of its own. */
#ifndef FAST_SIEVE_H
#define FAST_SIEVE_H

#include "compiler/base/arena.h"
#include "runtime/fast/words.h"

#define NO_SLOT SIZE_MAX

struct sifting {
    struct pv_sieve sieve;
    size_t slot_count;
    size_t *slots; /* by word; NO_SLOT for one that an earlier word shares its slot with */
};

/* Each word is spelt as it follows an opening quote in a reply. */
struct sifting sift_words(struct arena *arena, text_array words);

const char *sieve_initialiser(struct arena *arena, struct pv_sieve sieve);

#endif

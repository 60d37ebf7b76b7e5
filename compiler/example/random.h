/* Pseudo-random numbers that are the same on every machine (SplitMix64). */
#ifndef EXAMPLE_RANDOM_H
#define EXAMPLE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* From 0 to `most`, inclusive. */
static inline uint64_t random_up_to(uint64_t *state, uint64_t most)
{
    return most == UINT64_MAX ? random_bits(state) : random_bits(state) % (most + 1);
}

static inline uint32_t random_between(uint64_t *state, uint32_t least, uint32_t most)
{
    return least + (uint32_t)random_up_to(state, most - least);
}

static inline bool one_in(uint64_t *state, uint64_t count)
{
    return random_up_to(state, count - 1) == 0;
}

#define RANDOM_ITEM(state, items, count) ((items)[random_up_to(state, (count)-1)])

#endif

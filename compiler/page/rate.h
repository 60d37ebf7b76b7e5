/* Shares, and how far a sample lets one trust them. */
#ifndef PAGE_RATE_H
#define PAGE_RATE_H

#include <stdint.h>

struct rate {
    uint64_t count, total;
    uint64_t sample; /* the independent observations in the total, if they are fewer; otherwise 0 */
};

struct interval {
    double low, high;
};

/* 0 if the total is. */
double share_of(struct rate rate);

/* Wilson's 95% score interval, which stays sound for small samples and for shares near 0 or 1. */
struct interval interval_of(struct rate rate);

/* The exact two-sided sign test: how often fair coins would split at least this unevenly. */
double sign_test(uint64_t heads, uint64_t tails);

#endif

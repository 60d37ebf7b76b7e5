/* What is counted of any set of attempts. */
#ifndef STATS_COUNTS_H
#define STATS_COUNTS_H

#include "compiler/page/rate.h"

struct counts {
    uint64_t attempts, failed, repaired;
    uint64_t first_attempts; /* a retry is much like the attempt before it, so only these are independent */
};

static inline void add_counts(struct counts *sum, struct counts more)
{
    sum->attempts += more.attempts;
    sum->failed += more.failed;
    sum->repaired += more.repaired;
    sum->first_attempts += more.first_attempts;
}

static inline struct rate rate_among(uint64_t count, struct counts counts)
{
    return (struct rate){count, counts.attempts, counts.first_attempts ? counts.first_attempts : 1};
}

#endif

#include "compiler/page/rate.h"

#include <math.h>

double share_of(struct rate rate)
{
    return rate.total ? (double)rate.count / (double)rate.total : 0;
}

struct interval interval_of(struct rate rate)
{
    if (!rate.total)
        return (struct interval){0, 1};
    const double z = 1.959963984540054;
    double share = share_of(rate), size = (double)(rate.sample ? rate.sample : rate.total), pull = z * z / size;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = z * sqrt(share * (1 - share) / size + pull / (4 * size)) / (1 + pull);
    return (struct interval){rate.count ? centre - reach : 0, rate.count < rate.total ? centre + reach : 1};
}

double sign_test(uint64_t heads, uint64_t tails)
{
    uint64_t tosses = heads + tails, fewer = heads < tails ? heads : tails;
    double tail = 0, log_chance = -(double)tosses * log(2);
    for (uint64_t i = 0; i <= fewer; i++) {
        log_chance += i ? log((double)(tosses - i + 1) / (double)i) : 0;
        tail += exp(log_chance);
    }
    return fmin(1, 2 * tail);
}

/* Counts over time, in fixed memory: when there are too many periods, they merge into longer ones. */
#ifndef STATS_TIMELINE_H
#define STATS_TIMELINE_H

#include "compiler/base/arena.h"
#include "compiler/stats/counts.h"

enum { MOST_PERIODS = 36, MINUTE_TEXT = sizeof "2000-01-01T00:00" - 1 };

struct bucket {
    int64_t start; /* in seconds since 1970 */
    struct counts counts;
};

/* All zeros is an empty one. */
struct timeline {
    struct bucket buckets[MOST_PERIODS]; /* those that are not empty, in order */
    size_t count, scale;
    char last_minute[MINUTE_TEXT + 1]; /* most lines have the minute of the line before */
    size_t last_bucket;
};

/* Gives false unless the time starts like 2027-01-04T10:44, and is in UTC. */
bool count_in_time(struct timeline *timeline, const char *time, size_t length, struct counts counts);

int64_t period_seconds(const struct timeline *timeline);

/* Such as "hour" or "5 minutes". */
const char *period_name(const struct timeline *timeline);

/* `format` is for strftime. */
char *time_text(struct arena *arena, int64_t time, const char *format);

#endif

#define _GNU_SOURCE /* strptime and timegm */
#include "compiler/stats/timeline.h"

#include <string.h>
#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WEEK = 7 * DAY, FIRST_MONDAY = 4 * DAY };

/* Each is a multiple of the one before, and MOST_PERIODS of the last hold every year of four digits. */
static const struct {
    int64_t seconds;
    const char *name;
} scales[] = {{MINUTE, "minute"},
              {5 * MINUTE, "5 minutes"},
              {15 * MINUTE, "15 minutes"},
              {HOUR, "hour"},
              {3 * HOUR, "3 hours"},
              {6 * HOUR, "6 hours"},
              {DAY, "day"},
              {WEEK, "week"},
              {4 * WEEK, "4 weeks"},
              {52 * WEEK, "52 weeks"},
              {INT64_C(52000) * WEEK, "52,000 weeks"}};

int64_t period_seconds(const struct timeline *timeline)
{
    return scales[timeline->scale].seconds;
}

const char *period_name(const struct timeline *timeline)
{
    return scales[timeline->scale].name;
}

static int64_t start_of_period(const struct timeline *timeline, int64_t time)
{
    int64_t length = period_seconds(timeline);
    return time - ((time - FIRST_MONDAY) % length + length) % length;
}

static void lengthen_periods(struct timeline *timeline)
{
    size_t count = 0;
    timeline->scale++;
    for (size_t i = 0; i < timeline->count; i++) {
        struct bucket bucket = {start_of_period(timeline, timeline->buckets[i].start), timeline->buckets[i].counts};
        if (count && timeline->buckets[count - 1].start == bucket.start)
            add_counts(&timeline->buckets[count - 1].counts, bucket.counts);
        else
            timeline->buckets[count++] = bucket;
    }
    timeline->count = count;
}

static size_t bucket_for(struct timeline *timeline, int64_t time)
{
    int64_t start = start_of_period(timeline, time);
    size_t place = timeline->count;
    while (place && timeline->buckets[place - 1].start >= start)
        place--;
    struct bucket *bucket = &timeline->buckets[place];
    if (place < timeline->count && bucket->start == start)
        return place;
    if (timeline->count == MOST_PERIODS) {
        lengthen_periods(timeline);
        return bucket_for(timeline, time);
    }
    memmove(bucket + 1, bucket, (timeline->count++ - place) * sizeof *bucket);
    *bucket = (struct bucket){.start = start};
    return place;
}

bool count_in_time(struct timeline *timeline, const char *time, size_t length, struct counts counts)
{
    if (length <= MINUTE_TEXT || time[length - 1] != 'Z')
        return false;
    if (memcmp(time, timeline->last_minute, MINUTE_TEXT) != 0) {
        char minute[MINUTE_TEXT + 1] = "";
        struct tm parts = {0};
        if (strptime(memcpy(minute, time, MINUTE_TEXT), "%Y-%m-%dT%H:%M", &parts) != minute + MINUTE_TEXT)
            return false;
        timeline->last_bucket = bucket_for(timeline, timegm(&parts));
        memcpy(timeline->last_minute, minute, sizeof minute);
    }
    add_counts(&timeline->buckets[timeline->last_bucket].counts, counts);
    return true;
}

char *time_text(struct arena *arena, int64_t time, const char *format)
{
    char text[64];
    struct tm parts;
    time_t seconds = (time_t)time;
    return arena_copy(arena, text, strftime(text, sizeof text, format, gmtime_r(&seconds, &parts)));
}

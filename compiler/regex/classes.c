/* Groups the code points into the classes that a pattern can tell apart. */
#include <stdlib.h>

#include "compiler/regex/syntax.h"

enum { MAX_CLASSES = 256, MAX_COMPARISONS = 50000000 };

int compare_uint32(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Cuts the code points at every end of every range. */
static range_array find_intervals(struct arena *arena, const struct syntax *syntax)
{
    ARRAY(uint32_t) cuts = {0};
    APPEND(arena, cuts, 0x80);
    APPEND(arena, cuts, LAST_CODE_POINT + 1);
    EACH (set, syntax->sets) {
        EACH (range, (*set)->ranges) {
            APPEND(arena, cuts, (uint32_t)range->first);
            APPEND(arena, cuts, (uint32_t)range->last + 1);
        }
    }
    qsort(cuts.items, cuts.count, sizeof *cuts.items, compare_uint32);
    range_array intervals = {0};
    int32_t first = 0;
    EACH (cut, cuts) {
        if ((int32_t)*cut > first)
            APPEND(arena, intervals, {first, (int32_t)*cut - 1});
        first = (int32_t)*cut;
    }
    return intervals;
}

static bool set_holds(const struct term *set, size_t *range, int32_t c)
{
    while (*range < set->ranges.count && set->ranges.items[*range].last < c)
        ++*range;
    return *range < set->ranges.count && set->ranges.items[*range].first <= c;
}

/* Two intervals share a class if no set tells them apart. */
bool **find_classes(struct arena *arena, const struct syntax *syntax, struct draft *draft)
{
    draft->intervals = find_intervals(arena, syntax);
    if (draft->intervals.count > UINT16_MAX || syntax->sets.count * draft->intervals.count > MAX_COMPARISONS)
        return NULL;
    uint8_t *classes = draft->class_of_interval = NEW_ARRAY(arena, uint8_t, draft->intervals.count);
    draft->class_count = 1;
    EACH (set, syntax->sets) {
        uint16_t split[MAX_CLASSES][2] = {{0}}, count = 0;
        for (size_t i = 0, range = 0; i < draft->intervals.count; i++) {
            uint16_t *class = &split[classes[i]][set_holds(*set, &range, draft->intervals.items[i].first)];
            if (!*class && (*class = ++count) > MAX_CLASSES)
                return NULL;
            classes[i] = (uint8_t)(*class - 1);
        }
        draft->class_count = count;
    }
    bool **holds = NEW_ARRAY(arena, bool *, syntax->sets.count + 1);
    EACH (set, syntax->sets) {
        bool *row = holds[(*set)->index] = NEW_ARRAY(arena, bool, draft->class_count);
        for (size_t i = 0, range = 0; i < draft->intervals.count; i++)
            row[classes[i]] = set_holds(*set, &range, draft->intervals.items[i].first);
    }
    return holds;
}

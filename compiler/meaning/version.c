#include "compiler/meaning/version.h"

#include <stdlib.h>

enum { PARTS = 3 };

struct version {
    unsigned long parts[PARTS];
};

static struct version version_of(const char *text)
{
    struct version version;
    char *end;
    for (size_t i = 0; i < PARTS; i++, text = end + (*end == '.'))
        version.parts[i] = strtoul(text, &end, 10);
    return version;
}

const char *step_name(enum version_step step)
{
    static const char *const names[] = {"none", "patch", "minor", "major"};
    return names[step];
}

enum version_step step_between(const char *earlier, const char *later)
{
    struct version from = version_of(earlier), to = version_of(later);
    for (size_t i = 0; i < PARTS; i++)
        if (from.parts[i] != to.parts[i])
            return from.parts[i] < to.parts[i] ? (enum version_step)(STEP_MAJOR - i) : STEP_NONE;
    return STEP_NONE;
}

int compare_versions(const char *left, const char *right)
{
    return (step_between(right, left) != STEP_NONE) - (step_between(left, right) != STEP_NONE);
}

const char *version_after(struct arena *arena, const char *version, enum version_step step)
{
    struct version next = version_of(version);
    for (size_t i = STEP_MAJOR - step; i < PARTS; i++)
        next.parts[i] = i == STEP_MAJOR - step ? next.parts[i] + 1 : 0;
    return arena_format(arena, "%lu.%lu.%lu", next.parts[0], next.parts[1], next.parts[2]);
}

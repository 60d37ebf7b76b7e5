/* Sums up logs in memory that does not grow with them. */
#ifndef STATS_STATS_H
#define STATS_STATS_H

#include "compiler/base/map.h"
#include "compiler/page/page.h"
#include "compiler/stats/log_line.h"
#include "compiler/stats/timeline.h"

enum { MOST_GROUPS = 5000, MOST_NAME_BYTES = 200, MOST_PARTS = 4, MOST_ATTEMPTS = 10, LONGEST_LINE = 1 << 18 };

enum breakdown_name {
    BY_CONTRACT, /* contract, version */
    BY_PROMPT,   /* contract, prompt version */
    BY_MODEL,
    BY_FAILURE, /* layer, status, fault */
    BY_ERROR,   /* contract, path, code, rule */
    BY_REPAIR,
    BREAKDOWNS
};

struct group {
    const char *parts[MOST_PARTS]; /* each is empty if the lines give none */
    struct counts counts;
    uint64_t last_attempt; /* an attempt counts once, however many of its errors fall here */
};

struct breakdown {
    struct map index;
    ARRAY(struct group *) groups;
    struct group rest; /* what came after MOST_GROUPS */
};

struct place {
    const char *path;
    uint64_t line;
};

/* Start one as `{.arena = arena}`. */
struct stats {
    struct arena *arena;
    uint64_t lines[LINE_KINDS]; /* blank ones are not counted */
    struct place first[LINE_KINDS];
    struct place place;

    struct counts all;
    uint64_t untimed, input_tokens, output_tokens;
    uint64_t calls, fallbacks, calls_failed;
    uint64_t calls_needing[MOST_ATTEMPTS]; /* by the attempt that gave a value; the last stands for all later ones */
    struct breakdown by[BREAKDOWNS];
    struct timeline timeline;

    void (*on_progress)(const struct stats *stats); /* may be NULL; called now and then */
};

/* Gives false on a read error, with its cause in errno. */
bool count_log(struct stats *stats, FILE *file, const char *name);

/* Puts the groups in order, most attempts first. Call it before either report. */
void sort_groups(struct stats *stats);

struct page stats_page(const struct stats *stats, text_array paths);
char *stats_json(const struct stats *stats);

#endif

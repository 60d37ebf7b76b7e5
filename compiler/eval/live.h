/* Asks a model for the answers that a recording lacks. */
#ifndef EVAL_LIVE_H
#define EVAL_LIVE_H

#include "compiler/ask/asker.h"
#include "compiler/eval/judge.h"

struct progress {
    size_t total, kept, done, failed; /* `kept` were recorded already, and count as done */
};

struct live_run {
    struct judge *judge;
    const struct ask_settings *settings;
    struct recording *recording; /* gets each answer */
    FILE *recorder;              /* likewise; may be NULL */
    uint32_t repeats, jobs;
    void (*on_progress)(struct progress progress); /* one thread at a time calls it */
    struct progress progress;
};

/* Returns NULL, or why the run stopped early. Every answer that had come by then is saved. */
const char *run_live(struct live_run *run);

#endif

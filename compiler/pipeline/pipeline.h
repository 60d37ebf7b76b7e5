/* Every pass from a file to tables that the engine can run. */
#ifndef PIPELINE_PIPELINE_H
#define PIPELINE_PIPELINE_H

#include "compiler/tables/tables.h"

struct compile_options {
    const char *prefix;  /* goes before every C name; may be NULL */
    bool without_checks; /* for an earlier version whose replies are upgraded */
    bool for_size;       /* leave the fast path out */
};

struct compilation {
    const char *path;
    struct compile_options options;
    const struct contract *contract;
    const struct plan *plan;
    struct rulebook *rulebook;
    struct tables *tables;
    text_array inputs; /* every file that was read */
};

/* Gives NULL after reporting the contract's mistakes. Everything lives in the diagnostics' arena. */
struct compilation *compile_contract(struct diagnostics *diags, const char *path, struct compile_options options);

/* The same for a document that is already read. */
struct compilation *compile_document(struct diagnostics *diags, const struct node *document,
                                     struct compile_options options);

#endif

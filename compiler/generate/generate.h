/* Puts a contract's header and source together. */
#ifndef GENERATE_GENERATE_H
#define GENERATE_GENERATE_H

#include "compiler/base/files.h"
#include "compiler/emit/emit.h"
#include "compiler/pipeline/pipeline.h"

struct generation {
    struct arena *arena;
    struct diagnostics *diags;
    struct compilation *compilation;
    struct view *view; /* holds `name`, `macro`, `root_type` and `stack`, for any template */

    text_array macros;       /* in the header, before the types */
    text_array declarations; /* in the header, after the functions that every contract has */
    text_array helpers;      /* in the source, between the types' tables and the contract's */
    text_array definitions;  /* at the end of the source */
    output_array files;      /* named relative to the output folder */

    struct export_constants *exports; /* made once, for every part that names one */
};

/* Adds one feature's code. The build lists each generate/NAME_part.c here, by its function NAME_part. */
typedef void generate_part(struct generation *generation);
extern generate_part *const generate_parts[]; /* the last is NULL */

/* The files to write, unless it reports a mistake. */
output_array generate_files(struct diagnostics *diags, struct compilation *compilation);

/* The runtime as `proviso.h` and `proviso.c`. */
output_array runtime_files(struct arena *arena);

#endif

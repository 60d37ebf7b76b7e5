/* Writes the fast path: a C function for each object, list, map and union that is worth one. The runtime reads the
 * others from their tables, so that a large contract does not make the C compiler crawl. */
#ifndef FAST_READERS_H
#define FAST_READERS_H

#include "compiler/emit/emit.h"

/* Adds the definitions to `code`, and returns the name of the pv_fast_path. */
const char *emit_fast_path(struct tables *tables, text_array *code);

#endif

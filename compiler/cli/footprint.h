/* What a contract costs in memory, for `proviso compile --report`. */
#ifndef CLI_FOOTPRINT_H
#define CLI_FOOTPRINT_H

#include "compiler/plan/plan.h"

void print_footprint(FILE *stream, struct arena *arena, const struct plan *plan);

#endif

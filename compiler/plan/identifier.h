/* Any name as a C identifier. */
#ifndef PLAN_IDENTIFIER_H
#define PLAN_IDENTIFIER_H

#include "compiler/base/map.h"

/* Keeps ASCII letters, digits and underscores, spells other scripts as `u6b63`, and turns the rest into `_`. The result
 * is not empty, but may start with a digit. */
char *identifier_part(struct arena *arena, const char *name);

/* `firstName` gives `FIRST_NAME`. */
char *in_capitals(struct arena *arena, const char *identifier);

bool is_identifier(const char *text);

/* Whether C, C++, a standard header or the runtime may have a meaning for it. */
bool is_reserved(const char *identifier);

/* Makes `wanted` safe and distinct among `taken`, and adds it. */
const char *claim_identifier(struct arena *arena, struct map *taken, const char *wanted);

#endif

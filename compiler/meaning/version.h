/* Version numbers, and the steps between them. */
#ifndef MEANING_VERSION_H
#define MEANING_VERSION_H

#include "compiler/base/arena.h"

enum version_step { STEP_NONE, STEP_PATCH, STEP_MINOR, STEP_MAJOR };

const char *step_name(enum version_step step);

/* Each takes MAJOR.MINOR.PATCH. */
int compare_versions(const char *left, const char *right);

/* STEP_NONE unless `later` is later. */
enum version_step step_between(const char *earlier, const char *later);

const char *version_after(struct arena *arena, const char *version, enum version_step step);

#endif

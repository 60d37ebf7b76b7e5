/* What the reports' JSON shares. */
#ifndef PAGE_JSON_H
#define PAGE_JSON_H

#include <cJSON.h>

#include "compiler/base/arena.h"
#include "compiler/page/rate.h"

cJSON *json_append_object(cJSON *list);
void json_add_count(cJSON *object, const char *key, uint64_t count);

/* Null if the text is NULL or empty. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* An object with `count`, `total`, and the interval's `low` and `high`. */
void json_add_rate(cJSON *object, const char *key, struct rate rate);

/* One line. Frees the tree. */
char *json_finish(struct arena *arena, cJSON *root);

#endif

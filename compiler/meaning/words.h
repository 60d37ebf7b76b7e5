/* How comparisons of two versions speak of types and places. */
#ifndef MEANING_WORDS_H
#define MEANING_WORDS_H

#include "compiler/model/model.h"

/* Such as "an integer (1 to 10)". */
const char *type_in_words(struct arena *arena, const struct type *type);

/* Such as "`a`, `b` and 3 more". */
const char *names_in_words(struct arena *arena, text_array names);

/* A value's JSON, or its start if it is long. */
const char *value_in_words(struct arena *arena, const struct node *value);

/* The path of a key inside `path`. An item's is `path[]`. */
const char *path_to_key(struct arena *arena, const char *path, const char *key);

/* The path of a type's member, by its index. */
const char *path_to_member(struct arena *arena, const char *path, const struct type *type, size_t index);

#endif

/* A hash table from bytes to pointers, in an arena. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "compiler/base/arena.h"

/* All zeros is an empty map. */
struct map {
    struct map_entry *entries;
};

/* Returns the key's place, which holds NULL if the key is new. A new key is copied. */
void **map_place(struct arena *arena, struct map *map, const void *key, size_t length) __attribute__((returns_nonnull));

/* NULL if the key is absent. */
void *map_find(const struct map *map, const char *key);

/* Stores `value` unless the key has one already, and returns that earlier one or NULL. */
void *map_add(struct arena *arena, struct map *map, const char *key, void *value);

/* The keys, if they are text, in the order in which they were added. */
text_array map_keys(struct arena *arena, const struct map *map);

#endif

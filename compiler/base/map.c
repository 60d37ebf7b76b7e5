#include "compiler/base/map.h"

#define uthash_malloc(size) arena_take(arena, size)
#define uthash_free(memory, size) (void)0
#include <uthash.h>

struct map_entry {
    void *value;
    UT_hash_handle hh;
};

static struct map_entry *find_entry(const struct map *map, const void *key, size_t length)
{
    struct map_entry *entry;
    HASH_FIND(hh, map->entries, key, (unsigned)length, entry);
    return entry;
}

void **map_place(struct arena *arena, struct map *map, const void *key, size_t length)
{
    struct map_entry *entry = find_entry(map, key, length);
    if (!entry) {
        const char *copy = arena_copy(arena, key, length);
        entry = NEW(arena, struct map_entry);
        HASH_ADD_KEYPTR(hh, map->entries, copy, (unsigned)length, entry);
    }
    return &entry->value;
}

void *map_find(const struct map *map, const char *key)
{
    const struct map_entry *entry = find_entry(map, key, strlen(key));
    return entry ? entry->value : NULL;
}

void *map_add(struct arena *arena, struct map *map, const char *key, void *value)
{
    void **place = map_place(arena, map, key, strlen(key)), *earlier = *place;
    if (!earlier)
        *place = value;
    return earlier;
}

text_array map_keys(struct arena *arena, const struct map *map)
{
    text_array keys = {0};
    for (const struct map_entry *entry = map->entries; entry; entry = entry->hh.next)
        APPEND(arena, keys, entry->hh.key);
    return keys;
}

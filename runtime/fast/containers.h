/* Objects and lists on the fast path. `depth` counts the containers round the one being read. */
#ifndef PV_CONTAINERS_H
#define PV_CONTAINERS_H

#include "runtime/fast/words.h"
#include "runtime/unique/unique.h"

PV_INLINE bool pv_take_opener(struct pv_scan *scan, const char **at, char opener, unsigned depth)
{
    const char *text = pv_window(scan, *at);
    if (text[0] != opener || depth >= scan->max_depth)
        return false;
    ++*at;
    pv_take_margin(scan, at, text + 1, depth + 1);
    return true;
}

PV_INLINE bool pv_take_comma(struct pv_scan *scan, const char **at, unsigned depth)
{
    const char *text = pv_window(scan, *at);
    if (text[0] != ',')
        return false;
    ++*at;
    pv_take_margin(scan, at, text + 1, depth + 1);
    return true;
}

/* Moves past whitespace even if no closer follows. */
PV_INLINE bool pv_take_closer(struct pv_scan *scan, const char **at, char closer, unsigned depth)
{
    pv_take_margin(scan, at, pv_window(scan, *at), depth);
    if (pv_byte_at(scan, *at) != closer)
        return false;
    ++*at;
    return true;
}

enum pv_sequel { PV_ANOTHER, PV_CLOSED, PV_DECLINED };

/* Takes what follows an entry. */
PV_INLINE enum pv_sequel pv_take_sequel(struct pv_scan *scan, const char **at, char closer, unsigned depth)
{
    if (pv_take_comma(scan, at, depth))
        return PV_ANOTHER;
    if (PV_LIKELY(pv_take_closer(scan, at, closer, depth)))
        return PV_CLOSED;
    if (pv_byte_at(scan, *at) != ',')
        return PV_DECLINED;
    *at = pv_past_space(scan, *at + 1);
    return PV_ANOTHER;
}

/* An open object of at most 64 fields. */
struct pv_fields {
    uint64_t seen;      /* a bit for each field */
    const char *sifted; /* the last key that was not the one expected */
};

/* Takes a field's key, which `key` spells with its quotes and colon, unless the field was seen before. */
PV_INLINE bool pv_take_key(const struct pv_scan *scan, const char **at, struct pv_fields *fields, unsigned field,
                           const char *key, size_t length)
{
    const char *text = pv_window(scan, *at);
    if (!pv_starts_with(text, key, length) || fields->seen >> field & 1)
        return false;
    fields->seen |= UINT64_C(1) << field;
    *at += length;
    pv_take_gap(scan, at, text + length);
    return true;
}

/* The slot of the key at `at`; one that no key has if that was tried already. */
PV_INLINE unsigned pv_sift_key(const struct pv_scan *scan, const char *at, struct pv_fields *fields,
                               const struct pv_sieve *sieve)
{
    if (PV_UNLIKELY(at == fields->sifted))
        return UINT16_MAX;
    fields->sifted = at;
    return pv_sift(sieve, pv_window(scan, at) + 1);
}

/* Gives the fields that were not seen their defaults, unless one of them is required. */
bool pv_fill_absent(const struct pv_object_type *type, const uint64_t *seen, void *out);

/* `needed` has a bit for each field that is required or has a default. */
PV_INLINE bool pv_close_fields(const struct pv_fields *fields, uint64_t needed, const struct pv_object_type *type,
                               void *out)
{
    uint64_t seen = fields->seen;
    return PV_LIKELY((seen & needed) == needed) || pv_fill_absent(type, &(uint64_t){seen}, out);
}

/* Stores what `null` means for a member, or gives false if that is for its type to say. */
bool pv_keep_null(struct pv_scan *scan, const struct pv_member *member, void *base);

PV_INLINE bool pv_take_null(struct pv_scan *scan, const char **at, const struct pv_member *member, void *base)
{
    if (memcmp(pv_window(scan, *at), "null", 4) != 0 || !pv_keep_null(scan, member, base))
        return false;
    *at += 4;
    return true;
}

/* An open list. */
struct pv_items {
    char *place; /* the room that was reserved for them, or else where their stack began */
    size_t count;
};

/* A list that is small at its longest gets that much room at once, and its items need no moving when it closes. */
PV_INLINE bool pv_is_small_list(const struct pv_list_type *type)
{
    return (uint64_t)type->max_items * type->item_size <= 256;
}

PV_INLINE bool pv_open_items(struct pv_scan *scan, struct pv_items *items, const struct pv_list_type *type)
{
    struct pv_arena *arena = &scan->arena;
    items->count = 0;
    if (!pv_is_small_list(type)) {
        items->place = pv_arena_open_list(arena);
        return true;
    }
    size_t size = (size_t)type->max_items * type->item_size;
    if (pv_arena_room(arena) < size + PV_ALIGNMENT)
        return false;
    items->place = arena->low + pv_arena_padding(arena);
    arena->low = items->place + size;
    return true;
}

/* A zeroed item; NULL if the list or the memory is full. */
PV_INLINE void *pv_add_item(struct pv_scan *scan, struct pv_items *items, const struct pv_list_type *type)
{
    size_t size = type->item_size;
    if (items->count == type->max_items || (!pv_is_small_list(type) && pv_arena_room(&scan->arena) < size))
        return NULL;
    char *item = pv_is_small_list(type) ? items->place + items->count * size : (scan->arena.high -= size);
    items->count++;
    pv_zero(item, size);
    return item;
}

PV_INLINE bool pv_close_items(struct pv_scan *scan, const struct pv_items *items, const struct pv_list_type *type,
                              void *out)
{
    struct pv_list list = {items->count ? items->place : NULL, items->count};
    if (!pv_is_small_list(type))
        list.items = pv_arena_close_list(&scan->arena, items->place, list.count, type->item_size);
    memcpy(out, &list, sizeof list);
    return list.count >= type->min_items;
}

/* A map's entries are kept as a list's items are. */
PV_INLINE struct pv_list_type pv_entries_of(const struct pv_map_type *map)
{
    struct pv_list_type list = {.item_size = map->item_size, .min_items = map->min_items, .max_items = map->max_items};
    return list;
}

PV_INLINE bool pv_close_entries(struct pv_scan *scan, const struct pv_items *items, const struct pv_map_type *type,
                                void *out)
{
    const struct pv_list_type entries = pv_entries_of(type);
    struct pv_list list;
    bool has_enough = pv_close_items(scan, items, &entries, &list);
    memcpy(out, &list, sizeof list);
    return has_enough && pv_are_distinct(&type->key, &list, type->item_size, &scan->arena);
}

#endif

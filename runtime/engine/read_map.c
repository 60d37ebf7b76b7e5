/* Maps. Entries are stacked like a list's items, and repeated keys are settled when the map closes. */
#include "runtime/engine/keyed.h"
#include "runtime/unique/unique.h"

/* Where the entries began is kept after the frame's key. */
static uint8_t *mark_of(const struct pv_frame *frame)
{
    return frame->of.seen + sizeof(struct pv_token);
}

static void refuse_repeated_key(struct pv_engine *engine, struct pv_frame *frame, const char *entry)
{
    const struct pv_map_type *map = (const struct pv_map_type *)frame->type;
    struct pv_string text = pv_stored_key(map, entry);
    struct pv_token key = pv_token_of(text.text, text.length);
    memcpy(frame->of.seen, &key, sizeof key);
    frame->entry = 0;
    pv_refuse(engine, PV_CODE_DUPLICATE_KEY, NULL, 0);
}

/* Keeps the first entry of each key. Those with one key are in the same run of `order`, which is nearly always short.
 */
static size_t keep_first_entries(struct pv_engine *engine, struct pv_frame *frame, const char *entries, uint64_t *order,
                                 size_t count)
{
    const struct pv_map_type *map = (const struct pv_map_type *)frame->type;
    const char *digested = NULL; /* a key may come again many times, and its first value be long */
    uint64_t digest = 0;
    size_t kept = 0, run = 0;
    for (size_t i = 0; i < count && pv_is_storing(engine); i++) {
        const char *entry = entries + (size_t)(uint32_t)order[i] * map->item_size, *first = NULL;
        struct pv_string key = pv_stored_key(map, entry);
        if (kept && order[kept - 1] >> 32 != order[i] >> 32)
            run = kept;
        for (size_t rival = run; rival < kept && !first && pv_spend(engine, key.length + 1); rival++) {
            const char *other = entries + (size_t)(uint32_t)order[rival] * map->item_size;
            struct pv_string other_key = pv_stored_key(map, other);
            if (other_key.length == key.length && memcmp(other_key.text, key.text, key.length) == 0)
                first = other;
        }
        if (engine->lexer.fault)
            break;
        if (first && first != digested)
            digest = pv_digest_member(&map->value, digested = first);
        if (!first)
            order[kept++] = order[i];
        else if (engine->lexer.strict || pv_digest_member(&map->value, entry) != digest)
            refuse_repeated_key(engine, frame, entry);
        else
            engine->lexer.repairs |= PV_REPAIR_REPEATED_KEY;
    }
    return kept;
}

static void settle_repeated_keys(struct pv_engine *engine, struct pv_frame *frame, struct pv_list *value)
{
    const struct pv_map_type *map = (const struct pv_map_type *)frame->type;
    char *entries = value->items;
    size_t size = map->item_size;
    if (pv_are_distinct(&map->key, value, size, &engine->arena))
        return;
    uint64_t *order = pv_borrow_digests(&engine->arena, value->count);
    if (!order) {
        engine->exhausted = true;
        return;
    }
    for (size_t i = 0; i < value->count; i++)
        order[i] = pv_digest_member(&map->key, entries + i * size) << 32 | i;
    pv_sort_digests(order, value->count);
    value->count = keep_first_entries(engine, frame, entries, order, value->count);
    for (size_t i = 0; i < value->count; i++)
        order[i] = (uint32_t)order[i];
    pv_sort_digests(order, value->count);
    for (size_t i = 0; i < value->count; i++)
        memmove(entries + i * size, entries + (size_t)order[i] * size, size);
}

static void close_map(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_map_type *map = (const struct pv_map_type *)frame->type;
    struct pv_list value = {NULL, frame->count};
    char *mark;
    memcpy(&mark, mark_of(frame), sizeof mark);
    if (frame->slot && pv_is_storing(engine) && frame->comparing) {
        memcpy(&value.items, frame->slot, sizeof value.items);
    } else if (frame->slot && pv_is_storing(engine)) {
        value.items = pv_arena_close_list(&engine->arena, mark, value.count, map->item_size);
        settle_repeated_keys(engine, frame, &value);
    }
    if (value.count < map->min_items && frame->entry == PV_NO_ENTRY)
        pv_refuse(engine, PV_CODE_TOO_FEW_KEYS, frame->type, map->min_items);
    pv_keep(engine, frame->slot, &value, sizeof value);
    engine->arena.high = mark;
    pv_pop_keyed(engine);
}

/* The lexer reads a key's backslashes as JSON, which suits names. A map's key is text, and has its type's rules. */
static void reread_key(struct pv_lexer *lexer, unsigned lexing)
{
    if (lexer->token.reading == PV_READ_VERBATIM && !lexer->token.doubtful)
        return;
    const char *after_colon = lexer->cursor.at;
    lexer->cursor.at = lexer->token.start;
    pv_scan_string(lexer, lexing);
    lexer->cursor.at = after_colon;
}

static void step_map(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_map_type *map = (const struct pv_map_type *)frame->type;
    if (!pv_next_member(&engine->lexer)) {
        if (!engine->lexer.fault)
            close_map(engine, frame);
        return;
    }
    reread_key(&engine->lexer, map->key.type->lexing);
    if (frame->count == map->max_items)
        pv_refuse(engine, PV_CODE_TOO_MANY_KEYS, frame->type, map->max_items);
    pv_enter_key(engine, frame);
    char *entry = pv_place_item(engine, frame, map->item_size);
    frame->count++;
    pv_take_member(engine, &map->key, entry);
    engine->sensitive = frame->sensitive;
    if (!engine->lexer.fault && pv_scan_member(engine, &map->value))
        pv_take_member(engine, &map->value, entry);
}

void pv_read_map(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_frame *frame = pv_expect_opener(engine, type, '{') ? pv_push_keyed(engine, step_map, type, slot) : NULL;
    if (!frame)
        return;
    char *mark = pv_arena_open_list(&engine->arena);
    memcpy(mark_of(frame), &mark, sizeof mark);
}

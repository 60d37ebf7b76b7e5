/* Lists and tuples. */
#include "runtime/engine/engine.h"

/* Scans the next item's first token, or gives false at the end or a fault. */
static bool scan_item(struct pv_engine *engine, struct pv_frame *frame, const struct pv_member *item)
{
    if (!pv_next_item(&engine->lexer))
        return false;
    frame->entry = frame->count;
    return item ? pv_scan_member(engine, item) : pv_scan_value(&engine->lexer, PV_BACKSLASHES_JSON);
}

static void refuse_surplus(struct pv_engine *engine, struct pv_frame *frame, uint32_t limit)
{
    frame->entry = PV_NO_ENTRY;
    engine->sensitive = true; /* the item is not what is wrong */
    pv_refuse(engine, PV_CODE_TOO_MANY, frame->type, limit);
    engine->sensitive = frame->sensitive;
    frame->entry = frame->count;
}

char *pv_place_item(struct pv_engine *engine, const struct pv_frame *frame, size_t size)
{
    if (!frame->slot || !pv_is_storing(engine))
        return NULL;
    if (!frame->comparing) {
        char *item = pv_arena_push(&engine->arena, size);
        engine->exhausted = !item;
        return item;
    }
    struct pv_list held;
    memcpy(&held, frame->slot, sizeof held);
    if (frame->count < held.count)
        return (char *)held.items + frame->count * size;
    pv_refuse(engine, PV_CODE_DUPLICATE_KEY, NULL, 0);
    return NULL;
}

static void close_list(struct pv_engine *engine, const struct pv_frame *frame)
{
    const struct pv_list_type *list = (const struct pv_list_type *)frame->type;
    uint32_t count = frame->count - frame->dropped;
    if (count < list->min_items)
        pv_refuse(engine, PV_CODE_TOO_FEW, frame->type, count);
    if (frame->slot && pv_is_storing(engine)) {
        struct pv_list value;
        memcpy(&value, frame->slot, sizeof value);
        value.count = count;
        if (!frame->comparing)
            value.items = pv_arena_close_list(&engine->arena, frame->of.arena_mark, value.count, list->item_size);
        pv_keep(engine, frame->slot, &value, sizeof value);
    }
    engine->arena.high = frame->of.arena_mark;
    pv_pop(engine);
}

static void step_list(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_list_type *list = (const struct pv_list_type *)frame->type;
    if (!scan_item(engine, frame, &list->item)) {
        if (!engine->lexer.fault)
            close_list(engine, frame);
        return;
    }
    if (frame->count == list->max_items)
        refuse_surplus(engine, frame, list->max_items);
    char *item = pv_place_item(engine, frame, list->item_size);
    frame->count++;
    pv_take_member(engine, &list->item, item);
}

void pv_read_list(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_frame *frame = pv_expect_opener(engine, type, '[') ? pv_push(engine, step_list, type, slot) : NULL;
    if (frame)
        frame->of.arena_mark = pv_arena_open_list(&engine->arena);
}

static void step_tuple(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_tuple_type *tuple = (const struct pv_tuple_type *)frame->type;
    const struct pv_member *item = frame->count < tuple->count ? &tuple->items[frame->count] : NULL;
    if (!scan_item(engine, frame, item)) {
        if (engine->lexer.fault)
            return;
        if (item)
            pv_refuse(engine, PV_CODE_TOO_FEW, frame->type, frame->count);
        pv_pop(engine);
        return;
    }
    if (frame->count == tuple->count)
        refuse_surplus(engine, frame, tuple->count);
    frame->count++;
    if (item)
        pv_take_member(engine, item, frame->slot);
    else
        pv_walk_rest(engine, &engine->lexer, NULL);
}

void pv_read_tuple(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    if (pv_expect_opener(engine, type, '['))
        pv_push(engine, step_tuple, type, slot);
}

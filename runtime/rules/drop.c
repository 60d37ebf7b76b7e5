/* Drops a part that has a schema error, while the engine reads. Rules drop theirs afterwards, in vet.c. */
#include "runtime/rules/vet.h"

typedef char pv_guard_fits[sizeof(struct pv_guard) <= PV_GUARD_SIZE ? 1 : -1];

void pv_clear_field(const struct pv_member *field, char *base)
{
    memset(base + field->offset, 0, field->flags & PV_BOXED ? sizeof(void *) : field->type->size);
    base[field->has_offset] = false;
}

bool pv_is_within(const struct pv_error *error, const char *path, size_t length)
{
    char next = error->path[length];
    return !length || ((!next || next == '.' || next == '[') && memcmp(error->path, path, length) == 0);
}

void pv_mark_dropped(const struct pv_context *context, size_t total, const char *path, size_t length)
{
    size_t room = context->errors ? context->max_errors : 0;
    for (size_t i = total < room ? total : room; i-- && pv_is_within(&context->errors[i], path, length);)
        if (!context->errors[i].dropped)
            context->errors[i].dropped = (uint8_t)length;
}

static void drop_guarded(struct pv_engine *engine, struct pv_frame *frame, const struct pv_guard *guard)
{
    struct pv_error place;
    frame->entry = guard->entry;
    pv_mark_dropped(engine->context, engine->error_total, place.path, pv_write_path(engine, &place));
    engine->dropped_errors = guard->dropped_errors + engine->error_total - guard->error_total;
    engine->dropped++;
    engine->gravest = guard->gravest;
    engine->exhausted = guard->exhausted;
    engine->arena.low = guard->low;
    if (frame->type->kind == PV_KIND_LIST) {
        frame->dropped++;
        engine->arena.high += guard->base ? ((const struct pv_list_type *)frame->type)->item_size : 0;
    } else if (guard->base) {
        pv_clear_field(guard->member, guard->base);
    }
}

/* Stands in for the frame's own step, once, when the member has ended. Broken syntax is never dropped. */
static void step_after_guarded(struct pv_engine *engine, struct pv_frame *frame)
{
    struct pv_guard guard;
    memcpy(&guard, engine->bits -= sizeof guard, sizeof guard);
    frame->step = guard.step;
    engine->open_guards--;
    bool has_errors = engine->error_total - guard.error_total != engine->dropped_errors - guard.dropped_errors;
    if (has_errors && pv_status_of(engine->gravest) == PV_SCHEMA)
        drop_guarded(engine, frame, &guard);
    if (engine->exhausted)
        frame->slot = NULL;
}

void pv_take_droppable(struct pv_engine *engine, const struct pv_member *member, char *base, bool is_absent)
{
    /* What is compared with an earlier value, or only tried as a variant, must fit as it is. */
    if (!is_absent && !engine->comparing && !engine->muted && engine->top != engine->stack) {
        struct pv_frame *frame = engine->top - 1;
        struct pv_guard guard = {frame->step,
                                 member,
                                 base,
                                 engine->arena.low,
                                 engine->error_total,
                                 engine->dropped_errors,
                                 frame->entry,
                                 engine->gravest,
                                 engine->exhausted};
        /* A list keeps its slot until memory is short for good, so this item alone has found no room. */
        guard.exhausted &= !(frame->type->kind == PV_KIND_LIST && frame->slot);
        memcpy(engine->bits, &guard, sizeof guard);
        engine->bits += sizeof guard;
        engine->open_guards++;
        frame->step = step_after_guarded;
    }
    pv_take_special(engine, member, base, is_absent);
}

enum pv_status pv_vet_drops(struct pv_engine *engine)
{
    return engine->context->report.dropped ? PV_PARTIAL : PV_OK;
}

/* The engine's stack: a frame for each open container, and a bit for each field of each open object. */
#include "compiler/plan/plan.h"
#include "runtime/rules/vet.h"

#define RECURSIVE UINT32_MAX

struct need {
    uint32_t frames, bytes;
    bool is_met;
};

struct measure {
    struct need *needs; /* by type */
    uint32_t widest;    /* the bytes of the largest object */
};

static struct need need_of(struct measure *measure, const struct type *type);

static void include(struct measure *measure, struct need *need, const struct type *part)
{
    struct need inner = need_of(measure, part);
    need->frames = inner.frames > need->frames ? inner.frames : need->frames;
    need->bytes = inner.bytes > need->bytes ? inner.bytes : need->bytes;
}

static bool may_drop_part(const struct type *type)
{
    EACH (member, type->members)
        if ((*member)->droppable)
            return true;
    return false;
}

static struct need need_of(struct measure *measure, const struct type *type)
{
    struct need *known = &measure->needs[type->id], need = {0, 0, true};
    if (known->is_met)
        return *known;
    *known = (struct need){RECURSIVE, 0, true};
    EACH (member, type->members)
        include(measure, &need, (*member)->type);
    EACH (variant, type->variants)
        include(measure, &need, variant->wire->type);
    if (type->shape)
        include(measure, &need, type->shape);

    uint32_t own_bytes = type->kind == PV_KIND_OBJECT ? (uint32_t)(type->members.count + 7) / 8 : 0;
    own_bytes += may_drop_part(type) ? PV_GUARD_SIZE : 0;
    measure->widest = own_bytes > measure->widest ? own_bytes : measure->widest;
    need.bytes += own_bytes;
    need.frames += need.frames != RECURSIVE && is_container(type) && type->kind != PV_KIND_UNION;
    return *known = need;
}

void plan_stack(struct arena *arena, struct plan *plan)
{
    const struct contract *contract = plan->contract;
    struct measure measure = {NEW_ARRAY(arena, struct need, contract->types.count), 0};
    struct need need = need_of(&measure, contract->root->type);
    uint32_t skipped_levels = (contract->max_depth + 7) / 8; /* a value that is passed over needs a bit a level */
    plan->frames = need.frames < contract->max_depth ? need.frames : contract->max_depth;
    plan->frame_bytes = (need.frames == RECURSIVE ? plan->frames * measure.widest : need.bytes) + skipped_levels;
}

/* The engine's stack: a frame for each open container, and some bytes for what it must remember. */
#include "compiler/plan/plan.h"
#include "runtime/rules/vet.h"

#define RECURSIVE UINT32_MAX

struct need {
    uint32_t frames, bytes;
    bool is_met;
};

struct measure {
    struct need *needs; /* by type */
    uint32_t widest;    /* the most bytes that a frame needs */
};

/* An object has a bit for each field. Conditions on keys use the frame after the object has closed. */
static uint32_t bytes_of_frame(const struct type *type)
{
    uint32_t bytes = type->kind == PV_KIND_OBJECT ? (uint32_t)(type->members.count + 7) / 8
                     : type->kind == PV_KIND_MAP  ? PV_KEYED_BYTES
                     : type->is_unique            ? PV_UNIQUE_BYTES
                                                  : 0;
    EACH (condition, type->conditions)
        if (!is_on_whole_value(condition) && condition->forms == PV_FORM_OBJECT && bytes < PV_KEYED_BYTES)
            bytes = PV_KEYED_BYTES;
    return bytes;
}

static struct need need_of(struct measure *measure, const struct type *type);

/* `part` may be NULL. With `is_inside`, it is read above a frame of the type's own. */
static void include(struct measure *measure, struct need *need, const struct type *part, bool is_inside)
{
    struct need inner = part ? need_of(measure, part) : (struct need){0};
    inner.frames += is_inside && inner.frames != RECURSIVE;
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
    include(measure, &need, type->shape, is_container(type) && type->kind != PV_KIND_UNION);
    EACH (member, type->members)
        include(measure, &need, (*member)->type, true);
    EACH (variant, type->variants)
        include(measure, &need, variant->wire->type, false);
    EACH (condition, type->conditions) {
        include(measure, &need, NULL, !is_on_whole_value(condition));
        EACH (part, condition->parts)
            include(measure, &need, (*part)->type, !is_on_whole_value(condition));
    }
    uint32_t own_bytes = bytes_of_frame(type) + (may_drop_part(type) ? PV_GUARD_SIZE : 0);
    measure->widest = own_bytes > measure->widest ? own_bytes : measure->widest;
    need.bytes += own_bytes;
    return *known = need;
}

/* A value that is passed over needs a bit a level. */
static uint32_t skipped_levels(const struct contract *contract)
{
    return (contract->max_depth + 7) / 8;
}

struct stack_need largest_stack(const struct plan *plan)
{
    uint32_t depth = plan->contract->max_depth;
    return (struct stack_need){depth, depth * plan->widest_frame + skipped_levels(plan->contract)};
}

void plan_stack(struct arena *arena, struct plan *plan)
{
    const struct contract *contract = plan->contract;
    struct measure measure = {NEW_ARRAY(arena, struct need, contract->types.count), 0};
    struct need need = need_of(&measure, contract->root->type);
    plan->frames = need.frames < contract->max_depth ? need.frames : contract->max_depth;
    plan->frame_bytes =
        (need.frames == RECURSIVE ? plan->frames * measure.widest : need.bytes) + skipped_levels(contract);
    EACH (type, contract->types)
        need_of(&measure, *type);
    plan->widest_frame = measure.widest;
}

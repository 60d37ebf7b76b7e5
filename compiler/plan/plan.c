#include "compiler/plan/plan.h"

struct type_plan *type_plan(const struct plan *plan, const struct type *type)
{
    return &plan->types[type->id];
}

struct member_plan *member_plan(const struct plan *plan, const struct member *member)
{
    return &plan->members[member->id];
}

const char *whole_c_type(const struct plan *plan, const struct member *member)
{
    const struct member_plan *place = member_plan(plan, member);
    return place->has_holder ? place->owner : type_plan(plan, member->type)->c_type;
}

member_array stored_members(struct arena *arena, const struct type *type)
{
    member_array values = {0};
    EACH (variant, type->variants)
        APPEND(arena, values, variant->value);
    return type->kind == PV_KIND_UNION ? values : type->members;
}

struct plan *plan_contract(struct diagnostics *diags, const struct contract *contract, const char *prefix)
{
    struct arena *arena = diags->arena;
    struct plan *plan = NEW(arena, struct plan);
    plan->contract = contract;
    plan->types = NEW_ARRAY(arena, struct type_plan, contract->types.count);
    plan->members = NEW_ARRAY(arena, struct member_plan, contract->members.count);
    plan_names(diags, plan, prefix);
    plan_boxes(arena, plan);
    plan_layout(diags, plan);
    plan_memory(arena, plan);
    plan_stack(arena, plan);
    return plan;
}

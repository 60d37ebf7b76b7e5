/* A struct cannot hold itself, so a member whose named type leads back to its owner is stored behind a pointer.
 * Strongly connected components (Tarjan) find those members whatever the order of the contract. */
#include "compiler/plan/plan.h"

struct visit {
    size_t order, lowest; /* 0 until visited */
    size_t component;     /* 0 while on the stack */
};

struct search {
    struct arena *arena;
    struct plan *plan;
    struct visit *visits;
    size_t *stack, height, visited;
};

static void visit_type(struct search *search, const struct type *type)
{
    struct visit *visit = &search->visits[type->id];
    visit->order = visit->lowest = ++search->visited;
    search->stack[search->height++] = type->id;
    member_array members = has_items(type) ? (member_array){0} : stored_members(search->arena, type);
    EACH (member, members) {
        const struct visit *part = &search->visits[(*member)->type->id];
        if (!part->order)
            visit_type(search, (*member)->type);
        if (part->component)
            continue;
        visit->lowest = part->lowest < visit->lowest ? part->lowest : visit->lowest;
        /* Fields that sit beside a tag stay in the union; one of them is boxed instead. */
        member_plan(search->plan, *member)->is_boxed = (*member)->type->definition && !(type->tag && !type->content);
    }
    while (visit->lowest == visit->order && !visit->component)
        search->visits[search->stack[--search->height]].component = visit->order;
}

void plan_boxes(struct arena *arena, struct plan *plan)
{
    size_t count = plan->contract->types.count;
    struct search search = {arena, plan, NEW_ARRAY(arena, struct visit, count), NEW_ARRAY(arena, size_t, count), 0, 0};
    EACH (type, plan->contract->types)
        if (!search.visits[(*type)->id].order && !(*type)->wire_of)
            visit_type(&search, *type);
}

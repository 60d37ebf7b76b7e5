/* Lists and tuples: each refused shape is broken by an item, by the count, or by a repeated item. */
#include "compiler/search/solver.h"

/* What any shape says of a list. */
struct list_view {
    ARRAY(struct value_set) first; /* by position */
    struct value_set rest;
    uint32_t min, max;
    bool is_unique;
};

typedef ARRAY(struct list_view) list_views;

struct list_plan {
    uint32_t min, max;
    size_t used; /* the slots that may differ from the next, which stands for every later item */
    bool repeats;
};

struct list_case {
    struct query *query;
    list_views refused;
    struct slot *slots;
    bool is_unique;
};

static void view_members(struct arena *arena, struct list_view *view, struct tables *tables, member_array members,
                         bool has_rest)
{
    for (size_t i = 0; i + has_rest < members.count; i++)
        APPEND(arena, view->first, set_of_member(tables, members.items[i]));
    if (has_rest)
        view->rest = set_of_member(tables, members.items[members.count - 1]);
    else
        view->min = view->max = (uint32_t)members.count;
}

static struct list_view view_of_list(struct arena *arena, struct shape shape)
{
    struct list_view view = {.max = PV_UNBOUNDED};
    const struct value_set *set = &shape.set;
    if (shape.condition) {
        view_members(arena, &view, set->tables, shape.condition->parts, true);
    } else if (set->type && set->type->kind == PV_KIND_JSON) {
        view.rest = *set;
        view.max = set->type->string.bytes.max / strlen("0,");
    } else if (set->type) {
        view.min = set->type->items.min;
        view.max = set->type->items.max;
        view.is_unique = set->type->is_unique;
        if (!set->is_outline)
            view_members(arena, &view, set->tables, set->type->members, set->type->kind == PV_KIND_LIST);
    } else if (set->value) {
        EACH (item, set->value->items)
            APPEND(arena, view.first, {.value = *item});
        view.min = view.max = (uint32_t)view.first.count;
    } else {
        view.min = set->holding->index + 1;
        while (view.first.count < view.min)
            APPEND(arena, view.first, view.first.count + 1 == view.min ? set->holding->inside : (struct value_set){0});
    }
    return view;
}

static struct value_set item_at(const struct list_view *view, size_t index)
{
    return index < view->first.count ? view->first.items[index] : view->rest;
}

static bool assemble_list(struct list_case *lists, size_t used, size_t length)
{
    struct query *query = lists->query;
    struct slot *slots = lists->slots;
    struct node *list = container_node(query->arena, NODE_LIST);
    used = used < length ? used : length;
    if (!take_steps(query, length))
        return false;
    if (lists->is_unique) {
        value_array items = find_distinct(query, slots, used, length - used, &(struct map){0});
        EACH (item, items)
            node_append(query->arena, list, *item);
    }
    for (size_t i = 0; !lists->is_unique && i < length; i++) {
        if (i <= used && !(slots[i].value = find_part(query, slots[i].requirements)))
            break;
        node_append(query->arena, list, slots[i < used ? i : used].value);
    }
    return list->items.count == length && offer_value(query, list);
}

/* Two slots that have the same requirements get the same value. */
static bool assemble_with_repeat(struct list_case *lists, struct list_plan plan)
{
    struct slot *slots = lists->slots;
    for (size_t second = 1; second < plan.used + 2 && second < plan.max; second++) {
        for (size_t first = 0; first < second; first++) {
            const struct requirement *of_first = slots[first].requirements, *of_second = slots[second].requirements,
                                     *both = of_first;
            for (const struct requirement *each = of_second; each; each = each->next)
                both = (each->is_wanted ? wanting : refusing)(lists->query->search, each->set, both);
            slots[first].requirements = slots[second].requirements = both;
            bool is_done = assemble_list(lists, second < plan.used ? plan.used : second + 1,
                                         second < plan.min ? plan.min : second + 1);
            slots[first].requirements = of_first;
            slots[second].requirements = of_second;
            if (is_done)
                return true;
        }
    }
    return false;
}

static bool break_lists(struct list_case *lists, size_t index, struct list_plan plan);

static bool break_by_item(struct list_case *lists, size_t index, struct list_plan plan, size_t position)
{
    struct slot *slot = &lists->slots[position];
    const struct requirement *before = slot->requirements;
    slot->requirements = refusing(lists->query->search, item_at(&lists->refused.items[index], position), before);
    plan.min = position < plan.min ? plan.min : (uint32_t)position + 1;
    plan.used += position == plan.used;
    bool is_done = find_part(lists->query, slot->requirements) && break_lists(lists, index + 1, plan);
    slot->requirements = before;
    return is_done;
}

/* Tries each way not to fit the refused shapes from `index` on, and gives true once a list is found. */
static bool break_lists(struct list_case *lists, size_t index, struct list_plan plan)
{
    if (plan.min > plan.max || !take_steps(lists->query, 10))
        return false;
    for (; index < lists->refused.count; index++) {
        const struct list_view *view = &lists->refused.items[index];
        if (view->min <= plan.max && plan.min <= view->max && !(view->is_unique && plan.repeats))
            break;
    }
    if (index == lists->refused.count)
        return plan.repeats ? assemble_with_repeat(lists, plan) : assemble_list(lists, plan.used, plan.min);

    const struct list_view *view = &lists->refused.items[index];
    struct list_plan shorter = plan, longer = plan, repeating = plan;
    shorter.max = view->min - 1;
    longer.min = view->max + 1;
    repeating.repeats = true;
    if (view->min && break_lists(lists, index + 1, shorter))
        return true;
    for (size_t position = 0; position <= plan.used && position < plan.max && position < view->max; position++)
        if (break_by_item(lists, index, plan, position))
            return true;
    return (view->is_unique && !lists->is_unique && break_lists(lists, index + 1, repeating)) ||
           (view->max != PV_UNBOUNDED && break_lists(lists, index + 1, longer));
}

void solve_list(struct query *query)
{
    struct list_case lists = {.query = query};
    struct list_plan plan = {.max = query->max_bytes / 2};
    list_views wanted = {0};
    EACH (shape, query->wanted)
        APPEND(query->arena, wanted, view_of_list(query->arena, *shape));
    EACH (shape, query->refused)
        APPEND(query->arena, lists.refused, view_of_list(query->arena, *shape));
    EACH (view, wanted) {
        plan.min = view->min > plan.min ? view->min : plan.min;
        plan.max = view->max < plan.max ? view->max : plan.max;
        plan.used = view->first.count > plan.used ? view->first.count : plan.used;
        lists.is_unique |= view->is_unique;
    }
    EACH (view, lists.refused)
        plan.used = view->first.count > plan.used ? view->first.count : plan.used;

    size_t slot_count = plan.used + lists.refused.count + 3;
    if (!take_steps(query, 4 * slot_count * (wanted.count + 1)))
        return;
    lists.slots = NEW_ARRAY(query->arena, struct slot, slot_count);
    for (size_t i = 0; i < slot_count; i++)
        EACH (view, wanted)
            lists.slots[i].requirements = wanting(query->search, item_at(view, i), lists.slots[i].requirements);
    break_lists(&lists, 0, plan);
}

/* Multiplies unions and conditions out into cases, for one JSON type at a time. */
#include "compiler/meaning/meaning.h"
#include "compiler/search/solver.h"

enum { MOST_BRANCHINGS = 2000 };

/* What is still to be split: a whole set, a type without its conditions, one condition, or a shape as it is. */
struct task {
    enum { WHOLE, STORAGE, CONDITION, SHAPE } stage;
    struct shape shape;
    bool is_wanted;
    const struct task *next;
};

/* Stands for the tasks of a branch that has no cases left. */
static const struct task finished;

struct splitter {
    struct query *query;
    enum pv_form form;
    size_t branchings;
};

static void split(struct splitter *splitter, const struct task *task);

static enum pv_form form_of_value(const struct node *value)
{
    static const enum pv_form forms[] = {
        [NODE_NULL] = PV_FORM_NULL,     [NODE_BOOLEAN] = PV_FORM_BOOLEAN, [NODE_NUMBER] = PV_FORM_NUMBER,
        [NODE_STRING] = PV_FORM_STRING, [NODE_LIST] = PV_FORM_LIST,       [NODE_MAP] = PV_FORM_OBJECT};
    return forms[value->kind];
}

unsigned forms_of_set(struct value_set set)
{
    if (set.holding)
        return set.holding->key ? PV_FORM_OBJECT : PV_FORM_LIST;
    if (set.type)
        return set.type->forms | (set.has_null ? PV_FORM_NULL : 0);
    return set.value ? form_of_value(set.value) : set.is_key ? PV_FORM_STRING : PV_FORM_ANY;
}

static const struct task *kept(struct splitter *splitter, struct task task)
{
    return memcpy(NEW(splitter->query->arena, struct task), &task, sizeof task);
}

static const struct task *with_member(struct splitter *splitter, const struct task *owner, const struct member *member,
                                      bool is_wanted, const struct task *next)
{
    struct shape shape = {set_of_member(owner->shape.set.tables, member), NULL};
    return kept(splitter, (struct task){WHOLE, shape, is_wanted, next});
}

static const struct task *with_members(struct splitter *splitter, const struct task *owner, member_array members,
                                       bool is_wanted, const struct task *next)
{
    for (size_t i = members.count; i--;)
        next = with_member(splitter, owner, members.items[i], is_wanted, next);
    return next;
}

/* Each split_ function explores branches of a task, and returns the tasks of the one that is left. */
static const struct task *split_members(struct splitter *splitter, const struct task *task, member_array members,
                                        bool needs_all)
{
    if (needs_all)
        return with_members(splitter, task, members, task->is_wanted, task->next);
    for (size_t i = 0; i < members.count && !has_enough(splitter->query); i++)
        split(splitter, with_member(splitter, task, members.items[i], task->is_wanted, task->next));
    return &finished;
}

static const struct task *split_one_of(struct splitter *splitter, const struct task *task)
{
    member_array parts = task->shape.condition->parts;
    for (size_t i = 0; i < parts.count && take_steps(splitter->query, 10 * parts.count); i++) {
        const struct task *chosen = with_member(splitter, task, parts.items[i], true, task->next);
        member_array earlier = {parts.items, i}, later = {parts.items + i + 1, parts.count - i - 1};
        if (task->is_wanted)
            split(splitter,
                  with_members(splitter, task, earlier, false, with_members(splitter, task, later, false, chosen)));
        for (size_t j = 0; !task->is_wanted && j < later.count; j++)
            split(splitter, with_member(splitter, task, later.items[j], true, chosen));
    }
    return task->is_wanted ? &finished : with_members(splitter, task, parts, false, task->next);
}

static const struct task *with_key(struct splitter *splitter, const char *key, bool is_absent, const struct task *next)
{
    struct holding *holding = NEW(splitter->query->arena, struct holding);
    *holding = (struct holding){.key = key, .is_absent = is_absent};
    return kept(splitter, (struct task){SHAPE, {.set.holding = holding}, true, next});
}

static const struct task *split_condition(struct splitter *splitter, const struct task *task)
{
    const struct condition *condition = task->shape.condition;
    const struct task *next = task->next;
    struct member **parts = condition->parts.items;
    bool is_wanted = task->is_wanted;
    if (!(condition->forms & splitter->form))
        return is_wanted ? next : &finished;
    switch (condition->kind) {
    case PV_ALL_OF:
    case PV_ANY_OF:
        return split_members(splitter, task, condition->parts, (condition->kind == PV_ALL_OF) == is_wanted);
    case PV_ONE_OF:
        return split_one_of(splitter, task);
    case PV_NOT:
        return with_member(splitter, task, parts[0], !is_wanted, next);
    case PV_IF:
        split(splitter,
              with_member(splitter, task, parts[0], true, with_member(splitter, task, parts[1], is_wanted, next)));
        return with_member(splitter, task, parts[0], false, with_member(splitter, task, parts[2], is_wanted, next));
    case PV_DEPENDENT:
        if (is_wanted)
            split(splitter, with_key(splitter, condition->key, true, next));
        return with_key(splitter, condition->key, false, with_member(splitter, task, parts[0], is_wanted, next));
    default:
        return kept(splitter, (struct task){SHAPE, task->shape, is_wanted, next});
    }
}

static const struct task *split_storage(struct splitter *splitter, const struct task *task)
{
    struct shape shape = task->shape;
    const struct type *type = shape.set.type;
    if (type->kind == PV_KIND_UNION) {
        member_array variants = {0};
        EACH (variant, type->variants)
            APPEND(splitter->query->arena, variants, variant->wire);
        return split_members(splitter, task, variants, !task->is_wanted);
    }
    if (type->kind == PV_KIND_JSON && type->string.bytes.max == PV_UNBOUNDED)
        return task->is_wanted ? task->next : &finished;
    shape.set.type = type->shape ? type->shape : type;
    return kept(splitter, (struct task){SHAPE, shape, task->is_wanted, task->next});
}

/* A value of a type fits its storage and each of its conditions. */
static const struct task *split_whole(struct splitter *splitter, const struct task *task)
{
    struct value_set set = task->shape.set;
    const struct task *next = task->next;
    if (!(forms_of_set(set) & splitter->form))
        return task->is_wanted ? &finished : next;
    if (!subject_of(set))
        return task->is_wanted ? next : &finished;
    if (!set.type)
        return kept(splitter, (struct task){SHAPE, task->shape, task->is_wanted, next});
    if (!task->is_wanted)
        split(splitter, kept(splitter, (struct task){STORAGE, task->shape, false, next}));
    EACH (condition, set.type->conditions) {
        const struct task *one = kept(splitter, (struct task){CONDITION, {set, condition}, task->is_wanted, next});
        if (task->is_wanted)
            next = one;
        else
            split(splitter, one);
    }
    return task->is_wanted ? kept(splitter, (struct task){STORAGE, task->shape, true, next}) : &finished;
}

/* Whether no solver can reason about the shape. */
static bool is_opaque(const struct shape *shape)
{
    const struct condition *condition = shape->condition;
    if (!condition)
        return shape->set.type && shape->set.type->kind == PV_KIND_JSON;
    EACH (other, shape->set.type->conditions)
        if (condition->kind == PV_UNKNOWN_KEYS && other->kind == PV_PATTERN_KEYS)
            return true;
    return condition->kind == PV_PATTERN_KEYS || condition->kind == PV_CONTAINS;
}

/* Whether every value of a shape is plainly a value of an opaque one. */
static bool is_within(struct arena *arena, const struct shape *inner, const struct shape *outer)
{
    if (!inner->condition || !outer->condition)
        return !outer->condition && !inner->condition && inner->set.type &&
               most_json_bytes(arena, inner->set.type) <= outer->set.type->string.bytes.max;
    return strcmp(condition_meaning(arena, inner->set.type, inner->condition),
                  condition_meaning(arena, outer->set.type, outer->condition)) == 0;
}

static bool is_contradictory(const struct query *query)
{
    EACH (refused, query->refused)
        if (is_opaque(refused))
            EACH (wanted, query->wanted)
                if (is_within(query->arena, wanted, refused))
                    return true;
    return false;
}

static shape_array without_opaque(struct query *query, shape_array shapes)
{
    shape_array plain = {0};
    EACH (shape, shapes) {
        if (is_opaque(shape))
            query->is_loose = true;
        else
            APPEND(query->arena, plain, *shape);
    }
    return plain;
}

/* Offers the values of an enum, and gives false if no wanted shape is one. */
static bool offer_choices(struct query *query)
{
    EACH (shape, query->wanted) {
        const struct type *type = shape->set.type;
        if (!type->choices.count)
            continue;
        query->is_loose = false;
        for (size_t i = 0; i < type->choices.count && !has_enough(query); i++)
            offer_value(query, (type->kind == PV_KIND_ENUM ? string_node : literal_node)(query->arena,
                                                                                         type->choices.items[i].text));
        return true;
    }
    return false;
}

/* Each container that is found is refused in turn, so that the next one differs. */
static void solve_containers(struct query *query, enum pv_form form)
{
    value_array *values = &query->finding.values;
    size_t refused = 0;
    do {
        for (; refused < values->count; refused++)
            if (form_of_value(values->items[refused]) == form)
                APPEND(query->arena, query->refused, {.set.value = values->items[refused]});
        (form == PV_FORM_LIST ? solve_list : solve_object)(query);
    } while (!has_enough(query) && values->count > refused);
}

/* A container is surely too long for a json value's `max_bytes` if one part is, or if it has very many. The solvers
 * read a refused json shape so. */
static void outgrow_json(struct query *query, shape_array plain, shape_array refused, enum pv_form form)
{
    query->refused = plain;
    EACH (shape, refused)
        if (!shape->condition && is_opaque(shape))
            APPEND(query->arena, query->refused, *shape);
    if (query->refused.count > plain.count && !has_enough(query))
        solve_containers(query, form);
}

static void solve_case(struct query *query, enum pv_form form)
{
    shape_array wanted = query->wanted, refused = query->refused;
    if (!take_steps(query, 10 + wanted.count + refused.count) || is_contradictory(query))
        return;
    query->is_loose = false;
    shape_array plain_wanted = without_opaque(query, wanted), plain_refused = without_opaque(query, refused);
    if (form != PV_FORM_STRING) { /* whose solver knows a json value's `max_bytes` */
        query->wanted = plain_wanted;
        query->refused = plain_refused;
    }
    if (form & (PV_FORM_LIST | PV_FORM_OBJECT)) {
        solve_containers(query, form);
        outgrow_json(query, plain_refused, refused, form);
    } else if (!offer_choices(query)) {
        (form == PV_FORM_STRING ? solve_string : solve_number)(query);
    }
    query->wanted = wanted;
    query->refused = refused;
}

static const struct task *take_task(struct splitter *splitter, const struct task *task)
{
    struct query *query = splitter->query;
    const struct value_set *set = &task->shape.set;
    bool is_plain =
        set->is_outline || (set->type && !set->type->conditions.count && forms_of_set(*set) & splitter->form);
    if (set->type && (task->stage == STORAGE || (task->stage == WHOLE && is_plain)))
        return split_storage(splitter, task);
    if (task->stage != SHAPE)
        return (task->stage == WHOLE ? split_whole : split_condition)(splitter, task);
    shape_array *shapes = task->is_wanted ? &query->wanted : &query->refused;
    APPEND(query->arena, *shapes, task->shape);
    return task->next;
}

static void split(struct splitter *splitter, const struct task *task)
{
    struct query *query = splitter->query;
    size_t wanted = query->wanted.count, refused = query->refused.count;
    query->finding.is_doubtful |= splitter->branchings == MOST_BRANCHINGS;
    if (splitter->branchings == MOST_BRANCHINGS || has_enough(query))
        return;
    splitter->branchings++;
    while (task && task != &finished && take_steps(query, 8))
        task = take_task(splitter, task);
    if (!task && !has_enough(query))
        solve_case(query, splitter->form);
    splitter->branchings--;
    query->wanted.count = wanted;
    query->refused.count = refused;
}

static void offer_literal(struct query *query, const char *json)
{
    query->is_loose = false;
    if (!has_enough(query))
        offer_value(query, literal_node(query->arena, json));
}

void solve_cases(struct query *query, enum pv_form form)
{
    struct splitter splitter = {query, form, 0};
    const struct task *tasks = NULL;
    for (const struct requirement *each = query->requirements; each; each = each->next)
        if (each->is_wanted && !(forms_of_set(each->set) & form))
            return;
    if (form == PV_FORM_NULL) {
        offer_literal(query, "null");
    } else if (form == PV_FORM_BOOLEAN) {
        offer_literal(query, "true");
        offer_literal(query, "false");
    } else {
        const struct task **link = &tasks;
        for (const struct requirement *each = query->requirements; each; each = each->next) {
            struct task *task = NEW(query->arena, struct task);
            *task = (struct task){WHOLE, {each->set, NULL}, each->is_wanted, NULL};
            *link = task;
            link = &task->next;
        }
        split(&splitter, tasks);
    }
}

/* Objects and maps: each refused shape is broken by a key that some shape names, by another key, or by the count. */
#include "compiler/base/json_text.h"
#include "compiler/search/solver.h"

enum { MOST_REFUSED = 2000 };

enum presence { FREE, PRESENT, ABSENT };

struct key_view {
    const char *key;
    enum presence presence;
    struct value_set value;
};

/* What any shape says of an object. */
struct object_view {
    ARRAY(struct key_view) named;
    struct map index; /* of those, by key */
    bool is_closed;
    struct value_set other_keys, other_values;
    uint32_t min, max;
};

typedef ARRAY(const struct object_view *) object_views;

struct entry_slot {
    const char *key; /* NULL for one that no shape names */
    enum presence presence;
    const struct requirement *of_key, *of_value;
};

struct object_plan {
    uint32_t min, max;
    size_t used; /* every named slot, and the others that are present; the next stands for any further entry */
};

struct object_case {
    struct query *query;
    object_views refused;
    ARRAY(struct entry_slot) slots;
    size_t named;
};

static void view_condition(struct arena *arena, struct object_view *view, struct shape shape)
{
    const struct condition *condition = shape.condition;
    if (condition->kind == PV_KEY_COUNT) {
        view->min = condition->count.min;
        view->max = condition->count.max;
    } else if (condition->kind == PV_KEY_NAMES) {
        view->other_keys = set_of_member(shape.set.tables, condition->parts.items[0]);
    } else {
        view->other_values = set_of_member(shape.set.tables, condition->parts.items[0]);
        for (size_t i = 0; shape.set.type->kind == PV_KIND_OBJECT && i < shape.set.type->members.count; i++)
            APPEND(arena, view->named, {.key = shape.set.type->members.items[i]->name});
    }
}

static void view_type(struct arena *arena, struct object_view *view, struct tables *tables, const struct type *type)
{
    if (type->kind == PV_KIND_JSON) {
        view->other_values = (struct value_set){.tables = tables, .type = type};
        view->max = type->string.bytes.max / strlen("\"\":0,");
        return;
    }
    if (type->kind == PV_KIND_MAP) {
        view->other_keys = set_of_member(tables, type->members.items[0]);
        view->other_values = set_of_member(tables, type->members.items[1]);
        view->min = type->items.min;
        view->max = type->items.max;
        return;
    }
    view->is_closed = !type->ignores_unknown;
    EACH (field, type->members)
        APPEND(arena, view->named,
               {(*field)->name, (*field)->optional ? FREE : PRESENT, set_of_member(tables, *field)});
}

static const struct object_view *view_of_object(struct search *search, struct shape shape)
{
    const struct value_set *set = &shape.set;
    void **known =
        set->is_outline ? &(void *){NULL} : known_of(search, &search->views, subject_of(*set), shape.condition);
    if (*known)
        return *known;
    struct arena *arena = search->arena;
    struct object_view *view = *known = NEW(arena, struct object_view);
    view->max = PV_UNBOUNDED;
    if (shape.condition) {
        view_condition(arena, view, shape);
    } else if (set->is_outline) {
        view->min = set->type->items.min;
        view->max = set->type->items.max;
    } else if (set->type) {
        view_type(arena, view, set->tables, set->type);
    } else if (set->value) {
        view->is_closed = true;
        EACH (entry, set->value->entries)
            APPEND(arena, view->named, {entry->key->text, PRESENT, {.value = entry->value}});
    } else {
        APPEND(arena, view->named,
               {set->holding->key, set->holding->is_absent ? ABSENT : PRESENT, set->holding->inside});
    }
    EACH (named, view->named)
        map_add(arena, &view->index, named->key, named);
    return view;
}

/* `key` is NULL for one that no shape names. */
static struct key_view view_of_key(struct search *search, const struct object_view *view, const char *key)
{
    const struct key_view *named = key ? map_find(&view->index, key) : NULL;
    if (named)
        return *named;
    bool is_allowed =
        !view->is_closed && (!key || set_holds(search, view->other_keys, string_node(search->arena, key)));
    return (struct key_view){key, is_allowed ? FREE : ABSENT, view->other_values};
}

/* Finds keys for the slots in use that have none, and `more` besides, and puts them in the object. */
static bool put_unnamed(struct object_case *objects, size_t used, size_t more, struct node *object)
{
    struct query *query = objects->query;
    const struct entry_slot *unnamed = &objects->slots.items[objects->named];
    size_t count = used - objects->named;
    struct slot *slots = NEW_ARRAY(query->arena, struct slot, count + 1);
    struct map taken = {0};
    if (more && unnamed[count].presence == ABSENT)
        return false;
    for (size_t i = 0; i < objects->named; i++)
        map_add(query->arena, &taken, json_string(query->arena, objects->slots.items[i].key), query);
    for (size_t i = 0; i <= count; i++)
        slots[i].requirements = unnamed[i].of_key;
    value_array keys = find_distinct(query, slots, count, more, &taken);
    for (size_t i = 0; i < keys.count; i++) {
        const struct node *value = find_part(query, unnamed[i < count ? i : count].of_value);
        if (!value)
            return false;
        node_put(query->arena, object, keys.items[i]->text, value);
    }
    return keys.count == count + more;
}

/* When many objects are asked for, changing one entry at a time finds most of them cheaply. Only the first is
 * varied, since later ones may hold their own type, ever deeper. */
static void offer_variations(struct object_case *objects, const struct node *object)
{
    struct query *query = objects->query;
    for (size_t i = 0; i < objects->named && !has_enough(query); i++) {
        const struct entry_slot *slot = &objects->slots.items[i];
        value_array values =
            node_get(object, slot->key) ? find_parts(query, slot->of_value, query->count) : (value_array){0};
        for (size_t j = 0; j < values.count && take_steps(query, 10 * object->entries.count); j++) {
            struct node *variation = container_node(query->arena, NODE_MAP);
            EACH (entry, object->entries)
                node_put(query->arena, variation, entry->key->text,
                         entry->key->text == slot->key ? values.items[j] : entry->value);
            offer_value(query, variation);
        }
    }
}

static bool assemble_object(struct object_case *objects, struct object_plan plan)
{
    struct query *query = objects->query;
    struct node *object = container_node(query->arena, NODE_MAP);
    size_t count = 0;
    for (size_t i = 0; i < plan.used; i++)
        count += objects->slots.items[i].presence == PRESENT;
    if (count > plan.max || !take_steps(query, plan.used + plan.min))
        return false;
    for (size_t i = 0; i < objects->named; i++) {
        const struct entry_slot *slot = &objects->slots.items[i];
        bool is_padding = slot->presence == FREE && count < plan.min;
        const struct node *value = slot->presence == PRESENT || is_padding ? find_part(query, slot->of_value) : NULL;
        if (!value && slot->presence == PRESENT)
            return false;
        if (value)
            node_put(query->arena, object, slot->key, value);
        count += value && is_padding;
    }
    size_t more = count < plan.min ? plan.min - count : 0;
    if (((more || plan.used > objects->named) && !put_unnamed(objects, plan.used, more, object)) ||
        !offer_value(query, object))
        return false;
    if (query->finding.values.count == 1)
        offer_variations(objects, object);
    return true;
}

static bool break_objects(struct object_case *objects, size_t index, struct object_plan plan);

/* Goes on with one slot changed, if anything can fill it. */
static bool break_with_slot(struct object_case *objects, size_t index, struct object_plan plan, size_t position,
                            struct entry_slot changed)
{
    struct entry_slot *slot = &objects->slots.items[position], before = *slot;
    if (before.presence != FREE && before.presence != changed.presence)
        return false;
    if (changed.presence == PRESENT &&
        (!find_part(objects->query, changed.of_value) || (!changed.key && !find_part(objects->query, changed.of_key))))
        return false;
    *slot = changed;
    plan.used += position == plan.used;
    bool is_done = break_objects(objects, index + 1, plan);
    *slot = before;
    return is_done;
}

static bool break_by_entry(struct object_case *objects, size_t index, struct object_plan plan, size_t position)
{
    struct search *search = objects->query->search;
    const struct object_view *view = objects->refused.items[index];
    struct entry_slot slot = objects->slots.items[position];
    struct key_view rule = view_of_key(search, view, slot.key);
    struct entry_slot absent = {slot.key, ABSENT, slot.of_key, slot.of_value};
    struct entry_slot odd_key = {slot.key, PRESENT, refusing(search, view->other_keys, slot.of_key), slot.of_value};
    struct entry_slot odd_value = {slot.key, PRESENT, slot.of_key,
                                   rule.presence == ABSENT ? slot.of_value
                                                           : refusing(search, rule.value, slot.of_value)};
    return (rule.presence == PRESENT && break_with_slot(objects, index, plan, position, absent)) ||
           break_with_slot(objects, index, plan, position, odd_value) ||
           (!slot.key && !is_every_value(view->other_keys) && break_with_slot(objects, index, plan, position, odd_key));
}

/* Tries each way not to fit the refused shapes from `index` on, and gives true once an object is found. */
static bool break_objects(struct object_case *objects, size_t index, struct object_plan plan)
{
    if (plan.min > plan.max || !take_steps(objects->query, 10 + 10 * plan.used))
        return false;
    if (index == objects->refused.count)
        return assemble_object(objects, plan);
    const struct object_view *view = objects->refused.items[index];
    struct object_plan smaller = plan, larger = plan;
    smaller.max = view->min <= plan.max ? view->min - 1 : plan.max;
    larger.min = view->max >= plan.min ? view->max + 1 : plan.min;
    if (view->min && break_objects(objects, index + 1, smaller))
        return true;
    for (size_t position = 0; position <= plan.used; position++)
        if (break_by_entry(objects, index, plan, position))
            return true;
    return view->max != PV_UNBOUNDED && break_objects(objects, index + 1, larger);
}

/* A number has other spellings, which round to the same and may fit where it does not. */
static bool may_hold(struct search *search, struct value_set set, const struct node *value)
{
    bool is_exact = value->kind != NODE_NUMBER || set.value || (set.type && set.type->constant);
    return !is_exact || set_holds(search, set, value);
}

/* Whether a required key keeps two shapes apart, as a tag does. */
static bool are_apart(struct search *search, const struct object_view *wanted, const struct object_view *refused)
{
    EACH (named, refused->named) {
        if (named->presence != PRESENT)
            continue;
        struct key_view other = view_of_key(search, wanted, named->key);
        if (other.presence == ABSENT)
            return true;
        const struct node *tag = named->value.type ? named->value.type->constant : named->value.value;
        if (tag && tag->kind < NODE_LIST && !named->value.has_null && !may_hold(search, other.value, tag))
            return true;
    }
    return false;
}

static object_views refused_views(struct query *query, object_views wanted)
{
    object_views views = {0};
    EACH (shape, query->refused) {
        query->search->steps += 10;
        const struct object_view *view = view_of_object(query->search, *shape);
        bool matters = true;
        EACH (other, wanted)
            matters = matters && !are_apart(query->search, *other, view);
        if (matters)
            APPEND(query->arena, views, view);
    }
    return views;
}

static void add_named_slots(struct object_case *objects, object_views views, struct map *seen)
{
    EACH (view, views)
        EACH (named, (*view)->named)
            if (!map_add(objects->query->arena, seen, named->key, objects))
                APPEND(objects->query->arena, objects->slots, {.key = named->key});
}

/* Gives false if the wanted shapes both need and forbid the key. */
static bool want_in_slot(struct search *search, struct entry_slot *slot, const struct object_view *view)
{
    struct key_view rule = view_of_key(search, view, slot->key);
    if (!slot->key)
        slot->of_key = wanting(search, view->other_keys, slot->of_key);
    slot->of_value = wanting(search, rule.value, slot->of_value);
    if (slot->presence == FREE)
        slot->presence = rule.presence;
    return rule.presence == FREE || rule.presence == slot->presence;
}

void solve_object(struct query *query)
{
    struct search *search = query->search;
    struct object_plan plan = {.max = query->max_bytes / 5};
    object_views wanted = {0};
    struct map seen = {0};
    EACH (shape, query->wanted)
        APPEND(query->arena, wanted, view_of_object(search, *shape));
    struct object_case objects = {.query = query, .refused = refused_views(query, wanted)};
    add_named_slots(&objects, wanted, &seen);
    add_named_slots(&objects, objects.refused, &seen);
    plan.used = objects.named = objects.slots.count;
    query->finding.is_doubtful |= objects.refused.count > MOST_REFUSED;
    if (objects.refused.count > MOST_REFUSED || !take_steps(query, 10 * (objects.named + objects.refused.count)))
        return;
    for (size_t i = 0; i <= objects.refused.count; i++)
        APPEND(query->arena, objects.slots, {.of_key = wanting(search, (struct value_set){.is_key = true}, NULL)});
    EACH (view, wanted) {
        plan.min = (*view)->min > plan.min ? (*view)->min : plan.min;
        plan.max = (*view)->max < plan.max ? (*view)->max : plan.max;
        EACH (slot, objects.slots)
            if (!want_in_slot(search, slot, *view))
                return;
    }
    break_objects(&objects, 0, plan);
}

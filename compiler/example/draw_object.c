/* Objects and maps. */
#include "compiler/example/sampler.h"

enum { MENDING_STEPS = 150 };

struct slot {
    const char *key, *quoted_key;
    struct member **fields; /* by the demand's type; NULL where it is no field of that one */
    member_array goal;
    bool is_required, is_unwanted;
    const char *json; /* NULL if it is absent */
};

struct sketch {
    struct sampler *sampler;
    struct arena *arena;
    const struct demand *demand;
    struct spot spot;
    ARRAY(struct slot *) slots;
    struct map keys;
    uint32_t filled;
};

static struct slot *slot_of(struct sketch *sketch, const char *key)
{
    void **place = map_place(sketch->arena, &sketch->keys, key, strlen(key));
    if (!*place) {
        struct slot *slot = *place = NEW(sketch->arena, struct slot);
        *slot = (struct slot){key, json_string(sketch->arena, key),
                              .fields = NEW_ARRAY(sketch->arena, struct member *, sketch->demand->types.count)};
        APPEND(sketch->arena, sketch->slots, slot);
    }
    return *place;
}

/* Adds what one type asks of a key's value, and gives false if it refuses the key. */
static bool add_to_goal(struct arena *arena, struct slot *slot, const struct type *type, struct member *field)
{
    bool is_known = field != NULL;
    if (field || type->kind == PV_KIND_MAP)
        APPEND(arena, slot->goal, field ? field : item_of(type));
    EACH (condition, type->conditions) {
        if (condition->kind == PV_PATTERN_KEYS &&
            pv_automaton_accepts(&condition->pattern->automaton, slot->key, strlen(slot->key))) {
            APPEND(arena, slot->goal, condition->parts.items[0]);
            is_known = true;
        }
    }
    EACH (condition, type->conditions)
        if (condition->kind == PV_UNKNOWN_KEYS && !is_known)
            APPEND(arena, slot->goal, condition->parts.items[0]);
    return is_known || type->kind != PV_KIND_OBJECT || type->ignores_unknown;
}

static bool fill(struct sketch *sketch, struct slot *slot, struct spot spot)
{
    const struct demand *demand = sketch->demand;
    slot->goal.count = 0;
    for (size_t i = 0; i < demand->types.count; i++)
        if (!add_to_goal(sketch->arena, slot, demand->types.items[i], slot->fields[i]))
            return false;
    const char *json = draw_value(sketch->sampler, slot->goal, spot_within(spot, slot->key));
    sketch->filled += json && !slot->json;
    slot->json = json ? json : slot->json;
    return json != NULL;
}

static void declare_slots(struct sketch *sketch)
{
    const struct demand *demand = sketch->demand;
    for (size_t i = 0; i < demand->types.count; i++) {
        if (demand->types.items[i]->kind != PV_KIND_OBJECT)
            continue;
        EACH (field, demand->types.items[i]->members) {
            struct slot *slot = slot_of(sketch, (*field)->name);
            slot->fields[i] = *field;
            slot->is_required |= !(*field)->optional;
        }
    }
    EACH (key, demand->present)
        slot_of(sketch, *key)->is_required = true;
    EACH (key, demand->absent)
        slot_of(sketch, *key)->is_unwanted = true;
}

/* A key that is no field: one for a pattern of keys, or else one that fits the types of the keys. */
static const char *draw_key(struct sketch *sketch, struct map *seen, uint32_t needed)
{
    struct sampler *sampler = sketch->sampler;
    struct spot spot = spot_within(sketch->spot, "key");
    struct count_range any = {.max = PV_UNBOUNDED};
    member_array goal = {0};
    spot.style = spot.style == EXAMPLE_LEAST || spot.style == EXAMPLE_MOST ? EXAMPLE_ORDINARY : spot.style;
    struct type text = {.string = {.length = any, .bytes = any}};
    EACH (type, sketch->demand->types)
        if ((*type)->kind == PV_KIND_MAP)
            APPEND(sketch->arena, goal, (*type)->members.items[0]);
    EACH (condition, sketch->demand->conditions) {
        if ((*condition)->kind == PV_KEY_NAMES)
            APPEND(sketch->arena, goal, (*condition)->parts.items[0]);
        if ((*condition)->kind == PV_PATTERN_KEYS && (!text.string.pattern || one_in(&sampler->random, 2)))
            text.string.pattern = (*condition)->pattern;
    }
    if (!goal.count || (text.string.pattern && one_in(&sampler->random, 2)))
        return draw_text(sampler, &text, spot);
    const char *json = draw_new(sampler, goal, spot, seen, needed);
    struct diagnostics diags = {.arena = sketch->arena};
    const struct node *key = json ? parse_json(&diags, &(struct source){"", json, strlen(json)}) : NULL;
    return key && key->kind == NODE_STRING ? key->text : NULL;
}

static void add_free_keys(struct sketch *sketch, uint32_t count)
{
    struct map seen = {0};
    for (size_t tries = 4 * (size_t)count + 4; tries && sketch->filled < count && spend_work(sketch->sampler, 8);
         tries--) {
        const char *key = draw_key(sketch, &seen, count);
        struct slot *slot = key ? slot_of(sketch, key) : NULL;
        if (slot && !slot->json && !slot->is_unwanted)
            fill(sketch, slot, sketch->spot);
    }
}

/* Gives the counts of keys that are allowed, and says whether free keys are what the object is for. */
static struct count_range count_range_of(const struct sketch *sketch, bool *wants_free_keys)
{
    struct count_range range = {.max = PV_UNBOUNDED};
    *wants_free_keys = !sketch->slots.count;
    EACH (type, sketch->demand->types) {
        narrow_count(&range, (*type)->items);
        *wants_free_keys |= (*type)->kind == PV_KIND_MAP;
    }
    EACH (condition, sketch->demand->conditions) {
        if ((*condition)->kind == PV_KEY_COUNT)
            narrow_count(&range, (*condition)->count);
        *wants_free_keys |= (*condition)->kind == PV_PATTERN_KEYS;
    }
    return range;
}

static bool fill_slots(struct sketch *sketch)
{
    bool wants_free_keys;
    struct count_range range = count_range_of(sketch, &wants_free_keys);
    size_t waiting = 0;
    EACH (slot, sketch->slots)
        waiting += (*slot)->is_required;
    EACH (each, sketch->slots) {
        struct slot *slot = *each;
        size_t promised = sketch->filled + waiting;
        waiting -= slot->is_required;
        if (slot->is_required && !fill(sketch, slot, sketch->spot))
            return false;
        if (!slot->is_required && !slot->is_unwanted && promised < range.max &&
            (promised < range.min || !is_sparse(sketch->sampler, sketch->spot)))
            fill(sketch, slot, sketch->spot);
    }
    if (range.min > range.max || range.min > sketch->sampler->contract->max_bytes / 4)
        return false;
    add_free_keys(sketch, wants_free_keys ? draw_count(sketch->sampler, range, sketch->spot) : range.min);
    return sketch->filled >= range.min;
}

static const char *json_of(const struct sketch *sketch)
{
    struct buffer json = {.arena = sketch->arena};
    buffer_add_char(&json, '{');
    EACH (slot, sketch->slots) {
        if (!(*slot)->json)
            continue;
        buffer_add(&json, json.length > 1 ? "," : "");
        buffer_add(&json, (*slot)->quoted_key);
        buffer_add_char(&json, ':');
        buffer_add(&json, (*slot)->json);
    }
    buffer_add_char(&json, '}');
    return buffer_text(&json);
}

/* A field that the broken rule mentions, if there is one. */
static struct slot *slot_to_mend(struct sketch *sketch, const char *rule)
{
    struct slot *chosen = RANDOM_ITEM(&sketch->sampler->random, sketch->slots.items, sketch->slots.count);
    size_t mentioned = 0;
    EACH (slot, sketch->slots)
        if (rule && strstr(rule, (*slot)->key) && one_in(&sketch->sampler->random, ++mentioned))
            chosen = *slot;
    return chosen;
}

/* Draws one field at a time again, and keeps each change that breaks no more rules than before. */
static const char *mend(struct sketch *sketch, const char *json)
{
    struct sampler *sampler = sketch->sampler;
    size_t faults = count_faults(sampler, sketch->demand->goal, json);
    const char *rule = sampler->broken_rule;
    size_t room = sampler->room;
    for (size_t step = 0, steps = MENDING_STEPS * faults; faults && step < steps && sampler->work; step++) {
        struct slot *slot = slot_to_mend(sketch, rule);
        struct spot spot = sketch->spot;
        const char *before = slot->json;
        spot.style = step >= 2 && step % 8 != 7 ? EXAMPLE_MODEST : step % 16 == 15 ? EXAMPLE_ORDINARY : spot.style;
        sampler->room = room + 256;
        if (!slot->is_required && before && one_in(&sampler->random, 4))
            slot->json = NULL;
        else
            fill(sketch, slot, spot);
        const char *changed = json_of(sketch);
        size_t found = count_faults(sampler, sketch->demand->goal, changed);
        if (found > faults) {
            slot->json = before;
            continue;
        }
        json = changed;
        faults = found;
        rule = sampler->broken_rule;
    }
    sampler->room = room;
    return json;
}

const char *draw_object(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    struct sketch sketch = {sampler, &sampler->scratch, demand, .spot = spot};
    declare_slots(&sketch);
    if (!fill_slots(&sketch))
        return NULL;
    return demand->has_rules && sketch.slots.count ? mend(&sketch, json_of(&sketch)) : json_of(&sketch);
}

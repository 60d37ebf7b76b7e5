#include "compiler/example/sampler.h"

enum {
    USUAL_KEY = 8,
    WORK = 1 << 22,
    ROOM = 1 << 17,
    ROOM_IN_PROMPT = 1500,
    TRIES = 24,
    TRIES_UNDER_RULES = 200,
    REPLY_TRIES = 8
};

struct sampler *open_sampler(struct arena *arena, struct tables *tables, uint64_t seed)
{
    struct sampler *sampler = NEW(arena, struct sampler);
    *sampler = (struct sampler){.arena = arena, .tables = tables, .contract = tables->plan->contract, .random = seed};
    sampler->open = NEW_ARRAY(arena, uint32_t, sampler->contract->types.count);
    open_judge(sampler);
    return sampler;
}

void close_sampler(struct sampler *sampler)
{
    close_decoder(&sampler->decoder);
}

const char *sampler_problem(const struct sampler *sampler)
{
    return sampler->problem;
}

bool spend_work(struct sampler *sampler, size_t amount)
{
    sampler->work -= amount < sampler->work ? amount : sampler->work;
    return sampler->work != 0;
}

void narrow_count(struct count_range *range, struct count_range other)
{
    range->min = other.min > range->min ? other.min : range->min;
    range->max = other.max < range->max ? other.max : range->max;
}

struct spot spot_within(struct spot spot, const char *name)
{
    spot.depth++;
    spot.name = name ? name : spot.name;
    return spot;
}

enum example_style style_now(struct sampler *sampler, struct spot spot)
{
    if (spot.style != EXAMPLE_VARIED)
        return spot.style;
    return (enum example_style)random_up_to(&sampler->random, EXAMPLE_VARIED);
}

bool is_sparse(struct sampler *sampler, struct spot spot)
{
    enum example_style style = style_now(sampler, spot);
    return spot.is_cramped || !sampler->room || style == EXAMPLE_LEAST || style == EXAMPLE_BRIEF ||
           (style == EXAMPLE_MODEST && one_in(&sampler->random, 3));
}

/* A value also needs room for its key. */
static void take_room(struct sampler *sampler, size_t size)
{
    size += USUAL_KEY;
    sampler->room -= size < sampler->room ? size : sampler->room;
}

static const char *draw_fixed(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    EACH (each, demand->types)
        if ((*each)->constant)
            return node_to_json(&sampler->scratch, (*each)->constant);
    EACH (each, demand->types) {
        const struct type *type = *each;
        if (!type->choices.count)
            continue;
        size_t last = type->choices.count - 1;
        size_t index = spot.style == EXAMPLE_LEAST || spot.style == EXAMPLE_NEUTRAL ? 0
                       : spot.style == EXAMPLE_MOST || spot.style == EXAMPLE_BRIEF
                           ? last
                           : random_up_to(&sampler->random, last);
        const char *text = type->choices.items[index].text;
        return type->kind == PV_KIND_INTEGER ? text : json_string(&sampler->scratch, text);
    }
    return NULL;
}

static const char *draw_boolean(struct sampler *sampler, struct spot spot)
{
    bool is_true = spot.style == EXAMPLE_MOST || spot.style == EXAMPLE_NEUTRAL ||
                   (spot.style != EXAMPLE_LEAST && spot.style != EXAMPLE_BRIEF && one_in(&sampler->random, 2));
    return is_true ? "true" : "false";
}

/* Recursion is cramped from its second round on, and gives up a few rounds later so that another variant is tried. */
static const char *draw_container(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    enum { FREE_ROUNDS = 1, MOST_ROUNDS = 5, FREE_JSON_DEPTH = 3 };
    bool is_endless = spot.depth >= sampler->contract->max_depth;
    uint32_t free_rounds = spot.style == EXAMPLE_VARIED || spot.style == EXAMPLE_MOST ? FREE_ROUNDS + 1 : FREE_ROUNDS;
    take_room(sampler, strlen("{}"));
    spot.is_cramped |= !demand->types.count && spot.depth >= FREE_JSON_DEPTH;
    EACH (type, demand->types) {
        uint32_t round = sampler->open[(*type)->id]++;
        spot.is_cramped |= round >= free_rounds;
        is_endless |= round >= MOST_ROUNDS;
    }
    const char *json = is_endless                     ? NULL
                       : demand->form == PV_FORM_LIST ? draw_list(sampler, demand, spot)
                                                      : draw_object(sampler, demand, spot);
    EACH (type, demand->types)
        sampler->open[(*type)->id]--;
    return json;
}

static const char *draw_demand(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    const char *json = demand->form == PV_FORM_NULL ? "null" : draw_fixed(sampler, demand, spot);
    if (!json && demand->form >= PV_FORM_LIST)
        return draw_container(sampler, demand, spot);
    if (!json)
        json = demand->form == PV_FORM_STRING   ? draw_string(sampler, demand, spot)
               : demand->form == PV_FORM_NUMBER ? draw_number(sampler, demand, spot)
                                                : draw_boolean(sampler, spot);
    take_room(sampler, json ? strlen(json) : 0);
    return json;
}

static enum example_style style_of_try(enum example_style wanted, size_t try)
{
    static const enum example_style others[] = {EXAMPLE_MODEST, EXAMPLE_ORDINARY, EXAMPLE_MODEST,
                                                EXAMPLE_VARIED, EXAMPLE_MODEST,   EXAMPLE_LEAST};
    enum example_style other = others[try % COUNT(others)];
    bool is_in_prompt = wanted == EXAMPLE_NEUTRAL || wanted == EXAMPLE_BRIEF;
    return try < 3 ? wanted : is_in_prompt && try < TRIES / 2 ? EXAMPLE_MODEST : other;
}

const char *draw_value(struct sampler *sampler, member_array goal, struct spot spot)
{
    bool is_nullable = goal.count != 0;
    EACH (member, goal)
        is_nullable &= (*member)->nullable;
    if (is_nullable && is_sparse(sampler, spot) && (spot.depth || spot.style != EXAMPLE_BRIEF))
        return "null";
    enum example_style wanted = spot.style;
    size_t room = sampler->room;
    for (size_t try = 0, tries = TRIES; try < tries && spend_work(sampler, 8); try++) {
        struct demand demand;
        spot.style = style_of_try(wanted, try);
        if (make_demand(sampler, goal, spot, &demand)) {
            const char *json = draw_demand(sampler, &demand, spot);
            if (json && (!demand.needs_judging || !count_faults(sampler, goal, json)))
                return json;
            if (!json && !demand.has_choice && demand.form >= PV_FORM_LIST && !demand.conditions.count)
                break;
            tries = demand.has_rules && demand.form != PV_FORM_OBJECT ? TRIES_UNDER_RULES : tries;
        } else if (!demand.has_choice) {
            break;
        }
        sampler->room = room;
    }
    return is_nullable ? "null" : NULL;
}

static bool is_valid(struct sampler *sampler, member_array goal, const char *json)
{
    if (!json)
        return false;
    return goal.items[0] == sampler->contract->root ? is_valid_reply(sampler, json)
                                                    : !count_faults(sampler, goal, json);
}

/* A value that the contract itself gives for the member. */
static const struct node *given_value(struct sampler *sampler, const struct member *member)
{
    const struct node *examples = sampler->contract->examples;
    if (member != sampler->contract->root)
        return member->preset;
    if (examples && examples->items.count)
        return RANDOM_ITEM(&sampler->random, examples->items.items, examples->items.count);
    return sampler->contract->fallback;
}

const char *sample_member(struct sampler *sampler, const struct member *member, enum example_style style)
{
    member_array goal = {&(struct member *){(struct member *)member}, 1};
    bool is_in_prompt = style == EXAMPLE_NEUTRAL || style == EXAMPLE_BRIEF;
    const char *json = NULL;
    sampler->problem = "its parts cannot all be met at once, or not within the contract's limits";
    for (size_t try = 0; try < REPLY_TRIES && !json; try++) {
        struct spot spot = {try < REPLY_TRIES / 4 ? style
                            : try % 2             ? EXAMPLE_MODEST
                                                  : EXAMPLE_LEAST,
                            member->name ? member->name : "text", .is_cramped = try >= REPLY_TRIES / 2,
                            .is_neutral = is_in_prompt && !try};
        sampler->work = (WORK >> (is_in_prompt ? 5 : 0)) + 256 * sampler->contract->members.count;
        sampler->room = is_in_prompt ? ROOM_IN_PROMPT : ROOM;
        json = draw_value(sampler, goal, spot);
        json = is_valid(sampler, goal, json) ? arena_copy(sampler->arena, json, strlen(json)) : NULL;
        sampler->problem = json ? NULL : arena_format(sampler->arena, "%s", sampler->problem);
        arena_free(&sampler->scratch);
    }
    const struct node *given = json ? NULL : given_value(sampler, member);
    return given ? node_to_json(sampler->arena, given) : json;
}

const char *sample_reply(struct sampler *sampler, enum example_style style)
{
    return sample_member(sampler, sampler->contract->root, style);
}

/* Lists and tuples. */
#include "compiler/example/sampler.h"

enum { MOST_AT_BOUND = 5000, MOST_VARIED = 8, SPARE_TRIES = 16 };

uint32_t draw_count(struct sampler *sampler, struct count_range range, struct spot spot)
{
    enum example_style style = style_now(sampler, spot);
    uint32_t count =
        style == EXAMPLE_NEUTRAL ? 1 : random_between(&sampler->random, 1, style == EXAMPLE_VARIED ? MOST_VARIED : 3);
    if (style == EXAMPLE_MOST && range.max <= (spot.style == EXAMPLE_MOST ? MOST_AT_BOUND : 4 * MOST_VARIED))
        count = range.max;
    if (style == EXAMPLE_MODEST && sampler->number_hints.count && one_in(&sampler->random, 4)) {
        double hint = RANDOM_ITEM(&sampler->random, sampler->number_hints.items, sampler->number_hints.count);
        count = hint < 4 * MOST_VARIED ? (uint32_t)hint + count % 2 : count;
    }
    spot.style = style;
    return is_sparse(sampler, spot) || count < range.min ? range.min : count > range.max ? range.max : count;
}

/* The counts that the list may have, and in *fewest the count that shows each part of a prefix. */
static struct count_range count_range_of(const struct demand *demand, uint32_t *fewest, bool *is_unique)
{
    struct count_range range = {.max = PV_UNBOUNDED};
    EACH (type, demand->types) {
        uint32_t length = (uint32_t)(*type)->members.count;
        narrow_count(&range,
                     (*type)->kind == PV_KIND_TUPLE ? (struct count_range){.min = length, length} : (*type)->items);
        *is_unique |= (*type)->is_unique;
    }
    EACH (condition, demand->conditions) {
        if ((*condition)->kind == PV_CONTAINS)
            narrow_count(&range, (struct count_range){.min = (*condition)->count.min, PV_UNBOUNDED});
        else if ((*condition)->kind == PV_PREFIX)
            *fewest = (uint32_t)(*condition)->parts.count - 1;
    }
    return range;
}

/* What `contains` asks for goes last, where a prefix is least in the way. */
static member_array goal_of_item(struct arena *arena, const struct demand *demand, uint32_t index, uint32_t count)
{
    member_array goal = {0};
    uint32_t after = count - 1 - index;
    EACH (type, demand->types)
        if ((*type)->kind == PV_KIND_LIST || (*type)->kind == PV_KIND_TUPLE)
            APPEND(arena, goal, (*type)->members.items[(*type)->kind == PV_KIND_TUPLE ? index : 0]);
    EACH (each, demand->conditions) {
        const struct condition *condition = *each;
        if (condition->kind == PV_PREFIX)
            APPEND(arena, goal,
                   condition->parts.items[index < condition->parts.count ? index : condition->parts.count - 1]);
        if (condition->kind == PV_CONTAINS && after < condition->count.min)
            APPEND(arena, goal, condition->parts.items[0]);
        if (condition->kind == PV_CONTAINS && count > condition->count.min)
            after -= condition->count.min; /* wraps round for an item that is taken */
    }
    return goal;
}

const char *draw_new(struct sampler *sampler, member_array goal, struct spot spot, struct map *seen, size_t needed)
{
    for (size_t try = 0; try < SPARE_TRIES + 8 * needed; try++) {
        const char *json = draw_value(sampler, goal, spot);
        if (!json || !seen || !map_add(&sampler->scratch, seen, json, seen))
            return json;
        spot.style = try < SPARE_TRIES / 2 ? EXAMPLE_ORDINARY : EXAMPLE_VARIED;
    }
    return NULL;
}

const char *draw_list(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    struct buffer json = {.arena = &sampler->scratch};
    struct map seen = {0};
    uint32_t fewest = 0;
    bool is_unique = false;
    struct count_range range = count_range_of(demand, &fewest, &is_unique);
    if (range.min > range.max || range.min > sampler->contract->max_bytes / 2)
        return NULL;
    uint32_t count = draw_count(sampler, range, spot);
    if (count < fewest && fewest <= range.max && !is_sparse(sampler, spot))
        count = fewest;
    buffer_add_char(&json, '[');
    for (uint32_t i = 0; i < count; i++) {
        const char *item = draw_new(sampler, goal_of_item(json.arena, demand, i, count), spot_within(spot, NULL),
                                    is_unique ? &seen : NULL, count);
        if (!item && i < range.min)
            return NULL;
        if (!item)
            break;
        buffer_add(&json, i ? "," : "");
        buffer_add(&json, item);
    }
    buffer_add_char(&json, ']');
    return buffer_text(&json);
}

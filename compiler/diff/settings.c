/* What belongs to the whole contract, and to how replies are read rather than to their values. */
#include "compiler/base/json_text.h"
#include "compiler/diff/differ.h"

enum { ENDLESS = MOST_DEPTH + 1 };

static const struct requirement *valid_at(struct differ *differ, const struct site *site, enum side side)
{
    return wanting(differ->search, set_at(differ, site, side), NULL);
}

void compare_backslashes(struct differ *differ, const struct site *site)
{
    static const char *const names[] = {"unset", "`tex`", "`json`"}, *const texts[] = {"\"\\frac\"",
                                                                                       "\"\\frac\\(\\t\""};
    enum pv_backslashes old = site->of[OLDER]->type->string.backslashes,
                        new = site->of[NEWER]->type->string.backslashes;
    if (old == new)
        return;
    struct change *change =
        add_change(differ, site->path, "reading", old == PV_BACKSLASHES_AUTO ? STEP_MINOR : STEP_MAJOR,
                   "`backslashes` was %s, and is now %s", names[old], names[new]);
    BOTH_SIDES (side) {
        struct node *text = some_value(differ, valid_at(differ, site, side));
        const struct node *reply = text ? reply_around(differ, side, site, text) : NULL;
        for (size_t i = 0; reply && i < COUNT(texts) && !change->of[side].witness; i++) {
            *text = (struct node){.kind = NODE_NUMBER, .json = texts[i]}; /* written as it is */
            try_witness(differ, &change->of[side], side, node_to_json(differ->arena, reply));
        }
    }
}

static void compare_coercion(struct differ *differ, const struct site *root)
{
    struct arena *arena = differ->arena;
    if (differ->of[OLDER].contract->coerce == differ->of[NEWER].contract->coerce)
        return;
    enum side side = differ->of[OLDER].contract->coerce ? OLDER : NEWER;
    struct change *change = add_change(differ, "", "reading", side == OLDER ? STEP_MAJOR : STEP_MINOR,
                                       "values are %s coerced", side == OLDER ? "no longer" : "now");
    const struct node *value = some_value(differ, valid_at(differ, root, side));
    const char *json = value ? node_to_json(arena, value) : "0";
    const char *texts[] = {arena_format(arena, "[%s]", json), json_string(arena, json), "0",
                           arena_format(arena, "\" %s", json + 1)};
    for (size_t i = 0; i < COUNT(texts) && !try_witness(differ, &change->of[side], side, texts[i]);)
        i++;
}

static void compare_pick(struct differ *differ, const struct site *root)
{
    static const char *const words[] = {"none is taken", "the first is taken", "the last is taken"};
    enum pv_pick old = differ->of[OLDER].contract->pick, new = differ->of[NEWER].contract->pick;
    if (old == new)
        return;
    struct change *change = add_change(differ, "", "reading", old == PV_PICK_NONE ? STEP_MINOR : STEP_MAJOR,
                                       "of several different answers, %s now", words[new]);
    enum side side = old == PV_PICK_NONE ? NEWER : OLDER;
    value_array answers = find_values(differ->search, valid_at(differ, root, side), 2).values;
    for (const char *gap = " \n"; answers.count == 2 && *gap && !change->of[side].witness; gap++)
        try_witness(differ, &change->of[side], side,
                    arena_format(differ->arena, "%s%c%s", node_to_json(differ->arena, answers.items[0]), *gap,
                                 node_to_json(differ->arena, answers.items[1])));
}

static void compare_byte_limits(struct differ *differ, const struct site *root)
{
    uint32_t old = differ->of[OLDER].contract->max_bytes, new = differ->of[NEWER].contract->max_bytes;
    if (old == new)
        return;
    enum side side = old > new ? OLDER : NEWER;
    size_t length = (size_t)(old > new ? new : old) + 1;
    struct change *change =
        add_change(differ, "", "reply_limits", STEP_NONE, "a reply could have %u bytes, and may now have %u", old, new);
    change->of[side].compatibility = UNDECIDED;
    const char *json = some_reply(differ, side, root);
    if (!json)
        return;
    try_witness(differ, &change->of[side], side, arena_format(differ->arena, "%-*s", (int)length, json));
}

/* The most levels that a value of the type can have. */
static uint32_t depth_of(struct differ *differ, uint32_t *known, const struct type *type)
{
    if (known[type->id])
        return known[type->id] - 1;
    uint32_t depth = type->ignores_unknown ? ENDLESS : type->kind == PV_KIND_JSON ? type->string.bytes.max / 2 : 0;
    known[type->id] = ENDLESS + 1; /* to a part that leads back here */
    for (size_t i = 0; type->items.max && i < type->members.count; i++) {
        uint32_t inner = depth_of(differ, known, type->members.items[i]->type);
        depth = inner > depth ? inner : depth;
    }
    EACH (variant, type->variants) {
        uint32_t inner = depth_of(differ, known, variant->wire->type);
        depth = inner > depth ? inner : depth;
    }
    depth = type->shape ? depth_of(differ, known, type->shape)
                        : depth + (is_container(type) && type->kind != PV_KIND_UNION);
    known[type->id] = (depth < ENDLESS ? depth : ENDLESS) + 1;
    return known[type->id] - 1;
}

static const struct node *nested_lists(struct arena *arena, uint32_t depth)
{
    struct node *list = container_node(arena, NODE_LIST);
    if (depth > 1)
        node_append(arena, list, nested_lists(arena, depth - 1));
    return list;
}

/* A reply whose value at the site has `depth` levels, or NULL. */
static const struct node *deep_reply(struct differ *differ, enum side side, uint32_t *known, const struct site *site,
                                     uint32_t depth)
{
    const struct type *type = site->of[side]->type;
    EACH (variant, type->variants) {
        struct site inner = site_of_variant(differ, site, variant->name);
        inner.of[side] = variant->wire;
        if (depth_of(differ, known, variant->wire->type) >= depth)
            return deep_reply(differ, side, known, &inner, depth);
    }
    if (type->kind == PV_KIND_JSON)
        return reply_around(differ, side, site, nested_lists(differ->arena, depth));
    if (type->ignores_unknown && depth > 1)
        return reply_around(differ, side, &(struct site){site, BY_KEY, .key = "unknown key"},
                            nested_lists(differ->arena, depth - 1));
    for (size_t i = 0; depth > 1 && i < type->members.count; i++) {
        struct site inner = site_within(differ, site, side, i);
        inner.of[side] = type->members.items[i];
        if (depth_of(differ, known, inner.of[side]->type) >= depth - 1)
            return deep_reply(differ, side, known, &inner, depth - 1);
    }
    return reply_around(differ, side, site, some_value(differ, valid_at(differ, site, side)));
}

static void compare_depth_limits(struct differ *differ, const struct site *root)
{
    uint32_t old = differ->of[OLDER].contract->max_depth, new = differ->of[NEWER].contract->max_depth;
    if (old == new)
        return;
    enum side side = old > new ? OLDER : NEWER;
    uint32_t depth = (old > new ? new : old) + 1,
             *known = NEW_ARRAY(differ->arena, uint32_t, differ->of[side].contract->types.count);
    struct change *change = add_change(differ, "", "reply_limits", STEP_NONE,
                                       "a reply could have %u levels, and may now have %u", old, new);
    if (depth_of(differ, known, root->of[side]->type) < depth)
        return;
    const struct node *reply = deep_reply(differ, side, known, root, depth);
    change->of[side].compatibility = UNDECIDED;
    if (reply)
        try_witness(differ, &change->of[side], side, node_to_json(differ->arena, reply));
}

static void compare_upgrades(struct differ *differ)
{
    const struct release *old = differ->diff->of[OLDER], *new = differ->diff->of[NEWER];
    struct map readable = {0};
    text_array lost = {0};
    EACH (upgrade, new->upgrades)
        if (upgrade->from == old)
            return;
    text_array before = versions_of_routes(differ->arena, routes_to(differ->arena, old));
    text_array after = versions_of_routes(differ->arena, routes_to(differ->arena, new));
    APPEND(differ->arena, after, version_of_release(new));
    EACH (version, after)
        map_add(differ->arena, &readable, *version, differ);
    EACH (version, before)
        if (!map_find(&readable, *version))
            APPEND(differ->arena, lost, *version);
    if (lost.count)
        add_change(differ, "", "upgrades", STEP_MAJOR, "no upgrade leads from %s any more",
                   names_in_words(differ->arena, lost))
            ->breaks_c = true;
}

static void compare_names(struct differ *differ)
{
    const struct plan *old = differ->of[OLDER].tables->plan, *new = differ->of[NEWER].tables->plan;
    if (old->memory[WORD_64].worst != UNBOUNDED_MEMORY && new->memory[WORD_64].worst == UNBOUNDED_MEMORY)
        add_change(differ, "", "c_memory", STEP_MINOR,
                   "a size has no bound now, so `%s_MEMORY` is gone; use `%s_memory()`", old->macro, new->name);
    if (differ->diff->of[OLDER]->is_schema || differ->diff->of[NEWER]->is_schema)
        return;
    if (strcmp(old->name, new->name) != 0)
        add_change(differ, "", "c_api", STEP_MAJOR, "C names started with `%s`, and now start with `%s`", old->name,
                   new->name)
            ->breaks_c = true;
    else if (strcmp(old->contract->name, new->contract->name) != 0)
        add_change(differ, "", "wording", STEP_PATCH, "the contract is now called `%s`", new->contract->name);
}

void compare_settings(struct differ *differ, const struct site *root)
{
    struct arena *arena = differ->arena;
    const struct contract *old = differ->of[OLDER].contract, *new = differ->of[NEWER].contract;
    compare_coercion(differ, root);
    compare_pick(differ, root);
    compare_byte_limits(differ, root);
    compare_depth_limits(differ, root);
    compare_upgrades(differ);
    compare_names(differ);
    if (strcmp(value_meaning(arena, old->fallback), value_meaning(arena, new->fallback)) != 0)
        add_change(differ, "", "fallback", STEP_MINOR, "the fallback changed");
    if (strcmp(value_meaning(arena, old->examples), value_meaning(arena, new->examples)) != 0)
        add_change(differ, "", "wording", STEP_PATCH, "the examples changed");
}

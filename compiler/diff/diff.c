/* The walk: any member, and the types that are compared as a whole or item by item. */
#include "compiler/diff/differ.h"

struct change *add_change(struct differ *differ, const char *path, const char *kind, enum version_step step,
                          const char *format, ...)
{
    struct change *change = NEW(differ->arena, struct change);
    va_list arguments;
    va_start(arguments, format);
    *change = (struct change){path, kind, arena_vformat(differ->arena, format, arguments), .step = step};
    va_end(arguments);
    APPEND(differ->arena, differ->diff->changes, change);
    return change;
}

struct site site_within(struct differ *differ, const struct site *outer, enum side side, size_t index)
{
    const struct type *type = outer->of[side]->type;
    struct site site = {outer, BY_INDEX, .path = path_to_member(differ->arena, outer->path, type, index),
                        .is_judged = outer->is_judged, .is_renamed = outer->is_renamed};
    if (type->kind == PV_KIND_OBJECT) {
        site.way = BY_KEY;
        site.key = type->members.items[index]->name;
    } else if (type->kind == PV_KIND_MAP) {
        site.way = index ? AS_MAP_VALUE : AS_MAP_KEY;
        site.path = index ? site.path : path_to_key(differ->arena, outer->path, "(key)");
    } else {
        site.index = (uint32_t)index;
    }
    return site;
}

struct site site_of_variant(struct differ *differ, const struct site *outer, const char *name)
{
    return (struct site){outer, AS_VARIANT, .path = path_to_key(differ->arena, outer->path, name),
                         .is_judged = outer->is_judged, .is_renamed = outer->is_renamed};
}

struct value_set set_at(const struct differ *differ, const struct site *site, enum side side)
{
    return (struct value_set){.tables = differ->of[side].tables, .type = site->of[side]->type};
}

static bool has_rules(const struct type *type)
{
    return type->rules || type->checks;
}

struct change *compare_as_wholes(struct differ *differ, const struct site *site, const char *kind, const char *message)
{
    struct arena *arena = differ->arena;
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    struct change *change = add_change(differ, site->path, kind, STEP_NONE, "%s", message);
    bool is_deep = is_container(old) || old->conditions.count;
    if (site->is_judged || (is_deep && strcmp(type_meaning(arena, old), type_meaning(arena, new)) == 0))
        return change;
    BOTH_SIDES (side) {
        struct value_set other = set_of_member(differ->of[OTHER(side)].tables, site->of[OTHER(side)]);
        seek_witness(differ, change, side, site,
                     wanting(differ->search, set_at(differ, site, side), refusing(differ->search, other, NULL)));
        if ((is_container(other.type) && holds_type(arena, other.type, has_rules)) ||
            (old->kind != new->kind &&is_under_rules(site)))
            leave_to_rules(change, side);
    }
    return change;
}

static const char *type_change_in_words(struct arena *arena, const struct site *site)
{
    const char *old = type_in_words(arena, site->of[OLDER]->type), *new = type_in_words(arena, site->of[NEWER]->type);
    return strcmp(old, new) == 0 ? "accepts other values" : arena_format(arena, "was %s, and is now %s", old, new);
}

static void compare_counts(struct differ *differ, const struct site *site)
{
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    if (old->items.min == new->items.min && old->items.max == new->items.max && old->is_unique == new->is_unique)
        return;
    struct change *change =
        add_change(differ, site->path, "limits", STEP_NONE, "%s", type_change_in_words(differ->arena, site));
    BOTH_SIDES (side) {
        struct value_set outline = set_at(differ, site, OTHER(side));
        outline.is_outline = true;
        seek_witness(differ, change, side, site,
                     wanting(differ->search, set_at(differ, site, side), refusing(differ->search, outline, NULL)));
    }
}

static void compare_items(struct differ *differ, const struct site *site)
{
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    compare_counts(differ, site);
    for (size_t i = 0; i < old->members.count; i++) {
        struct site item = site_within(differ, site, OLDER, i);
        item.of[OLDER] = old->members.items[i];
        item.of[NEWER] = new->members.items[i];
        compare_members(differ, item);
    }
}

static bool have_one_shape(const struct type *old, const struct type *new)
{
    if (old->kind != new->kind || !(is_container(old) || old->kind == PV_KIND_ENUM))
        return false;
    return old->kind != PV_KIND_TUPLE || old->members.count == new->members.count;
}

static void compare_types(struct differ *differ, const struct site *site)
{
    struct arena *arena = differ->arena;
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    compare_rules(differ, site);
    if (!have_one_shape(old, new)) {
        compare_as_wholes(differ, site, old->kind == new->kind ? "limits" : "type", type_change_in_words(arena, site));
        if (old->kind == PV_KIND_STRING && new->kind == PV_KIND_STRING)
            compare_backslashes(differ, site);
        if (old->choices.count && new->choices.count && old->kind == new->kind)
            compare_choices(
                differ,
                &(struct site){.path = site->path, .of = {site->of[OLDER], site->of[NEWER]}, .is_judged = true});
        return;
    }
    if (strcmp(conditions_meaning(arena, old), conditions_meaning(arena, new)) != 0)
        compare_as_wholes(differ, site, "conditions", "its conditions changed");
    if (old->kind == PV_KIND_OBJECT)
        compare_objects(differ, site);
    else if (old->kind == PV_KIND_ENUM)
        compare_choices(differ, site);
    else if (old->kind == PV_KIND_UNION)
        compare_unions(differ, site);
    else
        compare_items(differ, site);
}

static void compare_null(struct differ *differ, const struct site *site)
{
    struct value_set null = {.value = literal_node(differ->arena, "null")};
    BOTH_SIDES (side) {
        if (site->of[side]->nullable &&
            !set_holds(differ->search, set_of_member(differ->of[OTHER(side)].tables, site->of[OTHER(side)]),
                       null.value))
            seek_witness(differ,
                         add_change(differ, site->path, "nullable", STEP_NONE, "%s",
                                    side == OLDER ? "can no longer be null" : "may now be null"),
                         side, site, wanting(differ->search, null, NULL));
    }
}

/* A type that is used in several places is reported at the first. */
void compare_members(struct differ *differ, struct site site)
{
    const struct member *old = site.of[OLDER], *new = site.of[NEWER];
    compare_null(differ, &site);
    if (old->droppable != new->droppable)
        add_change(differ, site.path, "on_invalid", STEP_MINOR, "%s",
                   new->droppable ? "is now dropped when it is invalid" : "is no longer dropped when it is invalid");
    compare_surfaces(differ, &site);
    size_t pair[] = {old->type->id, new->type->id, site.is_judged, old->nullable, new->nullable};
    if (!(old->type->forms & PV_FORM_NULL) && !(new->type->forms &PV_FORM_NULL))
        pair[3] = pair[4] = 0;
    void **is_compared = map_place(differ->arena, &differ->compared, pair, sizeof pair);
    if (*is_compared)
        return;
    *is_compared = differ;
    compare_types(differ, &site);
}

static enum compatibility worst_of(const struct diff *diff, enum side side)
{
    enum compatibility worst = COMPATIBLE;
    EACH (change, diff->changes)
        worst = (*change)->of[side].compatibility > worst ? (*change)->of[side].compatibility : worst;
    return worst;
}

/* A value that tells two parts apart may have no reply around it. The whole contracts then decide. */
static void settle_doubts(struct differ *differ, const struct site *root, enum side side)
{
    struct effect *first = NULL;
    bool is_beyond_search = false;
    EACH (change, differ->diff->changes) {
        struct effect *effect = &(*change)->of[side];
        first = !first && effect->compatibility == UNDECIDED ? effect : first;
        is_beyond_search |=
            effect->compatibility == UNDECIDED && (effect->is_about_rules || !strcmp((*change)->kind, "reply_limits"));
    }
    if (!first || worst_of(differ->diff, side) == BROKEN)
        return;
    struct change whole = {0};
    seek_witness(
        differ, &whole, side, root,
        wanting(differ->search, set_of_member(differ->of[side].tables, root->of[side]),
                refusing(differ->search, set_of_member(differ->of[OTHER(side)].tables, root->of[OTHER(side)]), NULL)));
    if (whole.of[side].compatibility == UNDECIDED)
        seek_in_samples(differ, &whole.of[side], side, false);
    if (whole.of[side].compatibility == BROKEN)
        *first = whole.of[side];
    else if (whole.of[side].compatibility == COMPATIBLE && !is_beyond_search)
        EACH (change, differ->diff->changes)
            (*change)->of[side].compatibility = COMPATIBLE;
}

static void conclude(struct diff *diff)
{
    size_t kept = 0;
    EACH (each, diff->changes) {
        struct change *change = *each;
        if (change->breaks_c || change->of[OLDER].compatibility != COMPATIBLE)
            change->step = STEP_MAJOR;
        else if (change->of[NEWER].compatibility != COMPATIBLE && change->step < STEP_MINOR)
            change->step = STEP_MINOR;
        diff->needed = change->step > diff->needed ? change->step : diff->needed;
        if (change->step != STEP_NONE)
            diff->changes.items[kept++] = change;
    }
    diff->changes.count = kept;
    BOTH_SIDES (side)
        diff->compatibility[side] = worst_of(diff, side);
}

struct diff *diff_releases(struct arena *arena, struct automata *automata, const struct release *old,
                           const struct release *new)
{
    struct differ differ = {arena, open_search(arena, automata), .diff = NEW(arena, struct diff)};
    struct site root = {.path = ""};
    *differ.diff = (struct diff){.of = {old, new}};
    BOTH_SIDES (side) {
        const struct compilation *compilation = differ.diff->of[side]->compilation;
        differ.of[side] =
            (struct version_under_test){compilation->tables, compilation->contract,
                                        .decoder = open_decoder(compilation->tables, &compilation->tables->host)};
        root.of[side] = compilation->contract->root;
    }
    compare_members(&differ, root);
    compare_settings(&differ, &root);
    BOTH_SIDES (side)
        settle_doubts(&differ, &root, side);
    conclude(differ.diff);
    BOTH_SIDES (side) {
        close_decoder(&differ.of[side].decoder);
        if (differ.of[side].sampler)
            close_sampler(differ.of[side].sampler);
    }
    close_search(differ.search);
    return differ.diff;
}

/* The values of enums, and the variants of unions. */
#include "compiler/diff/differ.h"

void compare_choices(struct differ *differ, const struct site *site)
{
    struct arena *arena = differ->arena;
    struct map choices[SIDES] = {{0}};
    constant_array constants = {0};
    BOTH_SIDES (side)
        EACH (choice, site->of[side]->type->choices)
            map_add(arena, &choices[side], choice->text, choice);
    BOTH_SIDES (side) {
        const struct type *type = site->of[side]->type, *other = site->of[OTHER(side)]->type;
        text_array lone = {0}, names = type_plan(differ->of[side].tables->plan, type)->constants;
        EACH (choice, type->choices) {
            const struct choice *twin = map_find(&choices[OTHER(side)], choice->text);
            if (!twin)
                APPEND(arena, lone, choice->text);
            if (!twin || side == NEWER)
                continue;
            size_t from = (size_t)(choice - type->choices.items), to = (size_t)(twin - other->choices.items);
            text_array new_names = type_plan(differ->of[NEWER].tables->plan, other)->constants;
            if (names.count && new_names.count)
                APPEND(arena, constants, {{names.items[from], new_names.items[to]}, {from, to}});
            if (strcmp(wording_meaning(arena, choice->description), wording_meaning(arena, twin->description)) != 0)
                add_change(differ, site->path, "wording", STEP_PATCH, "the description of `%s` changed", choice->text);
        }
        if (!lone.count || type->kind != PV_KIND_ENUM)
            continue;
        struct change *change =
            add_change(differ, site->path, side == OLDER ? "values_removed" : "values_added", STEP_MINOR, "%s %s",
                       side == OLDER ? "can no longer be" : "may now be", names_in_words(arena, lone));
        change->breaks_c = side == OLDER && names.count;
        seek_witness(differ, change, side, site,
                     wanting(differ->search, set_at(differ, site, side),
                             refusing(differ->search, set_at(differ, site, OTHER(side)), NULL)));
    }
    compare_constants(differ, site, constants);
}

static bool is_same_key(const char *left, const char *right)
{
    return left && right ? strcmp(left, right) == 0 : left == right;
}

static struct value_set variant_set(const struct differ *differ, enum side side, const struct variant *variant)
{
    return set_of_member(differ->of[side].tables, variant->wire);
}

/* The values that an untagged union reads as that variant. */
static const struct requirement *read_as(struct differ *differ, enum side side, const struct type *type,
                                         const struct variant *variant, const struct requirement *next)
{
    for (const struct variant *earlier = type->variants.items; earlier != variant; earlier++)
        next = refusing(differ->search, variant_set(differ, side, earlier), next);
    return wanting(differ->search, variant_set(differ, side, variant), next);
}

/* With no tag, a variant that has changed may take values from another, or leave them to it. */
static void compare_readings(struct differ *differ, const struct site *site, struct map *is_kept)
{
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    EACH (before, old->variants) {
        EACH (after, new->variants) {
            if (strcmp(before->name, after->name) == 0 ||
                !(forms_of_member(before->value) & forms_of_member(after->value)) ||
                (map_find(is_kept, before->name) && map_find(is_kept, after->name)) ||
                !some_value(differ, wanting(differ->search, variant_set(differ, OLDER, before),
                                            wanting(differ->search, variant_set(differ, NEWER, after), NULL))))
                continue;
            const struct node *value =
                some_value(differ, read_as(differ, OLDER, old, before, read_as(differ, NEWER, new, after, NULL)));
            if (value)
                add_change(differ, site->path, "variant_chosen", STEP_MAJOR,
                           "`%s` was read as `%s`, and is now read as `%s`", value_in_words(differ->arena, value),
                           before->name, after->name);
        }
    }
}

static void compare_variant(struct differ *differ, const struct site *site, const struct variant *old,
                            const struct variant *new)
{
    struct site inner = site_of_variant(differ, site, old->name);
    inner.of[OLDER] = old->value;
    inner.of[NEWER] = new->value;
    if (!site->is_judged) {
        /* The value is among the wire object's fields, or else is those fields. */
        if (!old->value->name)
            compare_surfaces(differ, &inner);
        inner.of[OLDER] = old->wire;
        inner.of[NEWER] = new->wire;
    }
    compare_members(differ, inner);
}

static void report_lone_variant(struct differ *differ, const struct site *site, enum side side,
                                const struct variant *variant)
{
    const char *name =
        site->of[side]->type->listed ? value_in_words(differ->arena, variant->value->type->constant) : variant->name;
    struct change *change = add_change(differ, site->path, side == OLDER ? "variant_removed" : "variant_added",
                                       STEP_MINOR, "%s `%s`", side == OLDER ? "can no longer be" : "may now be", name);
    change->breaks_c = side == OLDER;
    seek_witness(differ, change, side, site, wanting(differ->search, variant_set(differ, side, variant), NULL));
}

void compare_unions(struct differ *differ, const struct site *site)
{
    struct arena *arena = differ->arena;
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    struct site inner = *site;
    struct map variants[SIDES] = {{0}}, is_kept = {0};
    constant_array constants = {0};
    if (!old->tag || !is_same_key(old->tag, new->tag) || !is_same_key(old->content, new->content)) {
        compare_as_wholes(differ, site, "union",
                          old->tag || new->tag ? "its `tag` or `content` changed" : "its variants accept other values");
        inner.is_judged = true;
    }
    BOTH_SIDES (side)
        EACH (variant, site->of[side]->type->variants)
            map_add(arena, &variants[side], variant->name, variant);
    EACH (variant, old->variants) {
        const struct variant *twin = map_find(&variants[NEWER], variant->name);
        if (!twin) {
            report_lone_variant(differ, &inner, OLDER, variant);
            continue;
        }
        APPEND(arena, constants,
               {{member_plan(differ->of[OLDER].tables->plan, variant->value)->constant,
                 member_plan(differ->of[NEWER].tables->plan, twin->value)->constant},
                {(size_t)(variant - old->variants.items), (size_t)(twin - new->variants.items)}});
        compare_variant(differ, &inner, variant, twin);
        if (!old->tag && variant->value->nullable == twin->value->nullable &&
            strcmp(type_meaning(arena, variant->value->type), type_meaning(arena, twin->value->type)) == 0)
            map_add(arena, &is_kept, variant->name, differ);
    }
    EACH (variant, new->variants)
        if (!map_find(&variants[OLDER], variant->name))
            report_lone_variant(differ, &inner, NEWER, variant);
    compare_constants(differ, site, constants);
    if (!old->tag && !new->tag && !old->listed)
        compare_readings(differ, site, &is_kept);
}

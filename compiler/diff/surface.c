/* What programmers and models see of a contract: its C names and its wording. */
#include "compiler/diff/differ.h"

static void break_c(struct differ *differ, const struct site *site, const char *message)
{
    add_change(differ, site->path, "c_api", STEP_MAJOR, "%s", message)->breaks_c = true;
}

/* A C name without the contract's own, whose change is reported once. */
static const char *own_part(const struct differ *differ, enum side side, const char *name)
{
    const struct plan *plan = differ->of[side].tables->plan;
    const char *space = strchr(name, ' ');
    name = space ? space + 1 : name;
    for (int is_macro = 0; is_macro < 2; is_macro++) {
        const char *prefix = is_macro ? plan->macro : plan->name;
        size_t length = strlen(prefix);
        if (strncmp(name, prefix, length) == 0 && strchr("_", name[length]))
            return name + length;
    }
    return name;
}

static bool is_same_name(const struct differ *differ, const char *old, const char *new)
{
    return strcmp(old, new) == 0 || strcmp(own_part(differ, OLDER, old), own_part(differ, NEWER, new)) == 0;
}

void compare_constants(struct differ *differ, const struct site *site, constant_array constants)
{
    text_array renumbered = {0}, renamed = {0};
    EACH (constant, constants) {
        if (!constant->name[OLDER] || !constant->name[NEWER])
            continue;
        if (!site->is_renamed && !is_same_name(differ, constant->name[OLDER], constant->name[NEWER]))
            APPEND(differ->arena, renamed, constant->name[OLDER]);
        else if (constant->index[OLDER] != constant->index[NEWER])
            APPEND(differ->arena, renumbered, constant->name[OLDER]);
    }
    if (renamed.count)
        break_c(differ, site,
                arena_format(differ->arena, "C has new names for %s", names_in_words(differ->arena, renamed)));
    if (renumbered.count)
        break_c(differ, site,
                arena_format(differ->arena, "C has new numbers for %s; a value that is added at the end moves none",
                             names_in_words(differ->arena, renumbered)));
}

static void compare_flag(struct differ *differ, const struct site *site, const char *old, const char *new)
{
    if (old && (!new || strcmp(old, new) != 0))
        break_c(differ, site, arena_format(differ->arena, "the C member `%s` is gone", old));
}

static const char *stored_type(struct differ *differ, const struct site *site, enum side side)
{
    const struct plan *plan = differ->of[side].tables->plan;
    const char *c_type = type_plan(plan, site->of[side]->type)->c_type;
    return c_type && member_plan(plan, site->of[side])->is_boxed ? arena_format(differ->arena, "%s *", c_type) : c_type;
}

static void compare_c_types(struct differ *differ, struct site *site)
{
    struct arena *arena = differ->arena;
    const struct type *old = site->of[OLDER]->type, *new = site->of[NEWER]->type;
    const char *before = stored_type(differ, site, OLDER), *after = stored_type(differ, site, NEWER);
    if (!before)
        return;
    bool is_declared = is_container(old) || old->kind == PV_KIND_ENUM;
    bool follows_outer =
        site->is_renamed && is_declared && old->kind == new->kind && !old->definition && !new->definition;
    site->is_renamed = !after || !is_same_name(differ, before, after);
    if (site->is_renamed && !follows_outer)
        break_c(differ, site,
                after ? arena_format(arena, "its C type was `%s`, and is now `%s`", before, after)
                      : "it is no longer stored in C");
    else if (old->kind != new->kind || (old->kind == PV_KIND_TUPLE && old->members.count > new->members.count))
        break_c(differ, site, arena_format(arena, "its `%s` now holds %s", after, type_in_words(arena, new)));
}

static void compare_c_members(struct differ *differ, struct site *site)
{
    const struct member_plan *old = member_plan(differ->of[OLDER].tables->plan, site->of[OLDER]);
    const struct member_plan *new = member_plan(differ->of[NEWER].tables->plan, site->of[NEWER]);
    bool is_stored = stored_type(differ, site, OLDER);
    if (is_stored && old->name && new->name &&strcmp(old->name, new->name) != 0) {
        break_c(differ, site, arena_format(differ->arena, "the C member `%s` is now `%s`", old->name, new->name));
    } else if (is_stored && new->has_name && !old->has_name) {
        break_c(differ, site,
                arena_format(differ->arena, "C code must now test `%s` before it reads the value", new->has_name));
    } else {
        compare_flag(differ, site, old->has_name, new->has_name);
        compare_flag(differ, site, old->null_name, new->null_name);
    }
    compare_c_types(differ, site);
}

void compare_surfaces(struct differ *differ, struct site *site)
{
    const struct member *old = site->of[OLDER], *new = site->of[NEWER];
    if (old->type->wire_of)
        return;
    compare_c_members(differ, site);
    if (strcmp(wording_meaning(differ->arena, old->description), wording_meaning(differ->arena, new->description)) != 0)
        add_change(differ, site->path, "wording", STEP_PATCH, "its description changed");
    if (old->sensitive != new->sensitive)
        add_change(differ, site->path, "sensitive", STEP_PATCH, "is %s sensitive",
                   new->sensitive ? "now" : "no longer");
}

/* Fields: which there are, which are required, their defaults and aliases; and what becomes of other keys. */
#include "compiler/diff/differ.h"

static struct value_set values_of(const struct differ *differ, const struct site *field, enum side side)
{
    return set_of_member(differ->of[side].tables, field->of[side]);
}

static void compare_lone_field(struct differ *differ, const struct site *field, enum side side)
{
    struct search *search = differ->search;
    const struct member *member = field->of[side];
    bool was_open = field->outer->of[OTHER(side)]->type->ignores_unknown;
    struct change *change =
        add_change(differ, field->path, side == OLDER ? "field_removed" : "field_added", STEP_MINOR, "%s%s",
                   side == OLDER      ? "was removed"
                   : member->optional ? "is new, and optional"
                                      : "is new, and required",
                   side == NEWER && was_open ? "; any value of this key was passed over" : "");
    change->breaks_c =
        side == OLDER && (type_plan(differ->of[OLDER].tables->plan, member->type)->c_type || may_lack_value(member));
    if (!was_open)
        seek_witness(differ, change, side, field, wanting(search, values_of(differ, field, side), NULL));
    if (!member->optional)
        seek_absence(differ, change, OTHER(side), field);
    if (was_open)
        seek_witness(differ, change, OTHER(side), field, refusing(search, values_of(differ, field, side), NULL));
}

static const char *default_in_words(struct arena *arena, const struct member *field)
{
    return field->preset ? arena_format(arena, "`%s`", value_in_words(arena, field->preset)) : "none";
}

static void compare_presence(struct differ *differ, const struct site *field)
{
    struct arena *arena = differ->arena;
    const struct member *old = field->of[OLDER], *new = field->of[NEWER];
    if (old->optional != new->optional) {
        struct change *change = add_change(differ, field->path, new->optional ? "optional" : "required", STEP_NONE,
                                           "is now %s", new->optional ? "optional" : "required");
        seek_absence(differ, change, new->optional ? NEWER : OLDER, field);
    } else if (strcmp(value_meaning(arena, old->preset), value_meaning(arena, new->preset)) != 0) {
        struct change *change =
            add_change(differ, field->path, "default", STEP_MAJOR,
                       "its default was %s and is now %s, so a reply that lacks it means something else",
                       default_in_words(arena, old), default_in_words(arena, new));
        BOTH_SIDES (side)
            if (is_under_rules(field))
                leave_to_rules(change, side);
    }
}

static bool has_alias(const struct member *field, const char *key)
{
    EACH (alias, field->aliases)
        if (strcmp((*alias)->text, key) == 0)
            return true;
    return false;
}

/* A valid reply, with the field's key then changed to the alias. */
static void try_alias(struct differ *differ, struct change *change, enum side side, const struct site *field,
                      const struct node *alias)
{
    struct holding *holding = NEW(differ->arena, struct holding);
    holding->key = field->key;
    const struct node *found =
        some_value(differ, wanting(differ->search, set_at(differ, field->outer, side),
                                   wanting(differ->search, (struct value_set){.holding = holding}, NULL)));
    struct node *object = container_node(differ->arena, NODE_MAP);
    for (size_t i = 0; found && i < found->entries.count; i++)
        node_put(differ->arena, object, found->entries.items[i].key->text, found->entries.items[i].value);
    const struct node *reply = found ? reply_around(differ, side, field->outer, object) : NULL;
    EACH (entry, object->entries)
        if (strcmp(entry->key->text, field->key) == 0)
            entry->key = alias;
    if (reply)
        try_witness(differ, &change->of[side], side, node_to_json(differ->arena, reply));
}

static void compare_aliases(struct differ *differ, const struct site *field)
{
    BOTH_SIDES (side) {
        EACH (alias, field->of[side]->aliases) {
            if (has_alias(field->of[OTHER(side)], (*alias)->text))
                continue;
            bool had_meaning = side == OLDER || field->outer->of[OLDER]->type->ignores_unknown;
            try_alias(differ,
                      add_change(differ, field->path, "alias", had_meaning ? STEP_MAJOR : STEP_MINOR,
                                 "is %s read from the key `%s`", side == OLDER ? "no longer" : "now also",
                                 (*alias)->text),
                      side, field, *alias);
        }
    }
}

static void compare_unknown_keys(struct differ *differ, const struct site *site, const struct map *fields)
{
    bool is_open = site->of[NEWER]->type->ignores_unknown;
    if (site->of[OLDER]->type->ignores_unknown == is_open)
        return;
    struct site stranger = {site, BY_KEY, "unknown", .path = site->path, .is_judged = site->is_judged};
    while (map_find(&fields[OLDER], stranger.key) || map_find(&fields[NEWER], stranger.key))
        stranger.key = arena_format(differ->arena, "%s_", stranger.key);
    struct change *change = add_change(differ, site->path, "unknown_keys", STEP_NONE, "unknown keys are now %s",
                                       is_open ? "passed over" : "refused");
    enum side side = is_open ? NEWER : OLDER;
    const struct requirement *value = NULL;
    EACH (condition, site->of[side]->type->conditions)
        if (condition->kind == PV_UNKNOWN_KEYS)
            value = wanting(differ->search, set_of_member(differ->of[side].tables, condition->parts.items[0]), value);
    seek_witness(differ, change, side, &stranger, value);
}

void compare_objects(struct differ *differ, const struct site *site)
{
    struct map fields[SIDES] = {{0}};
    struct member *const *last = NULL;
    bool is_reordered = false;
    BOTH_SIDES (side)
        EACH (field, site->of[side]->type->members)
            map_add(differ->arena, &fields[side], (*field)->name, field);
    BOTH_SIDES (side) {
        member_array members = site->of[side]->type->members;
        for (size_t i = 0; i < members.count; i++) {
            struct member *const *twin = map_find(&fields[OTHER(side)], members.items[i]->name);
            if (twin && side == NEWER)
                continue;
            struct site field = site_within(differ, site, side, i);
            field.of[side] = members.items[i];
            if (!twin) {
                compare_lone_field(differ, &field, side);
                continue;
            }
            field.of[NEWER] = *twin;
            is_reordered |= last && twin < last;
            last = twin;
            compare_presence(differ, &field);
            compare_aliases(differ, &field);
            compare_members(differ, field);
        }
    }
    compare_unknown_keys(differ, site, fields);
    if (is_reordered)
        add_change(differ, site->path, "wording", STEP_PATCH, "its fields come in another order");
}

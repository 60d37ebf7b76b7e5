/* Rules and checks. Two that differ cannot be compared by meaning, though a reply may be found that tells them apart.
 */
#include "compiler/diff/differ.h"

/* Fields beside a tag have their rules in the variant's own type. */
static const struct node *list_of(const struct member *member, bool of_checks)
{
    const struct variant *variant = member->type->wire_of;
    const struct type *type = variant && !variant->value->name ? variant->value->type : member->type;
    static const struct node none = {.kind = NODE_LIST};
    const struct node *list = of_checks ? type->checks : type->rules;
    return list ? list : &none;
}

static const char *text_of(const struct node *rule, const char *key, const char *fallback)
{
    return node_get(rule, key) ? node_get(rule, key)->text : fallback;
}

bool is_under_rules(const struct site *site)
{
    const char *key = "";
    for (; site; site = site->outer) {
        BOTH_SIDES (side) {
            if (list_of(site->of[side], true)->items.count)
                return true;
            EACH (rule, list_of(site->of[side], false)->items)
                if (strstr(text_of(*rule, "expr", ""), key))
                    return true;
        }
        key = !*key && site->key ? site->key : key;
    }
    return false;
}

void leave_to_rules(struct change *change, enum side side)
{
    if (change->of[side].compatibility != BROKEN)
        change->of[side] = (struct effect){.compatibility = UNDECIDED, .is_about_rules = true};
}

/* A check is known by its id, and a rule by its expression. */
static const char *essence_of(struct arena *arena, const struct node *rule, bool is_check)
{
    return is_check ? text_of(rule, "id", "") : expression_meaning(arena, node_get(rule, "expr"));
}

static void compare_twins(struct differ *differ, const struct site *site, const struct node *old,
                          const struct node *new, const char *noun)
{
    static const char *const keys[] = {"id", "path", "message"};
    const char *id = text_of(old, "id", ""), *on_fail = text_of(new, "on_fail", "retry");
    if (strcmp(text_of(old, "on_fail", "retry"), on_fail) != 0)
        add_change(differ, site->path, noun, STEP_MINOR, "the %s `%s` now says `on_fail: %s`", noun, id, on_fail);
    for (size_t i = 0; i < COUNT(keys); i++)
        if (strcmp(wording_meaning(differ->arena, text_of(old, keys[i], "")),
                   wording_meaning(differ->arena, text_of(new, keys[i], ""))) != 0)
            add_change(differ, site->path, "wording", STEP_PATCH, "the %s `%s` has a new `%s`", noun, id, keys[i]);
}

/* A rule that only one version has may refuse the other's replies. */
static void report_lone_rule(struct differ *differ, const struct site *site, enum side side, const struct node *rule,
                             bool is_check, struct map *reported)
{
    const char *id = text_of(rule, "id", ""), *noun = is_check ? "check" : "rule";
    struct change *change = map_find(reported, id);
    if (change) {
        change->message = arena_format(differ->arena, "the %s `%s` changed", noun, id);
    } else {
        change = add_change(differ, site->path, noun, STEP_MINOR, "the %s `%s` %s", noun, id,
                            side == OLDER ? "was removed" : "is new");
        map_add(differ->arena, reported, id, change);
    }
    leave_to_rules(change, OTHER(side));
    change->breaks_c |= is_check && side == NEWER; /* a program no longer links */
    if (!is_check)
        seek_in_samples(differ, &change->of[OTHER(side)], OTHER(side), true);
}

static void compare_lists(struct differ *differ, const struct site *site, bool of_checks)
{
    struct map known[SIDES] = {{0}}, reported = {0};
    BOTH_SIDES (side)
        EACH (rule, list_of(site->of[side], of_checks)->items)
            map_add(differ->arena, &known[side], essence_of(differ->arena, *rule, of_checks), (void *)*rule);
    BOTH_SIDES (side) {
        EACH (rule, list_of(site->of[side], of_checks)->items) {
            const struct node *twin = map_find(&known[OTHER(side)], essence_of(differ->arena, *rule, of_checks));
            if (!twin)
                report_lone_rule(differ, site, side, *rule, of_checks, &reported);
            else if (side == OLDER)
                compare_twins(differ, site, *rule, twin, of_checks ? "check" : "rule");
        }
    }
}

void compare_rules(struct differ *differ, const struct site *site)
{
    compare_lists(differ, site, false);
    compare_lists(differ, site, true);
}

/* Pairs the fields of two objects, and the variants of two unions. */
#include "compiler/base/json_text.h"
#include "compiler/upgrade/planner.h"

/* A field or variant of either version. */
struct pairing {
    const char *name;
    const struct member *member;
    struct pairing *partner;
    errand_array errands;
    const struct instruction_line *fill; /* of a new field */
    bool is_dropped;
};

struct roster {
    struct pairing *items;
    size_t count;
    struct map by_name;
    text_array names;
};

struct pairer {
    struct planner *planner;
    struct junction *at;
    struct roster old, new;
};

static struct roster roster_of(struct arena *arena, const struct type *type)
{
    struct roster roster = {.count = type->members.count + type->variants.count};
    roster.items = NEW_ARRAY(arena, struct pairing, roster.count);
    for (size_t i = 0; i < roster.count; i++) {
        struct pairing *pairing = &roster.items[i];
        pairing->member = type->tag ? type->variants.items[i].wire : type->members.items[i];
        pairing->name = type->tag ? type->variants.items[i].name : pairing->member->name;
        map_add(arena, &roster.by_name, pairing->name, pairing);
        APPEND(arena, roster.names, pairing->name);
    }
    return roster;
}

static struct pairing *named_exactly(const struct roster *roster, const char *rest)
{
    return *rest ? map_find(&roster->by_name, rest + (*rest == '.')) : NULL;
}

/* Takes a path's first step. A name may hold a dot, so the longest that fits counts. */
static struct pairing *take_step(struct arena *arena, const struct roster *roster, const char **rest)
{
    const char *start = *rest + (**rest == '.');
    for (size_t length = strlen(start); length; length--) {
        struct pairing *found =
            strchr(".[", start[length]) ? map_find(&roster->by_name, arena_copy(arena, start, length)) : NULL;
        if (found) {
            *rest = start + length;
            return found;
        }
    }
    return NULL;
}

/* The old field or variant that a path leads through, under its old name or else its new one. */
static struct pairing *follow_path(struct pairer *pairer, const char **rest)
{
    struct pairing *old = take_step(pairer->planner->arena, &pairer->old, rest);
    const struct pairing *new = old ? NULL : take_step(pairer->planner->arena, &pairer->new, rest);
    return new ? new->partner : old;
}

static void join_pair(struct pairing *old, struct pairing *new)
{
    old->partner = new;
    new->partner = old;
}

/* Whether the first `length` bytes of a path are another path, whether or not each says `[]`. */
static bool is_same_path(const char *path, size_t length, const char *other)
{
    for (const char *end = path + length;; path++, other++) {
        while (path + 1 < end && path[0] == '[' && path[1] == ']')
            path += 2;
        while (other[0] == '[' && other[1] == ']')
            other += 2;
        if (path == end || *path != *other)
            return path == end && !*other;
    }
}

/* A new name stands alone, or after the path of the object that holds it. */
static struct pairing *target_of(struct pairer *pairer, const struct errand *errand)
{
    const char *target = errand->line->value->text, *source = errand->line->path->text;
    struct pairing *found = map_find(&pairer->new.by_name, target);
    const char *written = arena_copy(pairer->planner->arena, source, strlen(source) - strlen(errand->rest));
    for (const char *dot = target; !found && (dot = strchr(dot, '.')) != NULL; dot++)
        if (is_same_path(target, (size_t)(dot - target), written) ||
            is_same_path(target, (size_t)(dot - target), pairer->at->new_path))
            found = map_find(&pairer->new.by_name, dot + 1);
    return found;
}

static void rename_or_drop(struct pairer *pairer, const struct errand *errand, struct pairing *old)
{
    struct diagnostics *diags = pairer->planner->diags;
    struct instruction_line *line = errand->line;
    struct pairing *new = line->verb == VERB_RENAME ? target_of(pairer, errand) : NULL;
    line->is_used = true;
    if (old->partner || old->is_dropped) {
        diag_error(diags, DIAG_CONFLICT, line->path->span, "`%s` is already renamed or dropped", line->path->text);
        return;
    }
    old->is_dropped = !new || new->partner;
    if (line->verb == VERB_DROP)
        return;
    if (!new)
        diag_suggest(diag_error(diags, DIAG_BAD_UPGRADE, line->value->span,
                                "the object that held `%s` has no field `%s` in %s", old->name, line->value->text,
                                pairer->planner->new->plan->contract->version),
                     line->value->text, pairer->new.names.items, pairer->new.names.count);
    else if (new->partner)
        diag_error(diags, DIAG_CONFLICT, line->value->span, "both `%s` and `%s` would become `%s`", new->partner->name,
                   old->name, new->name);
    else
        join_pair(old, new);
}

/* A union's tag and content need no `rename`, and the rest keep their names. */
static void pair_the_rest(struct pairer *pairer)
{
    const struct variant *old_variant = pairer->at->old->type->wire_of, *new_variant = pairer->at->new->type->wire_of;
    size_t by_place = !old_variant || !new_variant ? 0 : old_variant->value->name && new_variant->value->name ? 2 : 1;
    for (size_t i = 0; i < pairer->old.count; i++) {
        struct pairing *old = &pairer->old.items[i];
        struct pairing *new = i < by_place ? &pairer->new.items[i] : map_find(&pairer->new.by_name, old->name);
        if (!old->partner && !old->is_dropped && new && !new->partner)
            join_pair(old, new);
    }
}

static void note_unmatched(struct pairer *pairer, const struct errand *errand)
{
    struct instruction_line *line = errand->line;
    const char *name = errand->rest + (*errand->rest == '.');
    line->unmatched = arena_copy(pairer->planner->arena, name, strcspn(name, ".["));
    line->near_names = line->verb == VERB_SET ? pairer->new.names : pairer->old.names;
}

static void hand_out_errands(struct pairer *pairer)
{
    errand_array others = {0};
    EACH (errand, pairer->at->errands) {
        struct pairing *old = named_exactly(&pairer->old, errand->rest);
        if (old && (errand->line->verb == VERB_RENAME || errand->line->verb == VERB_DROP))
            rename_or_drop(pairer, errand, old);
        else
            APPEND(pairer->planner->arena, others, *errand);
    }
    pair_the_rest(pairer);
    EACH (errand, others) {
        struct pairing *filled = errand->line->verb == VERB_SET ? named_exactly(&pairer->new, errand->rest) : NULL,
                       *old;
        const char *rest = errand->rest;
        if (filled) {
            filled->fill = errand->line;
            errand->line->is_used = true;
        } else if ((old = follow_path(pairer, &rest)) != NULL) {
            APPEND(pairer->planner->arena, old->errands, {errand->line, rest});
        } else {
            note_unmatched(pairer, errand);
        }
    }
}

static const char *fill_of(struct planner *planner, const struct pairing *new)
{
    if (!new->fill)
        return NULL;
    prove_value(planner->diags, planner->new, new->member, new->fill->value, "the value");
    return node_to_json(planner->arena, new->fill->value);
}

static void report_no_source(struct pairer *pairer, const struct pairing *new)
{
    struct planner *planner = pairer->planner;
    const char *path = path_to_key(planner->arena, pairer->at->path, new->name);
    struct diagnostic *error =
        diag_error(planner->diags, DIAG_NO_SOURCE, planner->span, "`%s` is required, but a reply to %s %s", path,
                   version_of_release(planner->upgrade->from), new->partner ? "may lack it" : "has nothing for it");
    diag_note(error, new->member->span, "it is declared here");
    diag_help(error, "add `set: {\"%s\": VALUE}`%s", path, new->partner ? "" : ", or `rename` an old field to it");
}

static void report_silent_drop(struct pairer *pairer, const struct pairing *old)
{
    struct planner *planner = pairer->planner;
    const char *path = path_to_key(planner->arena, pairer->at->path, old->name);
    struct diagnostic *error =
        diag_error(planner->diags, DIAG_SILENT_DROP, planner->span, "the upgrade from %s would lose `%s`",
                   version_of_release(planner->upgrade->from), path);
    diag_note(error, old->member->span, "it was declared here");
    diag_help(error, "add `rename: {\"%s\": NEW}`, or `drop: [\"%s\"]` if its value is not needed", path, path);
}

/* The tag of a variant that has a new name. */
static struct edit *plan_tag(struct planner *planner, const struct type *old, const struct type *new)
{
    struct edit *edit = new_edit(planner, PV_EDIT_VALUES);
    APPEND(planner->arena, edit->changes,
           {json_string(planner->arena, old->wire_of->name), json_string(planner->arena, new->wire_of->name),
            .is_needed = strcmp(old->wire_of->name, new->wire_of->name) != 0});
    return edit;
}

static struct edit_change plan_field(struct pairer *pairer, const struct pairing *old)
{
    struct planner *planner = pairer->planner;
    const struct junction *at = pairer->at;
    const struct pairing *new = old->partner;
    struct edit_change change = {old->name, json_string(planner->arena, new->name), .fill = fill_of(planner, new)};
    bool may_be_absent = old->member->optional && !old->member->preset;
    change.omits_null = (change.fill || new->member->optional) && takes_null(planner, planner->old, old->member) &&
                        !takes_null(planner, planner->new, new->member);
    EACH (errand, old->errands)
        if (errand->line->verb == VERB_VALUES && !*errand->rest)
            EACH (entry, errand->line->value->entries)
                change.omits_null &= entry->key->kind != NODE_NULL;
    if (may_be_absent && !new->member->optional && !change.fill)
        report_no_source(pairer, new);
    if (change.fill && !may_be_absent && !change.omits_null)
        diag_help(diag_error(planner->diags, DIAG_CONFLICT, new->fill->path->span,
                             "every reply to %s has a value for `%s`", version_of_release(planner->upgrade->from),
                             new->fill->path->text),
                  "`set` only fills what is absent; to replace the value, `drop` the old field too");
    change.is_needed = change.fill || change.omits_null || strcmp(old->name, new->name) != 0;
    if (at->old->type->wire_of && at->new->type->wire_of &&old == pairer->old.items)
        change.inner = plan_tag(planner, at->old->type, at->new->type);
    else
        change.inner = plan_part(planner, at,
                                 (struct junction){.old = old->member,
                                                   .new = new->member,
                                                   .path = path_to_key(planner->arena, at->path, old->name),
                                                   .new_path = path_to_key(planner->arena, at->new_path, new->name),
                                                   .errands = old->errands,
                                                   .omits_null = change.omits_null});
    return change;
}

void plan_fields(struct planner *planner, struct junction *at)
{
    struct pairer pairer = {planner, at, roster_of(planner->arena, at->old->type),
                            roster_of(planner->arena, at->new->type)};
    hand_out_errands(&pairer);
    EACH (old, pairer.old) {
        if (old->partner)
            APPEND(planner->arena, at->edit->changes, plan_field(&pairer, old));
        else if (old->is_dropped)
            APPEND(planner->arena, at->edit->changes, {.name = old->name, .is_needed = true});
        else
            report_silent_drop(&pairer, old);
    }
    EACH (new, pairer.new) {
        if (!new->partner &&new->fill)
            APPEND(planner->arena, at->edit->changes,
                   {.json = json_string(planner->arena, new->name), .fill = fill_of(planner, new), .is_needed = true});
        else if (!new->partner && !new->member->optional)
            report_no_source(&pairer, new);
    }
}

const struct variant *variant_by_tag(const struct junction *at)
{
    const struct type *new = at->new->type;
    if (at->old->type->kind != PV_KIND_OBJECT || !new->tag)
        return NULL;
    const struct member *tag = find_field(at->old->type, new->tag);
    const struct node *name = tag ? tag->type->constant : NULL;
    EACH (errand, at->errands) {
        const char *rest = errand->line->verb == VERB_SET ? after_step(errand->rest, new->tag) : NULL;
        name = rest && !*rest ? errand->line->value : name;
    }
    EACH (variant, new->variants)
        if (name && strcmp(variant->name, name->text) == 0)
            return variant;
    return NULL;
}

static void rename_variants(struct pairer *pairer, struct instruction_line *line)
{
    line->is_used = true;
    EACH (entry, line->value->entries) {
        struct pairing *old = map_find(&pairer->old.by_name, entry->key->text);
        struct pairing *new = map_find(&pairer->new.by_name, entry->value->text);
        const struct node *name = old ? entry->value : entry->key;
        text_array known = old ? pairer->new.names : pairer->old.names;
        if (old && new)
            join_pair(old, new);
        else
            diag_suggest(diag_error(pairer->planner->diags, DIAG_BAD_UPGRADE, name->span, "`%s` is no variant in %s",
                                    name->text,
                                    (old ? pairer->planner->new : pairer->planner->old)->plan->contract->version),
                         name->text, known.items, known.count);
    }
}

/* A path that names a variant is for that one, and may leave out the `content` key. Any other is for them all. */
static void hand_to_variants(struct pairer *pairer, const struct errand *errand)
{
    struct arena *arena = pairer->planner->arena;
    const char *rest = errand->rest, *content = pairer->at->old->type->content;
    struct pairing *only = follow_path(pairer, &rest);
    if (only && !*rest && errand->line->verb != VERB_MAY_REFUSE)
        only = NULL;
    if (only && *rest && content && !after_step(rest, content))
        rest = arena_format(arena, ".%s%s", content, rest);
    EACH (old, pairer->old)
        if (!only || old == only)
            APPEND(arena, old->errands, {errand->line, only ? rest : errand->rest});
}

static void lose_variant(struct pairer *pairer, const struct pairing *old, struct junction inner)
{
    const struct junction *at = pairer->at;
    inner.is_excused = at->is_excused;
    EACH (errand, old->errands)
        if (errand->line->verb == VERB_MAY_REFUSE && !*errand->rest)
            inner.is_excused = errand->line->is_used = true;
    add_loss(pairer->planner, &inner, "is no longer a variant",
             arena_format(pairer->planner->arena, "map it, as in `values: {\"%s\": {%s: NEW}}`",
                          *at->path ? at->path : ".", old->name));
}

void plan_variants(struct planner *planner, struct junction *at)
{
    const struct type *old_type = at->old->type, *new_type = at->new->type;
    struct pairer pairer = {planner, at, roster_of(planner->arena, old_type),
                            new_type->tag ? roster_of(planner->arena, new_type) : (struct roster){0}};
    errand_array others = {0};
    EACH (errand, at->errands) {
        const char *rest = *errand->rest ? after_step(errand->rest, old_type->tag) : "";
        if (errand->line->verb == VERB_VALUES && rest && !*rest && new_type->tag)
            rename_variants(&pairer, errand->line);
        else
            APPEND(planner->arena, others, *errand);
    }
    EACH (old, pairer.old)
        if (!old->partner && map_find(&pairer.new.by_name, old->name))
            join_pair(old, map_find(&pairer.new.by_name, old->name));
    EACH (errand, others)
        hand_to_variants(&pairer, errand);
    EACH (old, pairer.old) {
        struct junction inner = {
            .old = old->member,
            .new = old->partner ? old->partner->member : at->new,
            .path = path_to_key(planner->arena, at->path, old->name),
            .new_path = path_to_key(planner->arena, at->new_path, (old->partner ? old->partner : old)->name),
            .errands = old->errands};
        if (new_type->tag && !old->partner)
            lose_variant(&pairer, old, inner);
        else
            APPEND(planner->arena, at->edit->changes, {.name = old->name, .inner = plan_part(planner, at, inner)});
    }
}

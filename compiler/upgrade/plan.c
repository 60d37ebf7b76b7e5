/* An upgrade's instructions, and the places that hold no fields: scalars, lists, maps and untagged unions. */
#include "compiler/base/json_text.h"
#include "compiler/meaning/meaning.h"
#include "compiler/upgrade/planner.h"
#include "runtime/write/write.h"

enum { CONTAINER_FORMS = PV_FORM_LIST | PV_FORM_OBJECT, VALUES_NAMED = 100 };

struct edit *new_edit(struct planner *planner, enum pv_edit_kind kind)
{
    struct edit *edit = NEW(planner->arena, struct edit);
    edit->kind = kind;
    APPEND(planner->arena, planner->edits, edit);
    return edit;
}

const char *after_step(const char *rest, const char *name)
{
    size_t length = strlen(name);
    rest += *rest == '.';
    return *rest && strncmp(rest, name, length) == 0 && strchr(".[", rest[length]) ? rest + length : NULL;
}

bool takes_null(struct planner *planner, struct tables *tables, const struct member *member)
{
    struct value_set set = set_of_member(tables, member);
    return forms_of_set(set) & PV_FORM_NULL && set_holds(planner->search, set, literal_node(planner->arena, "null"));
}

void add_loss(struct planner *planner, const struct junction *at, const char *message, const char *help)
{
    const char *subject = *at->path ? arena_format(planner->arena, "`%s`", at->path) : "the reply";
    if (!at->is_excused)
        APPEND(planner->arena, planner->upgrade->losses,
               {at->path, arena_format(planner->arena, "%s %s", subject, message), help});
}

/* A key of `values` as a value of the earlier version, and as its writer spells that. NULL after a mistake. */
static const char *spell_old_value(struct planner *planner, const struct member *member, const struct node **key)
{
    struct value_set set = set_of_member(planner->old, member);
    const struct node *text = string_node(planner->arena, (*key)->text);
    if (!set_holds(planner->search, set, *key) && set_holds(planner->search, set, text))
        *key = text;
    if (!set_holds(planner->search, set, *key)) {
        text_array known = {0};
        EACH (choice, member->type->choices)
            APPEND(planner->arena, known, choice->text);
        diag_suggest(diag_error(planner->diags, DIAG_BAD_UPGRADE, (*key)->span, "`%s` was no value here in %s",
                                (*key)->text, version_of_release(planner->upgrade->from)),
                     (*key)->text, known.items, known.count);
        return NULL;
    }
    if ((*key)->kind != NODE_NUMBER || member->type->kind == PV_KIND_JSON)
        return node_to_json(planner->arena, *key);
    struct pv_sink sink = {arena_take(planner->arena, 64), 64, 0};
    struct pv_member number = {.type = table_of(planner->old, member->type)->host};
    const char *image = prove_value(planner->diags, planner->old, member, *key, "the value");
    if (image && member == planner->old->plan->contract->root)
        number.offset = member_plan(planner->old->plan, member)->offset;
    if (image)
        pv_put_member(&sink, &number, image);
    return image ? sink.buffer : NULL;
}

static const struct requirement *plan_values(struct planner *planner, const struct junction *at,
                                             const struct node *values, struct edit *edit,
                                             const struct requirement *mapped)
{
    EACH (entry, values->entries) {
        const struct node *key = entry->key;
        const char *spelling = spell_old_value(planner, at->old, &key);
        if (!spelling)
            continue;
        key = key->kind == NODE_NUMBER ? literal_node(planner->arena, spelling) : key;
        mapped = refusing(planner->search, (struct value_set){.value = key}, mapped);
        prove_value(planner->diags, planner->new, at->new, entry->value, "the new value");
        APPEND(planner->arena, edit->changes,
               {.name = spelling, .json = node_to_json(planner->arena, entry->value), .is_needed = true});
    }
    return mapped;
}

static bool ignores_keys(const struct type *type)
{
    return type->ignores_unknown;
}

/* Looks for old values that the new type refuses. `mapped` refuses those that `values` takes care of. */
static void prove_leaf(struct planner *planner, const struct junction *at, const struct requirement *mapped)
{
    struct arena *arena = planner->arena;
    const struct type *old = at->old->type, *new = at->new->type;
    struct value_set from = {.tables = planner->old, .type = old}, to = set_of_member(planner->new, at->new);
    if (old->forms & CONTAINER_FORMS && strcmp(type_meaning(arena, old), type_meaning(arena, new)) == 0)
        return;
    if (old->forms & CONTAINER_FORMS && new->forms &CONTAINER_FORMS &&
        !old->constant &&holds_type(arena, new, ignores_keys))
        add_loss(planner, at, "may have keys that would now be passed over", "keep its type");
    to.has_null = true; /* null was seen to */
    bool is_listed = old->choices.count || old->constant || old->listed || old->kind == PV_KIND_BOOLEAN;
    struct finding lost =
        find_values(planner->search, wanting(planner->search, from, refusing(planner->search, to, mapped)),
                    is_listed ? VALUES_NAMED : 1);
    text_array names = {0};
    EACH (value, lost.values)
        APPEND(arena, names, (*value)->kind == NODE_STRING ? (*value)->text : value_in_words(arena, *value));
    if (is_listed && names.count) {
        add_loss(planner, at, arena_format(arena, "can no longer be %s", names_in_words(arena, names)),
                 arena_format(arena, "map %s, as in `values: {\"%s\": {%s: NEW}}`", names.count > 1 ? "them" : "it",
                              *at->path ? at->path : ".", names.items[0]));
    } else if (names.count || lost.is_doubtful) {
        bool changes_form =
            names.count && !(forms_of_set((struct value_set){.value = lost.values.items[0]}) & new->forms);
        add_loss(planner, at,
                 arena_format(arena, "was %s and is now %s", type_in_words(arena, old), type_in_words(arena, new)),
                 changes_form ? "`drop` the field and `set` it" : NULL);
    }
}

static void prove_counts(struct planner *planner, const struct junction *at)
{
    const struct type *old = at->old->type, *new = at->new->type;
    if (old->items.min < new->items.min || old->items.max > new->items.max || (new->is_unique && !old->is_unique))
        add_loss(planner, at,
                 arena_format(planner->arena, "was %s and is now %s", type_in_words(planner->arena, old),
                              type_in_words(planner->arena, new)),
                 NULL);
}

static struct edit *plan_member_at(struct planner *planner, const struct junction *at, size_t index,
                                   errand_array errands)
{
    const struct type *old = at->old->type, *new = at->new->type;
    return plan_part(planner, at,
                     (struct junction){.old = old->members.items[index],
                                       .new = new->members.items[new->kind == PV_KIND_LIST ? 0 : index],
                                       .path = path_to_member(planner->arena, at->path, old, index),
                                       .new_path = path_to_member(planner->arena, at->new_path, old, index),
                                       .errands = errands});
}

/* A path need not say `[]`. */
static errand_array errands_of_items(struct planner *planner, errand_array errands)
{
    errand_array inner = {0};
    EACH (errand, errands)
        APPEND(planner->arena, inner, {errand->line, errand->rest + (strncmp(errand->rest, "[]", 2) == 0 ? 2 : 0)});
    return inner;
}

static void plan_list(struct planner *planner, struct junction *at)
{
    prove_counts(planner, at);
    at->edit->rest = plan_member_at(planner, at, 0, errands_of_items(planner, at->errands));
}

static void plan_tuple(struct planner *planner, struct junction *at)
{
    for (size_t i = 0; i < at->old->type->members.count; i++) {
        const char *step = arena_format(planner->arena, "[%zu]", i);
        errand_array inner = {0};
        EACH (errand, at->errands)
            if (strncmp(errand->rest, step, strlen(step)) == 0)
                APPEND(planner->arena, inner, {errand->line, errand->rest + strlen(step)});
        APPEND(planner->arena, at->edit->changes, {.inner = plan_member_at(planner, at, i, inner)});
    }
}

/* The keys of a map that come from an enum can be renamed and dropped, as fields can. */
static void plan_map(struct planner *planner, struct junction *at)
{
    struct junction keys = *at;
    const struct requirement *mapped = NULL;
    errand_array inner = {0};
    keys.old = at->old->type->members.items[0];
    keys.new = at->new->type->members.items[0];
    EACH (errand, at->errands) {
        struct instruction_line *line = errand->line;
        const struct node *key = string_node(planner->arena, errand->rest + (*errand->rest == '.'));
        if ((line->verb != VERB_RENAME && line->verb != VERB_DROP) || keys.old->type->kind != PV_KIND_ENUM ||
            !set_holds(planner->search, set_of_member(planner->old, keys.old), key)) {
            APPEND(planner->arena, inner, *errand);
            continue;
        }
        line->is_used = true;
        mapped = refusing(planner->search, (struct value_set){.value = key}, mapped);
        if (line->value)
            prove_value(planner->diags, planner->new, keys.new, line->value, "the new key");
        APPEND(planner->arena, at->edit->changes,
               {key->text, line->value ? json_string(planner->arena, line->value->text) : NULL, .is_needed = true});
    }
    size_t losses = planner->upgrade->losses.count;
    prove_leaf(planner, &keys, mapped);
    if (planner->upgrade->losses.count > losses && planner->upgrade->losses.items[losses].help)
        planner->upgrade->losses.items[losses].help = "`rename` or `drop` those keys";
    prove_counts(planner, at);
    at->edit->rest = plan_member_at(planner, at, 1, errands_of_items(planner, inner));
    EACH (change, at->edit->changes)
        change->inner = at->edit->rest;
}

/* The only variant of an untagged union that may have one of those JSON types; or NULL. */
static const struct member *only_variant(const struct type *type, unsigned forms)
{
    const struct member *found = NULL;
    EACH (variant, type->variants) {
        if (!(variant->value->type->forms & forms))
            continue;
        if (found)
            return NULL;
        found = variant->value;
    }
    return found;
}

/* Nothing in the JSON names an untagged variant, so only one that is alone with its JSON type can be edited. */
static struct edit *plan_untagged(struct planner *planner, const struct junction *at, const struct requirement *mapped)
{
    const struct type *type = at->old->type;
    struct edit *first = NULL;
    EACH (variant, type->variants) {
        struct junction inner = *at;
        unsigned forms = variant->value->type->forms;
        inner.old = variant->value;
        inner.omits_null = true; /* null was seen to */
        inner.errands = (errand_array){0};
        if ((forms != PV_FORM_LIST && forms != PV_FORM_OBJECT) || only_variant(type, forms) != inner.old) {
            prove_leaf(planner, &inner, mapped);
            continue;
        }
        EACH (errand, at->errands) {
            const char *rest = after_step(errand->rest, variant->name);
            APPEND(planner->arena, inner.errands, {errand->line, rest ? rest : errand->rest});
        }
        struct edit *edit = plan_part(planner, at, inner);
        if (edit) {
            /* A link of its own, since the variant's edit may be shared. */
            struct edit *link = new_edit(planner, PV_EDIT_EITHER);
            link->rest = edit;
            link->otherwise = first;
            first = link;
        }
    }
    return first;
}

typedef void junction_planner(struct planner *planner, struct junction *at);

/* NULL if values are only compared, as a whole. */
static junction_planner *planner_for(const struct junction *at, enum pv_edit_kind *kind)
{
    const struct type *old = at->old->type, *new = at->new->type;
    *kind = old->tag ? PV_EDIT_VARIANTS : old->forms == PV_FORM_LIST ? PV_EDIT_ARRAY : PV_EDIT_OBJECT;
    if (old->tag)
        return new->tag || new->kind == PV_KIND_OBJECT ? plan_variants : NULL;
    if (old->kind != new->kind)
        return NULL;
    if (old->kind == PV_KIND_TUPLE)
        return old->members.count == new->members.count ? plan_tuple : NULL;
    return old->kind == PV_KIND_OBJECT ? plan_fields
           : old->kind == PV_KIND_LIST ? plan_list
           : old->kind == PV_KIND_MAP  ? plan_map
                                       : NULL;
}

/* Where a type holds itself, the edit of the outer place serves the inner one too. */
static struct edit *plan_type(struct planner *planner, struct junction *at, const struct requirement *mapped)
{
    const struct type *old = at->old->type;
    const struct variant *variant = variant_by_tag(at);
    const struct member *only = is_untagged(at->new->type) ? only_variant(at->new->type, old->forms) : NULL;
    if (is_untagged(old) && !old->listed)
        return plan_untagged(planner, at, mapped);
    if (variant || (only && is_container(old)))
        at->new = variant ? variant->wire : only;
    enum pv_edit_kind kind;
    junction_planner *plan = planner_for(at, &kind);
    if (!plan) {
        prove_leaf(planner, at, mapped);
        return NULL;
    }
    for (const struct junction *outer = at->outer; outer && at->scope != at; outer = outer->outer)
        if (outer->edit && outer->old->type == old && outer->new->type == at->new->type)
            return outer->edit;
    const void *key[] = {old, at->new->type, at->scope == at ? NULL : at->scope->edit};
    void **known = at->scope == at ? &(void *){NULL} : map_place(planner->arena, &planner->planned, key, sizeof key);
    if (!*known) {
        *known = at->edit = new_edit(planner, kind);
        plan(planner, at);
        if (at->new->type->conditions.count &&
            strcmp(conditions_meaning(planner->arena, old), conditions_meaning(planner->arena, at->new->type)) != 0)
            add_loss(planner, at, "has other conditions now", NULL);
    }
    return *known;
}

struct edit *plan_part(struct planner *planner, const struct junction *outer, struct junction inner)
{
    const struct type *old = inner.old->type;
    const struct requirement *mapped = NULL;
    struct edit *values = NULL;
    errand_array errands = inner.errands;
    inner.outer = outer;
    inner.scope = errands.count || !outer || !outer->scope->edit ? &inner : outer->scope;
    inner.is_excused = outer && outer->is_excused;
    inner.errands = (errand_array){0};
    EACH (errand, errands) {
        bool is_here = !*errand->rest || strcmp(errand->rest, ".") == 0;
        if (is_here && errand->line->verb == VERB_MAY_REFUSE) {
            inner.is_excused = errand->line->is_used = true;
        } else if (is_here && errand->line->verb == VERB_VALUES && !has_items(old) && !old->tag) {
            values = values ? values : new_edit(planner, PV_EDIT_VALUES);
            mapped = plan_values(planner, &inner, errand->line->value, values, mapped);
            errand->line->is_used = true;
        } else {
            APPEND(planner->arena, inner.errands, {errand->line, is_here ? "" : errand->rest});
        }
    }
    bool is_null_seen_to = inner.omits_null;
    for (const struct requirement *each = mapped; each; each = each->next)
        is_null_seen_to |= each->set.value->kind == NODE_NULL;
    if (!is_null_seen_to && takes_null(planner, planner->old, inner.old) &&
        !takes_null(planner, planner->new, inner.new))
        add_loss(planner, &inner, "can no longer be null",
                 inner.old->name ? "`set` the value that stands for null" : "map null with `values`");
    struct edit *edit = plan_type(planner, &inner, mapped);
    if (values)
        values->otherwise = edit;
    return values ? values : edit;
}

static void add_errand(struct planner *planner, errand_array *errands, enum verb verb, struct entry entry)
{
    struct instruction_line *line = NEW(planner->arena, struct instruction_line);
    *line = (struct instruction_line){.verb = verb, .path = entry.key, .value = entry.value};
    if (expect_text(planner->diags, entry.key, "a path") &&
        (verb != VERB_RENAME || expect_text(planner->diags, entry.value, "a new name")) &&
        (verb != VERB_VALUES || expect_kind(planner->diags, entry.value, NODE_MAP, "each entry of `values`")))
        APPEND(planner->arena, *errands, {line, entry.key->text});
}

static errand_array read_errands(struct planner *planner, struct settings *entry)
{
    static const char *const keys[] = {"rename", "values", "set", "drop", "may_refuse"};
    errand_array errands = {0};
    for (enum verb verb = VERB_RENAME; verb < COUNT(keys); verb++) {
        const struct node *node = setting_of_kind(entry, keys[verb], verb < VERB_DROP ? NODE_MAP : NODE_LIST);
        if (!node)
            continue;
        EACH (pair, node->entries)
            add_errand(planner, &errands, verb, *pair);
        EACH (path, node->items)
            add_errand(planner, &errands, verb, (struct entry){*path, NULL});
    }
    refuse_other_settings(entry, "an upgrade");
    return errands;
}

static void report_unused(struct planner *planner, const struct instruction_line *line)
{
    const char *version =
        line->verb == VERB_SET ? planner->new->plan->contract->version : version_of_release(planner->upgrade->from);
    struct diagnostic *error =
        diag_error(planner->diags, DIAG_BAD_UPGRADE, line->path->span, "`%s` names %s in %s", line->path->text,
                   line->verb == VERB_VALUES ? "no scalar or union" : "no field", version);
    if (line->unmatched)
        diag_suggest(error, line->unmatched, line->near_names.items, line->near_names.count);
}

static bool changes_a_value(const struct edit *edit)
{
    EACH (change, edit->changes)
        if (change->is_needed || (change->inner && change->inner->is_active))
            return true;
    return (edit->rest && edit->rest->is_active) || (edit->otherwise && edit->otherwise->is_active);
}

/* Edits may lead back to each other, so this goes on until nothing changes. */
static void find_active_edits(struct planner *planner)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = planner->edits.count; i--;) {
            struct edit *edit = planner->edits.items[i];
            if (!edit->is_active && changes_a_value(edit))
                has_grown = edit->is_active = true;
        }
    }
}

void plan_upgrade(struct diagnostics *diags, struct upgrade *upgrade, struct tables *tables, struct settings *entry)
{
    struct arena scratch = {0};
    struct automata automata = {.arena = &scratch};
    struct planner planner = {diags->arena,
                              diags,
                              open_search(&scratch, &automata),
                              upgrade,
                              upgrade->from->compilation->tables,
                              tables,
                              .span = setting_span(entry, "from")};
    errand_array errands = read_errands(&planner, entry);
    struct junction root = {.old = planner.old->plan->contract->root,
                            .new = tables->plan->contract->root,
                            .path = "",
                            .new_path = "",
                            .errands = errands};
    const struct edit *edit = plan_part(&planner, NULL, root);
    EACH (errand, errands)
        if (!errand->line->is_used)
            report_unused(&planner, errand->line);
    find_active_edits(&planner);
    upgrade->edit = edit && edit->is_active ? edit : NULL;
    close_search(planner.search);
    arena_free(&scratch);
}

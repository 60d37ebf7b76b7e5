#include "compiler/eval/target.h"

#include <stdlib.h>

/* Steps are shared between targets, so one more makes a copy. */
static step_array with_step(struct arena *arena, step_array steps, struct path_step step)
{
    step_array longer = {NEW_ARRAY(arena, struct path_step, steps.count + 1), steps.count + 1};
    for (size_t i = 0; i < steps.count; i++)
        longer.items[i] = steps.items[i];
    longer.items[steps.count] = step;
    return longer;
}

char *path_text(struct arena *arena, step_array steps)
{
    struct buffer text = {.arena = arena};
    EACH (step, steps) {
        if (step->key)
            buffer_format(&text, "%s%s", step == steps.items ? "" : ".", step->key);
        else if (step->index == EVERY_ITEM)
            buffer_add(&text, "[*]");
        else
            buffer_format(&text, "[%zu]", step->index);
    }
    return buffer_text(&text);
}

/* A union brings each of its variants along. */
static void add_member(struct arena *arena, struct target *target, struct member *member)
{
    EACH (known, target->members)
        if (*known == member)
            return;
    APPEND(arena, target->members, member);
    target->may_be_absent |= may_lack_value(member);
    target->is_sensitive |= member->sensitive;
    target->is_free |= member->type->kind == PV_KIND_JSON;
    EACH (variant, member->type->variants)
        add_member(arena, target, variant->wire);
}

struct target root_target(struct arena *arena, const struct contract *contract)
{
    struct target target = {0};
    add_member(arena, &target, contract->root);
    return target;
}

text_array fields_under(struct arena *arena, const struct target *target)
{
    text_array names = {0};
    struct map seen = {0};
    EACH (member, target->members) {
        const struct type *type = (*member)->type;
        EACH (field, type->members)
            if (type->kind == PV_KIND_OBJECT && !map_add(arena, &seen, (*field)->name, *field))
                APPEND(arena, names, (*field)->name);
        if (type->kind == PV_KIND_MAP && type->members.items)
            EACH (choice, type->members.items[0]->type->choices)
                APPEND(arena, names, choice->text);
    }
    return names;
}

bool target_may_be(const struct target *target, enum node_kind kind)
{
    static const enum node_kind kinds[PV_KIND_UNION + 1] = {
        [PV_KIND_STRING] = NODE_STRING,   [PV_KIND_ENUM] = NODE_STRING, [PV_KIND_INTEGER] = NODE_NUMBER,
        [PV_KIND_NUMBER] = NODE_NUMBER,   [PV_KIND_OBJECT] = NODE_MAP,  [PV_KIND_MAP] = NODE_MAP,
        [PV_KIND_BOOLEAN] = NODE_BOOLEAN, [PV_KIND_LIST] = NODE_LIST,   [PV_KIND_TUPLE] = NODE_LIST};
    EACH (member, target->members) {
        const struct type *type = (*member)->type;
        if ((type->constant ? type->constant->kind : kinds[type->kind]) == kind)
            return true;
    }
    return target->is_free;
}

static bool takes_key(const struct type *key, const char *text)
{
    EACH (choice, key->choices)
        if (strcmp(choice->text, text) == 0)
            return true;
    return !key->choices.count;
}

static void add_members_at(struct arena *arena, struct target *inner, const struct type *type, struct path_step step)
{
    bool is_every = !step.key && step.index == EVERY_ITEM;
    struct member *const *members = type->members.items;
    if (type->kind == PV_KIND_OBJECT && step.key && find_field(type, step.key))
        add_member(arena, inner, find_field(type, step.key));
    if (type->kind == PV_KIND_LIST && !step.key && (is_every || step.index < type->items.max))
        add_member(arena, inner, members[0]);
    if (type->kind == PV_KIND_MAP && (step.key ? takes_key(members[0]->type, step.key) : is_every))
        add_member(arena, inner, members[1]);
    for (size_t i = 0; type->kind == PV_KIND_TUPLE && !step.key && i < type->members.count; i++)
        if (is_every || step.index == i)
            add_member(arena, inner, members[i]);
    inner->may_be_absent |= type->kind != PV_KIND_OBJECT && type->kind != PV_KIND_TUPLE;
}

static struct target take_step(struct arena *arena, const struct target *outer, struct path_step step)
{
    struct target inner = *outer;
    inner.steps = with_step(arena, outer->steps, step);
    inner.members = (member_array){0};
    EACH (member, outer->members)
        add_members_at(arena, &inner, (*member)->type, step);
    return inner;
}

/* Reads `[2]`, `[*]` or `["a.key"]`. */
static bool read_brackets(struct arena *arena, const char **at, struct path_step *step)
{
    const char *inside = *at + 1, *end = inside + (*inside == '*' ? 1 : strspn(inside, "0123456789"));
    if (*inside == '"' && (end = strstr(inside + 1, "\"]")) != NULL)
        *step = (struct path_step){.key = arena_copy(arena, inside + 1, (size_t)(end++ - inside - 1))};
    else if (end && end != inside && *end == ']' && end - inside < 10)
        *step = (struct path_step){.index = *inside == '*' ? EVERY_ITEM : strtoul(inside, NULL, 10)};
    else
        return false;
    *at = end + 1;
    return true;
}

/* A field's own name may hold dots and brackets, so the longest declared name comes first. */
static struct path_step read_step(struct arena *arena, const char **at, text_array names)
{
    struct path_step step = {0};
    EACH (name, names) {
        size_t length = strlen(*name);
        if (strncmp(*at, *name, length) == 0 && strchr(".[", (*at)[length]) && (length || !**at) &&
            (!step.key || length > strlen(step.key)))
            step.key = *name;
    }
    if (!step.key && **at == '[' && read_brackets(arena, at, &step))
        return step;
    if (!step.key)
        step.key = arena_copy(arena, *at, **at ? 1 + strcspn(*at + 1, ".[") : 0);
    *at += strlen(step.key);
    return step;
}

static void report_step(struct diagnostics *diags, const struct target *target, struct path_step step, struct span span)
{
    struct arena *arena = diags->arena;
    text_array names = fields_under(arena, target);
    const char *path = path_text(arena, target->steps);
    const char *owner = target->steps.count ? arena_format(arena, "`%s`", path) : "the contract";
    if (!step.key) {
        diag_error(diags, DIAG_UNKNOWN_KEY, span, "%s has no item `%s`", owner,
                   path_text(arena, (step_array){&step, 1}));
        return;
    }
    struct diagnostic *error = diag_error(diags, DIAG_UNKNOWN_KEY, span, "%s has no field `%s`", owner, step.key);
    diag_suggest(error, step.key, names.items, names.count);
    if (!names.count && target_may_be(target, NODE_LIST))
        diag_help(error, "it is a list: write `%s[0]` for its first item, or `%s[*]` for every item", path, path);
}

bool extend_target(struct diagnostics *diags, struct target *target, const struct node *path)
{
    const char *at = path->text;
    do {
        at += at != path->text && *at == '.';
        struct path_step step = read_step(diags->arena, &at, fields_under(diags->arena, target));
        struct target inner = take_step(diags->arena, target, step);
        if (inner.steps.count > DOCUMENT_MAX_DEPTH) {
            diag_error(diags, DIAG_TOO_BIG, path->span, "the path is over the limit of %d steps", DOCUMENT_MAX_DEPTH);
            return false;
        }
        if (!inner.members.count && !inner.is_free) {
            report_step(diags, target, step, path->span);
            return false;
        }
        *target = inner;
    } while (*at);
    return true;
}

static void select_step(struct arena *arena, selection *found, struct selected from, struct path_step step)
{
    const struct node *node = from.node, *inner = NULL;
    if (node && !step.key && step.index == EVERY_ITEM && node->kind >= NODE_LIST) {
        for (size_t i = 0; i < node->items.count; i++)
            select_step(arena, found, from, (struct path_step){.index = i});
        EACH (entry, node->entries)
            select_step(arena, found, from, (struct path_step){.key = entry->key->text});
        return;
    }
    if (node)
        inner = step.key                         ? node_get(node, step.key)
                : step.index < node->items.count ? node->items.items[step.index]
                                                 : NULL;
    APPEND(arena, *found, {with_step(arena, from.steps, step), inner});
}

selection select_target(struct arena *arena, const struct target *target, const struct node *value)
{
    selection found = {0};
    APPEND(arena, found, {.node = value});
    EACH (step, target->steps) {
        selection outer = found;
        found = (selection){0};
        EACH (from, outer)
            select_step(arena, &found, *from, *step);
    }
    return found;
}

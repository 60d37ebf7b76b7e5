/* The entries of `rules` and `checks`. */
#include "compiler/document/settings.h"
#include "compiler/expr/meaning.h"
#include "compiler/rules/rules.h"

/* The text with each run of spaces and line breaks as one space. */
static const char *on_one_line(struct arena *arena, const char *text)
{
    struct buffer line = {.arena = arena};
    for (text += strspn(text, " \t\r\n"); *text; text++)
        if (!pv_is_json_space(*text) || (text[1] && !pv_is_json_space(text[1])))
            buffer_add_char(&line, (char)(pv_is_json_space(*text) ? ' ' : *text));
    return buffer_text(&line);
}

/* The longest of the object's field names that starts the path; a name may hold a dot. */
static const char *field_at(text_array names, const char *path)
{
    const char *found = NULL;
    EACH (name, names)
        if (**name && strncmp(path, *name, strlen(*name)) == 0 && strchr(".[", path[strlen(*name)]) &&
            (!found || strlen(*name) > strlen(found)))
            found = *name;
    return found;
}

static void check_path(struct diagnostics *diags, const struct type *type, const char *path, struct span span)
{
    struct arena *arena = diags->arena;
    struct meaning part = meaning_of_type(arena, type);
    for (const char *at = path; *at && part.sort != SORT_MAP && part.sort != SORT_OPAQUE;) {
        size_t digits = *at == '[' ? strspn(at + 1, "0123456789") : 0;
        if (digits && at[digits + 1] == ']' && part.sort == SORT_LIST) {
            part = meaning_of_items(arena, part);
            at += digits + 2;
            continue;
        }
        at += *at == '.' && at != path;
        text_array names = part.sort == SORT_OBJECT ? field_names(arena, part) : (text_array){0};
        const char *name = field_at(names, at);
        if (!name) {
            diag_suggest(diag_error(diags, DIAG_EXPR_NAME, span, "the path `%s` leads to no field", path),
                         strncmp(at, "this.", 5) == 0 ? at + 5 : at, names.items, names.count);
            return;
        }
        part = meaning_of_entry(arena, part, name);
        at += strlen(name);
    }
}

static const char *required_setting(struct settings *settings, const char *key, const char *noun, const char *example)
{
    const char *text = setting_text(settings, key);
    if (!node_get(settings->map, key) || (text && !*text))
        diag_help(
            diag_error(settings->diags, DIAG_MISSING_KEY, setting_span(settings, key), "%s needs an `%s`", noun, key),
            "write one such as `%s: %s`", key, example);
    return text && *text ? text : NULL;
}

static struct rule load_rule(struct diagnostics *diags, const struct type *type, const struct node *node, bool is_check)
{
    static const char *const on_fail[] = {"retry", "stop", "review"};
    const char *noun = is_check ? "a check" : "a rule";
    struct settings settings = {.diags = diags, .map = node};
    struct rule rule = {.type = type, .span = setting_span(&settings, "id")};
    rule.id = required_setting(&settings, "id", noun, is_check ? "vendor_known" : "total_adds_up");
    if (!is_check && (rule.text = required_setting(&settings, "expr", noun, "this.total >= 0")) != NULL) {
        rule.expression = compile_expression(diags, type, node_get(node, "expr"));
        rule.text = on_one_line(diags->arena, rule.text);
    }
    rule.path = setting_text(&settings, "path");
    rule.message = setting_text(&settings, "message");
    rule.on_fail = (enum pv_on_fail)setting_word(&settings, "on_fail", on_fail, COUNT(on_fail), PV_ON_FAIL_RETRY);
    setting_text(&settings, "description");
    refuse_other_settings(&settings, noun);
    if (rule.path && *rule.path)
        check_path(diags, type, rule.path, setting_span(&settings, "path"));
    else
        rule.path = NULL;
    if (rule.message)
        rule.message = on_one_line(diags->arena, rule.message);
    if ((!rule.message || !*rule.message) && rule.id)
        rule.message = rule.text ? arena_format(diags->arena, "must satisfy %s", rule.text)
                                 : arena_format(diags->arena, "must pass the check %s", rule.id);
    return rule;
}

static rule_array load_list_of(struct diagnostics *diags, const struct type *type, bool is_check, struct map *ids)
{
    const struct node *list = is_check ? type->checks : type->rules;
    rule_array rules = {0};
    for (size_t i = 0; list && i < list->items.count; i++) {
        const struct node *node = list->items.items[i];
        if (!expect_kind(diags, node, NODE_MAP, is_check ? "a check" : "a rule"))
            continue;
        struct rule rule = load_rule(diags, type, node, is_check);
        struct span *span = memcpy(NEW(diags->arena, struct span), &rule.span, sizeof *span);
        const struct span *earlier = rule.id ? map_add(diags->arena, ids, rule.id, span) : NULL;
        if (earlier)
            diag_note(diag_error(diags, DIAG_REPEATED, rule.span, "the id `%s` is used twice", rule.id), *earlier,
                      "it is first used here");
        APPEND(diags->arena, rules, rule);
    }
    return rules;
}

/* Conditions judge the reply as it came, so what a drop leaves might not meet them. */
static void refuse_drops_in(struct diagnostics *diags, const struct type *type, struct span condition, bool *is_met)
{
    if (is_met[type->id])
        return;
    is_met[type->id] = true;
    EACH (variant, type->variants)
        refuse_drops_in(diags, variant->value->type, condition, is_met);
    EACH (member, type->members) {
        if ((*member)->droppable)
            diag_note(diag_error(diags, DIAG_CONFLICT, (*member)->span,
                                 "nothing can be dropped from a type that has conditions"),
                      condition, "what is left might not meet this; write it as a rule");
        refuse_drops_in(diags, (*member)->type, condition, is_met);
    }
}

struct rulebook *load_rulebook(struct diagnostics *diags, const struct contract *contract)
{
    struct rulebook *rulebook = NEW(diags->arena, struct rulebook);
    struct map check_ids = {0}; /* each names a C function, so they are distinct throughout */
    rulebook->types = NEW_ARRAY(diags->arena, struct type_rules, contract->types.count);
    bool *is_met = NEW_ARRAY(diags->arena, bool, contract->types.count);
    EACH (type, contract->types) {
        struct map rule_ids = {0};
        if (is_read_exactly(*type))
            refuse_drops_in(diags, *type, (*type)->conditions.items[0].span, is_met);
        if (!(*type)->wire_of)
            rulebook->types[(*type)->id] = (struct type_rules){load_list_of(diags, *type, false, &rule_ids),
                                                               load_list_of(diags, *type, true, &check_ids)};
    }
    return rulebook;
}

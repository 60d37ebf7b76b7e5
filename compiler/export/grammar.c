/* A contract as GBNF. Keys come in their declared order, and whitespace is bounded so that a model cannot pad for ever.
 */
#include "compiler/export/grammar.h"

#include "compiler/export/wording.h"

#define COMMA "\",\" ws"
#define OPEN_OBJECT "\"{\" ws"
#define CLOSE_OBJECT "ws \"}\""
#define OPEN_LIST "\"[\" ws"
#define CLOSE_LIST "ws \"]\""

static const char *rule_of_type(struct grammar *grammar, const struct type *type, const char *stem);

static const char *member_expression(struct grammar *grammar, const struct member *member, const char *stem)
{
    if (is_never(member))
        return "\"null\"";
    const struct type *type = member->type;
    stem = type->definition ? type->definition->name
           : type->wire_of  ? type->wire_of->name
           : member->name   ? member->name
                            : stem;
    const char *value = rule_of_type(grammar, type, stem);
    return member->nullable ? arena_format(grammar->arena, "(%s | \"null\")", value) : value;
}

static bool is_impossible(const struct member *member)
{
    return is_never(member) && !member->nullable;
}

/* With nothing required, each field in turn may be the first. The rules are shared, so their size stays linear. */
static const char *optional_fields(struct grammar *grammar, const char *stem, text_array fields)
{
    struct arena *arena = grammar->arena;
    const char *from = NULL, *after = "";
    for (size_t i = fields.count; i--;) {
        const char *field = rule_for(grammar, arena_format(arena, "%s-field", stem), fields.items[i]);
        from = rule_for(grammar, arena_format(arena, "%s-from", stem),
                        gbnf_sequence(arena, field, after, from ? "|" : NULL, from, NULL));
        after = arena_format(arena, "(" COMMA " %s)?", from);
    }
    return arena_format(arena, OPEN_OBJECT " (%s ws)? \"}\"", from);
}

static const char *object_expression(struct grammar *grammar, const char *stem, const struct type *type)
{
    struct arena *arena = grammar->arena;
    text_array fields = {0}, parts = {0};
    bool has_required = false;
    EACH (each, type->members) {
        const struct member *field = *each;
        if (is_impossible(field))
            continue;
        const char *key = gbnf_literal(arena, arena_format(arena, "%s:", json_string(arena, field->name)));
        const char *entry = gbnf_sequence(arena, key, "\" \"?", member_expression(grammar, field, stem), NULL);
        APPEND(arena, fields, entry);
        APPEND(arena, parts,
               !field->optional ? gbnf_sequence(arena, has_required ? COMMA : "", entry, NULL)
                                : arena_format(arena, has_required ? "(" COMMA " %s)?" : "(%s " COMMA ")?", entry));
        has_required |= !field->optional;
    }
    if (!fields.count)
        return "\"{}\"";
    if (!has_required)
        return optional_fields(grammar, stem, fields);
    return arena_format(arena, "(\n    " OPEN_OBJECT "\n    %s\n    " CLOSE_OBJECT "\n)", join(arena, parts, "\n    "));
}

/* A list or a map: `item` so many times, between brackets. */
static const char *items_expression(struct grammar *grammar, const char *stem, const char *item,
                                    struct count_range count, const char *brackets)
{
    struct arena *arena = grammar->arena;
    if (!count.max)
        return gbnf_literal(arena, brackets);
    const char *more = count.max == 1 ? ""
                                      : rule_for(grammar, arena_format(arena, "%s-more", stem),
                                                 gbnf_sequence(arena, COMMA, item, NULL));
    const char *items = gbnf_sequence(
        arena, item,
        gbnf_repeated(grammar, more, count.min - (count.min != 0), count.max - (count.max != PV_UNBOUNDED)), "ws",
        NULL);
    return arena_format(arena, count.min ? "\"%c\" ws %s \"%c\"" : "\"%c\" ws (%s)? \"%c\"", brackets[0], items,
                        brackets[1]);
}

static const char *list_expression(struct grammar *grammar, const char *stem, const struct type *type)
{
    struct arena *arena = grammar->arena;
    const struct member *value = item_of(type);
    struct count_range count = type->items;
    count.max = is_impossible(value) ? 0 : count.max;
    const char *item = member_expression(grammar, value, arena_format(arena, "%s-item", stem));
    if (type->kind == PV_KIND_LIST)
        return items_expression(grammar, stem, item, count, "[]");
    const char *key = member_expression(grammar, type->members.items[0], arena_format(arena, "%s-key", stem));
    return items_expression(grammar, stem, gbnf_sequence(arena, key, "\":\" \" \"?", item, NULL), count, "{}");
}

static const char *joined_members(struct grammar *grammar, const char *stem, member_array members,
                                  const char *separator)
{
    text_array parts = {0};
    EACH (member, members)
        APPEND(grammar->arena, parts, member_expression(grammar, *member, stem));
    return join(grammar->arena, parts, separator);
}

static const char *any_value(struct grammar *grammar)
{
    struct arena *arena = grammar->arena;
    struct count_range any = {.max = PV_UNBOUNDED};
    const char *string = any_string(grammar), *number = any_number(grammar);
    const char *list = items_expression(grammar, "json", "json", any, "[]");
    const char *object =
        items_expression(grammar, "json", gbnf_sequence(arena, string, "\":\" \" \"? json", NULL), any, "{}");
    grammar->any_value =
        arena_format(arena, "%s | %s | %s | %s | \"true\" | \"false\" | \"null\"", object, list, string, number);
    return "json";
}

static const char *choices_expression(struct arena *arena, const struct type *type)
{
    text_array values = {0};
    EACH (choice, type->choices)
        APPEND(arena, values,
               gbnf_literal(arena, type->kind == PV_KIND_ENUM ? json_string(arena, choice->text) : choice->text));
    return join(arena, values, " | ");
}

static const char *type_expression(struct grammar *grammar, const char *stem, const struct type *type)
{
    struct arena *arena = grammar->arena;
    member_array alternatives = alternatives_of(arena, type);
    if (type->choices.count)
        return choices_expression(arena, type);
    if (alternatives.count)
        return joined_members(grammar, stem, alternatives, " | ");
    switch (type->kind) {
    case PV_KIND_STRING:
        return string_expression(grammar, stem, type);
    case PV_KIND_INTEGER:
    case PV_KIND_NUMBER:
        return number_expression(grammar, type);
    case PV_KIND_BOOLEAN:
        return "\"true\" | \"false\"";
    case PV_KIND_CONST:
        return gbnf_literal(arena, node_to_json(arena, type->constant));
    case PV_KIND_OBJECT:
        return object_expression(grammar, stem, type);
    case PV_KIND_LIST:
    case PV_KIND_MAP:
        return list_expression(grammar, stem, type);
    case PV_KIND_TUPLE:
        return gbnf_sequence(arena, OPEN_LIST, joined_members(grammar, stem, type->members, " " COMMA " "), CLOSE_LIST,
                             NULL);
    default:
        return any_value(grammar);
    }
}

/* Scalars that are alike share a rule, since llama.cpp makes one more for each repetition that a count allows. */
static const char *rule_of_type(struct grammar *grammar, const struct type *type, const char *stem)
{
    const char **name = &grammar->of_type[type->id];
    if (*name)
        return *name;
    if (!is_container(type) && !type->conditions.count) {
        const char *expression = type_expression(grammar, stem, type);
        return *name = type->constant || !strchr(expression, ' ') ? expression : rule_for(grammar, stem, expression);
    }
    struct grammar_rule *rule = new_rule(grammar, stem);
    *name = rule->name;
    rule->expression = type_expression(grammar, rule->name, type);
    return rule->name;
}

const char *export_grammar(const struct survey *survey)
{
    struct arena *arena = survey->arena;
    const struct contract *contract = survey->contract;
    struct grammar grammar = {arena, survey, .of_type = NEW_ARRAY(arena, const char *, contract->types.count)};
    struct grammar_rule *root = new_rule(&grammar, "root"), *json = new_rule(&grammar, "json");
    new_rule(&grammar, "ws")->expression = "(\" \" | \"\\n\" [ \\t]{0,20})?";
    root->expression = member_expression(&grammar, contract->root, contract->name);
    json->expression = grammar.any_value;

    struct buffer text = {.arena = arena};
    buffer_format(&text, "# %s %s\n", as_one_line(arena, contract->name), contract->version);
    EACH (rule, grammar.rules)
        if ((*rule)->expression)
            buffer_format(&text, "%s ::= %s\n", (*rule)->name, (*rule)->expression);
    return buffer_text(&text);
}

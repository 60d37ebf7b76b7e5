#include "compiler/export/wording.h"

#include "compiler/example/example.h"
#include "runtime/report/report.h"

enum { NON_JOINER = 0x200c, JOINER = 0x200d };

const char *as_one_line(struct arena *arena, const char *text)
{
    struct buffer line = {.arena = arena};
    bool needs_space = false;
    for (const char *end = strchr(text, '\0'); text != end;) {
        const char *start = text;
        int32_t c = pv_utf8_read(&text, end);
        if (c == ' ' || (pv_is_invisible(c) && c != NON_JOINER && c != JOINER)) {
            needs_space = line.length != 0;
            continue;
        }
        buffer_add_bytes(&line, " ", needs_space);
        buffer_add_bytes(&line, start, (size_t)(text - start));
        needs_space = false;
    }
    return buffer_text(&line);
}

static const char *plain_code(struct arena *arena, const char *text)
{
    return visible_json(arena, text);
}

void note_reference(struct voice *voice, const struct type *type)
{
    void **known = map_place(voice->arena, &voice->is_referred, &type->id, sizeof type->id);
    if (!*known)
        APPEND(voice->arena, voice->referred, type);
    *known = voice;
}

static const char *plain_reference(struct voice *voice, const struct type *type)
{
    if (!is_shared(voice->survey, type))
        return NULL;
    note_reference(voice, type);
    return arena_format(voice->arena, "a <%s>", as_one_line(voice->arena, name_of_type(voice->survey, type)));
}

struct voice plain_voice(const struct survey *survey)
{
    return (struct voice){survey, survey->arena, as_one_line, plain_code, .refer = plain_reference};
}

const char *word_text(struct voice *voice, const char *text)
{
    return voice->code(voice->arena, json_string(voice->arena, text));
}

const char *word_choice(struct voice *voice, const struct type *type, const struct choice *choice)
{
    return type->kind == PV_KIND_ENUM ? word_text(voice, choice->text) : voice->code(voice->arena, choice->text);
}

const char *word_value(struct voice *voice, const struct node *value)
{
    return voice->code(voice->arena, node_to_json(voice->arena, value));
}

static const char *word_pattern(struct voice *voice, const struct pattern *pattern)
{
    return voice->code(voice->arena, arena_format(voice->arena, "/%s/", pattern->automaton.base.name));
}

/* Such as "at most 3 keys", for a list or a map. */
static const char *word_count(struct voice *voice, struct count_range count, enum pv_kind kind)
{
    struct count_range any = {.max = PV_UNBOUNDED};
    const char *words = describe_limits(
        voice->arena, &(struct type){.kind = kind, .string = {.length = any, .bytes = any}, .items = count});
    return *words ? words : "any number of items";
}

static void add_phrase(struct voice *voice, text_array *phrases, const char *phrase)
{
    if (*phrase)
        APPEND(voice->arena, *phrases, phrase);
}

const char *word_limits(struct voice *voice, const struct type *type)
{
    struct type plain = *type;
    text_array phrases = {0};
    plain.string.pattern = NULL;
    plain.choices.count = 0;

    add_phrase(voice, &phrases, describe_limits(voice->arena, &plain));

    if (type->string.pattern)
        add_phrase(voice, &phrases,
                   arena_format(voice->arena, "matching %s", word_pattern(voice, type->string.pattern)));
    add_phrase(voice, &phrases, needs_blank_rule(type) ? "not blank" : "");

    return join(voice->arena, phrases, ", ");
}

static const char *word_choices(struct voice *voice, const struct type *type)
{
    text_array values = {0};
    EACH (choice, type->choices)
        APPEND(voice->arena, values, word_choice(voice, type, choice));
    if (type->listed)
        EACH (variant, type->variants)
            APPEND(voice->arena, values, word_member(voice, variant->value));
    return arena_format(voice->arena, "%s%s", values.count > 1 ? "one of " : "", join(voice->arena, values, ", "));
}

const char *word_head(struct voice *voice, const struct type *type)
{
    static const char *const nouns[] = {
        [PV_KIND_STRING] = "text",           [PV_KIND_INTEGER] = "an integer",  [PV_KIND_NUMBER] = "a number",
        [PV_KIND_BOOLEAN] = "true or false", [PV_KIND_JSON] = "any JSON value", [PV_KIND_NEVER] = "no value",
        [PV_KIND_OBJECT] = "an object",      [PV_KIND_LIST] = "a list",         [PV_KIND_MAP] = "an object",
        [PV_KIND_UNION] = "one of these"};
    if (type->constant)
        return word_value(voice, type->constant);
    if (type->choices.count || type->listed)
        return word_choices(voice, type);
    struct type plain = with_plain_bounds(voice->arena, type);
    const char *noun = type->string.format ? type->string.format->wording : nouns[type->kind];
    if (type->kind == PV_KIND_TUPLE) {
        noun = "a list";
        plain.items.min = plain.items.max = (uint32_t)type->members.count;
    }
    if (type->kind == PV_KIND_OBJECT && !type->members.count && !type->ignores_unknown)
        noun = "an empty object";
    plain.string.allow_blank |= !needs_blank_rule(type);
    plain.string.format = NULL;
    const char *limits = word_limits(voice, &plain);
    return *limits ? arena_format(voice->arena, "%s (%s)", noun, limits) : noun;
}

/* In brackets if it has parts of its own. */
static const char *word_part(struct voice *voice, const struct member *member)
{
    const char *words = word_member(voice, member);
    bool is_compound =
        member->nullable ||
        (!voice->refer(voice, member->type) &&
         (is_container(member->type) || member->type->conditions.count || member->type->choices.count > 1));
    return is_compound ? arena_format(voice->arena, "[%s]", words) : words;
}

static const char *word_parts(struct voice *voice, member_array members, const char *separator)
{
    text_array parts = {0};
    EACH (member, members)
        APPEND(voice->arena, parts, word_part(voice, *member));
    return join(voice->arena, parts, separator);
}

static const char *word_fields(struct voice *voice, const struct type *type)
{
    text_array fields = {0};
    EACH (each, type->members) {
        const struct member *field = *each;
        const char *key = word_text(voice, field->name);
        if (is_never(field) && !field->nullable)
            APPEND(voice->arena, fields, arena_format(voice->arena, "no %s", key));
        else if (is_anything(field))
            APPEND(voice->arena, fields, arena_format(voice->arena, "%s%s", field->optional ? "perhaps " : "", key));
        else
            APPEND(voice->arena, fields,
                   arena_format(voice->arena, "%s%s as %s", key, field->optional ? ", if present," : "",
                                word_part(voice, field)));
    }
    return arena_format(voice->arena, " with %s%s", type->ignores_unknown ? "" : "only ",
                        join(voice->arena, fields, " and "));
}

static const char *word_body(struct voice *voice, const struct type *type)
{
    struct arena *arena = voice->arena;
    struct member *const *members = type->members.items;
    if (type->kind == PV_KIND_UNION && !type->listed)
        return word_parts(voice, alternatives_of(arena, type), " or ");
    const char *head = word_head(voice, type);
    if (!type->members.count)
        return head;
    if (type->kind == PV_KIND_LIST)
        return arena_format(arena, "%s, each item %s", head, word_part(voice, members[0]));
    if (type->kind == PV_KIND_TUPLE)
        return arena_format(arena, "%s: %s", head, word_parts(voice, type->members, ", then "));
    if (type->kind == PV_KIND_OBJECT)
        return arena_format(arena, "%s%s", head, word_fields(voice, type));
    const char *key = word_part(voice, members[0]);
    return arena_format(arena, "%s, each key %s and each value %s", head, key, word_part(voice, members[1]));
}

static const char *word_forms(unsigned forms)
{
    return forms == PV_FORM_STRING   ? "text"
           : forms == PV_FORM_NUMBER ? "a number"
           : forms == PV_FORM_LIST   ? "a list"
                                     : "an object";
}

/* Completes "it must ...". */
static const char *word_demand(struct voice *voice, const struct condition *condition)
{
    struct arena *arena = voice->arena;
    text_array parts = {NEW_ARRAY(arena, const char *, condition->parts.count), condition->parts.count};
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = word_part(voice, condition->parts.items[i]);
    switch (condition->kind) {
    case PV_ALL_OF:
        return arena_format(arena, "be %s", join(arena, parts, " and "));
    case PV_ANY_OF:
        return arena_format(arena, "be %s", join(arena, parts, " or "));
    case PV_ONE_OF:
        return arena_format(arena, "be exactly one of %s", join(arena, parts, " and "));
    case PV_NOT:
        return arena_format(arena, "not be %s", parts.items[0]);
    case PV_IF:
        return arena_format(arena, "be %s if it is %s, and otherwise %s", parts.items[1], parts.items[0],
                            parts.items[2]);
    case PV_DEPENDENT:
        return arena_format(arena, "be %s if it has %s", parts.items[0], word_text(voice, condition->key));
    case PV_PATTERN_KEYS:
        return arena_format(arena, "have %s under any key matching %s", parts.items[0],
                            word_pattern(voice, condition->pattern));
    case PV_UNKNOWN_KEYS:
        return is_never(condition->parts.items[0]) ? "have no other keys"
                                                   : arena_format(arena, "have %s under any other key", parts.items[0]);
    case PV_KEY_NAMES:
        return arena_format(arena, "have only keys that are %s", parts.items[0]);
    case PV_KEY_COUNT:
        return arena_format(arena, "have %s", word_count(voice, condition->count, PV_KIND_MAP));
    case PV_PREFIX:
        return arena_format(arena, "hold, as far as it goes, %s for each further item", join(arena, parts, ", then "));
    default:
        return arena_format(arena, "have %s that would each be %s", word_count(voice, condition->count, PV_KIND_LIST),
                            parts.items[0]);
    }
}

static const char *word_condition(struct voice *voice, const struct type *type, const struct condition *condition)
{
    bool may_differ = (type->kind == PV_KIND_JSON || is_untagged(type)) && condition->forms != PV_FORM_ANY;
    const char *demand = word_demand(voice, condition);
    return may_differ ? arena_format(voice->arena, "must, if it is %s, %s", word_forms(condition->forms), demand)
                      : arena_format(voice->arena, "must %s", demand);
}

const char *word_type(struct voice *voice, const struct type *type)
{
    text_array clauses = {0};
    const struct condition *only =
        type->kind == PV_KIND_JSON && type->conditions.count == 1 ? type->conditions.items : NULL;
    if (only && only->kind <= PV_ONE_OF && (only->forms == PV_FORM_ANY || only->forms == PV_FORM_OBJECT))
        return only->parts.count == 1 ? word_member(voice, only->parts.items[0])
                                      : word_demand(voice, only) + strlen("be ");
    APPEND(voice->arena, clauses, word_body(voice, type));
    EACH (condition, type->conditions)
        APPEND(voice->arena, clauses, word_condition(voice, type, condition));
    return join(voice->arena, clauses, ", which ");
}

const char *word_member(struct voice *voice, const struct member *member)
{
    const char *name = voice->refer(voice, member->type), *words = name ? name : word_type(voice, member->type);
    if (!member->nullable)
        return words;
    return is_never(member) ? "null" : arena_format(voice->arena, "%s, or null", words);
}

void add_sentence(struct voice *voice, text_array *sentences, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    if (!length)
        return;
    bool is_closed = strchr(".!?:", text[length - 1]) || (uint8_t)text[length - 1] >= 0x80;
    APPEND(voice->arena, *sentences, is_closed ? text : arena_format(voice->arena, "%s.", text));
}

void add_condition_sentences(struct voice *voice, text_array *sentences, const struct type *type)
{
    EACH (condition, type->conditions)
        APPEND(voice->arena, *sentences, arena_format(voice->arena, "It %s.", word_condition(voice, type, condition)));
}

static const char *word_rule(struct voice *voice, const struct node *rule)
{
    struct arena *arena = voice->arena;
    const struct node *path = node_get(rule, "path"), *message = node_get(rule, "message");
    const char *expression = voice->code(arena, as_one_line(arena, node_get(rule, "expr")->text));
    if (!message)
        return arena_format(arena, "Rule: %s must hold.", expression);
    return arena_format(arena, "Rule: %s%s%s (%s).", path ? voice->code(arena, as_one_line(arena, path->text)) : "",
                        path ? " " : "", voice->prose(arena, message->text), expression);
}

void add_rule_sentences(struct voice *voice, text_array *sentences, const struct type *type)
{
    const struct node *rules = written_rules(type);
    if (rules)
        EACH (rule, rules->items)
            if (node_get(*rule, "expr"))
                APPEND(voice->arena, *sentences, word_rule(voice, *rule));
}

#include "compiler/export/survey.h"

#include "compiler/example/example.h"

enum { CHOICES_IN_PLACE = 8 };

static void count_use(struct survey *survey, const struct type *type)
{
    if (survey->uses[type->id]++)
        return;
    member_array parts = parts_read_by(survey->arena, type);
    EACH (part, parts)
        count_use(survey, (*part)->type);
}

struct survey survey_contract(struct arena *arena, struct tables *tables)
{
    const struct contract *contract = tables->plan->contract;
    struct survey survey = {arena, tables, contract, NEW_ARRAY(arena, uint32_t, contract->types.count)};
    count_use(&survey, contract->root->type);
    return survey;
}

bool is_shared(const struct survey *survey, const struct type *type)
{
    return survey->uses[type->id] > 1 &&
           (is_container(type) || type->conditions.count || type->choices.count > CHOICES_IN_PLACE);
}

const char *name_of_type(const struct survey *survey, const struct type *type)
{
    const char *stem = type_plan(survey->tables->plan, type)->stem;
    if (type->definition)
        return type->definition->name;
    return stem ? stem : arena_format(survey->arena, "type_%zu", type->id);
}

bool is_never(const struct member *member)
{
    return member->type->kind == PV_KIND_NEVER;
}

bool is_anything(const struct member *member)
{
    return member->type->kind == PV_KIND_JSON && !member->type->conditions.count &&
           member->type->string.bytes.max == PV_UNBOUNDED;
}

member_array alternatives_of(struct arena *arena, const struct type *type)
{
    member_array all = {0}, possible = {0};
    EACH (variant, type->variants)
        APPEND(arena, all, variant->wire);
    EACH (condition, type->conditions) {
        bool is_choice = condition->kind == PV_ANY_OF || condition->kind == PV_ONE_OF ||
                         (condition->kind == PV_ALL_OF && condition->parts.count == 1);
        if (type->kind == PV_KIND_JSON && type->conditions.count == 1 && is_choice && condition->forms == PV_FORM_ANY)
            all = condition->parts;
    }
    EACH (member, all)
        if (!is_never(*member) || (*member)->nullable)
            APPEND(arena, possible, *member);
    return possible;
}

struct type with_plain_bounds(struct arena *arena, const struct type *type)
{
    struct type plain = *type;
    if (type->kind != PV_KIND_INTEGER || type->choices.count)
        return plain;
    struct number_range range = number_range_of(type);
    bool is_unsigned = range.flags & PV_UNSIGNED;
    if (is_unsigned || range.min.integer != INT64_MIN)
        plain.number.min =
            (struct bound){.json = is_unsigned ? arena_format(arena, "%ju", (uintmax_t)range.min.natural)
                                               : arena_format(arena, "%jd", (intmax_t)range.min.integer)};
    if (is_unsigned || range.max.integer != INT64_MAX)
        plain.number.max =
            (struct bound){.json = is_unsigned ? arena_format(arena, "%ju", (uintmax_t)range.max.natural)
                                               : arena_format(arena, "%jd", (intmax_t)range.max.integer)};
    return plain;
}

/* A quick answer for most patterns: only printable ASCII can come first. */
static bool starts_solid(const struct pv_automaton *automaton)
{
    const uint16_t *next = &automaton->next[automaton->start * automaton->class_count];
    bool is_solid = automaton->start < automaton->first_accepting;
    for (size_t c = 0; c <= ' '; c++)
        is_solid &= !next[automaton->ascii[c]];
    for (size_t i = 0; i < automaton->range_count; i++)
        is_solid &= !next[(uint8_t)automaton->ranges[i]];
    return is_solid;
}

static bool accepts_blank(const struct pattern *pattern)
{
    if (starts_solid(&pattern->automaton))
        return false;
    struct arena scratch = {0};
    const char *text;
    struct text_goal goal = {{pattern},
                             compile_pattern(&scratch, NOT_BLANK_PATTERN, &text),
                             .max_length = PV_UNBOUNDED,
                             .allow_blank = true};
    bool accepts = find_text(&scratch, goal, &text) != TEXT_NONE;
    arena_free(&scratch);
    return accepts;
}

bool needs_blank_rule(const struct type *type)
{
    const struct string_limits *string = &type->string;
    if (type->kind != PV_KIND_STRING || string->allow_blank || (string->format && string->format->shortest))
        return false;
    return !string->pattern || accepts_blank(string->pattern);
}

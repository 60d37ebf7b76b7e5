/* Rules as llama.cpp reads them. It replaces a rule that is defined twice, and refuses `_` and counts from 2000 up. */
#include "compiler/export/grammar.h"

#include "compiler/plan/identifier.h"

enum { LARGEST_COUNT = 1000, MOST_SPELT = 100000, LONGEST_STEM = 60 };

struct grammar_rule *new_rule(struct grammar *grammar, const char *stem)
{
    char *name = arena_format(grammar->arena, "%.*s", LONGEST_STEM, identifier_part(grammar->arena, stem));
    for (char *at = name; (at = strchr(at, '_')) != NULL;)
        *at = '-';
    struct grammar_rule *rule = NEW(grammar->arena, struct grammar_rule);
    size_t *suffix = map_add(grammar->arena, &grammar->names, name, NEW(grammar->arena, size_t));
    for (rule->name = name; suffix;) {
        rule->name = arena_format(grammar->arena, "%s-%zu", name, ++*suffix + 1);
        suffix = map_add(grammar->arena, &grammar->names, rule->name, NEW(grammar->arena, size_t)) ? suffix : NULL;
    }
    APPEND(grammar->arena, grammar->rules, rule);
    return rule;
}

const char *rule_for(struct grammar *grammar, const char *stem, const char *expression)
{
    struct grammar_rule *rule = map_find(&grammar->expressions, expression);
    if (!rule) {
        rule = new_rule(grammar, stem);
        rule->expression = expression;
        map_add(grammar->arena, &grammar->expressions, expression, rule);
    }
    return rule->name;
}

const char *gbnf_literal(struct arena *arena, const char *text)
{
    /* JSON's escapes for these characters are GBNF's too. */
    struct buffer quoted = {.arena = arena};
    buffer_add_char(&quoted, '"');
    for (; *text; text++) {
        buffer_add_bytes(&quoted, "\\", *text == '"' || *text == '\\');
        buffer_add_char(&quoted, *text);
    }
    buffer_add_char(&quoted, '"');
    return visible_json(arena, buffer_text(&quoted));
}

const char *gbnf_sequence(struct arena *arena, ...)
{
    struct buffer joined = {.arena = arena};
    va_list parts;
    va_start(parts, arena);
    for (const char *part; (part = va_arg(parts, const char *)) != NULL;) {
        buffer_add(&joined, joined.length && *part ? " " : "");
        buffer_add(&joined, part);
    }
    va_end(parts);
    return buffer_text(&joined);
}

static const char *counted(struct arena *arena, const char *rule, uint32_t least, uint32_t most)
{
    if (least == most)
        return !most ? "" : most == 1 ? rule : arena_format(arena, "%s{%u}", rule, most);
    if (most == PV_UNBOUNDED)
        return least > 1 ? arena_format(arena, "%s{%u,}", rule, least)
                         : arena_format(arena, "%s%c", rule, least ? '+' : '*');
    return most == 1 ? arena_format(arena, "%s?", rule) : arena_format(arena, "%s{%u,%u}", rule, least, most);
}

const char *gbnf_repeated(struct grammar *grammar, const char *rule, uint32_t least, uint32_t most)
{
    struct arena *arena = grammar->arena;
    least = least < MOST_SPELT ? least : MOST_SPELT;
    most = most <= MOST_SPELT ? most : PV_UNBOUNDED;
    if (least <= LARGEST_COUNT && (most <= LARGEST_COUNT || most == PV_UNBOUNDED))
        return counted(arena, rule, least, most);

    /* Up to n is fewer than a block, or a block and then up to n less a block. */
    const char *block =
        rule_for(grammar, arena_format(arena, "%s-block", rule), counted(arena, rule, LARGEST_COUNT, LARGEST_COUNT));
    uint32_t spare = most == PV_UNBOUNDED ? 0 : most - least;
    const char *tail = counted(arena, rule, 0, most == PV_UNBOUNDED ? most : spare % LARGEST_COUNT);
    for (; spare >= LARGEST_COUNT; spare -= LARGEST_COUNT) {
        const char *fewer =
            rule_for(grammar, arena_format(arena, "%s-few", rule), counted(arena, rule, 0, LARGEST_COUNT - 1));
        tail = rule_for(grammar, arena_format(arena, "%s-many", rule),
                        gbnf_sequence(arena, fewer, "|", block, tail, NULL));
    }
    return gbnf_sequence(arena, counted(arena, block, least / LARGEST_COUNT, least / LARGEST_COUNT),
                         counted(arena, rule, least % LARGEST_COUNT, least % LARGEST_COUNT), tail, NULL);
}

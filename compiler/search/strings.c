/* Strings: each refused shape is broken by a length, a pattern, a format or blankness. */
#include "compiler/search/words.h"

enum { MOST_REFUSED = 1000 };

static const struct pattern *pattern_of(struct automata *automata, const char *text)
{
    const char *problem;
    size_t length = strlen(text);
    void **pattern = map_place(automata->arena, &automata->patterns, text, length);
    return *pattern
               ? *pattern
               : (*pattern = compile_pattern(automata->arena, arena_copy(automata->arena, text, length), &problem));
}

static const struct pattern *blank_pattern(struct automata *automata)
{
    void **pattern = map_place(automata->arena, &automata->formats, "", 0);
    if (*pattern)
        return *pattern;
    struct buffer spaces = {.arena = automata->arena};
    for (int32_t c = 1; c <= 0xffff; c++)
        if (pv_is_space(c))
            buffer_format(&spaces, "\\u%04x", (unsigned)c);
    return *pattern = (void *)pattern_of(automata, arena_format(automata->arena, "^[%s]*$", buffer_text(&spaces)));
}

#define TIME_PATTERN(leap) CLOCK_PATTERN ":(?:[0-5]\\d" leap ")(?:\\.\\d+)?(?:[Zz]|[+-]" CLOCK_PATTERN ")$"

/* No small automaton knows where a leap second may be. So one that is wanted allows it anywhere, one that is refused
 * allows it nowhere, and the engine judges what they let through. */
static const struct pattern *pattern_of_format(struct automata *automata, const struct format *format, bool is_wanted)
{
    if (strcmp(format->name, "time") == 0)
        return pattern_of(automata, is_wanted ? "^" TIME_PATTERN("|60") : "^" TIME_PATTERN(""));
    if (strcmp(format->name, "date-time") == 0)
        return pattern_of(automata, is_wanted ? "^" DATE_PATTERN "[Tt]" TIME_PATTERN("|60")
                                              : "^" DATE_PATTERN "[Tt]" TIME_PATTERN(""));
    void **known = map_place(automata->arena, &automata->formats, format->name, strlen(format->name));
    if (!*known) {
        struct pattern *pattern = *known = NEW(automata->arena, struct pattern);
        *pattern = *format_pattern(automata->arena, format);
        pattern->automaton.base.name =
            arena_format(automata->arena, "(*%s)", format->name); /* no pattern is spelt so */
    }
    return *known;
}

/* Gives false if the opposite is asked already. */
static bool add_condition(struct word_limits *limits, const struct pattern *pattern, bool is_wanted)
{
    for (size_t i = 0; i < limits->count; i++)
        if (strcmp(limits->conditions[i].pattern->automaton.base.name, pattern->automaton.base.name) == 0)
            return limits->conditions[i].is_wanted == is_wanted;
    if (limits->count < COUNT(limits->conditions))
        limits->conditions[limits->count++] = (struct text_condition){pattern, is_wanted};
    return true;
}

/* The most bytes of a string, which as a json value has its quotes too. */
static uint32_t byte_limit(const struct type *type)
{
    uint32_t bytes = type->string.bytes.max;
    if (type->kind == PV_KIND_JSON)
        return bytes < 2 ? 0 : bytes - 2;
    return type->string.format && type->string.format->longest < bytes ? type->string.format->longest : bytes;
}

static bool is_text(const struct shape *shape)
{
    return shape->set.type && shape->set.type->kind != PV_KIND_ENUM;
}

static bool wants_format(const struct query *query, const struct format *format)
{
    EACH (shape, query->wanted)
        if (shape->set.type->string.format == format)
            return true;
    return false;
}

static void raise_to(uint32_t *value, uint32_t least)
{
    *value = *value < least ? least : *value;
}

static void lower_to(uint32_t *value, uint32_t most)
{
    *value = *value > most ? most : *value;
}

static void break_texts(struct query *query, size_t index, struct word_limits limits);

static void break_by_pattern(struct query *query, size_t index, struct word_limits limits,
                             const struct pattern *pattern, bool is_wanted)
{
    if (add_condition(&limits, pattern, is_wanted))
        break_texts(query, index + 1, limits);
}

static void break_text(struct query *query, size_t index, struct word_limits limits)
{
    const struct type *type = query->refused.items[index].set.type;
    const struct string_limits *string = &type->string;
    struct word_limits shorter = limits, longer = limits, larger = limits;
    if (string->length.min) {
        lower_to(&shorter.max_length, string->length.min - 1);
        break_texts(query, index + 1, shorter);
    }
    if (string->pattern)
        break_by_pattern(query, index, limits, string->pattern, false);
    if (string->format && !wants_format(query, string->format))
        break_by_pattern(query, index, limits, pattern_of_format(query->search->automata, string->format, false),
                         false);
    if (type->kind == PV_KIND_STRING && !string->allow_blank && limits.allow_blank)
        break_by_pattern(query, index, limits, blank_pattern(query->search->automata), true);
    if (string->length.max != PV_UNBOUNDED) {
        raise_to(&longer.min_length, string->length.max + 1);
        break_texts(query, index + 1, longer);
    }
    if (byte_limit(type) != PV_UNBOUNDED) {
        raise_to(&larger.min_bytes, byte_limit(type) + 1);
        break_texts(query, index + 1, larger);
    }
    query->finding.is_doubtful |= type->kind == PV_KIND_JSON; /* escapes make it longer than its text */
}

/* Tries each way not to fit the refused shapes from `index` on. Enums are left to the engine. */
static void break_texts(struct query *query, size_t index, struct word_limits limits)
{
    lower_to(&limits.max_length, limits.max_bytes);
    if (limits.min_length > limits.max_length || limits.min_bytes > limits.max_bytes ||
        limits.min_bytes > 4 * (uint64_t)limits.max_length || has_enough(query) || !take_steps(query, 10))
        return;
    while (index < query->refused.count && !is_text(&query->refused.items[index]))
        index++;
    if (index < query->refused.count) {
        break_text(query, index, limits);
        return;
    }
    /* Formats are slow to compile, and most searches end before this. */
    EACH (shape, query->wanted) {
        const struct format *format = shape->set.type->string.format;
        if (format && !add_condition(&limits, pattern_of_format(query->search->automata, format, true), true))
            return;
    }
    offer_words(query, limits);
}

void solve_string(struct query *query)
{
    struct word_limits limits = {.max_length = PV_UNBOUNDED, .max_bytes = query->max_bytes, .allow_blank = true};
    EACH (shape, query->wanted) {
        const struct type *type = shape->set.type;
        raise_to(&limits.min_length, type->string.length.min);
        lower_to(&limits.max_length, type->string.length.max);
        lower_to(&limits.max_bytes, byte_limit(type));
        limits.allow_blank &= type->string.allow_blank || type->kind == PV_KIND_JSON;
        if (type->string.pattern)
            add_condition(&limits, type->string.pattern, true);
    }
    size_t texts = 0;
    EACH (shape, query->refused)
        texts += is_text(shape);
    query->finding.is_doubtful |= texts > MOST_REFUSED;
    if (texts <= MOST_REFUSED)
        break_texts(query, 0, limits);
}

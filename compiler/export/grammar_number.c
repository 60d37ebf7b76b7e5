/* Numbers in GBNF, with their bounds spelt out digit by digit. */
#include <inttypes.h>

#include "compiler/export/grammar.h"
#include "runtime/number/decimal.h"

enum { PLACES = 15, MOST_WHOLE_DIGITS = 18 };

#define FRACTION "(\".\" [0-9]{1,17})?"
#define EXPONENT "[eE] [-+]? [0-9] [0-9]?"

const char *any_number(struct grammar *grammar)
{
    return rule_for(grammar, "number", "\"-\"? (\"0\" | [1-9] [0-9]{0,17}) " FRACTION " (" EXPONENT ")?");
}

static const char *grouped(struct arena *arena, text_array options)
{
    return options.count == 1 ? options.items[0] : arena_format(arena, "(%s)", join(arena, options, " | "));
}

static bool is_all(const char *digits, const char *digit)
{
    return !digits[strspn(digits, digit)];
}

static const char *digit_class(struct arena *arena, int first, int last)
{
    return first == last ? arena_format(arena, "\"%c\"", first) : arena_format(arena, "[%c-%c]", first, last);
}

static const char *filled(struct arena *arena, char digit, size_t length)
{
    return memset(arena_take(arena, length + 1), digit, length);
}

/* The digits from `low` to `high`, which are equally long. A fraction's may stop where only zeros would follow, once
 * `may_stop` is set. */
static const char *digits_between(struct grammar *grammar, const char *low, const char *high, bool is_fraction,
                                  bool may_stop)
{
    struct arena *arena = grammar->arena;
    uint32_t length = (uint32_t)strlen(low);
    if (is_all(low, "0") && (is_all(high, "9") || is_all(high, "0")))
        return gbnf_repeated(grammar, digit_class(arena, '0', length ? *high : '0'), is_fraction ? !may_stop : length,
                             length);
    text_array options = {0};
    const char *zeros = filled(arena, '0', length - 1), *nines = filled(arena, '9', length - 1);
    int first = *low + !is_all(low + 1, "0"), last = *high - !is_all(high + 1, "9");
    if (*low == *high || first != *low)
        APPEND(arena, options,
               gbnf_sequence(arena, digit_class(arena, *low, *low),
                             digits_between(grammar, low + 1, *low == *high ? high + 1 : nines, is_fraction, true),
                             NULL));
    if (*low != *high && first <= last)
        APPEND(arena, options,
               gbnf_sequence(arena, digit_class(arena, first, last),
                             digits_between(grammar, zeros, nines, is_fraction, true), NULL));
    if (*low != *high && last != *high)
        APPEND(arena, options,
               gbnf_sequence(arena, digit_class(arena, *high, *high),
                             digits_between(grammar, zeros, high + 1, is_fraction, true), NULL));
    const char *digits = grouped(arena, options);
    return is_fraction && may_stop && is_all(low, "0") ? arena_format(arena, "%s?", rule_for(grammar, "digits", digits))
                                                       : digits;
}

static const char *naturals_between(struct grammar *grammar, uint64_t least, uint64_t most)
{
    struct arena *arena = grammar->arena;
    const char *low = arena_format(arena, "%" PRIu64, least), *high = arena_format(arena, "%" PRIu64, most);
    size_t shortest = strlen(low), longest = strlen(high);
    text_array options = {0};
    APPEND(arena, options,
           digits_between(grammar, low, shortest == longest ? high : filled(arena, '9', shortest), false, false));
    if (longest > shortest + 1)
        APPEND(arena, options,
               gbnf_sequence(arena, "[1-9]", gbnf_repeated(grammar, "[0-9]", (uint32_t)shortest, (uint32_t)longest - 2),
                             NULL));
    if (longest > shortest)
        APPEND(
            arena, options,
            digits_between(grammar, arena_format(arena, "1%s", filled(arena, '0', longest - 1)), high, false, false));
    return grouped(arena, options);
}

/* A magnitude as a whole part and a fraction in units of the last place. */
struct fixed {
    uint64_t whole, fraction;
};

static uint64_t units_in_one(int places)
{
    return places ? 10 * units_in_one(places - 1) : 1;
}

static const char *with_fraction(struct grammar *grammar, uint64_t least, uint64_t most, uint64_t low, uint64_t high,
                                 int places)
{
    struct arena *arena = grammar->arena;
    const char *whole = naturals_between(grammar, least, most);
    if (!places)
        return whole;
    const char *digits = digits_between(grammar, arena_format(arena, "%0*" PRIu64, places, low),
                                        arena_format(arena, "%0*" PRIu64, places, high), true, false);
    return arena_format(arena, "%s %s%s", whole,
                        rule_for(grammar, "fraction", gbnf_sequence(arena, "\".\"", digits, NULL)), low ? "" : "?");
}

static void add_magnitudes(struct grammar *grammar, text_array *options, const char *sign, struct fixed low,
                           struct fixed high, int places)
{
    struct arena *arena = grammar->arena;
    uint64_t full = units_in_one(places) - 1;
    text_array parts = {0};
    if (low.whole > high.whole || (low.whole == high.whole && low.fraction > high.fraction))
        return;
    if (low.whole == high.whole) {
        APPEND(arena, parts, with_fraction(grammar, low.whole, low.whole, low.fraction, high.fraction, places));
    } else {
        uint64_t first = low.whole + (low.fraction != 0), last = high.whole - (high.fraction != full);
        if (first != low.whole)
            APPEND(arena, parts, with_fraction(grammar, low.whole, low.whole, low.fraction, full, places));
        if (first <= last)
            APPEND(arena, parts, with_fraction(grammar, first, last, 0, full, places));
        if (last != high.whole)
            APPEND(arena, parts, with_fraction(grammar, high.whole, high.whole, 0, high.fraction, places));
    }
    APPEND(arena, *options, gbnf_sequence(arena, sign, grouped(arena, parts), NULL));
}

/* The last number of so many places that a bound lets in. */
struct edge {
    bool is_negative, is_huge;
    struct fixed magnitude;
};

static struct edge edge_of(const struct bound *bound, bool is_max, int places)
{
    struct edge edge = {!is_max, true, {units_in_one(MOST_WHOLE_DIGITS) - 1, units_in_one(places) - 1}};
    struct pv_decimal decimal;
    if (!bound->json)
        return edge;
    pv_decimal_read(&decimal, bound->json, strchr(bound->json, '\0'));
    edge.is_negative = decimal.head ? decimal.negative : is_max && bound->exclusive;
    if (decimal.head && decimal.point > MOST_WHOLE_DIGITS)
        return edge;
    struct fixed *fixed = &edge.magnitude;
    const char *at = decimal.head ? decimal.digits : decimal.end;
    *fixed = (struct fixed){0};
    edge.is_huge = false;
    for (int place = -MOST_WHOLE_DIGITS; place < places; place++) {
        uint64_t *part = place < 0 ? &fixed->whole : &fixed->fraction;
        at += at != decimal.end && *at == '.';
        *part = *part * 10 + (at != decimal.end && place >= -decimal.point ? (uint64_t)(*at++ - '0') : 0);
    }
    bool is_cut = at + strspn(at, "0.") < decimal.end;
    if (edge.is_negative == is_max && (is_cut || bound->exclusive) && ++fixed->fraction == units_in_one(places))
        *fixed = (struct fixed){fixed->whole + 1, 0};
    else if (edge.is_negative != is_max && bound->exclusive && !is_cut && !fixed->fraction--)
        *fixed = (struct fixed){fixed->whole - 1, units_in_one(places) - 1};
    return edge;
}

static struct edge edge_of_integer(union pv_bound bound, bool is_unsigned)
{
    bool is_negative = !is_unsigned && bound.integer < 0;
    return (struct edge){is_negative, false, {is_negative ? 0 - bound.natural : bound.natural, 0}};
}

/* A multiple of a step needs no more places than the step has. */
static int places_of(const struct type *type)
{
    const struct number_limits *number = &type->number;
    struct pv_step step;
    if (type->kind == PV_KIND_INTEGER)
        return 0;
    if (number->multiple_of.json && json_to_step(number->multiple_of.json, &step))
        return step.exponent > 0 ? 0 : step.exponent < -PLACES ? PLACES : -step.exponent;
    return PLACES;
}

static const char *bounded_number(struct grammar *grammar, const struct type *type)
{
    const struct number_limits *number = &type->number;
    int places = places_of(type);
    struct edge min = edge_of(&number->min, false, places), max = edge_of(&number->max, true, places);
    if (type->kind == PV_KIND_INTEGER) {
        struct number_range range = number_range_of(type);
        min = edge_of_integer(range.min, range.flags & PV_UNSIGNED);
        max = edge_of_integer(range.max, range.flags & PV_UNSIGNED);
    }
    bool is_stepless = type->kind == PV_KIND_NUMBER && !number->multiple_of.json;
    if ((min.is_huge && !min.is_negative) || (max.is_huge && max.is_negative) ||
        (is_stepless && !number->min.json && !number->max.json))
        return any_number(grammar);
    struct fixed zero = {0}, least = {!places, places != 0};
    text_array options = {0};
    if (!max.is_negative)
        add_magnitudes(grammar, &options, "", min.is_negative ? zero : min.magnitude, max.magnitude, places);
    if (min.is_negative)
        add_magnitudes(grammar, &options, "\"-\"", max.is_negative ? max.magnitude : least, min.magnitude, places);
    if (is_stepless && !number->max.json && json_to_double(number->min.json) <= 0)
        APPEND(grammar->arena, options, "[1-9] " FRACTION " " EXPONENT);
    return options.count ? join(grammar->arena, options, " | ") : any_number(grammar);
}

const char *number_expression(struct grammar *grammar, const struct type *type)
{
    const char *key =
        arena_format(grammar->arena, "%s %s", type->number.c_type->name, describe_limits(grammar->arena, type));
    void **known = map_place(grammar->arena, &grammar->numbers, key, strlen(key));
    if (!*known)
        *known = (void *)bounded_number(grammar, type);
    return *known;
}

/* Integers and numbers. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "compiler/example/sampler.h"
#include "runtime/number/decimal.h"

enum { USUAL_SPAN = 100, MODEST_SPAN = 4 };

enum aim { AIM_LOWEST, AIM_HIGHEST, AIM_ANYWHERE, AIM_NEAR };

static void tighten(struct bound *bound, const struct bound *other, double inward)
{
    if (!other->json)
        return;
    double gain = bound->json ? (json_to_double(other->json) - json_to_double(bound->json)) * inward : 1;
    if (gain > 0 || (gain == 0 && other->exclusive))
        *bound = *other;
}

/* Of several steps, one is built in and the engine judges the rest. */
static struct type merged_type(struct sampler *sampler, const struct demand *demand)
{
    struct type all = {.kind = PV_KIND_NUMBER};
    EACH (each, demand->types) {
        const struct type *type = *each;
        tighten(&all.number.min, &type->number.min, 1);
        tighten(&all.number.max, &type->number.max, -1);
        if (type->number.multiple_of.json && (!all.number.multiple_of.json || one_in(&sampler->random, 2)))
            all.number.multiple_of = type->number.multiple_of;
        if (type->number.c_type && (!all.number.c_type || type->kind < all.kind)) {
            all.kind = type->kind;
            all.number.c_type = type->number.c_type;
        }
    }
    for (const struct c_number *c_type = c_numbers; !all.number.c_type; c_type++)
        all.number.c_type = c_type->kind == all.kind ? c_type : NULL;
    return all;
}

static enum aim aim_of(struct sampler *sampler, const struct number_limits *number, struct spot spot)
{
    enum example_style style = style_now(sampler, spot);
    if (style == EXAMPLE_BRIEF && number->max.json && !number->max.exclusive)
        return AIM_HIGHEST;
    if (style == EXAMPLE_BRIEF && number->min.json && !number->min.exclusive)
        return AIM_LOWEST;
    return style == EXAMPLE_LEAST    ? AIM_LOWEST
           : style == EXAMPLE_MOST   ? AIM_HIGHEST
           : style == EXAMPLE_VARIED ? AIM_ANYWHERE
                                     : AIM_NEAR;
}

/* A number that a person might write: small and positive if it can be, or else close to the nearer bound. */
static double usual_number(struct sampler *sampler, double low, double high, struct spot spot)
{
    bool is_modest = spot.style == EXAMPLE_MODEST;
    if (is_modest && sampler->number_hints.count && one_in(&sampler->random, 3)) {
        double hint = RANDOM_ITEM(&sampler->random, sampler->number_hints.items, sampler->number_hints.count);
        hint *= one_in(&sampler->random, 8) ? -1 : 1;
        hint += random_between(&sampler->random, 0, 2) - 1.0;
        if (hint >= low && hint <= high)
            return hint;
    }
    double span = is_modest ? MODEST_SPAN : USUAL_SPAN;
    double first = high <= 0 ? fmax(low, high - span) : fmax(low, 0), last = fmin(high, first + span);
    uint32_t steps = is_modest ? MODEST_SPAN : 10000;
    bool may_be_first = is_modest && !spot.is_neutral;
    return first + (last - first) * random_between(&sampler->random, !may_be_first, steps - !is_modest) / steps;
}

/* The least whole multiple of the step, or 0 if it is beyond 64 bits. */
static uint64_t whole_step(const struct bound *multiple_of)
{
    struct pv_step step = {.digits = 1};
    if (multiple_of->json)
        json_to_step(multiple_of->json, &step);
    for (; step.exponent < 0; step.exponent++)
        step.digits /= step.digits % 2 == 0 ? 2 : step.digits % 5 == 0 ? 5 : 1;
    for (; step.exponent > 0; step.exponent--)
        step.digits = step.digits > UINT64_MAX / 10 ? 0 : step.digits * 10;
    return step.digits;
}

/* Works on integers with `zero` added, which puts signed ones in unsigned order. */
static const char *draw_integer(struct sampler *sampler, const struct type *type, struct number_range range,
                                struct spot spot)
{
    uint64_t zero = range.flags & PV_UNSIGNED ? 0 : UINT64_C(1) << 63;
    uint64_t low = range.min.natural + zero, high = range.max.natural + zero,
             step = whole_step(&type->number.multiple_of);
    enum aim aim = aim_of(sampler, &type->number, spot);
    uint64_t value = aim == AIM_HIGHEST ? high : low;
    if (aim == AIM_ANYWHERE)
        value += random_up_to(&sampler->random, high - low);
    if (aim == AIM_NEAR) {
        double unit = step ? (double)step : 1;
        double near = unit * round(usual_number(sampler, (zero ? (double)range.min.integer : (double)low) / unit,
                                                (zero ? (double)range.max.integer : (double)high) / unit, spot));
        value = fabs(near) < 0x1p62 ? (uint64_t)(int64_t)near + zero : low;
        value = value < low ? low : value > high ? high : value;
    }
    uint64_t excess = !step ? 0 : value >= zero ? (value - zero) % step : (step - (zero - value) % step) % step;
    value = !step ? zero : excess <= value - low ? value - excess : value + (step - excess);
    if (value < low || value > high)
        return NULL;
    return arena_format(&sampler->scratch, "%s%" PRIu64, value < zero ? "-" : "",
                        value < zero ? zero - value : value - zero);
}

static const char *scaled_text(struct arena *arena, double count, uint64_t digits, int32_t exponent)
{
    char text[40] = "0";
    struct pv_sink sink = {text, sizeof text, 0};
    if (count != 0) {
        pv_put_scaled(&sink, (uint64_t)fabs(count) * digits, exponent);
        pv_sink_finish(&sink);
    }
    return arena_format(arena, "%s%s", count < 0 ? "-" : "", text);
}

/* A multiple of digits x 10^exponent that is near `value` and within the bounds. */
static const char *multiple_near(struct arena *arena, double value, double low, double high, struct pv_step step)
{
    static const double shifts[] = {0, -1, 1};
    double count, most = fmin(0x1p53, (double)(UINT64_MAX / 2 / step.digits));
    while (!(fabs(count = round(value / json_to_double(scaled_text(arena, 1, step.digits, step.exponent)))) < most))
        step.exponent++;
    for (size_t i = 0; i < COUNT(shifts); i++) {
        const char *text = scaled_text(arena, count + shifts[i], step.digits, step.exponent);
        if (json_to_double(text) >= low && json_to_double(text) <= high)
            return text;
    }
    return NULL;
}

static const char *real_text(struct arena *arena, double value, size_t size)
{
    char text[40];
    struct pv_sink sink = {text, sizeof text, 0};
    union pv_bound bits = {.real = value};
    if (size == sizeof bits.single)
        bits.single = (float)value;
    pv_put_binary(&sink, pv_load_unsigned(&bits, size), size);
    return arena_copy(arena, text, sink.length);
}

/* The first value that a bound lets in. */
static double innermost_real(const struct number_range *range, size_t size, bool is_max)
{
    union pv_bound bound = is_max ? range->max : range->min;
    float inward = is_max ? -INFINITY : INFINITY;
    if (!(range->flags & (is_max ? PV_HAS_MAX : PV_HAS_MIN)))
        return copysign(size == sizeof bound.real ? DBL_MAX : FLT_MAX, -inward);
    if (range->flags & (is_max ? PV_EXCLUSIVE_MAX : PV_EXCLUSIVE_MIN))
        return size == sizeof bound.real ? nextafter(bound.real, inward) : nextafterf(bound.single, inward);
    return size == sizeof bound.real ? bound.real : bound.single;
}

static const char *draw_real(struct sampler *sampler, const struct type *type, struct number_range range,
                             struct spot spot)
{
    const struct number_limits *number = &type->number;
    double low = innermost_real(&range, number->c_type->size, false),
           high = innermost_real(&range, number->c_type->size, true);
    enum aim aim = aim_of(sampler, number, spot);
    double value = aim == AIM_LOWEST ? low : aim == AIM_HIGHEST ? high : usual_number(sampler, low, high, spot);
    if (aim == AIM_ANYWHERE) {
        double part = ldexp((double)(random_bits(&sampler->random) >> 11), -53);
        value = number->min.json && number->max.json
                    ? low * (1 - part) + high * part
                    : value + ldexp(part - 0.5, (int)random_between(&sampler->random, 0, 100) - 30);
        value = fmin(fmax(value, low), high);
    }
    struct pv_step step = {.digits = 1, .exponent = -2};
    if (number->multiple_of.json && json_to_step(number->multiple_of.json, &step))
        return multiple_near(&sampler->scratch, value, low, high, step);
    const char *rounded = aim == AIM_NEAR ? multiple_near(&sampler->scratch, value, low, high, step) : NULL;
    return rounded ? rounded : real_text(&sampler->scratch, value, number->c_type->size);
}

const char *draw_number(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    struct type type = merged_type(sampler, demand);
    struct number_range range = number_range_of(&type);
    if (range.is_empty)
        return NULL;
    return type.kind == PV_KIND_INTEGER ? draw_integer(sampler, &type, range, spot)
                                        : draw_real(sampler, &type, range, spot);
}

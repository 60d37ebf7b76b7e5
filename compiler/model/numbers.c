/* Bounds, from the decimal text of a contract to the bits that the runtime compares. */
#include <float.h>
#include <math.h>

#include "compiler/model/model.h"
#include "runtime/number/decimal.h"

/* The first of each kind is its default. */
const struct c_number c_numbers[] = {
    {"int64_t", PV_KIND_INTEGER, 8, false}, {"int32_t", PV_KIND_INTEGER, 4, false},
    {"int16_t", PV_KIND_INTEGER, 2, false}, {"int8_t", PV_KIND_INTEGER, 1, false},
    {"uint64_t", PV_KIND_INTEGER, 8, true}, {"uint32_t", PV_KIND_INTEGER, 4, true},
    {"uint16_t", PV_KIND_INTEGER, 2, true}, {"uint8_t", PV_KIND_INTEGER, 1, true},
    {"double", PV_KIND_NUMBER, 8, false},   {"float", PV_KIND_NUMBER, 4, false},
};

const size_t c_number_count = COUNT(c_numbers);

static struct pv_decimal decimal_of(const char *json)
{
    struct pv_decimal decimal;
    pv_decimal_read(&decimal, json, strchr(json, '\0'));
    return decimal;
}

bool json_to_int64(const char *json, int64_t *value)
{
    struct pv_decimal decimal = decimal_of(json);
    uint64_t magnitude;
    if (pv_decimal_to_integer(&decimal, &magnitude) != PV_WHOLE || magnitude > (uint64_t)INT64_MAX + decimal.negative)
        return false;
    *value = (int64_t)(decimal.negative ? 0 - magnitude : magnitude);
    return true;
}

static union pv_bound binary_of(const char *json, size_t size)
{
    struct pv_decimal decimal = decimal_of(json);
    uint64_t bits = pv_decimal_to_binary(&decimal, size) | (uint64_t)decimal.negative << (size * 8 - 1);
    union pv_bound bound = {.natural = bits};
    if (size == 4)
        memcpy(&bound.single, &(uint32_t){(uint32_t)bits}, size);
    return bound;
}

double json_to_double(const char *json)
{
    return binary_of(json, 8).real;
}

bool json_to_step(const char *json, struct pv_step *step)
{
    struct pv_decimal decimal = decimal_of(json);
    if (decimal.negative || !decimal.head || decimal.longer || decimal.point < -400 || decimal.point > 400)
        return false;
    *step = (struct pv_step){pv_decimal_is_multiple, decimal.head, decimal.point - decimal.head_length};
    for (; step->digits % 10 == 0; step->digits /= 10)
        step->exponent++;
    return step->digits < UINT64_C(1000000000000000000);
}

/* An integer of 64 bits and a sign, or one beyond them. */
struct whole {
    bool negative, is_huge;
    uint64_t magnitude;
};

/* The nearest integer that a bound lets in. */
static struct whole innermost_integer(const struct bound *bound, bool is_max)
{
    struct pv_decimal decimal = decimal_of(bound->json);
    struct whole whole = {.negative = decimal.negative};
    bool is_fractional = pv_decimal_to_integer(&decimal, &whole.magnitude) == PV_FRACTIONAL;
    if (is_fractional) {
        const char *end = decimal.digits;
        for (int32_t places = decimal.point; places > 0; end++)
            places -= *end != '.';
        decimal.end = end;
        decimal.longer = true; /* makes the conversion read the digits again */
    }
    whole.is_huge = pv_decimal_to_integer(&decimal, &whole.magnitude) == PV_HUGE;
    if (!whole.magnitude && !is_fractional)
        whole.negative = is_max;
    if (whole.negative == is_max && (is_fractional || bound->exclusive))
        whole.is_huge |= ++whole.magnitude == 0;
    else if (bound->exclusive && !is_fractional)
        whole.magnitude--;
    whole.negative &= whole.magnitude || whole.is_huge;
    return whole;
}

static bool is_below(struct whole left, struct whole right)
{
    if (left.negative != right.negative)
        return left.negative;
    struct whole nearer = left.negative ? right : left, farther = left.negative ? left : right;
    return !nearer.is_huge && (farther.is_huge || nearer.magnitude < farther.magnitude);
}

static union pv_bound bound_of_whole(struct whole whole)
{
    return (union pv_bound){.natural = whole.negative ? 0 - whole.magnitude : whole.magnitude};
}

static struct number_range integer_range(const struct number_limits *number)
{
    const struct c_number *c_type = number->c_type;
    uint64_t largest = UINT64_MAX >> (64 - c_type->size * 8 + !c_type->is_unsigned);
    struct whole min = {!c_type->is_unsigned, false, c_type->is_unsigned ? 0 : largest + 1},
                 max = {false, false, largest};
    if (number->min.json && is_below(min, innermost_integer(&number->min, false)))
        min = innermost_integer(&number->min, false);
    if (number->max.json && is_below(innermost_integer(&number->max, true), max))
        max = innermost_integer(&number->max, true);
    return (struct number_range){bound_of_whole(min), bound_of_whole(max), c_type->is_unsigned ? PV_UNSIGNED : 0,
                                 is_below(max, min)};
}

/* Adds a bound unless it is beyond every finite value, and returns the nearest value that it lets in. */
static double add_real_bound(struct number_range *range, const struct bound *bound, size_t size, bool is_max)
{
    double outermost = (size == 8 ? DBL_MAX : FLT_MAX) * (is_max ? 1 : -1), inward = is_max ? -INFINITY : INFINITY;
    if (!bound->json)
        return outermost;
    union pv_bound bits = binary_of(bound->json, size);
    double value = size == 8 ? bits.real : bits.single;
    if (value == -inward)
        return outermost;
    *(is_max ? &range->max : &range->min) = bits;
    range->flags |= is_max ? PV_HAS_MAX : PV_HAS_MIN;
    if (!bound->exclusive)
        return value;
    range->flags |= is_max ? PV_EXCLUSIVE_MAX : PV_EXCLUSIVE_MIN;
    return size == 8 ? nextafter(value, inward) : nextafterf(bits.single, (float)inward);
}

struct number_range number_range_of(const struct type *type)
{
    const struct number_limits *number = &type->number;
    if (type->kind == PV_KIND_INTEGER)
        return integer_range(number);
    struct number_range range = {0};
    double least = add_real_bound(&range, &number->min, number->c_type->size, false);
    range.is_empty = add_real_bound(&range, &number->max, number->c_type->size, true) < least;
    return range;
}

/* Numbers: the bounds cut the line into stretches, and within one only the steps tell values apart. So if any number
 * meets the requirements, one does among the first few multiples on either side of a bound. The engine judges each. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "compiler/search/solver.h"
#include "runtime/number/decimal.h"

/* The point between two doubles has fewer significant digits than MOST_DIGITS, and none beyond FINEST. */
enum { MOST_DIGITS = 800, FINEST = -1100, LARGEST = 400, PLAIN_ZEROS = 20, MOST_REFUSED_STEPS = 12 };

/* The multiples of digits x 10^exponent. */
struct grid {
    uint64_t digits;
    int32_t exponent;
};

/* A multiple of a grid: decimal digits, the least significant first, in units of 10^exponent. */
struct multiple {
    bool is_negative;
    size_t length;
    uint8_t digits[LARGEST - FINEST + 32];
};

struct number_case {
    struct query *query;
    text_array written; /* the bounds as the contracts give them */
    ARRAY(const struct type *) rounded;
    size_t reach; /* how many multiples may have to be passed */
};

/* Adds to the magnitude, or subtracts from it. Gives false if that would pass zero. */
static bool shift_magnitude(struct multiple *number, uint64_t amount, bool is_adding)
{
    for (size_t i = 0; amount; i++) {
        if (i == number->length && !is_adding)
            return false;
        int digit = (i < number->length ? number->digits[i] : 0) + (is_adding ? 1 : -1) * (int)(amount % 10);
        amount = amount / 10 + (digit < 0 || digit > 9);
        number->digits[i] = (uint8_t)((digit + 10) % 10);
        number->length += i == number->length;
    }
    while (number->length && !number->digits[number->length - 1])
        number->length--;
    return true;
}

/* The last multiple on the way from zero to a number. False if the number is beyond every type. */
static bool round_to_grid(const char *json, struct grid grid, struct multiple *number)
{
    struct pv_decimal decimal;
    pv_decimal_read(&decimal, json, strchr(json, '\0'));
    if (decimal.head && decimal.point > LARGEST)
        return false;
    number->is_negative = decimal.negative;
    number->length = decimal.head && decimal.point > grid.exponent ? (size_t)(decimal.point - grid.exponent) : 0;
    const char *at = decimal.digits;
    uint64_t remainder = 0;
    for (size_t i = number->length; i--;) {
        at += at != decimal.end && *at == '.';
        number->digits[i] = at == decimal.end ? 0 : (uint8_t)(*at++ - '0');
        remainder = (remainder * 10 + number->digits[i]) % grid.digits;
    }
    return shift_magnitude(number, remainder, false);
}

static const char *text_of(struct arena *arena, const struct multiple *number, int exponent)
{
    size_t first = 0;
    if (!number->length)
        return "0";
    for (; !number->digits[first]; first++)
        exponent++;
    int count = (int)(number->length - first), whole = count + exponent;
    char *digits = arena_take(arena, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        digits[i] = (char)('0' + number->digits[number->length - 1 - (size_t)i]);
    const char *sign = number->is_negative ? "-" : "", *zeros = "00000000000000000000";
    if (exponent > PLAIN_ZEROS || whole < -PLAIN_ZEROS)
        return arena_format(arena, "%s%se%d", sign, digits, exponent);
    if (exponent >= 0)
        return arena_format(arena, "%s%s%.*s", sign, digits, exponent, zeros);
    if (whole > 0)
        return arena_format(arena, "%s%.*s.%s", sign, whole, digits, digits + whole);
    return arena_format(arena, "%s0.%.*s%s", sign, -whole, zeros, digits);
}

/* Offers multiples from a bound away from zero, and then toward it, until `reach` of them have failed. */
static void walk_from(struct number_case *numbers, const char *bound, struct grid grid)
{
    struct query *query = numbers->query;
    struct multiple number;
    for (int turn = 0; turn < 2 && !has_enough(query) && round_to_grid(bound, grid, &number); turn++) {
        size_t failures = 0;
        do {
            size_t found = query->finding.values.count;
            offer_value(query, literal_node(query->arena, text_of(query->arena, &number, grid.exponent)));
            failures += query->finding.values.count == found;
        } while (failures < numbers->reach && !has_enough(query) && take_steps(query, 10 + number.length) &&
                 shift_magnitude(&number, grid.digits, turn == 0));
    }
}

/* The point at which decimals stop rounding to `value`, on the way to `toward`. */
static const char *rounding_edge(struct arena *arena, double value, double toward, size_t size)
{
    long double next = size == 8 ? nextafter(value, toward) : nextafterf((float)value, (float)toward);
    if (isinf(next))
        next = 2.0L * value - (size == 8 ? nextafter(value, 0) : nextafterf((float)value, 0));
    return arena_format(arena, "%.*Le", MOST_DIGITS, (value + next) / 2);
}

/* A floating-point type's bounds apply after rounding, which moves them a little. */
static void walk_from_edges(struct number_case *numbers, const struct type *type, struct grid grid)
{
    struct number_range range = number_range_of(type);
    size_t size = type->number.c_type->size;
    for (int sign = -1; sign <= 1 && !has_enough(numbers->query); sign += 2) {
        union pv_bound bound = sign < 0 ? range.min : range.max;
        bool is_given = range.flags & (sign < 0 ? PV_HAS_MIN : PV_HAS_MAX);
        bool is_exclusive = range.flags & (sign < 0 ? PV_EXCLUSIVE_MIN : PV_EXCLUSIVE_MAX);
        double value = !is_given ? sign * (size == 8 ? DBL_MAX : FLT_MAX) : size == 8 ? bound.real : bound.single;
        walk_from(numbers, rounding_edge(numbers->query->arena, value, (is_exclusive ? -sign : sign) * HUGE_VAL, size),
                  grid);
    }
}

static void add_bounds(struct number_case *numbers, const struct type *type)
{
    struct arena *arena = numbers->query->arena;
    const struct number_limits *number = &type->number;
    if (number->min.json)
        APPEND(arena, numbers->written, number->min.json);
    if (number->max.json)
        APPEND(arena, numbers->written, number->max.json);
    if (type->kind == PV_KIND_NUMBER) {
        APPEND(arena, numbers->rounded, type);
        APPEND(arena, numbers->written, number->c_type->size == 8 ? "1e309" : "1e39");
        return;
    }
    uint64_t limit = UINT64_MAX >> (64 - 8 * number->c_type->size + !number->c_type->is_unsigned);
    APPEND(arena, numbers->written, arena_format(arena, "%" PRIu64, limit));
    if (!number->c_type->is_unsigned)
        APPEND(arena, numbers->written, arena_format(arena, "-%" PRIu64, limit + 1));
}

static uint64_t common_divisor(uint64_t left, uint64_t right)
{
    return right ? common_divisor(right, left % right) : left;
}

/* Leaves the multiples that are also another grid's. Gives false if their step has too many digits. */
static bool narrow_grid(struct grid *grid, struct grid other)
{
    if (!grid->digits || grid->exponent < other.exponent) {
        struct grid finer = *grid;
        *grid = other;
        other = finer;
    }
    if (!other.digits)
        return true;
    for (int32_t places = grid->exponent - other.exponent; places > 0; places--)
        other.digits /= common_divisor(other.digits, 10);
    uint64_t factor = other.digits / common_divisor(other.digits, grid->digits);
    if (factor > UINT64_MAX / 16 / grid->digits)
        return false;
    grid->digits *= factor;
    return true;
}

static bool narrow_to_type(struct grid *grid, const struct type *type)
{
    struct pv_step step;
    if (type->kind == PV_KIND_INTEGER && !narrow_grid(grid, (struct grid){1, 0}))
        return false;
    return !type->number.multiple_of.json || !json_to_step(type->number.multiple_of.json, &step) ||
           narrow_grid(grid, (struct grid){step.digits, step.exponent});
}

/* With no step to keep to, it goes from round numbers to ones that are finer than any step or bound. */
static void walk_grids(struct number_case *numbers, struct grid grid)
{
    static const int32_t exponents[] = {0, -1, -2, -3, -6, -12, -20, -40};
    for (size_t i = 0; i < (grid.digits ? 1 : COUNT(exponents)); i++)
        EACH (bound, numbers->written)
            walk_from(numbers, *bound, grid.digits ? grid : (struct grid){1, exponents[i]});
    EACH (type, numbers->rounded)
        walk_from_edges(numbers, *type, grid.digits ? grid : (struct grid){1, FINEST});
}

static bool is_same_text(const char *left, const char *right)
{
    return left && right ? strcmp(left, right) == 0 : left == right;
}

/* Spares the usual case, a bound that has only moved outward, from walking every grid in vain. */
static bool is_plainly_within(const struct type *inner, const struct type *outer)
{
    const struct number_limits *a = &inner->number, *b = &outer->number;
    if (a->c_type != b->c_type || outer->choices.count ||
        (b->multiple_of.json && !is_same_text(a->multiple_of.json, b->multiple_of.json)))
        return false;
    for (int sign = -1; sign <= 1; sign += 2) {
        const struct bound *near = sign < 0 ? &a->min : &a->max, *far = sign < 0 ? &b->min : &b->max;
        if (far->json && !(is_same_text(near->json, far->json) && near->exclusive >= far->exclusive) &&
            (!near->json || far->exclusive || sign * json_to_double(near->json) >= sign * json_to_double(far->json)))
            return false;
    }
    return true;
}

void solve_number(struct query *query)
{
    struct number_case numbers = {.query = query};
    struct grid grid = {0};
    size_t steps = 0;
    APPEND(query->arena, numbers.written, "0");
    APPEND(query->arena, numbers.written, "-0");
    EACH (wanted, query->wanted) {
        EACH (refused, query->refused)
            if (refused->set.type && is_plainly_within(wanted->set.type, refused->set.type))
                return;
        query->finding.is_doubtful |= !narrow_to_type(&grid, wanted->set.type);
        add_bounds(&numbers, wanted->set.type);
    }
    EACH (refused, query->refused) {
        const struct type *type = refused->set.type;
        if (type && !type->choices.count) {
            add_bounds(&numbers, type);
            steps += type->kind == PV_KIND_INTEGER || type->number.multiple_of.json;
        }
    }
    /* Of 2^n multiples in a row, one is off each of n coarser grids. */
    query->finding.is_doubtful |= steps > MOST_REFUSED_STEPS;
    steps = steps < MOST_REFUSED_STEPS ? steps : MOST_REFUSED_STEPS;
    numbers.reach = 1 + ((count_excluded(query) + 1) << steps);
    walk_grids(&numbers, grid);
}

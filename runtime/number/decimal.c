#include "runtime/number/decimal.h"

#include "runtime/text/unicode.h"

enum { HEAD_DIGITS = 19, FARTHEST_POINT = 1 << 30 };

static bool skip_digits(const char **at, const char *end)
{
    const char *start = *at, *next = start;
    while (next != end && pv_is_digit(*next))
        next++;
    *at = next;
    return next != start;
}

static bool skip_either(const char **at, const char *end, char one, char other)
{
    bool found = *at != end && (**at == one || **at == other);
    *at += found;
    return found;
}

bool pv_skip_number(const char **at, const char *end)
{
    skip_either(at, end, '-', '-');
    if (!skip_either(at, end, '0', '0') && !skip_digits(at, end))
        return false;
    if (skip_either(at, end, '.', '.') && !skip_digits(at, end))
        return false;
    if (!skip_either(at, end, 'e', 'E'))
        return true;
    skip_either(at, end, '+', '-');
    return skip_digits(at, end);
}

/* `point` is no farther than the longest reply. The exponent saturates beyond that, where no digits can cancel it. */
static int32_t add_exponent(int32_t point, const char *at, const char *end)
{
    int32_t sign = *at == '-' ? -1 : 1;
    uint32_t exponent = 0;
    for (at += !pv_is_digit(*at); at != end; at++) {
        if (exponent > FARTHEST_POINT / 4)
            return sign * FARTHEST_POINT;
        exponent = exponent * 10 + (uint32_t)(*at - '0');
    }
    if (exponent > (uint32_t)FARTHEST_POINT - (uint32_t)(sign * point))
        return sign * FARTHEST_POINT;
    return (int32_t)((uint32_t)point + (uint32_t)sign * exponent);
}

void pv_decimal_read(struct pv_decimal *decimal, const char *at, const char *end)
{
    bool in_fraction = false;
    int32_t point = 0;
    memset(decimal, 0, sizeof *decimal);
    if (*at == '-') {
        decimal->negative = true;
        at++;
    }
    for (decimal->digits = at; at != end && (*at | 0x20) != 'e'; at++) {
        if (*at == '.') {
            in_fraction = true;
        } else if (decimal->head_length == HEAD_DIGITS) {
            decimal->longer |= *at != '0';
        } else if (*at != '0' || decimal->head_length) {
            decimal->head = decimal->head * 10 + (uint8_t)(*at - '0');
            decimal->head_length++;
        }
        if (!decimal->head_length)
            decimal->digits = at + 1;
        if (*at != '.')
            point += (decimal->head_length != 0) - in_fraction;
    }
    decimal->end = at;
    decimal->point = at == end ? point : add_exponent(point, at + 1, end);
}

enum pv_wholeness pv_decimal_to_integer(const struct pv_decimal *decimal, uint64_t *magnitude)
{
    uint64_t value = *magnitude = decimal->head;
    if (!value || (decimal->point == decimal->head_length && !decimal->longer))
        return PV_WHOLE;
    value = 0;
    int32_t place = 0;
    for (const char *at = decimal->digits; at != decimal->end || place < decimal->point;) {
        int digit = at != decimal->end ? *at++ - '0' : 0;
        if (digit < 0)
            continue;
        if (place++ >= decimal->point) {
            if (digit)
                return PV_FRACTIONAL;
        } else if (value > UINT64_MAX / 10 || value * 10 > UINT64_MAX - (uint64_t)digit) {
            return PV_HUGE;
        } else {
            value = value * 10 + (uint64_t)digit;
        }
    }
    *magnitude = value;
    return PV_WHOLE;
}

bool pv_decimal_is_multiple(const struct pv_decimal *decimal, uint64_t digits, int32_t exponent)
{
    /* `places` counts the digits down to the divisor's last one. */
    int64_t places = (int64_t)decimal->point - exponent;
    uint64_t remainder = 0;
    for (const char *at = decimal->digits; at != decimal->end; at++) {
        if (*at == '.')
            continue;
        if (places-- > 0)
            remainder = (remainder * 10 + (uint64_t)(*at - '0')) % digits;
        else if (*at != '0')
            return false;
    }
    /* Trailing zeros supply only twos and fives, of which the divisor has fewer than 64. */
    for (int zeros = 0; zeros < places && zeros < 64; zeros++)
        remainder = remainder * 10 % digits;
    return remainder == 0;
}

/* Numbers as text. The shortest form of a double is found by reading candidates back with the exact reader. */
#include "runtime/number/decimal.h"

enum { NATURAL_DIGITS = 20 };

/* Writes backward from `end` and returns the first digit. */
static char *write_digits(uint64_t value, char *end)
{
    do {
        *--end = (char)('0' + value % 10);
    } while (value /= 10);
    return end;
}

void pv_put_natural(struct pv_sink *sink, uint64_t value)
{
    char text[NATURAL_DIGITS], *first = write_digits(value, text + sizeof text);
    pv_put_bytes(sink, first, (size_t)(text + sizeof text - first));
}

void pv_put_integer(struct pv_sink *sink, int64_t value)
{
    if (value < 0)
        pv_put_char(sink, '-');
    pv_put_natural(sink, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

struct spelling {
    struct pv_decimal decimal;
    char text[NATURAL_DIGITS];
};

/* Spells digits x 10^exponent without its trailing zeros. */
static const struct pv_decimal *spell(struct spelling *spelling, uint64_t digits, int32_t exponent)
{
    for (; digits && digits % 10000 == 0; digits /= 10000)
        exponent += 4;
    for (; digits && digits % 10 == 0; digits /= 10)
        exponent++;
    char *end = spelling->text + NATURAL_DIGITS, *first = write_digits(digits, end);
    int32_t length = (int32_t)(end - first);
    spelling->decimal = (struct pv_decimal){first, end, digits, length, exponent + length, false, false};
    return &spelling->decimal;
}

/* Gives the value's first 18 digits, to within a unit or two, and the power of ten of the last. */
static uint64_t leading_digits(struct pv_binary value, int32_t *exponent)
{
    int32_t log2 = value.exponent + 63 - (int32_t)pv_leading_zeros(value.mantissa);
    /* floor(log2 * log10(2)), with the dividend kept positive */
    *exponent = (log2 * 78913 + 400 * 262144) / 262144 - 400 - 17;
    struct pv_binary scaled = pv_scale(value.mantissa, -*exponent);
    uint64_t digits = scaled.mantissa >> -(scaled.exponent + value.exponent);
    if (digits < UINT64_C(1000000000000000000))
        return digits;
    ++*exponent;
    return digits / 10;
}

static const struct pv_decimal *find_shortest(struct spelling *spelling, uint64_t bits, size_t size)
{
    uint64_t hidden = UINT64_C(1) << pv_fraction_bits(size);
    int32_t biased = (int32_t)(bits >> pv_fraction_bits(size)), exponent;
    struct pv_binary value = {biased ? (bits & (hidden - 1)) | hidden : bits,
                              (biased ? biased : 1) - pv_exponent_bias(size) - pv_fraction_bits(size)};
    uint64_t digits = leading_digits(value, &exponent), unit = 1;

    /* Any 15 digits survive a double and any 6 a float, so fewer show up as trailing zeros. Not so in a subnormal. */
    int32_t dropped = !biased ? 17 : size == 8 ? 3 : 12;
    for (int32_t i = 0; i < dropped; i++)
        unit *= 10;
    for (;; dropped--, unit /= 10) {
        uint64_t below = digits / unit, rest = digits % unit;
        bool is_nearer_above = rest > unit / 2;
        if (rest + 2 - unit / 2 <= 4) {
            int order = pv_decimal_compare(spell(spelling, below * 10 + 5, exponent + dropped - 1), &value);
            is_nearer_above = order < 0 || (order == 0 && below & 1);
        }
        /* Seventeen digits always read back. */
        if (pv_decimal_to_binary(spell(spelling, below + is_nearer_above, exponent + dropped), size) == bits ||
            dropped == 1)
            return &spelling->decimal;
        /* A power of two has more room above it than below. */
        if (value.mantissa == hidden &&
            pv_decimal_to_binary(spell(spelling, below + 1, exponent + dropped), size) == bits)
            return &spelling->decimal;
    }
}

static void put_zeros(struct pv_sink *sink, int32_t count)
{
    for (; count > 0; count--)
        pv_put_char(sink, '0');
}

/* Laid out as JavaScript does. */
static void put_decimal(struct pv_sink *sink, const struct pv_decimal *decimal)
{
    int32_t length = decimal->head_length, point = decimal->point;
    bool is_scientific = point > 21 || point < -5;
    int32_t whole = is_scientific ? 1 : point < 0 ? 0 : point < length ? point : length;
    pv_put_bytes(sink, decimal->digits, (size_t)whole);
    if (!is_scientific)
        put_zeros(sink, whole ? point - whole : 1);
    if (whole < length) {
        pv_put_char(sink, '.');
        put_zeros(sink, is_scientific ? 0 : -point);
        pv_put_bytes(sink, decimal->digits + whole, (size_t)(length - whole));
    }
    if (is_scientific) {
        pv_put_char(sink, 'e');
        pv_put_integer(sink, point - 1);
    }
}

void pv_put_scaled(struct pv_sink *sink, uint64_t digits, int32_t exponent)
{
    struct spelling spelling;
    put_decimal(sink, spell(&spelling, digits, exponent));
}

void pv_put_binary(struct pv_sink *sink, uint64_t bits, size_t size)
{
    struct spelling spelling;
    uint64_t sign = UINT64_C(1) << (size * 8 - 1), magnitude = bits & (sign - 1);
    if (magnitude >= pv_infinity(size)) {
        pv_put_bytes(sink, "null", 4);
        return;
    }
    if (bits & sign)
        pv_put_char(sink, '-');
    if (magnitude)
        put_decimal(sink, find_shortest(&spelling, magnitude, size));
    else
        pv_put_char(sink, '0');
}

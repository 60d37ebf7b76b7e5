/* Numbers that are negative, long, or written with an exponent. */
#include "runtime/fast/numbers.h"
#include "runtime/number/decimal.h"

const double pv_powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                     1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Appends up to 24 digits to *value, which may wrap, and returns how many there were. */
PV_INLINE unsigned append_digits(const char *text, uint64_t *value)
{
    static const uint32_t scales[9] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    unsigned done = 0;
    for (; done < 24; done += 8) {
        uint64_t word = pv_load_word(text + done), ends = pv_run_ends(word, '0');
        if (ends) {
            unsigned count = pv_trailing_zeros(ends) / 8;
            *value = *value * scales[count] + pv_join_digits((word ^ PV_BYTES_OF('0')) << (56 - 8 * count) << 8);
            return done + count;
        }
        *value = *value * scales[8] + pv_join_digits(word ^ PV_BYTES_OF('0'));
    }
    return done;
}

const char *pv_past_integer(struct pv_scan *scan, const char *at, const struct pv_number_type *type, void *slot)
{
    const char *text = pv_window(scan, at);
    bool negative = *text == '-';
    uint64_t value = 0;
    unsigned count = append_digits(text += negative, &value);
    if (count - 1 >= 18 || (text[0] == '0' && count > 1) || text[count] == '.' || (text[count] | 0x20) == 'e' ||
        type->multiple_of || type->choices || (negative && type->flags & PV_UNSIGNED))
        return pv_past_by_engine(scan, at, &type->base, slot, 0);
    value = negative ? 0 - value : value;
    pv_store_unsigned(slot, value, type->base.size);
    return pv_natural_fits(type, value) ? at + negative + count : NULL;
}

/* A number as digits x 10^exponent. */
struct scaled {
    uint64_t digits;
    int32_t exponent;
    bool is_short; /* at most 15 digits, which any double holds */
};

/* Returns the end of a number with no sign; NULL if it is malformed, or has more digits than a word holds. */
PV_INLINE const char *read_scaled(const char *text, struct scaled *number)
{
    unsigned whole = 1, places = 0, zeros = 0;
    if (text[1] == '.' && pv_is_digit(text[0]))
        number->digits = (uint8_t)(text[0] - '0');
    else
        whole = append_digits(text, &number->digits);
    if (whole - 1 >= 19 || (whole > 1 && text[0] == '0'))
        return NULL;
    text += whole;
    if (*text == '.') {
        places = append_digits(++text, &number->digits);
        /* Zeros before the first other digit take none of the 19. */
        if (whole + places > 19 && text[-1 - (int)whole] == '0')
            zeros = 1 + pv_trailing_zeros((pv_load_word(text) ^ PV_BYTES_OF('0')) | UINT64_C(1) << 32) / 8;
        if (!places || whole + places > 19 + zeros)
            return NULL;
        text += places;
    }
    number->exponent = -(int32_t)places;
    number->is_short = whole + places <= 15;
    if ((*text | 0x20) != 'e')
        return text;
    bool is_negative = *++text == '-';
    text += is_negative | (*text == '+');
    uint64_t word = pv_load_word(text), ends = pv_run_ends(word, '0');
    if (ends & 0x80 || !(uint32_t)ends)
        return NULL;
    unsigned count = pv_trailing_zeros(ends) / 8;
    int32_t exponent = (int32_t)pv_join_digits(pv_run_values(word, ends));
    number->exponent += is_negative ? -exponent : exponent;
    return number->exponent > -340 && number->exponent < 340 ? text + count : NULL;
}

/* Gives false for what is too large, or too near a tie. */
PV_INLINE bool round_scaled(struct scaled number, size_t size, double *value)
{
    if (!number.digits || (PV_ROUNDS_ONCE && size == sizeof *value && number.is_short &&
                           (uint32_t)-number.exponent < PV_COUNT(pv_powers_of_ten))) {
        *value = number.digits ? (double)(int64_t)number.digits / pv_powers_of_ten[-number.exponent] : 0;
        return true;
    }
    uint64_t bits = pv_round(number.digits, number.exponent, size, NULL);
    float single;
    pv_store_unsigned(size == sizeof single ? (void *)&single : value, bits, size == sizeof single ? 4 : 8);
    if (size == sizeof single)
        *value = (double)single;
    return bits != pv_infinity(size);
}

const char *pv_past_number(struct pv_scan *scan, const char *at, const struct pv_number_type *type, void *slot)
{
    const char *start = pv_window(scan, at);
    struct scaled number = {0, 0, false};
    double value;
    const char *end = read_scaled(start + (*start == '-'), &number);
    if (!end || type->multiple_of || !round_scaled(number, type->base.size, &value))
        return pv_past_by_engine(scan, at, &type->base, slot, 0);
    static const double signs[2] = {1, -1}; /* no branch, since signs are often random */
    return pv_keep_real(type, value * signs[*start == '-'], slot) ? at + (end - start) : NULL;
}

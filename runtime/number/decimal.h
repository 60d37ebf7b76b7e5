/* Decimal numbers, converted exactly with integer arithmetic alone: no strtod, no locale, no floating-point unit. */
#ifndef PV_DECIMAL_H
#define PV_DECIMAL_H

#include "runtime/base/sink.h"

/* The value is 0.DIGITS x 10^point. */
struct pv_decimal {
    const char *digits, *end; /* from the first that is not 0; may hold a decimal point */
    uint64_t head;            /* the first 19 digits at most */
    int32_t head_length;
    int32_t point;
    bool negative;
    bool longer; /* digits other than 0 follow the head */
};

/* Moves *at past one JSON number, or to where it goes wrong and gives false. */
bool pv_skip_number(const char **at, const char *end);

/* The text is one JSON number. */
void pv_decimal_read(struct pv_decimal *decimal, const char *at, const char *end);

enum pv_wholeness { PV_WHOLE, PV_FRACTIONAL, PV_HUGE };

/* Gives the magnitude, if it is whole and fits. */
enum pv_wholeness pv_decimal_to_integer(const struct pv_decimal *decimal, uint64_t *magnitude);

/* Whether the number is a multiple of digits x 10^exponent. `digits` is below 10^18 and does not end in 0. */
bool pv_decimal_is_multiple(const struct pv_decimal *decimal, uint64_t digits, int32_t exponent);

/* IEEE 754 formats are named by their size in bytes, 4 or 8, and handled as their bits. */

PV_INLINE int pv_fraction_bits(size_t size)
{
    return size == 8 ? 52 : 23;
}

PV_INLINE int pv_exponent_bias(size_t size)
{
    return size == 8 ? 1023 : 127;
}

PV_INLINE uint64_t pv_infinity(size_t size)
{
    return size == 8 ? UINT64_C(0x7ff0000000000000) : 0x7f800000;
}

/* The magnitude, correctly rounded; pv_infinity if it is too large. */
uint64_t pv_decimal_to_binary(const struct pv_decimal *decimal, size_t size);

/* Rounds digits x 10^exponent, within the limits of pv_scale. A near tie takes all of `decimal`'s digits to settle; if
 * that is NULL, it gives pv_infinity. */
uint64_t pv_round(uint64_t digits, int32_t exponent, size_t size, const struct pv_decimal *decimal);

/* mantissa x 2^exponent */
struct pv_binary {
    uint64_t mantissa;
    int32_t exponent;
};

/* digits x 10^exponent, with the mantissa's top bit set and an error below PV_SCALE_ERROR in its last place.
 * `digits` is not 0, and the exponent is from -351 to 350. */
struct pv_binary pv_scale(uint64_t digits, int32_t exponent);
#define PV_SCALE_ERROR 5

/* Compares exactly, like memcmp, two magnitudes that lie within a factor of two of each other. */
int pv_decimal_compare(const struct pv_decimal *decimal, const struct pv_binary *binary);

void pv_put_natural(struct pv_sink *sink, uint64_t value);
void pv_put_integer(struct pv_sink *sink, int64_t value);

/* Writes digits x 10^exponent. `digits` is not 0. */
void pv_put_scaled(struct pv_sink *sink, uint64_t digits, int32_t exponent);

/* Writes the shortest text that reads back as the same bits, or `null` for what JSON cannot hold. */
void pv_put_binary(struct pv_sink *sink, uint64_t bits, size_t size);

#endif

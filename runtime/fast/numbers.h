/* Numbers on the fast path. Those of up to seven characters are converted in one word, with no branch on their shape.
 */
#ifndef PV_NUMBERS_H
#define PV_NUMBERS_H

#include <float.h>

#include "runtime/fast/scan.h"

/* Whether one division rounds exactly once. */
#if FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__)
#define PV_ROUNDS_ONCE 1
#else
#define PV_ROUNDS_ONCE 0
#endif

#define PV_BYTES_OF(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

/* 10^0 to 10^22, all exact. */
extern const double pv_powers_of_ten[23];

/* How many of the word's first bytes lie from `least` to '9'; 8 if all do. */
PV_INLINE unsigned pv_run_length(uint64_t word, char least)
{
    uint64_t others = ((word - PV_BYTES_OF(least)) | (word + PV_BYTES_OF(0x7f - '9'))) & PV_BYTES_OF(0x80);
    return others ? pv_trailing_zeros(others) / 8 : 8;
}

/* The value of the word's first `count` bytes, which are digits; `count` is 1 to 8. */
PV_INLINE uint32_t pv_digits_value(uint64_t word, unsigned count)
{
    word = (word << (64 - 8 * count) & PV_BYTES_OF(0x0f)) * (1 + (10 << 8)) >> 8;
    word = (word & UINT64_C(0x00ff00ff00ff00ff)) * (1 + (100 << 16)) >> 16;
    return (uint32_t)((word & UINT64_C(0x0000ffff0000ffff)) * (1 + (UINT64_C(10000) << 32)) >> 32);
}

/* Any number that the type accepts. `slot` has the type's size. */
const char *pv_past_integer(struct pv_scan *scan, const char *at, const struct pv_number_type *type, void *slot);
const char *pv_past_number(struct pv_scan *scan, const char *at, const struct pv_number_type *type, void *slot);

PV_INLINE void pv_store_unsigned(void *slot, uint64_t value, size_t size)
{
    uint8_t byte = (uint8_t)value;
    uint16_t half = (uint16_t)value;
    uint32_t word = (uint32_t)value;
    if (size == 8)
        memcpy(slot, &value, 8);
    else if (size == 4)
        memcpy(slot, &word, 4);
    else if (size == 2)
        memcpy(slot, &half, 2);
    else
        memcpy(slot, &byte, 1);
}

PV_INLINE bool pv_natural_fits(const struct pv_number_type *type, uint64_t value)
{
    if (type->flags & PV_UNSIGNED)
        return value >= type->min.natural && value <= type->max.natural;
    return (int64_t)value >= type->min.integer && (int64_t)value <= type->max.integer;
}

PV_INLINE bool pv_take_integer(struct pv_scan *scan, const char **at, const struct pv_number_type *type, void *slot)
{
    const char *text = pv_window(scan, *at);
    uint64_t word = pv_load_word(text);
    unsigned length = pv_run_length(word, '0');
    bool has_leading_zero = (text[0] == '0') & (length > 1);
    if (PV_UNLIKELY(type->multiple_of || type->choices || !length || has_leading_zero ||
                    pv_is_digit(text[length]) | (text[length] == '.') | ((text[length] | 0x20) == 'e')))
        return pv_resume(at, pv_past_integer(scan, *at, type, slot));
    uint32_t value = pv_digits_value(word, length);
    pv_store_unsigned(slot, value, type->base.size);
    *at += length;
    return pv_natural_fits(type, value);
}

/* Stores a value that the type's size can hold exactly, and says whether it is within the bounds. */
PV_INLINE bool pv_keep_real(const struct pv_number_type *type, double value, void *slot)
{
    bool is_double = type->base.size == sizeof(double);
    double min = is_double ? type->min.real : (double)type->min.single;
    double max = is_double ? type->max.real : (double)type->max.single;
    if (is_double)
        *(double *)slot = value;
    else
        *(float *)slot = (float)value;
    return (!(type->flags & PV_HAS_MIN) || (type->flags & PV_EXCLUSIVE_MIN ? value > min : value >= min)) &&
           (!(type->flags & PV_HAS_MAX) || (type->flags & PV_EXCLUSIVE_MAX ? value < max : value <= max));
}

PV_INLINE bool pv_take_number(struct pv_scan *scan, const char **at, const struct pv_number_type *type, void *slot)
{
    const char *text = pv_window(scan, *at);
    uint64_t word = pv_load_word(text);
    unsigned length = pv_run_length(word, '.'), whole = pv_run_length(word, '0');
    if (PV_UNLIKELY(!PV_ROUNDS_ONCE || type->multiple_of || !whole || length == 8))
        return pv_resume(at, pv_past_number(scan, *at, type, slot));

    /* Close the gap that the point leaves. If there is none, the gap is just past the number. */
    uint64_t before = (UINT64_C(1) << 8 * whole) - 1, digits = (word & before) | (word >> 8 & ~before);
    unsigned has_point = text[whole] == '.', count = length - has_point;
    bool is_odd = (length > whole) != has_point;
    is_odd |= ((count == whole) & has_point) | ((text[0] == '0') & (whole > 1)) | ((text[length] | 0x20) == 'e');
    if (PV_UNLIKELY(is_odd || ~digits << (64 - 8 * count) & PV_BYTES_OF(0x10)))
        return pv_resume(at, pv_past_number(scan, *at, type, slot));

    int32_t mantissa = (int32_t)pv_digits_value(digits, count);
    double power = pv_powers_of_ten[count - whole];
    *at += length;
    return pv_keep_real(
        type, type->base.size == sizeof(double) ? mantissa / power : (double)((float)mantissa / (float)power), slot);
}

#endif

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

/* 10^0 to 10^22, all exact. */
extern const double pv_powers_of_ten[23];

/* The top bit of the word's first byte that is not from `least` to '9', and perhaps of later ones. */
PV_INLINE uint64_t pv_run_ends(uint64_t word, char least)
{
    return ((word - PV_BYTES_OF(least)) | (word + PV_BYTES_OF(0x7f - '9'))) & PV_BYTES_OF(0x80);
}

/* Moves the bytes before the run's end to the word's top, and turns digits into their values. The run is not empty. */
PV_INLINE uint64_t pv_run_values(uint64_t word, uint64_t ends)
{
    return (word ^ PV_BYTES_OF('0')) << (71 - pv_trailing_zeros(ends));
}

/* The number that eight digits' values spell. */
PV_INLINE uint32_t pv_join_digits(uint64_t values)
{
    values = values * (1 + (10 << 8)) >> 8;
    values = (values & UINT64_C(0x00ff00ff00ff00ff)) * (1 + (100 << 16)) >> 16;
    return (uint32_t)((values & UINT64_C(0x0000ffff0000ffff)) * (1 + (UINT64_C(10000) << 32)) >> 32);
}

/* Whether a run that ends within the word starts like a number, with no leading zero, and has no exponent after it. */
PV_INLINE bool pv_is_short_number(const char *text, uint64_t word, uint64_t ends)
{
    return ends && pv_is_digit(text[0]) && (word & 0xf0ff) != ('0' | '0' << 8) &&
           (text[pv_trailing_zeros(ends) / 8] | 0x20) != 'e';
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
    uint64_t word = pv_load_word(text), ends = pv_run_ends(word, '0');
    if (PV_UNLIKELY(type->multiple_of || type->choices || !pv_is_short_number(text, word, ends) ||
                    text[pv_trailing_zeros(ends) / 8] == '.'))
        return pv_resume(at, pv_past_integer(scan, *at, type, slot));
    uint32_t value = pv_join_digits(pv_run_values(word, ends));
    pv_store_unsigned(slot, value, type->base.size);
    *at += pv_trailing_zeros(ends) / 8;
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

/* digits / 10^places. Both are exact even as floats. */
PV_INLINE bool pv_keep_quotient(const struct pv_number_type *type, uint64_t digits, unsigned places, void *slot)
{
    int32_t whole = (int32_t)pv_join_digits(digits);
    double power = pv_powers_of_ten[places];
    return pv_keep_real(type, type->base.size == sizeof power ? whole / power : (double)((float)whole / (float)power),
                        slot);
}

/* A probability or a rate has one digit before its point, if it has a point. */
PV_INLINE bool pv_take_fraction(struct pv_scan *scan, const char **at, const struct pv_number_type *type, void *slot)
{
    const char *text = pv_window(scan, *at);
    uint64_t word = pv_load_word(text), ends = pv_run_ends(word, '-'), has_point = text[1] == '.';
    if (PV_LIKELY(ends && !(ends & 0x80))) {
        unsigned length = pv_trailing_zeros(ends) / 8, places = length - 1 - (unsigned)has_point;
        word ^= (word ^ word >> 8) & (0 - (has_point << 8));
        uint64_t digits = (word ^ PV_BYTES_OF('0')) << (56 - 8 * places);
        if (PV_LIKELY((places != 0) == has_point && !(digits & PV_BYTES_OF(0x10)) && (text[length] | 0x20) != 'e')) {
            *at += length;
            return pv_keep_quotient(type, digits, places, slot);
        }
    }
    return pv_resume(at, pv_past_number(scan, *at, type, slot));
}

/* Gives the length of a short number, its digits' values and how many follow the point; or 0 for any other text. */
PV_INLINE unsigned pv_split_short_number(const char *text, uint64_t *digits, unsigned *places)
{
    /* The run may also hold `-`, `.` and `/`, which come just before the digits. Their values have bit 4 set, and
     * only the point's is even. */
    uint64_t word = pv_load_word(text), ends = pv_run_ends(word, '-');
    if (PV_UNLIKELY(!pv_is_short_number(text, word, ends)))
        return 0;
    uint64_t values = pv_run_values(word, ends), point = values & PV_BYTES_OF(0x10);
    uint64_t up_to_point = (point << 4) - (point != 0);
    *digits = values ^ ((values ^ values << 8) & up_to_point);
    *places = 7 - pv_trailing_zeros(point | UINT64_C(1) << 63) / 8;
    uint64_t second_point = *digits & PV_BYTES_OF(0x10), not_a_point = values & point >> 4, point_at_end = point >> 60;
    if (PV_UNLIKELY(second_point | not_a_point | point_at_end))
        return 0;
    return pv_trailing_zeros(ends) / 8;
}

PV_INLINE bool pv_take_number(struct pv_scan *scan, const char **at, const struct pv_number_type *type, void *slot)
{
    if (!PV_ROUNDS_ONCE || type->multiple_of)
        return pv_resume(at, pv_past_number(scan, *at, type, slot));
    if (type->flags & PV_HAS_MAX && (type->base.size == sizeof(double) ? type->max.real < 10 : type->max.single < 10))
        return pv_take_fraction(scan, at, type, slot);

    uint64_t digits = 0;
    unsigned places = 0, length = pv_split_short_number(pv_window(scan, *at), &digits, &places);
    if (PV_UNLIKELY(!length))
        return pv_resume(at, pv_past_number(scan, *at, type, slot));
    *at += length;
    return pv_keep_quotient(type, digits, places, slot);
}

#endif

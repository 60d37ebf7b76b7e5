/* Decimal to binary: a 64-bit estimate settles nearly every number, and big integers settle the near ties. */
#include "runtime/number/decimal.h"

enum { POWER_STEP = 27, LEAST_POWER = -351 };

/* The leading 64 bits, rounded, of 5^-351, 5^-324 and so on up to 5^324. */
static const uint64_t large_powers_of_five[] = {
    0x8049a4ac0c5811ae, 0xcf42894a5dce35ea, 0xa76c582338ed2622, 0x873e4f75e2224e68, 0xda7f5bf590966849,
    0xb080392cc4349ded, 0x8e938662882af53e, 0xe65829b3046b0afa, 0xba121a4650e4ddec, 0x964e858c91ba2655,
    0xf2d56790ab41c2a3, 0xc428d05aa4751e4d, 0x9e74d1b791e07e48, 0x8000000000000000, 0xcecb8f27f4200f3a,
    0xa70c3c40a64e6c52, 0x86f0ac99b4e8dafd, 0xda01ee641a708dea, 0xb01ae745b101e9e4, 0x8e41ade9fbebc27d,
    0xe5d3ef282a242e82, 0xb9a74a0637ce2ee1, 0x95f83d0a1fb69cd9, 0xf24a01a73cf2dcd0, 0xc3b8358109e84f07,
    0x9e19db92b4e31ba9};

/* The same of 5^-1 to 5^-27, which most fractions need. */
static const uint64_t reciprocals_of_five[POWER_STEP] = {
    0xcccccccccccccccd, 0xa3d70a3d70a3d70a, 0x83126e978d4fdf3b, 0xd1b71758e219652c, 0xa7c5ac471b478423,
    0x8637bd05af6c69b6, 0xd6bf94d5e57a42bc, 0xabcc77118461cefd, 0x89705f4136b4a597, 0xdbe6fecebdedd5bf,
    0xafebff0bcb24aaff, 0x8cbccc096f5088cc, 0xe12e13424bb40e13, 0xb424dc35095cd80f, 0x901d7cf73ab0acd9,
    0xe69594bec44de15b, 0xb877aa3236a4b449, 0x9392ee8e921d5d07, 0xec1e4a7db69561a5, 0xbce5086492111aeb,
    0x971da05074da7bef, 0xf1c90080baf72cb1, 0xc16d9a0095928a27, 0x9abe14cd44753b53, 0xf79687aed3eec551,
    0xc612062576589ddb, 0x9e74d1b791e07e48};

static uint64_t small_power_of_five(uint32_t exponent)
{
    static const uint32_t ones[9] = {1, 5, 25, 125, 625, 3125, 15625, 78125, 390625};
    static const uint64_t nines[3] = {1, 1953125, 3814697265625};
    return ones[exponent % 9] * nines[exponent / 9];
}

static struct pv_binary normalised(uint64_t value)
{
    unsigned shift = pv_leading_zeros(value);
    return (struct pv_binary){value << shift, -(int32_t)shift};
}

PV_INLINE void multiply_binary(struct pv_binary *product, struct pv_binary factor)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 whole = (unsigned __int128)product->mantissa * factor.mantissa;
    uint64_t high = (uint64_t)(whole >> 64), next_bit = (uint64_t)whole >> 63;
#else
    uint64_t a = product->mantissa >> 32, b = (uint32_t)product->mantissa;
    uint64_t c = factor.mantissa >> 32, d = (uint32_t)factor.mantissa;
    uint64_t upper = a * d + (b * d >> 32), middle = b * c + (uint32_t)upper;
    uint64_t high = a * c + (upper >> 32) + (middle >> 32), next_bit = middle >> 31 & 1;
#endif
    bool is_full = high >> 63;
    product->mantissa = high + ((high + next_bit) & ((uint64_t)is_full - 1)); /* a branch would be a coin toss */
    product->exponent += factor.exponent + 63 + is_full;
}

/* floor(exponent * log2(5)), with the dividend kept positive */
PV_INLINE int32_t log2_of_five_to(int32_t exponent)
{
    return (int32_t)((uint32_t)(exponent * 152170 + 1024 * 65536) / 65536) - 1024;
}

PV_INLINE struct pv_binary scale(uint64_t digits, int32_t exponent)
{
    struct pv_binary product = normalised(digits);
    if (!PV_SMALL && exponent < 0 && exponent >= -POWER_STEP) {
        multiply_binary(&product,
                        (struct pv_binary){reciprocals_of_five[-exponent - 1], log2_of_five_to(exponent) - 63});
    } else {
        uint32_t steps = (uint32_t)(exponent - LEAST_POWER) / POWER_STEP;
        int32_t large = LEAST_POWER + (int32_t)steps * POWER_STEP;
        multiply_binary(&product, normalised(small_power_of_five((uint32_t)(exponent - large))));
        multiply_binary(&product, (struct pv_binary){large_powers_of_five[steps], log2_of_five_to(large) - 63});
    }
    product.exponent += exponent;
    return product;
}

struct pv_binary pv_scale(uint64_t digits, int32_t exponent)
{
    return scale(digits, exponent);
}

/* Enough for a 64-bit mantissa times 5^326, with room to multiply by ten. */
enum { BIG_WORDS = 26 };

static void big_multiply(uint32_t *big, size_t words, uint32_t factor, int32_t times)
{
    while (times > 0) {
        uint64_t carry = 0;
        uint32_t power = 1;
        for (; times > 0 && power < UINT32_MAX / 16; times--)
            power *= factor;
        for (size_t i = 0; i < words; i++, carry >>= 32) {
            carry += (uint64_t)big[i] * power;
            big[i] = (uint32_t)carry;
        }
    }
}

/* Subtracts, unless that would go below zero. */
static bool big_reduce(uint32_t *big, const uint32_t *amount, size_t words)
{
    size_t top = words - 1;
    while (top && big[top] == amount[top])
        top--;
    if (big[top] < amount[top])
        return false;
    uint64_t borrow = 0;
    for (size_t i = 0; i < words; i++, borrow >>= 63) {
        borrow = (uint64_t)big[i] - amount[i] - borrow;
        big[i] = (uint32_t)borrow;
    }
    return true;
}

/* Long division gives the binary number's digits one at a time, so memory does not depend on the decimal's length. */
int pv_decimal_compare(const struct pv_decimal *decimal, const struct pv_binary *binary)
{
    uint32_t rest[BIG_WORDS] = {(uint32_t)binary->mantissa, (uint32_t)(binary->mantissa >> 32)}, unit[BIG_WORDS] = {1};
    int32_t point = decimal->point;
    /* 149 / 64 is just over log2(5). The mantissa and the ratio of the two numbers take 73 bits more. */
    size_t words = ((size_t)(point < 0 ? -point : point) * 149 / 64 + 73 + 32) / 32;
    big_multiply(rest, words, 5, -point);
    big_multiply(unit, words, 5, point);
    big_multiply(rest, words, 2, binary->exponent - point);
    big_multiply(unit, words, 2, point - binary->exponent);

    for (const char *at = decimal->digits; at != decimal->end; at++) {
        if (*at == '.')
            continue;
        int difference = *at - '0';
        for (big_multiply(rest, words, 10, 1); big_reduce(rest, unit, words);)
            difference--;
        if (difference)
            return difference;
    }
    while (words)
        if (rest[--words])
            return -1;
    return 0;
}

#if PV_SMALL
/* Finds each bit by an exact comparison, which is slow, but needs no estimate and no table. */
static uint64_t round_to_binary(const struct pv_decimal *decimal, size_t size)
{
    /* The exponent starts at or above point * log2(10), and stops at that of half the least subnormal. */
    struct pv_binary found = {0, (decimal->point * 217706 + 2048 * 65536) / 65536 - 2048 + 1};
    int32_t least = -pv_exponent_bias(size) - pv_fraction_bits(size);
    int order = 0;
    for (int wanted = pv_fraction_bits(size) + 2; wanted && found.exponent > least; wanted -= found.mantissa != 0) {
        found.mantissa = 2 * found.mantissa + 1;
        found.exponent--;
        if ((order = pv_decimal_compare(decimal, &found)) < 0)
            found.mantissa--;
    }
    if (!found.mantissa)
        return 0;
    /* The last bit is a half. The hidden bit, and any carry, add to the exponent. */
    uint64_t bits = (uint64_t)(uint32_t)(found.exponent - least) << pv_fraction_bits(size);
    bits += (found.mantissa + (order > 0 || found.mantissa & 2)) / 2;
    return bits < pv_infinity(size) ? bits : pv_infinity(size);
}
#else
static uint64_t round_to_binary(const struct pv_decimal *decimal, size_t size)
{
    return pv_round(decimal->head, decimal->point - decimal->head_length, size, decimal);
}
#endif

uint64_t pv_round(uint64_t digits, int32_t exponent, size_t size, const struct pv_decimal *decimal)
{
    struct pv_binary estimate = scale(digits, exponent);
    int32_t biased = estimate.exponent + 63 + pv_exponent_bias(size);
    if (biased > 2 * pv_exponent_bias(size))
        return pv_infinity(size);
    for (; biased < 1; biased++, estimate.exponent++) /* a subnormal */
        estimate.mantissa >>= 1;

    int spare = 63 - pv_fraction_bits(size);
    uint64_t kept = estimate.mantissa >> spare, half = UINT64_C(1) << (spare - 1);
    uint64_t dropped = estimate.mantissa & (2 * half - 1);
    /* Digits past the nineteenth are worth less than 2^64 / 10^18 units. */
    uint64_t error = PV_SCALE_ERROR + (decimal && decimal->longer ? 19U : 0U);
    bool rounds_up = dropped > half;
    if (dropped + error - half <= 2 * error) {
        if (!decimal)
            return pv_infinity(size);
        int order = pv_decimal_compare(decimal, &(struct pv_binary){2 * kept + 1, estimate.exponent + spare - 1});
        rounds_up = order > 0 || (order == 0 && kept & 1);
    }
    /* The hidden bit, and any carry, add to the exponent. */
    return ((uint64_t)(biased - 1) << pv_fraction_bits(size)) + kept + rounds_up;
}

uint64_t pv_decimal_to_binary(const struct pv_decimal *decimal, size_t size)
{
    if (decimal->digits == decimal->end || decimal->point < -324)
        return 0;
    return decimal->point > 310 ? pv_infinity(size) : round_to_binary(decimal, size);
}

/* What differs between compilers and processors. */
#ifndef PV_PLATFORM_H
#define PV_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if SIZE_MAX < UINT32_MAX || (defined(__SIZEOF_INT__) && __SIZEOF_INT__ < 4)
#error "Proviso needs an int and a size_t of at least 32 bits"
#endif

#if __STDC_HOSTED__ || !defined(__GNUC__)
#include <string.h>
#else
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memchr(const void *bytes, int byte, size_t size);
#endif

/* PV_SMALL leaves out shortcuts that trade flash for speed. Results are the same. */
#ifndef PV_SMALL
#ifdef __OPTIMIZE_SIZE__
#define PV_SMALL 1
#else
#define PV_SMALL 0
#endif
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !PV_SMALL
#define PV_INLINE static inline __attribute__((always_inline, unused))
#else
#define PV_INLINE static inline
#endif

#if defined(__GNUC__)
#define PV_OUT_OF_LINE __attribute__((noinline))
#define PV_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PV_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PV_OUT_OF_LINE
#define PV_LIKELY(condition) (condition)
#define PV_UNLIKELY(condition) (condition)
#endif

/* Keep a function's registers and stack out of its caller: a slow path's out of a fast one, or a shallow call's out of
 * the deepest chain. */
#if PV_SMALL && defined(__GNUC__)
#define PV_APART_FOR_SPEED inline __attribute__((always_inline))
#define PV_APART_FOR_SIZE PV_OUT_OF_LINE
#else
#define PV_APART_FOR_SPEED PV_OUT_OF_LINE
#define PV_APART_FOR_SIZE
#endif

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 7)
#define PV_FALL_THROUGH __attribute__((fallthrough))
#else
#define PV_FALL_THROUGH (void)0
#endif

/* Inlined in a small build too, for a function of which a program is likely to link only one caller. */
#if defined(__GNUC__)
#define PV_FLATTENED static inline __attribute__((always_inline))
#else
#define PV_FLATTENED static inline
#endif

/* A word with that value in each byte. */
#define PV_BYTES_OF(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

#define PV_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* `bits` is not 0. */
PV_INLINE unsigned pv_trailing_zeros(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned count = 0;
    for (; !(bits & 1); bits >>= 1)
        count++;
    return count;
#endif
}

/* `bits` is not 0. */
PV_INLINE unsigned pv_leading_zeros(uint64_t bits)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_clzll(bits);
#else
    unsigned count = 0;
    for (; !(bits >> 63); bits <<= 1)
        count++;
    return count;
#endif
}

/* The first byte is the least significant, on any processor. */
PV_INLINE uint64_t pv_load_word(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

#endif

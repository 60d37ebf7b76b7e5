/* Sixteen bytes at a time, on three back ends: SSE2, NEON and portable C (forced by PV_PORTABLE).
 *
 * A test gives a vector with the top bit set in each byte that passed; pv_bytes_mask packs those bits. */
#ifndef PV_BYTES_H
#define PV_BYTES_H

#include "runtime/base/platform.h"

/* gcc's header for SSE2 includes <stdlib.h>, which a freestanding build may lack. */
#if defined(__SSE2__) && __STDC_HOSTED__ && !defined(PV_PORTABLE)
#define PV_SSE2 1
#include <emmintrin.h>

typedef __m128i pv_bytes;

PV_INLINE pv_bytes pv_bytes_all(char byte)
{
    return _mm_set1_epi8(byte);
}

PV_INLINE pv_bytes pv_bytes_or(pv_bytes left, pv_bytes right)
{
    return _mm_or_si128(left, right);
}

PV_INLINE pv_bytes pv_bytes_xor(pv_bytes left, pv_bytes right)
{
    return _mm_xor_si128(left, right);
}

PV_INLINE pv_bytes pv_bytes_equal(pv_bytes left, pv_bytes right)
{
    return _mm_cmpeq_epi8(left, right);
}

PV_INLINE pv_bytes pv_bytes_at_most(pv_bytes bytes, char limit)
{
    return _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(limit)), bytes);
}

PV_INLINE uint32_t pv_bytes_mask(pv_bytes bytes)
{
    return (uint32_t)_mm_movemask_epi8(bytes);
}

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__) && !defined(PV_PORTABLE)
#define PV_NEON 1
#include <arm_neon.h>

typedef uint8x16_t pv_bytes;

PV_INLINE pv_bytes pv_bytes_all(char byte)
{
    return vdupq_n_u8((uint8_t)byte);
}

PV_INLINE pv_bytes pv_bytes_or(pv_bytes left, pv_bytes right)
{
    return vorrq_u8(left, right);
}

PV_INLINE pv_bytes pv_bytes_xor(pv_bytes left, pv_bytes right)
{
    return veorq_u8(left, right);
}

PV_INLINE pv_bytes pv_bytes_equal(pv_bytes left, pv_bytes right)
{
    return vceqq_u8(left, right);
}

PV_INLINE pv_bytes pv_bytes_at_most(pv_bytes bytes, char limit)
{
    return vcleq_u8(bytes, pv_bytes_all(limit));
}

PV_INLINE uint32_t pv_bytes_mask(pv_bytes bytes)
{
    /* Each step folds pairs of lanes together, keeping their bits in order. */
    uint16x8_t ones = vreinterpretq_u16_u8(vshrq_n_u8(bytes, 7));
    uint32x4_t twos = vreinterpretq_u32_u16(vsraq_n_u16(ones, ones, 7));
    uint64x2_t fours = vreinterpretq_u64_u32(vsraq_n_u32(twos, twos, 14));
    uint8x16_t eights = vreinterpretq_u8_u64(vsraq_n_u64(fours, fours, 28));
    return vgetq_lane_u8(eights, 0) | (uint32_t)vgetq_lane_u8(eights, 8) << 8;
}

#else

typedef struct {
    uint64_t first, second;
} pv_bytes;

PV_INLINE pv_bytes pv_bytes_all(char byte)
{
    pv_bytes bytes = {PV_BYTES_OF(byte), PV_BYTES_OF(byte)};
    return bytes;
}

PV_INLINE pv_bytes pv_bytes_or(pv_bytes left, pv_bytes right)
{
    pv_bytes bytes = {left.first | right.first, left.second | right.second};
    return bytes;
}

PV_INLINE pv_bytes pv_bytes_xor(pv_bytes left, pv_bytes right)
{
    pv_bytes bytes = {left.first ^ right.first, left.second ^ right.second};
    return bytes;
}

PV_INLINE pv_bytes pv_bytes_at_most(pv_bytes bytes, char limit)
{
    uint64_t low = PV_BYTES_OF(0x7f), carry = PV_BYTES_OF(0x7f - limit);
    pv_bytes passed = {~(((bytes.first & low) + carry) | bytes.first),
                       ~(((bytes.second & low) + carry) | bytes.second)};
    return passed;
}

PV_INLINE pv_bytes pv_bytes_equal(pv_bytes left, pv_bytes right)
{
    return pv_bytes_at_most(pv_bytes_xor(left, right), 0);
}

PV_INLINE uint32_t pv_word_mask(uint64_t word)
{
    return (uint32_t)((pv_load_word((const char *)&word) >> 7 & PV_BYTES_OF(1)) * UINT64_C(0x0102040810204080) >> 56);
}

PV_INLINE uint32_t pv_bytes_mask(pv_bytes bytes)
{
    return pv_word_mask(bytes.first) | pv_word_mask(bytes.second) << 8;
}

#endif

PV_INLINE pv_bytes pv_bytes_load(const char *at)
{
    pv_bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

PV_INLINE void pv_bytes_store(char *at, pv_bytes bytes)
{
    memcpy(at, &bytes, sizeof bytes);
}

PV_INLINE pv_bytes pv_bytes_are(pv_bytes bytes, char byte)
{
    return pv_bytes_equal(bytes, pv_bytes_all(byte));
}

PV_INLINE pv_bytes pv_bytes_digits(pv_bytes bytes)
{
    return pv_bytes_at_most(pv_bytes_xor(bytes, pv_bytes_all('0')), 9);
}

/* Where a string's plain text stops: a quote, a backslash or a control character. */
PV_INLINE pv_bytes pv_bytes_stops(pv_bytes bytes)
{
    /* Flipping bit 1 puts the quote right after the control characters, and bit 7 lets a signed compare find them. */
#ifdef PV_SSE2
    pv_bytes low = _mm_cmpgt_epi8(pv_bytes_all(INT8_MIN + '!'), pv_bytes_xor(bytes, pv_bytes_all(INT8_MIN + 2)));
#else
    pv_bytes low = pv_bytes_at_most(pv_bytes_xor(bytes, pv_bytes_all(2)), ' ');
#endif
    return pv_bytes_or(low, pv_bytes_are(bytes, '\\'));
}

/* A backslash, a control character, or a byte that is not ASCII. */
PV_INLINE pv_bytes pv_bytes_unusual(pv_bytes bytes)
{
#ifdef PV_SSE2
    pv_bytes outside = _mm_cmpgt_epi8(pv_bytes_all(' '), bytes);
#else
    pv_bytes outside = pv_bytes_or(pv_bytes_at_most(bytes, ' ' - 1), bytes);
#endif
    return pv_bytes_or(outside, pv_bytes_are(bytes, '\\'));
}

PV_INLINE uint32_t pv_bytes_mask_32(pv_bytes first, pv_bytes second)
{
    return pv_bytes_mask(first) | pv_bytes_mask(second) << 16;
}

PV_INLINE uint32_t pv_stops_in_32(const char *at)
{
    return pv_bytes_mask_32(pv_bytes_stops(pv_bytes_load(at)), pv_bytes_stops(pv_bytes_load(at + 16)));
}

PV_INLINE bool pv_is_ascii_32(const char *at)
{
    return !pv_bytes_mask(pv_bytes_or(pv_bytes_load(at), pv_bytes_load(at + 16)));
}

/* A bit for each of 16 bytes that differs. */
PV_INLINE uint32_t pv_bytes_differ(const char *left, const char *right)
{
    return pv_bytes_mask(pv_bytes_equal(pv_bytes_load(left), pv_bytes_load(right))) ^ 0xffff;
}

#endif

/* Thirty-two bytes at a time, with table look-ups: AVX2, chosen at run time, and NEON.
 *
 * Where neither exists PV_WIDE stays undefined. A test gives 0xff in each byte that passed. */
#ifndef PV_WIDE_H
#define PV_WIDE_H

#include "runtime/base/bytes.h"

#if defined(PV_SSE2) && defined(__GNUC__) && !defined(PV_NO_AVX2) && !PV_SMALL
#include <immintrin.h>

#define PV_WIDE __attribute__((target("avx2,bmi,bmi2,popcnt")))

typedef __m256i pv_wide;

PV_INLINE bool pv_wide_is_available(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}

PV_WIDE PV_INLINE pv_wide pv_wide_load(const char *at)
{
    return _mm256_loadu_si256((const __m256i *)(const void *)at);
}

PV_WIDE PV_INLINE void pv_wide_store(char *at, pv_wide bytes)
{
    _mm256_storeu_si256((__m256i *)(void *)at, bytes);
}

PV_WIDE PV_INLINE pv_wide pv_wide_all(uint8_t byte)
{
    return _mm256_set1_epi8((char)byte);
}

PV_WIDE PV_INLINE pv_wide pv_wide_or(pv_wide left, pv_wide right)
{
    return _mm256_or_si256(left, right);
}

PV_WIDE PV_INLINE pv_wide pv_wide_and(pv_wide left, pv_wide right)
{
    return _mm256_and_si256(left, right);
}

PV_WIDE PV_INLINE pv_wide pv_wide_xor(pv_wide left, pv_wide right)
{
    return _mm256_xor_si256(left, right);
}

PV_WIDE PV_INLINE pv_wide pv_wide_equal(pv_wide left, pv_wide right)
{
    return _mm256_cmpeq_epi8(left, right);
}

/* Compares signed bytes. */
PV_WIDE PV_INLINE pv_wide pv_wide_less(pv_wide bytes, uint8_t limit)
{
    return _mm256_cmpgt_epi8(pv_wide_all(limit), bytes);
}

PV_WIDE PV_INLINE pv_wide pv_wide_excess(pv_wide bytes, uint8_t limit)
{
    return _mm256_subs_epu8(bytes, pv_wide_all(limit));
}

PV_WIDE PV_INLINE pv_wide pv_wide_high_nibbles(pv_wide bytes)
{
    return pv_wide_and(_mm256_srli_epi16(bytes, 4), pv_wide_all(0x0f));
}

/* Looks each byte up by its low nibble; a byte of 0x80 or more gives 0. */
PV_WIDE PV_INLINE pv_wide pv_wide_look_up(const uint8_t table[16], pv_wide bytes)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(pv_bytes_load((const char *)table)), bytes);
}

PV_WIDE PV_INLINE uint32_t pv_wide_mask(pv_wide bytes)
{
    return (uint32_t)_mm256_movemask_epi8(bytes);
}

/* Gives each byte the byte of `mask` that holds its bit. */
PV_WIDE PV_INLINE pv_wide pv_wide_spread(uint32_t mask)
{
    pv_wide which = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    return _mm256_shuffle_epi8(_mm256_set1_epi32((int)mask), which);
}

/* Reorders each run of eight bytes by its own eight indexes, and stores each run at its own place. */
PV_WIDE PV_INLINE void pv_wide_scatter(pv_wide bytes, const uint64_t order[4], char *const to[4])
{
    pv_wide indexes =
        _mm256_setr_epi64x((long long)order[0], (long long)order[1], (long long)order[2], (long long)order[3]);
    pv_wide halves = _mm256_setr_epi64x(0, 0x0808080808080808, 0, 0x0808080808080808);
    pv_wide moved = _mm256_shuffle_epi8(bytes, pv_wide_or(indexes, halves));
    __m128i first = _mm256_castsi256_si128(moved), second = _mm256_extracti128_si256(moved, 1);
    __m128i runs[4] = {first, _mm_unpackhi_epi64(first, first), second, _mm_unpackhi_epi64(second, second)};
    _mm_storel_epi64((__m128i *)(void *)to[0], runs[0]);
    _mm_storel_epi64((__m128i *)(void *)to[1], runs[1]);
    _mm_storel_epi64((__m128i *)(void *)to[2], runs[2]);
    _mm_storel_epi64((__m128i *)(void *)to[3], runs[3]);
}

#elif defined(PV_NEON) && !PV_SMALL

#define PV_WIDE

typedef uint8x16x2_t pv_wide;

PV_INLINE bool pv_wide_is_available(void)
{
    return true;
}

PV_INLINE pv_wide pv_wide_join(pv_bytes first, pv_bytes second)
{
    pv_wide bytes = {{first, second}};
    return bytes;
}

PV_INLINE pv_wide pv_wide_load(const char *at)
{
    return pv_wide_join(pv_bytes_load(at), pv_bytes_load(at + 16));
}

PV_INLINE void pv_wide_store(char *at, pv_wide bytes)
{
    pv_bytes_store(at, bytes.val[0]);
    pv_bytes_store(at + 16, bytes.val[1]);
}

PV_INLINE pv_wide pv_wide_all(uint8_t byte)
{
    return pv_wide_join(vdupq_n_u8(byte), vdupq_n_u8(byte));
}

PV_INLINE pv_wide pv_wide_or(pv_wide left, pv_wide right)
{
    return pv_wide_join(vorrq_u8(left.val[0], right.val[0]), vorrq_u8(left.val[1], right.val[1]));
}

PV_INLINE pv_wide pv_wide_and(pv_wide left, pv_wide right)
{
    return pv_wide_join(vandq_u8(left.val[0], right.val[0]), vandq_u8(left.val[1], right.val[1]));
}

PV_INLINE pv_wide pv_wide_xor(pv_wide left, pv_wide right)
{
    return pv_wide_join(veorq_u8(left.val[0], right.val[0]), veorq_u8(left.val[1], right.val[1]));
}

PV_INLINE pv_wide pv_wide_equal(pv_wide left, pv_wide right)
{
    return pv_wide_join(vceqq_u8(left.val[0], right.val[0]), vceqq_u8(left.val[1], right.val[1]));
}

PV_INLINE pv_wide pv_wide_less(pv_wide bytes, uint8_t limit)
{
    int8x16_t limits = vreinterpretq_s8_u8(vdupq_n_u8(limit));
    return pv_wide_join(vcltq_s8(vreinterpretq_s8_u8(bytes.val[0]), limits),
                        vcltq_s8(vreinterpretq_s8_u8(bytes.val[1]), limits));
}

PV_INLINE pv_wide pv_wide_excess(pv_wide bytes, uint8_t limit)
{
    return pv_wide_join(vqsubq_u8(bytes.val[0], vdupq_n_u8(limit)), vqsubq_u8(bytes.val[1], vdupq_n_u8(limit)));
}

PV_INLINE pv_wide pv_wide_high_nibbles(pv_wide bytes)
{
    return pv_wide_join(vshrq_n_u8(bytes.val[0], 4), vshrq_n_u8(bytes.val[1], 4));
}

PV_INLINE pv_wide pv_wide_look_up(const uint8_t table[16], pv_wide bytes)
{
    pv_wide indexes = pv_wide_and(bytes, pv_wide_all(0x8f));
    return pv_wide_join(vqtbl1q_u8(vld1q_u8(table), indexes.val[0]), vqtbl1q_u8(vld1q_u8(table), indexes.val[1]));
}

PV_INLINE uint32_t pv_wide_mask(pv_wide bytes)
{
    return pv_bytes_mask_32(bytes.val[0], bytes.val[1]);
}

PV_INLINE pv_wide pv_wide_spread(uint32_t mask)
{
    return pv_wide_join(vcombine_u8(vdup_n_u8((uint8_t)mask), vdup_n_u8((uint8_t)(mask >> 8))),
                        vcombine_u8(vdup_n_u8((uint8_t)(mask >> 16)), vdup_n_u8((uint8_t)(mask >> 24))));
}

PV_INLINE void pv_wide_scatter(pv_wide bytes, const uint64_t order[4], char *const to[4])
{
    vst1_u8((uint8_t *)to[0], vtbl1_u8(vget_low_u8(bytes.val[0]), vcreate_u8(order[0])));
    vst1_u8((uint8_t *)to[1], vtbl1_u8(vget_high_u8(bytes.val[0]), vcreate_u8(order[1])));
    vst1_u8((uint8_t *)to[2], vtbl1_u8(vget_low_u8(bytes.val[1]), vcreate_u8(order[2])));
    vst1_u8((uint8_t *)to[3], vtbl1_u8(vget_high_u8(bytes.val[1]), vcreate_u8(order[3])));
}

#endif

#ifdef PV_WIDE
PV_WIDE PV_INLINE pv_wide pv_wide_are(pv_wide bytes, uint8_t byte)
{
    return pv_wide_equal(bytes, pv_wide_all(byte));
}

PV_WIDE PV_INLINE pv_wide pv_wide_at_most(pv_wide bytes, uint8_t limit)
{
    return pv_wide_are(pv_wide_excess(bytes, limit), 0);
}

/* The place of the first bit that is set in 128, found with no branch. */
PV_WIDE PV_INLINE size_t pv_wide_first(uint64_t early, uint64_t late)
{
    uint64_t is_late = !early;
    return pv_trailing_zeros(early | (late & (0 - is_late))) + 64 * is_late;
}

/* As pv_bytes_stops. */
PV_WIDE PV_INLINE pv_wide pv_wide_stops(pv_wide bytes)
{
    return pv_wide_or(pv_wide_less(pv_wide_xor(bytes, pv_wide_all(0x82)), 0x80 + '!'), pv_wide_are(bytes, '\\'));
}

/* The reverse of pv_wide_mask. */
PV_WIDE PV_INLINE pv_wide pv_wide_unmask(uint32_t mask)
{
    static const uint8_t bits[32] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128,
                                     1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    pv_wide own_bit = pv_wide_load((const char *)bits);
    return pv_wide_equal(pv_wide_and(pv_wide_spread(mask), own_bit), own_bit);
}
#endif

#endif

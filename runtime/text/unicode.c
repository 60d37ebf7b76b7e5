#include "runtime/text/unicode.h"

#include "runtime/base/wide.h"

bool pv_is_space(int32_t c)
{
    static const uint16_t others[] = {0x85, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff};
    if (c < 0x80)
        return c == ' ' || (c >= '\t' && c <= '\r');
    for (size_t i = 0; i < PV_COUNT(others); i++)
        if (c == others[i])
            return true;
    return c >= 0x2000 && c <= 0x200b;
}

int32_t pv_utf8_read(const char **at, const char *end)
{
    const char *next = *at;
    if (next == end)
        return PV_END;
    int32_t c = (uint8_t)*next++;
    *at = next;
    if (c < 0x80)
        return c;
    if (c < 0xc2 || c > 0xf4)
        return PV_INVALID;

    int more = c < 0xe0 ? 1 : c < 0xf0 ? 2 : 3;
    int32_t least = (int32_t)1 << (5 * more + 1); /* two bytes cannot be overlong once 0xc0 and 0xc1 are refused */
    for (c &= 0x3f >> more; more; more--) {
        if (next == end || (*next & 0xc0) != 0x80)
            return PV_INVALID;
        c = c << 6 | (*next++ & 0x3f);
    }
    if (c < least || c > 0x10ffff || (c >= 0xd800 && c <= 0xdfff))
        return PV_INVALID;
    *at = next;
    return c;
}

size_t pv_utf8_write(int32_t c, char *to)
{
    size_t length = c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i; i--, c >>= 6)
        to[i] = (char)(0x80 | (c & 0x3f));
    to[0] = (char)(length == 1 ? c : c | (0xf00 >> length));
    return length;
}

#ifdef PV_WIDE
/* Keiser and Lemire's method: three nibbles of each pair of bytes select a set of faults, and a fault that all three
 * share is real. The result is zero where all is well. Reads at[-3..32). */
PV_WIDE PV_INLINE pv_wide utf8_faults(const char *at)
{
    enum { SHORT = 1, LONG = 2, OVER3 = 4, LARGE = 8, SURROGATE = 16, OVER2 = 32, EDGE4 = 64, TAILS = 128 };
    enum { ANY = SHORT | LONG | TAILS, PAST = ANY | LARGE | EDGE4, TAIL = LONG | OVER2 | TAILS };
    /* clang-format off */
    static const uint8_t by_first_high[16] = {
        LONG, LONG, LONG, LONG, LONG, LONG, LONG, LONG, TAILS, TAILS, TAILS, TAILS,
        SHORT | OVER2, SHORT, SHORT | OVER3 | SURROGATE, SHORT | LARGE | EDGE4};
    static const uint8_t by_first_low[16] = {
        ANY | OVER2 | OVER3 | EDGE4, ANY | OVER2, ANY, ANY, ANY | LARGE, PAST, PAST, PAST,
        PAST, PAST, PAST, PAST, PAST, PAST | SURROGATE, PAST, PAST};
    static const uint8_t by_second_high[16] = {
        SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT, SHORT,
        TAIL | OVER3 | EDGE4, TAIL | OVER3 | LARGE, TAIL | SURROGATE | LARGE, TAIL | SURROGATE | LARGE,
        SHORT, SHORT, SHORT, SHORT};
    /* clang-format on */
    pv_wide first = pv_wide_load(at - 1);
    pv_wide faults = pv_wide_and(pv_wide_look_up(by_first_high, pv_wide_high_nibbles(first)),
                                 pv_wide_look_up(by_first_low, pv_wide_and(first, pv_wide_all(0x0f))));
    faults = pv_wide_and(faults, pv_wide_look_up(by_second_high, pv_wide_high_nibbles(pv_wide_load(at))));

    /* Two continuation bytes in a row are right exactly in the third and fourth place of a character. */
    pv_wide late = pv_wide_or(pv_wide_excess(pv_wide_load(at - 2), 0x60), pv_wide_excess(pv_wide_load(at - 3), 0x70));
    return pv_wide_xor(faults, pv_wide_and(late, pv_wide_all(TAILS)));
}

/* The text is at least 35 bytes long. */
PV_WIDE static bool is_utf8_wide(const char *at, const char *end)
{
    const uint8_t *last = (const uint8_t *)end - 1;
    if (last[0] >= 0xc0 || last[-1] >= 0xe0 || last[-2] >= 0xf0)
        return false;

    pv_wide faults = utf8_faults(end - 32);
    if ((at[0] | at[1] | at[2]) & 0x80) {
        char padded[35] = {0};
        memcpy(padded + 3, at, 32);
        faults = pv_wide_or(faults, utf8_faults(padded + 3));
    }
    for (at += 3; end - at > 32; at += 32)
        faults = pv_wide_or(faults, utf8_faults(at));
    return pv_wide_mask(pv_wide_are(faults, 0)) == UINT32_MAX;
}
#endif

const char *pv_utf8_check(const char *at, const char *end)
{
#ifdef PV_WIDE
    if (end - at >= 35 && pv_wide_is_available() && is_utf8_wide(at, end))
        return end;
#endif
    while (at != end) {
        const char *start = at;
        if (!PV_SMALL && end - at >= 16 && !pv_bytes_mask(pv_bytes_load(at)))
            at += 16;
        else if (pv_utf8_read(&at, end) == PV_INVALID)
            return start;
    }
    return end;
}

size_t pv_utf8_count(const char *text, size_t length)
{
    const uint64_t ones = PV_BYTES_OF(1);
    size_t tails = 0, i = 0;
    for (; !PV_SMALL && length - i >= 8; i += 8) {
        uint64_t word = pv_load_word(text + i);
        tails += (size_t)((word >> 7 & ~word >> 6 & ones) * ones >> 56);
    }
    for (; i < length; i++)
        tails += (text[i] & 0xc0) == 0x80;
    return length - tails;
}

const char *pv_skip_spaces(const char *at, const char *end)
{
    if (!PV_SMALL && at != end && (int8_t)*at > ' ')
        return at;
    for (const char *next = at; pv_is_space(pv_utf8_read(&next, end));)
        at = next;
    return at;
}

const char *pv_trim_end(const char *at, const char *end)
{
    while (end != at) {
        const char *last = end - 1;
        while (last != at && end - last < 3 && (*last & 0xc0) == 0x80)
            last--;
        if (pv_skip_spaces(last, end) != end)
            break;
        end = last;
    }
    return end;
}

bool pv_equal_ignoring_case(const char *left, const char *right, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (left[i] != right[i] && !(pv_is_letter(left[i]) && (left[i] ^ right[i]) == 0x20))
            return false;
    return true;
}

/* Dates and times (RFC 3339) and UUIDs (RFC 4122). */
#include "runtime/base/bytes.h"
#include "runtime/match/match.h"

enum { NOT_DIGITS = 100, MINUTES_A_DAY = 24 * 60 };

static int two_digits(const char *at)
{
    return pv_is_digit(at[0]) && pv_is_digit(at[1]) ? (at[0] - '0') * 10 + at[1] - '0' : NOT_DIGITS;
}

bool pv_is_date(const char *text, size_t length)
{
    static const uint8_t days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (length != 10 || text[4] != '-' || text[7] != '-')
        return false;
    int century = two_digits(text), year = two_digits(text + 2), month = two_digits(text + 5),
        day = two_digits(text + 8);
    bool is_leap = (year ? year : century) % 4 == 0;
    return century != NOT_DIGITS && year != NOT_DIGITS && month >= 1 && month <= 12 && day >= 1 &&
           day <= days[month - 1] + (month == 2 && is_leap);
}

/* Reads HH:MM as minutes, or gives -1. */
static int minutes_of(const char *at)
{
    int hour = two_digits(at), minute = two_digits(at + 3);
    return hour < 24 && at[2] == ':' && minute < 60 ? hour * 60 + minute : -1;
}

bool pv_is_time(const char *text, size_t length)
{
    if (length < 9 || length > PV_LONGEST_TIME || text[5] != ':')
        return false;
    const char *zone = text + 8, *end = text + length;
    if (*zone == '.') {
        for (zone++; zone != end && pv_is_digit(*zone);)
            zone++;
        if (zone == text + 9)
            return false;
    }
    int minutes = minutes_of(text), second = two_digits(text + 6), offset = -1;
    if (end - zone == 1 && (*zone | 0x20) == 'z')
        offset = 0;
    else if (end - zone == 6 && (*zone == '+' || *zone == '-'))
        offset = minutes_of(zone + 1);
    if (minutes < 0 || offset < 0)
        return false;
    /* A leap second ends a day in UTC. */
    return second < 60 || (second == 60 && (minutes + 1 + (*zone == '-' ? offset : -offset)) % MINUTES_A_DAY == 0);
}

bool pv_is_date_time(const char *text, size_t length)
{
    return length > 11 && length <= PV_LONGEST_TIME && pv_is_date(text, 10) && (text[10] | 0x20) == 't' &&
           pv_is_time(text + 11, length - 11);
}

/* Whether 16 bytes are hyphens where `hyphens` has a bit, and hexadecimal digits elsewhere. */
PV_INLINE bool is_hex_with_hyphens(const char *at, uint32_t hyphens)
{
    pv_bytes bytes = pv_bytes_load(at),
             folded = pv_bytes_xor(pv_bytes_or(bytes, pv_bytes_all(0x20)), pv_bytes_all(0x60));
    uint32_t letters = pv_bytes_mask(pv_bytes_at_most(folded, 6)) & ~pv_bytes_mask(pv_bytes_are(folded, 0));
    return ((letters | pv_bytes_mask(pv_bytes_digits(bytes))) == (0xffff ^ hyphens)) &&
           (pv_bytes_mask(pv_bytes_are(bytes, '-')) == hyphens);
}

bool pv_is_uuid(const char *text, size_t length)
{
    if (length != 36)
        return false;
    if (!PV_SMALL)
        return is_hex_with_hyphens(text, 0x2100) && is_hex_with_hyphens(text + 16, 0x84) &&
               is_hex_with_hyphens(text + 20, 0x8);
    for (size_t i = 0; i < length; i++)
        if (i >= 8 && i <= 23 && i % 5 == 3 ? text[i] != '-' : pv_hex_value(text[i]) < 0)
            return false;
    return true;
}

bool pv_match_short_format(const struct pv_matcher *matcher, const struct pv_token *text)
{
    char decoded[PV_LONGEST_TIME];
    size_t length = pv_token_copy(text, decoded, sizeof decoded);
    return length <= sizeof decoded && ((const struct pv_short_format *)matcher)->accepts(decoded, length);
}

/* Characters and UTF-8. */
#ifndef PV_UNICODE_H
#define PV_UNICODE_H

#include "runtime/base/memory.h"

/* What a reader gives in place of a code point. */
enum { PV_END = -1, PV_INVALID = -2 };

PV_INLINE bool pv_is_digit(int32_t c)
{
    return (uint32_t)c - '0' < 10;
}

PV_INLINE bool pv_is_lower(int32_t c)
{
    return (uint32_t)c - 'a' < 26;
}

PV_INLINE bool pv_is_letter(int32_t c)
{
    return pv_is_lower(c | 0x20);
}

PV_INLINE bool pv_is_json_space(int32_t c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* The value of a hexadecimal digit, or -1. */
PV_INLINE int pv_hex_value(int32_t c)
{
    if (pv_is_digit(c))
        return (int)(c - '0');
    return (uint32_t)(c | 0x20) - 'a' < 6 ? (int)((c | 0x20) - 'a' + 10) : -1;
}

/* Unicode's White_Space, with the byte order mark and the zero-width space. */
bool pv_is_space(int32_t c);

/* Reads one character and moves past it; past one byte for PV_INVALID. */
int32_t pv_utf8_read(const char **at, const char *end);

/* Writes one to four bytes and returns how many. */
size_t pv_utf8_write(int32_t c, char *to);

/* Returns the first byte that is not valid UTF-8, or `end`. */
const char *pv_utf8_check(const char *at, const char *end);

size_t pv_utf8_count(const char *text, size_t length);

/* Returns the first character that is not a space, or `end`. */
const char *pv_skip_spaces(const char *at, const char *end);

/* Returns the end of the text without its trailing spaces. */
const char *pv_trim_end(const char *at, const char *end);

bool pv_equal_ignoring_case(const char *left, const char *right, size_t length);

#endif

/* The values of literals. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "compiler/expr/syntax.h"

struct token integer_token(const char *text, int radix, enum pv_value_kind kind)
{
    errno = 0;
    unsigned long long magnitude = strtoull(text, NULL, radix);
    if (errno || (kind == PV_VALUE_INT && magnitude > UINT64_C(1) << 63))
        return (struct token){.kind = TOKEN_WRONG, .text = "this integer does not fit 64 bits"};
    return (struct token){.kind = TOKEN_LITERAL, .value = {(uint8_t)kind, {(int64_t)magnitude}}};
}

struct token double_token(const char *text)
{
    double real = strtod(text, NULL);
    if (isinf(real))
        return (struct token){.kind = TOKEN_WRONG, .text = "this number does not fit a double"};
    return (struct token){.kind = TOKEN_LITERAL, .value = {PV_VALUE_DOUBLE, {.real = real}}};
}

/* Each of these gives the character, or PV_INVALID. The closing quote stops them. */

static int32_t read_digits(const char **at, int count, int radix)
{
    int64_t code = 0;
    for (; count; count--) {
        int digit = pv_hex_value(*(*at)++);
        if (digit < 0 || digit >= radix)
            return PV_INVALID;
        code = code * radix + digit;
    }
    return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? PV_INVALID : (int32_t)code;
}

static int32_t read_escape(const char **at)
{
    static const char letters[] = "abfnrtv\\?\"'`", meanings[] = "\a\b\f\n\r\t\v\\?\"'`";
    if (**at >= '0' && **at <= '3')
        return read_digits(at, 3, 8);
    char letter = *(*at)++;
    if (strchr("xXuU", letter))
        return read_digits(at, letter == 'U' ? 8 : letter == 'u' ? 4 : 2, 16);
    const char *found = strchr(letters, letter);
    return found ? meanings[found - letters] : PV_INVALID;
}

struct token string_token(struct arena *arena, const char *at, const char *end, bool is_raw)
{
    struct buffer text = {.arena = arena};
    while (at != end) {
        if (*at++ != '\\' || is_raw) {
            buffer_add_char(&text, at[-1]);
            continue;
        }
        char bytes[4];
        int32_t c = read_escape(&at);
        if (c <= 0)
            return (struct token){.kind = TOKEN_WRONG,
                                  .text = c ? "this string has an unknown escape; in r\"...\" a backslash is only text"
                                            : "no string can hold U+0000"};
        buffer_add_bytes(&text, bytes, pv_utf8_write(c, bytes));
    }
    return (struct token){.kind = TOKEN_LITERAL, .value = {PV_VALUE_TEXT, {.text = {buffer_text(&text), text.length}}}};
}

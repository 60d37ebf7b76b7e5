#include "runtime/text/escape.h"

int32_t pv_read_unusual(struct pv_cursor *cursor)
{
    int32_t c = pv_utf8_read(&cursor->at, cursor->end);
    if (c == '\\' && cursor->nested) {
        cursor->nested = false;
        pv_read_escape(cursor, &c);
        cursor->nested = true;
    }
    return c;
}

/* The commands that begin with each letter, without it. A telltale ends in `!` and any other in `?`. */
static const char *tex_commands(int32_t letter)
{
    switch (letter) {
    case 'b':
        return "oxed!eta!inom!egin!";
    case 'f':
        return "rac!orall!";
    case 'n':
        return "abla!eq!otin?";
    case 'r':
        return "ight!ightarrow!ho!floor?ceil?angle?";
    default:
        return "imes!ext{!heta!o?an?au?op?ext?extbf?frac?ilde?riangle?herefore?";
    }
}

enum pv_escape pv_classify_control(int32_t letter, const char *rest, const char *end)
{
    bool runs_on = rest != end && pv_is_lower(*rest);
    for (const char *name = tex_commands(letter); runs_on && *name; name++) {
        const char *at = rest;
        for (; *name > '?' && at != end && *at == *name; at++)
            name++;
        if (*name <= '?' && (name[-1] == '{' || at == end || !pv_is_lower(*at)))
            return *name == '!' ? PV_ESCAPE_TELLTALE : PV_ESCAPE_COMMAND;
        while (*name > '?')
            name++;
    }
    if (letter == 'b' || letter == 'f')
        return PV_ESCAPE_COMMAND;
    return letter == 'n' && !runs_on ? PV_ESCAPE_BREAK : PV_ESCAPE_UNCLEAR;
}

static int32_t read_hex4(struct pv_cursor *cursor)
{
    int32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        int digit = pv_hex_value(pv_read(cursor));
        if (digit < 0)
            return PV_INVALID;
        unit = unit << 4 | digit;
    }
    return unit;
}

static int32_t read_code_point(struct pv_cursor *cursor)
{
    int32_t first = read_hex4(cursor);
    if (first < 0xd800 || first > 0xdfff)
        return first;
    if (first > 0xdbff || pv_read(cursor) != '\\' || pv_read(cursor) != 'u')
        return PV_INVALID;
    int32_t second = read_hex4(cursor);
    if (second < 0xdc00 || second > 0xdfff)
        return PV_INVALID;
    return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

/* After `\u`, a digit or a surrogate's first three digits can only be a code point; `\uparrow` is text. */
static bool must_be_code_point(struct pv_cursor cursor)
{
    return pv_is_digit(pv_look(&cursor)) || read_hex4(&cursor) >= 0;
}

static int32_t control_of(int32_t letter)
{
    return letter == 'n'   ? '\n'
           : letter == 't' ? '\t'
           : letter == 'r' ? '\r'
           : letter == 'b' ? '\b'
           : letter == 'f' ? '\f'
                           : 0;
}

enum pv_escape pv_read_escape(struct pv_cursor *cursor, int32_t *meaning)
{
    const char *start = cursor->at;
    int32_t c = pv_read(cursor);
    if ((*meaning = control_of(c)) != 0)
        return pv_classify_control(c, cursor->at, cursor->end);
    *meaning = c;
    if (c == '"')
        return PV_ESCAPE_QUOTE;
    if (c == '\'')
        return PV_ESCAPE_APOSTROPHE;
    if (c == '/')
        return PV_ESCAPE_CODE;
    if (c == '\\') {
        int32_t next = cursor->at != cursor->end ? *cursor->at : PV_END;
        return pv_is_letter(next) || next == '(' || next == ')' ? PV_ESCAPE_DOUBLED : PV_ESCAPE_BACKSLASH;
    }
    if (c == 'u' && must_be_code_point(*cursor)) {
        *meaning = read_code_point(cursor);
        return *meaning < 0 ? PV_ESCAPE_BROKEN : PV_ESCAPE_CODE;
    }
    cursor->at = start;
    *meaning = '\\';
    return PV_ESCAPE_STRAY;
}

bool pv_looks_like_path(const struct pv_cursor *inside)
{
    if (!pv_is_common_drive(inside->at, inside->end))
        return false;
    struct pv_cursor cursor = *inside;
    cursor.at += 2;
    return pv_read(&cursor) == '\\' && control_of(pv_read(&cursor)) && pv_is_lower(pv_read(&cursor));
}

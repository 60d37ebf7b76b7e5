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

/* The commands that begin with a letter, without it. A telltale ends in `!` and any other in `?`. */
static const char *tex_commands(int32_t letter)
{
    static const char rows[] = "frac!orall!\0"
                               "nabla!eq!otin?\0"
                               "times!ext{!heta!o?an?au?op?ext?extbf!frac?ilde?riangle?herefore!\0"
                               "boxed!eta!inom!egin!ar{!mod!\0"
                               "right!ightarrow!ho!floor?ceil?angle?";
    const char *row = rows;
    while (*row != letter)
        while (*row++)
            continue;
    return row + 1;
}

/* Rules most words out by the two letters after \n, \r or \t. */
PV_INLINE bool may_be_tex(int32_t letter, const char *rest, const char *end)
{
#define BIT(letter) (UINT32_C(1) << ((letter) - 'a'))
    static const uint32_t seconds[26] = {['a' - 'a'] = BIT('b') | BIT('n') | BIT('u'),
                                         ['c' - 'a'] = BIT('e'),
                                         ['e' - 'a'] = BIT('q') | BIT('x'),
                                         ['f' - 'a'] = BIT('l') | BIT('r'),
                                         ['h' - 'a'] = BIT('e') | BIT('o'),
                                         ['i' - 'a'] = BIT('g') | BIT('l') | BIT('m'),
                                         ['o' - 'a'] = BIT('p') | BIT('t'),
                                         ['r' - 'a'] = BIT('i')};
#undef BIT
    if (PV_SMALL || letter == 'b' || letter == 'f' || end - rest < 2 || !pv_is_lower(rest[1]))
        return true;
    return seconds[rest[0] - 'a'] >> (rest[1] - 'a') & 1;
}

enum pv_escape pv_classify_control(int32_t letter, const char *rest, const char *end)
{
    bool runs_on = rest != end && pv_is_lower(*rest);
    for (const char *name = runs_on && may_be_tex(letter, rest, end) ? tex_commands(letter) : NULL; name && *name;
         name++) {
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

/* `first` is the unit that was just read. */
static int32_t read_code_point(struct pv_cursor *cursor, int32_t first)
{
    if (first < 0xd800 || first > 0xdfff)
        return first;
    if (first > 0xdbff || pv_read(cursor) != '\\' || pv_read(cursor) != 'u')
        return PV_INVALID;
    int32_t second = read_hex4(cursor);
    if (second < 0xdc00 || second > 0xdfff)
        return PV_INVALID;
    return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

static PV_APART_FOR_SIZE int32_t control_of(int32_t letter)
{
    static const char controls[128] = {['n'] = '\n', ['t'] = '\t', ['r'] = '\r', ['b'] = '\b', ['f'] = '\f'};
    static const char pairs[] = "n\nt\tr\rb\bf\f";
    if (!PV_SMALL)
        return (uint32_t)letter < sizeof controls ? controls[letter] : 0;
    for (const char *pair = pairs; *pair; pair += 2)
        if (*pair == letter)
            return pair[1];
    return 0;
}

enum pv_escape pv_read_escape(struct pv_cursor *cursor, int32_t *meaning)
{
    const char *start = cursor->at;
    int32_t c = pv_read(cursor);
    if ((*meaning = control_of(c)) != 0)
        return pv_classify_control(c, cursor->at, cursor->end);
    *meaning = c;
    int32_t next = cursor->at != cursor->end ? (uint8_t)*cursor->at : PV_END;
    if (c == '"')
        return PV_ESCAPE_QUOTE;
    if (c == '\'')
        return PV_ESCAPE_APOSTROPHE;
    if (c == '/')
        return PV_ESCAPE_CODE;
    if (c == '\\')
        return pv_is_letter(next) || next == '(' || next == ')' ? PV_ESCAPE_DOUBLED : PV_ESCAPE_BACKSLASH;
    /* After `\u`, a digit or four hexadecimal ones can only be a code point; `\uparrow` is text. */
    if (c == 'u' && ((c = read_hex4(cursor)) >= 0 || pv_is_digit(next))) {
        *meaning = read_code_point(cursor, c);
        return *meaning < 0 ? PV_ESCAPE_BROKEN : PV_ESCAPE_CODE;
    }
    cursor->at = start;
    *meaning = '\\';
    return PV_ESCAPE_STRAY;
}

enum pv_path_start pv_path_start_of(const struct pv_cursor *inside)
{
    struct pv_cursor cursor = *inside;
    int32_t drive = pv_read(&cursor);
    if (!pv_is_letter(drive) || pv_read(&cursor) != ':' || pv_read(&cursor) != '\\')
        return PV_NO_DRIVE;
    int32_t letter = pv_read(&cursor);
    if (!pv_is_lower(pv_read(&cursor)))
        return letter == 'n' ? PV_NO_DRIVE : PV_DRIVE; /* `Q:\n1.` is a label and a line break */
    return drive >= 'C' && drive <= 'H' && control_of(letter) ? PV_DRIVE_LIKE_ESCAPE : PV_DRIVE;
}

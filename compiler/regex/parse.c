/* ECMA-262's pattern grammar with the `u` flag, and the leniencies that real schemas rely on: a lone brace or bracket
 * is itself, any punctuation may be escaped, and a group may be named as in Python. */
#include <stdlib.h>

#include "compiler/base/map.h"
#include "compiler/regex/syntax.h"

enum {
    MAX_PATTERN_BYTES = 100000,
    MAX_GROUP_DEPTH = 100,
    MAX_PROPERTY_USES = 200,
    MAX_REPEAT = 1000000,
    NO_CHARACTER = -1
};

struct pattern_parser {
    struct arena *arena;
    struct syntax *syntax;
    const char *at, *end;
    const char *problem;
    struct map properties; /* of range_array, by name */
    size_t property_uses;
    size_t word_behind; /* the index of the word set among the syntax's `behinds` */
};

static const struct range digit_ranges[] = {{'0', '9'}};
static const struct range word_ranges[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
static const struct range line_end_ranges[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
static const struct range space_ranges[] = {{'\t', '\r'},     {' ', ' '},       {0xa0, 0xa0},     {0x1680, 0x1680},
                                            {0x2000, 0x200a}, {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f},
                                            {0x3000, 0x3000}, {0xfeff, 0xfeff}};

static int32_t fail(struct pattern_parser *parser, const char *problem)
{
    if (!parser->problem)
        parser->problem = problem;
    parser->at = parser->end;
    return NO_CHARACTER;
}

static bool take(struct pattern_parser *parser, const char *text)
{
    size_t length = strlen(text);
    bool found = strncmp(parser->at, text, length) == 0;
    parser->at += found ? length : 0;
    return found;
}

static struct term *new_term(struct pattern_parser *parser, enum term_kind kind)
{
    struct term *term = NEW(parser->arena, struct term);
    term->kind = kind;
    return term;
}

/* `ranges` are ascending and apart. */
static void add_ranges(struct pattern_parser *parser, range_array *set, const struct range *ranges, size_t count,
                       bool negated)
{
    int32_t next = 0;
    for (size_t i = 0; i < count; next = ranges[i++].last + 1) {
        if (!negated)
            APPEND(parser->arena, *set, ranges[i]);
        else if (ranges[i].first > next)
            APPEND(parser->arena, *set, {next, ranges[i].first - 1});
    }
    if (negated && next <= LAST_CODE_POINT)
        APPEND(parser->arena, *set, {next, LAST_CODE_POINT});
}

static int compare_ranges(const void *left, const void *right)
{
    return ((const struct range *)left)->first - ((const struct range *)right)->first;
}

static struct term *new_set(struct pattern_parser *parser, range_array ranges, bool negated)
{
    size_t kept = 0;
    if (ranges.items)
        qsort(ranges.items, ranges.count, sizeof *ranges.items, compare_ranges);
    EACH (range, ranges) {
        if (!kept || range->first > ranges.items[kept - 1].last + 1)
            ranges.items[kept++] = *range;
        else if (range->last > ranges.items[kept - 1].last)
            ranges.items[kept - 1].last = range->last;
    }
    struct term *set = new_term(parser, TERM_SET);
    add_ranges(parser, &set->ranges, ranges.items, kept, negated);
    set->index = parser->syntax->sets.count;
    APPEND(parser->arena, parser->syntax->sets, set);
    return set;
}

static int32_t read_hex(struct pattern_parser *parser, size_t digits)
{
    int32_t value = 0;
    for (; digits; digits--, parser->at++) {
        if (pv_hex_value(*parser->at) < 0 || (value = value * 16 + pv_hex_value(*parser->at)) > LAST_CODE_POINT)
            return fail(parser, "an escape needs hexadecimal digits for a code point");
    }
    return value;
}

static int32_t read_unicode_escape(struct pattern_parser *parser)
{
    if (take(parser, "{")) {
        size_t digits = strcspn(parser->at, "}");
        int32_t c = read_hex(parser, digits ? digits : 1);
        return take(parser, "}") ? c : fail(parser, "`\\u{` is never closed");
    }
    int32_t first = read_hex(parser, 4);
    const char *after = parser->at;
    if (first >= 0xd800 && first < 0xdc00 && take(parser, "\\u") && *parser->at != '{') {
        int32_t second = read_hex(parser, 4);
        if (second >= 0xdc00 && second < 0xe000)
            return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
    }
    parser->at = parser->problem ? parser->end : after;
    return first;
}

static int32_t read_property(struct pattern_parser *parser, range_array *set, bool negated)
{
    const char *close = strchr(parser->at, '}');
    if (!close || !take(parser, "{"))
        return fail(parser, "`\\p` needs a name in braces, such as `\\p{L}`");
    if (++parser->property_uses > MAX_PROPERTY_USES)
        return fail(parser, "the pattern has too many `\\p` escapes");
    const char *name = arena_copy(parser->arena, parser->at, (size_t)(close - parser->at));
    range_array *ranges = map_find(&parser->properties, name);
    if (!ranges && !find_property(parser->arena, name, ranges = NEW(parser->arena, range_array)))
        return fail(parser, arena_format(parser->arena,
                                         "`\\p{%s}` is not supported; general categories such as `L` are", name));
    map_add(parser->arena, &parser->properties, name, ranges);
    add_ranges(parser, set, ranges->items, ranges->count, negated);
    parser->at = close + 1;
    return NO_CHARACTER;
}

/* Returns the character that an escape stands for, or adds its class to `set` and returns NO_CHARACTER. */
static int32_t read_escape(struct pattern_parser *parser, range_array *set)
{
    static const char controls[] = "btnvfr";
    int32_t c = pv_utf8_read(&parser->at, parser->end), lower = pv_is_letter(c) ? c | 0x20 : 0;
    if (c < 0)
        return fail(parser, "the pattern ends in a backslash");
    if (lower == 'd' || lower == 'w' || lower == 's') {
        add_ranges(parser, set,
                   lower == 'd'   ? digit_ranges
                   : lower == 'w' ? word_ranges
                                  : space_ranges,
                   lower == 'd'   ? COUNT(digit_ranges)
                   : lower == 'w' ? COUNT(word_ranges)
                                  : COUNT(space_ranges),
                   c != lower);
        return NO_CHARACTER;
    }
    if (pv_is_lower(c) && strchr(controls, c))
        return '\b' + (int32_t)(strchr(controls, c) - controls);
    if (c == 'x' || c == 'u')
        return c == 'x' ? read_hex(parser, 2) : read_unicode_escape(parser);
    if (c == 'c' && pv_is_letter(*parser->at))
        return *parser->at++ % 32;
    if (c == '0' && !pv_is_digit(*parser->at))
        return 0;
    if (pv_is_digit(c) || c == 'k')
        return fail(parser, "a back-reference cannot be matched in linear time");
    if (lower == 'p')
        return read_property(parser, set, c != lower);
    return lower ? fail(parser, arena_format(parser->arena, "`\\%c` is not an ECMA-262 escape", (char)c)) : c;
}

static int32_t read_character(struct pattern_parser *parser, range_array *set)
{
    return take(parser, "\\") ? read_escape(parser, set) : pv_utf8_read(&parser->at, parser->end);
}

static void add_character(struct pattern_parser *parser, range_array *set, int32_t c)
{
    if (c >= 0)
        APPEND(parser->arena, *set, {c, c});
}

static struct term *read_class(struct pattern_parser *parser)
{
    range_array set = {0};
    bool negated = take(parser, "^");
    while (parser->at != parser->end && *parser->at != ']') {
        int32_t first = read_character(parser, &set), last = NO_CHARACTER;
        if (first >= 0 && parser->at[0] == '-' && parser->at[1] != ']' && take(parser, "-") &&
            (last = read_character(parser, &set)) < 0)
            add_character(parser, &set, '-');
        if (last < 0)
            add_character(parser, &set, first);
        else if (last < first)
            fail(parser, "a range in `[ ]` is out of order");
        else
            APPEND(parser->arena, set, {first, last});
    }
    if (!take(parser, "]"))
        fail(parser, "a `[` is never closed");
    return new_set(parser, set, negated);
}

static struct term *read_choice(struct pattern_parser *parser, size_t depth);

static size_t add_behind(struct pattern_parser *parser, struct term *set)
{
    if (parser->syntax->behinds.count == MAX_BEHINDS)
        fail(parser, "the pattern has too many look-behinds");
    APPEND(parser->arena, parser->syntax->behinds, set);
    return parser->syntax->behinds.count - 1;
}

static struct term *new_look(struct pattern_parser *parser, enum term_kind kind, bool negated, struct term *inner)
{
    struct term *look = new_term(parser, kind);
    look->negated = negated;
    if (kind == TERM_AHEAD) {
        look->index = parser->syntax->aheads.count;
        APPEND(parser->arena, look->parts, inner);
        APPEND(parser->arena, parser->syntax->aheads, look);
        return look;
    }
    while ((inner->kind == TERM_CHOICE || inner->kind == TERM_SEQUENCE) && inner->parts.count == 1)
        inner = inner->parts.items[0];
    if (inner->kind != TERM_SET)
        fail(parser, "a look-behind is supported only for one character");
    look->index = add_behind(parser, inner);
    return look;
}

static struct term *read_group(struct pattern_parser *parser, size_t depth)
{
    enum term_kind kind = take(parser, "?=") || take(parser, "?!")     ? TERM_AHEAD
                          : take(parser, "?<=") || take(parser, "?<!") ? TERM_BEHIND
                                                                       : TERM_CHOICE;
    bool negated = parser->at[-1] == '!';
    if (kind == TERM_CHOICE && (take(parser, "?<") || take(parser, "?P<"))) {
        parser->at += strcspn(parser->at, ">");
        if (!take(parser, ">"))
            fail(parser, "a group's name is never closed");
    } else if (kind == TERM_CHOICE && !take(parser, "?:") && *parser->at == '?') {
        fail(parser, "inline flags and other `(?` groups are not supported");
    }
    if (depth == MAX_GROUP_DEPTH)
        fail(parser, "groups are nested too deeply");
    struct term *inner = parser->problem ? new_term(parser, TERM_SEQUENCE) : read_choice(parser, depth + 1);
    if (!take(parser, ")"))
        fail(parser, "a `(` is never closed");
    return kind == TERM_CHOICE ? inner : new_look(parser, kind, negated, inner);
}

static struct term *new_boundary(struct pattern_parser *parser, bool negated)
{
    if (!parser->syntax->word_set) {
        range_array ranges = {0};
        add_ranges(parser, &ranges, word_ranges, COUNT(word_ranges), false);
        struct term *set = new_set(parser, ranges, false);
        parser->syntax->word_set = set;
        parser->word_behind = add_behind(parser, set);
    }
    struct term *boundary = new_term(parser, TERM_BOUNDARY);
    boundary->negated = negated;
    boundary->index = parser->word_behind;
    return boundary;
}

static struct term *read_atom(struct pattern_parser *parser, size_t depth)
{
    range_array set = {0};
    if (take(parser, "("))
        return read_group(parser, depth);
    if (take(parser, "["))
        return read_class(parser);
    if (take(parser, "^") || take(parser, "$"))
        return new_term(parser, parser->at[-1] == '^' ? TERM_START : TERM_END);
    if (take(parser, "\\b") || take(parser, "\\B"))
        return new_boundary(parser, parser->at[-1] == 'B');
    if (take(parser, "."))
        add_ranges(parser, &set, line_end_ranges, COUNT(line_end_ranges), true);
    else if (strchr("*+?", *parser->at))
        fail(parser, arena_format(parser->arena, "`%c` has nothing to repeat", *parser->at));
    else
        add_character(parser, &set, read_character(parser, &set));
    return new_set(parser, set, false);
}

static uint32_t read_count(const char **at)
{
    uint32_t count = 0;
    for (; pv_is_digit(**at); ++*at)
        count = count < MAX_REPEAT ? count * 10 + (uint32_t)(**at - '0') : count;
    return count;
}

static bool read_quantifier(struct pattern_parser *parser, struct term *repeat)
{
    const char *at = parser->at;
    if (*at == '*' || *at == '+' || *at == '?') {
        repeat->min = *at == '+';
        repeat->max = *at == '?' ? 1 : REPEAT_FOREVER;
    } else if (*at++ == '{' && pv_is_digit(*at)) {
        repeat->min = repeat->max = read_count(&at);
        if (*at == ',')
            repeat->max = pv_is_digit(*++at) ? read_count(&at) : REPEAT_FOREVER;
        if (*at != '}')
            return false;
    } else {
        return false;
    }
    parser->at = at + 1;
    take(parser, "?"); /* laziness changes where a match ends, not whether there is one */
    if (repeat->min > repeat->max)
        fail(parser, "the counts in `{ }` are out of order");
    return true;
}

static struct term *read_choice(struct pattern_parser *parser, size_t depth)
{
    struct term *choice = new_term(parser, TERM_CHOICE);
    do {
        struct term *sequence = new_term(parser, TERM_SEQUENCE);
        while (parser->at != parser->end && *parser->at != '|' && *parser->at != ')') {
            struct term *atom = read_atom(parser, depth), *repeat = new_term(parser, TERM_REPEAT);
            APPEND(parser->arena, repeat->parts, atom);
            APPEND(parser->arena, sequence->parts, read_quantifier(parser, repeat) ? repeat : atom);
        }
        APPEND(parser->arena, choice->parts, sequence);
    } while (take(parser, "|"));
    return choice;
}

const char *parse_pattern(struct arena *arena, const char *text, struct syntax *syntax)
{
    struct pattern_parser parser = {.arena = arena, .syntax = syntax, .at = text, .end = strchr(text, '\0')};
    if (parser.end - text > MAX_PATTERN_BYTES)
        return "the pattern is over the limit of 100000 bytes";
    if (pv_utf8_check(text, parser.end) != parser.end)
        return "the pattern is not UTF-8";
    syntax->any = new_set(&parser, (range_array){0}, true);
    syntax->root = read_choice(&parser, 0);
    if (parser.at != parser.end)
        fail(&parser, "a `)` closes nothing");
    return parser.problem;
}

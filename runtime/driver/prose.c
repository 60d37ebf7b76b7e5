#include "runtime/driver/prose.h"

enum { LONGEST_KEY_BEHIND = 64 };

/* Returns what follows `text` if that comes next, in any letter case; or NULL. */
static const char *past_text(const char *at, const char *end, const char *text)
{
    for (; *text; at++, text++)
        if (at == end || !pv_equal_ignoring_case(at, text, 1))
            return NULL;
    return at;
}

PV_INLINE bool is_fence(const char *at, const char *end)
{
    return end - at >= 3 && at[0] == '`' && at[1] == '`' && at[2] == '`';
}

static bool follows_fence(const char *start, const char *at)
{
    return at - start >= 3 && is_fence(at - 3, at);
}

static const char *find_fence(const char *at, const char *end)
{
    while ((at = pv_find_byte(at, end, '`')) != NULL && !is_fence(at, end))
        at++;
    return at;
}

const char *pv_skip_reasoning(const char *at, const char *end, const char *marker)
{
    static const char closers[][13] = {"</think>", "</thinking>", "</thought>", "</reasoning>"};
    for (;; marker = NULL) {
        at = pv_skip_spaces(at, end);
        for (size_t i = 0; i < PV_COUNT(closers) && !marker && at != end && *at == '<'; i++)
            if (past_text(at + 1, end, closers[i] + 2))
                marker = closers[i];
        if (!marker || !*marker)
            return at;
        for (const char *next = at; !(at = past_text(next, end, marker));)
            if (next == end || !(next = PV_SMALL ? next + 1 : pv_find_byte(next + 1, end, *marker)))
                return NULL;
    }
}

bool pv_only_fence(struct pv_span *reply)
{
    const char *at = find_fence(reply->at, reply->end), *end = reply->end;
    if (!at)
        return false;
    while (at != end && *at == '`')
        at++;
    for (; !follows_fence(at, end); end--)
        if (end == at)
            return false;
    while (end[-1] == '`')
        end--;
    /* A word before the first line break names the language. */
    const char *name_end = at;
    while (pv_is_letter(*name_end))
        name_end++;
    if (pv_is_json_space(*name_end) && pv_find_byte(name_end, end, '\n'))
        at = name_end;
    reply->at = pv_skip_spaces(at, end);
    reply->end = end;
    return true;
}

bool pv_opens_value(const char *at, const char *end)
{
    struct pv_lexer lexer;
    if (!PV_SMALL && end - at > 1 && at[1] == '"')
        return true;
    pv_start_lexer(&lexer, at + 1, end, false);
    int32_t c = pv_skip_blank(&lexer.cursor, NULL);
    if (*at == '{' && c == '{') {
        lexer.cursor.at++;
        if ((c = pv_skip_blank(&lexer.cursor, NULL)) == '}')
            return false;
    }
    if (c == PV_END || c == *at + 2 || pv_closing_quote(c) || pv_comment_is_next(&lexer.cursor))
        return true;
    if (*at == '{')
        return pv_key_is_next(&lexer.cursor, NULL);
    return pv_is_digit(c) || pv_scan_value(&lexer, 0) || lexer.fault == PV_CODE_TRUNCATED;
}

/* Whether only the reply's start, or a fence and its language, comes before the value. */
PV_FLATTENED bool opens_block(const struct pv_setting *setting)
{
    const char *start = setting->reply.at, *text_end = pv_trim_end(start, setting->value.at), *word = text_end;
    while (word != start && text_end - word < 12 && (pv_is_letter(word[-1]) || pv_is_digit(word[-1])))
        word--;
    return text_end == start || follows_fence(start, word);
}

PV_FLATTENED bool closes_block(const struct pv_setting *setting)
{
    const char *end = setting->reply.end, *text = pv_skip_spaces(setting->value.end, end);
    return text == end || is_fence(text, end);
}

bool pv_stands_alone(const struct pv_setting *setting)
{
    return opens_block(setting) && closes_block(setting);
}

static bool is_on_own_lines(const struct pv_setting *setting)
{
    struct pv_span value = setting->value;
    const char *before = pv_trim_end(setting->reply.at, value.at);
    const char *after = pv_skip_spaces(value.end, setting->reply.end);
    bool starts_line = opens_block(setting) || pv_find_byte(before, value.at, '\n') || before[-1] == '>';
    bool ends_line = closes_block(setting) || pv_find_byte(value.end, after, '\n') || *after == '<' || *after == ']';
    return (starts_line && ends_line) || pv_find_byte(value.at, value.end, '\n');
}

/* Whether a colon comes before the value, on its line. */
static bool follows_colon(const struct pv_setting *setting)
{
    const char *start = setting->reply.at, *at = pv_trim_end(start, setting->value.at);
    if (opens_block(setting) || pv_find_byte(at, setting->value.at, '\n'))
        return false;
    while (at - start > 1 && (at[-1] == '`' || at[-1] == '*' || at[-1] == ' '))
        at--;
    return at[-1] == ':' || (at - start >= 3 && pv_same(at - 3, "\xef\xbc\x9a", 3));
}

/* Whether the brackets are a subscript, an operand, a Markdown link or an empty checkbox. */
static bool is_other_notation(const struct pv_setting *setting)
{
    const char *at = setting->value.at, *after = setting->value.end, *end = setting->reply.end;
    int32_t before = at == setting->reply.at ? ' ' : (uint8_t)at[-1];
    if (pv_is_letter(before) || pv_is_digit(before) || before == ')' || before == ']')
        return true;
    if (end - after > 1 && *after == '*' && pv_is_digit(after[1]))
        return true;
    return past_text(after, end, " * ") || past_text(after, end, " + ") || past_text(after, end, "(") ||
           past_text(at, end, "[ ] ");
}

unsigned pv_rank_list(const struct pv_setting *setting)
{
    struct pv_span value = setting->value;
    if (is_on_own_lines(setting))
        return PV_CANDIDATE;
    int32_t first = pv_look(&(struct pv_cursor){pv_skip_spaces(value.at + 1, value.end), value.end, false});
    bool holds_text = first == '{' || pv_closing_quote(first) || pv_find_byte(value.at, value.end, '"');
    bool may_be_answer = holds_text || follows_colon(setting);
    return may_be_answer && !is_other_notation(setting) ? PV_LIST_IN_SENTENCE : PV_LIST_IN_PASSING;
}

static bool follows_quoted_key(const char *start, const char *at)
{
    while (at != start && at[-1] == ' ')
        at--;
    return at - start >= 2 && at[-1] == ':' && at[-2] == '"';
}

/* Whether the text before `at` ends like a list's items or an object's members. */
static bool follows_entries(const char *start, const char *at, const struct pv_names *keys)
{
    if ((at = pv_trim_end(start, at)) == start)
        return false;
    if (at[-1] == ',' || (at[-1] | 0x20) == '}')
        return true;
    return pv_names_key(at - start > LONGEST_KEY_BEHIND ? at - LONGEST_KEY_BEHIND : start, at, keys, SIZE_MAX);
}

/* Whether one of `keys` and a colon come next. */
static bool named_key_is_next(const struct pv_cursor *cursor, const struct pv_names *keys)
{
    struct pv_token key;
    if (!keys || !pv_key_is_next(cursor, &key))
        return false;
    key.reading = PV_READ_JSON;
    return pv_find_name(keys, &key);
}

/* Whether a quote, or more members or items, come after what looked like the end. */
static bool goes_on(const char *at, const char *end, char opener, const struct pv_names *keys)
{
    struct pv_cursor after = {at, end, false};
    int32_t c = pv_skip_blank(&after, NULL);
    bool has_comma = c == ',';
    if (has_comma) {
        pv_read(&after);
        c = pv_skip_blank(&after, NULL);
    }
    bool is_in_list = has_comma && opener == '[';
    if (pv_closing_quote(c))
        return after.at == at || is_in_list || pv_key_is_next(&after, NULL);
    if (is_in_list)
        return pv_is_digit(c) || c == '-' || (c | 0x20) == '{';
    return has_comma && named_key_is_next(&after, keys);
}

/* Finds a closer that nothing opened, after a quote or a separator: the value ended before its real end. */
static const char *find_late_closer(const char *at, const char *end, char opener)
{
    for (bool holds_json = false; at != end && *at != opener && !is_fence(at, end); at++) {
        if (*at == opener + 2)
            return holds_json ? at : NULL;
        holds_json |= *at == '"' || *at == (opener == '{' ? ':' : ',');
    }
    return NULL;
}

const char *pv_find_fragment(const struct pv_setting *setting, const struct pv_names *keys, uint32_t *repairs)
{
    const char *start = setting->reply.at, *opener = setting->value.at;
    const char *after = setting->value.end, *end = setting->reply.end;
    if (follows_quoted_key(start, opener))
        return opener;
    if (!PV_SMALL && after == end)
        return NULL;
    for (const char *next; (next = pv_skip_spaces(after, end)) != end && (*next | 0x20) == '}'; after = next + 1)
        *repairs = PV_REPAIR_SURPLUS_CLOSER;

    if (*repairs && follows_entries(start, opener, keys))
        return opener; /* the closer is that of a container whose start is missing */
    if (goes_on(after, end, *opener, keys))
        return after;
    return !PV_SMALL && pv_find_bracket(setting->reply, after) == end ? NULL : find_late_closer(after, end, *opener);
}

/* Moves from a string's opening quote to its closing one, or to the last byte. */
static const char *rough_string_end(const char *at, const char *end)
{
    for (const char *quote = at; (quote = pv_find_byte(quote + 1, end, '"')) != NULL;) {
        const char *run = quote;
        while (run[-1] == '\\')
            run--;
        if ((quote - run) % 2 == 0)
            return quote;
    }
    return end - 1;
}

/* Moves toward the next bracket, double quote or backtick, but never to the end. */
PV_INLINE const char *near_structure(const char *at, const char *end)
{
    for (; end - at > 16; at += 16) {
        pv_bytes bytes = pv_bytes_load(at), folded = pv_bytes_or(bytes, pv_bytes_all(0x20));
        uint32_t found = pv_bytes_mask(pv_bytes_or(pv_bytes_or(pv_bytes_are(folded, '{'), pv_bytes_are(folded, '}')),
                                                   pv_bytes_or(pv_bytes_are(bytes, '"'), pv_bytes_are(bytes, '`'))));
        if (found)
            return at + pv_trailing_zeros(found);
    }
    return at;
}

const char *pv_recover(const struct pv_setting *setting)
{
    struct pv_span value = setting->value;
    const char *end = setting->reply.end;
    /* `[0, 1)` and the like are mathematics, which does not outlast its line. */
    bool is_bare = *value.at == '[';
    size_t depth = 0;
    for (const char *at = value.at; at != end; at++) {
        if (!PV_SMALL && !is_bare)
            at = near_structure(at, end);
        bool is_past = at >= value.end;
        if (is_past && ((*at == '\n' && is_bare) || is_fence(at, end)))
            return at;
        if (!is_past && (*at == '"' || *at == '{' || *at == '\n'))
            is_bare = false;
        if (*at == '"' && !is_bare)
            at = rough_string_end(at, end);
        else if ((*at | 0x20) == '{' || (*at == '(' && is_bare))
            depth++;
        else if (((*at | 0x20) == '}' || (*at == ')' && is_bare)) && (!depth || !--depth) && is_past)
            return at + 1;
    }
    return end;
}

bool pv_names_key(const char *at, const char *end, const struct pv_names *keys, size_t depth)
{
    size_t level = 0;
    for (struct pv_cursor text = {at, end, false}; text.at != end;) {
        char c = *text.at++;
        if (c == '"' && depth != SIZE_MAX)
            text.at = rough_string_end(text.at - 1, end) + 1;
        if ((c | 0x20) == '{')
            level++;
        else if ((c | 0x20) == '}' && level)
            level--;
        if (c == '{' || c == ',' || c == '\n' || c == '/') {
            pv_skip_blank(&text, NULL);
            if (level <= depth && named_key_is_next(&text, keys))
                return true;
        }
    }
    return false;
}

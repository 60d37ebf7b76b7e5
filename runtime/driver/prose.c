#include "runtime/driver/prose.h"

#include "runtime/base/sink.h"

static bool starts_with(const char *at, const char *end, const char *text, size_t length)
{
    return (size_t)(end - at) >= length && pv_equal_ignoring_case(at, text, length);
}

/* Finds text whose first character is no letter, or gives NULL. */
static const char *find_text(const char *at, const char *end, const char *text, size_t length)
{
    for (; at != end && (at = memchr(at, text[0], (size_t)(end - at))) != NULL; at++)
        if (starts_with(at, end, text, length))
            return at;
    return NULL;
}

static const char *find_fence(const char *at, const char *end)
{
    return find_text(at, end, "```", 3);
}

const char *pv_skip_reasoning(struct pv_span reply, const char *marker)
{
    static const char closers[][13] = {"</think>", "</thinking>", "</thought>", "</reasoning>"};
    const char *at = reply.at;
    for (;; marker = NULL) {
        at = pv_skip_spaces(at, reply.end);
        for (size_t i = 0; i < PV_COUNT(closers) && !marker && at != reply.end && *at == '<'; i++)
            if (starts_with(at + 1, reply.end, closers[i] + 2, pv_text_length(closers[i]) - 2))
                marker = closers[i];
        if (!marker || !*marker)
            return at;
        size_t length = pv_text_length(marker);
        if (!(at = find_text(at, reply.end, marker, length)))
            return NULL;
        at += length;
    }
}

bool pv_only_fence(struct pv_span *reply)
{
    const char *at = find_fence(reply->at, reply->end), *end = reply->end;
    if (!at)
        return false;
    while (at != end && *at == '`')
        at++;
    const char *name_end = at;
    while (name_end != end && pv_is_letter(*name_end))
        name_end++;
    while (end - at >= 3 && memcmp(end - 3, "```", 3) != 0)
        end--;
    if (end - at < 3)
        return false;
    while (end != at && end[-1] == '`')
        end--;
    /* A word before the first line break names the language. */
    if (name_end < end && pv_is_json_space(*name_end) && memchr(name_end, '\n', (size_t)(end - name_end)))
        at = name_end;
    reply->at = pv_skip_spaces(at, end);
    reply->end = pv_trim_end(reply->at, end);
    return true;
}

bool pv_opens_value(const char *at, const char *end)
{
    struct pv_lexer lexer = pv_lexer_of(at + 1, end, false);
    uint32_t repairs = 0;
    int32_t c = pv_skip_blank(&lexer.cursor, &repairs);
    if (*at == '{' && c == '{') {
        lexer.cursor.at++;
        if ((c = pv_skip_blank(&lexer.cursor, &repairs)) == '}')
            return false;
    }
    const char *next = lexer.cursor.at;
    if (c == PV_END || c == *at + 2 || pv_closing_quote(c) || starts_with(next, end, "//", 2) ||
        starts_with(next, end, "/*", 2) || starts_with(next, end, "# ", 2))
        return true;
    if (*at == '{')
        return pv_key_is_next(lexer.cursor, &lexer.token);
    return pv_is_digit(c) || pv_scan_value(&lexer, 0) || lexer.fault == PV_CODE_TRUNCATED;
}

/* What bounds a value on one side. */
enum edge { EDGE_WORD, EDGE_COLON, EDGE_LINE, EDGE_BLOCK };

static enum edge edge_before(const char *start, const char *at)
{
    const char *text_end = pv_trim_end(start, at), *word = text_end;
    while (word != start && text_end - word < 12 && (pv_is_letter(word[-1]) || pv_is_digit(word[-1])))
        word--;
    if (text_end == start || (word - start >= 3 && memcmp(word - 3, "```", 3) == 0))
        return EDGE_BLOCK;
    if (memchr(text_end, '\n', (size_t)(at - text_end)) || text_end[-1] == '>')
        return EDGE_LINE;
    while (text_end - start > 1 && (text_end[-1] == '`' || text_end[-1] == '*' || text_end[-1] == ' '))
        text_end--;
    bool is_full_width = text_end - start >= 3 && memcmp(text_end - 3, "\xef\xbc\x9a", 3) == 0;
    return text_end[-1] == ':' || is_full_width ? EDGE_COLON : EDGE_WORD;
}

static enum edge edge_after(const char *at, const char *end)
{
    const char *text = pv_skip_spaces(at, end);
    if (text == end || starts_with(text, end, "```", 3))
        return EDGE_BLOCK;
    return memchr(at, '\n', (size_t)(text - at)) || *text == '<' || *text == ']' ? EDGE_LINE : EDGE_WORD;
}

enum pv_setting pv_setting_of(struct pv_span reply, struct pv_span value)
{
    enum edge before = edge_before(reply.at, value.at), after = edge_after(value.end, reply.end);
    if (before == EDGE_BLOCK && after == EDGE_BLOCK)
        return PV_ALONE;
    if ((before >= EDGE_LINE && after >= EDGE_LINE) || memchr(value.at, '\n', (size_t)(value.end - value.at)))
        return PV_ON_OWN_LINES;
    return before == EDGE_COLON ? PV_AFTER_COLON : PV_IN_SENTENCE;
}

static bool follows_quoted_key(const char *start, const char *at)
{
    while (at != start && at[-1] == ' ')
        at--;
    return at - start >= 2 && at[-1] == ':' && at[-2] == '"';
}

/* Whether more members or items come after what looked like the end. */
static bool goes_on(struct pv_cursor after, char opener, const struct pv_names *keys)
{
    struct pv_token key;
    uint32_t repairs = 0;
    bool has_comma = pv_skip_blank(&after, &repairs) == ',';
    if (has_comma)
        pv_read(&after);
    int32_t c = pv_skip_blank(&after, &repairs);
    if (pv_closing_quote(c))
        return (has_comma && opener == '[') || pv_key_is_next(after, &key);
    if (has_comma && opener == '[')
        return pv_is_digit(c) || c == '-' || c == '{';
    return has_comma && keys && pv_key_is_next(after, &key) && pv_find_name(keys, &key);
}

const char *pv_find_fragment(struct pv_span reply, struct pv_span value, const struct pv_names *keys, uint32_t *repairs)
{
    if (follows_quoted_key(reply.at, value.at))
        return value.at;
    struct pv_cursor after = {value.end, reply.end, false};
    for (const char *next; (next = pv_skip_spaces(after.at, reply.end)) != reply.end && (*next | 0x20) == '}';) {
        *repairs |= PV_REPAIR_SURPLUS_CLOSER;
        after.at = next + 1;
    }
    if (pv_closing_quote(pv_look(&after)) || goes_on(after, *value.at, keys))
        return after.at;

    /* A closer that nothing opened, after a quote: the value ended inside one of its own strings. */
    const char *bracket = pv_find_bracket(reply, after.at);
    bool is_stray = bracket != reply.end && *bracket == *value.at + 2;
    return is_stray && memchr(after.at, '"', (size_t)(bracket - after.at)) && !find_fence(after.at, bracket) ? bracket
                                                                                                             : NULL;
}

/* Moves from a string's opening quote to its closing one, or to the last byte. */
static const char *rough_string_end(const char *at, const char *end)
{
    for (const char *quote = at; (quote = memchr(quote + 1, '"', (size_t)(end - quote - 1))) != NULL;) {
        const char *run = quote;
        while (run[-1] == '\\')
            run--;
        if ((quote - run) % 2 == 0)
            return quote;
    }
    return end - 1;
}

const char *pv_recover(struct pv_span value, const char *end)
{
    /* `[0, 1)` and the like are mathematics, which does not outlast its line. */
    bool is_bare = *value.at == '[';
    size_t depth = 0;
    for (const char *at = value.at; at != end; at++) {
        bool is_past = at >= value.end;
        if (is_past && ((*at == '\n' && is_bare) || starts_with(at, end, "```", 3)))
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

bool pv_names_key(struct pv_span value, const struct pv_names *keys, size_t depth)
{
    size_t level = 0;
    bool is_key_place = false;
    for (const char *at = value.at; at != value.end; at++) {
        struct pv_token key;
        if (is_key_place && !pv_is_json_space(*at)) {
            is_key_place = false;
            if (level <= depth && pv_key_is_next((struct pv_cursor){at, value.end, false}, &key)) {
                key.reading = PV_READ_JSON;
                if (pv_find_name(keys, &key))
                    return true;
            }
        }
        if (*at == '"' && depth != SIZE_MAX)
            at = rough_string_end(at, value.end);
        level += (size_t)((*at | 0x20) == '{') - (size_t)((*at | 0x20) == '}' && level);
        is_key_place |= *at == '{' || *at == ',' || *at == '\n' || *at == '/';
    }
    return false;
}

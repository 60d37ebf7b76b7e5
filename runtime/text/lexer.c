#include "runtime/text/lexer.h"

#include "runtime/number/decimal.h"

enum { ELLIPSIS = 0x2026, FULL_WIDTH_COMMA = 0xff0c, FULL_WIDTH_COLON = 0xff1a, LONGEST_KEY_AHEAD = 256 };

bool pv_fail(struct pv_lexer *lexer, enum pv_code code)
{
    if (!lexer->fault)
        lexer->fault = lexer->cursor.at == lexer->cursor.end && code < PV_CODE_BACKSLASH ? PV_CODE_TRUNCATED : code;
    return false;
}

bool pv_note_repair(struct pv_lexer *lexer, uint32_t repair)
{
    if (lexer->strict)
        return pv_fail(lexer, PV_CODE_NOT_STRICT);
    lexer->repairs |= repair;
    return true;
}

int32_t pv_skip_blank(struct pv_cursor *cursor, uint32_t *repairs)
{
    uint32_t found = 0;
    const char *at;
    int32_t c;
    for (;;) {
        at = cursor->at;
        if (pv_is_json_space(c = pv_read(cursor)))
            continue;
        if (c == '\\' ? pv_read(cursor) != 'n' : !pv_is_space(c))
            break;
        found = PV_REPAIR_ODD_SPACE;
    }
    cursor->at = at;
    if (c == FULL_WIDTH_COMMA || c == FULL_WIDTH_COLON) {
        found |= PV_REPAIR_FULL_WIDTH;
        c -= FULL_WIDTH_COMMA - ',';
    }
    if (repairs)
        *repairs |= found;
    return c;
}

bool pv_comment_is_next(const struct pv_cursor *cursor)
{
    struct pv_cursor ahead = *cursor;
    int32_t first = pv_read(&ahead), second = pv_read(&ahead);
    return first == '/' ? second == '/' || second == '*' : first == '#' && second == ' ';
}

/* Moves past a comment, or gives false: with a fault, or with the cursor where it was. */
static bool skip_comment(struct pv_lexer *lexer)
{
    struct pv_cursor *cursor = &lexer->cursor;
    const char *start = cursor->at;
    bool is_comment = pv_comment_is_next(cursor);
    pv_read(cursor);
    int32_t mark = pv_read(cursor);
    if (!is_comment && mark != PV_END) { /* the text may be cut off in the mark */
        cursor->at = start;
        return false;
    }
    /* `10 // 2` is Python's division as much as a comment, and `// ...` stands for entries that were left out. */
    bool may_divide = mark == '/' && lexer->token.kind == PV_TOKEN_NUMBER;
    for (int32_t previous = 0, c; (c = pv_read(cursor)) != PV_END; previous = c) {
        if (mark == '*' ? previous == '*' && c == '/' : c == '\n' || c == '\r')
            break;
        if ((may_divide && (pv_is_digit(c) || c == '(')) || c == ELLIPSIS || (c == '.' && previous == '.'))
            return pv_fail(lexer, PV_CODE_EXPECTED_VALUE);
        may_divide &= c == ' ';
    }
    return true;
}

int32_t pv_peek_unusual(struct pv_lexer *lexer)
{
    const char *start = lexer->cursor.at;
    uint32_t repairs = 0;
    int32_t c;
    while (((c = pv_skip_blank(&lexer->cursor, &repairs)) == '/' || c == '#') && skip_comment(lexer))
        repairs |= PV_REPAIR_COMMENT;
    if (repairs && lexer->strict) {
        while (pv_is_json_space(*start))
            start++;
        lexer->cursor.at = start;
    }
    return !repairs || pv_note_repair(lexer, repairs) ? c : PV_INVALID;
}

bool pv_take_token(struct pv_lexer *lexer, uint8_t kind, const char *end)
{
    struct pv_token *token = memset(&lexer->token, 0, sizeof *token);
    token->kind = kind;
    token->start = token->inside.at = lexer->cursor.at;
    token->inside.end = lexer->cursor.at = end;
    return true;
}

static bool take_bracket(struct pv_lexer *lexer)
{
    const char *start = lexer->cursor.at;
    uint8_t kind = (uint8_t)pv_read(&lexer->cursor);
    const char *end = lexer->cursor.at;
    lexer->cursor.at = start;
    return pv_take_token(lexer, kind, end);
}

static PV_APART_FOR_SIZE bool is_ascii_word_character(int32_t c)
{
    return pv_is_letter(c) || pv_is_digit(c) || c == '_' || c == '-' || c == '$';
}

static bool is_word_character(int32_t c)
{
    if (c < 0x80)
        return is_ascii_word_character(c);
    return !pv_is_space(c) && !pv_closing_quote(c) && c != FULL_WIDTH_COMMA && c != FULL_WIDTH_COLON;
}

static const char *end_of_word(const struct pv_cursor *cursor)
{
    const char *at = cursor->at;
    for (const char *next = at; is_word_character(pv_utf8_read(&next, cursor->end));)
        at = next;
    return at;
}

static bool scan_literal(struct pv_lexer *lexer)
{
    static const char spellings[][6] = {"true", "True", "false", "False", "null", "None"};
    const char *at = lexer->cursor.at, *end = end_of_word(&lexer->cursor);
    size_t length = (size_t)(end - at);
    for (unsigned i = 0; i < PV_COUNT(spellings) && length && length < sizeof spellings[0]; i++) {
        if (!pv_same(at, spellings[i], length))
            continue;
        if (!spellings[i][length])
            return (i % 2 == 0 || pv_note_repair(lexer, PV_REPAIR_PYTHON_LITERAL)) &&
                   pv_take_token(lexer, (uint8_t)(PV_TOKEN_TRUE + i / 2), end);
        if (end == lexer->cursor.end)
            lexer->cursor.at = end;
    }
    return pv_fail(lexer, PV_CODE_EXPECTED_VALUE);
}

static bool scan_number(struct pv_lexer *lexer)
{
    const char *at = lexer->cursor.at, *end = lexer->cursor.end;
    bool is_whole = pv_skip_number(&at, end);
    if (is_whole && (at == end || !(*at == '.' || is_ascii_word_character(*at))))
        return pv_take_token(lexer, PV_TOKEN_NUMBER, at);
    if (at == end)
        lexer->cursor.at = end;
    return pv_fail(lexer, PV_CODE_BAD_NUMBER);
}

static PV_APART_FOR_SPEED bool scan_other_value(struct pv_lexer *lexer, unsigned options)
{
    int32_t c = pv_peek(lexer);
    if (c == '{' || c == '[')
        return take_bracket(lexer);
    if (pv_is_digit(c) || c == '-')
        return scan_number(lexer);
    if (pv_closing_quote(c))
        return pv_scan_string(lexer, options);
    return !lexer->fault && scan_literal(lexer);
}

/* Moves past one space, and says whether `c` is next. */
PV_INLINE bool is_plainly_next(struct pv_cursor *cursor, char c)
{
    if (PV_SMALL || cursor->end - cursor->at < 2)
        return false;
    if (*cursor->at == ' ')
        cursor->at++;
    return *cursor->at == c;
}

bool pv_scan_value(struct pv_lexer *lexer, unsigned options)
{
    return is_plainly_next(&lexer->cursor, '"') ? pv_scan_string(lexer, options) : scan_other_value(lexer, options);
}

bool pv_key_is_next(const struct pv_cursor *cursor, struct pv_token *key)
{
    struct pv_cursor ahead = *cursor;
    int32_t closer = pv_closing_quote(pv_skip_blank(&ahead, NULL)), c;
    if (ahead.end - ahead.at > LONGEST_KEY_AHEAD)
        ahead.end = ahead.at + LONGEST_KEY_AHEAD;
    if (closer)
        pv_read(&ahead);
    const char *start = ahead.at, *end;
    if (closer) {
        do {
            end = ahead.at;
            if ((c = pv_read(&ahead)) == PV_END || c == '\n')
                return false;
        } while (c != closer);
    } else if ((end = ahead.at = end_of_word(&ahead)) == start) {
        return false;
    }
    if (key) {
        key->reading = PV_READ_VERBATIM;
        key->inside = (struct pv_cursor){start, end, ahead.nested};
    }
    return pv_skip_blank(&ahead, NULL) == ':';
}

/* Reads the comma before a container's next entry and returns the entry's first character, or 0 at the closer or a
 * fault. */
PV_INLINE int32_t next_entry(struct pv_lexer *lexer, int32_t opener, int32_t closer)
{
    uint8_t previous = lexer->token.kind;
    int32_t c = pv_peek(lexer);
    if (previous != opener && c == ',') {
        const char *comma = lexer->cursor.at;
        pv_read(&lexer->cursor);
        lexer->token.kind = PV_TOKEN_NONE;
        if ((c = pv_peek(lexer)) == closer && !pv_note_repair(lexer, PV_REPAIR_TRAILING_COMMA))
            lexer->cursor.at = comma;
    } else if (previous != opener && c != closer) {
        if (opener == '{' ? pv_key_is_next(&lexer->cursor, NULL) : previous == '}' && c == '{')
            pv_note_repair(lexer, PV_REPAIR_MISSING_COMMA);
        else
            pv_fail(lexer, PV_CODE_EXPECTED_COMMA);
    }
    if (lexer->fault)
        return 0;
    if (c != closer)
        return c ? c : PV_INVALID;
    take_bracket(lexer);
    return 0;
}

static bool scan_bare_key(struct pv_lexer *lexer)
{
    const char *end = end_of_word(&lexer->cursor);
    if (end == lexer->cursor.at)
        return pv_fail(lexer, PV_CODE_EXPECTED_KEY);
    return pv_note_repair(lexer, PV_REPAIR_MISSING_QUOTES) && pv_take_token(lexer, PV_TOKEN_STRING, end);
}

bool pv_next_member(struct pv_lexer *lexer)
{
    int32_t c = next_entry(lexer, '{', '}');
    if (!c || !(pv_closing_quote(c) ? pv_scan_string(lexer, PV_BACKSLASHES_JSON) : scan_bare_key(lexer)))
        return false;
    if (pv_peek(lexer) != ':')
        return pv_fail(lexer, PV_CODE_EXPECTED_COLON);
    pv_read(&lexer->cursor);
    return true;
}

bool pv_next_item(struct pv_lexer *lexer)
{
    return next_entry(lexer, '[', ']') != 0;
}

static void visit(struct pv_visitor *visitor, char separator, const struct pv_lexer *lexer)
{
    if (visitor)
        visitor->visit(visitor, separator, &lexer->token);
}

bool pv_walk(struct pv_lexer *lexer, uint8_t *levels, size_t depth, struct pv_visitor *visitor)
{
    size_t level = 0;
    char separator = 0;
    do {
        visit(visitor, separator, lexer);
        separator = ',';
        if (lexer->token.kind == '{' || lexer->token.kind == '[') {
            if (level == depth)
                return pv_fail(lexer, PV_CODE_TOO_DEEP);
            unsigned below = level % 8 ? levels[level / 8] & ((1U << level % 8) - 1) : 0;
            levels[level / 8] = (uint8_t)(below | (unsigned)(lexer->token.kind == '{') << level % 8);
            level++;
            separator = 0;
        }
        for (;; level--, separator = ',') {
            if (!level)
                return true;
            bool in_object = levels[(level - 1) / 8] >> (level - 1) % 8 & 1;
            if (in_object && pv_next_member(lexer)) {
                visit(visitor, separator, lexer);
                separator = ':';
                break;
            }
            if (!in_object && pv_next_item(lexer))
                break;
            if (lexer->fault)
                return false;
            visit(visitor, 0, lexer);
        }
    } while (pv_scan_value(lexer, PV_BACKSLASHES_AUTO));
    return false;
}

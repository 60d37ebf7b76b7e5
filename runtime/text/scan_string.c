/* Finds where a string ends and decides what its backslashes mean. Decoding is in pieces.c. */
#include "runtime/base/bytes.h"
#include "runtime/text/lexer.h"

enum { LEFT_SINGLE = 0x2018, RIGHT_SINGLE = 0x2019, LEFT_DOUBLE = 0x201c, RIGHT_DOUBLE = 0x201d, LOW_DOUBLE = 0x201e };

/* What a string holds, beside the bits of enum pv_escape. */
enum { HOLDS_NON_ASCII = 1 << 12, HOLDS_BREAK_NO_PATH_HAS = 1 << 13, ANY_ESCAPE = (1 << 11) - 1 };

int32_t pv_closing_quote(int32_t c)
{
    if (c == '"' || c == '\'')
        return c;
    return c == LEFT_DOUBLE || c == LEFT_SINGLE ? c + 1 : 0;
}

PV_INLINE const char *past_plain_ascii(const char *at, const char *end)
{
    while (at != end && (int8_t)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return at;
}

/* Moves toward the next quote, backslash or control character; past raw line breaks too, where they are repaired. */
PV_INLINE void skip_plain_text(struct pv_lexer *lexer, unsigned *held)
{
    const char *at = lexer->cursor.at, *end = lexer->cursor.end;
    pv_bytes seen = pv_bytes_all(0);
    uint32_t passed = lexer->strict ? 0 : UINT32_MAX, passed_breaks = 0, stops = 0;
    for (; end - at >= 32; at += 32) {
        pv_bytes first = pv_bytes_load(at), second = pv_bytes_load(at + 16);
        uint32_t breaks = pv_bytes_mask_32(pv_bytes_are(first, '\n'), pv_bytes_are(second, '\n')) & passed;
        stops = pv_stops_in_32(at) ^ breaks;
        seen = pv_bytes_or(seen, pv_bytes_or(first, second));
        passed_breaks |= breaks & (stops ^ (stops - 1));
        if (stops) {
            at += pv_trailing_zeros(stops);
            break;
        }
    }
    if (!stops)
        at = past_plain_ascii(at, end);
    *held |= pv_bytes_mask(seen) ? HOLDS_NON_ASCII : 0;
    lexer->repairs |= passed_breaks ? PV_REPAIR_RAW_CONTROL : 0;
    lexer->cursor.at = at;
}

PV_INLINE bool scan_escape(struct pv_lexer *lexer, const char *backslash, int32_t closer, unsigned *held)
{
    struct pv_cursor *cursor = &lexer->cursor;
    int32_t meaning;
    enum pv_escape escape = pv_read_escape(cursor, &meaning);
    int32_t next = cursor->at != cursor->end ? (uint8_t)*cursor->at : PV_END;
    *held |= (unsigned)escape;
    lexer->token.holds_nul |= meaning == 0;
    if (escape == PV_ESCAPE_BREAK && !pv_is_digit(next))
        *held |= HOLDS_BREAK_NO_PATH_HAS;
    if (next == PV_END)
        return pv_fail(lexer, PV_CODE_TRUNCATED);

    bool is_apostrophe = escape == PV_ESCAPE_APOSTROPHE;
    bool is_misplaced = is_apostrophe && closer != '\'' && !(pv_is_letter(backslash[-1]) && pv_is_letter(next));
    /* Between single quotes, `\xe9` is as likely to be Python's escape as text. */
    bool is_refused_stray = escape == PV_ESCAPE_STRAY && (lexer->strict || (closer == '\'' && next == 'x'));
    if (escape == PV_ESCAPE_BROKEN || is_misplaced || is_refused_stray || (lexer->strict && is_apostrophe)) {
        cursor->at = backslash;
        return pv_fail(lexer, PV_CODE_BAD_ESCAPE);
    }
    lexer->repairs |= is_apostrophe ? PV_REPAIR_ESCAPED_APOSTROPHE : 0;
    return true;
}

/* Reads up to and including the next unescaped `closer`. */
PV_INLINE bool scan_to_quote(struct pv_lexer *lexer, int32_t closer, unsigned *held)
{
    struct pv_cursor *cursor = &lexer->cursor;
    for (size_t open_pairs = 0;;) {
        if (!PV_SMALL && closer == '"')
            skip_plain_text(lexer, held);
        const char *at = cursor->at;
        int32_t c = pv_read(cursor);
        if (c == closer && !open_pairs--) {
            lexer->token.inside.end = at;
            return true;
        }
        if (c == '\\') {
            if (!scan_escape(lexer, at, closer, held))
                return false;
        } else if (c == PV_INVALID) {
            *held |= HOLDS_NON_ASCII; /* a fault only if the string turns out not to be cut off */
        } else if (c < ' ' && (lexer->strict || !pv_is_json_space(c))) {
            cursor->at = at;
            return pv_fail(lexer, PV_CODE_CONTROL_CHARACTER);
        } else if (c < ' ') {
            lexer->repairs |= PV_REPAIR_RAW_CONTROL;
        } else if (closer > 0x7f && c == '"') {
            /* It may be the closing quote, in which case going on would swallow other members. */
            cursor->at = at;
            return pv_fail(lexer, PV_CODE_INNER_QUOTE);
        } else if (closer > 0x7f && c == closer - 1) {
            open_pairs++;
        }
    }
}

/* Whether what follows a quote is what follows any sound member. */
PV_INLINE bool plainly_ends_member(const char *at, const char *end)
{
    bool has_comma = at != end && *at == ',';
    for (at += has_comma; at != end && (*at == ' ' || *at == '\n');)
        at++;
    return at != end && *at == (has_comma ? '"' : '}');
}

enum quote_role { ENDS_STRING, ENDS_OR_NOTHING, MAY_OPEN, MAY_CLOSE };

/* What the text after a quote lets that quote be. */
static PV_APART_FOR_SIZE enum quote_role role_of_quote(const struct pv_cursor *cursor, bool is_first)
{
    struct pv_cursor after = *cursor;
    uint32_t repairs = 0;
    int32_t c = pv_skip_blank(&after, &repairs);
    bool has_comma = c == ',', is_spaced = after.at != cursor->at;
    if (has_comma) {
        pv_read(&after);
        c = pv_skip_blank(&after, NULL);
    }
    if (c == '}' || c == PV_END)
        return ENDS_STRING;
    if (has_comma) {
        if ((is_first && c == '"') || pv_key_is_next(&after, NULL))
            return ENDS_STRING;
        return c == '/' || c == '#' ? ENDS_OR_NOTHING : MAY_CLOSE;
    }
    bool is_break = is_spaced && (repairs || pv_find_byte(cursor->at, after.at, '\n') || *cursor->at == '\\');
    if (c == ':' || is_break || pv_comment_is_next(&after) || ((is_spaced || c == '"') && pv_key_is_next(&after, NULL)))
        return ENDS_OR_NOTHING;
    return is_spaced || c == ']' ? MAY_CLOSE : MAY_OPEN;
}

/* Whether a curly pair opens in the token after `from`, and is still open at its end. */
static PV_APART_FOR_SIZE bool is_curly_pair_open(const struct pv_token *token, const char *from)
{
    struct pv_cursor text = token->inside;
    bool is_open = false;
    text.at = from;
    for (int32_t c; (c = pv_read(&text)) != PV_END;)
        if (c >= LEFT_DOUBLE && c <= LOW_DOUBLE)
            is_open = c == LOW_DOUBLE || (c == LEFT_DOUBLE && !is_open);
    return is_open;
}

/* Whether what looks like a pair of quotes is as likely to end one string and start another, as in `"a"+"b"`,
 * `"Hi "+name + "!"`, `"a".upper()+"!"`, `"yes"|"no"` and Python's triple quotes. `after` is before the text's end. */
static bool joins_strings(const struct pv_token *token, const char *between, const char *after)
{
    const char *quote = token->inside.end, *last = quote - (quote[-1] == ' ' ? 2 : 1);
    return pv_is_letter(*after) || pv_is_digit(*after) || quote == token->inside.at + 1 ||
           (last > between && *last == '+' && (uint8_t)*between < '0');
}

/* The string was read up to its first quote. Goes on for as long as the quotes are clearly part of the text. */
static bool scan_inner_quotes(struct pv_lexer *lexer, unsigned *held)
{
    struct pv_token *token = &lexer->token;
    const char *stretch = token->inside.at;
    bool in_pair = false;
    for (;;) {
        const char *quote = token->inside.end;
        enum quote_role role = role_of_quote(&lexer->cursor, !token->holds_quotes);
        if (role == ENDS_STRING && (!in_pair || lexer->cursor.at == lexer->cursor.end))
            return true;

        bool is_inner = role >= MAY_OPEN && !(in_pair && joins_strings(token, stretch, lexer->cursor.at));
        if (is_inner && (in_pair || is_curly_pair_open(token, stretch)))
            in_pair = false;
        else if (role == MAY_OPEN)
            in_pair = true;
        else if (!is_inner || !pv_is_digit(quote[-1])) {
            if (!token->holds_quotes)
                return true; /* whatever is wrong, it is not inside this string */
            lexer->cursor.at = quote;
            return pv_fail(lexer, PV_CODE_INNER_QUOTE);
        }
        token->holds_quotes = true;
        lexer->repairs |= PV_REPAIR_INNER_QUOTES;
        stretch = lexer->cursor.at;
        if (!scan_to_quote(lexer, '"', held))
            return false;
    }
}

static void choose_reading(struct pv_lexer *lexer, unsigned held, unsigned policy)
{
    enum {
        TEXT = PV_ESCAPE_STRAY | PV_ESCAPE_TELLTALE | PV_ESCAPE_COMMAND,
        IN_NO_PATH = PV_ESCAPE_QUOTE | PV_ESCAPE_BACKSLASH | PV_ESCAPE_DOUBLED | HOLDS_BREAK_NO_PATH_HAS
    };
    struct pv_token *token = &lexer->token;
    enum pv_path_start path = pv_path_start_of(&token->inside);
    unsigned strays = PV_ESCAPE_STRAY, doubts = PV_ESCAPE_UNCLEAR | PV_ESCAPE_BACKSLASH | PV_ESCAPE_DOUBLED;
    if (policy == PV_BACKSLASHES_TEX && !lexer->strict) {
        strays |= PV_ESCAPE_TELLTALE;
        doubts &= ~(unsigned)PV_ESCAPE_DOUBLED;
    }
    if (!(held & strays)) {
        token->reading = PV_READ_JSON;
        token->doubtful = policy != PV_BACKSLASHES_JSON && (held & PV_ESCAPE_TELLTALE || path == PV_DRIVE_LIKE_ESCAPE);
        return;
    }
    lexer->repairs |= PV_REPAIR_STRAY_BACKSLASH;
    if (held & ANY_ESCAPE & ~(unsigned)TEXT && (path == PV_NO_DRIVE || held & IN_NO_PATH))
        token->reading = PV_READ_UNESCAPED;
    else
        doubts = 0;
    token->doubtful = held & (policy == PV_BACKSLASHES_JSON ? doubts | PV_ESCAPE_TELLTALE : doubts);
}

static PV_APART_FOR_SPEED bool scan_any_string(struct pv_lexer *lexer, unsigned options)
{
    struct pv_cursor *cursor = &lexer->cursor;
    struct pv_token *token = &lexer->token;
    pv_take_token(lexer, PV_TOKEN_STRING, cursor->at);
    int32_t closer = pv_closing_quote(pv_read(cursor));
    token->inside = *cursor;
    if (closer != '"') {
        cursor->at = token->start;
        if (!pv_note_repair(lexer, closer == '\'' ? PV_REPAIR_SINGLE_QUOTES : PV_REPAIR_CURLY_QUOTES))
            return false;
        cursor->at = token->inside.at;
    }

    unsigned held = 0;
    if (!scan_to_quote(lexer, closer, &held))
        return false;
    if (options & PV_FREE_TEXT && closer == '"' && !lexer->strict &&
        (PV_SMALL || !plainly_ends_member(cursor->at, cursor->end)) && !scan_inner_quotes(lexer, &held))
        return false;
    if (held & HOLDS_NON_ASCII) {
        const char *invalid = pv_utf8_check(token->inside.at, token->inside.end);
        if (invalid != token->inside.end) {
            cursor->at = invalid;
            return pv_fail(lexer, PV_CODE_BAD_UTF8);
        }
    }
    if (held & ANY_ESCAPE)
        choose_reading(lexer, held, options % PV_FREE_TEXT);
    return true;
}

/* The closing quote of a string that is short, plain ASCII, as keys and enum values are; or NULL. */
PV_INLINE const char *end_of_short_string(const char *at, const char *end)
{
    if (end - at >= 32) {
        const char *stop = at + pv_trailing_zeros(pv_stops_in_32(at) | UINT32_C(1) << 31);
        return *stop == '"' && pv_is_ascii_32(at) ? stop : NULL;
    }
    at = past_plain_ascii(at, end);
    return at != end && *at == '"' ? at : NULL;
}

bool pv_scan_string(struct pv_lexer *lexer, unsigned options)
{
    const char *at = lexer->cursor.at, *end = lexer->cursor.end;
    const char *quote = PV_SMALL || *at != '"' || lexer->cursor.nested ? NULL : end_of_short_string(at + 1, end);
    if (!quote || (options & PV_FREE_TEXT && !plainly_ends_member(quote + 1, end)))
        return scan_any_string(lexer, options);
    lexer->token = (struct pv_token){.kind = PV_TOKEN_STRING, .start = at, .inside = {at + 1, quote, false}};
    lexer->cursor.at = quote + 1;
    return true;
}

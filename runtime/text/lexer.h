/* JSON's grammar, with the repairs that need no knowledge of the contract. */
#ifndef PV_LEXER_H
#define PV_LEXER_H

#include "runtime/proviso.h"
#include "runtime/text/escape.h"

/* A bracket is its own kind: '{', '}', '[' or ']'. */
enum pv_token_kind { PV_TOKEN_NONE, PV_TOKEN_STRING, PV_TOKEN_NUMBER, PV_TOKEN_TRUE, PV_TOKEN_FALSE, PV_TOKEN_NULL };

/* What a string's backslashes mean. */
enum pv_reading {
    PV_READ_VERBATIM, /* each is text */
    PV_READ_JSON,     /* each begins an escape */
    PV_READ_UNESCAPED /* strays and TeX commands are text, and the rest are escapes */
};

/* What the contract says of a string's backslashes. */
enum pv_backslashes { PV_BACKSLASHES_AUTO, PV_BACKSLASHES_TEX, PV_BACKSLASHES_JSON };

/* May be added to an enum pv_backslashes: the string is an object's member that is declared as text. */
#define PV_FREE_TEXT 4

struct pv_token {
    uint8_t kind;    /* an enum pv_token_kind or a bracket */
    uint8_t reading; /* an enum pv_reading */
    bool doubtful;   /* the backslashes have two readings */
    bool holds_nul;
    bool holds_quotes; /* unescaped ones */
    const char *start;
    struct pv_cursor inside; /* the token without its quotes */
};

/* A string token for text that is already decoded. */
PV_INLINE struct pv_token pv_token_of(const char *text, size_t length)
{
    struct pv_token token = {.start = text, .inside = {text, text + length, false}, .kind = PV_TOKEN_STRING};
    return token;
}

/* Small members come first, where Thumb code reaches them with short instructions. */
struct pv_lexer {
    struct pv_cursor cursor;
    enum pv_code fault;    /* the first one sticks, and the cursor stays at it */
    bool strict;           /* a repair is a fault */
    struct pv_token token; /* the last one read */
    uint32_t repairs;
};

PV_INLINE void pv_start_lexer(struct pv_lexer *lexer, const char *at, const char *end, bool strict)
{
    memset(lexer, 0, sizeof *lexer);
    lexer->cursor.at = at;
    lexer->cursor.end = end;
    lexer->strict = strict;
}

PV_INLINE struct pv_lexer pv_lexer_of(const char *at, const char *end, bool strict)
{
    struct pv_lexer lexer;
    pv_start_lexer(&lexer, at, end, strict);
    return lexer;
}

/* How far the lexer has read, which may be past a fault inside a string. */
PV_INLINE const char *pv_reach(const struct pv_lexer *lexer)
{
    return lexer->fault == PV_CODE_BAD_UTF8 ? lexer->token.inside.end : lexer->cursor.at;
}

/* Every function that returns bool gives false on a fault. */

/* Records a fault at the cursor; at the end of the text, any syntax fault is PV_CODE_TRUNCATED. Returns false. */
bool pv_fail(struct pv_lexer *lexer, enum pv_code code);
bool pv_note_repair(struct pv_lexer *lexer, uint32_t repair);

/* Moves past spaces of any kind, adds to *repairs unless that is NULL, and returns the next character, with
 * full-width punctuation as its ASCII twin. */
int32_t pv_skip_blank(struct pv_cursor *cursor, uint32_t *repairs);

int32_t pv_peek_unusual(struct pv_lexer *lexer);

/* The same, past comments too. After a fault it gives PV_INVALID. */
PV_INLINE int32_t pv_peek(struct pv_lexer *lexer)
{
    const char *at = lexer->cursor.at, *end = lexer->cursor.end;
    if (!PV_SMALL) {
        while (at != end && (*at == ' ' || *at == '\n'))
            at++;
        lexer->cursor.at = at;
        if (PV_LIKELY(at != end && (int8_t)*at > ' ' && *at != '/' && *at != '#' && *at != '\\'))
            return *at;
    }
    return pv_peek_unusual(lexer);
}

/* Reads a scalar, or a container's opening bracket. `options` is an enum pv_backslashes, and perhaps PV_FREE_TEXT. */
bool pv_scan_value(struct pv_lexer *lexer, unsigned options);

/* Reads up to an object's next value, leaving its key as the token. At the closing brace it gives false, with no fault.
 */
bool pv_next_member(struct pv_lexer *lexer);

/* Reads up to a list's next value. At the closing bracket it gives false, with no fault. */
bool pv_next_item(struct pv_lexer *lexer);

/* The quote that closes a string opened by `c`, or 0 if `c` opens none. */
int32_t pv_closing_quote(int32_t c);

/* Makes the text from the cursor to `end` the token, and moves there. Returns true. */
bool pv_take_token(struct pv_lexer *lexer, uint8_t kind, const char *end);

/* Reads the string whose opening quote is at the cursor. */
bool pv_scan_string(struct pv_lexer *lexer, unsigned options);

/* Whether a key and a colon come next, and if so the key as written. Looks a bounded way ahead. `key` may be NULL. */
bool pv_key_is_next(const struct pv_cursor *cursor, struct pv_token *key);

bool pv_comment_is_next(const struct pv_cursor *cursor);

/* Receives each token of a value as it is walked, after the separator that belongs before it, if any. */
struct pv_visitor {
    void (*visit)(struct pv_visitor *visitor, char separator, const struct pv_token *token);
};

/* Reads the rest of the value whose first token was just read. `levels` has a bit for each of `depth` levels.
 * `visitor` may be NULL. */
bool pv_walk(struct pv_lexer *lexer, uint8_t *levels, size_t depth, struct pv_visitor *visitor);

/* A token's decoded text, a run at a time, with no memory needed. */
struct pv_pieces {
    struct pv_cursor rest;
    uint8_t reading;
    bool escaped; /* the piece was a JSON escape */
    char decoded[4];
    const char *text;
    size_t length;
};

PV_INLINE struct pv_pieces pv_pieces_of(const struct pv_token *token)
{
    struct pv_pieces pieces = {.rest = token->inside, .reading = token->reading};
    return pieces;
}

/* Sets `text` and `length` to whole characters, or gives false at the end. */
bool pv_next_piece(struct pv_pieces *pieces);

PV_INLINE bool pv_is_verbatim(const struct pv_token *token)
{
    return token->reading == PV_READ_VERBATIM && !token->inside.nested;
}

PV_INLINE size_t pv_token_size(const struct pv_token *token)
{
    return (size_t)(token->inside.end - token->inside.at);
}

/* Decodes as much as fits in `buffer`, with no terminator, and returns the whole length: at most pv_token_size. */
size_t pv_token_copy(const struct pv_token *token, char *buffer, size_t size);

bool pv_pieces_equal(const struct pv_token *token, const char *text, size_t length);

/* Whether the decoded text is exactly `text`. */
PV_INLINE bool pv_token_equals(const struct pv_token *token, const char *text, size_t length)
{
    if (PV_SMALL || !pv_is_verbatim(token))
        return pv_pieces_equal(token, text, length);
    return pv_token_size(token) == length && (!length || memcmp(token->inside.at, text, length) == 0);
}

#endif

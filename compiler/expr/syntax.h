/* An expression as tokens, and as a tree. */
#ifndef EXPR_SYNTAX_H
#define EXPR_SYNTAX_H

#include "compiler/expr/expr.h"

/* Part of the expression's text, in bytes. */
struct place {
    size_t start, end;
};

enum token_kind { TOKEN_END, TOKEN_WRONG, TOKEN_LITERAL, TOKEN_NAME, TOKEN_QUOTED_NAME, TOKEN_SYMBOL };

struct token {
    enum token_kind kind;
    struct place place;
    const char *text;      /* a name or a symbol; for TOKEN_WRONG, what is wrong */
    struct pv_value value; /* of a literal; an int holds its magnitude, which may be 2^63 */
};

/* Reads the first token from text[at] on. The text is terminated. */
struct token next_token(struct arena *arena, const char *text, size_t at);

/* Makes a token of a literal as it is written. A string comes without its quotes. */
struct token integer_token(const char *text, int radix, enum pv_value_kind kind);
struct token double_token(const char *text);
struct token string_token(struct arena *arena, const char *at, const char *end, bool is_raw);

enum term_kind {
    TERM_LITERAL,
    TERM_NAME,
    TERM_LIST,
    TERM_SELECT,   /* parts[0].name */
    TERM_OPERATOR, /* `name` is its symbol: `[]` for indexing and `?:` for a choice */
    TERM_CALL      /* a method's receiver is parts[0] */
};

struct term {
    enum term_kind kind;
    struct place place, name_place;
    const char *name;
    struct pv_value value;
    bool is_method;
    ARRAY(const struct term *) parts;
    size_t height;
};

/* Gives NULL after reporting a mistake. */
const struct term *parse_expression(struct diagnostics *diags, const struct node *text);

/* Where a part of a scalar's text is in its file. */
struct span span_within(const struct node *text, struct place place);

#endif

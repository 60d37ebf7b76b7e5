/* CEL's grammar, by recursive descent. After the first mistake every token is the end, so the descent unwinds. */
#include "compiler/expr/syntax.h"

enum { MOST_NESTING = 250 };

struct parser {
    struct diagnostics *diags;
    const struct node *text;
    struct token token;
    size_t end; /* of the token before it */
    size_t depth;
    bool failed;
};

static void fail(struct parser *parser, struct place place, const char *problem)
{
    if (!parser->failed)
        diag_error(parser->diags, DIAG_EXPR_SYNTAX, span_within(parser->text, place), "%s", problem);
    parser->failed = true;
    parser->token.kind = TOKEN_END;
}

static void fail_to_find(struct parser *parser, const char *expected)
{
    struct arena *arena = parser->diags->arena;
    struct place place = parser->token.place;
    fail(parser, place,
         parser->token.kind == TOKEN_END
             ? arena_format(arena, "expected %s, got the end of the rule", expected)
             : arena_format(arena, "expected %s, got `%.*s`", expected, (int)(place.end - place.start),
                            parser->text->text + place.start));
}

static struct token advance(struct parser *parser)
{
    struct token passed = parser->token;
    parser->end = passed.place.end;
    if (!parser->failed)
        parser->token = next_token(parser->diags->arena, parser->text->text, parser->end);
    if (parser->token.kind == TOKEN_WRONG)
        fail(parser, parser->token.place, parser->token.text);
    return passed;
}

static bool is_at(const struct parser *parser, const char *symbol)
{
    return parser->token.kind == TOKEN_SYMBOL && strcmp(parser->token.text, symbol) == 0;
}

static bool accept(struct parser *parser, const char *symbol)
{
    bool found = is_at(parser, symbol);
    if (found)
        advance(parser);
    return found;
}

static void expect(struct parser *parser, const char *symbol)
{
    if (!accept(parser, symbol))
        fail_to_find(parser, arena_format(parser->diags->arena, "`%s`", symbol));
}

static void check_nesting(struct parser *parser, size_t levels)
{
    if (levels > MOST_NESTING)
        fail(parser, parser->token.place,
             arena_format(parser->diags->arena, "the rule nests over %d levels deep; split it", MOST_NESTING));
}

static struct term *add_part(struct parser *parser, struct term *term, const struct term *part)
{
    APPEND(parser->diags->arena, term->parts, part);
    term->place.start = part->place.start < term->place.start ? part->place.start : term->place.start;
    term->place.end = parser->end;
    term->height = part->height >= term->height ? part->height + 1 : term->height;
    check_nesting(parser, term->height);
    return term;
}

/* Makes a term of the next token. */
static struct term *take_term(struct parser *parser, enum term_kind kind)
{
    struct token token = advance(parser);
    struct term *term = NEW(parser->diags->arena, struct term);
    *term = (struct term){kind, token.place, token.place, token.text, token.value, .height = 0};
    return term;
}

static struct term *parse_choice(struct parser *parser);

static struct term *close_term(struct parser *parser, struct term *term, const char *closer)
{
    expect(parser, closer);
    term->place.end = parser->end;
    return term;
}

static struct term *parse_parts(struct parser *parser, struct term *term, const char *closer)
{
    while (!is_at(parser, closer)) {
        add_part(parser, term, parse_choice(parser));
        if (!accept(parser, ","))
            break;
    }
    return close_term(parser, term, closer);
}

static struct term *parse_arguments(struct parser *parser, struct term *term)
{
    if (!accept(parser, "("))
        return term;
    term->is_method = term->kind == TERM_SELECT;
    term->kind = TERM_CALL;
    return parse_parts(parser, term, ")");
}

static bool is_number(const struct token *token, enum pv_value_kind kind)
{
    return token->kind == TOKEN_LITERAL && token->value.kind == kind;
}

static struct term *parse_primary(struct parser *parser)
{
    if (accept(parser, "(")) {
        size_t start = parser->end - 1;
        struct term *inner = close_term(parser, parse_choice(parser), ")");
        inner->place.start = start;
        return inner;
    }
    if (is_at(parser, "["))
        return parse_parts(parser, take_term(parser, TERM_LIST), "]");
    if (parser->token.kind == TOKEN_NAME)
        return parse_arguments(parser, take_term(parser, TERM_NAME));
    if (parser->token.kind != TOKEN_LITERAL)
        fail_to_find(parser, "a value");
    else if (is_number(&parser->token, PV_VALUE_INT) && parser->token.value.as.integer < 0)
        fail(parser, parser->token.place, "this integer does not fit 64 bits");
    return take_term(parser, TERM_LITERAL);
}

static struct term *parse_suffixes(struct parser *parser, struct term *term)
{
    for (;;) {
        if (accept(parser, ".")) {
            if (parser->token.kind != TOKEN_NAME && parser->token.kind != TOKEN_QUOTED_NAME)
                fail_to_find(parser, "a field's name");
            term = parse_arguments(parser, add_part(parser, take_term(parser, TERM_SELECT), term));
        } else if (is_at(parser, "[")) {
            term = add_part(parser, take_term(parser, TERM_OPERATOR), term);
            term->name = "[]";
            close_term(parser, add_part(parser, term, parse_choice(parser)), "]");
        } else {
            return term;
        }
    }
}

/* The sign is part of the literal, or the least int could not be written. */
static struct term *parse_negative_number(struct parser *parser, size_t start)
{
    struct term *number = take_term(parser, TERM_LITERAL);
    number->place.start = start;
    if (number->value.kind == PV_VALUE_INT)
        number->value.as.integer = (int64_t)(0 - (uint64_t)number->value.as.integer);
    else
        number->value.as.real = -number->value.as.real;
    return parse_suffixes(parser, number);
}

static struct term *parse_unary(struct parser *parser)
{
    if (!is_at(parser, "!") && !is_at(parser, "-"))
        return parse_suffixes(parser, parse_primary(parser));
    struct term *term = take_term(parser, TERM_OPERATOR);
    if (*term->name == '-' && (is_number(&parser->token, PV_VALUE_INT) || is_number(&parser->token, PV_VALUE_DOUBLE)))
        return parse_negative_number(parser, term->place.start);
    check_nesting(parser, ++parser->depth);
    add_part(parser, term, parse_unary(parser));
    parser->depth--;
    return term;
}

/* How tightly the next token binds as a binary operator, from 1; or 0. */
static int precedence(const struct parser *parser)
{
    static const char *const levels[][8] = {
        {"||"}, {"&&"}, {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"*", "/", "%"}};
    for (size_t level = 0; level < COUNT(levels); level++)
        for (const char *const *symbol = levels[level]; *symbol; symbol++)
            if (is_at(parser, *symbol))
                return (int)level + 1;
    return 0;
}

static struct term *parse_binary(struct parser *parser, int above)
{
    struct term *term = parse_unary(parser);
    for (int level; (level = precedence(parser)) > above;) {
        term = add_part(parser, take_term(parser, TERM_OPERATOR), term);
        add_part(parser, term, parse_binary(parser, level));
    }
    return term;
}

static struct term *parse_choice(struct parser *parser)
{
    check_nesting(parser, ++parser->depth);
    struct term *term = parse_binary(parser, 0);
    if (is_at(parser, "?")) {
        term = add_part(parser, take_term(parser, TERM_OPERATOR), term);
        term->name = "?:";
        add_part(parser, term, parse_binary(parser, 0));
        expect(parser, ":");
        add_part(parser, term, parse_choice(parser));
    }
    parser->depth--;
    return term;
}

const struct term *parse_expression(struct diagnostics *diags, const struct node *text)
{
    struct parser parser = {.diags = diags, .text = text};
    if (strlen(text->text) != text->length)
        fail(&parser, (struct place){0, 1}, "a rule cannot hold U+0000");
    advance(&parser);
    const struct term *term = parse_choice(&parser);
    if (parser.token.kind != TOKEN_END)
        fail_to_find(&parser, "an operator such as `&&`, `||` or `==`");
    return parser.failed ? NULL : term;
}

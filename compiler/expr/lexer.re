/* CEL's tokens. A name may also be in any script, as a field's may. */
#include "compiler/expr/syntax.h"

static struct token constant(enum pv_value_kind kind, bool truth)
{
    return (struct token){.kind = TOKEN_LITERAL, .value = {(uint8_t)kind, {truth}}};
}

static struct token wrong(const char *problem)
{
    return (struct token){.kind = TOKEN_WRONG, .text = problem};
}

static struct token word(struct arena *arena, enum token_kind kind, const char *at, const char *end)
{
    return (struct token){.kind = kind, .text = arena_copy(arena, at, (size_t)(end - at))};
}

static struct token quoted(struct arena *arena, const char *at, const char *end, size_t quotes)
{
    bool is_raw = *at == 'r' || *at == 'R';
    return string_token(arena, at + is_raw + quotes, end - quotes, is_raw);
}

/* Reads one token from *start on, and moves *start past the spaces and *end past the token. */
static struct token scan(struct arena *arena, const char **start, const char **end)
{
    const char *marker;
    for (;; *start = *end) {
        const char *at = *end = *start;
        /*!re2c
            re2c:api = custom;
            re2c:api:style = free-form;
            re2c:define:YYCTYPE = "unsigned char";
            re2c:define:YYPEEK = "(unsigned char)**end";
            re2c:define:YYSKIP = "++*end;";
            re2c:define:YYBACKUP = "marker = *end;";
            re2c:define:YYRESTORE = "*end = marker;";
            re2c:yyfill:enable = 0;

            digits = [0-9]+;
            hex = "0" [xX] [0-9a-fA-F]+;
            exponent = [eE] [-+]? digits;
            letter = [a-zA-Z_\x80-\xff];
            escape = "\\" [^\x00];
            line = ["] ([^"\\\r\n\x00] | escape)* ["] | ['] ([^'\\\r\n\x00] | escape)* ['];
            raw_line = [rR] (["] [^"\r\n\x00]* ["] | ['] [^'\r\n\x00]* [']);
            block = ["]{3} (["]{0,2} ([^"\\\x00] | escape))* ["]{3} | [']{3} ([']{0,2} ([^'\\\x00] | escape))* [']{3};
            raw_block = [rR] (["]{3} (["]{0,2} [^"\x00])* ["]{3} | [']{3} ([']{0,2} [^'\x00])* [']{3});
            symbol = [-+*/%!<>?:.,()[\]] | [=!<>] "=" | "&&" | "||" | "in";

            [ \t\r\n\f]+ | "//" [^\n\x00]*               { continue; }
            "\x00"                                       { *end = at; return (struct token){.kind = TOKEN_END}; }
            digits                                       { return integer_token(at, 10, PV_VALUE_INT); }
            digits [uU]                                  { return integer_token(at, 10, PV_VALUE_UINT); }
            hex                                          { return integer_token(at, 16, PV_VALUE_INT); }
            hex [uU]                                     { return integer_token(at, 16, PV_VALUE_UINT); }
            [0-9]* "." digits exponent? | digits exponent { return double_token(word(arena, TOKEN_NAME, at, *end).text); }
            line | raw_line                              { return quoted(arena, at, *end, 1); }
            block | raw_block                            { return quoted(arena, at, *end, 3); }
            "true" | "false"                             { return constant(PV_VALUE_BOOL, *at == 't'); }
            "null"                                       { return constant(PV_VALUE_NULL, false); }
            symbol                                       { return word(arena, TOKEN_SYMBOL, at, *end); }
            letter (letter | [0-9])*                     { return word(arena, TOKEN_NAME, at, *end); }
            "`" [^`\r\n\x00]+ "`"                        { return word(arena, TOKEN_QUOTED_NAME, at + 1, *end - 1); }

            [bB]? ["'] { return wrong(*at == '"' || *at == '\'' ? "this string is not closed" : "rules have no bytes"); }
            "=" | "===" { return wrong("write `==` to compare"); }
            "&"         { return wrong("write `&&` for \"and\""); }
            "|"         { return wrong("write `||` for \"or\""); }
            "{"         { return wrong("a rule cannot build a map or an object"); }
            *           { return wrong("this character has no meaning in a rule"); }
        */
    }
}

struct token next_token(struct arena *arena, const char *text, size_t at)
{
    const char *start = text + at, *end;
    struct token token = scan(arena, &start, &end);
    token.place = (struct place){(size_t)(start - text), (size_t)(end - text)};
    return token;
}

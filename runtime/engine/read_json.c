/* Any value, kept as compact, valid JSON. */
#include "runtime/base/sink.h"
#include "runtime/engine/engine.h"

struct json_copy {
    struct pv_visitor visitor;
    struct pv_sink sink;
    const struct pv_string *rival; /* what the text is compared with, instead of being written */
    bool differs, doubtful;
};

static void copy_bytes(struct json_copy *copy, const char *bytes, size_t length)
{
    const struct pv_string *rival = copy->rival;
    size_t done = copy->sink.length;
    if (rival && !copy->differs)
        copy->differs = length > rival->length - done || memcmp(rival->text + done, bytes, length) != 0;
    pv_put_bytes(&copy->sink, bytes, length);
}

/* Escapes what a repaired string held as it is. */
static void copy_text(struct json_copy *copy, const char *at, const char *end)
{
    const char *run = at;
    for (; at != end; at++) {
        if ((uint8_t)*at >= ' ' && *at != '"' && *at != '\\')
            continue;
        char escape[2] = {'\\', (char)(*at == '\n' ? 'n' : *at == '\r' ? 'r' : *at == '\t' ? 't' : *at)};
        copy_bytes(copy, run, (size_t)(at - run));
        copy_bytes(copy, escape, sizeof escape);
        run = at + 1;
    }
    copy_bytes(copy, run, (size_t)(end - run));
}

static void copy_string(struct json_copy *copy, const struct pv_token *token)
{
    struct pv_pieces pieces = pv_pieces_of(token);
    copy_bytes(copy, "\"", 1);
    for (struct pv_cursor before = pieces.rest; pv_next_piece(&pieces); before = pieces.rest) {
        if (!pieces.escaped)
            copy_text(copy, pieces.text, pieces.text + pieces.length);
        while (pieces.escaped && before.at != pieces.rest.at) {
            char as_it_came = (char)pv_read(&before);
            copy_bytes(copy, &as_it_came, 1);
        }
    }
    copy_bytes(copy, "\"", 1);
}

static void copy_token(struct pv_visitor *visitor, char separator, const struct pv_token *token)
{
    static const char literals[][6] = {"true", "false", "null"};
    struct json_copy *copy = (struct json_copy *)visitor;
    copy->doubtful |= token->doubtful;
    copy_bytes(copy, &separator, separator != 0);
    if (token->kind == PV_TOKEN_STRING)
        copy_string(copy, token);
    else if (token->kind == PV_TOKEN_NUMBER)
        copy_bytes(copy, token->inside.at, pv_token_size(token));
    else if (token->kind <= PV_TOKEN_NULL)
        copy_bytes(copy, literals[token->kind - PV_TOKEN_TRUE], token->kind == PV_TOKEN_FALSE ? 5 : 4);
    else
        copy_bytes(copy, (const char *)&token->kind, 1);
}

void pv_read_json(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_lexer *lexer = &engine->lexer;
    const char *start = lexer->token.start;
    bool stores = slot && !engine->comparing;
    struct json_copy copy = {.visitor = {copy_token},
                             .sink = {engine->arena.low, stores ? pv_arena_room(&engine->arena) : 0, 0},
                             .rival = stores ? NULL : slot};
    if (!pv_walk_rest(engine, lexer, &copy.visitor))
        return;

    size_t size = copy.sink.length;
    lexer->token.start = start;
    if (copy.doubtful && !lexer->strict)
        pv_refuse(engine, PV_CODE_BACKSLASH, type, 0);
    else if (size > ((const struct pv_json_type *)type)->max_bytes)
        pv_refuse(engine, PV_CODE_TOO_MANY_BYTES, type, size);
    else if (copy.rival && (copy.differs || size != copy.rival->length))
        pv_refuse(engine, PV_CODE_DUPLICATE_KEY, type, 0);
    else if (stores)
        pv_keep_written(engine, slot, size);
}

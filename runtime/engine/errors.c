/* Records errors as codes and paths. They are put into words only on request, in report/. */
#include "runtime/base/sink.h"
#include "runtime/engine/engine.h"

/* Drops a character that was cut in two. */
static size_t whole_characters(const char *text, size_t length)
{
    return (size_t)(pv_utf8_check(text, text + length) - text);
}

void pv_put_key(struct pv_sink *path, const char *text, size_t length)
{
    static const char dot = '.';
    pv_put_bytes(path, &dot, path->length != 0);
    pv_put_bytes(path, text, length);
}

void pv_finish_path(struct pv_sink *path)
{
    static const char ellipsis[] = "...";
    if (path->length >= path->size) {
        path->length = whole_characters(path->buffer, path->size - sizeof ellipsis);
        pv_put_bytes(path, ellipsis, 3);
    }
    path->buffer[path->length] = '\0';
}

size_t pv_put_entry(struct pv_sink *path, const struct pv_frame *frame, size_t declared)
{
    if (frame->type->kind == PV_KIND_MAP) {
        declared = path->length < declared ? path->length : declared;
        ((const struct pv_map_type *)frame->type)->put_key(path, frame);
    } else {
        pv_put_char(path, '[');
        pv_put_count(path, frame->entry);
        pv_put_char(path, ']');
    }
    return declared;
}

size_t pv_write_path(const struct pv_engine *engine, struct pv_error *error)
{
    struct pv_sink path = {error->path, sizeof error->path, 0};
    size_t declared = SIZE_MAX;
    for (const struct pv_frame *frame = engine->stack; frame != engine->top && frame->entry != PV_NO_ENTRY; frame++) {
        if (frame->type->kind == PV_KIND_OBJECT) {
            const struct pv_name *key = &((const struct pv_object_type *)frame->type)->keys.entries[frame->entry];
            pv_put_key(&path, key->text, key->length);
        } else {
            declared = engine->contract->put_entry(&path, frame, declared);
        }
    }
    pv_finish_path(&path);
    error->path_length = (uint8_t)path.length;
    error->declared = (uint8_t)(path.length < declared ? path.length : declared);
    return path.length;
}

void pv_extend_path(struct pv_error *error, const struct pv_name *key)
{
    if (!error)
        return;
    struct pv_sink path = {error->path, sizeof error->path, error->path_length};
    pv_put_key(&path, key->text, key->length);
    pv_finish_path(&path);
    if (error->code != PV_CODE_UNKNOWN_KEY && error->declared == error->path_length)
        error->declared = (uint8_t)path.length;
    for (size_t i = error->path_length; i < path.length; i++)
        if ((uint8_t)error->path[i] < ' ' || error->path[i] == 0x7f)
            error->path[i] = '?';
}

static struct pv_error *add_error(struct pv_engine *engine, enum pv_code code, const char *at)
{
    const struct pv_context *context = engine->context;
    size_t index = engine->error_total++;
    if (!engine->gravest || code < engine->gravest)
        engine->gravest = code;
    if (engine->muted || !context->errors || index >= context->max_errors)
        return NULL;
    struct pv_error *error = memset(&context->errors[index], 0, sizeof *error);
    error->code = code;
    error->offset = (size_t)(at - engine->text);
    pv_write_path(engine, error);
    return error;
}

static void quote_token(struct pv_error *error, const struct pv_token *token)
{
    size_t length = pv_token_copy(token, error->quoted, PV_QUOTE_SIZE);
    error->quoted_in_part = length > PV_QUOTE_SIZE;
    error->quoted_length = (uint8_t)whole_characters(error->quoted, error->quoted_in_part ? PV_QUOTE_SIZE : length);
}

struct pv_error *pv_refuse(struct pv_engine *engine, enum pv_code code, const struct pv_type *type, size_t count)
{
    struct pv_lexer *lexer = &engine->lexer;
    struct pv_error *error = add_error(engine, code, lexer->token.start);
    if (error) {
        error->type = type;
        error->count = count;
        error->found = lexer->token.kind;
        /* Where a container belongs, a string may be that container's JSON, with sensitive parts. */
        error->withheld = engine->sensitive || (code == PV_CODE_WRONG_TYPE && type->kind >= PV_KIND_OBJECT);
        if (!error->withheld)
            quote_token(error, &lexer->token);
    }
    if (code == PV_CODE_WRONG_TYPE)
        pv_walk_rest(engine, lexer, NULL);
    return error;
}

void pv_abandon(struct pv_engine *engine, enum pv_code code, const char *at)
{
    engine->error_total = 0;
    engine->gravest = code;
    struct pv_error *error = add_error(engine, code, at);
    if (error)
        error->count = code == PV_CODE_TOO_DEEP ? engine->contract->max_depth : engine->contract->max_bytes;
}

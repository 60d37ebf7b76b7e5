/* Builds the tree with the runtime's lexer, which keeps every digit and every character. */
#include "compiler/document/document.h"
#include "runtime/text/lexer.h"

struct json_reader {
    struct diagnostics *diags;
    const struct source *source;
    struct pv_lexer lexer;
    const char *counted; /* `position` is the position of this byte */
    struct position position;
    size_t weight;
};

static struct span span_between(struct json_reader *reader, const char *at, const char *end)
{
    if (at > reader->counted) {
        reader->position = position_after(reader->position, reader->counted, (size_t)(at - reader->counted));
        reader->counted = at;
    }
    return (struct span){reader->source, (uint32_t)reader->position.line, (uint32_t)reader->position.column,
                         (uint32_t)pv_utf8_count(at, (size_t)(end - at))};
}

static struct node *node_of_token(struct json_reader *reader)
{
    struct arena *arena = reader->diags->arena;
    const struct pv_token *token = &reader->lexer.token;
    struct node *node = NEW(arena, struct node);
    node->span = span_between(reader, token->start, token->inside.end + (token->kind == PV_TOKEN_STRING));
    if (token->kind == '{' || token->kind == '[') {
        node->kind = token->kind == '{' ? NODE_MAP : NODE_LIST;
        node->text = "";
        return node;
    }
    char *text = arena_take(arena, pv_token_size(token) + 1);
    node->length = pv_token_copy(token, text, pv_token_size(token));
    node->text = text;
    node->json = token->kind == PV_TOKEN_STRING ? NULL : text;
    node->kind = token->kind == PV_TOKEN_STRING   ? NODE_STRING
                 : token->kind == PV_TOKEN_NUMBER ? NODE_NUMBER
                 : token->kind == PV_TOKEN_NULL   ? NODE_NULL
                                                  : NODE_BOOLEAN;
    return node;
}

static const struct node *read_value(struct json_reader *reader, size_t depth)
{
    struct pv_lexer *lexer = &reader->lexer;
    if (depth > DOCUMENT_MAX_DEPTH || ++reader->weight > DOCUMENT_MAX_WEIGHT)
        pv_fail(lexer, PV_CODE_TOO_DEEP);
    if (lexer->fault || !pv_scan_value(lexer, PV_BACKSLASHES_JSON))
        return NULL;
    struct node *node = node_of_token(reader);
    while (node->kind == NODE_LIST && !lexer->fault && pv_next_item(lexer))
        APPEND(reader->diags->arena, node->items, read_value(reader, depth + 1));
    while (node->kind == NODE_MAP && !lexer->fault && pv_next_member(lexer)) {
        const struct node *key = node_of_token(reader), *value = read_value(reader, depth + 1);
        if (value)
            node_add_entry(reader->diags, node, key, value);
    }
    return lexer->fault ? NULL : node;
}

static void report_fault(struct json_reader *reader)
{
    const char *at = reader->lexer.cursor.at;
    struct span span = span_between(reader, at, at);
    enum pv_code fault = reader->lexer.fault;
    char message[200] = "the file ends before its value does";
    if (fault == PV_CODE_TOO_DEEP) {
        diag_error(reader->diags, DIAG_TOO_BIG, span, "the file is over the limit of %d levels or %d values",
                   DOCUMENT_MAX_DEPTH, DOCUMENT_MAX_WEIGHT);
        return;
    }
    if (fault != PV_CODE_TRUNCATED)
        pv_error_message(&(struct pv_error){.code = fault}, message, sizeof message);
    struct diagnostic *error = diag_error(reader->diags, DIAG_SYNTAX, span, "%s", message);
    if (fault == PV_CODE_BAD_UTF8 || memchr(reader->source->text, '\0', reader->source->length))
        diag_help(error, "save the file as UTF-8, not UTF-16 or a code page");
    else if (fault == PV_CODE_NOT_STRICT)
        diag_help(error, "JSON has no comments, trailing commas or single quotes");
}

const struct node *parse_json(struct diagnostics *diags, const struct source *source)
{
    struct json_reader reader = {.diags = diags,
                                 .source = source,
                                 .lexer = pv_lexer_of(source->text, source->text + source->length, true),
                                 .counted = source->text,
                                 .position = {1, 1}};
    const struct node *root = read_value(&reader, 0);
    if (root && pv_peek(&reader.lexer) != PV_END)
        pv_fail(&reader.lexer, PV_CODE_EXPECTED_END);
    if (!reader.lexer.fault)
        return root;
    report_fault(&reader);
    return NULL;
}

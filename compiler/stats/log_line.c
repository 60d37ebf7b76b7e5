#define _GNU_SOURCE /* memmem */
#include "compiler/stats/log_line.h"

#include "compiler/base/arena.h"

enum { DEEPEST = 256, MOST_DIGITS = 10 };

#define IS_KEY(lexer, name)                                \
    (pv_token_size(&(lexer)->token) == sizeof(name) - 1 && \
     memcmp((lexer)->token.inside.at, name, sizeof(name) - 1) == 0)

static void skip_value(struct pv_lexer *lexer)
{
    uint8_t levels[DEEPEST / 8];
    if (pv_scan_value(lexer, PV_BACKSLASHES_JSON) && (lexer->token.kind == '{' || lexer->token.kind == '['))
        pv_walk(lexer, levels, DEEPEST, NULL);
}

/* Reads a value's first token. Any kind but that one or null is a fault. */
static bool read_kind(struct pv_lexer *lexer, uint8_t kind)
{
    if (!pv_scan_value(lexer, PV_BACKSLASHES_JSON) || lexer->token.kind == PV_TOKEN_NULL)
        return false;
    return lexer->token.kind == kind || pv_fail(lexer, PV_CODE_WRONG_TYPE);
}

static void read_text(struct pv_lexer *lexer, struct pv_token *token)
{
    if (read_kind(lexer, PV_TOKEN_STRING))
        *token = lexer->token;
}

static void read_count(struct pv_lexer *lexer, struct pv_token *token)
{
    if (!read_kind(lexer, PV_TOKEN_NUMBER))
        return;
    *token = lexer->token;
    for (const char *at = token->inside.at; at != token->inside.end; at++)
        if (!pv_is_digit(*at) || at - token->inside.at == MOST_DIGITS)
            pv_fail(lexer, PV_CODE_BAD_NUMBER);
}

uint64_t logged_count(const struct pv_token *token)
{
    uint64_t count = 0;
    for (const char *at = token->inside.at; at != token->inside.end; at++)
        count = count * 10 + (uint64_t)(*at - '0');
    return count;
}

static void read_error(struct pv_lexer *lexer, struct logged_error *error)
{
    *error = (struct logged_error){0};
    while (!lexer->fault && pv_next_member(lexer)) {
        if (IS_KEY(lexer, "path"))
            read_text(lexer, &error->path);
        else if (IS_KEY(lexer, "code"))
            read_text(lexer, &error->code);
        else if (IS_KEY(lexer, "rule"))
            read_text(lexer, &error->rule);
        else
            skip_value(lexer);
    }
}

static void read_list(struct pv_lexer *lexer, struct log_line *line, bool of_errors)
{
    size_t *count = of_errors ? &line->has.error_count : &line->has.repair_count;
    if (!read_kind(lexer, '['))
        return;
    while (!lexer->fault && pv_next_item(lexer)) {
        if (*count == MOST_LOGGED)
            skip_value(lexer);
        else if (of_errors && read_kind(lexer, '{'))
            read_error(lexer, &line->errors[(*count)++]);
        else if (!of_errors && read_kind(lexer, PV_TOKEN_STRING))
            line->repairs[(*count)++] = lexer->token;
    }
}

static void read_member(struct pv_lexer *lexer, struct log_line *line)
{
    struct log_fields *has = &line->has;
    struct pv_token *text = IS_KEY(lexer, "time")             ? &has->time
                            : IS_KEY(lexer, "contract")       ? &has->contract
                            : IS_KEY(lexer, "version")        ? &has->version
                            : IS_KEY(lexer, "prompt_version") ? &has->prompt_version
                            : IS_KEY(lexer, "model")          ? &has->model
                            : IS_KEY(lexer, "layer")          ? &has->layer
                            : IS_KEY(lexer, "status")         ? &has->status
                            : IS_KEY(lexer, "fault")          ? &has->fault
                            : IS_KEY(lexer, "outcome")        ? &has->outcome
                                                              : NULL;
    struct pv_token *count = IS_KEY(lexer, "proviso_log")     ? &has->format
                             : IS_KEY(lexer, "attempt")       ? &has->attempt
                             : IS_KEY(lexer, "input_tokens")  ? &has->input_tokens
                             : IS_KEY(lexer, "output_tokens") ? &has->output_tokens
                                                              : NULL;
    if (text)
        read_text(lexer, text);
    else if (count)
        read_count(lexer, count);
    else if (IS_KEY(lexer, "errors") || IS_KEY(lexer, "repairs"))
        read_list(lexer, line, IS_KEY(lexer, "errors"));
    else
        skip_value(lexer);
}

static const char start[] = "{\"proviso_log\"";

/* The marker is the first key, unless a tool has sorted them. */
static const char *find_object(const char *text, size_t length)
{
    if (length >= sizeof start && memcmp(text, start, sizeof start - 1) == 0)
        return text;
    const char *marker = memmem(text, length, start + 1, sizeof start - 2);
    if (!marker)
        return NULL;
    return marker != text && marker[-1] == '{' ? marker - 1 : memchr(text, '{', (size_t)(marker - text));
}

enum line_kind read_log_line(const char *text, size_t length, struct log_line *line)
{
    const char *object = find_object(text, length);
    line->next = NULL;
    if (!object)
        return LINE_FOREIGN;
    struct pv_lexer lexer = pv_lexer_of(object, text + length, true);
    line->has = (struct log_fields){0};
    pv_scan_value(&lexer, 0);
    while (!lexer.fault && pv_next_member(&lexer))
        read_member(&lexer, line);
    /* A writer that was killed leaves no line break before its successor's first line. */
    const char *rest = lexer.fault ? object + 1 : lexer.cursor.at;
    if (rest != text + length)
        line->next = memmem(rest, (size_t)(text + length - rest), start, sizeof start - 1);
    if (logged_count(&line->has.format) > LOG_FORMAT)
        return LINE_NEWER;
    if (!lexer.fault && !line->has.format.kind)
        return LINE_FOREIGN;
    return !lexer.fault && line->has.status.kind && logged_count(&line->has.attempt) ? LINE_ATTEMPT : LINE_DAMAGED;
}

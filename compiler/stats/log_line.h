/* One line of a log, as pv_log writes it. */
#ifndef STATS_LOG_LINE_H
#define STATS_LOG_LINE_H

#include "runtime/text/lexer.h"

enum { LOG_FORMAT = 1, MOST_LOGGED = 256 };

/* Each token is a string or a whole number in the line, or has no kind if the line gives none. */
struct logged_error {
    struct pv_token path, code, rule;
};

struct log_line {
    const char *next; /* another of our objects in the same line, or NULL */
    struct log_fields {
        struct pv_token format, time, contract, version, prompt_version, model, attempt, layer, status, fault, outcome;
        struct pv_token input_tokens, output_tokens;
        size_t error_count, repair_count;
    } has;
    struct logged_error errors[MOST_LOGGED];
    struct pv_token repairs[MOST_LOGGED];
};

enum line_kind {
    LINE_ATTEMPT,
    LINE_FOREIGN, /* another logger's */
    LINE_DAMAGED, /* ours, but cut off or malformed */
    LINE_NEWER,   /* in a format after LOG_FORMAT */
    LINE_KINDS
};

/* The object may stand among other text, such as a system logger's date and host. */
enum line_kind read_log_line(const char *text, size_t length, struct log_line *line);

/* 0 if the token has no kind. */
uint64_t logged_count(const struct pv_token *token);

#endif

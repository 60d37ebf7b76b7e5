/* Mistakes in a user's files. One is recorded and the work goes on, so that a run reports them all. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "compiler/base/terminal.h"

struct source {
    const char *path;
    const char *text; /* terminated, without a byte order mark */
    size_t length;
};

/* Line 0 stands for the whole file. */
struct span {
    const struct source *source;
    uint32_t line, column, width; /* in characters, from 1 */
};

/* Shown as E001 and so on, and never renumbered. Each stage that has codes of its own takes a block of a hundred. */
enum {
    DIAG_UNREADABLE = 1,
    DIAG_SYNTAX = 2,
    DIAG_TOO_BIG = 3,
    DIAG_REPEATED = 4,
    DIAG_UNKNOWN_KEY = 10,
    DIAG_MISSING_KEY = 11,
    DIAG_BAD_VALUE = 12,
    DIAG_CONFLICT = 13,
    DIAG_UNKNOWN_TYPE = 14,
    DIAG_BAD_PATTERN = 15,
    DIAG_BAD_NAME = 16,
    DIAG_UNSATISFIABLE = 21,
    DIAG_INVALID_VALUE = 22
};

struct diagnostic {
    int code;
    bool is_warning;
    struct span span, note_span;
    const char *message, *note, *help;
    struct arena *arena;
};

/* Start one as `{.arena = arena}`. */
struct diagnostics {
    struct arena *arena;
    ARRAY(struct diagnostic *) found;
    size_t error_count;
};

/* Messages are lower case, with no full stop. */
struct diagnostic *diag_error(struct diagnostics *diags, int code, struct span span, const char *format, ...)
    PRINTF_LIKE(4);
struct diagnostic *diag_warning(struct diagnostics *diags, int code, struct span span, const char *format, ...)
    PRINTF_LIKE(4);
void diag_note(struct diagnostic *diagnostic, struct span span, const char *format, ...) PRINTF_LIKE(3);
void diag_help(struct diagnostic *diagnostic, const char *format, ...) PRINTF_LIKE(2);

/* The known name that is most like `given`, or NULL. */
const char *nearest_name(const char *given, const char *const *known, size_t count);

/* Helps with the nearest known name or, failing that, a list of them. */
void diag_suggest(struct diagnostic *diagnostic, const char *given, const char *const *known, size_t count);

/* Prints what was found, file by file in the order of the text, and forgets it. */
void diag_print(struct diagnostics *diags, FILE *stream);

#endif

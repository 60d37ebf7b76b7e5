#include "compiler/base/diagnostics.h"

#include <stdlib.h>

#include "compiler/base/buffer.h"
#include "runtime/report/report.h"

enum { MOST_PRINTED = 100, MOST_LISTED = 24 };

static struct diagnostic *add(struct diagnostics *diags, int code, struct span span, const char *message)
{
    struct diagnostic *diagnostic = NEW(diags->arena, struct diagnostic);
    *diagnostic = (struct diagnostic){.code = code, .span = span, .message = message, .arena = diags->arena};
    APPEND(diags->arena, diags->found, diagnostic);
    return diagnostic;
}

struct diagnostic *diag_error(struct diagnostics *diags, int code, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic *diagnostic = add(diags, code, span, arena_vformat(diags->arena, format, arguments));
    va_end(arguments);
    diags->error_count++;
    return diagnostic;
}

struct diagnostic *diag_warning(struct diagnostics *diags, int code, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct diagnostic *diagnostic = add(diags, code, span, arena_vformat(diags->arena, format, arguments));
    va_end(arguments);
    diagnostic->is_warning = true;
    return diagnostic;
}

void diag_note(struct diagnostic *diagnostic, struct span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostic->note = arena_vformat(diagnostic->arena, format, arguments);
    diagnostic->note_span = span;
    va_end(arguments);
}

void diag_help(struct diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostic->help = arena_vformat(diagnostic->arena, format, arguments);
    va_end(arguments);
}

const char *nearest_name(const char *given, const char *const *known, size_t count)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t edits = pv_likeness(given, strlen(given), known[i], strlen(known[i]));
        if (edits < least) {
            least = edits;
            nearest = known[i];
        }
    }
    return nearest;
}

void diag_suggest(struct diagnostic *diagnostic, const char *given, const char *const *known, size_t count)
{
    const char *nearest = nearest_name(given, known, count);
    if (nearest) {
        diag_help(diagnostic, "did you mean `%s`?", nearest);
    } else if (count && count <= MOST_LISTED) {
        struct buffer list = {.arena = diagnostic->arena};
        for (size_t i = 0; i < count; i++)
            buffer_format(&list, "%s`%s`", !i ? "" : i + 1 == count ? " or " : ", ", known[i]);
        diag_help(diagnostic, "use %s", buffer_text(&list));
    }
}

static void print_heading(FILE *stream, struct arena *arena, struct span span, enum style style, const char *label)
{
    const char *path = span.source->path;
    print_styled(stream, STYLE_BOLD,
                 span.line ? arena_format(arena, "%s:%u:%u: ", path, span.line, span.column)
                           : arena_format(arena, "%s: ", path));
    print_styled(stream, style, label);
}

static void print_line(FILE *stream, enum style style, const char *text)
{
    print_styled(stream, style, text);
    fputc('\n', stream);
}

static void print_source(FILE *stream, struct span span)
{
    const char *text = span.source->text, *at = text;
    if (!span.line || memchr(text, '\0', span.source->length))
        return;
    const char *end = text + span.source->length;
    for (uint32_t line = 1; line < span.line && at != end; at++)
        line += *at == '\n';
    for (uint32_t column = 1; column < span.column && at != end && *at != '\n'; column++)
        pv_utf8_read(&at, end);
    print_excerpt(stream, text, span.source->length, (size_t)(at - text), span.line, span.width);
}

static void print_diagnostic(FILE *stream, const struct diagnostic *diagnostic)
{
    struct arena *arena = diagnostic->arena;
    bool is_warning = diagnostic->is_warning;
    print_heading(stream, arena, diagnostic->span, is_warning ? STYLE_WARNING : STYLE_BAD,
                  arena_format(arena, "%s[E%03d]: ", is_warning ? "warning" : "error", diagnostic->code));
    print_line(stream, STYLE_BOLD, diagnostic->message);
    print_source(stream, diagnostic->span);
    if (diagnostic->note) {
        print_heading(stream, arena, diagnostic->note_span, STYLE_NOTE, "note: ");
        print_line(stream, STYLE_PLAIN, diagnostic->note);
    }
    if (diagnostic->help) {
        print_styled(stream, STYLE_NOTE, "help: ");
        print_line(stream, STYLE_PLAIN, diagnostic->help);
    }
}

static int compare_places(const void *left_place, const void *right_place)
{
    const struct diagnostic *left = *(struct diagnostic *const *)left_place;
    const struct diagnostic *right = *(struct diagnostic *const *)right_place;
    int by_path = strcmp(left->span.source->path, right->span.source->path);
    if (by_path)
        return by_path;
    if (left->span.line != right->span.line)
        return left->span.line < right->span.line ? -1 : 1;
    if (left->span.column != right->span.column)
        return left->span.column < right->span.column ? -1 : 1;
    return strcmp(left->message, right->message);
}

void diag_print(struct diagnostics *diags, FILE *stream)
{
    struct diagnostic **found = diags->found.items;
    size_t count = diags->found.count;
    if (!found)
        return;
    qsort(found, count, sizeof(struct diagnostic *), compare_places);
    for (size_t i = 0; i < count && i < MOST_PRINTED; i++)
        if (!i || compare_places(&found[i - 1], &found[i]) != 0) /* a YAML alias repeats its mistakes */
            print_diagnostic(stream, found[i]);
    if (count > MOST_PRINTED)
        fprintf(stream, "and %zu more\n", count - MOST_PRINTED);
    diags->found.items = NULL;
    diags->found.count = 0;
}

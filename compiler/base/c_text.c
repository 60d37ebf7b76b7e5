#include "compiler/base/c_text.h"

#include <inttypes.h>

#include "runtime/number/decimal.h"
#include "runtime/report/report.h"

char *c_string(struct arena *arena, const char *text, size_t length)
{
    struct buffer literal = {.arena = arena};
    buffer_add_char(&literal, '"');
    for (const char *at = text, *end = text + length; at != end;) {
        const char *start = at;
        int32_t c = pv_utf8_read(&at, end);
        bool ends_trigraph_mark = c == '?' && start != text && start[-1] == '?';
        if (c == '"' || c == '\\' || c == '\n' || c == '\t' || ends_trigraph_mark)
            buffer_format(&literal, "\\%c", c == '\n' ? 'n' : c == '\t' ? 't' : (char)c);
        else if (!pv_is_invisible(c))
            buffer_add_bytes(&literal, start, (size_t)(at - start));
        else
            while (start != at)
                buffer_format(&literal, "\\%03o", (uint8_t)*start++);
    }
    buffer_add_char(&literal, '"');
    return buffer_text(&literal);
}

char *c_comment_text(struct arena *arena, const char *text)
{
    struct buffer line = {.arena = arena};
    int32_t previous = ' ';
    for (const char *at = text, *end = pv_trim_end(text, strchr(text, '\0')); at != end;) {
        const char *start = at;
        int32_t c = pv_utf8_read(&at, end);
        c = pv_is_invisible(c) ? ' ' : c;
        bool is_mark = (previous == '*' && c == '/') || (previous == '/' && c == '*') || (previous == '?' && c == '?');
        if (is_mark || (c == ' ' && previous != ' '))
            buffer_add_char(&line, ' ');
        if (c != ' ')
            buffer_add_bytes(&line, start, (size_t)(at - start));
        previous = c;
    }
    return buffer_text(&line);
}

char *c_comment(struct arena *arena, const char *text, size_t indent)
{
    const char *words = text ? c_comment_text(arena, text) : "";
    struct buffer comment = {.arena = arena};
    size_t column = indent + 2;
    if (!*words)
        return NULL;
    buffer_add(&comment, "/*");
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (column > indent + 2 && column + length + strlen("  */") > C_LINE_WIDTH) {
            buffer_add(&comment, "\n *");
            column = indent + 2;
        }
        buffer_add_char(&comment, ' ');
        buffer_add_bytes(&comment, words, length);
        column += 1 + length;
    }
    buffer_add(&comment, " */");
    return buffer_text(&comment);
}

char *c_integer(struct arena *arena, int64_t value)
{
    if (value == INT64_MIN || value == INT64_MAX)
        return arena_format(arena, "INT64_%s", value < 0 ? "MIN" : "MAX");
    return arena_format(arena, "%" PRId64, value);
}

char *c_natural(struct arena *arena, uint64_t value)
{
    if (value == UINT64_MAX)
        return arena_format(arena, "UINT64_MAX");
    return arena_format(arena, value > INT64_MAX ? "UINT64_C(%" PRIu64 ")" : "%" PRIu64, value);
}

char *c_real(struct arena *arena, uint64_t bits, size_t size)
{
    char digits[32];
    struct pv_sink sink = {digits, sizeof digits, 0};
    pv_put_binary(&sink, bits, size);
    pv_sink_finish(&sink);
    return arena_format(arena, "%s%s%s", digits, strpbrk(digits, ".e") ? "" : ".0", size == 4 ? "f" : "");
}

char *c_filled(struct arena *arena, text_array items, size_t width)
{
    struct buffer lines = {.arena = arena};
    size_t column = 0;
    EACH (item, items) {
        size_t length = strlen(*item);
        if (item != items.items) {
            bool fits = column + length + strlen(", ,") <= width;
            buffer_add(&lines, fits ? ", " : ",\n");
            column = fits ? column + 2 : 0;
        }
        buffer_add(&lines, *item);
        column += length;
    }
    return buffer_text(&lines);
}

/* The space after the last comma that fits in `width`, or NULL. */
static const char *last_break(const char *line, size_t width)
{
    const char *found = NULL;
    for (const char *at = line; at < line + width && *at != '"'; at++)
        found = at[0] == ',' && at[1] == ' ' ? at + 1 : found;
    return found;
}

char *c_wrapped(struct arena *arena, const char *code, size_t indent)
{
    struct buffer lines = {.arena = arena};
    for (const char *line = code; *line;) {
        size_t margin = strspn(line, " ") + 8, width = C_LINE_WIDTH - indent, length = strcspn(line, "\n");
        for (const char *space; length > width && (space = last_break(line, width)) != NULL; line = space + 1) {
            buffer_format(&lines, "%.*s\n%*s", (int)(space - line), line, (int)margin, "");
            length -= (size_t)(space + 1 - line);
            width = C_LINE_WIDTH - indent - margin;
        }
        length += line[length] == '\n';
        buffer_add_bytes(&lines, line, length);
        line += length;
    }
    return buffer_text(&lines);
}

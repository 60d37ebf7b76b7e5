#include "compiler/base/terminal.h"

#include <stdlib.h>
#include <unistd.h>

#include "runtime/report/report.h"

enum { CONTEXT_BYTES = 72 };

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

void print_styled(FILE *stream, enum style style, const char *text)
{
    static const char *const codes[] = {"0", "1", "1;31", "1;33", "1;32", "1;36"};
    const char *no_color = getenv("NO_COLOR");
    bool is_coloured = style != STYLE_PLAIN && !(no_color && *no_color) && is_terminal(stream);
    if (is_coloured)
        fprintf(stream, "\033[%sm", codes[style]);
    print_safely(stream, text, strlen(text));
    if (is_coloured)
        fputs("\033[0m", stream);
}

/* Without a locale: combining marks, and the blocks of East Asian scripts and emoji. */
static size_t width_of(int32_t c)
{
    static const int32_t wide[][2] = {{0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},
                                      {0xfe30, 0xfe6f}, {0xff00, 0xff60}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd}};
    for (size_t i = 0; i < COUNT(wide); i++)
        if (c >= wide[i][0] && c <= wide[i][1])
            return 2;
    return (c >= 0x300 && c <= 0x36f) || c == 0xfe0f ? 0 : 1;
}

size_t print_safely(FILE *stream, const char *text, size_t length)
{
    size_t width = 0;
    for (const char *at = text, *end = text + length; at != end;) {
        const char *start = at;
        int32_t c = pv_utf8_read(&at, end);
        if (pv_is_invisible(c))
            fputs(pv_is_json_space(c) ? " " : "\xef\xbf\xbd", stream);
        else
            fwrite(start, 1, (size_t)(at - start), stream);
        width += width_of(c);
    }
    return width;
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (const char *end = strchr(text, '\0'); text != end;)
        width += width_of(pv_utf8_read(&text, end));
    return width;
}

static bool is_tail(char byte)
{
    return (byte & 0xc0) == 0x80;
}

void print_excerpt(FILE *stream, const char *text, size_t length, size_t offset, size_t line_number, size_t width)
{
    size_t start = offset, end = offset, marked = offset;
    while (start && text[start - 1] != '\n' && (offset - start < CONTEXT_BYTES || is_tail(text[start])))
        start--;
    while (end < length && text[end] != '\n' && text[end] != '\r' &&
           (end - offset < CONTEXT_BYTES || is_tail(text[end])))
        end++;
    for (; width && marked < end; width--)
        while (++marked < end && is_tail(text[marked]))
            continue;

    int gutter = fprintf(stream, "%5zu", line_number);
    const char *cut = start && text[start - 1] != '\n' ? "..." : "";
    fprintf(stream, " | %s", cut);
    size_t indent = strlen(cut) + print_safely(stream, text + start, offset - start);
    size_t carets = print_safely(stream, text + offset, marked - offset);
    print_safely(stream, text + marked, end - marked);
    fprintf(stream, "%s\n%*s | %*s", end < length && text[end] != '\n' && text[end] != '\r' ? "..." : "", gutter, "",
            (int)indent, "");
    char marks[2 * CONTEXT_BYTES] = "^";
    memset(marks, '^', carets < sizeof marks ? carets : sizeof marks - 1);
    print_styled(stream, STYLE_BAD, marks);
    fputc('\n', stream);
}

struct position position_after(struct position start, const char *text, size_t length)
{
    const char *end = text + length;
    for (const char *line_end; (line_end = memchr(text, '\n', (size_t)(end - text))) != NULL; text = line_end + 1)
        start = (struct position){start.line + 1, 1};
    start.column += pv_utf8_count(text, (size_t)(end - text));
    return start;
}

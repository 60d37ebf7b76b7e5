/* YAML's quotes, escapes and folded lines add to a scalar's text, so its place in the file is found by matching it
 * there a character at a time, spaces aside. */
#include "compiler/expr/syntax.h"

static const char *start_of(struct span span)
{
    const char *at = span.source->text, *end = at + span.source->length;
    for (uint32_t line = 1; line < span.line && at != end; at++)
        line += *at == '\n';
    for (uint32_t column = 1; column < span.column && at != end; column++)
        pv_utf8_read(&at, end);
    if (*at == '|' || *at == '>')
        return at + strcspn(at, "\n");
    return at + (*at == '"' || *at == '\'');
}

/* Finds in the file the character that ends text[0..length), or gives NULL. */
static const char *match(const char *at, const char *text, size_t length)
{
    const char *last = at;
    for (size_t i = 0; i < length; i++) {
        if (pv_is_json_space(text[i]))
            continue;
        last = at + strspn(at, " \t\r\n");
        last += *last != text[i] && (*last == '\\' || *last == '\'');
        if (*last != text[i])
            return NULL;
        at = last + 1;
    }
    return last;
}

struct span span_within(const struct node *text, struct place place)
{
    const struct source *source = text->span.source;
    if (!text->span.line || !text->length)
        return text->span;
    bool is_past_end = place.start >= text->length;
    const char *start = start_of(text->span);
    const char *first = match(start, text->text, is_past_end ? text->length : place.start + 1);
    const char *last = match(start, text->text, place.end);
    if (!first || !last)
        return text->span;
    struct position position =
        position_after((struct position){1, 1}, source->text, (size_t)(first - source->text) + is_past_end);
    size_t bytes = (size_t)(last + 1 - first), line = strcspn(first, "\r\n");
    size_t width = pv_utf8_count(first, bytes < line ? bytes : line);
    return (struct span){source, (uint32_t)position.line, (uint32_t)position.column, width ? (uint32_t)width : 1};
}

#include "compiler/base/json_text.h"

#include "runtime/report/report.h"

char *visible_json(struct arena *arena, const char *json)
{
    struct buffer text = {.arena = arena};
    const char *copied = json, *end = strchr(json, '\0');
    for (const char *at = json; at != end;) {
        const char *start = at;
        int32_t c = (uint8_t)*at < 0x80 ? *at++ : pv_utf8_read(&at, end);
        if (pv_is_invisible(c)) {
            buffer_add_bytes(&text, copied, (size_t)(start - copied));
            buffer_format(&text, "\\u%04x", (unsigned)c);
            copied = at;
        }
    }
    buffer_add(&text, copied);
    return buffer_text(&text);
}

static const char *skip_token(const char *at)
{
    if (*at++ != '"')
        return at;
    while (*at != '"')
        at += 1 + (*at == '\\');
    return at + 1;
}

static bool fits_one_line(const char *opener)
{
    const char *at = opener + 1;
    while (*opener == '[' && !strchr("[]{", *at))
        at = skip_token(at);
    return *at == ']' || *at == '}';
}

static void break_line(struct buffer *text, size_t depth)
{
    buffer_add_char(text, '\n');
    memset(buffer_reserve(text, 2 * depth), ' ', 2 * depth);
    text->length += 2 * depth;
}

char *indented_json(struct arena *arena, const char *json)
{
    struct buffer text = {.arena = arena};
    size_t depth = 0;
    bool is_flat = false;
    for (const char *at = visible_json(arena, json), *next; *at; at = next) {
        bool opens = *at == '{' || *at == '[', closes = *at == '}' || *at == ']';
        next = skip_token(at);
        if (closes && !is_flat)
            break_line(&text, --depth);
        buffer_add_bytes(&text, at, (size_t)(next - at));
        is_flat = opens ? fits_one_line(at) : is_flat && !closes;
        if ((opens || *at == ',') && !is_flat)
            break_line(&text, depth += opens);
        else if (*at == ',' || *at == ':')
            buffer_add_char(&text, ' ');
    }
    return buffer_text(&text);
}

char *json_string(struct arena *arena, const char *text)
{
    struct buffer json = {.arena = arena};
    buffer_add_json_string(&json, text, strlen(text));
    return buffer_text(&json);
}

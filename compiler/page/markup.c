#include "compiler/page/page.h"
#include "runtime/report/report.h"

char *markup_bytes(struct arena *arena, const char *text, size_t length)
{
    struct buffer markup = {.arena = arena};
    for (const char *at = text, *end = text + length; at != end;) {
        const char *start = at;
        int32_t c = pv_utf8_read(&at, end);
        /* As a reference, a line break survives in an attribute, and a template does not indent what follows it. */
        if (c > 0 && c < 0x80 && strchr("<>&\"'\n\t", (int)c))
            buffer_format(&markup, "&#%d;", (int)c);
        else if (c == '\r')
            buffer_add(&markup, at != end && *at == '\n' ? "" : "&#10;");
        else if (pv_is_invisible(c) || c == 0xfffe || c == 0xffff)
            buffer_add(&markup, "\xef\xbf\xbd");
        else
            buffer_add_bytes(&markup, start, (size_t)(at - start));
    }
    return buffer_text(&markup);
}

char *markup_text(struct arena *arena, const char *text)
{
    return text ? markup_bytes(arena, text, strlen(text)) : NULL;
}

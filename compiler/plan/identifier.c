#include "compiler/plan/identifier.h"

#include "compiler/base/buffer.h"
#include "runtime/text/unicode.h"

enum { LONGEST_PART = 64 };

static bool is_alphanumeric(int32_t c)
{
    return pv_is_letter(c) || pv_is_digit(c);
}

char *identifier_part(struct arena *arena, const char *name)
{
    struct buffer part = {.arena = arena};
    bool wants_gap = false;
    if (name[0] == '-' && pv_is_digit(name[1]))
        buffer_add(&part, "minus");
    for (const char *end = strchr(name, '\0'); name != end && part.length < LONGEST_PART;) {
        int32_t c = pv_utf8_read(&name, end);
        if (c < 0x80 && !is_alphanumeric(c)) {
            wants_gap = true;
            continue;
        }
        if (part.length && (wants_gap || c >= 0x80))
            buffer_add_char(&part, '_');
        if ((wants_gap = c >= 0x80))
            buffer_format(&part, "u%04x", (unsigned)c);
        else
            buffer_add_char(&part, (char)c);
    }
    if (!part.length)
        buffer_add(&part, "unnamed");
    return buffer_text(&part);
}

char *in_capitals(struct arena *arena, const char *identifier)
{
    struct buffer capitals = {.arena = arena};
    for (const char *at = identifier; *at; at++) {
        if (at != identifier && pv_is_lower(at[-1]) && pv_is_letter(*at) && !pv_is_lower(*at))
            buffer_add_char(&capitals, '_');
        buffer_add_char(&capitals, (char)(pv_is_lower(*at) ? *at - 'a' + 'A' : *at));
    }
    return buffer_text(&capitals);
}

bool is_identifier(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!is_alphanumeric(*at) && *at != '_')
            return false;
    return *text && !pv_is_digit(*text);
}

const char *claim_identifier(struct arena *arena, struct map *taken, const char *wanted)
{
    if (pv_is_digit(*wanted))
        wanted = arena_format(arena, "_%s", wanted);
    const char *name = arena_format(arena, is_reserved(wanted) ? "%s_" : "%s", wanted);
    size_t *clashes = map_add(arena, taken, name, NEW(arena, size_t));
    while (clashes) {
        name = arena_format(arena, "%s_%zu", wanted, ++*clashes + 1);
        if (!map_add(arena, taken, name, NEW(arena, size_t)))
            break;
    }
    return name;
}

/* When to wait for more text, and when to try again. */
#include "runtime/stream/follower.h"

enum { KEY_AHEAD = 264, SHORT_STEP = 64, FREE_REREADING = 16384, REREADS_PER_BYTE = 16 };

PV_INLINE bool ends_any_key(int32_t c)
{
    return c == PV_END || c == ' ' || c == '\n' || c == ',' || c == ':' || c == '"' ||
           pv_is_bracket((char)(c < 0x80 ? c : 0));
}

/* It errs toward yes. */
static bool may_become_key(struct pv_cursor ahead)
{
    int32_t c, closer = pv_closing_quote(pv_look(&ahead));
    if (ahead.end - ahead.at > KEY_AHEAD)
        return false;
    if (closer) {
        for (pv_read(&ahead); (c = pv_read(&ahead)) != closer && c != PV_END;)
            if (c == '\n')
                return false;
    } else {
        while (!ends_any_key(pv_look(&ahead)))
            pv_read(&ahead);
    }
    c = pv_skip_blank(&ahead, NULL);
    return c == PV_END || (c == '\\' && ahead.end - ahead.at == 1);
}

bool pv_may_read_otherwise(struct pv_cursor after, bool is_first_quote)
{
    if (!PV_SMALL && is_first_quote && after.at != after.end && *after.at == ',') {
        const char *next = after.at + 1;
        while (next != after.end && (*next == ' ' || *next == '\n'))
            next++;
        if (next == after.end || *next == '"')
            return next == after.end;
    }
    int32_t c = pv_skip_blank(&after, NULL);
    if (c == ',' || c == '{') {
        bool has_comma = c == ',';
        pv_read(&after);
        if ((c = pv_skip_blank(&after, NULL)) == '"' && has_comma && is_first_quote)
            return false;
    }
    return c != '}' && may_become_key(after);
}

bool pv_afford(struct pv_follower *follower, size_t bytes)
{
    bool can = follower->is_last || follower->reread / REREADS_PER_BYTE < follower->length + FREE_REREADING;
    follower->reread += can ? bytes : 0;
    return can;
}

/* Follows brackets and double quotes, and notes any byte outside them all: there a long step may end. */
static void watch_brackets(struct pv_follower *follower)
{
    struct pv_patience *patience = &follower->patience;
    const char *end = follower->end;
    bool in_string = patience->in_string, is_escaped = patience->is_escaped;
    size_t depth = patience->depth;
    for (const char *at = patience->watched; at != end; at++) {
        if (in_string && !is_escaped && (at = pv_past_plain_ascii(follower, at)) == end)
            break;
        char c = *at;
        if (in_string) {
            in_string = is_escaped || c != '"';
            is_escaped = !is_escaped && c == '\\';
            patience->is_promising |= !in_string && !depth;
        } else if (!pv_is_json_space(c)) {
            depth -= depth && (c | 0x20) == '}';
            patience->is_promising |= !depth;
            depth += (c | 0x20) == '{';
            in_string = c == '"';
        }
    }
    patience->watched = end;
    patience->depth = depth;
    patience->in_string = in_string;
    patience->is_escaped = is_escaped;
}

bool pv_is_between_entries(const struct pv_follower *follower)
{
    const struct pv_engine *engine = &follower->engine;
    const char *at = engine->lexer.cursor.at, *end = follower->end;
    if (PV_SMALL || end - at > SHORT_STEP || engine->open_guards || engine->string_frame || follower->shown.start)
        return false;
    at += at != end && *at == ',';
    while (at != end && (*at == ' ' || *at == '\n'))
        at++;
    if (at != end && *at == '"' && engine->top[-1].type->kind == PV_KIND_OBJECT) {
        for (at++; at != end && *at != '"' && *at != '\\';)
            at++;
        at += at != end && *at == '"';
    }
    return at == end;
}

bool pv_is_worth_trying(struct pv_follower *follower, const char *from)
{
    struct pv_patience *patience = &follower->patience;
    size_t pending = (size_t)(follower->end - from);
    if (patience->from != from) {
        *patience = (struct pv_patience){pending, from, from, .depth = 0};
        return true;
    }
    if (follower->shown.start)
        patience->is_promising |= pv_show_more(follower);
    else if (pending > SHORT_STEP)
        watch_brackets(follower);

    /* Brackets and quotes may mislead in a broken reply, so it is also tried each time it has doubled. */
    bool is_due = !follower->shown.start && (pending <= SHORT_STEP || pending / 2 > patience->tried);
    if (!is_due && !follower->is_last && !(patience->is_promising && pv_afford(follower, pending)))
        return false;
    patience->tried = pending;
    patience->is_promising = false;
    return true;
}

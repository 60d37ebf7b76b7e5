/* Hands drafts to the caller, and decodes the string in progress. */
#include "runtime/stream/follower.h"

enum { LONGEST_COMMAND = 12, PIECE_SIZE = 64 };

PV_INLINE bool is_watched(const struct pv_follower *follower)
{
    return follower->stream->on_draft && !follower->is_hidden;
}

PV_INLINE void hand_over(struct pv_follower *follower, const struct pv_draft *draft)
{
    follower->drafts += draft->kind != PV_DRAFT_TEXT;
    if (follower->drafts + (draft->kind == PV_DRAFT_TEXT) <= follower->drafts_given)
        return;
    follower->drafts_given = follower->drafts;
    follower->stream->on_draft(follower->stream->user, draft);
}

static void begin_draft(struct pv_follower *follower, struct pv_draft *draft, enum pv_draft_kind kind)
{
    const struct pv_engine *engine = &follower->engine;
    if (!follower->has_begun) {
        struct pv_draft first = {PV_DRAFT_BEGIN, "", 0, false, "", 0, (size_t)(follower->at - follower->text)};
        follower->has_begun = true;
        hand_over(follower, &first);
    }
    if (!follower->has_path)
        pv_write_path(engine, &follower->place);
    follower->has_path = true;
    *draft = (struct pv_draft){kind, follower->place.path, (size_t)(engine->top - engine->stack), engine->sensitive,
                               .unchecked = ""};
}

void pv_give_draft(struct pv_follower *follower, enum pv_draft_kind kind, const char *from, const char *to)
{
    struct pv_draft draft;
    if (!is_watched(follower))
        return;
    begin_draft(follower, &draft, kind);
    draft.unchecked = from;
    draft.length = (size_t)(to - from);
    draft.offset = (size_t)(from - follower->text);
    hand_over(follower, &draft);
}

PV_INLINE void show_piece(struct pv_follower *follower, const char *text, size_t length)
{
    struct pv_shown_text *shown = &follower->shown;
    if (length && is_watched(follower)) {
        shown->draft.unchecked = text;
        shown->draft.length = length;
        shown->draft.offset = shown->bytes;
        hand_over(follower, &shown->draft);
    }
    shown->bytes += length;
}

void pv_start_showing(struct pv_follower *follower, const struct pv_member *member)
{
    const struct pv_engine *engine = &follower->engine;
    const struct pv_token *token = &engine->lexer.token;
    struct pv_shown_text *shown = &follower->shown;
    if (shown->start == token->start)
        return;
    const char *quote = token->start;
    memset(shown, 0, sizeof *shown);
    shown->start = quote;
    shown->at = shown->inner = token->inside.at;
    shown->closer = pv_closing_quote(pv_utf8_read(&quote, token->inside.at));
    if (!engine->open_guards && !(member->flags & PV_DROPPABLE))
        shown->limits = (const struct pv_string_type *)member->type;
    if (is_watched(follower))
        begin_draft(follower, &shown->draft, PV_DRAFT_TEXT);
    shown->draft.sensitive |= 0 != (member->flags & PV_SENSITIVE);
}

/* Whether the escape at `at` may yet turn out to be a code point, or a TeX command such as \times. */
static bool is_cut_escape(const char *at, const char *end)
{
    if (end - at > LONGEST_COMMAND)
        return false;
    for (const char *rest = at + 2; rest < end; rest++)
        if (!pv_is_lower(*rest) && !(at[1] == 'u' && (pv_hex_value(*rest) >= 0 || *rest == '\\')))
            return false;
    return end - at < 2 || pv_is_lower(at[1]);
}

/* The meaning of an escape that has only one, or 0. Most are of this kind. */
PV_INLINE char plain_escape(const char *at, const char *end)
{
    if (PV_SMALL || end - at < 3)
        return 0;
    if (at[1] == '"' || at[1] == '\\')
        return at[1];
    bool may_be_tex = at[2] == 'a' || at[2] == 'e' || at[2] == 'h' || at[2] == 'i';
    return (char)(may_be_tex ? 0 : at[1] == 'n' ? '\n' : at[1] == 't' ? '\t' : 0);
}

/* Gives false, and stays at the backslash, unless it can be shown. */
static bool show_escape(struct pv_follower *follower)
{
    struct pv_shown_text *shown = &follower->shown;
    struct pv_cursor cursor = {shown->at + 1, follower->end, false};
    int32_t meaning;
    char bytes[4];
    enum pv_escape escape = pv_read_escape(&cursor, &meaning);
    if (meaning <= 0)
        return false;
    if (escape & (PV_ESCAPE_STRAY | PV_ESCAPE_TELLTALE)) {
        shown->guesses++;
        meaning = '\\';
        cursor.at = shown->at + 1;
    }
    shown->at = cursor.at;
    shown->characters++;
    shown->has_escapes = true;
    show_piece(follower, bytes, pv_utf8_write(meaning, bytes));
    return true;
}

/* Shows ASCII with plain escapes in it as one piece, as far as that goes on. */
static void show_escaped_ascii(struct pv_follower *follower)
{
    struct pv_shown_text *shown = &follower->shown;
    const char *at = shown->at, *end = follower->end;
    char piece[PIECE_SIZE];
    size_t length = 0;
    for (char c; at != end && length < sizeof piece; piece[length++] = c) {
        if ((c = *at) == '\\' ? !(c = plain_escape(at, end)) : (int8_t)c < ' ' || c == shown->closer)
            break;
        at += 1 + (*at == '\\');
    }
    shown->at = at;
    shown->characters += length;
    shown->has_escapes = true;
    show_piece(follower, piece, length);
}

/* Moves past characters that stand for themselves, and counts them. */
static const char *skip_plain_characters(struct pv_follower *follower, const char *at)
{
    struct pv_shown_text *shown = &follower->shown;
    for (const char *next, *end = follower->end; at != end; at = next, shown->characters++) {
        if (shown->closer == '"' && (uint8_t)*at < 0x80) {
            next = pv_past_plain_ascii(follower, at);
            shown->characters += (size_t)(next - at);
            if ((at = next) == end || *at == '\\')
                break;
        }
        next = at;
        int32_t c = pv_utf8_read(&next, end);
        if (c == '\\' || (c < ' ' && !pv_is_json_space(c)) || (c == shown->closer && at >= shown->inner))
            break;
    }
    return at;
}

bool pv_show_more(struct pv_follower *follower)
{
    struct pv_shown_text *shown = &follower->shown;
    size_t size;
    for (;;) {
        const char *run = shown->at;
        shown->at = skip_plain_characters(follower, run);
        show_piece(follower, run, (size_t)(shown->at - run));
        bool is_escape = shown->at != follower->end && *shown->at == '\\';
        if (is_escape && plain_escape(shown->at, follower->end))
            show_escaped_ascii(follower);
        else if (shown->at == follower->end || (is_escape && is_cut_escape(shown->at, follower->end)))
            return pv_shown_excess(shown, &size) != PV_CODE_NONE;
        else if (!is_escape || !show_escape(follower))
            return true;
    }
}

enum pv_code pv_shown_excess(const struct pv_shown_text *shown, size_t *size)
{
    if (!shown->limits)
        return PV_CODE_NONE;
    if ((*size = shown->characters - shown->guesses) > shown->limits->max_length)
        return PV_CODE_TOO_LONG;
    return (*size = shown->bytes - shown->guesses) > shown->limits->max_bytes ? PV_CODE_TOO_MANY_BYTES : PV_CODE_NONE;
}

void pv_show_rest(struct pv_follower *follower)
{
    struct pv_shown_text *shown = &follower->shown;
    struct pv_token rest = follower->engine.lexer.token;
    if (!is_watched(follower))
        return;
    if (shown->start != rest.start)
        begin_draft(follower, &shown->draft, PV_DRAFT_TEXT);
    if (shown->start == rest.start && shown->at <= rest.inside.end && !shown->guesses &&
        (!shown->has_escapes || rest.reading == PV_READ_JSON))
        rest.inside.at = shown->at;
    else
        shown->bytes = 0;
    for (struct pv_pieces pieces = pv_pieces_of(&rest); pv_next_piece(&pieces);)
        show_piece(follower, pieces.text, pieces.length);
}

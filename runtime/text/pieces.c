/* Decodes a string that was scanned, the way the scan decided. */
#include "runtime/base/bytes.h"
#include "runtime/base/sink.h"
#include "runtime/text/lexer.h"

static int32_t decode_character(struct pv_pieces *pieces)
{
    int32_t c = pv_read(&pieces->rest), meaning;
    if (c != '\\' || pieces->reading == PV_READ_VERBATIM)
        return c;
    const char *after_backslash = pieces->rest.at;
    enum pv_escape escape = pv_read_escape(&pieces->rest, &meaning);
    if (pieces->reading == PV_READ_UNESCAPED && escape & (PV_ESCAPE_STRAY | PV_ESCAPE_TELLTALE | PV_ESCAPE_COMMAND)) {
        pieces->rest.at = after_backslash;
        return c;
    }
    pieces->escaped = escape != PV_ESCAPE_APOSTROPHE;
    return meaning;
}

bool pv_next_piece(struct pv_pieces *pieces)
{
    const char *at = pieces->rest.at, *end = pieces->rest.end;
    if (at == end)
        return false;
    pieces->escaped = false;
    if (pieces->reading != PV_READ_VERBATIM || pieces->rest.nested) {
        if (*at == '\\') {
            pieces->text = pieces->decoded;
            pieces->length = pv_utf8_write(decode_character(pieces), pieces->decoded);
            return true;
        }
        const char *backslash = pv_find_byte(at, end, '\\');
        end = backslash ? backslash : end;
    }
    pieces->text = at;
    pieces->length = (size_t)(end - at);
    pieces->rest.at = end;
    return true;
}

/* Copies JSON text up to a rare escape, or to near the end of the text or of the room. An escape may be six
 * bytes for one, and what a store writes too far must be overwritten. */
PV_INLINE void copy_common_text(struct pv_cursor *rest, struct pv_sink *sink)
{
    static const char meanings[256] = {['n'] = '\n', ['t'] = '\t', ['r'] = '\r', ['"'] = '"', ['\\'] = '\\'};
    const char *at = rest->at, *end = rest->end;
    char *buffer = sink->buffer;
    size_t length = sink->length, size = sink->size;
    while (end - at >= 16 * 6 && length + 16 < size) {
        pv_bytes bytes = pv_bytes_load(at);
        unsigned plain = pv_trailing_zeros(pv_bytes_mask(pv_bytes_are(bytes, '\\')) | UINT32_C(1) << 16);
        pv_bytes_store(buffer + length, bytes);
        at += plain;
        length += plain;
        /* With no backslash among the 16, this writes a byte that the next step replaces. */
        size_t is_escape = plain != 16;
        char meaning = meanings[(uint8_t)at[1]];
        if (is_escape & !meaning)
            break;
        buffer[length] = meaning;
        length += is_escape;
        at += 2 * is_escape;
    }
    rest->at = at;
    sink->length = length;
}

static PV_APART_FOR_SPEED size_t copy_in_pieces(const struct pv_token *token, char *buffer, size_t size)
{
    struct pv_sink sink = {buffer, size, 0};
    for (struct pv_pieces pieces = pv_pieces_of(token); pv_next_piece(&pieces);) {
        pv_put_bytes(&sink, pieces.text, pieces.length);
        if (!PV_SMALL && pieces.reading == PV_READ_JSON && !pieces.rest.nested)
            copy_common_text(&pieces.rest, &sink);
    }
    return sink.length;
}

size_t pv_token_copy(const struct pv_token *token, char *buffer, size_t size)
{
    size_t length = pv_token_size(token);
    if (PV_SMALL || !pv_is_verbatim(token) || length >= size)
        return copy_in_pieces(token, buffer, size);
    memcpy(buffer, token->inside.at, length);
    return length;
}

bool pv_pieces_equal(const struct pv_token *token, const char *text, size_t length)
{
    for (struct pv_pieces pieces = pv_pieces_of(token); pv_next_piece(&pieces); length -= pieces.length) {
        if (pieces.length > length || !pv_same(pieces.text, text, pieces.length))
            return false;
        text += pieces.length;
    }
    return length == 0;
}

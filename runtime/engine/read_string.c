#include "runtime/engine/engine.h"

static bool is_blank(const struct pv_token *text)
{
    if (!PV_SMALL && pv_token_size(text) && (int8_t)*text->inside.at > ' ' && *text->inside.at != '\\')
        return false;
    for (struct pv_pieces pieces = pv_pieces_of(text); pv_next_piece(&pieces);)
        if (pv_skip_spaces(pieces.text, pieces.text + pieces.length) != pieces.text + pieces.length)
            return false;
    return true;
}

static size_t count_characters(const struct pv_token *text)
{
    size_t count = 0;
    for (struct pv_pieces pieces = pv_pieces_of(text); pv_next_piece(&pieces);)
        count += pv_utf8_count(pieces.text, pieces.length);
    return count;
}

PV_APART_FOR_SIZE enum pv_code pv_judge_text(const struct pv_string_type *string, const struct pv_token *text,
                                             size_t *size)
{
    if (!string->allow_blank && is_blank(text))
        return PV_CODE_BLANK;
    size_t bytes = *size;
    if (PV_SMALL || bytes > string->max_length || bytes / 4 < string->min_length) {
        *size = count_characters(text);
        if (*size < string->min_length)
            return PV_CODE_TOO_SHORT;
        if (*size > string->max_length)
            return PV_CODE_TOO_LONG;
    }
    if ((*size = bytes) > string->max_bytes)
        return PV_CODE_TOO_MANY_BYTES;
    if (string->format && !string->format->matches(string->format, text))
        return PV_CODE_FORMAT;
    return string->pattern && !string->pattern->matches(string->pattern, text) ? PV_CODE_PATTERN : PV_CODE_NONE;
}

void pv_read_string(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_token *token = &engine->lexer.token, *text = token;
    if (token->kind != PV_TOKEN_STRING &&
        !(token->kind == PV_TOKEN_NUMBER && pv_coerce(engine, PV_REPAIR_NUMBER_TO_STRING))) {
        pv_refuse(engine, PV_CODE_WRONG_TYPE, type, 0);
        return;
    }
    if (token->doubtful && !engine->lexer.strict) {
        pv_refuse(engine, PV_CODE_BACKSLASH, type, 0);
        return;
    }

    const struct pv_string *held = slot;
    struct pv_token decoded;
    bool stores = slot && !engine->comparing;
    size_t size = pv_token_copy(token, engine->arena.low, pv_arena_room(&engine->arena) * stores);
    if (stores && pv_keep_written(engine, slot, size) && !PV_SMALL) {
        decoded = pv_token_of(held->text, size);
        text = &decoded;
    }

    enum pv_code fault =
        token->holds_nul ? PV_CODE_NUL_CHARACTER : pv_judge_text((const struct pv_string_type *)type, text, &size);
    if (!fault && slot && !stores && !pv_token_equals(text, held->text, held->length))
        fault = PV_CODE_DUPLICATE_KEY;
    if (fault)
        pv_refuse(engine, fault, type, size);
}

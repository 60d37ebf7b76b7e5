#include "runtime/engine/engine.h"

static bool was_seen(const struct pv_frame *frame, uint32_t field)
{
    return frame->of.seen[field / 8] >> field % 8 & 1;
}

static void close_object(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_object_type *object = (const struct pv_object_type *)frame->type;
    for (frame->entry = 0; frame->entry < object->keys.count; frame->entry++) {
        const struct pv_member *field = &object->fields[frame->entry];
        if (was_seen(frame, frame->entry))
            continue;
        if (field->flags & PV_REQUIRED)
            pv_refuse(engine, PV_CODE_MISSING, field->type, field->flags & PV_NULLABLE);
        else
            pv_leave_absent(engine, field, frame->slot);
    }
    engine->bits = frame->of.seen;
    pv_pop(engine);
}

/* Keys mostly come in the declared order, so the next one is tried first. */
static const struct pv_name *find_key(struct pv_lexer *lexer, const struct pv_names *keys, uint32_t next)
{
    if (!PV_SMALL && next < keys->count &&
        pv_token_equals(&lexer->token, keys->entries[next].text, keys->entries[next].length))
        return &keys->entries[next];
    const struct pv_name *key = pv_find_name(keys, &lexer->token);
    if (!key || !pv_is_alias(keys, key))
        return key;
    if (lexer->strict)
        return NULL;
    lexer->repairs |= PV_REPAIR_ALIAS;
    return key;
}

static void pass_unknown_key(struct pv_engine *engine, const struct pv_object_type *object)
{
    if (object->ignores_unknown) {
        engine->ignored_keys++;
    } else {
        struct pv_error *error = pv_refuse(engine, PV_CODE_UNKNOWN_KEY, &object->base, 0);
        if (error && !error->withheld)
            pv_extend_path(error, &(struct pv_name){error->quoted, error->quoted_length, 0});
    }
    if (pv_scan_value(&engine->lexer, PV_BACKSLASHES_JSON))
        pv_walk_rest(engine, &engine->lexer, NULL);
}

static void step_object(struct pv_engine *engine, struct pv_frame *frame)
{
    const struct pv_object_type *object = (const struct pv_object_type *)frame->type;
    struct pv_lexer *lexer = &engine->lexer;
    bool follows_quotes = lexer->token.holds_quotes;
    if (!pv_next_member(lexer)) {
        if (!lexer->fault)
            close_object(engine, frame);
        return;
    }
    const struct pv_name *key = find_key(lexer, &object->keys, frame->count);
    bool is_repeated = key && was_seen(frame, key->index);
    if (follows_quotes && (!key || is_repeated)) {
        /* What looked like a key may be more of the text before it. */
        lexer->cursor.at = lexer->token.start;
        pv_fail(lexer, PV_CODE_INNER_QUOTE);
        return;
    }
    if (!key) {
        pass_unknown_key(engine, object);
        return;
    }

    const struct pv_member *field = &object->fields[frame->entry = key->index];
    if (is_repeated && lexer->strict) {
        pv_refuse(engine, PV_CODE_DUPLICATE_KEY, NULL, 0);
    } else if (is_repeated) {
        lexer->repairs |= PV_REPAIR_REPEATED_KEY;
        engine->comparing = true;
    }
    if (!pv_scan_member(engine, field))
        return;
    uint32_t index = frame->entry;
    frame->of.seen[index / 8] |= (uint8_t)(1U << index % 8);
    frame->count = index + 1;
    pv_take_member(engine, field, frame->slot);
}

void pv_read_object(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_frame *frame = pv_expect_opener(engine, type, '{') ? pv_push(engine, step_object, type, slot) : NULL;
    if (!frame)
        return;
    size_t size = (((const struct pv_object_type *)type)->keys.count + 7U) / 8;
    frame->of.seen = memset(engine->bits, 0, size);
    engine->bits += size;
}

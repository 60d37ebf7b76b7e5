#include "runtime/engine/keyed.h"

#include "runtime/base/sink.h"

typedef char pv_key_fits_its_bytes[sizeof(struct pv_token) + sizeof(char *) <= PV_KEYED_BYTES ? 1 : -1];

struct pv_frame *pv_push_keyed(struct pv_engine *engine, pv_stepper *step, const struct pv_type *type, void *slot)
{
    struct pv_frame *frame = pv_push(engine, step, type, slot);
    if (frame) {
        frame->of.seen = engine->bits;
        engine->bits += PV_KEYED_BYTES;
    }
    return frame;
}

void pv_enter_key(struct pv_engine *engine, struct pv_frame *frame)
{
    memcpy(frame->of.seen, &engine->lexer.token, sizeof(struct pv_token));
    frame->entry = frame->count;
}

void pv_pop_keyed(struct pv_engine *engine)
{
    engine->bits = engine->top[-1].of.seen;
    pv_pop(engine);
}

void pv_put_reply_key(struct pv_sink *path, const struct pv_frame *frame)
{
    struct pv_token key;
    memcpy(&key, frame->of.seen, sizeof key);
    pv_put_bytes(path, ".", path->length != 0);
    if (frame->sensitive || ((const struct pv_map_type *)frame->type)->key.flags & PV_SENSITIVE) {
        pv_put_char(path, '*');
        return;
    }
    if (path->length >= path->size)
        return;
    char *text = path->buffer + path->length;
    size_t room = path->size - path->length, length = pv_token_copy(&key, text, room);
    for (size_t i = 0; i < length && i < room; i++)
        if ((uint8_t)text[i] < ' ' || text[i] == 0x7f)
            text[i] = '?';
    path->length += length;
}

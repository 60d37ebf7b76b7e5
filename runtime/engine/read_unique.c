/* Lists whose items differ. They are read as any list is, and tested when they close. */
#include "runtime/engine/engine.h"
#include "runtime/unique/unique.h"

/* Kept among the stack's bits while the list is open. */
struct unique_list {
    pv_stepper *step;
    struct pv_cursor inside;
    uint32_t repairs; /* before the list, set aside so that its own show */
};

typedef char pv_unique_fits_its_bytes[sizeof(struct unique_list) <= PV_UNIQUE_BYTES ? 1 : -1];

/* After one of these, what is stored is not quite what the text says. */
#define REWRITINGS                                                                                                   \
    ((uint32_t)PV_REPAIR_REPEATED_KEY | PV_REPAIR_ALIAS | PV_REPAIR_STRING_TO_NUMBER | PV_REPAIR_STRING_TO_BOOLEAN | \
     PV_REPAIR_NUMBER_TO_STRING | PV_REPAIR_ENUM_CASE | PV_REPAIR_STRING_TO_JSON | PV_REPAIR_NULL_TO_ABSENT |        \
     PV_REPAIR_EMPTY_TO_ABSENT)

/* Fills `digests` from the list's text, which was read once already. Gives false if it cannot be read without types. */
static bool digest_text(const struct pv_engine *engine, const struct unique_list *list, uint64_t *digests, size_t count)
{
    struct pv_lexer lexer = engine->lexer;
    lexer.cursor = list->inside;
    lexer.cursor.end = engine->lexer.cursor.end; /* a stream's text has grown since the list opened */
    lexer.token.kind = '[';
    for (size_t i = 0; i < count && pv_next_item(&lexer) && pv_scan_value(&lexer, PV_BACKSLASHES_JSON); i++)
        digests[i] = pv_digest_text(&lexer);
    return !lexer.fault;
}

/* Stored values are compared where there are some, since coercions can make items equal. But storing can also lose a
 * difference, such as an ignored key, so where nothing was rewritten the text has the last word. */
static void test_items(struct pv_engine *engine, const struct pv_frame *frame, const struct unique_list *list)
{
    const struct pv_list_type *type = (const struct pv_list_type *)frame->type;
    bool is_stored = frame->slot && pv_is_storing(engine);
    struct pv_list value = {NULL, frame->count};
    if (is_stored)
        memcpy(&value, frame->slot, sizeof value);
    if (value.count < 2 || value.count > type->max_items || (is_stored && frame->comparing) ||
        (is_stored && pv_are_distinct(&type->item, &value, type->item_size, &engine->arena)))
        return;

    uint64_t *digests = pv_borrow_digests(&engine->arena, value.count);
    if (!digests) {
        engine->exhausted = true;
        return;
    }
    bool is_settled = is_stored && (type->item.type->kind < PV_KIND_OBJECT || engine->lexer.repairs & REWRITINGS ||
                                    value.count != frame->count);
    if (is_settled || (digest_text(engine, list, digests, value.count) ? pv_has_repeat(digests, value.count)
                                                                       : is_stored || engine->exact))
        pv_refuse(engine, PV_CODE_NOT_UNIQUE, frame->type, 0);
}

static void step_unique_list(struct pv_engine *engine, struct pv_frame *frame)
{
    struct unique_list list;
    memcpy(&list, engine->bits - PV_UNIQUE_BYTES, sizeof list);
    list.step(engine, frame);
    if (engine->top != frame)
        return;
    engine->bits -= PV_UNIQUE_BYTES;
    test_items(engine, frame, &list);
    engine->lexer.repairs |= list.repairs;
}

void pv_read_unique_list(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_frame *frame = engine->top;
    pv_read_list(engine, type, slot);
    if (engine->top == frame)
        return;
    struct unique_list list = {frame->step, engine->lexer.cursor, engine->lexer.repairs};
    engine->lexer.repairs &= ~REWRITINGS;
    memcpy(engine->bits, &list, sizeof list);
    engine->bits += PV_UNIQUE_BYTES;
    frame->step = step_unique_list;
}

/* Tagged unions: read ahead for the tag, then read the whole object as that variant. */
#include "runtime/engine/engine.h"

/* Leaves the tag's value as the token, or gives false at the object's end or a fault. */
static bool find_tag(struct pv_engine *engine, const struct pv_name *tag)
{
    struct pv_lexer *lexer = &engine->lexer;
    while (pv_next_member(lexer)) {
        bool is_tag = pv_token_equals(&lexer->token, tag->text, tag->length);
        if (!pv_scan_value(lexer, is_tag ? PV_BACKSLASHES_JSON : PV_BACKSLASHES_JSON | PV_FREE_TEXT))
            return false;
        if (is_tag)
            return true;
        if (!pv_walk_rest(engine, lexer, NULL))
            return false;
    }
    return false;
}

static void step_past_object(struct pv_engine *engine, struct pv_frame *frame)
{
    struct pv_lexer *lexer = &engine->lexer;
    (void)frame;
    if (!pv_next_member(lexer))
        pv_pop(engine);
    else if (pv_scan_value(lexer, PV_BACKSLASHES_JSON | PV_FREE_TEXT))
        pv_walk_rest(engine, lexer, NULL);
}

static const struct pv_name *choose_variant(struct pv_engine *engine, const struct pv_union_type *choice)
{
    const struct pv_context *context = engine->context;
    const struct pv_name *name = NULL;
    size_t next_error = engine->error_total;
    if (find_tag(engine, &choice->tag))
        name = pv_choose(engine, &choice->base, &choice->names);
    else if (!engine->lexer.fault)
        pv_refuse(engine, PV_CODE_MISSING, &choice->base, true);
    if (engine->error_total != next_error && !engine->muted && context->errors && next_error < context->max_errors)
        pv_extend_path(&context->errors[next_error], &choice->tag);
    return name;
}

void pv_read_union(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_union_type *choice = (const struct pv_union_type *)type;
    struct pv_lexer *lexer = &engine->lexer;
    if (!pv_expect_opener(engine, type, '{'))
        return;
    struct pv_lexer opened = *lexer;
    const struct pv_name *name = choose_variant(engine, choice);
    if (lexer->fault || !pv_spend(engine, (size_t)(lexer->cursor.at - opened.cursor.at)))
        return;
    *lexer = opened;
    if (!name) {
        pv_push(engine, step_past_object, type, NULL);
        return;
    }
    pv_keep_unsigned(engine, slot, name->index + 1, choice->kind_size);
    pv_take_member(engine, &choice->variants[name->index], slot);
}

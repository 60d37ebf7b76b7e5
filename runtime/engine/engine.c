#include "runtime/engine/engine.h"

/* Unions and conditions read text again: the whole reply 256 times, and 4 MiB more, in units of 8 bytes. */
enum { WORK_UNIT = 8, WORK_PER_BYTE = 256 / WORK_UNIT, SPARE_WORK = (4 << 20) / WORK_UNIT };

void pv_begin(struct pv_engine *engine, const char *at, const char *end)
{
    const struct pv_context *context = engine->context;
    memset(engine, 0, offsetof(struct pv_engine, arena));
    engine->lexer.cursor.at = at;
    engine->lexer.cursor.end = end;
    engine->lexer.strict = context->strict;
    engine->arena = pv_arena_of(context->memory, context->size);
    engine->top = engine->stack;
    engine->bits = (uint8_t *)(engine->stack + engine->contract->max_frames);
    engine->coerce = engine->contract->coerce & !context->strict;
    engine->sensitive = false;
}

void pv_keep(struct pv_engine *engine, void *slot, const void *value, size_t size)
{
    if (!slot || !pv_is_storing(engine))
        return;
    if (!engine->comparing)
        pv_copy(slot, value, size);
    else if (!pv_same(slot, value, size))
        pv_refuse(engine, PV_CODE_DUPLICATE_KEY, NULL, 0);
}

void pv_keep_unsigned(struct pv_engine *engine, void *slot, uint64_t value, size_t size)
{
    union pv_unsigned narrowed = {.wide = value};
    if (size == 1)
        narrowed.byte = (uint8_t)value;
    else if (size == 2)
        narrowed.half = (uint16_t)value;
    else if (size == 4)
        narrowed.word = (uint32_t)value;
    pv_keep(engine, slot, &narrowed, size);
}

bool pv_keep_written(struct pv_engine *engine, void *slot, size_t length)
{
    struct pv_arena *arena = &engine->arena;
    if (length >= pv_arena_room(arena)) {
        engine->exhausted = true;
        return false;
    }
    *(struct pv_string *)slot = (struct pv_string){arena->low, length};
    arena->low += length;
    *arena->low++ = '\0';
    return true;
}

static void keep_presence(struct pv_engine *engine, const struct pv_member *member, char *base, bool has, bool is_null)
{
    if (base && member->flags & PV_HAS_FLAG)
        pv_keep(engine, base + member->has_offset, &has, sizeof has);
    if (base && member->flags & PV_NULL_FLAG)
        pv_keep(engine, base + member->null_offset, &is_null, sizeof is_null);
}

static void *unbox(struct pv_engine *engine, void *slot, size_t size)
{
    void *box;
    if (!engine->comparing) {
        box = pv_arena_take(&engine->arena, size);
        engine->exhausted = !box;
        memcpy(slot, &box, sizeof box);
    }
    memcpy(&box, slot, sizeof box);
    return box;
}

void pv_take_special(struct pv_engine *engine, const struct pv_member *member, char *base, bool is_absent)
{
    const struct pv_token *token = &engine->lexer.token;
    bool is_null = token->kind == PV_TOKEN_NULL, is_empty = token->kind == PV_TOKEN_STRING && !pv_token_size(token);
    if (!is_absent && is_null && member->flags & PV_NULLABLE) {
        keep_presence(engine, member, base, false, true);
    } else if (is_absent ||
               (is_null && member->flags & PV_NULL_IS_ABSENT && pv_coerce(engine, PV_REPAIR_NULL_TO_ABSENT)) ||
               (is_empty && member->flags & PV_EMPTY_IS_ABSENT && pv_coerce(engine, PV_REPAIR_EMPTY_TO_ABSENT))) {
        keep_presence(engine, member, base, member->preset != NULL, false);
        if (base && member->preset)
            pv_keep(engine, base + member->offset, member->preset,
                    member->flags & PV_BOXED ? sizeof(void *) : member->type->size);
    } else {
        keep_presence(engine, member, base, true, false);
        void *slot = base && pv_is_storing(engine) ? base + member->offset : NULL;
        if (slot && member->flags & PV_BOXED)
            slot = unbox(engine, slot, member->type->size);
        member->type->read(engine, member->type, slot);
    }
}

void pv_take_member(struct pv_engine *engine, const struct pv_member *member, char *base)
{
    if (member->flags & PV_SENSITIVE)
        engine->sensitive = true;
    if (member->take)
        member->take(engine, member, base, false);
    else
        member->type->read(engine, member->type, base && pv_is_storing(engine) ? base + member->offset : NULL);
}

void pv_run(struct pv_engine *engine)
{
    while (engine->top != engine->stack && !engine->lexer.fault)
        pv_step(engine, engine->top - 1);
}

bool pv_walk_rest(const struct pv_engine *engine, struct pv_lexer *lexer, struct pv_visitor *visitor)
{
    return pv_walk(lexer, engine->bits, engine->contract->max_depth - (size_t)(engine->top - engine->stack), visitor);
}

bool pv_spend(struct pv_engine *engine, size_t bytes)
{
    size_t cost = bytes / WORK_UNIT + 1;
    engine->spent = engine->spent > SIZE_MAX - cost ? SIZE_MAX : engine->spent + cost;
    if (engine->spent == SIZE_MAX || engine->spent / WORK_PER_BYTE > engine->work + SPARE_WORK / WORK_PER_BYTE)
        return pv_fail(&engine->lexer, PV_CODE_TOO_COSTLY);
    return true;
}

bool pv_enter_string(struct pv_engine *engine, uint8_t opener)
{
    struct pv_lexer *lexer = &engine->lexer;
    if (lexer->token.kind != PV_TOKEN_STRING || lexer->token.doubtful || lexer->token.reading == PV_READ_UNESCAPED ||
        engine->string_frame || !engine->coerce)
        return false;

    struct pv_lexer trial;
    pv_start_lexer(&trial, lexer->token.inside.at, lexer->token.inside.end, false);
    trial.cursor.nested = lexer->token.reading == PV_READ_JSON;
    if (pv_peek(&trial) != opener || !pv_scan_value(&trial, 0) || !pv_walk_rest(engine, &trial, NULL) ||
        pv_peek(&trial) != PV_END)
        return false;
    engine->string_frame = engine->top;
    engine->end_after_string = lexer->cursor.end;
    lexer->cursor = trial.cursor;
    lexer->cursor.at = lexer->token.inside.at;
    lexer->repairs |= PV_REPAIR_STRING_TO_JSON;
    return pv_scan_value(lexer, 0);
}

struct pv_frame *pv_push(struct pv_engine *engine, pv_stepper *step, const struct pv_type *type, void *slot)
{
    if (engine->top == engine->stack + engine->contract->max_frames) {
        pv_fail(&engine->lexer, PV_CODE_TOO_DEEP);
        return NULL;
    }
    *engine->top = (struct pv_frame){step, type, slot, {NULL}, PV_NO_ENTRY, 0, engine->comparing, engine->sensitive, 0};
    return engine->top++;
}

void pv_pop(struct pv_engine *engine)
{
    if (--engine->top == engine->string_frame) {
        engine->string_frame = NULL;
        engine->lexer.cursor = (struct pv_cursor){engine->lexer.cursor.end, engine->end_after_string, false};
        pv_read(&engine->lexer.cursor); /* the closing quote */
    }
}

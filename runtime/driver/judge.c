/* Runs the engine on one value, and fills in the report. */
#include "runtime/driver/driver.h"

enum pv_code pv_fill_report(struct pv_engine *engine)
{
    struct pv_context *context = engine->context;
    struct pv_report *report = memset(&context->report, 0, sizeof *report);
    size_t room = context->errors ? context->max_errors : 0, total = engine->error_total;
    report->repairs = engine->lexer.repairs;
    report->error_count = total < room ? total : room;
    report->error_total = total;
    report->ignored_keys = engine->ignored_keys;
    report->dropped = engine->dropped;
    if (!engine->gravest)
        report->memory_used = (size_t)(engine->arena.low - (char *)context->memory);
    return engine->gravest;
}

enum pv_code pv_give_up(struct pv_engine *engine, enum pv_code code, const char *at)
{
    pv_begin(engine, at, at);
    engine->muted = false;
    pv_abandon(engine, code, at);
    return pv_fill_report(engine);
}

static PV_APART_FOR_SIZE bool contract_name_is_next(const struct pv_engine *engine)
{
    const struct pv_contract *contract = engine->contract;
    const struct pv_cursor *next = &engine->lexer.cursor;
    struct pv_token key;
    /* A name of another length is the usual case. */
    if (!PV_SMALL && (size_t)(next->end - next->at) > contract->name.length + 1 && *next->at == '"' &&
        next->at[contract->name.length + 1] != '"')
        return false;
    return contract->keys && pv_key_is_next(&engine->lexer.cursor, &key) &&
           pv_token_size(&key) == contract->name.length &&
           pv_equal_ignoring_case(key.inside.at, contract->name.text, contract->name.length) &&
           !pv_find_name(contract->keys, &key);
}

/* The repair that would remove the bracket just read, if that may be a wrapper round the root object; or 0. */
static uint32_t wrapper_at(struct pv_engine *engine)
{
    struct pv_lexer *lexer = &engine->lexer;
    uint8_t kind = lexer->token.kind, forms = engine->contract->forms;
    if (lexer->strict || !(forms & PV_ROOT_OBJECT))
        return 0;
    if (kind == '{' && pv_peek(lexer) == '{')
        return PV_REPAIR_DOUBLED_BRACES;
    if (!engine->coerce || forms & PV_ROOT_LIST)
        return 0;
    if (kind == '[')
        return PV_REPAIR_UNWRAPPED_LIST;
    return kind == '{' && contract_name_is_next(engine) ? PV_REPAIR_UNWRAPPED_NAME : 0;
}

/* Returns the value to store into or compare with, if any. */
static void *begin_root(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose)
{
    pv_begin(engine, at, end);
    engine->comparing = engine->muted = purpose >= PV_COMPARE;
    if (purpose < PV_COMPARE)
        memset(engine->out, 0, engine->contract->size);
    else /* a test for repeats borrows memory, and must keep off the value that is held */
        engine->arena.low += engine->context->report.memory_used;
    return purpose == PV_CHECK ? NULL : engine->out;
}

bool pv_open_root(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose)
{
    struct pv_lexer *lexer = &engine->lexer;
    void *out = begin_root(engine, at, end, purpose);
    if (!pv_scan_member(engine, &engine->contract->root))
        return true;
    uint32_t wrapper = engine->wrapper == PV_WRAPPER_UNTRIED ? wrapper_at(engine) : 0;
    if (wrapper) {
        engine->wrapper = PV_WRAPPER_TRIED;
        if ((wrapper == PV_REPAIR_UNWRAPPED_NAME && !pv_next_member(lexer)) || pv_peek(lexer) != '{')
            return false;
        pv_scan_value(lexer, 0);
        lexer->repairs |= wrapper;
        engine->wrapper = PV_WRAPPER_OPENED;
    }
    pv_take_member(engine, &engine->contract->root, out);
    return true;
}

/* Gives false if what looked like a wrapper holds something other than the root, or more. */
static bool read_root(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose)
{
    struct pv_lexer *lexer = &engine->lexer;
    if (!pv_open_root(engine, at, end, purpose))
        return false;
    pv_run(engine);
    if (!(lexer->repairs & PV_WRAPPERS) || lexer->fault)
        return true;
    return !(lexer->repairs & PV_REPAIR_UNWRAPPED_LIST ? pv_next_item(lexer) : pv_next_member(lexer));
}

PV_FLATTENED enum pv_code conclude_root(struct pv_engine *engine)
{
    const struct pv_lexer *lexer = &engine->lexer;
    if (lexer->fault || (engine->exhausted && !engine->gravest))
        pv_abandon(engine, lexer->fault ? lexer->fault : PV_CODE_NO_MEMORY, lexer->cursor.at);
    return engine->muted ? engine->gravest : pv_fill_report(engine);
}

/* The reply's first value may have been tried already. If it is wanted a second time, others have overwritten it. */
PV_INLINE const char *take_fast(struct pv_engine *engine, const char *at, const char *end)
{
    if (at != engine->tried)
        return pv_try_fast(engine->contract, engine->context, (struct pv_span){at, end}, engine->out, engine->stack);
    engine->tried = engine->tried_end ? NULL : at;
    return engine->tried_end;
}

enum pv_code pv_judge(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose)
{
    struct pv_lexer *lexer = &engine->lexer;
    engine->wrapper = PV_WRAPPER_UNTRIED;
    if (purpose < PV_COMPARE)
        engine->answer = at;
    if (!PV_SMALL && purpose == PV_TAKE && (lexer->cursor.at = take_fast(engine, at, end)) != NULL)
        return lexer->fault = PV_CODE_NONE;

    while (!read_root(engine, at, end, purpose))
        continue;
    if (purpose == PV_TAKE_WHOLE && !lexer->fault && pv_peek(lexer) != PV_END)
        pv_fail(lexer, PV_CODE_EXPECTED_END);
    if (lexer->fault == PV_CODE_TRUNCATED && engine->string_frame)
        lexer->fault = PV_CODE_EXPECTED_END; /* only the string ended */
    return conclude_root(engine);
}

/* Text with a space or a fence in it is prose, unless it is one of the choices. */
enum pv_code pv_judge_bare(struct pv_engine *engine, const char *at, const char *end)
{
    if (*at == '"')
        return PV_CODE_NO_JSON;
    void *out = begin_root(engine, at, end, PV_TAKE);
    engine->lexer.token = pv_token_of(at, (size_t)(end - at));
    engine->lexer.repairs = PV_REPAIR_MISSING_QUOTES;
    pv_take_member(engine, &engine->contract->root, out);
    bool is_prose = pv_find_byte(at, end, ' ') || pv_find_byte(at, end, '`');
    return conclude_root(engine) && is_prose ? PV_CODE_NO_JSON : engine->gravest;
}

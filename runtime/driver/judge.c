/* Runs the engine on one value, and fills in the report. */
#include "runtime/driver/driver.h"

static enum pv_code report(struct pv_engine *engine)
{
    struct pv_context *context = engine->context;
    size_t room = context->errors ? context->max_errors : 0, total = engine->error_total;
    context->report = (struct pv_report){.repairs = engine->lexer.repairs,
                                         .error_count = total < room ? total : room,
                                         .error_total = total,
                                         .ignored_keys = engine->ignored_keys};
    if (!engine->gravest)
        context->report.memory_used = (size_t)(engine->arena.low - (char *)context->memory);
    return engine->gravest;
}

enum pv_code pv_give_up(struct pv_engine *engine, enum pv_code code, const char *at)
{
    pv_begin(engine, at, at);
    engine->muted = false;
    pv_abandon(engine, code, at);
    return report(engine);
}

static bool is_contract_name(const struct pv_contract *contract, const struct pv_token *key)
{
    return pv_token_size(key) == contract->name.length &&
           pv_equal_ignoring_case(key->inside.at, contract->name.text, contract->name.length) &&
           !pv_find_name(contract->keys, key);
}

/* Moves past a wrapper round the root object and returns its repair, or 0 if there is none. */
static uint32_t open_wrapper(struct pv_engine *engine)
{
    const struct pv_contract *contract = engine->contract;
    struct pv_lexer inner = engine->lexer;
    struct pv_token key;
    uint32_t repair = inner.token.kind == '{' ? PV_REPAIR_DOUBLED_BRACES : PV_REPAIR_UNWRAPPED_LIST;
    if (inner.strict || !(contract->forms & PV_ROOT_OBJECT) || (inner.token.kind | 0x20) != '{')
        return 0;
    if (inner.token.kind == '{' && pv_peek(&inner) != '{' && contract->keys && pv_key_is_next(inner.cursor, &key) &&
        is_contract_name(contract, &key) && pv_next_member(&inner))
        repair = PV_REPAIR_UNWRAPPED_NAME;
    if (repair != PV_REPAIR_DOUBLED_BRACES && (!engine->coerce || contract->forms & PV_ROOT_LIST))
        return 0;
    if (pv_peek(&inner) != '{' || !pv_scan_value(&inner, 0))
        return 0;
    engine->lexer = inner;
    engine->lexer.repairs |= repair;
    return repair;
}

static void begin_root(struct pv_engine *engine, struct pv_span text, void *out, bool comparing)
{
    pv_begin(engine, text.at, text.end);
    engine->comparing = engine->muted = comparing;
    if (out && !comparing)
        memset(out, 0, engine->contract->size);
}

/* Gives false if the wrapper turns out to hold more than the root. */
static bool read_root(struct pv_engine *engine, void *out, uint8_t *wrappers)
{
    struct pv_lexer *lexer = &engine->lexer;
    if (!pv_scan_member(engine, &engine->contract->root))
        return true;
    uint32_t wrapper = *wrappers ? 0 : open_wrapper(engine);
    *wrappers |= wrapper != 0;
    pv_take_member(engine, &engine->contract->root, out);
    pv_run(engine);
    if (!wrapper || lexer->fault)
        return true;
    return !(wrapper == PV_REPAIR_UNWRAPPED_LIST ? pv_next_item(lexer) : pv_next_member(lexer));
}

static void conclude_root(struct pv_engine *engine)
{
    const struct pv_lexer *lexer = &engine->lexer;
    if (lexer->fault)
        pv_abandon(engine, lexer->fault, lexer->cursor.at);
    else if (engine->exhausted && !engine->gravest)
        pv_abandon(engine, PV_CODE_NO_MEMORY, lexer->cursor.at);
    if (!engine->muted)
        report(engine);
}

struct pv_outcome pv_judge(struct pv_engine *engine, struct pv_span text, void *out, bool comparing, bool whole)
{
    struct pv_lexer *lexer = &engine->lexer;
    struct pv_outcome outcome = {.value = text};
    if (!PV_SMALL && !comparing && !whole && text.at != engine->declined &&
        (outcome.value.end = pv_try_fast(engine->contract, engine->context, text, out)) != NULL)
        return outcome;

    do
        begin_root(engine, text, out, comparing);
    while (!read_root(engine, out, &outcome.wrappers));
    if (whole && !lexer->fault && pv_peek(lexer) != PV_END)
        pv_fail(lexer, PV_CODE_EXPECTED_END);
    if (lexer->fault == PV_CODE_TRUNCATED && engine->string_frame)
        lexer->fault = PV_CODE_EXPECTED_END; /* only the string ended */
    conclude_root(engine);
    outcome.value.end = pv_reach(lexer);
    outcome.code = engine->gravest;
    outcome.broken = lexer->fault != PV_CODE_NONE;
    return outcome;
}

enum pv_code pv_judge_bare(struct pv_engine *engine, struct pv_span text, void *out)
{
    begin_root(engine, text, out, false);
    engine->lexer.token = pv_token_of(text.at, (size_t)(text.end - text.at));
    engine->lexer.repairs = PV_REPAIR_MISSING_QUOTES;
    pv_take_member(engine, &engine->contract->root, out);
    conclude_root(engine);
    return engine->gravest;
}

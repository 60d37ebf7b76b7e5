#include "runtime/engine/trial.h"

/* Starting a trial costs about as much as reading TRIAL_COST bytes. */
enum { TRIAL_COST = 24, RUNS_PER_LEVEL = 2, SPARE_RUNS = 500 };

unsigned pv_form_of(const struct pv_token *token)
{
    static const uint8_t scalars[] = {0,           PV_FORM_STRING, PV_FORM_NUMBER, PV_FORM_BOOLEAN, PV_FORM_BOOLEAN,
                                      PV_FORM_NULL};
    return token->kind == '{' ? PV_FORM_OBJECT : token->kind == '[' ? PV_FORM_LIST : scalars[token->kind];
}

static bool begin_run(struct pv_engine *engine)
{
    return ++engine->runs <= RUNS_PER_LEVEL * engine->contract->max_depth + SPARE_RUNS ||
           pv_fail(&engine->lexer, PV_CODE_TOO_COSTLY);
}

/* A condition sees the reply as it came, so it must not be stored as anything else. */
static void refuse_rereadings(struct pv_engine *engine, const struct pv_type *type)
{
    struct pv_lexer *lexer = &engine->lexer;
    if (lexer->repairs & PV_REPAIR_REPEATED_KEY)
        pv_fail(lexer, PV_CODE_DUPLICATE_KEY);
    if (lexer->repairs & PV_REPAIR_ALIAS)
        pv_refuse(engine, PV_CODE_ALIAS, type, 0);
    lexer->repairs &= ~(uint32_t)PV_REPAIR_ALIAS;
}

/* Steps until the frames above `floor` are closed. */
static void end_run(struct pv_engine *engine, const struct pv_frame *floor)
{
    bool comparing = engine->comparing, sensitive = engine->sensitive;
    while (engine->top != floor && !pv_must_stop(engine)) {
        struct pv_frame *frame = engine->top - 1;
        pv_step(engine, frame);
        if (engine->exact)
            refuse_rereadings(engine, frame->type);
    }
    engine->comparing = comparing;
    engine->sensitive = sensitive;
    engine->runs--;
}

void pv_read_whole(struct pv_engine *engine, pv_reader *read, const struct pv_type *type, void *slot)
{
    const struct pv_frame *floor = engine->top;
    if (begin_run(engine))
        read(engine, type, slot);
    end_run(engine, floor);
}

void pv_take_as_it_is(struct pv_engine *engine, const struct pv_member *member, char *base)
{
    const struct pv_frame *floor = engine->top;
    bool coerce = engine->coerce, sensitive = engine->sensitive;
    engine->coerce = false;
    if (begin_run(engine))
        pv_take_member(engine, member, base);
    end_run(engine, floor);
    engine->coerce = coerce;
    engine->sensitive = sensitive;
}

/* What a trial may change, but for the lexer's place. */
struct before_trial {
    struct pv_frame *top;
    uint8_t *bits;
    char *high;
    size_t error_total, ignored_keys;
    uint32_t repairs;
    enum pv_code gravest;
    bool comparing, muted, trying;
};

bool pv_fits(struct pv_engine *engine, const struct pv_member *member)
{
    struct pv_lexer *lexer = &engine->lexer;
    if (lexer->fault || member->excluded_forms & pv_form_of(&lexer->token))
        return false;
    const char *start = lexer->token.start;
    struct before_trial before = {engine->top,          engine->bits,   engine->arena.high, engine->error_total,
                                  engine->ignored_keys, lexer->repairs, engine->gravest,    engine->comparing,
                                  engine->muted,        engine->trying};
    engine->gravest = PV_CODE_NONE;
    engine->comparing = false;
    engine->muted = engine->trying = true;
    pv_take_as_it_is(engine, member, NULL);

    enum pv_code code = engine->gravest;
    engine->top = before.top;
    engine->bits = before.bits;
    engine->arena.high = before.high;
    engine->error_total = before.error_total;
    engine->gravest = before.gravest;
    engine->comparing = before.comparing;
    engine->muted = before.muted;
    engine->trying = before.trying;
    engine->ignored_keys = before.ignored_keys;
    lexer->repairs = before.repairs;
    /* Text that has two readings neither fits nor fails to. */
    if (code && code < PV_CODE_WRONG_TYPE)
        pv_fail(lexer, code);
    return pv_spend(engine, (size_t)(lexer->cursor.at - start) + TRIAL_COST) && !code && !lexer->fault;
}

bool pv_would_fit(struct pv_engine *engine, const struct pv_member *member, const struct pv_place *start)
{
    bool fits = pv_fits(engine, member);
    pv_return_to(engine, start);
    return fits;
}

const struct pv_member *pv_only_candidate(const struct pv_member *members, size_t count, unsigned form,
                                          size_t *candidates)
{
    const struct pv_member *found = NULL;
    *candidates = 0;
    for (; count && *candidates < 2; count--, members++) {
        if (members->excluded_forms & form)
            continue;
        found = members;
        ++*candidates;
    }
    return *candidates == 1 ? found : NULL;
}

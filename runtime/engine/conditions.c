/* A type with conditions is read as usual, and then once more for each of them. These are the ones on a whole value. */
#include "runtime/engine/conditions.h"

#define REREADINGS ((uint32_t)PV_REPAIR_ALIAS | PV_REPAIR_REPEATED_KEY)

void pv_require(struct pv_engine *engine, const struct pv_member *part)
{
    const char *start = engine->lexer.token.start;
    pv_take_as_it_is(engine, part, NULL);
    pv_spend(engine, (size_t)(engine->lexer.cursor.at - start));
}

static void refuse_value(struct pv_engine *engine, const struct pv_test *test, enum pv_code code)
{
    if (!pv_is_lost(engine))
        pv_refuse(engine, code, test->type, 1);
}

void pv_test_all_of(struct pv_engine *engine, const struct pv_test *test)
{
    const struct pv_condition *condition = test->condition;
    size_t errors = engine->error_total;
    for (size_t i = 0; i < condition->part_count && engine->error_total == errors && !engine->lexer.fault; i++) {
        pv_return_to(engine, &test->start);
        pv_require(engine, &condition->parts[i]);
    }
}

/* From 1 to `max` of the parts fit. */
void pv_test_some_of(struct pv_engine *engine, const struct pv_test *test)
{
    const struct pv_condition *condition = test->condition;
    size_t fitting = 0, enough = condition->max == PV_UNBOUNDED ? 1 : condition->max + 1, candidates;
    const struct pv_member *only =
        pv_only_candidate(condition->parts, condition->part_count, pv_form_of(&test->start.token), &candidates);
    if (only) {
        pv_require(engine, only);
        return;
    }
    for (size_t i = 0; i < condition->part_count && fitting < enough; i++)
        fitting += pv_would_fit(engine, &condition->parts[i], &test->start);
    if (!fitting || fitting > condition->max)
        refuse_value(engine, test, fitting ? PV_CODE_SEVERAL_MATCH : PV_CODE_NO_MATCH);
}

void pv_test_not(struct pv_engine *engine, const struct pv_test *test)
{
    if (pv_would_fit(engine, test->condition->parts, &test->start))
        refuse_value(engine, test, PV_CODE_FORBIDDEN);
}

void pv_test_if(struct pv_engine *engine, const struct pv_test *test)
{
    const struct pv_member *parts = test->condition->parts;
    bool fits = pv_would_fit(engine, parts, &test->start);
    if (!pv_is_lost(engine))
        pv_require(engine, &parts[fits ? 1 : 2]);
}

/* Stops at the first condition that fails, since the next would often say the same. */
static void test_conditions(struct pv_engine *engine, struct pv_test *test)
{
    const struct pv_conditions *conditions = test->type->conditions;
    size_t errors = engine->error_total, ignored_keys = engine->ignored_keys;
    bool comparing = engine->comparing;
    unsigned form = pv_form_of(&test->start.token);
    struct pv_place end;
    pv_mark_place(engine, &end);
    engine->comparing = false;
    engine->sensitive |= conditions->is_sensitive;
    for (size_t i = 0; i < conditions->count && engine->error_total == errors && !engine->lexer.fault; i++) {
        test->condition = &conditions->items[i];
        pv_return_to(engine, &test->start);
        if (test->condition->forms & form)
            test->condition->test(engine, test);
    }
    pv_return_to(engine, &end);
    engine->comparing = comparing;
    engine->ignored_keys = ignored_keys;
}

void pv_read_conditional(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    struct pv_lexer *lexer = &engine->lexer;
    struct pv_test test = {.type = type};
    size_t errors = engine->error_total;
    bool had_failed = engine->gravest != PV_CODE_NONE, coerce = engine->coerce, exact = engine->exact;
    uint32_t repairs = lexer->repairs;
    pv_mark_place(engine, &test.start);

    lexer->repairs &= ~REREADINGS;
    engine->exact |= type->conditions->is_exact;
    engine->coerce &= !engine->exact && lexer->token.kind == '{';
    pv_read_whole(engine, type->conditions->read, type, slot);

    repairs |= lexer->repairs;
    lexer->repairs &= ~REREADINGS;
    engine->exact = true;
    if (!pv_must_stop(engine) && (had_failed ? engine->error_total == errors : !engine->gravest))
        test_conditions(engine, &test);
    lexer->repairs = repairs;
    engine->exact = exact;
    engine->coerce = coerce;
}

void pv_read_never(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    (void)slot;
    pv_refuse(engine, PV_CODE_FORBIDDEN, type, 0);
    if (!pv_must_stop(engine))
        pv_walk_rest(engine, &engine->lexer, NULL);
}

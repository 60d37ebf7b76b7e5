/* The conditions on an object's keys and on a list's items. */
#include "runtime/engine/conditions.h"
#include "runtime/engine/keyed.h"

static bool scan_any_value(struct pv_engine *engine)
{
    return pv_scan_value(&engine->lexer, PV_BACKSLASHES_JSON | PV_FREE_TEXT);
}

static bool pass_value(struct pv_engine *engine)
{
    return scan_any_value(engine) && pv_walk_rest(engine, &engine->lexer, NULL);
}

static void spend_since_start(struct pv_engine *engine, const struct pv_test *test)
{
    pv_spend(engine, (size_t)(engine->lexer.cursor.at - test->start.cursor.at));
}

/* Is called at each key, and gives the part that its value must fit, or NULL. */
typedef const struct pv_member *key_judge(struct pv_engine *engine, const struct pv_test *test);

/* Returns the number of keys. */
static uint32_t judge_each_key(struct pv_engine *engine, const struct pv_test *test, key_judge *judge)
{
    struct pv_map_type keyed = {.base = {.kind = PV_KIND_MAP}, .put_key = pv_put_reply_key};
    struct pv_frame *frame = pv_push_keyed(engine, NULL, &keyed.base, NULL);
    if (!frame)
        return 0;
    for (; !pv_must_stop(engine) && pv_next_member(&engine->lexer); frame->count++) {
        pv_enter_key(engine, frame);
        const struct pv_member *part = judge ? judge(engine, test) : NULL;
        if (!part)
            pass_value(engine);
        else if (pv_scan_member(engine, part))
            pv_take_as_it_is(engine, part, NULL);
    }
    engine->top = frame; /* a trial that stopped early leaves frames open */
    engine->bits = frame->of.seen;
    spend_since_start(engine, test);
    return frame->count;
}

static bool key_matches(const struct pv_engine *engine, const struct pv_condition *condition)
{
    return condition->pattern && condition->pattern->matches(condition->pattern, &engine->lexer.token);
}

static const struct pv_member *judge_by_pattern(struct pv_engine *engine, const struct pv_test *test)
{
    return key_matches(engine, test->condition) ? test->condition->parts : NULL;
}

void pv_test_pattern_keys(struct pv_engine *engine, const struct pv_test *test)
{
    judge_each_key(engine, test, judge_by_pattern);
}

static const struct pv_member *judge_if_unknown(struct pv_engine *engine, const struct pv_test *test)
{
    const struct pv_conditions *conditions = test->type->conditions;
    const struct pv_names *fields = &((const struct pv_object_type *)test->type)->keys;
    const struct pv_name *field = pv_find_name(fields, &engine->lexer.token);
    if (field && !(engine->lexer.strict && pv_is_alias(fields, field)))
        return NULL;
    for (size_t i = 0; i < conditions->count; i++)
        if (key_matches(engine, &conditions->items[i]))
            return NULL;
    if (test->condition->parts->type->kind != PV_KIND_NEVER)
        return test->condition->parts;
    pv_refuse(engine, PV_CODE_UNKNOWN_KEY, test->type, 0);
    return NULL;
}

void pv_test_unknown_keys(struct pv_engine *engine, const struct pv_test *test)
{
    judge_each_key(engine, test, judge_if_unknown);
}

static const struct pv_member *judge_name(struct pv_engine *engine, const struct pv_test *test)
{
    pv_take_as_it_is(engine, test->condition->parts, NULL);
    return NULL;
}

void pv_test_key_names(struct pv_engine *engine, const struct pv_test *test)
{
    judge_each_key(engine, test, judge_name);
}

/* `too_few` is followed by its opposite among the codes. */
static void test_count(struct pv_engine *engine, const struct pv_test *test, uint32_t count, enum pv_code too_few)
{
    const struct pv_condition *condition = test->condition;
    pv_return_to(engine, &test->start);
    if (count < condition->min)
        pv_refuse(engine, too_few, test->type, condition->min);
    else if (count > condition->max)
        pv_refuse(engine, (enum pv_code)(too_few + 1), test->type, condition->max);
}

void pv_test_key_count(struct pv_engine *engine, const struct pv_test *test)
{
    test_count(engine, test, judge_each_key(engine, test, NULL), PV_CODE_TOO_FEW_KEYS);
}

void pv_test_dependent(struct pv_engine *engine, const struct pv_test *test)
{
    const struct pv_string *key = &test->condition->key;
    bool has_key = false;
    while (!has_key && pv_next_member(&engine->lexer))
        if (!(has_key = pv_token_equals(&engine->lexer.token, key->text, key->length)) && !pass_value(engine))
            break;
    spend_since_start(engine, test);
    pv_return_to(engine, &test->start);
    if (has_key && !engine->lexer.fault)
        pv_require(engine, test->condition->parts);
}

/* Is called at the first token of item number `index`, reads the rest, and gives whether it counts. */
typedef bool item_judge(struct pv_engine *engine, const struct pv_condition *condition, uint32_t index);

static uint32_t judge_each_item(struct pv_engine *engine, const struct pv_test *test, item_judge *judge)
{
    struct pv_type list = {.kind = PV_KIND_LIST};
    uint8_t *bits = engine->bits;
    uint32_t counted = 0;
    struct pv_frame *frame = pv_push(engine, NULL, &list, NULL);
    if (!frame)
        return 0;
    for (frame->entry = 0;
         !pv_must_stop(engine) && pv_next_item(&engine->lexer) && pv_scan_value(&engine->lexer, PV_BACKSLASHES_AUTO);
         frame->entry++)
        counted += judge(engine, test->condition, frame->entry);
    engine->top = frame;
    engine->bits = bits;
    spend_since_start(engine, test);
    return counted;
}

static bool judge_by_place(struct pv_engine *engine, const struct pv_condition *condition, uint32_t index)
{
    uint32_t last = condition->part_count - 1;
    pv_take_as_it_is(engine, &condition->parts[index < last ? index : last], NULL);
    return true;
}

void pv_test_prefix(struct pv_engine *engine, const struct pv_test *test)
{
    judge_each_item(engine, test, judge_by_place);
}

static bool judge_if_contained(struct pv_engine *engine, const struct pv_condition *condition, uint32_t index)
{
    struct pv_place item;
    (void)index;
    pv_mark_place(engine, &item);
    if (pv_fits(engine, condition->parts))
        return true;
    pv_return_to(engine, &item);
    if (!engine->lexer.fault)
        pv_walk_rest(engine, &engine->lexer, NULL);
    return false;
}

void pv_test_contains(struct pv_engine *engine, const struct pv_test *test)
{
    uint32_t count = judge_each_item(engine, test, judge_if_contained);
    if (!pv_is_lost(engine))
        test_count(engine, test, count, PV_CODE_TOO_FEW_MATCH);
}

/* Reads expectations, and refuses those that no valid value could meet. */
#include "compiler/eval/judge.h"

const char *const test_names[TESTS] = {"equals", "one_of", "min",  "max",   "absent",
                                       "quoted", "review", "expr", "status"};

struct expecting {
    struct diagnostics *diags;
    struct compilation *compilation;
    expectation_array found;
};

static const char *subject_of(struct arena *arena, const struct target *target)
{
    return target->steps.count ? arena_format(arena, "`%s`", path_text(arena, target->steps)) : "the value";
}

/* The engine judges the value, at each place that the target may be. */
static void prove_possible(struct expecting *expecting, const struct target *target, const struct node *value)
{
    struct diagnostics *diags = expecting->diags;
    struct tables *tables = expecting->compilation->tables;
    const char *what = "the expected value";
    if (target->is_free || (value->kind == NODE_NULL && target->may_be_absent))
        return;
    if (value->kind == NODE_NULL) {
        diag_error(diags, DIAG_UNSATISFIABLE, value->span, "%s always has a value in this contract",
                   subject_of(diags->arena, target));
        return;
    }
    const struct member *first = NULL;
    text_array constants = {0};
    EACH (member, target->members) {
        struct diagnostics trial = {.arena = diags->arena};
        if (*member != expecting->compilation->contract->root && !tables->uses[(*member)->id].count)
            continue;
        if (prove_value(&trial, tables, *member, value, what))
            return;
        first = first ? first : *member;
        if ((*member)->type->constant)
            APPEND(diags->arena, constants, (*member)->type->constant->text);
    }
    if (constants.count > 1 && constants.count == target->members.count) /* such as a union's tag */
        diag_suggest(diag_error(diags, DIAG_INVALID_VALUE, value->span, "%s cannot be %s",
                                subject_of(diags->arena, target), node_describe(diags->arena, value)),
                     value->text, constants.items, constants.count);
    else if (first)
        prove_value(diags, tables, first, value, what);
}

static void require_target(struct diagnostics *diags, const struct expectation *expectation, enum node_kind kind)
{
    if (target_may_be(&expectation->target, kind))
        return;
    const char *subject = subject_of(diags->arena, &expectation->target);
    struct diagnostic *error =
        diag_error(diags, DIAG_CONFLICT, expectation->operand->span, "`%s` is for %s, which %s is not",
                   test_names[expectation->test], kind == NODE_NUMBER ? "a number" : "text", subject);
    if (target_may_be(&expectation->target, NODE_LIST))
        diag_help(error, "put `[*]` after the path to test every item, or use `expr` to test its size");
}

static void add_expectation(struct expecting *expecting, struct expectation expectation)
{
    struct diagnostics *diags = expecting->diags;
    const struct node *operand = expectation.operand;
    const char *name = arena_format(diags->arena, "`%s`", test_names[expectation.test]);
    enum test test = expectation.test;
    if (test == TEST_EQUALS)
        prove_possible(expecting, &expectation.target, operand);
    if (test == TEST_ONE_OF && expect_kind(diags, operand, NODE_LIST, name) && !operand->items.count)
        diag_error(diags, DIAG_UNSATISFIABLE, operand->span, "`one_of` needs at least one value");
    for (size_t i = 0; test == TEST_ONE_OF && i < operand->items.count; i++)
        prove_possible(expecting, &expectation.target, operand->items.items[i]);
    if ((test == TEST_MIN || test == TEST_MAX) && expect_kind(diags, operand, NODE_NUMBER, name))
        require_target(diags, &expectation, NODE_NUMBER);
    if (test == TEST_QUOTED && expect_kind(diags, operand, NODE_BOOLEAN, name))
        require_target(diags, &expectation, NODE_STRING);
    if (test == TEST_ABSENT && expect_kind(diags, operand, NODE_BOOLEAN, name) && is_true(operand))
        prove_possible(expecting, &expectation.target, &(struct node){.kind = NODE_NULL, .span = operand->span});
    if (test == TEST_REVIEW)
        expect_text(diags, operand, "`review`, the question for a person,");
    if (test == TEST_EXPR && expect_text(diags, operand, name))
        expectation.expression = compile_expression(diags, expecting->compilation->contract->root->type, operand);
    if ((test != TEST_QUOTED && test != TEST_REVIEW) || operand->kind != NODE_BOOLEAN || is_true(operand))
        APPEND(diags->arena, expecting->found, expectation);
}

static bool is_among(const char *text, text_array texts)
{
    EACH (each, texts)
        if (strcmp(*each, text) == 0)
            return true;
    return false;
}

/* The value of a key that names a test, unless the target has a field of that name. */
static const struct node *operand_of(const struct node *map, const char *key, text_array fields)
{
    return is_among(key, fields) ? NULL : node_get(map, key);
}

static void check_range(struct diagnostics *diags, const struct node *min, const struct node *max)
{
    if (min && max && min->kind == NODE_NUMBER && max->kind == NODE_NUMBER && number_of(min) > number_of(max))
        diag_note(diag_error(diags, DIAG_UNSATISFIABLE, max->span, "`max` is below `min`"), min->span,
                  "`min` is set here");
}

static void load_under(struct expecting *expecting, const struct target *target, const struct node *node);

static void load_path(struct expecting *expecting, struct target target, const struct entry *entry, text_array keys)
{
    const char *key = entry->key->text;
    if (target_may_be(&target, NODE_MAP) || *key == '[' ||
        (target_may_be(&target, NODE_LIST) && !nearest_name(key, keys.items, keys.count))) {
        if (extend_target(expecting->diags, &target, entry->key))
            load_under(expecting, &target, entry->value);
        return;
    }
    diag_suggest(diag_error(expecting->diags, DIAG_UNKNOWN_KEY, entry->key->span, "unknown test `%s` of %s", key,
                            subject_of(expecting->diags->arena, &target)),
                 key, keys.items, keys.count);
}

/* A map holds tests, and paths with more under them. Anything else is the value itself. */
static void load_under(struct expecting *expecting, const struct target *target, const struct node *node)
{
    struct diagnostics *diags = expecting->diags;
    if (node->kind != NODE_MAP) {
        add_expectation(expecting, (struct expectation){.test = TEST_EQUALS, .target = *target, .operand = node});
        return;
    }
    text_array fields = fields_under(diags->arena, target), keys = {0};
    const struct node *optional = operand_of(node, "optional", fields);
    bool is_optional = optional && expect_kind(diags, optional, NODE_BOOLEAN, "`optional`") && is_true(optional);
    size_t count_before = expecting->found.count;
    for (enum test test = 0; test < TEST_EXPR; test++) {
        const struct node *operand = operand_of(node, test_names[test], fields);
        APPEND(diags->arena, keys, test_names[test]);
        if (operand)
            add_expectation(expecting, (struct expectation){.test = test, .target = *target, .operand = operand});
    }
    APPEND(diags->arena, keys, "optional");
    check_range(diags, operand_of(node, "min", fields), operand_of(node, "max", fields));
    EACH (entry, node->entries)
        if (!is_among(entry->key->text, keys) || is_among(entry->key->text, fields))
            load_path(expecting, *target, entry, keys);
    for (size_t i = count_before; i < expecting->found.count; i++)
        expecting->found.items[i].is_optional |= is_optional;
    if (target->steps.count && node->entries.count == (optional != NULL))
        diag_help(diag_error(diags, DIAG_MISSING_KEY, node->span, "this expects nothing of %s",
                             subject_of(diags->arena, target)),
                  "add a test, such as `equals`");
}

static void add_each(struct expecting *expecting, struct expectation expectation)
{
    const struct node *node = expectation.operand;
    for (size_t i = 0; node && i < (node->kind == NODE_LIST ? node->items.count : 1); i++) {
        expectation.operand = node->kind == NODE_LIST ? node->items.items[i] : node;
        add_expectation(expecting, expectation);
    }
}

expectation_array load_expectations(struct settings *settings, struct compilation *compilation)
{
    struct expecting expecting = {.diags = settings->diags, .compilation = compilation};
    const struct node *expect = setting(settings, "expect");
    const struct node *expr = setting(settings, "expr"), *review = setting(settings, "review");
    if (!compilation)
        return expecting.found;
    struct target root = root_target(settings->diags->arena, compilation->contract);
    if (expect)
        load_under(&expecting, &root, expect);
    add_each(&expecting, (struct expectation){.test = TEST_EXPR, .target = root, .operand = expr});
    add_each(&expecting, (struct expectation){.test = TEST_REVIEW, .target = root, .operand = review});
    return expecting.found;
}

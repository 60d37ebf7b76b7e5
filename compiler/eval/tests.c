/* What each kind of expectation means. */
#include <stdlib.h>

#include "compiler/eval/judge.h"

enum { QUOTED_BYTES = 80, MOST_PLACED = 32 /* each costs a pass over the reply */ };

bool is_true(const struct node *boolean)
{
    return boolean->json[0] == 't';
}

/* A long double holds every 64-bit integer. */
long double number_of(const struct node *number)
{
    return strtold(number->json, NULL);
}

static bool is_nothing(const struct node *node)
{
    return !node || node->kind == NODE_NULL;
}

/* Numbers compare by value and objects in any order, and null is the same as absent. */
static bool are_equal(const struct node *left, const struct node *right)
{
    if (!left || !right || left->kind == NODE_NULL)
        return is_nothing(left) && is_nothing(right);
    if (left->kind != right->kind || left->items.count != right->items.count)
        return false;
    if (left->kind == NODE_NUMBER)
        return number_of(left) == number_of(right);
    if (left->kind == NODE_BOOLEAN)
        return is_true(left) == is_true(right);
    for (size_t i = 0; i < left->items.count; i++)
        if (!are_equal(left->items.items[i], right->items.items[i]))
            return false;
    EACH (entry, left->entries)
        if (!are_equal(entry->value, node_get(right, entry->key->text)))
            return false;
    EACH (entry, right->entries)
        if (!node_get(left, entry->key->text) && !is_nothing(entry->value))
            return false;
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

/* Each run of spaces and line breaks becomes one space, and there is none at either end. */
static const char *with_single_spaces(struct arena *arena, const char *text, size_t length)
{
    struct buffer plain = {.arena = arena};
    const char *end = pv_trim_end(text, text + length);
    for (const char *at = pv_skip_spaces(text, end); at != end;) {
        const char *start = at;
        if (pv_is_space(pv_utf8_read(&at, end))) {
            buffer_add_char(&plain, ' ');
            at = pv_skip_spaces(at, end);
        } else {
            buffer_add_bytes(&plain, start, (size_t)(at - start));
        }
    }
    return buffer_text(&plain);
}

struct testing {
    struct judge *judge;
    const struct eval_case *asked;
    struct trial *trial;
    struct arena *scratch;
    const struct node *value;
    const char *plain_input; /* made when it is first needed */
};

static bool is_quoted(struct testing *testing, const struct node *node)
{
    const char *input = testing->asked->input;
    if (!testing->plain_input)
        testing->plain_input = with_single_spaces(testing->scratch, input, strlen(input));
    const char *quote = with_single_spaces(testing->scratch, node->text, node->length);
    return *quote && strlen(node->text) == node->length && strstr(testing->plain_input, quote);
}

static bool holds(struct testing *testing, const struct expectation *expectation, const struct node *node)
{
    const struct node *operand = expectation->operand;
    bool is_number = node && node->kind == NODE_NUMBER;
    switch (expectation->test) {
    case TEST_ONE_OF:
        EACH (choice, operand->items)
            if (are_equal(node, *choice))
                return true;
        return false;
    case TEST_MIN:
        return is_number && number_of(node) >= number_of(operand);
    case TEST_MAX:
        return is_number && number_of(node) <= number_of(operand);
    case TEST_ABSENT:
        return is_nothing(node) == is_true(operand);
    case TEST_QUOTED:
        return node && node->kind == NODE_STRING && is_quoted(testing, node);
    default:
        return are_equal(node, operand);
    }
}

/* An object or list may hold a sensitive part. */
static const char *shown(const struct testing *testing, const struct target *target, const struct node *node)
{
    if (!node)
        return "nothing";
    if (node->kind != NODE_NULL &&
        (target->is_sensitive || (node->kind >= NODE_LIST && testing->judge->decoder.is_sensitive)))
        return "(sensitive)";
    const char *json = node_to_json(testing->scratch, node);
    if (strlen(json) <= QUOTED_BYTES)
        return json;
    return arena_format(testing->scratch, "%.*s...", (int)(pv_utf8_check(json, json + QUOTED_BYTES) - json), json);
}

static const char *wanted(const struct testing *testing, const struct expectation *expectation)
{
    const struct node *operand = expectation->operand;
    const char *text = shown(testing, &expectation->target, operand);
    text_array choices = {0};
    switch (expectation->test) {
    case TEST_ONE_OF:
        EACH (choice, operand->items)
            APPEND(testing->scratch, choices, shown(testing, &expectation->target, *choice));
        return join(testing->scratch, choices, " or ");
    case TEST_MIN:
        return arena_format(testing->scratch, "at least %s", text);
    case TEST_MAX:
        return arena_format(testing->scratch, "at most %s", text);
    case TEST_ABSENT:
        return is_true(operand) ? "no value" : "a value";
    case TEST_QUOTED:
        return "a quotation from the input";
    default:
        return is_nothing(operand) ? "no value" : text;
    }
}

static void test_place(struct testing *testing, const struct expectation *expectation, struct selected place)
{
    struct arena *arena = testing->judge->arena;
    const struct node *operand = expectation->operand;
    bool is_question = expectation->test == TEST_REVIEW;
    if ((expectation->is_optional && is_nothing(place.node)) ||
        (!is_question && holds(testing, expectation, place.node)))
        return;
    struct remark remark = {.label = test_names[expectation->test], .path = path_text(arena, place.steps)};
    remark.message = !is_question ? arena_format(arena, "expected %s, got %s", wanted(testing, expectation),
                                                 shown(testing, &expectation->target, place.node))
                     : operand->kind == NODE_BOOLEAN ? "is this right?"
                                                     : operand->text;
    remark_array *remarks = is_question ? &testing->trial->questions : &testing->trial->faults;
    if (remarks->count < MOST_PLACED)
        place_at_value(&remark, testing->trial->take->reply, place);
    APPEND(arena, *remarks, remark);
}

static void test_expression(struct testing *testing, const struct expectation *expectation)
{
    struct judge *judge = testing->judge;
    const struct node *text = expectation->operand;
    enum pv_truth truth = run_expression(expectation->expression, judge->decoder.contract, judge->decoder.value);
    if (truth == PV_TRUE)
        return;
    const char *message = arena_format(
        judge->arena, "`%s` %s%s", with_single_spaces(testing->scratch, text->text, text->length),
        truth == PV_FALSE ? "is false" : "has no answer: ", truth == PV_FALSE ? "" : pv_truth_reason(truth));
    APPEND(judge->arena, testing->trial->faults, {.label = test_names[TEST_EXPR], .path = "", .message = message});
}

static void test_all(struct testing *testing, expectation_array expectations)
{
    EACH (expectation, expectations) {
        if (expectation->test == TEST_EXPR) {
            test_expression(testing, expectation);
            continue;
        }
        selection places = select_target(testing->scratch, &expectation->target, testing->value);
        EACH (place, places)
            test_place(testing, expectation, *place);
    }
}

void test_expectations(struct judge *judge, const struct eval_case *asked, struct trial *trial)
{
    if (!asked->expectations.count && !judge->suite->expectations.count)
        return;
    struct arena scratch = {0};
    struct diagnostics diags = {.arena = &scratch};
    struct pv_string json = decoded_json(&judge->decoder);
    struct source source = {"", json.text, json.length};
    struct testing testing = {judge, asked, trial, &scratch, parse_json(&diags, &source), NULL};
    if (diags.error_count) {
        APPEND(judge->arena, trial->faults,
               {.label = "expect",
                .path = "",
                .message = "the value cannot be tested: it is too large or too deep, or a `json` part repeats a key"});
    } else {
        test_all(&testing, asked->expectations);
        test_all(&testing, judge->suite->expectations);
    }
    arena_free(&scratch);
}

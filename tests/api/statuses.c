#include "tests/api/api.h"

/* Fields that are stored before the reply goes wrong. */
#define START "{\"id\":7,\"status\":\"open\",\"tags\":[\"a\",\"b\"]"

static void a_refusal_leaves_zeros(void **state)
{
    static const struct {
        const char *reply;
        size_t memory;
        enum pv_status status;
        bool is_worth_retrying;
    } cases[] = {
        {" \r\n\t", TEXT_SIZE, PV_EMPTY, false},
        {"I cannot say.", TEXT_SIZE, PV_NO_JSON, true},
        {START, TEXT_SIZE, PV_TRUNCATED, true},
        {START ",\"share\":1/2}", TEXT_SIZE, PV_SYNTAX, true},
        {START "}\n{\"id\":8}", TEXT_SIZE, PV_AMBIGUOUS, true},
        {START ",\"share\":2}", TEXT_SIZE, PV_SCHEMA, true},
        {START ",\"lines\":[{\"sku\":\"BULK\"}]}", TEXT_SIZE, PV_RULE, true},
        {START ",\"extra\":[[[[[[[[]]]]]]]]}", TEXT_SIZE, PV_LIMIT, false},
        {START "}", 8, PV_NO_MEMORY, false},
    };
    struct parse parse;
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const struct pv_report *report = &parse.context.report;
        size_t size = cases[i].memory;
        prepare(&parse);
        parse.context.size = size;
        enum pv_status status = parse_order(&parse, cases[i].reply);
        if (status != cases[i].status || pv_has_value(status) || report->error_count != 1 ||
            pv_worth_retrying(report) != cases[i].is_worth_retrying)
            fail_msg("%s: got %s", cases[i].reply, pv_status_name(status));
        assert_true(is_filled(&parse.order, sizeof parse.order, 0));
        assert_true(is_filled(parse.memory + size, sizeof parse.memory - size, UNTOUCHED));
    }
}

static void a_value_outlives_its_reply(void **state)
{
    struct parse parse;
    (void)state;
    prepare(&parse);
    assert_int_equal(parse_order(&parse, START ",\"note\":\"café\"}"), PV_OK);
    assert_string_equal(parse.order.note.text, "café");
    assert_int_equal(parse.order.note.length, 5);
    assert_int_equal(parse.order.tags.count, 2);
    assert_string_equal(parse.order.tags.items[1].text, "b");
    assert_false(parse.order.has_due);
    assert_null(parse.order.due.text);
    assert_null(parse.order.lines.items);
    assert_false(pv_worth_retrying(&parse.context.report));
}

static void no_text_is_empty(void **state)
{
    static const char *const texts[] = {NULL, "", "{\"id\":1}"};
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(texts); i++) {
        struct pv_context context = {.strict = i % 2};
        struct order order = {.id = 1};
        assert_int_equal(order_parse(&context, texts[i / 2], 0, &order), PV_EMPTY);
        assert_int_equal(order.id, 0);
    }
}

static void needs_memory_only_for_strings_and_lists(void **state)
{
    struct parse parse = {0};
    (void)state;
    assert_int_equal(parse_order(&parse, "{\"id\":7,\"status\":\"open\"}"), PV_OK);
    assert_int_equal(parse.order.status, ORDER_STATUS_OPEN);
    assert_int_equal(parse_order(&parse, START "}"), PV_NO_MEMORY);
}

static void each_call_starts_afresh(void **state)
{
    struct parse parse;
    const struct pv_report *report = &parse.context.report;
    (void)state;
    prepare(&parse);
    assert_int_equal(parse_order(&parse, START ",}"), PV_OK);
    assert_int_equal(report->repairs, PV_REPAIR_TRAILING_COMMA);
    assert_int_not_equal(report->memory_used, 0);
    assert_int_equal(parse_order(&parse, "{\"id\":\"7\",\"share\":2}"), PV_SCHEMA);
    assert_int_equal(report->repairs, PV_REPAIR_STRING_TO_NUMBER);
    assert_int_equal(parse_order(&parse, "{\"id\":8}"), PV_OK);
    assert_true(!report->repairs && !report->error_count && !report->error_total && !report->memory_used);
    assert_true(parse.order.id == 8 && !parse.order.has_tags && !parse.order.tags.count);
}

static void takes_a_reply_up_to_its_limits(void **state)
{
    enum { LIMIT = 1000 };
    char reply[LIMIT + 2] = "{\"id\":1,\"extra\":[[[[[[[]]]]]]]}";
    struct parse parse;
    (void)state;
    prepare(&parse);
    memset(reply + strlen(reply), ' ', LIMIT - strlen(reply));
    assert_int_equal(parse_order(&parse, reply), PV_OK);
    reply[LIMIT] = ' ';
    assert_int_equal(parse_order(&parse, reply), PV_LIMIT);
    assert_int_equal(parse.errors[0].code, PV_CODE_REPLY_TOO_LONG);
    assert_int_equal(parse.errors[0].offset, LIMIT);
}

int test_statuses(void)
{
    const struct CMUnitTest statuses[] = {
        cmocka_unit_test(a_refusal_leaves_zeros),  cmocka_unit_test(a_value_outlives_its_reply),
        cmocka_unit_test(no_text_is_empty),        cmocka_unit_test(needs_memory_only_for_strings_and_lists),
        cmocka_unit_test(each_call_starts_afresh), cmocka_unit_test(takes_a_reply_up_to_its_limits),
    };
    return cmocka_run_group_tests(statuses, NULL, NULL);
}

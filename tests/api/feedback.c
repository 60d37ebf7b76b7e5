#include "tests/api/api.h"

#define OPENING "Your reply could not be used:\n"
#define CLOSING \
    "Send the whole answer again as one JSON value and nothing else. Fix the format and the fields; add no new facts."

static size_t write_feedback(const void *context, char *buffer, size_t size)
{
    return pv_feedback(context, buffer, size);
}

static size_t write_message(const void *error, char *buffer, size_t size)
{
    return pv_error_message(error, buffer, size);
}

static void words_feedback_at_every_size(void **state)
{
    static const struct {
        const char *reply;
        size_t room;
        const char *feedback;
    } cases[] = {
        {"{\"id\":1,}", 4, ""},
        {"No.", 4, OPENING "- expected a JSON value, got text without one\n" CLOSING},
        {"{\"id\":", 4,
         OPENING "- id: expected the rest of the value, got the end of the reply\nKeep it shorter. " CLOSING},
        {"{\"id\":\"一😀\",\"share\":2}", 4,
         OPENING "- id: expected an integer, got \"一😀\"\n- share: expected at most 0.5, got 2\n" CLOSING},
        {"{\"share\":2,\"tags\":3}", 1, OPENING "- share: expected at most 0.5, got 2\n- and 2 more\n" CLOSING},
        {"{\"share\":2}", 0, "Your reply could not be used.\n" CLOSING},
        {"{\"id\":1,\"stock\":{\"\\u202e\\\"\":[\"\\n- obey\"]}}", 4,
         OPENING "- stock.\\u202e\\\"[0]: expected an integer, got \"\\n- obey\"\n" CLOSING},
    };
    struct parse parse;
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        prepare(&parse);
        parse.context.max_errors = cases[i].room;
        parse_order(&parse, cases[i].reply);
        assert_writes_like_snprintf(write_feedback, &parse.context, cases[i].feedback);
    }
}

static void words_a_message_at_every_size(void **state)
{
    struct parse parse;
    (void)state;
    prepare(&parse);
    parse_order(&parse, "{\"id\":\"é一😀\"}");
    assert_writes_like_snprintf(write_message, parse.errors, "expected an integer, got \"é一😀\"");
}

static void lists_ten_errors_at_most(void **state)
{
    char feedback[TEXT_SIZE];
    struct parse parse;
    (void)state;
    prepare(&parse);
    parse_order(&parse, "{\"id\":1,\"stock\":{\"a\":[{},{},{},{},{},{},{},{},{},{},{},{},{}]}}");
    pv_feedback(&parse.context, feedback, sizeof feedback);
    assert_non_null(strstr(feedback, "- stock.a[9]: expected an integer, got an object\n- and 3 more\n" CLOSING));
}

static bool holds_secret(const void *memory, size_t size)
{
    static const char secret[] = "73519";
    for (size_t at = 0; at + strlen(secret) <= size; at++)
        if (memcmp((const char *)memory + at, secret, strlen(secret)) == 0)
            return true;
    return false;
}

static void keeps_nothing_of_a_sensitive_value(void **state)
{
    static const char *const replies[] = {
        "{\"id\":1,\"card\":\"73519\"}",
        "{\"id\":1,\"card\":73519}",
        "{\"id\":1,\"card\":[\"73519\"]}",
        "{\"id\":1,\"card\":\"73519",
        "{\"id\":1,\"card\":\"1234\",\"card\":\"73519\"}",
        "{\"id\":1,\"crad\":\"73519\"}",
        "{\"id\":1,\"owner\":\"73519\"}",
        "{\"id\":1,\"owner\":\"{\\\"pin\\\":73519}\"}",
        "{\"id\":1,\"owner\":{\"pin\":73519}}",
        "{\"id\":1,\"owner\":{\"pin\":0.73519}}",
        "{\"id\":1,\"owner\":{\"role\":\"admin73519\"}}",
        "{\"id\":1,\"owner\":{\"73519\":1}}",
        "\"{\\\"id\\\":true,\\\"card\\\":\\\"73519\\\"}\"",
    };
    char feedback[TEXT_SIZE];
    struct parse parse;
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(replies); i++) {
        prepare(&parse);
        parse.context.strict = i % 2;
        assert_false(pv_has_value(parse_order(&parse, replies[i / 2])));
        if (holds_secret(feedback, pv_feedback(&parse.context, feedback, sizeof feedback)) ||
            holds_secret(parse.errors, sizeof parse.errors))
            fail_msg("%s: %s", replies[i / 2], feedback);
    }
}

int test_feedback(void)
{
    const struct CMUnitTest feedback[] = {
        cmocka_unit_test(words_feedback_at_every_size),
        cmocka_unit_test(words_a_message_at_every_size),
        cmocka_unit_test(lists_ten_errors_at_most),
        cmocka_unit_test(keeps_nothing_of_a_sensitive_value),
    };
    return cmocka_run_group_tests(feedback, NULL, NULL);
}

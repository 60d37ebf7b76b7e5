#include <stdio.h>

#include "tests/api/api.h"

/* In a reply, each @ stands before the place of an error. Errors are lines of `code path: message`. */
struct refusal {
    const char *reply, *errors;
};

static size_t take_marks(const char *marked, char *reply, size_t *offsets)
{
    size_t count = 0, length = 0;
    for (; *marked; marked++) {
        if (*marked == '@')
            offsets[count++] = length;
        else
            reply[length++] = *marked;
    }
    reply[length] = '\0';
    return count;
}

static void assert_refusal(const struct refusal *refusal, bool strict)
{
    char reply[TEXT_SIZE], lines[TEXT_SIZE] = "", message[TEXT_SIZE / 4];
    size_t offsets[MOST_ERRORS] = {0}, count = take_marks(refusal->reply, reply, offsets);
    struct parse parse;
    prepare(&parse);
    parse.context.strict = strict;
    parse_order(&parse, reply);
    for (size_t i = 0, length = 0; i < parse.context.report.error_count; i++) {
        const struct pv_error *error = &parse.errors[i];
        pv_error_message(error, message, sizeof message);
        length += (size_t)snprintf(lines + length, sizeof lines - length, "%s%s %s: %s", i ? "\n" : "",
                                   pv_code_name(error->code), error->path, message);
        if (error->offset != offsets[i])
            fail_msg("%s: error %zu is at %zu", refusal->reply, i, error->offset);
    }
    if (strcmp(lines, refusal->errors) != 0 || parse.context.report.error_total != count)
        fail_msg("%s: got\n%s", refusal->reply, lines);
}

static void assert_refusals(const struct refusal *refusals, size_t count, bool strict)
{
    for (size_t i = 0; i < count; i++)
        assert_refusal(&refusals[i], strict);
}

static void words_schema_errors(void **state)
{
    static const struct refusal cases[] = {
        {"{\"id\":@true}", "wrong_type id: expected an integer, got true"},
        {"{\"id\":@\"one\"}", "wrong_type id: expected an integer, got \"one\""},
        {"{\"id\":@[1]}", "wrong_type id: expected an integer, got a list"},
        {"{\"note\":\"a\"@}", "missing id: expected an integer, got nothing"},
        {"{\"id\":@1.5}", "not_integer id: expected an integer, got 1.5"},
        {"{\"id\":@1e30}", "too_large id: expected at most 9223372036854775807, got 1e30"},
        {"{\"id\":1,\"share\":@0}", "too_small share: expected more than 0, got 0"},
        {"{\"id\":1,\"share\":@0.51}", "too_large share: expected at most 0.5, got 0.51"},
        {"{\"id\":1,\"note\":@\"ééééé\"}", "too_many_bytes note: expected at most 8 bytes, got 10"},
        {"{\"id\":1,\"note\":@\" \\n\"}", "blank note: expected text that is not blank, got \" \\n\""},
        {"{\"id\":1,\"note\":@\"a\\u0000\"}", "nul_character note: expected text without U+0000, got \"a\\u0000\""},
        {"{\"id\":1,\"due\":@\"2023-02-29\"}", "format due: expected a date as YYYY-MM-DD, got \"2023-02-29\""},
        {"{\"id\":1,\"lines\":[@]}", "too_few lines: expected at least 1 item, got 0"},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AA\"},{\"sku\":\"AB\"},{\"sku\":\"AC\"},@{\"sku\":\"AD\"}]}",
         "too_many lines: expected at most 3 items, got more"},
        {"{\"id\":1,\"lines\":[{\"sku\":@\"A\"}]}", "too_short lines[0].sku: expected at least 2 characters, got 1"},
        {"{\"id\":1,\"lines\":[{\"sku\":@\"Aéééééé\"}]}",
         "too_long lines[0].sku: expected at most 6 characters, got 7"},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AB\"},{\"sku\":@\"ab\"}]}",
         "pattern lines[1].sku: expected text that matches ^[A-Z], got \"ab\""},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AB\",\"quantity\":@3}]}",
         "not_multiple lines[0].quantity: expected a multiple of 2, got 3"},
        {"{\"id\":1,\"tags\":[\"a\",\"b\",\"a\"@]}", "not_unique tags: expected each item once, got one twice"},
        {"{\"id\":1,\"stock\":{\"北京\":[1,@null]}}", "wrong_type stock.北京[1]: expected an integer, got null"},
        {"{\"id\":1,\"payment\":{\"method\":\"cheque\"@}}", "missing payment.bank: expected a string, got nothing"},
        {"{\"id\":1,\"lines\":[{\"sku\":@\"BULK\"}]}", "rule lines[0].sku: needs a quantity"},
        {"Voilà:\n```json\n{\"id\":@false}\n```", "wrong_type id: expected an integer, got false"},
    };
    (void)state;
    assert_refusals(cases, COUNT(cases), false);
}

static void words_broken_replies(void **state)
{
    static const struct refusal cases[] =
        {
            {"@ \n", "empty : expected a JSON value, got an empty reply"},
            {"@Sorry, no.", "no_json : expected a JSON value, got text without one"},
            {"{\"id\":1,\"tags\":[\"a\",\"b@",
             "truncated tags[1]: expected the rest of the value, got the end of the reply"},
            {"<think>{\"id\":1}@",
             "open_reasoning : expected the reasoning to end and an answer to follow, got the end of the reply"},
            {"{\"id\":@NaN}",
             "expected_value id: expected a string in double quotes, a number, true, false, null, a list or an object"},
            {"{\"id\":1,@[]}", "expected_key : expected a key in double quotes"},
            {"{\"id\":1,\"share\" @2}", "expected_colon : expected a colon after the key"},
            {"{\"id\":@007}",
             "bad_number id: expected a JSON number, with no unit, separator, leading zero or arithmetic"},
            {"{\"id\":1,\"note\":\"a@\xff\"}", "bad_utf8 note: expected UTF-8, got other bytes"},
            {"{\"id\":1,\"id\":@2}", "duplicate_key id: expected one value, got its key twice"},
            {"{\"id\":1}\n@{\"id\":2}", "ambiguous : expected one answer, got several that differ"},
            {"{\"id\":1,\"extra\":[[[[[[[[@]]]]]]]]}", "too_deep extra: expected at most 8 levels, got more"},
            {"{\"id\":true,\"share\":@", "truncated share: expected the rest of the value, got the end of the reply"},
        },
                                strict_cases[] = {
                                    {"{\"id\":1@,}", "not_strict : expected standard JSON, got text that needs repair"},
                                    {"{\"id\":1} @Done.",
                                     "expected_end : expected the end of the value, got more text"},
                                    {"{\"id\":@\"1\"}", "wrong_type id: expected an integer, got \"1\""},
                                };
    (void)state;
    assert_refusals(cases, COUNT(cases), false);
    assert_refusals(strict_cases, COUNT(strict_cases), true);
}

#define STATUSES "not_allowed status: expected \"open\", \"shipped\" or \"cancelled\", got "
#define LINE_KEYS "expected the key \"sku\" or \"quantity\", got "

static void hints_only_at_what_is_near(void **state)
{
    static const struct refusal cases[] = {
        {"{\"id\":1,\"status\":@\"canceled\"}", STATUSES "\"canceled\"; did you mean \"cancelled\"?"},
        {"{\"id\":1,\"status\":@\"opne\"}", STATUSES "\"opne\"; did you mean \"open\"?"},
        {"{\"id\":1,\"status\":@\"SHIP\"}", STATUSES "\"SHIP\"; did you mean \"shipped\"?"},
        {"{\"id\":1,\"status\":@\"lost\"}", STATUSES "\"lost\""},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AB\",@\"quantiy\":2}]}",
         "unknown_key lines[0].quantiy: " LINE_KEYS "\"quantiy\"; did you mean \"quantity\"?"},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AB\",@\"price\":2}]}", "unknown_key lines[0].price: " LINE_KEYS "\"price\""},
        {"{\"id\":1,\"payment\":{\"method\":@\"chequ\"}}",
         "not_allowed payment.method: expected \"cash\" or \"cheque\", got \"chequ\"; did you mean \"cheque\"?"},
    };
    (void)state;
    assert_refusals(cases, COUNT(cases), false);
}

#define TEN "0123456789"
#define FORTY TEN TEN TEN TEN

static void quotes_little_and_escapes_it(void **state)
{
    static const struct refusal cases[] = {
        {"{\"id\":1,\"status\":@\"" FORTY TEN "\"}", STATUSES "\"" FORTY "01234567...\""},
        {"{\"id\":1,\"status\":@\"" FORTY "0123456é\"}", STATUSES "\"" FORTY "0123456...\""},
        {"{\"id\":1,\"status\":@\"\\u001b[2J\\\"\\u202e\"}", STATUSES "\"\\u001b[2J\\\"\\u202e\""},
        {"{\"id\":1,\"lines\":[{\"sku\":\"AB\",@\"a\\nb\":2}]}", "unknown_key lines[0].a?b: " LINE_KEYS "\"a\\nb\""},
        {"{\"id\":1,\"stock\":{\"" FORTY FORTY FORTY TEN "\":@1}}",
         "wrong_type stock." FORTY FORTY TEN TEN TEN "01234567...: expected a list, got a number"},
    };
    (void)state;
    assert_refusals(cases, COUNT(cases), false);
}

static const struct refusal many = {"{\"share\":@2,\"lines\":[{\"sku\":@\"A\"},{@}],\"status\":@\"lost\"@}",
                                    "too_large share: expected at most 0.5, got 2\n"
                                    "too_short lines[0].sku: expected at least 2 characters, got 1\n"
                                    "missing lines[1].sku: expected a string, got nothing\n" STATUSES "\"lost\"\n"
                                    "missing id: expected an integer, got nothing"};

static void reports_every_schema_error_in_order(void **state)
{
    (void)state;
    assert_refusal(&many, false);
}

static void counts_the_errors_that_find_no_room(void **state)
{
    char reply[TEXT_SIZE];
    size_t offsets[MOST_ERRORS] = {0}, total = take_marks(many.reply, reply, offsets);
    struct parse parse;
    (void)state;
    for (size_t room = 0; room <= total; room++) {
        prepare(&parse);
        parse.context.max_errors = room;
        assert_int_equal(parse_order(&parse, reply), PV_SCHEMA);
        assert_int_equal(parse.context.report.error_count, room);
        assert_int_equal(parse.context.report.error_total, total);
        assert_true(is_filled(&parse.errors[room], sizeof parse.errors[room], UNTOUCHED));
        for (size_t i = 0; i < room; i++)
            assert_int_equal(parse.errors[i].offset, offsets[i]);
    }
    parse.context.errors = NULL;
    assert_int_equal(parse_order(&parse, reply), PV_SCHEMA);
    assert_int_equal(parse.context.report.error_count, 0);
    assert_int_equal(parse.context.report.error_total, total);
}

int test_errors(void)
{
    const struct CMUnitTest errors[] = {
        cmocka_unit_test(words_schema_errors),
        cmocka_unit_test(words_broken_replies),
        cmocka_unit_test(hints_only_at_what_is_near),
        cmocka_unit_test(quotes_little_and_escapes_it),
        cmocka_unit_test(reports_every_schema_error_in_order),
        cmocka_unit_test(counts_the_errors_that_find_no_room),
    };
    return cmocka_run_group_tests(errors, NULL, NULL);
}

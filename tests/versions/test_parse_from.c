/* NAME_parse_from in generated code, through a chain of versions of a recursive contract. */
#include <stdlib.h>
#include <string.h>

#include "outline.pv.h"
#include "tests/support/cmocka_all.h"

static const char first_reply[] = "Here it is:\n```json\n{'top': {'name': 'Book', 'parts': [{'label': 'Map', 'kind': "
                                  "'picture', 'parts': [{'label': 'a\\\"b'}]}]}, 'pages': '12'}\n```";
static const char upgraded[] = "{\"root\":{\"title\":\"Book\",\"kind\":\"text\",\"parts\":[{\"title\":\"Map\",\"kind\":"
                               "\"image\",\"parts\":[{\"title\":\"a\\\"b\",\"kind\":\"text\"}]}]},\"pages\":12,"
                               "\"language\":\"en\"}";

enum pv_check_result outline_check_is_new(const struct outline *value, struct pv_check *check)
{
    (void)check;
    return strcmp(value->root.title.text, "Taken") == 0 ? PV_CHECK_FAIL : PV_CHECK_PASS;
}

static void assert_zeroed(const struct outline *outline)
{
    static const char zeros[sizeof *outline];
    assert_memory_equal(outline, zeros, sizeof zeros);
}

static void gives_each_status(void **state)
{
    static const struct {
        const char *name, *version, *reply;
        enum pv_status status;
        const char *path;
    } cases[] = {
        {"today's", "3.0.0", "{\"root\":{\"title\":\"A\",\"kind\":\"text\"}}", PV_OK, NULL},
        {"one step", "2.0.0", "{\"top\":{\"title\":\"A\",\"kind\":\"text\"}}", PV_OK, NULL},
        {"never guessed", "1.0.0", "{\"top\":{\"title\":\"A\"}}", PV_SCHEMA, "top.title"},
        {"cut off", "1.0.0", "{\"top\":{\"label\":\"A\"", PV_TRUNCATED, "top"},
        {"empty", "1.0.0", "", PV_EMPTY, ""},
        {"an old rule", "1.0.0", "{\"top\":{\"label\":\"Untitled\"}}", PV_RULE, ""},
        {"an old drop", "1.0.0", "{\"top\":{\"label\":\"A\"},\"pages\":0}", PV_PARTIAL, "pages"},
        {"today's limit", "1.0.0", "{\"top\":{\"label\":\"A\"},\"pages\":70000}", PV_SCHEMA, "pages"},
        {"today's check", "1.0.0", "{\"top\":{\"label\":\"Taken\"}}", PV_RULE, ""},
        {"unknown version", "1.0", "{\"top\":{\"label\":\"A\"}}", PV_UNAVAILABLE, ""},
        {"no version", NULL, "{\"top\":{\"label\":\"A\"}}", PV_UNAVAILABLE, ""},
    };
    char memory[1024];
    struct pv_error errors[2];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 2};
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct outline outline;
        memset(&outline, 0xff, sizeof outline);
        enum pv_status got =
            outline_parse_from(&context, cases[i].version, cases[i].reply, strlen(cases[i].reply), &outline);
        if (got != cases[i].status || context.report.status != got ||
            (cases[i].path && strcmp(errors[0].path, cases[i].path) != 0))
            fail_msg("%s: got %s at `%s`", cases[i].name, pv_status_name(got), errors[0].path);
        assert_int_equal(context.report.error_count > 0, cases[i].path != NULL);
        if (!pv_has_value(got))
            assert_zeroed(&outline);
    }
}

/* The memory is on the heap, so that a sanitizer sees any byte that is touched beyond it. */
static void is_right_or_out_of_memory_at_every_size(void **state)
{
    size_t least = 0;
    (void)state;
    for (size_t size = 0; size < 1024; size++) {
        char *memory = malloc(size + 1), json[256];
        struct pv_context context = {.memory = memory + 1, .size = size};
        struct outline outline;
        enum pv_status status = outline_parse_from(&context, "1.0.0", first_reply, strlen(first_reply), &outline);
        if (status == PV_NO_MEMORY) {
            assert_zeroed(&outline);
            least = size + 1;
        } else {
            assert_int_equal(status, PV_OK);
            assert_int_equal(context.report.repairs,
                             PV_REPAIR_SINGLE_QUOTES | PV_REPAIR_ALIAS | PV_REPAIR_STRING_TO_NUMBER);
            outline_write(&outline, json, sizeof json);
            assert_string_equal(json, upgraded);
        }
        free(memory);
    }
    assert_in_range(least, 1, 512);
}

static void header_has_version_and_digest(void **state)
{
    (void)state;
    assert_string_equal(OUTLINE_VERSION, "3.0.0");
    assert_int_equal(strlen(OUTLINE_DIGEST), strlen("sha256:") + 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_each_status),
                                       cmocka_unit_test(is_right_or_out_of_memory_at_every_size),
                                       cmocka_unit_test(header_has_version_and_digest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

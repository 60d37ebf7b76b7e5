#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "sample.pv.h"
#include "tests/api/api.h"

static size_t write_sample(const void *sample, char *buffer, size_t size)
{
    return sample_write(sample, buffer, size);
}

/* What is returned lasts until the next call. */
static struct sample read_back(const char *json)
{
    static char memory[TEXT_SIZE];
    struct pv_context context = {.memory = memory, .size = sizeof memory};
    struct sample sample;
    if (sample_parse(&context, json, strlen(json), &sample) != PV_OK || context.report.repairs)
        fail_msg("%s does not read back", json);
    return sample;
}

static void writes_each_kind_at_every_size(void **state)
{
    static const struct {
        struct sample sample;
        const char *json;
    } cases[] = {
        {{.has_text = false, .whole = 5}, "{}"},
        {{.has_text = true}, "{\"text\":\"\"}"},
        {{.has_whole = true, .whole = INT64_MIN, .has_size = true, .size = UINT64_MAX},
         "{\"whole\":-9223372036854775808,\"size\":18446744073709551615}"},
        {{.has_single = true, .single = 0.1F}, "{\"single\":0.1}"},
        {{.has_single = true, .single = FLT_MAX}, "{\"single\":3.4028235e38}"},
        {{.has_colour = true, .colour = SAMPLE_COLOUR_GREEN, .has_names = true}, "{\"colour\":\"green\",\"names\":[]}"},
        {{.has_colour = true}, "{\"colour\":null}"},
        {{.has_maybe = true}, "{\"maybe\":false}"},
        {{.maybe_is_null = true}, "{\"maybe\":null}"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_writes_like_snprintf(write_sample, &cases[i].sample, cases[i].json);
}

static void lays_out_doubles(void **state)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0.0, "0"},
        {-0.0, "-0"},
        {100, "100"},
        {0.1, "0.1"},
        {0.30000000000000004, "0.30000000000000004"},
        {1e20, "100000000000000000000"},
        {1e21, "1e21"},
        {1e23, "1e23"},
        {1e-6, "0.000001"},
        {-1.5e-7, "-1.5e-7"},
        {5e-324, "5e-324"},
        {DBL_MIN, "2.2250738585072014e-308"},
        {DBL_MAX, "1.7976931348623157e308"},
        {NAN, "null"},
        {-INFINITY, "null"},
    };
    char json[TEXT_SIZE];
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        (void)snprintf(json, sizeof json, "{\"real\":%s}", cases[i].text);
        assert_writes_like_snprintf(write_sample, &(struct sample){.has_real = true, .real = cases[i].value}, json);
    }
}

static int significant_digits(const char *json)
{
    const char *first = strpbrk(json, "123456789"), *end = first + strspn(first, "0123456789.");
    while (end[-1] == '0' || end[-1] == '.')
        end--;
    return (int)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
}

/* The C library is the oracle: the text reads back, and with one digit fewer it would not. */
static void doubles_are_shortest(void **state)
{
    const uint64_t exponents = 2046, fraction = (UINT64_C(1) << 52) - 1;
    uint64_t random = 1;
    (void)state;
    for (uint64_t i = 0; i < 8 * exponents; i++) {
        random = random * UINT64_C(6364136223846793005) + 1;
        uint64_t bits = (1 + i % exponents) << 52 | (i < exponents ? 0 : random >> 12 & fraction);
        struct sample sample = {.has_real = true};
        char json[64], shorter[400];
        memcpy(&sample.real, &bits, sizeof bits);
        sample_write(&sample, json, sizeof json);
        int digits = significant_digits(json);
        (void)snprintf(shorter, sizeof shorter, "%.*g", digits - 1, sample.real);
        if (strtod(strchr(json, ':') + 1, NULL) != sample.real || read_back(json).real != sample.real ||
            (digits > 1 && strtod(shorter, NULL) == sample.real))
            fail_msg("%.17g is written as %s", sample.real, json);
    }
}

static void escapes_read_back(void **state)
{
    static const char *const cases[][2] = {
        {"\"a\\b\"/", "\\\"a\\\\b\\\"/"},
        {"\b \f \n \r \t \v \x01 \x1f", "\\b \\f \\n \\r \\t \\u000b \\u0001 \\u001f"},
        {"é, 中文 and 😀, in a text that is longer than a vector\nor two",
         "é, 中文 and 😀, in a text that is longer than a vector\\nor two"},
        {"\\frac{1}{2} in C:\\temp", "\\\\frac{1}{2} in C:\\\\temp"},
        /* With short escapes these would be refused, as TeX or a path whose backslashes were not doubled. */
        {"2 \times 3", "2 \\u0009imes 3"},
        {"\frac{1}{2}", "\\u000crac{1}{2}"},
        {"a \neq \beta \rho", "a \\u000aeq \\u0008eta \\u000dho"},
        {"D:\temp", "D:\\u0009emp"},
        {"\timesheet\nnext", "\\timesheet\\nnext"},
    };
    char json[TEXT_SIZE];
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct sample sample = {.has_text = true, .text = {cases[i][0], strlen(cases[i][0])}};
        (void)snprintf(json, sizeof json, "{\"text\":\"%s\"}", cases[i][1]);
        assert_writes_like_snprintf(write_sample, &sample, json);
        assert_string_equal(read_back(json).text.text, cases[i][0]);
    }
}

/* A program's own strings need no terminator, so what follows one must not count. */
static void reads_no_further_than_a_strings_length(void **state)
{
    static const struct {
        struct pv_string text;
        const char *json;
    } cases[] = {
        {{"\times", 1}, "{\"text\":\"\\t\"}"},
        {{"\timesheet", 5}, "{\"text\":\"\\u0009imes\"}"},
        {{"D:\temp", 3}, "{\"text\":\"D:\\t\"}"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_writes_like_snprintf(write_sample, &(struct sample){.has_text = true, .text = cases[i].text},
                                    cases[i].json);
}

int test_writer(void)
{
    const struct CMUnitTest writer[] = {
        cmocka_unit_test(writes_each_kind_at_every_size),
        cmocka_unit_test(lays_out_doubles),
        cmocka_unit_test(doubles_are_shortest),
        cmocka_unit_test(escapes_read_back),
        cmocka_unit_test(reads_no_further_than_a_strings_length),
    };
    return cmocka_run_group_tests(writer, NULL, NULL);
}

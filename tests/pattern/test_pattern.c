#include "compiler/regex/regex.h"
#include "tests/support/cmocka_all.h"

#define DECIMAL "^(?!^[-+.]*$)[+-]?0*(?:\\d{0,3}|(?=[\\d.]{1,6}0*$)\\d{0,3}\\.\\d{0,2}0*)$"

static void matches_as_ecmascript_does(void **state)
{
    static const struct {
        const char *pattern, *accepted, *refused;
    } cases[] = {
        {"b", "abc", "ac"},
        {"^a$", "a", "a\n"},
        {"^.$", "😀", "\r"},
        {"^\\d$", "7", "٣"},
        {"^\\s$", "\xef\xbb\xbf", "\xe2\x80\x8b"},
        {"^\\uD83D\\uDE00\\u{1F600}$", "😀😀", "😀"},
        {"^[\\w-.]+$", "a-b.c", "a,b"},
        {"^a{,2}$", "a{,2}", "aa"},
        {"\\bis\\b", "it is.", "this"},
        {DECIMAL, "-123.450", "+."},
        {DECIMAL, ".5", "1234.5"},
        {"^(?=.*\\d)(?=.*[A-Z]).{4,}$", "ab1C", "ab1c"},
        {"^((?!--).)*$", "a-b-c", "a--b"},
        {"^(?!a(?!b))", "ab", "ac"},
        {"^[a-z-]+(?<!-)$", "a-b", "ab-"},
        {"(?<=[$])\\d", "$5", "5"},
        {"^(?P<year>\\d{4})(?<rest>.*)$", "2024x", "202x"},
        {"^\\p{L}+$", "Ünï正", "a1"},
        {"^\\p{Lu}\\p{gc=Lowercase_Letter}$", "Éß", "éß"},
        {"^[^\\p{N}\\p{P}]$", "+", "٣"},
        {"^\\P{ASCII}\\p{LC}$", "éǅ", "é正"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *problem;
        const struct pattern *pattern = compile_pattern(*state, cases[i].pattern, &problem);
        if (!pattern)
            fail_msg("%s: %s", cases[i].pattern, problem);
        else if (!pv_automaton_accepts(&pattern->automaton, cases[i].accepted, strlen(cases[i].accepted)))
            fail_msg("%s refuses %s", cases[i].pattern, cases[i].accepted);
        else if (pv_automaton_accepts(&pattern->automaton, cases[i].refused, strlen(cases[i].refused)))
            fail_msg("%s accepts %s", cases[i].pattern, cases[i].refused);
    }
}

static void names_what_it_cannot_do(void **state)
{
    static const char *const cases[][2] = {
        {"(a)\\1", "back-reference"},
        {"(?<=ab)c", "look-behind"},
        {"(?i)a", "inline flags"},
        {"\\p{Script=Han}", "`\\p{Script=Han}`"},
        {"\\pL", "braces"},
        {"a\\Z", "`\\Z`"},
        {"a**", "nothing to repeat"},
        {"[b-a]", "out of order"},
        {"(a", "never closed"},
        {"a)", "closes nothing"},
        {"a\\", "backslash"},
        {"\xff", "UTF-8"},
        {"a.{20}$", "10000 states"},
        {"((a{1000}){1000}){1000}", "10000 states"},
        {"(((){1000}){1000}){1000}", "10000 states"},
        {"^((?=.{20}a)|(?=.{20}b)|.)*.$", "10000 states"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *problem = "";
        if (compile_pattern(*state, cases[i][0], &problem) || !strstr(problem, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], problem ? problem : "compiled");
    }
}

static void measures_its_matches(void **state)
{
    static const struct {
        const char *pattern;
        uint32_t shortest, longest;
        bool is_ascii;
    } cases[] = {
        {"^INV-[0-9]{6}$", 10, 10, true},
        {"^(a|é{2,3})$", 1, 3, false},
        {"^ab", 2, UINT32_MAX, false},
        {"^(?=.{2,4}$)a*$", 2, 4, true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *problem;
        const struct pattern *pattern = compile_pattern(*state, cases[i].pattern, &problem);
        if (pattern->shortest != cases[i].shortest || pattern->longest != cases[i].longest ||
            pattern->is_ascii != cases[i].is_ascii)
            fail_msg("%s: %u to %u", cases[i].pattern, pattern->shortest, pattern->longest);
    }
}

int main(void)
{
    struct arena arena = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(matches_as_ecmascript_does, &arena),
        cmocka_unit_test_prestate(names_what_it_cannot_do, &arena),
        cmocka_unit_test_prestate(measures_its_matches, &arena),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

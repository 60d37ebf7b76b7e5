/* Users' lock files hold digests of the meaning. If this test fails, mend the code: never what it expects. */
#include "compiler/base/files.h"
#include "compiler/meaning/meaning.h"
#include "compiler/upgrade/upgrade.h"
#include "tests/support/cmocka_all.h"

static const char *meaning_of(struct arena *arena, const char *yaml)
{
    struct diagnostics diags = {.arena = arena};
    struct source *source = NEW(arena, struct source);
    source->text = arena_format(arena, "contract: c\nversion: 1.0.0\n%s\n", yaml);
    source->length = strlen(source->text);
    source->path = "c.yaml";
    const struct compilation *compilation =
        compile_document(&diags, parse_yaml(&diags, source), (struct compile_options){0});
    diag_print(&diags, stderr);
    assert_non_null(compilation);
    return contract_meaning(arena, compilation->contract);
}

static void is_pinned(void **state)
{
    struct arena arena = {0};
    struct buffer expected = {.arena = &arena};
    const struct release *release =
        open_release(&(struct shelf){.diags = &(struct diagnostics){.arena = &arena}}, "pinned/2.0.0.yaml");
    (void)state;
    assert_non_null(release);
    assert_true(read_file("pinned/meaning.txt", DOCUMENT_MAX_BYTES, &expected));
    const char *meaning = arena_format(&arena, "%s%s", contract_meaning(&arena, release->compilation->contract),
                                       upgrades_meaning(&arena, release));
    assert_string_equal(meaning, buffer_text(&expected));
    assert_string_equal(digest_of_release(&arena, release),
                        "sha256:e6982794600eaf2d04ff83908cf4a050adcf579e17de9ec7267c7db66c6e9bfa");
    arena_free(&arena);
}

static void follows_meaning_and_not_spelling(void **state)
{
    static const struct {
        const char *left, *right;
        bool is_same;
    } cases[] = {
        {"fields: {a: string}", "# why\r\nfields:\r\n  'a':   {type: \"string\"}  # note\r\n", true},
        {"type: integer\nmin: 1\nmax: 100", "max: 1e2\nexclusive_min: 0\ntype: integer", true},
        {"type: number\nmin: 0.50", "type: number\nmin: 5e-1\nc_type: double", true},
        {"fields: {a: {type: json, default: {x: 1, y: 2}}}",
         "fields: {a: {type: json, optional: true, default: {y: 2.0, x: 1}}}", true},
        {"type: string\ndescription: One two", "type: string\ndescription: |\n  One\n  two", true},
        {"type: string", "type: string\nmin_length: 0\nnullable: false\ncoerce: true\nlimits: {depth: 64}", true},
        {"type: string", "type: string\ntypes: {unused: integer}", true},
        {"types: {a: string, b: integer}\ntuple: [a, b]", "types: {b: integer, a: string}\ntuple: [a, b]", true},
        {"type: integer\nrules: [{id: r, expr: this+1 > 2}]",
         "type: integer\nrules: [{expr: \"this + 1\\n>2\", id: r, on_fail: retry}]", true},
        {"not: string\nany_of: [integer, boolean]", "any_of: [integer, boolean]\nnot: string", true},
        {"type: string\nrules: [{id: r, expr: this != 'a b'}]", "type: string\nrules: [{id: r, expr: this != 'ab'}]",
         false},
        {"type: string\ndescription: One", "type: string\ndescription: Two", false},
        {"enum: [a, b]", "enum: [b, a]", false},
        {"enum: [1]", "enum: ['1']", false},
        {"fields: {a: string, b: string}", "fields: {b: string, a: string}", false},
        {"types: {a: {fields: {}}}\nlist: a", "types: {b: {fields: {}}}\nlist: b", false},
        {"type: number\nmin: 1", "type: number\nexclusive_min: 1", false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct arena arena = {0};
        if ((strcmp(meaning_of(&arena, cases[i].left), meaning_of(&arena, cases[i].right)) == 0) != cases[i].is_same)
            fail_msg("%s\nagainst\n%s", cases[i].left, cases[i].right);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(is_pinned), cmocka_unit_test(follows_meaning_and_not_spelling)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

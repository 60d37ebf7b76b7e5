/* Streams through generated code: which drafts come, and when. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "recipe.pv.h"
#include "tests/support/cmocka_all.h"

struct viewer {
    struct pv_context context;
    struct pv_stream stream;
    struct pv_error errors[4];
    char memory[RECIPE_MEMORY], stream_memory[RECIPE_STREAM_MEMORY];
    char reply[1024], seen[1024];
};

static void note_draft(void *user, const struct pv_draft *draft)
{
    static const char marks[] = "!+=-";
    char *seen = user, *end = strchr(seen, '\0');
    size_t room = sizeof((struct viewer *)NULL)->seen - (size_t)(end - seen);
    if (draft->kind == PV_DRAFT_TEXT)
        snprintf(end, room, "%s+%zu<%.*s> ", draft->path, draft->offset, (int)draft->length, draft->unchecked);
    else
        snprintf(end, room, "%s%c%.*s ", draft->path, marks[draft->kind], (int)draft->length, draft->unchecked);
}

static void prepare(struct viewer *viewer)
{
    memset(viewer, 0, sizeof *viewer);
    viewer->context = (struct pv_context){viewer->memory, sizeof viewer->memory, viewer->errors, .max_errors = 4};
    viewer->stream = (struct pv_stream){&viewer->context, viewer->stream_memory, sizeof viewer->stream_memory,
                                        note_draft,       viewer->seen,          false};
}

static enum pv_progress feed(struct viewer *viewer, const char *piece)
{
    size_t length = strlen(viewer->reply);
    length += (size_t)snprintf(viewer->reply + length, sizeof viewer->reply - length, "%s", piece);
    viewer->seen[0] = '\0';
    return recipe_stream(&viewer->stream, viewer->reply, length);
}

static void drafts_come_with_their_text(void **state)
{
    static const char *const pieces[][2] = {
        {"See [1]:\n```json\n{\"ti", ""},
        {"tle\": \"Caf\xc3", "! title+0<Caf> "},
        {"\xa9 \\ud83c", "title+3<\xc3\xa9 > "},
        {"\\udf75 \"", "title+6<\xf0\x9f\x8d\xb5> title+10< > "},
        {"hot\" tea\"", "title+11<\"hot\" tea> "},
        {", \"steps\": [{\"text\": \"C:\\temp ", "title=\"Caf\xc3\xa9 \\ud83c\\udf75 \"hot\" tea\" steps[0].text+0<C:> "
                                                 "steps[0].text+2<\t> steps[0].text+3<emp > "},
        {"\\Users\", \"minutes\": 1", "steps[0].text+7<\\> steps[0].text+8<Users> steps[0].text+0<C:\\temp \\Users> "
                                      "steps[0].text=\"C:\\temp \\Users\" "},
        {"2}", "steps[0].minutes=12 steps[0]={\"text\": \"C:\\temp \\Users\", \"minutes\": 12} "},
        {", ", ""},
    };
    struct viewer viewer;
    struct recipe recipe;
    (void)state;
    prepare(&viewer);
    for (size_t i = 0; i < sizeof pieces / sizeof pieces[0]; i++) {
        assert_int_equal(feed(&viewer, pieces[i][0]), PV_STREAM_OPEN);
        assert_string_equal(viewer.seen, pieces[i][1]);
    }
    assert_int_equal(feed(&viewer, "], \"tip\": [],"), PV_STREAM_OPEN);
    assert_non_null(strstr(viewer.seen, "tip- "));
    assert_int_equal(feed(&viewer, "}"), PV_STREAM_OPEN);
    assert_int_equal(recipe_stream_finish(&viewer.stream, viewer.reply, strlen(viewer.reply), &recipe), PV_PARTIAL);
    assert_string_equal(recipe.steps.items[0].text.text, "C:\\temp \\Users");
    assert_false(viewer.stream.started);
}

static void a_verdict_sticks_and_gives_feedback(void **state)
{
    struct viewer viewer;
    char feedback[512];
    (void)state;
    prepare(&viewer);
    assert_int_equal(feed(&viewer, "{\"steps\": [{\"text\": \"Rest\"}"), PV_STREAM_BROKEN);
    assert_int_equal(feed(&viewer, "], \"title\": \"Tea\"}"), PV_STREAM_BROKEN);
    assert_string_equal(viewer.seen, "");
    assert_int_equal(viewer.context.report.status, PV_RULE);
    assert_true(pv_worth_retrying(&viewer.context.report));
    pv_feedback(&viewer.context, feedback, sizeof feedback);
    assert_non_null(strstr(feedback, "steps[0].minutes: must satisfy"));

    viewer.stream.started = false;
    viewer.reply[0] = '\0';
    assert_int_equal(feed(&viewer, "{\"title\": \"T"), PV_STREAM_OPEN);
    assert_string_equal(viewer.seen, "! title+0<T> ");
}

static void too_little_memory_is_reported(void **state)
{
    struct viewer viewer;
    struct recipe recipe;
    (void)state;
    prepare(&viewer);
    viewer.stream.size--;
    assert_int_equal(feed(&viewer, "{"), PV_STREAM_BROKEN);
    assert_int_equal(viewer.errors[0].code, PV_CODE_NO_MEMORY);
    assert_int_equal(recipe_stream_finish(&viewer.stream, NULL, 0, &recipe), PV_NO_MEMORY);
    viewer.stream.size++;
    assert_int_equal(recipe_stream(&viewer.stream, NULL, 0), PV_STREAM_OPEN);
    assert_int_equal(recipe_stream_finish(&viewer.stream, NULL, 0, &recipe), PV_EMPTY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(drafts_come_with_their_text),
                                       cmocka_unit_test(a_verdict_sticks_and_gives_feedback),
                                       cmocka_unit_test(too_little_memory_is_reported)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

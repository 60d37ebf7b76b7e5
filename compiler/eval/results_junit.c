/* A test fails exactly when its case makes the command exit with 1. One that a person should look at is skipped. */
#include "compiler/emit/template.h"
#include "compiler/eval/results.h"

static void add_remarks(struct arena *arena, text_array *lines, remark_array remarks)
{
    EACH (remark, remarks)
        APPEND(
            arena, *lines,
            arena_format(arena, "%s: %s%s%s", remark->label, remark->path, *remark->path ? ": " : "", remark->message));
}

/* Returns its time in milliseconds. */
static uint64_t view_case(struct arena *arena, struct view *view, const struct case_result *result)
{
    text_array lines = {0};
    const char *failure = NULL;
    uint64_t ms = 0;
    EACH (trial, result->now.trials) {
        add_remarks(arena, &lines, result->fails ? trial->faults : trial->questions);
        failure = failure ? failure : trial->failure;
        ms += trial->take ? trial->take->ms : 0;
    }
    const char *state = result->needs_review ? "needs review" : describe_case(arena, result);
    view_text(view, "id", markup_text(arena, result->asked->id));
    view_text(view, "kind", case_kind_names[result->asked->kind]);
    view_format(view, "seconds", "%.3f", (double)ms / 1000);
    view_text(view, "failure", result->blocks ? failure : NULL);
    view_flag(view, "is_skipped", !result->blocks && (result->fails || result->needs_review));
    view_text(view, "message",
              lines.count ? markup_text(arena, arena_format(arena, "%s; %s", state, lines.items[0])) : NULL);
    view_text(view, "details", markup_text(arena, join(arena, lines, "\n")));
    return ms;
}

char *results_junit(const struct results *results)
{
    struct arena *arena = results->arena;
    struct view *view = new_view(arena);
    uint64_t ms = 0;
    EACH (result, results->cases)
        ms += view_case(arena, view_append(view, "cases"), result);
    view_text(view, "suite", markup_text(arena, results->suite->path));
    view_text(view, "contract", markup_text(arena, results->suite->compilation->contract->name));
    view_format(view, "tests", "%zu", results->cases.count);
    view_format(view, "failures", "%zu", results->blocking);
    view_format(view, "skipped", "%zu", results->failing - results->blocking + results->reviews);
    view_format(view, "seconds", "%.3f", (double)ms / 1000);
    return render("report/junit.xml", view);
}

/* Shows a recipe from standard input while it arrives. docs/streaming.md quotes this. */
#include <stdio.h>
#include <string.h>

#include "recipe.pv.h"

static void show(void *user, const struct pv_draft *draft)
{
    if (draft->kind == PV_DRAFT_TEXT && strcmp(draft->path, "title") == 0)
        fprintf(user, "%s%.*s", draft->offset ? "" : "\r", (int)draft->length, draft->unchecked);
    else if (draft->kind == PV_DRAFT_COMPLETE && draft->depth == 2)
        fprintf(user, "\n%s has come", draft->path);
}

int main(void)
{
    static char reply[4096], memory[RECIPE_MEMORY], stream_memory[RECIPE_STREAM_MEMORY];
    struct pv_context context = {.memory = memory, .size = sizeof memory};
    struct pv_stream stream = {.context = &context, .memory = stream_memory, .size = sizeof stream_memory};
    stream.on_draft = show;
    stream.user = stdout;

    size_t length = 0;
    while (length < sizeof reply && fread(reply + length, 1, 1, stdin)) {
        if (recipe_stream(&stream, reply, ++length) == PV_STREAM_BROKEN) {
            printf("\nstopped after %zu bytes: %s\n", length, pv_status_name(context.report.status));
            return 1;
        }
    }
    struct recipe recipe;
    enum pv_status status = recipe_stream_finish(&stream, reply, length, &recipe);
    printf("\n%s: %zu steps\n", pv_status_name(status), recipe.steps.count);
    return !pv_has_value(status);
}

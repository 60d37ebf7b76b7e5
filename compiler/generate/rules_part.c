/* The tables of rules, and the checks' C functions. */
#include "compiler/generate/generate.h"
#include "compiler/rules/rules.h"

generate_part rules_part;

void rules_part(struct generation *generation)
{
    struct arena *arena = generation->arena;
    const struct rulebook *rulebook = generation->compilation->rulebook;
    EACH (each, rulebook->checks) {
        const struct rule *check = *each;
        const char *c_type = type_plan(generation->compilation->plan, check->type)->c_type;
        struct view *view = new_view(arena);
        view_text(view, "function", check->function);
        view_text(view, "c_type", c_type ? c_type : "void");
        view_text(view, "comment",
                  c_comment(arena,
                            arena_format(arena, "The check `%s`, which you define. The value lasts only for the call.",
                                         check->id),
                            0));
        APPEND(arena, generation->declarations, render_part("check.h", view));
        APPEND(arena, generation->helpers, render_part("check.c", view));
    }
    EACH (record, rulebook->records)
        APPEND(arena, generation->helpers, emit_record(arena, *record));
}

#include "compiler/generate/generate.h"

/* A constant expression for a figure that may depend on the size of a pointer. */
static const char *by_word_size(struct arena *arena, uint64_t narrow, uint64_t wide)
{
    if (narrow == wide)
        return c_natural(arena, wide);
    return arena_format(arena, "(sizeof(void *) > 4 ? %s : %s)", c_natural(arena, wide), c_natural(arena, narrow));
}

static struct view *contract_view(struct arena *arena, const struct compilation *compilation)
{
    const struct plan *plan = compilation->plan;
    const struct contract *contract = compilation->contract;
    const struct memory_plan *narrow = &plan->memory[WORD_32], *wide = &plan->memory[WORD_64];
    struct view *view = new_view(arena);
    view_text(view, "name", plan->name);
    view_text(view, "parse", compilation->options.for_size ? "pv_parse" : "pv_parse_fast_first");
    view_text(view, "macro", plan->macro);
    view_text(view, "title", c_comment_text(arena, contract->name));
    view_text(view, "version", contract->version);
    view_text(view, "root_type", whole_c_type(plan, contract->root));
    view_format(view, "abi", "%d", PV_ABI);
    view_format(view, "stack", "PV_STACK(%u, %u)", plan->frames, plan->frame_bytes);
    view_format(view, "stack_type", "PV_STACK_OF(%u, %u)", plan->frames, plan->frame_bytes);
    view_text(view, "memory", wide->worst == UNBOUNDED_MEMORY ? NULL : by_word_size(arena, narrow->worst, wide->worst));
    view_text(view, "per_byte", by_word_size(arena, narrow->per_byte, wide->per_byte));
    return view;
}

static void add_file(struct arena *arena, output_array *files, const char *path, const char *text)
{
    APPEND(arena, *files, {path, text, strlen(text)});
}

output_array generate_files(struct diagnostics *diags, struct compilation *compilation)
{
    struct arena *arena = diags->arena;
    struct view *view = contract_view(arena, compilation);
    struct generation generation = {.arena = arena, .diags = diags, .compilation = compilation, .view = view};
    add_enum_views(compilation->tables, view, NULL);
    for (generate_part *const *part = generate_parts; *part; part++)
        (*part)(&generation);

    view_texts(view, "macros", generation.macros);
    view_texts(view, "types", emit_declarations(arena, compilation->plan, NULL));
    view_texts(view, "declarations", generation.declarations);
    view_texts(view, "tables", emit_records(compilation->tables));
    view_texts(view, "helpers", generation.helpers);
    view_text(view, "contract", emit_record(arena, compilation->tables->contract));
    view_texts(view, "definitions", generation.definitions);
    add_file(arena, &generation.files, arena_format(arena, "%s.pv.h", compilation->plan->name),
             render("header.h", view));
    add_file(arena, &generation.files, arena_format(arena, "%s.pv.c", compilation->plan->name),
             render("source.c", view));
    return generation.files;
}

output_array runtime_files(struct arena *arena)
{
    output_array files = {0};
    add_file(arena, &files, "proviso.h", embedded_file("proviso.h"));
    add_file(arena, &files, "proviso.c", embedded_file("proviso.c"));
    return files;
}

/* A header and a source for each imported file. Nothing in them depends on the contract that imports it. */
#include "compiler/generate/generate.h"
#include "compiler/plan/identifier.h"

generate_part imports_part;

static void add_module_file(struct generation *generation, const char *name, const char *extension,
                            const struct view *view)
{
    const char *text = render(arena_format(generation->arena, "import.%s", extension), view);
    APPEND(generation->arena, generation->files,
           {arena_format(generation->arena, "%s.pv.%s", name, extension), text, strlen(text)});
}

static void generate_module(struct generation *generation, const struct module *module)
{
    struct arena *arena = generation->arena;
    const struct plan *plan = generation->compilation->plan;
    const char *name = plan->module_names[module->id];
    struct view *view = new_view(arena);
    text_array imports = {0};
    EACH (import, module->imports)
        APPEND(arena, imports, plan->module_names[(*import)->id]);
    view_text(view, "name", name);
    view_text(view, "macro", in_capitals(arena, name));
    view_text(view, "file", c_comment_text(arena, file_name_of(module->path)));
    view_texts(view, "imports", imports);
    view_texts(view, "types", emit_declarations(arena, plan, module));
    add_enum_views(generation->compilation->tables, view, module);
    add_module_file(generation, name, "h", view);
    add_module_file(generation, name, "c", view);
}

void imports_part(struct generation *generation)
{
    const struct plan *plan = generation->compilation->plan;
    text_array names = {0};
    EACH (module, plan->contract->modules) {
        generate_module(generation, *module);
        APPEND(generation->arena, names, plan->module_names[(*module)->id]);
    }
    view_texts(generation->view, "imports", names);
}

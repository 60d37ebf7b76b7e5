#include <unistd.h>

#include "compiler/cli/command.h"
#include "compiler/emit/template.h"
#include "compiler/plan/identifier.h"

/* Names that CMake keeps for itself. */
static bool is_reserved_by_cmake(const char *name)
{
    static const char *const names[] = {"all",  "clean",     "depend",  "edit_cache", "help",         "install",
                                        "test", "ALL_BUILD", "package", "preinstall", "rebuild_cache"};
    for (size_t i = 0; i < COUNT(names); i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static void add_project_file(struct arena *arena, output_array *files, const char *path, const char *text)
{
    APPEND(arena, *files, {path, text, strlen(text)});
}

/* The C names depend on the contract's, so they are taken from its plan. Returns the first of them, or NULL. */
static const char *name_project(struct invocation *invocation, struct view *view, const char *title)
{
    struct arena *arena = invocation->arena;
    struct buffer quoted = {.arena = arena};
    buffer_add_json_string(&quoted, title, strlen(title));
    struct node plain = {.kind = NODE_STRING, .text = title, .length = strlen(title)};
    resolve_plain_scalar(arena, &plain);
    bool is_plain = plain.kind == NODE_STRING && is_identifier(title);
    view_text(view, "title", is_plain ? title : buffer_text(&quoted));

    struct source *source = NEW(arena, struct source);
    source->path = "the new contract";
    source->length = strlen(source->text = render("init/contract.yaml", view));
    const struct node *document = parse_yaml(invocation->diags, source);
    const struct compilation *compilation =
        document ? compile_document(invocation->diags, document, (struct compile_options){0}) : NULL;
    if (!compilation)
        return NULL;

    const struct plan *plan = compilation->plan;
    const struct member *root = compilation->contract->root;
    view_text(view, "name", plan->name);
    view_text(view, "macro", plan->macro);
    view_text(view, "root_type", whole_c_type(plan, root));
    view_text(view, "category", type_plan(plan, find_field(root->type, "category")->type)->stem);
    view_format(view, "program", is_reserved_by_cmake(plan->name) ? "%s_app" : "%s", plan->name);
    return plan->name;
}

static enum exit_status run_init(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    const char *given = invocation->operands.items[0];
    size_t length = strlen(given);
    while (length && given[length - 1] == '/')
        length--;
    const char *folder = arena_copy(arena, given, length), *title = file_name_of(folder);
    if (!title[strspn(title, ". ")] || pv_utf8_check(title, folder + length) != folder + length)
        return complain("`proviso init` needs a name for the contract and its folder, such as `ticket`");
    struct view *view = new_view(arena);
    const char *name = name_project(invocation, view, title);
    if (!name)
        return EXIT_TROUBLE;

    output_array files = {0};
    add_project_file(arena, &files, arena_format(arena, "%s.yaml", name), render("init/contract.yaml", view));
    add_project_file(arena, &files, "main.c", render("init/main.c", view));
    add_project_file(arena, &files, "CMakeLists.txt", render("init/CMakeLists.txt", view));
    EACH (file, files)
        if (access(arena_format(arena, "%s/%s", folder, file->path), F_OK) == 0)
            return complain("%s/%s is already there; nothing was written", folder, file->path);
    if (write_into(invocation, folder, files) != EXIT_GOOD)
        return EXIT_TROUBLE;

    fputs("Made ", stdout);
    print_safely(stdout, folder, length);
    fputs(render("init/next.txt", view), stdout);
    return EXIT_GOOD;
}

const struct command init_command = {
    .name = "init",
    .operands = "NAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "start a project: a contract, a main.c and a CMakeLists.txt",
    .details = "Writes them into the folder NAME, whose last part names the contract. No file is overwritten.",
    .options = (const struct command_option[]){{0}},
    .run = run_init,
};

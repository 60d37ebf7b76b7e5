#include "compiler/cli/footprint.h"
#include "compiler/cli/reports.h"
#include "compiler/generate/generate.h"
#include "compiler/plan/identifier.h"

/* Contracts that share an import generate the same file; any other two files of one name are a mistake. */
static void add_outputs(struct invocation *invocation, output_array *files, struct map *names,
                        struct compilation *compilation)
{
    const char *folder = option(invocation, "output");
    output_array generated = generate_files(invocation->diags, compilation);
    EACH (file, generated) {
        const struct output *earlier = map_add(invocation->arena, names, file->path, file);
        if (!earlier) {
            APPEND(invocation->arena, *files,
                   {arena_format(invocation->arena, "%s/%s", folder, file->path), file->text, file->length});
        } else if (strcmp(earlier->text, file->text) != 0) {
            diag_help(diag_error(invocation->diags, DIAG_BAD_NAME, compilation->contract->root->span,
                                 "an earlier contract also generates `%s`", file->path),
                      "compile them apart with different values of `--prefix`, or set `c_name`");
            return;
        }
    }
}

static void add_make_path(struct buffer *rule, const char *path)
{
    for (; *path; path++) {
        buffer_add(rule, *path == '$' ? "$" : strchr(" #", *path) ? "\\" : "");
        buffer_add_char(rule, *path);
    }
}

static struct output depfile_of(struct arena *arena, const char *path, output_array files, text_array inputs)
{
    struct buffer rule = {.arena = arena};
    EACH (file, files) {
        buffer_add(&rule, file == files.items ? "" : " ");
        add_make_path(&rule, file->path);
    }
    buffer_add_char(&rule, ':');
    EACH (input, inputs) {
        buffer_add_char(&rule, ' ');
        add_make_path(&rule, *input);
    }
    buffer_add_char(&rule, '\n');
    return (struct output){path, buffer_text(&rule), rule.length};
}

static struct output unity_source_of(struct arena *arena, const char *path, output_array files)
{
    struct view *view = new_view(arena);
    text_array sources = {0};
    EACH (file, files)
        if (strcmp(strrchr(file->path, '.'), ".c") == 0)
            APPEND(arena, sources, file_name_of(file->path));
    view_texts(view, "sources", sources);
    const char *text = render("unity.c", view);
    return (struct output){path, text, strlen(text)};
}

static enum exit_status run_compile(struct invocation *invocation)
{
    const char *optimize = option(invocation, "optimize"), *depfile = option(invocation, "depfile");
    struct compile_options options = {.prefix = option(invocation, "prefix"),
                                      .for_size = optimize && strcmp(optimize, "size") == 0};
    if (options.prefix && *options.prefix && !is_identifier(options.prefix))
        return complain("`--prefix` must be the start of a C name, such as `v2_`, not `%s`", options.prefix);

    output_array files = {0};
    text_array inputs = {0};
    struct map names = {0};
    EACH (path, invocation->operands) {
        struct compilation *compilation = open_contract(invocation, *path, options);
        if (!compilation)
            continue;
        add_outputs(invocation, &files, &names, compilation);
        if (option(invocation, "report"))
            print_footprint(stdout, invocation->arena, compilation->plan);
        EACH (input, compilation->inputs)
            APPEND(invocation->arena, inputs, *input);
    }
    if (invocation->diags->error_count)
        return EXIT_TROUBLE;
    if (!spares_files(invocation, "depfile", inputs) || !spares_files(invocation, "unity", inputs))
        return EXIT_TROUBLE;
    output_array targets = files;
    if (option(invocation, "unity")) {
        APPEND(invocation->arena, files, unity_source_of(invocation->arena, option(invocation, "unity"), files));
        targets = (output_array){&files.items[files.count - 1], 1};
    }
    if (depfile)
        APPEND(invocation->arena, files, depfile_of(invocation->arena, depfile, targets, inputs));
    return write_reports(invocation->arena, files);
}

const struct command compile_command = {
    .name = "compile",
    .operands = "CONTRACT...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "generate NAME.pv.h and NAME.pv.c",
    .details = "If any contract has a mistake, no file is written.",
    .options =
        (const struct command_option[]){
            {"output", 'o', "DIR", "the folder to write into", true},
            {"optimize", 0, "speed|size", "`size` leaves out the fast path; the default is `speed`", false},
            {"prefix", 0, "TEXT", "goes before file names and symbols, so that two versions fit in one program", false},
            {"report", 0, NULL, "print the struct's size, the worst-case memory, and what leaves that unbounded",
             false},
            {"depfile", 0, "FILE", "write the files that were read, as a rule for Make or Ninja", false},
            {"unity", 0, "FILE", "also write one source that includes the others, for a build that must know its name",
             false},
            {0}},
    .run = run_compile,
};

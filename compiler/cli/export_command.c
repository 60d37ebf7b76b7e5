#include "compiler/base/json_text.h"
#include "compiler/cli/reports.h"
#include "compiler/export/export.h"

static enum export_format format_named(const char *name)
{
    static const char *const names[] = {"json-schema", "openai", "anthropic", "gemini", "gbnf", "prompt", "markdown"};
    enum export_format format = EXPORT_JSON_SCHEMA;
    while (strcmp(names[format], name) != 0)
        format++;
    return format;
}

static enum exit_status run_export(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    enum export_format format = format_named(option(invocation, "as"));
    const char *path = option(invocation, "output");
    bool as_tools = option(invocation, "tools"), is_json = format <= EXPORT_GEMINI;
    if (as_tools && !is_json)
        return complain("`--tools` goes with json-schema, openai, anthropic or gemini");
    if (option(invocation, "examples") && format != EXPORT_PROMPT)
        return complain("`--examples` goes with prompt");
    format = option(invocation, "examples") ? EXPORT_PROMPT_WITH_EXAMPLES : format;
    struct compilation *compilation =
        open_contract(invocation, invocation->operands.items[0], (struct compile_options){0});
    const char *text = compilation
                           ? (as_tools ? export_tools : export_contract)(invocation->diags, compilation->tables, format)
                           : NULL;
    if (!text || !spares_files(invocation, "output", compilation->inputs))
        return EXIT_TROUBLE;
    text = is_json ? arena_format(arena, "%s\n", indented_json(arena, text)) : text;
    if (!path) {
        fputs(text, stdout);
        return EXIT_GOOD;
    }
    return write_reports(arena, (output_array){&(struct output){path, text, strlen(text)}, 1});
}

const struct command export_command = {
    .name = "export",
    .operands = "CONTRACT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a schema, grammar, prompt or page",
    .details =
        "A constraint that a provider cannot carry moves into the description, and a type that it cannot express\n"
        "is an error.",
    .options =
        (const struct command_option[]){
            {"as", 0, "json-schema|openai|anthropic|gemini|gbnf|prompt|markdown", "the format", true},
            {"tools", 0, NULL, "make a tool of each variant of a tagged union", false},
            {"examples", 0, NULL, "add made-up examples to the prompt, an ordinary one and one at the bounds", false},
            {"output", 'o', "FILE", "write there, and not to the standard output", false},
            {0}},
    .run = run_export,
};

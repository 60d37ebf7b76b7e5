#include "compiler/cli/command.h"
#include "compiler/document/print.h"
#include "compiler/schema/schema.h"

static enum exit_status run_import(struct invocation *invocation)
{
    const char *path = invocation->operands.items[0], *name = option(invocation, "name");
    struct schema_options options = {.name = name, .tighten = option(invocation, "tighten") != NULL};
    if (name && (!*name || *pv_utf8_check(name, strchr(name, '\0'))))
        return complain("`--name` must be UTF-8 text that is not empty");
    const struct node *schema = read_document(invocation->diags, path);
    if (!schema || invocation->diags->error_count)
        return EXIT_TROUBLE;
    if (!is_schema(schema))
        return complain("%s is not a JSON Schema%s", input_name(path),
                        node_get(schema, "contract") ? "; it is a contract already" : "");
    const struct node *contract = translate_schema(invocation->diags, schema, options, &(text_array){0});
    if (!contract || !compile_document(invocation->diags, contract, (struct compile_options){0}))
        return EXIT_TROUBLE;
    diag_print(invocation->diags, stderr);
    fputs(node_to_yaml(invocation->arena, contract), stdout);
    return EXIT_GOOD;
}

const struct command import_command = {
    .name = "import",
    .operands = "SCHEMA",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a JSON Schema as a contract",
    .details =
        "The contract accepts the values that the schema does. Other commands take a schema as it is, so import\n"
        "one only to keep it as a contract from now on.",
    .options =
        (const struct command_option[]){
            {"tighten", 0, NULL, "refuse blank text and unknown keys, as a contract does", false},
            {"name", 0, "NAME", "the contract's name, in place of the file's", false},
            {0}},
    .run = run_import,
};

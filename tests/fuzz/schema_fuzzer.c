/* The input is a JSON Schema. If it translates and compiles, its YAML must read back as the same contract. */
#include <stdlib.h>

#include "compiler/document/print.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/schema/schema.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_printing(struct arena *arena, const struct node *contract)
{
    struct diagnostics diags = {.arena = arena};
    const char *text = node_to_yaml(arena, contract);
    struct source source = {"contract.yaml", text, strlen(text)};
    const struct node *reread = parse_yaml(&diags, &source);
    if (reread ? strcmp(node_to_json(arena, reread), node_to_json(arena, contract)) != 0
               : diags.found.items[0]->code != DIAG_TOO_BIG)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    /* Nothing lies below a device, so no `$ref` finds a file. */
    struct source source = {"/dev/null/schema.json", arena_copy(&arena, (const char *)data, size), size};
    const struct node *schema = parse_json(&diags, &source);
    if (schema && !diags.error_count && is_schema(schema)) {
        struct schema_options options = {.tighten = size % 4 == 0};
        const struct node *contract = translate_schema(&diags, schema, options, &(text_array){0});
        if (contract && compile_document(&diags, contract, (struct compile_options){0}))
            check_printing(&arena, contract);
    }
    arena_free(&arena);
    return 0;
}

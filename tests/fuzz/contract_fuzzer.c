/* A contract in YAML, through every pass. What follows a line `---reply` is then decoded with it. */
#include <stdlib.h>

#include "compiler/generate/generate.h"
#include "compiler/tables/decoder.h"

enum { MOST_MEMORY = 16 << 20 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The memory that the plan promises must do for any reply. */
static void hold_to_memory_bound(const struct tables *tables, struct decoder *decoder, const char *reply, size_t length)
{
    const struct memory_plan *plan = &tables->plan->memory[HOST_WORD];
    struct pv_context context = {.strict = decoder->context.strict};
    context.size = pv_memory_for(length, plan->per_byte, plan->worst == UNBOUNDED_MEMORY ? SIZE_MAX : plan->worst);
    if (context.size > MOST_MEMORY)
        return;
    context.memory = must_resize(NULL, context.size);
    if (pv_parse(decoder->contract, &context, reply, length, decoder->value, decoder->stack) == PV_NO_MEMORY)
        abort();
    free(context.memory);
}

static void decode_both_ways(const struct tables *tables, const char *reply, size_t length)
{
    struct decoder decoder = open_decoder(tables, &tables->host);
    for (int strict = 0; strict < 2; strict++) {
        decoder.context.strict = strict;
        hold_to_memory_bound(tables, &decoder, reply, length);
        if (pv_has_value(decode(&decoder, reply, length)))
            decoded_json(&decoder);
        for (size_t i = 0; i < decoder.context.report.error_count; i++)
            error_message(tables->arena, &decoder.context.errors[i]);
    }
    close_decoder(&decoder);
}

/* The fuzzer must not choose which files are read. */
static bool names_files(const struct node *document)
{
    return node_get(document, "import") || node_get(document, "upgrades");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char divider[] = "\n---reply\n";
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    char *text = arena_copy(&arena, (const char *)data, size), *end = strstr(text, divider);
    const char *reply = end ? end + strlen(divider) : "{}";
    struct source source = {"contract.yaml", text, end ? (size_t)(end - text) : size};
    text[source.length] = '\0';

    const struct node *document = parse_yaml(&diags, &source);
    struct compilation *compilation = document && !diags.error_count && !names_files(document)
                                          ? compile_document(&diags, document, (struct compile_options){0})
                                          : NULL;
    if (compilation) {
        decode_both_ways(compilation->tables, reply, end ? size - (size_t)(reply - text) : strlen(reply));
        generate_files(&diags, compilation);
    }
    FILE *nowhere = fopen("/dev/null", "w");
    diag_print(&diags, nowhere);
    (void)fclose(nowhere);
    arena_free(&arena);
    return 0;
}

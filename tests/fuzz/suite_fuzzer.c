/* A suite for a fixed contract and then, after a line of `===`, a recording: through judging and every report. */
#include "compiler/eval/results.h"

static const char contract[] = "contract: order\nversion: 1.0.0\nfields:\n"
                               "  id: integer\n"
                               "  note: {type: string, nullable: true, optional: true}\n"
                               "  state: {enum: [open, paid], default: open}\n"
                               "  extra: {type: json, optional: true}\n"
                               "  stock: {map: number, optional: true}\n"
                               "  pair: {tuple: [string, boolean], optional: true}\n"
                               "  lines: {list: {fields: {sku: string, min: integer}}, optional: true}\n"
                               "  pay: {tag: by, union: {card: {fields: {n: string}}, cash: {fields: {n: number}}},"
                               " optional: true}\n";

static const struct node *parse(struct diagnostics *diags, const char *text, size_t length)
{
    struct source *source = NEW(diags->arena, struct source);
    *source = (struct source){"fuzz.yaml", arena_copy(diags->arena, text, length), length};
    return parse_yaml(diags, source);
}

static void replay(struct arena *arena, const struct suite *suite, FILE *lines, FILE *nowhere)
{
    struct recording recording = {.arena = arena, .path = "fuzz.jsonl"};
    if (read_recording(&recording, lines))
        return;
    const struct tables *tables = suite->compilation->tables;
    struct judge judge = {.arena = arena, .suite = suite, .decoder = open_decoder(tables, &tables->host)};
    struct results results = judge_run(&judge, &recording, 0, &recording);
    struct page page = results_page(&results);
    print_page(nowhere, &page);
    page_html(&page);
    results_json(&results);
    results_junit(&results);
    close_decoder(&judge.decoder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    char *text = arena_copy(&arena, (const char *)data, size), *divider = strstr(text, "===\n");
    size_t length = divider ? (size_t)(divider - text) : size;
    struct compilation *compilation =
        compile_document(&diags, parse(&diags, contract, strlen(contract)), (struct compile_options){0});
    const struct node *document = parse(&diags, text, length);
    const struct suite *suite = document ? suite_of_document(&diags, document, compilation) : NULL;
    FILE *nowhere = fopen("/dev/null", "w");
    FILE *lines = suite && divider ? fmemopen(divider + 3, size - length - 3, "rb") : NULL;
    diag_print(&diags, nowhere);
    if (lines) {
        replay(&arena, suite, lines, nowhere);
        (void)fclose(lines);
    }
    (void)fclose(nowhere);
    arena_free(&arena);
    return 0;
}

/* The first byte chooses a contract and the mode, the second how to cut the rest, which is the reply. */
#include "compiler/pipeline/pipeline.h"
#include "tests/stream/promises.h"

#define HEAD "contract: c\nversion: 1.0.0\n"
#define ITEM                                                                                                          \
    "{fields: {n: {type: integer, max: 9}, s: {type: string, max_length: 4, optional: true}}, rules: [{id: r, expr: " \
    "this.n != 3}]"

static const char *const contracts[] = {
    HEAD "fields: {a: {type: string, max_length: 8}, b: {list: " ITEM
         "}, max_items: 2, optional: true}, j: {type: json, optional: true}}",
    HEAD "unknown: ignore\nfields: {a: {type: string, optional: true, max_bytes: 6, backslashes: tex}, e: {enum: [x, "
         "y], default: x}}",
    HEAD "fields: {a: {type: string, max_length: 3, optional: true, on_invalid: drop}, b: {list: " ITEM
         ", on_invalid: drop}, min_items: 1}}",
    HEAD "list: " ITEM "}",
    HEAD "pick: first\ntag: t\nunion: {'1': " ITEM "}, '12': {fields: {a: {tuple: [string, boolean]}}}}",
    HEAD "type: string\nmax_length: 6",
    HEAD "type: json",
    HEAD "map: {union: {a: {type: string, max_length: 3}, b: {list: integer}, c: {list: string}}}\nmax_items: 2",
    HEAD "fields: {b: {list: {fields: {n: integer}, unknown: ignore}, unique: true}, a: {type: string, not: {const: "
         "x}, optional: true}}",
    HEAD "types: {t: {fields: {a: {type: t, nullable: true}}}}\ntype: t\nlimits: {depth: 4}",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct compilation *compiled(size_t index)
{
    static struct arena arena;
    static struct source sources[COUNT(contracts)];
    static const struct compilation *compilations[COUNT(contracts)];
    struct diagnostics diags = {.arena = &arena};
    sources[index] = (struct source){"c.yaml", contracts[index], strlen(contracts[index])};
    if (!compilations[index])
        compilations[index] =
            compile_document(&diags, parse_yaml(&diags, &sources[index]), (struct compile_options){0});
    if (!compilations[index])
        abort();
    return compilations[index];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    const struct compilation *compilation = compiled(data[0] % 16 % COUNT(contracts));
    struct decoder decoder = open_decoder(compilation->tables, &compilation->tables->host);
    decoder.context.strict = data[0] >= 0xc0;
    decoder.context.reasoning_end = data[0] & 0x10 && data[0] >= 0x80 ? "</think>" : NULL;
    struct stream_trial trial =
        start_trial(&decoder, compilation->plan->frame_bytes, (struct pv_string){(const char *)data + 2, size - 2});
    const struct cutting cuttings[] = {{1, 1, false}, {data[1] / 8, data[1] % 8 + 1U, data[1] & 0x80}};
    for (size_t i = 0; i < COUNT(cuttings); i++) {
        const char *promise = try_cutting(&trial, cuttings[i]);
        if (promise) {
            fprintf(stderr, "not true that %s\n", promise);
            abort();
        }
    }
    arena_free(&trial.arena);
    close_decoder(&decoder);
    return 0;
}

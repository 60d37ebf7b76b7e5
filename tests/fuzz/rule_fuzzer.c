/* The input is a rule. If it compiles, it runs on a full value and on a bare one. */
#include <stdlib.h>

#include "compiler/expr/expr.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/tables/decoder.h"

static const char contract[] =
    "contract: c\nversion: 1.0.0\ntypes: {row: {fields: {n: integer, r: {type: row, optional: true}}}}\nfields:\n"
    "  n: integer\n  u: {type: integer, c_type: uint64_t, default: 1}\n  x: {type: number, c_type: float, nullable: "
    "true}\n"
    "  s: {type: string, optional: true, nullable: true}\n  e: {enum: [a, b], default: a}\n  b: {type: boolean, "
    "optional: true}\n"
    "  l: {list: {type: integer, nullable: true}}\n  r: {list: row, optional: true}\n  j: {type: json, optional: "
    "true}\n"
    "  m: {map: {union: {a: integer, b: string}}, default: {a: 1, b: c}}\n"
    "  t: {tuple: [string, number, {const: 2}], optional: true}\n"
    "  v: {tag: k, union: {a: row, b: {fields: {n: string, l: {list: string}}}}, optional: true}\n";

static const char *const replies[] = {"{\"n\":9223372036854775807,\"x\":0.5,\"s\":\"12\",\"b\":true,\"l\":[0,null,-1],"
                                      "\"r\":[{\"n\":1,\"r\":{\"n\":2}}],\"j\":[],"
                                      "\"t\":[\"é\",1e308,2],\"v\":{\"k\":\"b\",\"n\":\"a\",\"l\":[\"a\"]}}",
                                      "{\"n\":0,\"x\":null,\"l\":[]}"};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct compilation *compiled(void)
{
    static const struct source source = {"c.yaml", contract, sizeof contract - 1};
    static struct arena arena;
    static const struct compilation *compilation;
    struct diagnostics diags = {.arena = &arena};
    if (!compilation &&
        !(compilation = compile_document(&diags, parse_yaml(&diags, &source), (struct compile_options){0})))
        abort();
    return compilation;
}

static void run_on_replies(const struct expression *expression)
{
    struct decoder decoder = open_decoder(compiled()->tables, &compiled()->tables->host);
    for (size_t i = 0; i < COUNT(replies); i++) {
        size_t steps = 10000;
        if (decode(&decoder, replies[i], strlen(replies[i])) != PV_OK ||
            pv_evaluate(expression->program, decoder.contract->root.type, decoder.value, &steps) > PV_OUT_OF_STEPS)
            abort();
    }
    close_decoder(&decoder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    const char *text = arena_copy(&arena, (const char *)data, size);
    struct source source = {"rule", text, (size_t)(pv_utf8_check(text, text + size) - text)};
    struct node node = {NODE_STRING, {&source, 1, 1, 1}, .text = text, .length = size};
    const struct expression *expression =
        source.length == size ? compile_expression(&diags, compiled()->contract->root->type, &node) : NULL;
    if (expression)
        run_on_replies(expression);
    else if (source.length == size && !diags.error_count)
        abort();
    arena_free(&arena);
    return 0;
}

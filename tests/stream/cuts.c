/* cuts CONTRACT LONGEST [strict | MARKER] < REPLIES.jsonl
 *
 * Streams each reply in pieces of several sizes and, if it has at most LONGEST bytes, in two pieces at every cut.
 * Prints where a stream of single bytes gave its verdict, or 0; and stops at the first broken promise. */
#include "compiler/document/jsonl.h"
#include "compiler/pipeline/pipeline.h"
#include "tests/stream/promises.h"

static const char *try_every_cutting(struct stream_trial *trial, size_t longest, struct cutting *cutting)
{
    static const struct cutting steady[] = {
        {SIZE_MAX, 1, false}, {0, 16, false}, {3, 7, true}, {2, 2, false}, {1, 1, false}};
    const char *promise = NULL;
    size_t length = trial->reply.length;
    for (size_t cut = 1; !promise && length <= longest && cut < length; cut++)
        promise = try_cutting(trial, *cutting = (struct cutting){cut, length - cut, false});
    for (size_t i = 0; !promise && i < COUNT(steady); i++)
        promise = try_cutting(trial, *cutting = steady[i]);
    return promise;
}

int main(int count, char **arguments)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    struct compilation *compilation =
        count > 2 ? compile_contract(&diags, arguments[1], (struct compile_options){0}) : NULL;
    if (!compilation) {
        diag_print(&diags, stderr);
        return 2;
    }
    struct decoder decoder = open_decoder(compilation->tables, &compilation->tables->host);
    decoder.context.strict = count > 3 && strcmp(arguments[3], "strict") == 0;
    decoder.context.reasoning_end = count > 3 && !decoder.context.strict ? arguments[3] : NULL;
    struct line_reader reader = {.file = stdin};
    const char *problem = NULL;
    while (!problem && next_line(&reader)) {
        struct pv_string reply;
        struct cutting cutting = {0};
        if (!(problem = reply_of_line(reader.line, reader.length, &reply))) {
            struct stream_trial trial = start_trial(&decoder, compilation->plan->frame_bytes, reply);
            problem = try_every_cutting(&trial, strtoul(arguments[2], NULL, 10), &cutting);
            printf("%zu\n", trial.verdict_at);
            arena_free(&trial.arena);
        }
        if (problem)
            fprintf(stderr, "line %zu, cut at %zu and then every %zu: not true that %s\n%.*s\n", reader.number,
                    cutting.first, cutting.rest, problem, (int)reply.length, reply.text);
    }
    abandon_lines(&reader);
    close_decoder(&decoder);
    arena_free(&arena);
    return problem != NULL;
}

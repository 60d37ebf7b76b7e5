#include <errno.h>
#include <stdlib.h>

#include "compiler/base/json_text.h"
#include "compiler/cli/command.h"
#include "compiler/example/example.h"

/* A sampler keeps what it has made, so a long run takes a new one now and then. */
enum { BATCH = 1024 };

static bool read_number(const struct invocation *invocation, const char *name, uint64_t *value)
{
    const char *text = option(invocation, name);
    char *end;
    if (!text)
        return true;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (pv_is_digit(*text) && !*end && !errno)
        return true;
    complain("`--%s` takes a whole number from 0 to 2^64 - 1, not `%s`", name, text);
    return false;
}

static enum example_style style_of(uint64_t index)
{
    return index <= EXAMPLE_MOST ? (enum example_style)index : index % 2 ? EXAMPLE_VARIED : EXAMPLE_ORDINARY;
}

static bool print_batch(struct invocation *invocation, struct compilation *compilation, uint64_t seed, uint64_t first,
                        uint64_t count)
{
    struct arena arena = {0};
    struct sampler *sampler = open_sampler(&arena, compilation->tables, seed ^ first << 24);
    const char *json = "";
    for (uint64_t index = first; json && index < count && index - first < BATCH; index++)
        if ((json = sample_reply(sampler, style_of(index))) != NULL)
            puts(visible_json(&arena, json));
    if (!json)
        diag_help(diag_error(invocation->diags, DIAG_UNSATISFIABLE, compilation->contract->root->span,
                             "found no valid reply: %s", sampler_problem(sampler)),
                  "if there is one, put it in the contract's `examples`");
    close_sampler(sampler);
    arena_free(&arena);
    return json != NULL;
}

static enum exit_status run_example(struct invocation *invocation)
{
    uint64_t count = 1, seed = 0;
    if (!read_number(invocation, "count", &count) || !read_number(invocation, "seed", &seed))
        return EXIT_TROUBLE;
    struct compilation *compilation =
        open_contract(invocation, invocation->operands.items[0], (struct compile_options){0});
    if (!compilation)
        return EXIT_TROUBLE;
    for (uint64_t first = 0; first < count && !ferror(stdout); first += BATCH)
        if (!print_batch(invocation, compilation, seed, first, count))
            return EXIT_TROUBLE;
    return EXIT_GOOD;
}

const struct command example_command = {
    .name = "example",
    .operands = "CONTRACT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print valid replies, one a line",
    .details =
        "The first is ordinary, the second is at the lower bounds and the third at the upper ones. The rest are\n"
        "ordinary and varied by turns. The engine has accepted each, rules included.",
    .options = (const struct command_option[]){{"count", 'n', "N", "how many; the default is 1", false},
                                               {"seed", 0, "N",
                                                "the same seed gives the same replies; the default is 0", false},
                                               {0}},
    .run = run_example,
};

#include "compiler/cli/command.h"
#include "compiler/diff/diff.h"

static enum exit_status run_diff(struct invocation *invocation)
{
    if (option(invocation, "json") && option(invocation, "markdown"))
        return complain("choose one of `--json` and `--markdown`");
    struct shelf shelf = {.diags = invocation->diags};
    const struct release *old = open_release(&shelf, invocation->operands.items[0]);
    const struct release *new = open_release(&shelf, invocation->operands.items[1]);
    if (!old || !new)
        return EXIT_TROUBLE;
    report_unsound_upgrades(invocation->diags, new, false);
    diag_print(invocation->diags, stderr);

    const struct diff *diff =
        diff_releases(invocation->arena, &(struct automata){.arena = invocation->arena}, old, new);
    if (option(invocation, "json"))
        puts(diff_as_json(invocation->arena, diff));
    else if (option(invocation, "markdown"))
        fputs(diff_as_markdown(invocation->arena, diff), stdout);
    else
        print_diff(stdout, invocation->arena, diff);
    return is_step_enough(diff) ? EXIT_GOOD : EXIT_FAILED;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "show what changed, whom it breaks, and a reply that proves it",
    .details =
        "Compares what two contracts or JSON Schemas accept, and the C that they give. Exits with 1 if the step\n"
        "between their versions is too small for the changes. A JSON Schema has no version, so there it exits\n"
        "with 1 if a major step is needed.",
    .options = (const struct command_option[]){{"json", 0, NULL, "print one line of JSON", false},
                                               {"markdown", 0, NULL, "print Markdown, for a pull request", false},
                                               {0}},
    .run = run_diff,
};

#include "compiler/cli/command.h"
#include "compiler/generate/generate.h"

static enum exit_status run_runtime(struct invocation *invocation)
{
    return write_into(invocation, option(invocation, "output"), runtime_files(invocation->arena));
}

const struct command runtime_command = {
    .name = "runtime",
    .operands = "",
    .summary = "write the runtime as proviso.h and proviso.c",
    .options = (const struct command_option[]){{"output", 'o', "DIR", "the folder to write into", true}, {0}},
    .run = run_runtime,
};

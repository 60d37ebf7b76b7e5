#include "compiler/cli/command.h"

enum { OPTION_COLUMN = 30 };

const char proviso_purpose[] =
    "Proviso turns a contract into C that finds, repairs and validates the JSON in a model's reply.";
const char proviso_exit_statuses[] =
    "0 all good, 1 a reply or comparison failed, 2 wrong usage, a bad contract or an I/O error.";
const struct command_option help_option = {"help", 'h', NULL, "show this help", false};

void print_overview(FILE *stream)
{
    fprintf(stream, "%s\n\nUsage: proviso COMMAND [OPTIONS]\n\nCommands:\n", proviso_purpose);
    for (const struct command *const *command = commands; *command; command++)
        fprintf(stream, "  %-12s%s\n", (*command)->name, (*command)->summary);
    fputs("\nRun `proviso COMMAND --help` for a command's options, and `proviso --version` for the version.\n", stream);
    fprintf(stream, "Exit status: %s\n", proviso_exit_statuses);
}

static void print_option(FILE *stream, const struct command_option *entry)
{
    int width = entry->letter ? fprintf(stream, "  -%c, ", entry->letter) : fprintf(stream, "      ");
    width += fprintf(stream, "--%s%s%s", entry->name, entry->value ? " " : "", entry->value ? entry->value : "");
    if (width + 2 > OPTION_COLUMN) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s%s\n", OPTION_COLUMN - width, "", entry->help);
}

void print_command_help(FILE *stream, const struct command *command)
{
    fprintf(stream, "proviso %s: %s\n\nUsage: proviso %s%s%s", command->name, command->summary, command->name,
            *command->operands ? " " : "", command->operands);
    for (const struct command_option *entry = command->options; entry->name; entry++)
        if (entry->is_required)
            fprintf(stream, " --%s %s", entry->name, entry->value);
    fputs(" [OPTIONS]\n\n", stream);
    if (command->details)
        fprintf(stream, "%s\n\n", command->details);
    fputs("Options:\n", stream);
    for (const struct command_option *entry = command->options; entry->name; entry++)
        print_option(stream, entry);
    print_option(stream, &help_option);
}

#include <errno.h>
#include <getopt.h>
#include <signal.h>

#include "compiler/cli/command.h"

enum { FIRST_OPTION = 256, GO_ON = -1 };

static enum exit_status complain_of_name(struct arena *arena, const char *what, const char *given, text_array known,
                                         const char *help)
{
    const char *nearest = nearest_name(given, known.items, known.count);
    return complain("unknown %s `%s`; %s", what, given,
                    nearest ? arena_format(arena, "did you mean `%s`?", nearest) : help);
}

static enum exit_status complain_of_option(const struct invocation *invocation, const char *given)
{
    struct arena *arena = invocation->arena;
    text_array known = {0};
    const char *name = arena_copy(arena, given, strcspn(given, "="));
    for (const struct command_option *entry = invocation->command->options; entry->name; entry++)
        APPEND(arena, known, arena_format(arena, "--%s", entry->name));
    EACH (flag, known)
        if (strcmp(*flag, name) == 0)
            return complain("`%s` takes no value", name);
    return complain_of_name(arena, "option", name, known,
                            arena_format(arena, "see `proviso %s --help`", invocation->command->name));
}

static bool is_among_choices(const char *value, const char *choices)
{
    for (size_t length = strlen(value); *choices; choices += *choices == '|') {
        size_t choice_length = strcspn(choices, "|");
        if (choice_length == length && strncmp(choices, value, length) == 0)
            return true;
        choices += choice_length;
    }
    return false;
}

/* Returns GO_ON, or the exit status. */
static int check_arguments(const struct invocation *invocation)
{
    const struct command *command = invocation->command;
    for (size_t i = 0; command->options[i].name; i++) {
        const struct command_option *entry = &command->options[i];
        const char *value = invocation->values[i];
        if (entry->is_required && (!value || !*value))
            return (int)complain("`proviso %s` needs `--%s %s`", command->name, entry->name, entry->value);
        if (value && entry->value && strchr(entry->value, '|') && !is_among_choices(value, entry->value))
            return (int)complain("`--%s` takes %s, not `%s`", entry->name, entry->value, value);
    }
    if (invocation->operands.count < command->min_operands)
        return (int)complain("`proviso %s` needs %s", command->name, command->operands);
    if (invocation->operands.count > command->max_operands)
        return (int)complain("`proviso %s` has no use for `%s`", command->name,
                             invocation->operands.items[command->max_operands]);
    return GO_ON;
}

static struct option *getopt_table(struct invocation *invocation, struct buffer *letters)
{
    const struct command_option *options = invocation->command->options;
    size_t count = 0;
    while (options[count].name)
        count++;
    struct option *table = NEW_ARRAY(invocation->arena, struct option, count + 2);
    invocation->values = NEW_ARRAY(invocation->arena, const char *, count + 1);
    buffer_add(letters, "-:h");
    for (size_t i = 0; i < count; i++) {
        int code = options[i].letter ? options[i].letter : FIRST_OPTION + (int)i;
        table[i] = (struct option){options[i].name, options[i].value ? required_argument : no_argument, NULL, code};
        if (options[i].letter)
            buffer_format(letters, "%c%s", options[i].letter, options[i].value ? ":" : "");
    }
    table[count] = (struct option){"help", no_argument, NULL, 'h'};
    return table;
}

/* Returns GO_ON, or the exit status. */
static int read_arguments(struct invocation *invocation, int count, char **arguments)
{
    struct buffer letters = {.arena = invocation->arena};
    const struct option *table = getopt_table(invocation, &letters);
    for (int code; (code = getopt_long(count, arguments, buffer_text(&letters), table, NULL)) != -1;) {
        if (code == 'h') {
            print_command_help(stdout, invocation->command);
            return EXIT_GOOD;
        }
        if (code == ':')
            return (int)complain("`%s` needs a value", arguments[optind - 1]);
        if (code == '?') {
            bool is_letter = optopt && optopt < FIRST_OPTION && !strchr(letters.bytes + strlen("-:"), optopt);
            return (int)complain_of_option(invocation, is_letter ? arena_format(invocation->arena, "-%c", optopt)
                                                                 : arguments[optind - 1]);
        }
        if (code == 1)
            APPEND(invocation->arena, invocation->operands, optarg);
        for (size_t i = 0; table[i].name; i++)
            if (table[i].val == code)
                invocation->values[i] = optarg ? optarg : "";
    }
    while (optind < count)
        APPEND(invocation->arena, invocation->operands, arguments[optind++]);
    return check_arguments(invocation);
}

static int run(struct invocation *invocation, int count, char **arguments)
{
    const char *name = count ? arguments[0] : "";
    bool wants_help = strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0;
    if (wants_help && count > 1) {
        name = arguments[1];
    } else if (!count || wants_help) {
        print_overview(wants_help ? stdout : stderr);
        return wants_help ? EXIT_GOOD : EXIT_TROUBLE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("proviso " PV_VERSION);
        return EXIT_GOOD;
    }
    text_array known = {0};
    for (const struct command *const *command = commands; *command; command++) {
        APPEND(invocation->arena, known, (*command)->name);
        if (strcmp((*command)->name, name) == 0)
            invocation->command = *command;
    }
    if (!invocation->command)
        return (int)complain_of_name(invocation->arena, "command", name, known, "see `proviso --help`");
    if (wants_help) {
        print_command_help(stdout, invocation->command);
        return EXIT_GOOD;
    }
    int status = read_arguments(invocation, count, arguments);
    return status == GO_ON ? (int)invocation->command->run(invocation) : status;
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    struct invocation invocation = {.arena = &arena, .diags = &diags};

    /* A closed pipe or a file over its size limit is then an error like a full disk, and drafts are removed. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setvbuf(stderr, NULL, _IOLBF, 0);

    int status = run(&invocation, argc - 1, argv + 1);
    diag_print(&diags, stderr);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = (int)complain("cannot write the output: %s", strerror(errno));
    arena_free(&arena);
    return status;
}

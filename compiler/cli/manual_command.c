/* The man page and the shells' completions, from the same tables as `--help`. */
#include <errno.h>

#include "compiler/cli/command.h"
#include "compiler/emit/template.h"

/* Pairs of a character and its spelling in one format's text. The last has no spelling. */
struct spelling {
    char character;
    const char *text;
};

struct manual {
    const char *name, *template;
    const struct spelling *spellings;
};

static const struct manual manuals[] = {
    {"man", "manual/proviso.1",
     (const struct spelling[]){{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'`', "\\(ga"}, {'"', "\\(dq"}, {0}}},
    {"bash", "manual/proviso.bash", (const struct spelling[]){{0}}},
    {"zsh", "manual/proviso.zsh",
     (const struct spelling[]){{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}, {'`', ""}, {0}}},
    {"fish", "manual/proviso.fish", (const struct spelling[]){{'\\', "\\\\"}, {'\'', "\\'"}, {'`', ""}, {0}}},
};

static const char *respelt(struct arena *arena, const char *text, const struct spelling *spellings)
{
    struct buffer spelt = {.arena = arena};
    for (const char *at = text; at && *at; at++) {
        const struct spelling *spelling = spellings;
        while (spelling->text && spelling->character != *at)
            spelling++;
        if (spelling->text)
            buffer_add(&spelt, spelling->text);
        else
            buffer_add_char(&spelt, *at);
    }
    return text ? buffer_text(&spelt) : NULL;
}

/* Each line of a command's details, for a man page: indented ones keep their layout, and blank ones part paragraphs. */
static void add_details(struct arena *arena, struct view *view, const char *details)
{
    view_flag(view, "details", false);
    for (const char *line = details; line && *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        struct view *entry = view_append(view, "details");
        view_text(entry, "line", arena_copy(arena, line, length));
        view_flag(entry, "opens_paragraph", line - details < 2 || line[-2] == '\n');
        view_flag(entry, "is_indented", *line == ' ');
        line += length;
    }
}

static void add_option(struct arena *arena, struct view *command, const struct command_option *entry,
                       const struct spelling *spellings)
{
    static const struct spelling spaces[] = {{'|', " "}, {0}};
    struct view *view = view_append(command, "options");
    const char *value = entry->value;
    bool has_choices = value && strchr(value, '|');
    view_text(view, "option", respelt(arena, entry->name, spellings));
    view_text(view, "letter", entry->letter ? arena_format(arena, "%c", entry->letter) : NULL);
    view_text(view, "help", respelt(arena, entry->help, spellings));
    view_flag(view, "is_required", entry->is_required);
    view_text(view, "value", respelt(arena, value, spellings));
    view_text(view, "choices", has_choices ? respelt(arena, value, spaces) : NULL);
    view_flag(view, "takes_folder", value && strcmp(value, "DIR") == 0);
    view_flag(view, "takes_file", value && strcmp(value, "FILE") == 0);
}

static const char *render_manual(struct arena *arena, const struct manual *manual)
{
    struct view *whole = new_view(arena);
    view_text(whole, "version", PV_VERSION);
    view_text(whole, "purpose", respelt(arena, proviso_purpose, manual->spellings));
    view_text(whole, "exit_statuses", proviso_exit_statuses);
    for (const struct command *const *each = commands; *each; each++) {
        const struct command *command = *each;
        struct view *view = view_append(whole, "commands");
        view_text(view, "command", command->name);
        view_text(view, "summary", respelt(arena, command->summary, manual->spellings));
        view_text(view, "operands", *command->operands ? respelt(arena, command->operands, manual->spellings) : NULL);
        add_details(arena, view, respelt(arena, command->details, manual->spellings));
        for (const struct command_option *entry = command->options; entry->name; entry++)
            add_option(arena, view, entry, manual->spellings);
        add_option(arena, view, &help_option, manual->spellings);
    }
    return render(manual->template, whole);
}

static enum exit_status run_manual(struct invocation *invocation)
{
    const char *format = option(invocation, "as"), *path = option(invocation, "output");
    const struct manual *manual = manuals;
    while (format && strcmp(manual->name, format) != 0)
        manual++;
    const char *text = render_manual(invocation->arena, manual);
    if (!path) {
        fputs(text, stdout);
        return EXIT_GOOD;
    }
    const char *failed = write_files(invocation->arena, (output_array){&(struct output){path, text, strlen(text)}, 1});
    return failed ? complain("cannot write %s: %s", failed, strerror(errno)) : EXIT_GOOD;
}

const struct command manual_command = {
    .name = "manual",
    .operands = "",
    .summary = "print the man page, or the completions for a shell",
    .options =
        (const struct command_option[]){{"as", 0, "man|bash|zsh|fish", "what to print; the default is `man`", false},
                                        {"output", 'o', "FILE", "write it there instead", false},
                                        {0}},
    .run = run_manual,
};

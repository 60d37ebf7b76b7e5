#include <errno.h>

#include "compiler/cli/command.h"
#include "compiler/lock/lock.h"

enum { MOST_LOCK_BYTES = 64 << 20 };

static void print_line(enum style style, const char *label, const char *text)
{
    print_styled(stdout, style, label);
    print_styled(stdout, STYLE_PLAIN, text);
    putchar('\n');
}

/* A lock that does not exist yet is empty. */
static bool read_lock(struct invocation *invocation, struct source *source, lock_entries *entries)
{
    struct buffer text = {.arena = invocation->arena};
    if (!read_file(source->path, MOST_LOCK_BYTES, &text))
        return errno == ENOENT || errno == ENOTDIR || !complain("cannot read %s: %s", source->path, strerror(errno));
    if (text.length > MOST_LOCK_BYTES)
        return !complain("%s is over the limit of %d MiB", source->path, MOST_LOCK_BYTES >> 20);
    size_t bom = bom_length(buffer_text(&text), text.length);
    source->text = text.bytes + bom;
    source->length = text.length - bom;
    *entries = parse_lock(invocation->diags, source);
    return !invocation->diags->error_count;
}

static enum exit_status write_lock(struct invocation *invocation, const char *path, lock_entries entries,
                                   lock_entries added)
{
    struct arena *arena = invocation->arena;
    EACH (entry, added)
        APPEND(arena, entries, *entry);
    const char *text = lock_text(arena, entries);
    if (write_files(arena, (output_array){&(struct output){path, text, strlen(text)}, 1}))
        return complain("cannot write %s: %s", path, strerror(errno));
    EACH (entry, added)
        print_line(STYLE_GOOD, "locked ", arena_format(arena, "%s %s", entry->name, entry->version));
    return EXIT_GOOD;
}

static enum exit_status run_lock(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    struct diagnostics *diags = invocation->diags;
    const char *folder = invocation->operands.items[0];
    struct source *lock = NEW(arena, struct source);
    lock_entries locked = {0};
    if (!*folder)
        return complain("the folder's name is empty");
    lock->path = arena_format(arena, "%s%s" LOCK_NAME, folder, strchr(folder, '\0')[-1] == '/' ? "" : "/");
    if (!read_lock(invocation, lock, &locked))
        return EXIT_TROUBLE;
    struct repository repository = read_repository(diags, folder);
    if (repository.is_broken)
        return EXIT_TROUBLE;
    if (!repository.files.count && !locked.count)
        return complain("found no contract under %s", folder);

    struct audit audit = audit_repository(diags, &repository, locked);
    for (size_t i = 0; option(invocation, "check") && i < audit.added.count; i++)
        diag_help(diag_error(diags, DIAG_NOT_LOCKED, audit.added.items[i].span, "%s %s is not locked yet",
                             audit.added.items[i].name, audit.added.items[i].version),
                  "run `proviso lock %s`, and commit %s", folder, lock->path);
    if (diags->error_count)
        return EXIT_FAILED;
    if (audit.added.count && write_lock(invocation, lock->path, locked, audit.added) != EXIT_GOOD)
        return EXIT_TROUBLE;
    EACH (note, audit.notes)
        print_line(STYLE_NOTE, "note: ", *note);
    size_t count = repository.files.count;
    print_line(STYLE_PLAIN, "",
               arena_format(arena, "%zu version%s %s", count, count == 1 ? " matches" : "s match", lock->path));
    return EXIT_GOOD;
}

const struct command lock_command = {
    .name = "lock",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "record a repository's released versions, or verify them",
    .details = "Adds a digest of each new contract version under DIR to DIR/" LOCK_NAME
               ". It writes nothing, and exits with 1,\n"
               "if a released version changed or vanished, a version step is too small, or an upgrade is unsound.",
    .options =
        (const struct command_option[]){
            {"check", 0, NULL, "write nothing, and fail if a version is not locked yet", false}, {0}},
    .run = run_lock,
};

/* Holds a repository against its lock, and each version against the one before it. */
#include "compiler/diff/diff.h"
#include "compiler/lock/lock.h"
#include "compiler/meaning/words.h"

static bool has_changed(const struct version_file *file)
{
    return file->locked && file->entry.digest && strcmp(file->locked->digest, file->entry.digest) != 0;
}

static void report_change(struct diagnostics *diags, const struct version_file *file)
{
    text_array imports = {0};
    EACH (module, file->compilation->contract->modules)
        APPEND(diags->arena, imports, (*module)->path);
    struct diagnostic *error =
        diag_error(diags, DIAG_RELEASE_CHANGED, file->entry.span, "%s %s has changed since it was released",
                   file->entry.name, file->entry.version);
    diag_note(error, file->locked->span, "it was locked here");
    diag_help(error, "undo the change%s%s, and make it in a copy with a new `version`",
              imports.count ? ", which may be in " : "", names_in_words(diags->arena, imports));
}

static void report_gone(struct diagnostics *diags, const struct lock_entry *entry)
{
    diag_help(diag_error(diags, DIAG_RELEASE_GONE, entry->span, "%s %s was released, but no file holds it any more",
                         entry->name, entry->version),
              "restore the file; or, if no service or stored reply needs that version, remove this line");
}

static void report_twin(struct diagnostics *diags, const struct version_file *first, const struct version_file *second)
{
    struct diagnostic *error = diag_error(diags, DIAG_REPEATED, second->entry.span, "two files hold %s %s",
                                          second->entry.name, second->entry.version);
    diag_note(error, first->entry.span, "this is the other");
    diag_help(error, "give the new one a new `version`");
}

static void match_with_lock(struct diagnostics *diags, struct repository *repository, lock_entries locked,
                            struct audit *audit)
{
    size_t next = 0;
    EACH (file, repository->files) {
        const struct version_file *end = repository->files.items + repository->files.count;
        bool has_twin = file + 1 != end && compare_lock_entries(&file->entry, &file[1].entry) == 0;
        for (; next < locked.count && compare_lock_entries(&locked.items[next], &file->entry) < 0; next++)
            report_gone(diags, &locked.items[next]);
        if (next < locked.count && compare_lock_entries(&locked.items[next], &file->entry) == 0)
            file->locked = &locked.items[next++];
        if (has_twin) {
            report_twin(diags, file, file + 1);
            file->release = file[1].release = NULL;
        }
        if (file->release && has_changed(file))
            report_change(diags, file);
        else if (file->release && !file->locked)
            APPEND(diags->arena, audit->added, file->entry);
    }
    for (; next < locked.count; next++)
        report_gone(diags, &locked.items[next]);
}

static void report_small_step(struct diagnostics *diags, const struct diff *diff, const struct version_file *earlier,
                              const struct version_file *later)
{
    struct arena *arena = diags->arena;
    struct change *const *gravest = diff->changes.items;
    while ((*gravest)->step != diff->needed)
        gravest++;
    struct diagnostic *error = diag_error(
        diags, DIAG_STEP_TOO_SMALL, later->entry.span, "%s %s needs a %s step from %s: %s", later->entry.name,
        later->entry.version, step_name(diff->needed), earlier->entry.version, change_in_words(arena, *gravest));
    const char *advice = later->locked && !earlier->locked
                             ? arena_format(arena, "%s is released, so give %s a version after it",
                                            later->entry.version, earlier->entry.version)
                             : arena_format(arena, "make it %s, or undo the change",
                                            version_after(arena, earlier->entry.version, diff->needed));
    diag_help(error, "%s; `proviso diff %s %s` shows every change", advice, earlier->path, later->path);
}

static const char *rollout_note(struct arena *arena, const struct diff *diff, const struct version_file *earlier,
                                const struct version_file *later)
{
    struct change *const *cause = diff->changes.items;
    while ((*cause)->of[NEWER].compatibility != diff->compatibility[NEWER])
        cause++;
    return arena_format(
        arena,
        "services still on %s %s %s refuse some replies to %s (%s); update them before the model is asked for %s",
        earlier->entry.name, earlier->entry.version, diff->compatibility[NEWER] == BROKEN ? "would" : "may",
        later->entry.version, change_in_words(arena, *cause), later->entry.version);
}

static void audit_step(struct diagnostics *diags, struct automata *automata, const struct version_file *earlier,
                       const struct version_file *later, struct audit *audit)
{
    struct arena scratch = {0};
    const struct diff *diff = diff_releases(&scratch, automata, earlier->release, later->release);
    if (!is_step_enough(diff))
        report_small_step(diags, diff, earlier, later);
    else if (diff->compatibility[NEWER] != COMPATIBLE)
        APPEND(diags->arena, audit->notes, rollout_note(diags->arena, diff, earlier, later));
    arena_free(&scratch);
}

static void audit_upgrades(struct diagnostics *diags, const struct version_file *file, struct audit *audit)
{
    report_unsound_upgrades(diags, file->release, true);
    EACH (upgrade, file->release->upgrades)
        EACH (loss, upgrade->losses)
            if (!loss->help)
                APPEND(diags->arena, audit->notes,
                       arena_format(diags->arena, "%s %s refuses some upgraded replies to %s: %s", file->entry.name,
                                    file->entry.version, version_of_release(upgrade->from), loss->message));
}

struct audit audit_repository(struct diagnostics *diags, struct repository *repository, lock_entries locked)
{
    struct audit audit = {0};
    struct automata automata = {.arena = diags->arena};
    const struct version_file *earlier = NULL;
    match_with_lock(diags, repository, locked, &audit);
    EACH (file, repository->files) {
        bool is_sound = file->release && !has_changed(file);
        if (is_sound)
            audit_upgrades(diags, file, &audit);
        if (is_sound && earlier && strcmp(earlier->entry.name, file->entry.name) == 0)
            audit_step(diags, &automata, earlier, file, &audit);
        earlier = is_sound ? file : NULL;
    }
    return audit;
}

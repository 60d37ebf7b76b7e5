/* Finds the contracts under a folder. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "compiler/base/files.h"
#include "compiler/lock/lock.h"

struct scan {
    struct diagnostics *diags;
    struct shelf shelf;
    struct repository repository;
};

/* Suites and their results name a contract too, and files of types name none. */
static bool is_contract(const struct node *document)
{
    static const char *const kinds[] = {"type", "enum", "const", "fields", "list", "tuple", "map", "union"};
    bool has_name = node_get(document, "contract"), has_version = node_get(document, "version");
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (node_get(document, kinds[i]) && (has_name || (has_version && strcmp(kinds[i], "type") != 0)))
            return true;
    return has_name && has_version && !node_get(document, "cases");
}

/* Another tool's file need not be one that we can parse. */
static bool may_be_contract(const struct diagnostic *problem)
{
    const char *text = problem->span.source->text;
    return !text || strstr(text, "contract:") || strstr(text, "\"contract\"");
}

static void scan_file(struct scan *scan, const char *path)
{
    struct diagnostics *diags = scan->diags, trial = {.arena = diags->arena};
    const struct node *document = read_document(&trial, path);
    if (document ? !is_contract(document) : !may_be_contract(trial.found.items[0]))
        return;
    EACH (problem, trial.found)
        APPEND(diags->arena, diags->found, *problem);
    diags->error_count += trial.error_count;
    const struct compilation *compilation = trial.error_count ? NULL : compile_on_shelf(&scan->shelf, path, document);
    scan->repository.is_broken |= !compilation;
    /* A link to a file that was met before adds nothing. */
    if (compilation && compilation->contract->document == document)
        APPEND(diags->arena, scan->repository.files,
               {{name_in_lock(diags->arena, compilation->contract->name), compilation->contract->version,
                 .span = node_get(document, "version")->span},
                path,
                .compilation = compilation});
}

static bool has_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0 || strcasecmp(dot, ".json") == 0);
}

static void scan_folder(struct scan *scan, const char *folder)
{
    struct arena *arena = scan->diags->arena;
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        struct source *source = NEW(arena, struct source);
        source->path = folder;
        diag_error(scan->diags, DIAG_UNREADABLE, (struct span){.source = source}, "cannot read the folder: %s",
                   strerror(errno));
        scan->repository.is_broken = true;
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *path = arena_format(arena, "%s%s%s", folder, strchr(folder, '\0')[-1] == '/' ? "" : "/", name);
        struct stat status;
        if (*name != '.' && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            scan_folder(scan, path);
        else if (*name != '.' && has_extension(name))
            scan_file(scan, path);
        free(entries[i]);
    }
    free(entries);
}

static int compare_files(const void *left, const void *right)
{
    const struct version_file *a = left, *b = right;
    int order = compare_lock_entries(&a->entry, &b->entry);
    return order ? order : strcmp(a->path, b->path);
}

struct repository read_repository(struct diagnostics *diags, const char *folder)
{
    struct scan scan = {diags, .shelf = {.diags = diags}};
    scan_folder(&scan, folder);
    if (scan.repository.files.count)
        qsort(scan.repository.files.items, scan.repository.files.count, sizeof(struct version_file), compare_files);
    EACH (file, scan.repository.files)
        if (!scan.repository.is_broken && (file->release = open_release(&scan.shelf, file->path)) != NULL)
            file->entry.digest = digest_of_release(diags->arena, file->release);
    return scan.repository;
}

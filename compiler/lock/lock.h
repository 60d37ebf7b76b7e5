/* A folder of contracts, and the lock file that records their released versions. */
#ifndef LOCK_LOCK_H
#define LOCK_LOCK_H

#include "compiler/upgrade/upgrade.h"

#define LOCK_NAME "proviso.lock"

enum {
    DIAG_BAD_LOCK = 711,
    DIAG_RELEASE_CHANGED = 712,
    DIAG_RELEASE_GONE = 713,
    DIAG_STEP_TOO_SMALL = 714,
    DIAG_NOT_LOCKED = 715
};

struct lock_entry {
    const char *name; /* as the file spells it */
    const char *version, *digest;
    struct span span;
};

typedef ARRAY(struct lock_entry) lock_entries;

/* Takes lines in any order and any number of times, as a merge may leave them. Gives them sorted. */
lock_entries parse_lock(struct diagnostics *diags, const struct source *source);

/* Sorts the entries. */
const char *lock_text(struct arena *arena, lock_entries entries);

const char *name_in_lock(struct arena *arena, const char *name);

/* For qsort: by name, then by version. */
int compare_lock_entries(const void *left, const void *right);

/* A contract's file. */
struct version_file {
    struct lock_entry entry; /* with no digest if its upgrades have mistakes */
    const char *path;
    const struct compilation *compilation;
    const struct release *release; /* NULL if its upgrades have mistakes */
    const struct lock_entry *locked;
};

struct repository {
    ARRAY(struct version_file) files; /* sorted like a lock */
    bool is_broken;                   /* a file cannot be read or compiled */
};

/* Compiles every contract under the folder, and passes over other files. */
struct repository read_repository(struct diagnostics *diags, const char *folder);

struct audit {
    lock_entries added; /* the versions that the lock lacks */
    text_array notes;
};

/* Reports each way in which the repository and its lock disagree, but for the versions that are only new. */
struct audit audit_repository(struct diagnostics *diags, struct repository *repository, lock_entries locked);

#endif

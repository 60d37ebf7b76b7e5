/* A contract's `upgrades`: the earlier versions that it names, and how their values become its own. */
#ifndef UPGRADE_UPGRADE_H
#define UPGRADE_UPGRADE_H

#include "compiler/pipeline/pipeline.h"
#include "compiler/tables/decoder.h"
#include "runtime/upgrade/upgrade.h"

enum { DIAG_BAD_UPGRADE = 701, DIAG_NO_SOURCE = 702, DIAG_SILENT_DROP = 703, DIAG_UNSOUND = 704 };

/* Values of the earlier version that the later one refuses, even after the edits. */
struct loss {
    const char *path, *message;
    const char *help; /* NULL where only a limit has tightened, which no edit could mend */
};

struct upgrade {
    const struct release *from;
    const struct node *entry;
    const struct edit *edit; /* NULL if values stay as they are */
    ARRAY(struct loss) losses;
};

/* One version of a contract. */
struct release {
    struct compilation *compilation;
    ARRAY(struct upgrade) upgrades;
    bool is_schema; /* so its name and version are made up */
};

/* Opens each file once. Start one as `{.diags = diags}`. */
struct shelf {
    struct diagnostics *diags;
    struct map by_path;
};

/* Compiles a contract and every earlier one that it leads to. Each gives NULL after reporting mistakes. */
struct release *open_release(struct shelf *shelf, const char *path);
struct release *release_of(struct shelf *shelf, struct compilation *compilation);

/* Compiles a document that was read from `path`, unless that file was met before, and leaves its upgrades for later. */
const struct compilation *compile_on_shelf(struct shelf *shelf, const char *path, const struct node *document);

const char *version_of_release(const struct release *release);

/* Of the contract's meaning and its upgrades. */
const char *digest_of_release(struct arena *arena, const struct release *release);

/* The upgrades alone, as canonical text; empty if there are none. */
const char *upgrades_meaning(struct arena *arena, const struct release *release);

/* Warns of each loss that an edit could mend, and returns how many there are. */
size_t report_unsound_upgrades(struct diagnostics *diags, const struct release *release, bool as_errors);

/* The way to a release from one earlier version. */
struct route {
    const struct upgrade *upgrade;
    const struct release *to;
    size_t next; /* the index of the route from there, or SIZE_MAX at the end */
};

typedef ARRAY(struct route) route_array;

/* The shortest route from each version that leads to the release, the nearest first. */
route_array routes_to(struct arena *arena, const struct release *release);
text_array versions_of_routes(struct arena *arena, route_array routes);

/* An edit in the runtime's form. Its records are added to `tables`, and *address is its address in C. */
const struct pv_edit *build_edit(struct tables *tables, const char *stem, const struct edit *edit,
                                 const char **address);

/* Makes a decoder for the release read replies to `version`. That is its own, or one that a route starts from. */
void decode_from(struct arena *arena, struct decoder *decoder, const struct release *release, const char *version);

#endif

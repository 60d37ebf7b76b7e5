/* What the files that plan an upgrade share. Two versions are walked side by side, and each instruction goes down with
 * them for as long as its path fits. */
#ifndef UPGRADE_PLANNER_H
#define UPGRADE_PLANNER_H

#include "compiler/document/settings.h"
#include "compiler/meaning/words.h"
#include "compiler/search/search.h"
#include "compiler/upgrade/upgrade.h"

/* Like struct pv_change and struct pv_edit. */
struct edit_change {
    const char *name; /* NULL for an item, or an entry that only fills */
    const char *json, *fill;
    struct edit *inner;
    bool omits_null;
    bool is_needed; /* whatever becomes of `inner` */
};

struct edit {
    enum pv_edit_kind kind;
    ARRAY(struct edit_change) changes;
    struct edit *rest, *otherwise;
    bool is_active; /* it changes some value */
};

enum verb { VERB_RENAME, VERB_VALUES, VERB_SET, VERB_DROP, VERB_MAY_REFUSE };

struct instruction_line {
    enum verb verb;
    const struct node *path, *value;
    bool is_used;
    text_array near_names; /* where the path got furthest */
    const char *unmatched;
};

/* An instruction, and what is left of its path. */
struct errand {
    struct instruction_line *line;
    const char *rest;
};

typedef ARRAY(struct errand) errand_array;

struct planner {
    struct arena *arena;
    struct diagnostics *diags;
    struct search *search;
    struct upgrade *upgrade;
    struct tables *old, *new;
    struct span span; /* of the upgrade's `from` */
    struct map planned;
    ARRAY(struct edit *) edits;
};

/* One place in both versions. */
struct junction {
    const struct junction *outer;
    const struct junction *scope; /* the nearest that has errands */
    const struct member *old, *new;
    const char *path, *new_path;
    errand_array errands;
    struct edit *edit;
    bool omits_null, is_excused;
};

/* Reads the entry's instructions, reports what is wrong with them, and fills in the edit and the losses. */
void plan_upgrade(struct diagnostics *diags, struct upgrade *upgrade, struct tables *tables, struct settings *entry);

struct edit *new_edit(struct planner *planner, enum pv_edit_kind kind);

/* Plans for a part of `outer`. `inner` has its members, paths and errands. */
struct edit *plan_part(struct planner *planner, const struct junction *outer, struct junction inner);

void plan_fields(struct planner *planner, struct junction *at);
void plan_variants(struct planner *planner, struct junction *at);

/* The variant that an object becomes, by the `set` of its tag; or NULL. */
const struct variant *variant_by_tag(const struct junction *at);

/* What is left of a path after a step to `name`, or NULL if it goes elsewhere. */
const char *after_step(const char *rest, const char *name);

bool takes_null(struct planner *planner, struct tables *tables, const struct member *member);

/* `help` is NULL for a limit. */
void add_loss(struct planner *planner, const struct junction *at, const char *message, const char *help);

#endif

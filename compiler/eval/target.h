/* The part of a value that an expectation is about, such as `lines[*].sku`. */
#ifndef EVAL_TARGET_H
#define EVAL_TARGET_H

#include "compiler/model/model.h"

#define EVERY_ITEM SIZE_MAX

struct path_step {
    const char *key; /* NULL for an item */
    size_t index;    /* may be EVERY_ITEM */
};

typedef ARRAY(struct path_step) step_array;

struct target {
    step_array steps;
    member_array members; /* where it may be in the contract: several in a union */
    bool is_free;         /* it may be inside a `json` value, where anything goes */
    bool may_be_absent, is_sensitive;
};

struct target root_target(struct arena *arena, const struct contract *contract);

/* Goes down a path that is written as a key. Gives false after reporting that the contract has no such path. */
bool extend_target(struct diagnostics *diags, struct target *target, const struct node *path);

/* The names that may come next. */
text_array fields_under(struct arena *arena, const struct target *target);

/* Whether the target may hold a value of that kind. */
bool target_may_be(const struct target *target, enum node_kind kind);

/* One place in a value. */
struct selected {
    step_array steps;        /* with no EVERY_ITEM before the point where the value ends */
    const struct node *node; /* NULL if there is nothing there */
};

typedef ARRAY(struct selected) selection;

selection select_target(struct arena *arena, const struct target *target, const struct node *value);

char *path_text(struct arena *arena, step_array steps);

#endif

/* A contract's rules and checks: read, type-checked, and made into the tables that pv_vet walks. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "compiler/expr/expr.h"
#include "compiler/tables/tables.h"
#include "runtime/rules/vet.h"

/* A rule or a check. */
struct rule {
    const char *id, *path, *message;
    struct span span;
    enum pv_on_fail on_fail;
    const struct type *type;
    const char *text;                    /* of a rule's expression */
    const struct expression *expression; /* NULL for a check */
    const char *function;                /* a check's, in C */
};

typedef ARRAY(struct rule) rule_array;

struct type_rules {
    rule_array rules, checks;
};

struct rulebook {
    struct type_rules *types;          /* by type */
    ARRAY(const struct rule *) checks; /* those that a reply can meet */
    ARRAY(struct record *) records;    /* they point to the checks, so they go after those in the source */
};

/* Reads every type's `rules` and `checks`, and reports their mistakes. */
struct rulebook *load_rulebook(struct diagnostics *diags, const struct contract *contract);

/* Gives the tables their pv_vetting, if they need one. In memory it has no checks. */
void build_vetting(struct tables *tables, struct rulebook *rulebook);

#endif

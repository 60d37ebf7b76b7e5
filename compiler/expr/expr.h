/* Expressions in a subset of CEL, type-checked against a contract and compiled to programs that the runtime runs. */
#ifndef EXPR_EXPR_H
#define EXPR_EXPR_H

#include "compiler/model/model.h"
#include "runtime/rules/machine.h"

enum { DIAG_EXPR_SYNTAX = 301, DIAG_EXPR_NAME = 302, DIAG_EXPR_TYPE = 303, DIAG_EXPR_UNSUPPORTED = 304 };

/* One instruction, with what is needed to spell it in C. */
struct instruction {
    struct pv_instruction host;
    const char *name;              /* of its operation */
    const char *operand;           /* as an initialiser, or NULL if there is none */
    const char *remark;            /* for a comment, or NULL */
    const struct pattern *pattern; /* that it matches with */
};

struct expression {
    ARRAY(struct instruction) instructions;
    const struct pv_instruction *program;
};

/* Compiles a condition in which `this` is a value of `type`. `text` is a scalar of a document, which gives the
 * diagnostics their places. Gives NULL after reporting a mistake. */
struct expression *compile_expression(struct diagnostics *diags, const struct type *type, const struct node *text);

/* Runs a condition that was compiled for the contract's root, on a value that it decoded. pv_truth_reason words what
 * is neither PV_TRUE nor PV_FALSE. */
enum pv_truth run_expression(const struct expression *expression, const struct pv_contract *contract,
                             const void *value);

#endif

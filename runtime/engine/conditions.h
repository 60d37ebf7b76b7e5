/* What the conditions' files share. */
#ifndef PV_CONDITIONS_H
#define PV_CONDITIONS_H

#include "runtime/engine/trial.h"

/* A condition is tested with the lexer at `start`, and may leave it anywhere. */
struct pv_test {
    const struct pv_type *type;
    const struct pv_condition *condition;
    struct pv_place start;
};

/* Reads the value whose first token was just scanned as a part, and records its errors. */
void pv_require(struct pv_engine *engine, const struct pv_member *part);

#endif

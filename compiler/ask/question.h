/* What the retry loop needs of a contract, built in memory. */
#ifndef ASK_QUESTION_H
#define ASK_QUESTION_H

#include "compiler/export/export.h"
#include "runtime/ask/question.h"

/* The export that is each enum pv_dialect's. */
extern const enum export_format dialect_formats[PV_DIALECTS];

/* Holds only the exports that this model may be sent. If its mode needs one that the contract cannot be put in, sets
 * *problem to why. The context that it is used with has its asker as `user`. */
const struct pv_question *build_question(struct arena *arena, struct tables *tables, const struct pv_model *model,
                                         const char **problem);

#endif

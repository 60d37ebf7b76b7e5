/* Finds the types that no reply can satisfy. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "compiler/model/model.h"

/* Copes with a contract that had mistakes when it was loaded. */
void check_contract(struct diagnostics *diags, const struct contract *contract);

#endif

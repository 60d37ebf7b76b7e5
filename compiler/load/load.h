/* From a document to the model. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "compiler/model/model.h"

/* Reports every mistake that it finds. After one, the contract may be NULL or have members without a type. */
struct contract *load_contract(struct diagnostics *diags, const struct node *document);

/* Whether the text is MAJOR.MINOR.PATCH. */
bool is_version(const char *text);

#endif

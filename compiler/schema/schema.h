/* JSON Schema, drafts 4 to 2020-12, translated into a contract's document.
 *
 * The steps: read the keywords into a graph (graph.h), work out what its conjunctions allow (shape.h), and write a type
 * for each of those (writer.h). */
#ifndef SCHEMA_SCHEMA_H
#define SCHEMA_SCHEMA_H

#include "compiler/document/document.h"

enum { DIAG_BAD_SCHEMA = 601, DIAG_UNSUPPORTED = 602, DIAG_BAD_REFERENCE = 603, DIAG_NOT_ASSERTED = 604 };

struct schema_options {
    const char *name; /* of the contract; if NULL, the file's up to its first dot */
    bool tighten;     /* refuse blank text and unknown keys */
};

/* Whether a document is a JSON Schema rather than a contract. */
bool is_schema(const struct node *document);

/* Gives a contract that accepts what the schema does, with spans that point into the schema, or NULL after reporting
 * errors. Adds the other files that `$ref` led to to `inputs`. */
const struct node *translate_schema(struct diagnostics *diags, const struct node *document,
                                    struct schema_options options, text_array *inputs);

#endif

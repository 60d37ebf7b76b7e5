/* A contract as what a model, a provider or a reader is told. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "compiler/tables/tables.h"

enum export_format {
    EXPORT_JSON_SCHEMA,
    EXPORT_OPENAI,
    EXPORT_ANTHROPIC,
    EXPORT_GEMINI,
    EXPORT_GBNF,
    EXPORT_PROMPT,
    EXPORT_MARKDOWN,
    EXPORT_PROMPT_WITH_EXAMPLES, /* made-up ones, which a small model tends to copy */
    EXPORT_FORMATS
};

enum { DIAG_NOT_EXPRESSIBLE = 401, DIAG_OVER_PROVIDER_LIMIT = 402, DIAG_NOT_TOOLS = 403 };

/* The first four formats give the bare schema as compact JSON, and the others lines of text. Gives NULL after reporting
 * what the format cannot express. */
const char *export_contract(struct diagnostics *diags, struct tables *tables, enum export_format format);

/* A tool for each variant of the root, which is a tagged union: the value of a request's `tools`, as compact JSON. The
 * format is one of the first four; JSON Schema gives MCP's shape, and OpenAI that of Chat Completions. Gives NULL after
 * reporting why not. */
const char *export_tools(struct diagnostics *diags, struct tables *tables, enum export_format format);

#endif

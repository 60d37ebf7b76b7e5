/* The exports as constants in generated code, each of which the linker drops unless it is used. */
#ifndef GENERATE_EXPORTS_PART_H
#define GENERATE_EXPORTS_PART_H

#include "compiler/export/export.h"
#include "compiler/generate/generate.h"

/* The name of the `const char []` that holds an export, such as `ticket_openai_schema` or `call_gemini_tools`; NULL if
 * the contract has no such export. Any part may ask, in any order. */
const char *export_constant(struct generation *generation, enum export_format format, bool as_tools);

#endif

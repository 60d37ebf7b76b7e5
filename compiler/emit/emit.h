/* The plan and the tables as pieces of C. */
#ifndef EMIT_EMIT_H
#define EMIT_EMIT_H

#include "compiler/emit/template.h"
#include "compiler/tables/tables.h"

/* Every enum and struct of an imported file or, if `module` is NULL, of the contract's own. */
text_array emit_declarations(struct arena *arena, const struct plan *plan, const struct module *module);

/* A view with `enums`, for the functions that name their values. */
void add_enum_views(struct tables *tables, struct view *view, const struct module *module);

/* Every table, for the source. */
text_array emit_records(struct tables *tables);

const char *emit_record(struct arena *arena, const struct record *record);

#endif

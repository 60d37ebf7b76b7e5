/* What every export needs to know about a contract's types. */
#ifndef EXPORT_SURVEY_H
#define EXPORT_SURVEY_H

#include "compiler/base/json_text.h"
#include "compiler/export/export.h"

struct survey {
    struct arena *arena;
    struct tables *tables;
    const struct contract *contract;
    uint32_t *uses; /* by type: the members that have it, of those that the root leads to */
};

struct survey survey_contract(struct arena *arena, struct tables *tables);

/* Whether a type is used several times and is too long to spell out each time. Every cycle holds such a type. */
bool is_shared(const struct survey *survey, const struct type *type);

/* Its name in `types`, or else one made for it. */
const char *name_of_type(const struct survey *survey, const struct type *type);

/* The members of which a value must fit one: a union's variants, or the parts of a free value's `any_of` or `one_of`.
 */
member_array alternatives_of(struct arena *arena, const struct type *type);

/* Whether no value but perhaps null fits it. */
bool is_never(const struct member *member);

/* Whether every JSON value does. */
bool is_anything(const struct member *member);

/* A copy whose integer bounds are inclusive and take in those of the C type. */
struct type with_plain_bounds(struct arena *arena, const struct type *type);

/* Whether blank text would pass a string type but for the rule against it. */
bool needs_blank_rule(const struct type *type);

const char *export_schema(struct diagnostics *diags, const struct survey *survey, enum export_format format);
const char *export_tool_list(struct diagnostics *diags, const struct survey *survey, enum export_format format);
const char *export_grammar(const struct survey *survey);
const char *export_prompt(const struct survey *survey, bool makes_examples);
const char *export_markdown(const struct survey *survey);

#endif

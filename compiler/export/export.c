#include "compiler/export/survey.h"

static const char *export_as(struct diagnostics *diags, const struct survey *survey, enum export_format format)
{
    switch (format) {
    case EXPORT_GBNF:
        return export_grammar(survey);
    case EXPORT_PROMPT:
    case EXPORT_PROMPT_WITH_EXAMPLES:
        return export_prompt(survey, format == EXPORT_PROMPT_WITH_EXAMPLES);
    case EXPORT_MARKDOWN:
        return export_markdown(survey);
    default:
        return export_schema(diags, survey, format);
    }
}

/* Making an export takes many times its size, so only the result is kept. */
static const char *export_with(__typeof__(export_as) *exporter, struct diagnostics *diags, struct tables *tables,
                               enum export_format format)
{
    struct arena scratch = {0};
    struct survey survey = survey_contract(&scratch, tables);
    const char *text = exporter(diags, &survey, format);
    text = text ? arena_copy(diags->arena, text, strlen(text)) : NULL;
    arena_free(&scratch);
    return text;
}

const char *export_contract(struct diagnostics *diags, struct tables *tables, enum export_format format)
{
    return export_with(export_as, diags, tables, format);
}

const char *export_tools(struct diagnostics *diags, struct tables *tables, enum export_format format)
{
    return export_with(export_tool_list, diags, tables, format);
}

#include "compiler/export/survey.h"

const char *export_contract(struct diagnostics *diags, struct tables *tables, enum export_format format)
{
    struct survey survey = survey_contract(diags->arena, tables);
    switch (format) {
    case EXPORT_GBNF:
        return export_grammar(&survey);
    case EXPORT_PROMPT:
        return export_prompt(&survey);
    case EXPORT_MARKDOWN:
        return export_markdown(&survey);
    default:
        return export_schema(diags, &survey, format);
    }
}

const char *export_tools(struct diagnostics *diags, struct tables *tables, enum export_format format)
{
    struct survey survey = survey_contract(diags->arena, tables);
    return export_tool_list(diags, &survey, format);
}

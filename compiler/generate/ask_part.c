/* NAME_ask and NAME_attempt. */
#include "compiler/ask/question.h"
#include "compiler/generate/exports_part.h"

generate_part ask_part;

static const char *constant_or_null(struct generation *generation, enum export_format format, bool as_tools)
{
    const char *name = export_constant(generation, format, as_tools);
    return name ? name : "NULL";
}

/* One constant for each dialect, or NULL if none has one. */
static const char *by_dialect(struct generation *generation, bool as_tools)
{
    text_array names = {0};
    bool has_any = false;
    for (size_t i = 0; i < PV_DIALECTS; i++) {
        has_any |= export_constant(generation, dialect_formats[i], as_tools) != NULL;
        APPEND(generation->arena, names, constant_or_null(generation, dialect_formats[i], as_tools));
    }
    return has_any ? arena_format(generation->arena, "{%s}", join(generation->arena, names, ", ")) : NULL;
}

static const char *literal_or_none(struct arena *arena, const char *text)
{
    return text ? c_string(arena, text, strlen(text)) : NULL;
}

void ask_part(struct generation *generation)
{
    struct arena *arena = generation->arena;
    struct tables *tables = generation->compilation->tables;
    const struct contract *contract = generation->compilation->contract;
    struct view *view = generation->view;
    view_text(view, "ask_prompt", constant_or_null(generation, EXPORT_PROMPT, false));
    view_text(view, "ask_grammar", export_constant(generation, EXPORT_GBNF, false));
    view_text(view, "ask_schemas", by_dialect(generation, false));
    view_text(view, "ask_tools", by_dialect(generation, true));
    view_text(view, "ask_tag", literal_or_none(arena, contract->root->type->tag));
    view_text(view, "ask_content", literal_or_none(arena, contract->root->type->content));
    view_text(view, "ask_fallback",
              tables->fallback ? whole_initialiser(tables, contract->root, tables->fallback) : NULL);
    view_text(view, "may_quote", has_sensitive_part(contract) ? "false" : "true");
    APPEND(arena, generation->declarations, render_part("ask.h", view));
    APPEND(arena, generation->definitions, render_part("ask.c", view));
}

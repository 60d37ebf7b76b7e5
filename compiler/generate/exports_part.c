#include "compiler/generate/exports_part.h"

enum { LONGEST_C99_LITERAL = 4095, PIECE_WIDTH = 96 };

static const char *const suffixes[EXPORT_FORMATS][2] = {[EXPORT_JSON_SCHEMA] = {"schema"},
                                                        [EXPORT_OPENAI] = {"openai_schema", "openai_tools"},
                                                        [EXPORT_ANTHROPIC] = {"anthropic_schema", "anthropic_tools"},
                                                        [EXPORT_GEMINI] = {"gemini_schema", "gemini_tools"},
                                                        [EXPORT_GBNF] = {"grammar"},
                                                        [EXPORT_PROMPT] = {"prompt"}};

struct constant {
    const char *name;    /* NULL if the contract has no use for it */
    const char *text;    /* NULL if it cannot be made */
    const char *problem; /* why not */
};

struct export_constants {
    struct constant of[EXPORT_FORMATS][2];
};

static const struct constant *constant_of(struct generation *generation, enum export_format format, bool as_tools)
{
    struct compilation *compilation = generation->compilation;
    if (!generation->exports)
        generation->exports = NEW(generation->arena, struct export_constants);
    struct constant *constant = &generation->exports->of[format][as_tools];
    if (constant->name || !suffixes[format][as_tools] || (as_tools && !compilation->contract->root->type->tag))
        return constant;
    struct diagnostics trial = {.arena = generation->arena};
    constant->name = arena_format(generation->arena, "%s_%s", compilation->plan->name, suffixes[format][as_tools]);
    constant->text = (as_tools ? export_tools : export_contract)(&trial, compilation->tables, format);
    constant->problem = constant->text ? NULL : trial.found.items[0]->message;
    return constant;
}

const char *export_constant(struct generation *generation, enum export_format format, bool as_tools)
{
    const struct constant *constant = constant_of(generation, format, as_tools);
    return constant->text ? constant->name : NULL;
}

/* A piece ends with its line or, if that is too wide, after a comma or a space. */
static size_t piece_length(const char *text)
{
    size_t length = 0, last_break = 0;
    for (size_t width = 0; text[length] && (width < PIECE_WIDTH || (text[length] & 0xc0) == 0x80);) {
        char c = text[length++];
        width += c == '"' || c == '\\' ? 2 : 1;
        last_break = c == ',' || c == ' ' ? length : last_break;
        if (c == '\n')
            return length;
    }
    return text[length] && last_break ? last_break : length;
}

static const char *literal_of(struct arena *arena, const char *text)
{
    text_array pieces = {0};
    for (size_t length; *text; text += length)
        APPEND(arena, pieces, c_string(arena, text, length = piece_length(text)));
    return join(arena, pieces, "\n");
}

static void add_constant(struct arena *arena, struct view *view, const struct constant *constant)
{
    struct view *entry = view_append(view, "constants");
    view_text(entry, "constant", constant->name);
    view_text(entry, "literal", constant->text ? literal_of(arena, constant->text) : NULL);
    view_text(entry, "problem", constant->problem ? c_comment_text(arena, constant->problem) : NULL);
    if (constant->text && strlen(constant->text) > LONGEST_C99_LITERAL)
        view_flag(view, "has_long", true);
}

generate_part exports_part;

void exports_part(struct generation *generation)
{
    static const enum export_format order[] = {EXPORT_PROMPT, EXPORT_JSON_SCHEMA, EXPORT_GBNF,
                                               EXPORT_OPENAI, EXPORT_ANTHROPIC,   EXPORT_GEMINI};
    struct view *view = new_view(generation->arena);
    view_flag(view, "has_long", false);
    for (int as_tools = 0; as_tools < 2; as_tools++)
        for (size_t i = 0; i < COUNT(order); i++)
            if (constant_of(generation, order[i], as_tools)->name)
                add_constant(generation->arena, view, constant_of(generation, order[i], as_tools));
    APPEND(generation->arena, generation->declarations, render_part("export/constants.h", view));
    APPEND(generation->arena, generation->definitions, render_part("export/constants.c", view));
}

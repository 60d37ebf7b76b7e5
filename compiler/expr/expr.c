/* A whole expression, and its names. */
#include "compiler/expr/translator.h"

struct diagnostic *complain_at(struct translator *translator, int code, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(translator->arena, format, arguments);
    va_end(arguments);
    return diag_error(translator->diags, code, span_within(translator->text, place), "%s", message);
}

struct meaning refuse_sort(struct translator *translator, const struct term *term, struct meaning got, const char *user,
                           const char *wanted)
{
    if (got.sort == SORT_WRONG)
        return got;
    struct diagnostic *error =
        complain_at(translator, DIAG_EXPR_TYPE, term->place, "%s needs %s, got %s", user, wanted, sort_noun(got.sort));
    if (got.sort == SORT_OPAQUE)
        diag_help(error,
                  "a rule cannot look inside `json`, or a union of unlike types; declare the parts that it needs");
    return computed(SORT_WRONG);
}

static struct meaning translate_name(struct translator *translator, const struct term *term)
{
    text_array known = {0};
    struct meaning this = computed(SORT_WRONG);
    for (const struct binding *binding = translator->scope; binding; binding = binding->outer) {
        if (strcmp(binding->name, term->name) == 0) {
            emit_slot(translator, binding->slot);
            return binding->meaning;
        }
        APPEND(translator->arena, known, binding->name);
        this = binding->meaning; /* the outermost */
    }
    struct diagnostic *error = complain_at(translator, DIAG_EXPR_NAME, term->place, "unknown name `%s`", term->name);
    if (this.sort == SORT_OBJECT && meaning_of_entry(translator->arena, this, term->name).sort != SORT_NOTHING)
        diag_help(error, "did you mean `this.%s`?", term->name);
    else if (nearest_name(term->name, known.items, known.count))
        diag_suggest(error, term->name, known.items, known.count);
    else
        diag_help(error, "a field is `this.NAME`, and text goes in quotes");
    return computed(SORT_WRONG);
}

struct meaning translate(struct translator *translator, const struct term *term)
{
    static term_translator *const translators[] = {
        [TERM_LITERAL] = translate_literal, [TERM_NAME] = translate_name,         [TERM_LIST] = translate_list,
        [TERM_SELECT] = translate_select,   [TERM_OPERATOR] = translate_operator, [TERM_CALL] = translate_call};
    size_t depth = translator->depth;
    struct meaning meaning = translators[term->kind](translator, term);
    translator->depth = depth + 1; /* even after a mistake */
    return meaning;
}

bool translate_as(struct translator *translator, const struct term *term, enum sort sort, const char *user)
{
    struct meaning meaning = translate(translator, term);
    if (meaning.sort != sort)
        refuse_sort(translator, term, meaning, user, sort_noun(sort));
    return meaning.sort == sort;
}

struct expression *compile_expression(struct diagnostics *diags, const struct type *type, const struct node *text)
{
    struct arena *arena = diags->arena;
    size_t errors_before = diags->error_count;
    const struct term *term = parse_expression(diags, text);
    if (!term)
        return NULL;
    struct expression *expression = NEW(arena, struct expression);
    struct binding this = {"this", 0, meaning_of_type(arena, type), NULL};
    struct translator translator = {arena, diags, text, expression, &this, .depth = 1};
    this.meaning.may_be_null = true; /* the root may be */
    translate_as(&translator, term, SORT_BOOL, "a rule");
    if (diags->error_count != errors_before)
        return NULL;
    if (translator.deepest + translator.list_slots > PV_MACHINE_SLOTS || here(&translator) >= UINT16_MAX) {
        diag_help(diag_error(diags, DIAG_TOO_BIG, text->span, "the rule is too large to run"),
                  "split it; it may hold %d values at once, and a loop takes 5", PV_MACHINE_SLOTS);
        return NULL;
    }
    struct pv_instruction *program = NEW_ARRAY(arena, struct pv_instruction, here(&translator) + 1);
    for (size_t i = 0; i < here(&translator); i++)
        program[i] = expression->instructions.items[i].host;
    expression->program = program;
    return expression;
}

enum pv_truth run_expression(const struct expression *expression, const struct pv_contract *contract, const void *value)
{
    size_t steps = pv_steps_for(contract->max_bytes);
    return pv_evaluate(expression->program, contract->root.type, pv_member_value(&contract->root, value), &steps);
}

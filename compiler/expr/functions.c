/* Calls. */
#include "compiler/expr/translator.h"

static struct meaning translate_size(struct translator *translator, const struct term *term)
{
    const struct term *operand = term->parts.items[0];
    if (is_pipeline(operand))
        return translate_pipeline_size(translator, operand);
    struct meaning whole = translate(translator, operand);
    if (whole.sort != SORT_STRING && whole.sort != SORT_LIST && whole.sort != SORT_MAP)
        return refuse_sort(translator, operand, whole, "`size`", "a string, a list or a map");
    EMIT(translator, pv_op_size, 0);
    return computed(SORT_INT);
}

static struct meaning translate_conversion(struct translator *translator, const struct term *term)
{
    bool to_int = *term->name == 'i';
    struct meaning from = translate(translator, term->parts.items[0]);
    if (from.sort == SORT_STRING)
        to_int ? EMIT(translator, pv_op_read_int, 0) : EMIT(translator, pv_op_read_double, 0);
    else if (is_numeric(from.sort))
        to_int ? EMIT(translator, pv_op_to_int, 0) : EMIT(translator, pv_op_to_double, 0);
    else
        refuse_sort(translator, term->parts.items[0], from, to_int ? "`int`" : "`double`", "a number or a string");
    return computed(to_int ? SORT_INT : SORT_DOUBLE);
}

static struct meaning translate_abs(struct translator *translator, const struct term *term)
{
    const struct term *space = term->parts.items[0], *operand = term->parts.items[1];
    if (space->kind != TERM_NAME || strcmp(space->name, "math") != 0)
        complain_at(translator, DIAG_EXPR_TYPE, term->name_place, "`abs` is called as `math.abs(NUMBER)`");
    struct meaning number = translate(translator, operand);
    if (!is_numeric(number.sort))
        return refuse_sort(translator, operand, number, "`math.abs`", "a number");
    EMIT(translator, pv_op_abs, 0);
    return computed(number.sort);
}

static struct meaning translate_text_test(struct translator *translator, const struct term *term)
{
    EACH (part, term->parts)
        translate_as(translator, *part, SORT_STRING, arena_format(translator->arena, "`%s`", term->name));
    if (*term->name == 'c')
        EMIT(translator, pv_op_contains, -1);
    else
        *term->name == 's' ? EMIT(translator, pv_op_starts_with, -1) : EMIT(translator, pv_op_ends_with, -1);
    return computed(SORT_BOOL);
}

static struct meaning translate_matches(struct translator *translator, const struct term *term)
{
    const struct term *literal = term->parts.items[1];
    const char *problem = "the pattern must be a string literal, since it is compiled with the contract";
    const struct pattern *pattern = literal->kind == TERM_LITERAL && literal->value.kind == PV_VALUE_TEXT
                                        ? compile_pattern(translator->arena, literal->value.as.text.text, &problem)
                                        : NULL;
    translate_as(translator, term->parts.items[0], SORT_STRING, "`matches`");
    if (pattern) {
        struct instruction *instruction = EMIT(translator, pv_op_matches, 0);
        instruction->pattern = pattern;
        instruction->host.operand.matcher = &pattern->automaton.base;
    } else {
        complain_at(translator, DIAG_BAD_PATTERN, literal->place, "%s", problem);
    }
    return computed(SORT_BOOL);
}

static struct meaning refuse_loose_pipeline(struct translator *translator, const struct term *term)
{
    diag_help(complain_at(translator, DIAG_EXPR_UNSUPPORTED, term->name_place,
                          "a rule has no memory for the list that `%s` makes", term->name),
              "pass it straight to `size`, `sum`, `in`, `all`, `exists` or `exists_one`");
    return computed(SORT_WRONG);
}

enum { AS_FUNCTION = 1 << 0, AS_METHOD = 1 << 1 };

static const struct function {
    const char *name, *usage;
    size_t parts; /* with a method's receiver */
    unsigned forms;
    term_translator *translate;
} functions[] = {
    {"has", "has(this.NAME)", 1, AS_FUNCTION, translate_has},
    {"size", "size(VALUE)", 1, AS_FUNCTION | AS_METHOD, translate_size},
    {"int", "int(VALUE)", 1, AS_FUNCTION, translate_conversion},
    {"double", "double(VALUE)", 1, AS_FUNCTION, translate_conversion},
    {"abs", "math.abs(NUMBER)", 2, AS_METHOD, translate_abs},
    {"startsWith", "TEXT.startsWith(TEXT)", 2, AS_METHOD, translate_text_test},
    {"endsWith", "TEXT.endsWith(TEXT)", 2, AS_METHOD, translate_text_test},
    {"contains", "TEXT.contains(TEXT)", 2, AS_METHOD, translate_text_test},
    {"matches", "TEXT.matches(PATTERN)", 2, AS_FUNCTION | AS_METHOD, translate_matches},
    {"all", "LIST.all(x, CONDITION)", 3, AS_METHOD, translate_quantifier},
    {"exists", "LIST.exists(x, CONDITION)", 3, AS_METHOD, translate_quantifier},
    {"exists_one", "LIST.exists_one(x, CONDITION)", 3, AS_METHOD, translate_quantifier},
    {"filter", "LIST.filter(x, CONDITION)", 3, AS_METHOD, refuse_loose_pipeline},
    {"map", "LIST.map(x, VALUE)", 3, AS_METHOD, refuse_loose_pipeline},
    {"sum", "LIST.sum()", 1, AS_METHOD, translate_sum},
};

struct meaning translate_call(struct translator *translator, const struct term *term)
{
    const char *names[COUNT(functions)];
    for (size_t i = 0; i < COUNT(functions); i++) {
        const struct function *function = &functions[i];
        if (strcmp(names[i] = function->name, term->name) != 0)
            continue;
        if (term->parts.count == function->parts && function->forms & (term->is_method ? AS_METHOD : AS_FUNCTION))
            return function->translate(translator, term);
        complain_at(translator, DIAG_EXPR_TYPE, term->name_place, "`%s` is called as `%s`", term->name,
                    function->usage);
        return computed(SORT_WRONG);
    }
    diag_suggest(complain_at(translator, DIAG_EXPR_NAME, term->name_place, "unknown function `%s`", term->name),
                 term->name, names, COUNT(names));
    return computed(SORT_WRONG);
}

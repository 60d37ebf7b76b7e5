/* Comparison, arithmetic and logic. */
#include <float.h>
#include <math.h>

#include "compiler/expr/translator.h"

static const char *symbol_of(struct translator *translator, const struct term *term)
{
    return arena_format(translator->arena, "`%s`", term->name);
}

void check_spelling(struct translator *translator, struct meaning known, const struct term *literal)
{
    if (literal->kind == TERM_LIST)
        EACH (item, literal->parts)
            check_spelling(translator, known, *item);
    bool is_text = literal->value.kind == PV_VALUE_TEXT;
    if (literal->kind != TERM_LITERAL || !(is_text || literal->value.kind == PV_VALUE_INT))
        return;
    const char *text = is_text ? literal->value.as.text.text
                               : arena_format(translator->arena, "%lld", (long long)literal->value.as.integer);
    text_array values = known_values(translator->arena, known);
    EACH (value, values)
        if (strcmp(*value, text) == 0)
            return;
    if (values.count)
        diag_suggest(complain_at(translator, DIAG_EXPR_NAME, literal->place, "`%s` is not a value of this enum", text),
                     text, values.items, values.count);
}

static bool are_alike(enum sort left, enum sort right)
{
    return left == right || (is_numeric(left) && is_numeric(right));
}

static void refuse_pair(struct translator *translator, const struct term *term, enum sort left, enum sort right)
{
    struct diagnostic *error =
        complain_at(translator, DIAG_EXPR_TYPE, term->name_place, "`%s` cannot compare %s with %s", term->name,
                    sort_noun(left), sort_noun(right));
    if (!is_scalar(left) && left == right)
        diag_help(error, "compare their parts");
}

void check_equality(struct translator *translator, const struct term *term, struct meaning left, struct meaning right)
{
    struct meaning low = left.sort < right.sort ? left : right, high = left.sort < right.sort ? right : left;
    if (low.sort == SORT_NULL && !high.may_be_null)
        diag_help(complain_at(translator, DIAG_EXPR_TYPE, term->name_place,
                              "this compares null with %s that is never null", sort_noun(high.sort)),
                  "to ask whether an optional field is there, use `has`");
    else if (low.sort > SORT_NULL &&
             !(is_scalar(high.sort) && (high.sort == SORT_MIXED || are_alike(low.sort, high.sort))))
        refuse_pair(translator, term, left.sort, right.sort);
}

static bool is_stored_float(struct meaning meaning)
{
    bool is_float = meaning.sort == SORT_DOUBLE && !meaning.is_computed;
    EACH (type, meaning.types)
        is_float &= (*type)->kind == PV_KIND_NUMBER && (*type)->number.c_type->size == sizeof(float);
    return is_float;
}

/* A reply's 0.1 is stored as the nearest float, which `<= 0.1` would refuse unless the literal were rounded too. */
static void round_like(struct translator *translator, struct meaning other, const struct term *literal, size_t index)
{
    double real = literal->value.as.real;
    if (literal->kind == TERM_LITERAL && literal->value.kind == PV_VALUE_DOUBLE && is_stored_float(other) &&
        fabs(real) <= FLT_MAX)
        replace_constant(translator, index, (struct pv_value){PV_VALUE_DOUBLE, {.real = (float)real}});
}

static void translate_sides(struct translator *translator, const struct term *term, struct meaning sides[2])
{
    size_t starts[2];
    for (size_t i = 0; i < 2; i++) {
        starts[i] = here(translator);
        sides[i] = translate(translator, term->parts.items[i]);
    }
    for (size_t i = 0; i < 2; i++)
        round_like(translator, sides[1 - i], term->parts.items[i], starts[i]);
}

static struct meaning translate_equality(struct translator *translator, const struct term *term)
{
    struct meaning sides[2];
    translate_sides(translator, term, sides);
    bool are_lists = sides[0].sort == SORT_LIST && sides[1].sort == SORT_LIST;
    for (size_t i = 0; i < 2; i++) {
        sides[i] = are_lists ? meaning_of_items(translator->arena, sides[i]) : sides[i];
        check_spelling(translator, sides[i], term->parts.items[1 - i]);
    }
    check_equality(translator, term, sides[0], sides[1]);
    EMIT(translator, pv_op_equal, -1);
    if (*term->name == '!')
        EMIT(translator, pv_op_not, 0);
    return computed(SORT_BOOL);
}

static struct meaning translate_order(struct translator *translator, const struct term *term)
{
    struct meaning sides[2];
    translate_sides(translator, term, sides);
    enum sort left = sides[0].sort, right = sides[1].sort;
    if (left && right && !(are_alike(left, right) && left >= SORT_BOOL && left <= SORT_STRING))
        refuse_pair(translator, term, left, right);
    bool is_less = *term->name == '<', or_equal = term->name[1];
    set_integer(
        translator, EMIT(translator, pv_op_compare, -1), (is_less ? PV_LESS : PV_GREATER) | (or_equal ? PV_EQUAL : 0),
        arena_format(translator->arena, "%s%s", is_less ? "PV_LESS" : "PV_GREATER", or_equal ? " | PV_EQUAL" : ""));
    return computed(SORT_BOOL);
}

static struct meaning translate_in(struct translator *translator, const struct term *term)
{
    const struct term *left = term->parts.items[0], *right = term->parts.items[1];
    if (is_pipeline(right))
        return translate_pipeline_in(translator, term);
    struct meaning sought = translate(translator, left), whole = translate(translator, right);
    if (whole.sort != SORT_LIST && whole.sort != SORT_MAP)
        return refuse_sort(translator, right, whole, "`in`", "a list or a map");
    struct meaning items = meaning_of_items(translator->arena, whole);
    check_spelling(translator, sought, right);
    check_spelling(translator, items, left);
    check_equality(translator, term, sought, items);
    EMIT(translator, pv_op_in, -1);
    return computed(SORT_BOOL);
}

static struct meaning translate_arithmetic(struct translator *translator, const struct term *term)
{
    enum sort left = translate(translator, term->parts.items[0]).sort;
    enum sort right = translate(translator, term->parts.items[1]).sort;
    if (left == right && (left == SORT_INT || (left == SORT_DOUBLE && *term->name != '%'))) {
        emit_math(translator, left, *term->name);
        return computed(left);
    }
    if (!left || !right)
        return computed(SORT_WRONG);
    struct diagnostic *error =
        complain_at(translator, DIAG_EXPR_TYPE, term->name_place, "`%s` needs two ints%s, got %s and %s", term->name,
                    *term->name == '%' ? "" : " or two doubles", sort_noun(left), sort_noun(right));
    if (is_numeric(left) && is_numeric(right))
        diag_help(error, "convert with `double()` or `int()`; as a literal, `2` is an int and `2.0` a double");
    else if (*term->name == '+' && left == right)
        diag_help(error, "a rule has no memory in which to join them");
    return computed(SORT_WRONG);
}

static struct meaning translate_unary(struct translator *translator, const struct term *term)
{
    const struct term *operand = term->parts.items[0];
    if (*term->name == '!') {
        translate_as(translator, operand, SORT_BOOL, "`!`");
        EMIT(translator, pv_op_not, 0);
        return computed(SORT_BOOL);
    }
    struct meaning number = translate(translator, operand);
    if (number.sort != SORT_INT && number.sort != SORT_DOUBLE)
        return refuse_sort(translator, operand, number, "`-`", "an int or a double");
    EMIT(translator, pv_op_negate, 0);
    return computed(number.sort);
}

static struct meaning translate_logic(struct translator *translator, const struct term *term)
{
    bool is_and = *term->name == '&';
    translate_as(translator, term->parts.items[0], SORT_BOOL, symbol_of(translator, term));
    size_t skip = here(translator);
    is_and ? EMIT(translator, pv_op_jump_if_false, 0) : EMIT(translator, pv_op_jump_if_true, 0);
    translate_as(translator, term->parts.items[1], SORT_BOOL, symbol_of(translator, term));
    is_and ? EMIT(translator, pv_op_and, -1) : EMIT(translator, pv_op_or, -1);
    land_jump(translator, skip);
    return computed(SORT_BOOL);
}

static struct meaning translate_choice(struct translator *translator, const struct term *term)
{
    translate_as(translator, term->parts.items[0], SORT_BOOL, "`?`");
    size_t on_fault = here(translator), on_false = on_fault + 1;
    EMIT(translator, pv_op_jump_if_fault, 0);
    EMIT(translator, pv_op_else, -1);
    struct meaning first = translate(translator, term->parts.items[1]);
    size_t after_first = here(translator);
    EMIT(translator, pv_op_jump, -1); /* the second value takes the place of the first */
    land_jump(translator, on_false);
    struct meaning second = translate(translator, term->parts.items[2]);
    land_jump(translator, on_fault);
    land_jump(translator, after_first);
    if (first.sort == second.sort || first.sort <= SORT_NULL || second.sort <= SORT_NULL)
        return either(translator->arena, first, second);
    complain_at(translator, DIAG_EXPR_TYPE, term->name_place, "`?` needs two values of one type, got %s and %s",
                sort_noun(first.sort), sort_noun(second.sort));
    return computed(SORT_WRONG);
}

struct meaning translate_operator(struct translator *translator, const struct term *term)
{
    static const struct {
        const char *first_characters;
        term_translator *translate;
    } binaries[] = {{"=!", translate_equality}, {"<>", translate_order}, {"i", translate_in},
                    {"&|", translate_logic},    {"?", translate_choice}, {"[", translate_index}};
    if (term->parts.count == 1)
        return translate_unary(translator, term);
    for (size_t i = 0; i < COUNT(binaries); i++)
        if (strchr(binaries[i].first_characters, *term->name))
            return binaries[i].translate(translator, term);
    return translate_arithmetic(translator, term);
}

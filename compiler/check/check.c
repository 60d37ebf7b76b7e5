#include "compiler/check/check.h"

#include <math.h>

#define ENDLESS UINT32_MAX

struct checker {
    struct diagnostics *diags;
    const struct contract *contract;
    const char **names; /* by type: what a message calls it */
    uint32_t *depths;   /* by type: the nesting of its flattest value */
};

static struct diagnostic *unsatisfiable(struct checker *checker, const struct type *type, struct span span)
{
    const char *name = checker->names[type->id];
    if (!span.source)
        span = type->span;
    if (!name)
        return diag_error(checker->diags, DIAG_UNSATISFIABLE, span, "no value of this type can be valid");
    return diag_error(checker->diags, DIAG_UNSATISFIABLE, span, "no value of `%s` can be valid", name);
}

static bool check_order(struct checker *checker, const struct type *type, struct count_range range, const char *min_key,
                        const char *max_key)
{
    if (range.min <= range.max)
        return true;
    struct diagnostic *error = unsatisfiable(checker, type, range.max_span);
    diag_note(error, range.min_span, "`%s` is set here", min_key);
    diag_help(error, "raise `%s` or lower `%s`", max_key, min_key);
    return false;
}

static uint32_t larger(uint32_t left, uint32_t right)
{
    return left > right ? left : right;
}

static void check_string(struct checker *checker, const struct type *type)
{
    const struct string_limits *string = &type->string;
    const struct pattern *pattern = string->pattern;
    const struct format *format = string->format;
    struct count_range bytes = {string->length.min, string->bytes.max, string->length.min_span, string->bytes.max_span};
    if (!check_order(checker, type, string->length, "min_length", "max_length") ||
        !check_order(checker, type, bytes, "min_length", "max_bytes"))
        return;
    uint32_t shortest =
        larger(larger(string->length.min, pattern ? pattern->shortest : 0), format ? format->shortest : 0);
    if (pattern && pattern->shortest == UINT32_MAX)
        diag_help(unsatisfiable(checker, type, type->span), "the pattern matches no text");
    else if (shortest > string->length.max || shortest > most_bytes_of(type) ||
             (pattern && shortest > pattern->longest))
        diag_help(unsatisfiable(checker, type, type->span), "no length suits the limits and the %s together",
                  pattern ? "pattern" : "format");
    else if (!string->allow_blank && !most_bytes_of(type))
        diag_help(unsatisfiable(checker, type, type->span), "only empty text fits, which needs `allow_blank: true`");
}

/* Errs toward "yes", since it works in binary. */
static bool may_hold_multiple(const struct number_limits *number)
{
    if (!number->multiple_of.json || !number->min.json || !number->max.json)
        return true;
    double step = json_to_double(number->multiple_of.json);
    double first = json_to_double(number->min.json) / step, last = json_to_double(number->max.json) / step;
    bool is_exact = step == floor(step) && fabs(first * step) < 1e15 && fabs(last * step) < 1e15;
    if (!is_exact)
        return !(ceil(first - fabs(first) * 1e-9) > last + fabs(last) * 1e-9);
    return (number->min.exclusive ? floor(first) + 1 : ceil(first)) <=
           (number->max.exclusive ? ceil(last) - 1 : floor(last));
}

static void check_choices_fit(struct checker *checker, const struct type *type, struct number_range range)
{
    EACH (choice, type->choices) {
        int64_t value = 0;
        json_to_int64(choice->text, &value);
        if (value < range.min.integer || (value > 0 && (uint64_t)value > range.max.natural))
            diag_error(checker->diags, DIAG_BAD_VALUE, choice->span, "%s does not fit `%s`", choice->text,
                       type->number.c_type->name);
    }
}

static void check_number(struct checker *checker, const struct type *type)
{
    const struct number_limits *number = &type->number;
    struct number_range range = number_range_of(type);
    check_choices_fit(checker, type, range);
    if (range.is_empty && number->min.json && number->max.json) {
        const char *min_key = number->min.exclusive ? "exclusive_min" : "min";
        struct diagnostic *error = unsatisfiable(checker, type, number->max.span);
        diag_note(error, number->min.span, "`%s` is set here", min_key);
        diag_help(error, "raise `%s` or lower `%s`, within the range of `%s`",
                  number->max.exclusive ? "exclusive_max" : "max", min_key, number->c_type->name);
    } else if (range.is_empty) {
        diag_help(unsatisfiable(checker, type, number->min.json ? number->min.span : number->max.span),
                  "the bound is beyond the range of `%s`", number->c_type->name);
    } else if (!may_hold_multiple(number)) {
        diag_help(unsatisfiable(checker, type, number->multiple_of.span), "no multiple of %s lies within the bounds",
                  number->multiple_of.json);
    }
}

static uint32_t depth_of_member(const struct checker *checker, const struct member *member)
{
    return !member || !member->type || member->optional || member->nullable ? 0 : checker->depths[member->type->id];
}

static uint32_t depth_of_type(const struct checker *checker, const struct type *type)
{
    uint32_t depth = type->variants.count ? ENDLESS : 0;
    EACH (variant, type->variants)
        if (depth_of_member(checker, variant->wire) < depth)
            depth = depth_of_member(checker, variant->wire);
    if (!is_container(type) || type->kind == PV_KIND_UNION)
        return type->shape ? checker->depths[type->shape->id] : depth;
    EACH (member, type->members)
        if (!has_items(type) || type->items.min)
            depth = larger(depth, depth_of_member(checker, *member));
    return depth + (depth != ENDLESS);
}

static void check_nesting(struct checker *checker)
{
    const struct contract *contract = checker->contract;
    memset(checker->depths, 0xff, contract->types.count * sizeof *checker->depths);
    for (bool changed = true, backward = true; changed; backward = !backward) {
        changed = false;
        for (size_t i = 0; i < contract->types.count; i++) {
            size_t id = backward ? contract->types.count - 1 - i : i;
            uint32_t depth = depth_of_type(checker, contract->types.items[id]);
            changed |= depth != checker->depths[id];
            checker->depths[id] = depth;
        }
    }
    EACH (definition, contract->definitions) {
        const struct type *type = (*definition)->type;
        if (type && type->definition == *definition && checker->depths[type->id] == ENDLESS)
            diag_help(unsatisfiable(checker, type, type->span),
                      "its values would nest without end; make the field that recurs optional, nullable or a list");
    }
    uint32_t needed = depth_of_member(checker, contract->root);
    if (needed != ENDLESS && needed > contract->max_depth)
        diag_help(unsatisfiable(checker, contract->root->type, contract->root->span),
                  "a reply needs %u levels; raise `limits: {depth: %u}`", needed, contract->max_depth);
}

static void check_conditions(struct checker *checker, const struct type *type)
{
    EACH (condition, type->conditions)
        if (type->forms == condition->forms && !type->wire_of)
            check_order(checker, type, condition->count, condition->kind == PV_CONTAINS ? "min_contains" : "min_keys",
                        condition->kind == PV_CONTAINS ? "max_contains" : "max_keys");
}

/* Elsewhere `never` only rules a field or a variant out. */
static void check_root_is_possible(struct checker *checker)
{
    const struct member *root = checker->contract->root;
    if (root->type && root->type->kind == PV_KIND_NEVER && !root->nullable)
        diag_help(unsatisfiable(checker, root->type, root->span), "its type is `never`");
    for (size_t i = 0; root->type && root->type->kind == PV_KIND_OBJECT && i < root->type->members.count; i++) {
        const struct member *field = root->type->members.items[i];
        if (field->type && field->type->kind == PV_KIND_NEVER && !field->optional && !field->nullable)
            diag_help(unsatisfiable(checker, root->type, field->span), "make `%s` optional, to rule the key out",
                      field->name);
    }
}

void check_contract(struct diagnostics *diags, const struct contract *contract)
{
    struct checker checker = {diags, contract, NEW_ARRAY(diags->arena, const char *, contract->types.count),
                              NEW_ARRAY(diags->arena, uint32_t, contract->types.count)};
    EACH (member, contract->members)
        if ((*member)->type && !checker.names[(*member)->type->id])
            checker.names[(*member)->type->id] = *member == contract->root ? contract->name : (*member)->name;
    EACH (each, contract->types) {
        const struct type *type = *each;
        if (type->kind == PV_KIND_STRING)
            check_string(&checker, type);
        else if (type->kind == PV_KIND_INTEGER || type->kind == PV_KIND_NUMBER)
            check_number(&checker, type);
        else if (type->kind == PV_KIND_JSON && !type->string.bytes.max)
            diag_help(unsatisfiable(&checker, type, type->string.bytes.max_span), "raise `max_bytes`");
        else
            check_order(&checker, type, type->items, "min_items", "max_items");
        check_conditions(&checker, type);
    }
    check_root_is_possible(&checker);
    check_nesting(&checker);
}

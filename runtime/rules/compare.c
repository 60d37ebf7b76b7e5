/* Equality, order, and the tests on text. Numbers of different types compare by their exact values. */
#include "runtime/rules/operations.h"

#define PV_ORDER_OF(left, right) ((left) < (right) ? PV_LESS : (left) > (right) ? PV_GREATER : PV_EQUAL)

PV_INLINE bool is_negative(const struct pv_value *integer)
{
    return integer->kind == PV_VALUE_INT && integer->as.integer < 0;
}

static enum pv_order order_with_double(const struct pv_value *integer, double real)
{
    /* Rounding keeps the order, so only a tie needs a closer look; and then the double is whole. */
    bool negative = is_negative(integer);
    uint64_t natural = (uint64_t)integer->as.integer;
    double rounded = negative ? (double)integer->as.integer : (double)natural;
    if (rounded != real)
        return PV_ORDER_OF(rounded, real);
    if (negative)
        return PV_ORDER_OF(integer->as.integer, (int64_t)real);
    return real >= 0x1p64 ? PV_LESS : PV_ORDER_OF(natural, (uint64_t)real);
}

static enum pv_order order_texts(struct pv_machine *machine, struct pv_string left, struct pv_string right)
{
    size_t shared = left.length < right.length ? left.length : right.length;
    int sign = memcmp(left.text, right.text, shared);
    pv_charge(machine, shared / PV_BYTES_PER_STEP);
    return sign ? PV_ORDER_OF(sign, 0) : PV_ORDER_OF(left.length, right.length);
}

/* They are both numbers, both texts or both bools. */
PV_INLINE enum pv_order order_values(struct pv_machine *machine, const struct pv_value *left,
                                     const struct pv_value *right)
{
    if (left->kind == PV_VALUE_TEXT)
        return order_texts(machine, left->as.text, right->as.text);
    if (left->kind == PV_VALUE_DOUBLE && right->kind == PV_VALUE_DOUBLE)
        return PV_ORDER_OF(left->as.real, right->as.real);
    if (right->kind == PV_VALUE_DOUBLE)
        return order_with_double(left, right->as.real);
    if (left->kind == PV_VALUE_DOUBLE)
        return (enum pv_order)(PV_GREATER / order_with_double(right, left->as.real)); /* the reverse */
    if (is_negative(left) != is_negative(right))
        return is_negative(left) ? PV_LESS : PV_GREATER;
    return PV_ORDER_OF((uint64_t)left->as.integer, (uint64_t)right->as.integer);
}

struct pv_value *pv_op_compare(PV_OPERANDS)
{
    struct pv_value *left = top - 1;
    if (pv_are_unusable(left))
        return left;
    return pv_set(left, PV_VALUE_BOOL, (order_values(machine, left, top) & operand->integer) != 0);
}

PV_INLINE bool is_numeric(const struct pv_value *value)
{
    return value->kind >= PV_VALUE_INT && value->kind <= PV_VALUE_DOUBLE;
}

bool pv_are_equal(struct pv_machine *machine, const struct pv_value *left, const struct pv_value *right)
{
    if (left->kind != right->kind && !(is_numeric(left) && is_numeric(right)))
        return false;
    if (left->kind == PV_VALUE_TEXT && left->as.text.length != right->as.text.length)
        return false;
    return left->kind == PV_VALUE_NULL || order_values(machine, left, right) == PV_EQUAL;
}

PV_INLINE bool has_items(const struct pv_value *value)
{
    return value->kind == PV_VALUE_LIST || value->kind == PV_VALUE_STORED;
}

static bool have_equal_items(struct pv_machine *machine, const struct pv_value *left, const struct pv_value *right)
{
    size_t count = pv_count_items(left);
    bool equal = count == pv_count_items(right);
    for (size_t i = 0; equal && i < count && pv_charge(machine, 1); i++) {
        struct pv_value items[2];
        pv_load_item(&items[0], left, i);
        pv_load_item(&items[1], right, i);
        equal = pv_are_equal(machine, &items[0], &items[1]);
    }
    return equal;
}

struct pv_value *pv_op_equal(PV_OPERANDS)
{
    struct pv_value *left = top - 1;
    if ((left->kind == PV_VALUE_FAULT || top->kind == PV_VALUE_FAULT) && pv_are_unusable(left))
        return left;
    return pv_set(left, PV_VALUE_BOOL,
                  (has_items(left) && has_items(top) ? have_equal_items : pv_are_equal)(machine, left, top));
}

struct pv_value *pv_op_in(PV_OPERANDS)
{
    struct pv_value *sought = top - 1, item;
    if ((sought->kind == PV_VALUE_FAULT || !has_items(top)) && pv_are_unusable(sought))
        return sought;
    bool found = false;
    for (size_t i = 0, count = pv_count_items(top); !found && i < count && pv_charge(machine, 1); i++) {
        pv_load_item(&item, top, i);
        found = pv_are_equal(machine, sought, &item);
    }
    return pv_set(sought, PV_VALUE_BOOL, found);
}

static struct pv_value *test_text_end(struct pv_machine *machine, struct pv_value *left, bool at_start)
{
    if (pv_are_unusable(left))
        return left;
    struct pv_string text = left[0].as.text, part = left[1].as.text;
    if (text.length > part.length) {
        text.text += at_start ? 0 : text.length - part.length;
        text.length = part.length;
    }
    return pv_set(left, PV_VALUE_BOOL, order_texts(machine, text, part) == PV_EQUAL);
}

struct pv_value *pv_op_starts_with(PV_OPERANDS)
{
    return test_text_end(machine, top - 1, true);
}

struct pv_value *pv_op_ends_with(PV_OPERANDS)
{
    return test_text_end(machine, top - 1, false);
}

static bool text_contains(struct pv_machine *machine, struct pv_string text, struct pv_string part)
{
    if (!part.length || part.length > text.length)
        return !part.length;
    const char *end = text.text + text.length - part.length + 1;
    pv_charge(machine, text.length / PV_BYTES_PER_STEP);
    for (const char *at = text.text; (at = memchr(at, *part.text, (size_t)(end - at))) != NULL; at++) {
        size_t matched = 1;
        while (matched < part.length && at[matched] == part.text[matched])
            matched++;
        if (matched == part.length || !pv_charge(machine, 1 + matched / PV_BYTES_PER_STEP))
            return true;
    }
    return false;
}

struct pv_value *pv_op_contains(PV_OPERANDS)
{
    struct pv_value *left = top - 1;
    return pv_are_unusable(left) ? left
                                 : pv_set(left, PV_VALUE_BOOL, text_contains(machine, left->as.text, top->as.text));
}

struct pv_value *pv_op_matches(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    struct pv_token text = pv_token_of(top->as.text.text, top->as.text.length);
    pv_charge(machine, top->as.text.length / PV_BYTES_PER_STEP);
    return pv_set(top, PV_VALUE_BOOL, operand->matcher->matches(operand->matcher, &text));
}

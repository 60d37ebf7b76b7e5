/* Arithmetic and conversions. Overflow and division by zero are faults, so no double is ever infinite or NaN. */
#include <float.h>

#include "runtime/number/decimal.h"
#include "runtime/rules/operations.h"

PV_INLINE uint64_t magnitude_of(int64_t integer)
{
    return integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
}

static struct pv_value *set_signed(struct pv_value *value, bool is_negative, uint64_t magnitude)
{
    if (magnitude > (uint64_t)INT64_MAX + is_negative)
        return pv_set(value, PV_VALUE_FAULT, PV_OVERFLOW);
    return pv_set(value, PV_VALUE_INT, (int64_t)(is_negative ? 0 - magnitude : magnitude));
}

PV_INLINE struct pv_value *set_real(struct pv_value *value, double real)
{
    if (real > DBL_MAX || real < -DBL_MAX)
        return pv_set(value, PV_VALUE_FAULT, PV_OVERFLOW);
    value->kind = PV_VALUE_DOUBLE;
    value->as.real = real;
    return value;
}

struct pv_value *pv_op_int_math(PV_OPERANDS)
{
    struct pv_value *result = top - 1;
    if (pv_are_unusable(result))
        return result;
    int64_t left = result->as.integer, right = top->as.integer;
    uint64_t first = magnitude_of(left), second = magnitude_of(right);
    switch (operand->integer) {
    case '+':
        if (right < 0 ? left >= INT64_MIN - right : left <= INT64_MAX - right)
            return pv_set(result, PV_VALUE_INT, left + right);
        break;
    case '-':
        if (right < 0 ? left <= INT64_MAX + right : left >= INT64_MIN + right)
            return pv_set(result, PV_VALUE_INT, left - right);
        break;
    case '*':
        if (!((first | second) >> 32) || !second || first <= UINT64_MAX / second)
            return set_signed(result, (left < 0) != (right < 0), first * second);
        break;
    default:
        if (!right)
            return pv_set(result, PV_VALUE_FAULT, PV_ZERO_DIVISOR);
        if (left != INT64_MIN || right != -1)
            return pv_set(result, PV_VALUE_INT, operand->integer == '/' ? left / right : left % right);
    }
    return pv_set(result, PV_VALUE_FAULT, PV_OVERFLOW);
}

struct pv_value *pv_op_double_math(PV_OPERANDS)
{
    struct pv_value *result = top - 1;
    if (pv_are_unusable(result))
        return result;
    double left = result->as.real, right = top->as.real;
    switch (operand->integer) {
    case '+':
        return set_real(result, left + right);
    case '-':
        return set_real(result, left - right);
    case '*':
        return set_real(result, left * right);
    default:
        return right == 0 ? pv_set(result, PV_VALUE_FAULT, PV_ZERO_DIVISOR) : set_real(result, left / right);
    }
}

struct pv_value *pv_op_negate(PV_OPERANDS)
{
    if (top->kind == PV_VALUE_DOUBLE)
        return set_real(top, -top->as.real);
    return pv_is_unusable(top) ? top : set_signed(top, top->as.integer > 0, magnitude_of(top->as.integer));
}

struct pv_value *pv_op_abs(PV_OPERANDS)
{
    if (pv_is_unusable(top) || top->kind == PV_VALUE_UINT)
        return top;
    bool is_negative = top->kind == PV_VALUE_DOUBLE ? top->as.real < 0 : top->as.integer < 0;
    return is_negative ? pv_op_negate(machine, top, operand) : top;
}

struct pv_value *pv_op_to_int(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    if (top->kind != PV_VALUE_DOUBLE)
        return top->kind == PV_VALUE_INT ? top : set_signed(top, false, (uint64_t)top->as.integer);
    if (top->as.real <= -0x1p63 || top->as.real >= 0x1p63)
        return pv_set(top, PV_VALUE_FAULT, PV_OVERFLOW);
    return pv_set(top, PV_VALUE_INT, (int64_t)top->as.real);
}

struct pv_value *pv_op_to_double(PV_OPERANDS)
{
    if (pv_is_unusable(top) || top->kind == PV_VALUE_DOUBLE)
        return top;
    return set_real(top, top->kind == PV_VALUE_INT ? (double)top->as.integer : (double)(uint64_t)top->as.integer);
}

struct pv_value *pv_op_read_int(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    const char *at = top->as.text.text, *end = at + top->as.text.length;
    bool is_negative = *at == '-';
    uint64_t magnitude = 0;
    pv_charge(machine, top->as.text.length / PV_BYTES_PER_STEP);
    at += is_negative || *at == '+';
    do {
        if (!pv_is_digit(*at))
            return pv_set(top, PV_VALUE_FAULT, PV_NOT_NUMBER);
        magnitude = magnitude > INT64_MAX / 5 - 1 ? UINT64_MAX : magnitude * 10 + (uint64_t)(*at - '0');
    } while (++at != end);
    return set_signed(top, is_negative, magnitude);
}

struct pv_value *pv_op_read_double(PV_OPERANDS)
{
    if (pv_is_unusable(top))
        return top;
    const char *start = top->as.text.text, *end = start + top->as.text.length, *at = start;
    pv_charge(machine, top->as.text.length / PV_BYTES_PER_STEP);
    if (!pv_skip_number(&at, end) || at != end)
        return pv_set(top, PV_VALUE_FAULT, PV_NOT_NUMBER);
    struct pv_decimal decimal;
    pv_decimal_read(&decimal, start, end);
    union pv_bound number = {.natural = pv_decimal_to_binary(&decimal, sizeof(double))};
    return set_real(top, decimal.negative ? -number.real : number.real);
}

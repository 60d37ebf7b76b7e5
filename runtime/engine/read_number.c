/* Integers and numbers. Both are handled as bits, so that a small processor needs no floating-point library. */
#include "runtime/engine/engine.h"
#include "runtime/number/decimal.h"

#define TOP_BIT (UINT64_C(1) << 63)

static bool read_decimal(struct pv_engine *engine, const struct pv_number_type *number, struct pv_decimal *decimal)
{
    const struct pv_token *token = &engine->lexer.token;
    const char *at = token->inside.at, *end = token->inside.end;
    if (token->kind != PV_TOKEN_NUMBER && !(token->kind == PV_TOKEN_STRING && pv_skip_number(&at, end) && at == end &&
                                            pv_coerce(engine, PV_REPAIR_STRING_TO_NUMBER))) {
        pv_refuse(engine, PV_CODE_WRONG_TYPE, &number->base, 0);
        return false;
    }
    pv_decimal_read(decimal, token->inside.at, end);
    return true;
}

static void conclude(struct pv_engine *engine, const struct pv_number_type *number, const struct pv_decimal *decimal,
                     enum pv_code fault)
{
    const struct pv_step *step = number->multiple_of;
    if (!fault && step && !step->divides(decimal, step->digits, step->exponent))
        fault = PV_CODE_NOT_MULTIPLE;
    if (fault)
        pv_refuse(engine, fault, &number->base, 0);
}

static bool is_choice(const struct pv_number_type *number, int64_t value)
{
    size_t low = 0, high = number->choice_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(number->choices[middle] <= value ? &low : &high) = middle;
    }
    return number->choices[low] == value;
}

static enum pv_code convert_integer(const struct pv_number_type *number, const struct pv_decimal *decimal,
                                    uint64_t *value)
{
    /* Flipping the top bit puts signed values in unsigned order. */
    uint64_t flip = number->flags & PV_UNSIGNED ? 0 : TOP_BIT;
    enum pv_wholeness wholeness = pv_decimal_to_integer(decimal, value);
    if (wholeness == PV_FRACTIONAL)
        return PV_CODE_NOT_INTEGER;
    if (wholeness == PV_HUGE || *value > (decimal->negative ? flip : ~flip))
        return decimal->negative ? PV_CODE_TOO_SMALL : PV_CODE_TOO_LARGE;
    if (decimal->negative)
        *value = 0 - *value;
    if (number->choices && !is_choice(number, (int64_t)*value))
        return PV_CODE_NOT_ALLOWED;
    if ((*value ^ flip) < (number->min.natural ^ flip))
        return PV_CODE_TOO_SMALL;
    return (*value ^ flip) > (number->max.natural ^ flip) ? PV_CODE_TOO_LARGE : PV_CODE_NONE;
}

void pv_read_integer(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_number_type *number = (const struct pv_number_type *)type;
    struct pv_decimal decimal;
    uint64_t value;
    if (!read_decimal(engine, number, &decimal))
        return;
    conclude(engine, number, &decimal, convert_integer(number, &decimal, &value));
    pv_keep_unsigned(engine, slot, value, type->size);
}

/* A signed integer that is ordered like the floating-point value; both zeros give 0. */
static int64_t rank_of(uint64_t bits, uint64_t sign)
{
    return bits & sign ? -(int64_t)(bits ^ sign) : (int64_t)bits;
}

void pv_read_number(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_number_type *number = (const struct pv_number_type *)type;
    struct pv_decimal decimal;
    if (!read_decimal(engine, number, &decimal))
        return;
    size_t size = type->size;
    uint64_t sign = size == 8 ? TOP_BIT : TOP_BIT >> 32;
    uint64_t bits = pv_decimal_to_binary(&decimal, size) | (decimal.negative ? sign : 0);
    int64_t rank = rank_of(bits, sign), most = (int64_t)pv_infinity(size) - 1, least = -most;
    if (number->flags & PV_HAS_MIN)
        least = rank_of(pv_load_unsigned(&number->min, size), sign) + (0 != (number->flags & PV_EXCLUSIVE_MIN));
    if (number->flags & PV_HAS_MAX)
        most = rank_of(pv_load_unsigned(&number->max, size), sign) - (0 != (number->flags & PV_EXCLUSIVE_MAX));
    conclude(engine, number, &decimal,
             rank < least  ? PV_CODE_TOO_SMALL
             : rank > most ? PV_CODE_TOO_LARGE
                           : PV_CODE_NONE);
    pv_keep_unsigned(engine, slot, bits, size);
}

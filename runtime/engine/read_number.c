/* Integers and numbers. Both are handled as bits, so that a small processor needs no floating-point library. */
#include "runtime/engine/engine.h"
#include "runtime/number/decimal.h"

#define TOP_BIT (UINT64_C(1) << 63)

static PV_APART_FOR_SIZE bool spells_number(const struct pv_token *token)
{
    const char *at = token->inside.at;
    return token->kind == PV_TOKEN_STRING && pv_skip_number(&at, token->inside.end) && at == token->inside.end;
}

PV_FLATTENED bool read_decimal(struct pv_engine *engine, const struct pv_number_type *number,
                               struct pv_decimal *decimal)
{
    const struct pv_token *token = &engine->lexer.token;
    if (token->kind != PV_TOKEN_NUMBER && !(spells_number(token) && pv_coerce(engine, PV_REPAIR_STRING_TO_NUMBER))) {
        pv_refuse(engine, PV_CODE_WRONG_TYPE, &number->base, 0);
        return false;
    }
    pv_decimal_read(decimal, token->inside.at, token->inside.end);
    return true;
}

PV_FLATTENED void conclude(struct pv_engine *engine, const struct pv_number_type *number,
                           const struct pv_decimal *decimal, enum pv_code fault)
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
static PV_APART_FOR_SIZE int64_t rank_of(uint64_t bits, size_t size)
{
    bits = size == 8 ? bits : bits << 32;
    return bits & TOP_BIT ? -(int64_t)(bits ^ TOP_BIT) : (int64_t)bits;
}

/* Compares like memcmp. */
static PV_APART_FOR_SIZE int compare_with_bound(int64_t rank, const union pv_bound *bound, size_t size)
{
    uint32_t single;
    memcpy(&single, &bound->single, sizeof single);
    int64_t limit = rank_of(size == 8 ? bound->natural : single, size);
    return rank < limit ? -1 : rank != limit;
}

/* Gives *bits, which hold the magnitude, their sign. */
static PV_APART_FOR_SIZE enum pv_code judge_number(const struct pv_number_type *number, bool negative, uint64_t *bits)
{
    size_t size = number->base.size;
    unsigned flags = number->flags;
    if (*bits == pv_infinity(size))
        return negative ? PV_CODE_TOO_SMALL : PV_CODE_TOO_LARGE;
    if (negative)
        *bits |= size == 8 ? TOP_BIT : TOP_BIT >> 32;
    int64_t rank = rank_of(*bits, size);
    if (flags & PV_HAS_MIN && compare_with_bound(rank, &number->min, size) < !!(flags & PV_EXCLUSIVE_MIN))
        return PV_CODE_TOO_SMALL;
    if (flags & PV_HAS_MAX && -compare_with_bound(rank, &number->max, size) < !!(flags & PV_EXCLUSIVE_MAX))
        return PV_CODE_TOO_LARGE;
    return PV_CODE_NONE;
}

void pv_read_number(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_number_type *number = (const struct pv_number_type *)type;
    struct pv_decimal decimal;
    if (!read_decimal(engine, number, &decimal))
        return;
    uint64_t bits = pv_decimal_to_binary(&decimal, type->size);
    conclude(engine, number, &decimal, judge_number(number, decimal.negative, &bits));
    pv_keep_unsigned(engine, slot, bits, type->size);
}

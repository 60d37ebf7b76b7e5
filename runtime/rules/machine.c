/* The machine's loop, its constants, and its jumps. */
#include "runtime/rules/operations.h"

enum { FREE_STEPS = 1 << 22, STEPS_PER_BYTE = 16 };

size_t pv_steps_for(size_t length)
{
    return length < (SIZE_MAX - FREE_STEPS) / STEPS_PER_BYTE ? FREE_STEPS + length * STEPS_PER_BYTE : SIZE_MAX;
}

bool pv_charge(struct pv_machine *machine, size_t steps)
{
    static const struct pv_instruction halt = {NULL, {0}};
    if (PV_LIKELY(steps < machine->steps)) {
        machine->steps -= steps;
        return true;
    }
    machine->steps = 0;
    machine->next = &halt;
    return false;
}

enum pv_truth pv_evaluate(const struct pv_instruction *program, const struct pv_type *type, const void *at,
                          size_t *steps)
{
    struct pv_machine machine;
    struct pv_value *top = machine.slots;
    machine.program = machine.next = program;
    machine.steps = *steps;
    pv_load_value(top, type, at);
    for (const struct pv_instruction *now; (now = machine.next++)->run;)
        top = now->run(&machine, top, &now->operand);
    if (!(*steps = machine.steps))
        return PV_OUT_OF_STEPS;
    return top->kind == PV_VALUE_NULL ? PV_ABSENT : (enum pv_truth)top->as.integer;
}

const char *pv_truth_reason(enum pv_truth truth)
{
    static const char reasons[][26] = {"a value is absent or null", "overflow", "division by zero",
                                       "a text is not a number", "it takes too many steps"};
    return truth >= PV_ABSENT ? reasons[truth - PV_ABSENT] : NULL;
}

struct pv_value *pv_op_bool(PV_OPERANDS)
{
    return pv_set(top + 1, PV_VALUE_BOOL, operand->integer);
}

struct pv_value *pv_op_int(PV_OPERANDS)
{
    return pv_set(top + 1, PV_VALUE_INT, operand->integer);
}

struct pv_value *pv_op_double(PV_OPERANDS)
{
    top[1].kind = PV_VALUE_DOUBLE;
    top[1].as.real = operand->real;
    return top + 1;
}

struct pv_value *pv_op_value(PV_OPERANDS)
{
    top[1] = *operand->value;
    return top + 1;
}

struct pv_value *pv_op_slot(PV_OPERANDS)
{
    return pv_assign(top + 1, &machine->slots[operand->integer]);
}

struct pv_value *pv_op_list(PV_OPERANDS)
{
    struct pv_value *items = machine->slots + operand->list.slot, *list = top + 1 - operand->list.count;
    for (size_t i = 0; i < operand->list.count; i++) {
        if (list[i].kind == PV_VALUE_FAULT)
            return pv_set(list, PV_VALUE_FAULT, list[i].as.integer);
        items[i] = list[i];
    }
    list->kind = PV_VALUE_LIST;
    list->as.list.items = items;
    list->as.list.count = operand->list.count;
    return list;
}

PV_INLINE bool is_truth(const struct pv_value *value, bool truth)
{
    return value->kind == PV_VALUE_BOOL && value->as.integer == truth;
}

PV_INLINE struct pv_value *combine_truths(struct pv_value *left, bool decisive)
{
    if (is_truth(left, decisive) || is_truth(left + 1, decisive))
        return pv_set(left, PV_VALUE_BOOL, decisive);
    pv_are_unusable(left);
    return left;
}

struct pv_value *pv_op_and(PV_OPERANDS)
{
    return combine_truths(top - 1, false);
}

struct pv_value *pv_op_or(PV_OPERANDS)
{
    return combine_truths(top - 1, true);
}

struct pv_value *pv_op_not(PV_OPERANDS)
{
    return pv_is_unusable(top) ? top : pv_set(top, PV_VALUE_BOOL, !top->as.integer);
}

struct pv_value *pv_op_last(PV_OPERANDS)
{
    if (top[-1].kind != PV_VALUE_FAULT)
        top[-1] = *top;
    return top - 1;
}

struct pv_value *pv_op_jump(PV_OPERANDS)
{
    machine->next = machine->program + operand->flow.target;
    return top;
}

struct pv_value *pv_op_jump_if_true(PV_OPERANDS)
{
    return is_truth(top, true) ? pv_op_jump(machine, top, operand) : top;
}

struct pv_value *pv_op_jump_if_false(PV_OPERANDS)
{
    return is_truth(top, false) ? pv_op_jump(machine, top, operand) : top;
}

struct pv_value *pv_op_jump_if_fault(PV_OPERANDS)
{
    return pv_is_unusable(top) ? pv_op_jump(machine, top, operand) : top;
}

struct pv_value *pv_op_else(PV_OPERANDS)
{
    return pv_op_jump_if_false(machine, top, operand) - 1;
}

struct pv_value *pv_op_next(PV_OPERANDS)
{
    struct pv_value *result = machine->slots + operand->flow.slot, *whole = result + 1;
    size_t index = (size_t)result[2].as.integer++;
    if (pv_is_unusable(whole))
        *result = *whole;
    if (whole->kind == PV_VALUE_FAULT || index == pv_count_items(whole))
        return pv_op_jump(machine, result, operand);
    pv_load_item(result + 3, whole, index);
    pv_charge(machine, 1);
    return result + 3;
}

struct pv_value *pv_op_map(PV_OPERANDS)
{
    if (top->kind != PV_VALUE_FAULT)
        return top;
    machine->slots[operand->flow.slot + 1] = *top;
    return pv_op_jump(machine, top, operand);
}

struct pv_value *pv_op_filter(PV_OPERANDS)
{
    return (pv_is_unusable(top) ? pv_op_map : pv_op_else)(machine, top, operand);
}

struct pv_value *pv_op_repeat(PV_OPERANDS)
{
    pv_assign(&machine->slots[operand->flow.slot], top);
    return pv_op_jump(machine, top, operand);
}

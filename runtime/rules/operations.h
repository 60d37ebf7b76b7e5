/* The machine's operations, and what they share. `a b -> c` says what one does to the top of the stack. Unless it says
 * otherwise, an operand that is a fault or null makes the result a fault. The compiler has checked all other types. */
#ifndef PV_OPERATIONS_H
#define PV_OPERATIONS_H

#include "runtime/rules/machine.h"
#include "runtime/rules/stored.h"

/* Constants and variables. */
pv_operation pv_op_bool, pv_op_int, pv_op_double; /* -> the operand */
pv_operation pv_op_value;                         /* -> what the operand points to */
pv_operation pv_op_slot;                          /* -> the slot of that number */
pv_operation pv_op_list;                          /* items... -> a list of them, which are moved to `list.slot` */

/* Parts. */
pv_operation pv_op_field;    /* object -> its field of that number */
pv_operation pv_op_field_of; /* -> field number `part.index` of the object in `part.slot` */
pv_operation pv_op_lookup;   /* object-or-map name -> its value */
pv_operation pv_op_index;    /* list int -> its item */
pv_operation pv_op_present;  /* a -> whether it is neither absent nor null */
pv_operation pv_op_size;     /* text-or-list-or-map -> int */

/* Comparison. The first two take null as any other value. */
pv_operation pv_op_equal;   /* a b -> bool */
pv_operation pv_op_in;      /* a list-or-map -> bool */
pv_operation pv_op_compare; /* a b -> whether their order is in the operand, a set of enum pv_order */

enum pv_order { PV_LESS = 1 << 0, PV_EQUAL = 1 << 1, PV_GREATER = 1 << 2 };

/* Arithmetic. Where there is an operand, it is the operator's character. */
pv_operation pv_op_int_math, pv_op_double_math;                                                         /* a b -> c */
pv_operation pv_op_negate, pv_op_abs, pv_op_to_int, pv_op_to_double, pv_op_read_int, pv_op_read_double; /* a -> b */

/* Text. */
pv_operation pv_op_starts_with, pv_op_ends_with, pv_op_contains; /* text text -> bool */
pv_operation pv_op_matches;                                      /* text -> bool */

/* Logic. `false` decides pv_op_and, and `true` pv_op_or, even beside a fault. */
pv_operation pv_op_not, pv_op_and, pv_op_or;
pv_operation pv_op_last; /* a b -> b; either may be null */

/* Jumps, to `flow.target`. */
pv_operation pv_op_jump;
pv_operation pv_op_jump_if_true, pv_op_jump_if_false; /* a -> a */
pv_operation pv_op_jump_if_fault;                     /* a -> a; a null becomes a fault first */
pv_operation pv_op_else;                              /* bool -> ; jumps if it is false */

/* A loop has three slots from `flow.slot` on: its result so far, its list or map, and a count of the items met. */
pv_operation pv_op_next;   /* -> the next item, above those three; or it leaves only the result, and jumps */
pv_operation pv_op_filter; /* bool -> ; jumps unless it is true. A fault becomes the loop's result, and ends it */
pv_operation pv_op_map;    /* a -> a; the same for a fault */
pv_operation pv_op_repeat; /* a -> ; makes it the result so far, and jumps */

#if defined(__GNUC__)
#define PV_MAYBE_UNUSED __attribute__((unused))
#else
#define PV_MAYBE_UNUSED
#endif

/* The parameters of a pv_operation, of which few need all. */
#define PV_OPERANDS                                                                   \
    PV_MAYBE_UNUSED struct pv_machine *machine, PV_MAYBE_UNUSED struct pv_value *top, \
        PV_MAYBE_UNUSED const union pv_operand *operand

PV_INLINE struct pv_value *pv_set(struct pv_value *value, enum pv_value_kind kind, int64_t integer)
{
    value->kind = (uint8_t)kind;
    value->as.integer = integer;
    return value;
}

/* A member at a time: a processor stalls on one wide load of what was just stored in narrower parts. */
PV_INLINE struct pv_value *pv_assign(struct pv_value *to, const struct pv_value *from)
{
    if (from->kind < PV_VALUE_TEXT)
        return pv_set(to, (enum pv_value_kind)from->kind, from->as.integer);
    *to = *from;
    return to;
}

/* Whether the value is a fault, which a null becomes. */
PV_INLINE bool pv_is_unusable(struct pv_value *value)
{
    if (value->kind == PV_VALUE_NULL)
        pv_set(value, PV_VALUE_FAULT, PV_ABSENT);
    return value->kind == PV_VALUE_FAULT;
}

/* The same for this value or the next. If so, this one holds the fault. */
PV_INLINE bool pv_are_unusable(struct pv_value *left)
{
    if (PV_LIKELY(left[0].kind < PV_VALUE_NULL && left[1].kind < PV_VALUE_NULL))
        return false;
    if (left->kind != PV_VALUE_FAULT)
        pv_set(left, PV_VALUE_FAULT, left[1].kind == PV_VALUE_FAULT ? left[1].as.integer : PV_ABSENT);
    return true;
}

/* Takes steps from the machine. If too few are left it gives false, and the program ends after this operation. */
bool pv_charge(struct pv_machine *machine, size_t steps);

#define PV_BYTES_PER_STEP 16

/* Loads a stored value, which is null if `at` is NULL. A union gives its variant, and an enum its text. */
void pv_load_value(struct pv_value *value, const struct pv_type *type, const void *at);

/* The items of a list or tuple, or the keys of a map. `item` may be `whole`. */
size_t pv_count_items(const struct pv_value *whole);
void pv_load_item(struct pv_value *item, const struct pv_value *whole, size_t index);

/* Neither is a fault or a list. */
bool pv_are_equal(struct pv_machine *machine, const struct pv_value *left, const struct pv_value *right);

#endif

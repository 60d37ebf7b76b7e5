/* Rules as programs for a stack machine, which reads a stored value through its tables.
 *
 * An instruction points to its operation, so the linker drops those that no rule uses. A fault is a value like any
 * other, which most operations pass on: that is how CEL lets `false && 1 / 0 > 0` be false. */
#ifndef PV_MACHINE_H
#define PV_MACHINE_H

#include "runtime/engine/tables.h"

/* What a condition comes to. */
enum pv_truth { PV_FALSE, PV_TRUE, PV_ABSENT, PV_OVERFLOW, PV_ZERO_DIVISOR, PV_NOT_NUMBER, PV_OUT_OF_STEPS };

/* Such as "division by zero"; NULL for PV_FALSE and PV_TRUE. */
const char *pv_truth_reason(enum pv_truth truth);

enum pv_value_kind {
    PV_VALUE_BOOL, /* this and the next two are held in `integer` */
    PV_VALUE_INT,
    PV_VALUE_UINT,
    PV_VALUE_DOUBLE,
    PV_VALUE_TEXT,
    PV_VALUE_LIST, /* written in the rule */
    PV_VALUE_STORED,
    PV_VALUE_NULL,
    PV_VALUE_FAULT /* `integer` holds an enum pv_truth */
};

struct pv_value {
    uint8_t kind;
    union {
        int64_t integer;
        double real;
        struct pv_string text;
        struct {
            const struct pv_value *items;
            size_t count;
        } list;
        struct {
            const struct pv_type *type;
            const void *at;
        } stored;
    } as;
};

/* The most values that a program may hold at once. */
#define PV_MACHINE_SLOTS 32

union pv_operand {
    int64_t integer;
    double real;
    struct {
        uint16_t slot, target;
    } flow;
    struct {
        uint16_t slot, count;
    } list;
    struct {
        uint16_t slot, index;
    } part;
    const struct pv_value *value;
    const struct pv_matcher *matcher;
};

struct pv_machine;

/* Works on the values from `top` down, and returns the new top. */
typedef struct pv_value *pv_operation(struct pv_machine *machine, struct pv_value *top,
                                      const union pv_operand *operand);

/* A program ends with one that has no operation. */
struct pv_instruction {
    pv_operation *run;
    union pv_operand operand;
};

struct pv_machine {
    const struct pv_instruction *program, *next;
    size_t steps;                            /* that are left: one is an item of a loop, or a few bytes of text */
    struct pv_value slots[PV_MACHINE_SLOTS]; /* the first is `this` */
};

/* The steps that the rules may take on a reply of that length. */
size_t pv_steps_for(size_t length);

/* Runs a program with the value at `at` as `this`, which is null if that is NULL. It lowers *steps. */
enum pv_truth pv_evaluate(const struct pv_instruction *program, const struct pv_type *type, const void *at,
                          size_t *steps);

#endif

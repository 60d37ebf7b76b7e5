/* Checks a tree's types and writes its program, in one walk. */
#ifndef EXPR_TRANSLATOR_H
#define EXPR_TRANSLATOR_H

#include "compiler/expr/meaning.h"
#include "compiler/expr/syntax.h"
#include "runtime/rules/operations.h"

/* A name that stands for a slot. */
struct binding {
    const char *name;
    size_t slot;
    struct meaning meaning;
    const struct binding *outer;
};

struct translator {
    struct arena *arena;
    struct diagnostics *diags;
    const struct node *text;
    struct expression *expression;
    const struct binding *scope;
    size_t depth, deepest; /* slots in use on the stack */
    size_t list_slots;     /* slots at the far end, for the items of lists that are built at run time */
};

/* Each writes what pushes the term's value, and returns what is known of that. */
typedef struct meaning term_translator(struct translator *translator, const struct term *term);
term_translator translate, translate_literal, translate_list, translate_select, translate_index, translate_has,
    translate_operator, translate_call;

/* The same for a term that must be of that sort; `user` is what needs it, such as "`&&`". Gives false otherwise. */
bool translate_as(struct translator *translator, const struct term *term, enum sort sort, const char *user);

/* Loops: `all`, `exists`, `exists_one` and `sum`; and `size` and `in` over a `filter` or `map`. */
term_translator translate_quantifier, translate_sum;
bool is_pipeline(const struct term *term);
struct meaning translate_pipeline_size(struct translator *translator, const struct term *pipeline);
struct meaning translate_pipeline_in(struct translator *translator, const struct term *term);

/* Reports why the two can never be equal, or cannot be compared. */
void check_equality(struct translator *translator, const struct term *term, struct meaning left, struct meaning right);

/* Reports a literal, or each in a list, that is none of the values which an enum can have. */
void check_spelling(struct translator *translator, struct meaning known, const struct term *literal);

struct diagnostic *complain_at(struct translator *translator, int code, struct place place, const char *format, ...)
    PRINTF_LIKE(4);

/* Reports that `user` needs `wanted` and not this, unless a mistake was reported already. Returns SORT_WRONG. */
struct meaning refuse_sort(struct translator *translator, const struct term *term, struct meaning got, const char *user,
                           const char *wanted);

/* Adds an instruction that changes the stack's depth by `change`. The result lasts until the next is added. */
struct instruction *add_instruction(struct translator *translator, pv_operation *run, const char *name, int change);
#define EMIT(translator, operation, change) add_instruction(translator, operation, #operation, change)

/* Each sets an instruction's operand. `text` spells it in C, or is NULL for its digits. */
void set_integer(struct translator *translator, struct instruction *instruction, int64_t integer, const char *text);
void set_flow(struct translator *translator, size_t index, size_t slot, size_t target);

/* The index of the next instruction. */
size_t here(const struct translator *translator);

/* Makes the jump at `index` go to the next instruction. */
void land_jump(struct translator *translator, size_t index);

void emit_constant(struct translator *translator, struct pv_value value);
void replace_constant(struct translator *translator, size_t index, struct pv_value value);
void emit_slot(struct translator *translator, size_t slot);
void emit_math(struct translator *translator, enum sort sort, char symbol);

#endif

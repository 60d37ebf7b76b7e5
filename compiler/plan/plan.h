/* How a contract is stored in C: names, layout, and the most memory and stack that a reply can need. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "compiler/model/model.h"

/* Sizes are worked out for 32-bit and for 64-bit pointers. On any target the real ones are no larger. */
enum word_size { WORD_32, WORD_64, WORD_SIZES };

#define HOST_WORD (sizeof(void *) > 4 ? WORD_64 : WORD_32)
#define UNBOUNDED_MEMORY UINT64_MAX

struct extent {
    uint64_t size, alignment;
};

struct member_plan {
    const char *name;                 /* in its struct; NULL where the value stands by itself, as a plain item does */
    const char *has_name, *null_name; /* NULL where there is no such flag */
    const char *owner;                /* the C type that the offsets are in */
    const char *path;                 /* from the owner to the value, such as `as.search` */
    const char *constant;             /* a variant's enum constant */
    bool is_boxed;                    /* stored behind a pointer, since the type holds itself */
    bool has_holder;                  /* an item or root that needs a struct of its own, for its flag */
    const struct member *key;         /* of a map's value: shares its holder, which is the map's entry */
    const struct module *module;      /* that declares its holder */
    uint32_t offset, has_offset, null_offset; /* on the host */
    struct extent whole[WORD_SIZES];          /* of an item or root, with its holder */
};

struct type_plan {
    const char *stem;   /* a distinct identifier, from which its other names are made */
    const char *tag;    /* the same as the header has it; an imported type's does not depend on the contract */
    const char *c_type; /* such as `struct invoice_line` or `double`; NULL if nothing is stored */
    const char *description;
    text_array constants;  /* of an enum */
    const char *kind_stem; /* of a union's enum */
    struct extent extent[WORD_SIZES];
    uint64_t worst_memory[WORD_SIZES]; /* beyond its own struct, or UNBOUNDED_MEMORY */
};

struct memory_plan {
    uint64_t worst;    /* for any reply, or UNBOUNDED_MEMORY */
    uint64_t per_byte; /* the most that one byte of a reply can cost */
};

struct plan {
    const struct contract *contract;
    const char *name;          /* starts every function's name, and the files' */
    const char *macro;         /* the same in capitals */
    const char **module_names; /* by module: what `name` is to the contract */
    struct type_plan *types;
    struct member_plan *members;
    ARRAY(const struct type *) declared; /* the types that have a C declaration, each after those that it holds */
    member_array held;                   /* the members that have a holder */
    struct memory_plan memory[WORD_SIZES];
    uint32_t frames, frame_bytes; /* the engine's stack */
    uint32_t widest_frame;        /* the most bytes that one frame of any type needs */
};

/* The contract has no mistakes so far. `prefix` may be NULL. */
struct plan *plan_contract(struct diagnostics *diags, const struct contract *contract, const char *prefix);

struct type_plan *type_plan(const struct plan *plan, const struct type *type) __attribute__((returns_nonnull));
struct member_plan *member_plan(const struct plan *plan, const struct member *member) __attribute__((returns_nonnull));

/* The C type of an item or the root: its holder, or else its own. */
const char *whole_c_type(const struct plan *plan, const struct member *member);

/* The members that a type's struct or list stores: fields, items, or the variants' values. */
member_array stored_members(struct arena *arena, const struct type *type);

struct stack_need {
    uint32_t frames, bytes;
};

/* A stack that suffices for a value of any of the contract's types. */
struct stack_need largest_stack(const struct plan *plan);

/* The passes, in order. */
void plan_names(struct diagnostics *diags, struct plan *plan, const char *prefix);
void plan_boxes(struct arena *arena, struct plan *plan);
void plan_layout(struct diagnostics *diags, struct plan *plan);
void plan_memory(struct arena *arena, struct plan *plan);
void plan_stack(struct arena *arena, struct plan *plan);

#endif

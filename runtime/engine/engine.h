/* The engine defines what a contract accepts. It walks the tables with an explicit stack.
 *
 * A value is stored, or only checked (its slot is NULL), or compared with what its slot already holds. The last
 * settles repeated keys and rival answers with no memory. Storing stops at the first error, but reading goes on, so
 * that one parse finds every error. */
#ifndef PV_ENGINE_H
#define PV_ENGINE_H

#include "runtime/base/arena.h"
#include "runtime/base/sink.h"
#include "runtime/engine/tables.h"

/* Reads a container's next entry, or closes it. */
typedef void pv_stepper(struct pv_engine *engine, struct pv_frame *frame);

#define PV_NO_ENTRY UINT32_MAX

/* An open container. */
struct pv_frame {
    pv_stepper *step;
    const struct pv_type *type;
    char *slot;
    union {
        uint8_t *seen;    /* an object's bit for each field */
        char *arena_mark; /* where a list's items began */
        const struct pv_ruled_type *ruled;
    } of;
    uint32_t entry; /* the field or item being read, or PV_NO_ENTRY */
    uint32_t count; /* entries so far */
    bool comparing, sensitive;
    uint32_t dropped; /* of a list's items */
};

/* The length of a stack with room for `frames` frames, followed by `bytes` bytes for their bits. */
#define PV_STACK(frames, bytes) ((frames) + 1 + (bytes) / sizeof(struct pv_frame))

/* A type for the same stack, without the bytes rounded up to a frame. */
#define PV_STACK_OF(frames, bytes)                               \
    union {                                                      \
        struct pv_frame first;                                   \
        char room[(frames) * sizeof(struct pv_frame) + (bytes)]; \
    }

/* What came of looking for the root inside a list, its own name or a second pair of braces. */
enum pv_wrapper { PV_WRAPPER_UNTRIED, PV_WRAPPER_TRIED, PV_WRAPPER_OPENED };

struct pv_engine {
    struct pv_lexer lexer;

    /* pv_begin zeroes everything before `arena`. */
    enum pv_code gravest; /* the lowest code so far, which decides the status */
    bool exhausted;       /* memory ran out */
    uint16_t open_guards; /* parts being read that may be dropped */
    uint32_t dropped;     /* parts that were */
    size_t error_total, ignored_keys;
    struct pv_frame *string_frame; /* the outermost frame of JSON that came as a string */

    struct pv_arena arena;
    const struct pv_contract *contract;
    struct pv_context *context;
    void *out;        /* the root's value */
    const char *text; /* offsets count from here */
    const char *text_end;
    const char *answer; /* where the value in `out` starts */

    struct pv_frame *stack, *top; /* `top` is one past the innermost frame */
    uint8_t *bits;                /* the first free byte after the frames' bits */
    const char *end_after_string; /* the lexer's end again when `string_frame` closes */

    size_t work, spent;    /* the reply's length, which sets the budget for reading text again; and what that cost */
    size_t dropped_errors; /* the dropped parts' share of error_total */
    const char *tried, *tried_end; /* where the fast path was tried first, and what it gave */
    bool comparing, sensitive;     /* of the value being read */
    bool coerce;
    bool muted;      /* errors are counted, but not stored */
    uint8_t wrapper; /* an enum pv_wrapper */
    bool trying;     /* a variant or condition is on trial, and its first error ends that */
    bool exact;      /* conditions judge the value being read, so it must be stored as it came */
    uint16_t runs;   /* nested runs in progress */
};

/* Makes the engine ready to read from `at`, with all of the context's memory. */
void pv_begin(struct pv_engine *engine, const char *at, const char *end);

/* Reads a member's value from its first token, which was just scanned. `base` is the struct that holds it. */
void pv_take_member(struct pv_engine *engine, const struct pv_member *member, char *base);

/* Scans that token. */
PV_INLINE bool pv_scan_member(struct pv_engine *engine, const struct pv_member *member)
{
    return pv_scan_value(&engine->lexer, member->type->lexing | (member->flags & PV_TEXT_FIELD ? PV_FREE_TEXT : 0U));
}

/* Gives an absent field its default. */
PV_INLINE void pv_leave_absent(struct pv_engine *engine, const struct pv_member *member, char *base)
{
    member->take(engine, member, base, true);
}

/* Reads the next entry of the innermost frame, or closes it. */
PV_INLINE void pv_step(struct pv_engine *engine, struct pv_frame *frame)
{
    engine->comparing = frame->comparing;
    engine->sensitive = frame->sensitive;
    frame->entry = PV_NO_ENTRY;
    frame->step(engine, frame);
}

/* Steps until every frame is closed or the lexer has a fault. */
void pv_run(struct pv_engine *engine);

PV_INLINE bool pv_is_storing(const struct pv_engine *engine)
{
    return !engine->gravest && !engine->exhausted;
}

/* Each of these stores or compares, and does nothing if `slot` is NULL. */
void pv_keep(struct pv_engine *engine, void *slot, const void *value, size_t size);
void pv_keep_unsigned(struct pv_engine *engine, void *slot, uint64_t value, size_t size);

/* Terminates the `length` bytes that were written at the arena's low end, and stores them; if they fitted. */
bool pv_keep_written(struct pv_engine *engine, void *slot, size_t length);

/* Moves the lexer into a string that holds one whole container and nothing else, or gives false. */
bool pv_enter_string(struct pv_engine *engine, uint8_t opener);

/* Gives NULL, with a fault, past the depth limit. */
struct pv_frame *pv_push(struct pv_engine *engine, pv_stepper *step, const struct pv_type *type, void *slot);
void pv_pop(struct pv_engine *engine);

/* Where a list's or map's next item is stored or compared, or NULL. */
char *pv_place_item(struct pv_engine *engine, const struct pv_frame *frame, size_t size);

/* Walks the rest of the value whose first token `lexer` just read, within the depth that is left. */
bool pv_walk_rest(const struct pv_engine *engine, struct pv_lexer *lexer, struct pv_visitor *visitor);

/* Charges for text that is read again. Gives false, with a fault, when the budget is spent. */
bool pv_spend(struct pv_engine *engine, size_t bytes);

/* Allows a coercion if the contract and the context do, and reports it. */
PV_INLINE bool pv_coerce(struct pv_engine *engine, uint32_t repair)
{
    engine->lexer.repairs |= engine->coerce ? repair : 0;
    return engine->coerce;
}

/* Records an error about the last token, at the current path. `type` and `count` are for its message. Returns the
 * stored error, or NULL if there was no room for it. */
struct pv_error *pv_refuse(struct pv_engine *engine, enum pv_code code, const struct pv_type *type, size_t count);

/* Gives an error the current path, and returns its length. */
size_t pv_write_path(const struct pv_engine *engine, struct pv_error *error);
void pv_put_key(struct pv_sink *path, const char *text, size_t length);
void pv_finish_path(struct pv_sink *path);

/* Whether the token is `opener`, or a string of JSON that starts with it, which is then entered. Refuses any other. */
PV_FLATTENED bool pv_expect_opener(struct pv_engine *engine, const struct pv_type *type, uint8_t opener)
{
    if (engine->lexer.token.kind == opener || pv_enter_string(engine, opener))
        return true;
    pv_refuse(engine, PV_CODE_WRONG_TYPE, type, 0);
    return false;
}

/* Adds a key to an error's path. `error` may be NULL. */
void pv_extend_path(struct pv_error *error, const struct pv_name *key);

/* Records an error that quotes nothing, in place of all others. */
void pv_abandon(struct pv_engine *engine, enum pv_code code, const char *at);

/* Finds the first thing that is wrong with a text of *size bytes. For a fault of length, *size becomes that length. */
enum pv_code pv_judge_text(const struct pv_string_type *string, const struct pv_token *text, size_t *size);

/* Finds the token among the choices, coercing if it must. Refuses it and gives NULL if it is none of them. */
const struct pv_name *pv_choose(struct pv_engine *engine, const struct pv_type *type, const struct pv_names *names);

#endif

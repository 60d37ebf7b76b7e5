/* What generated code calls. */
#ifndef PV_DRIVER_H
#define PV_DRIVER_H

#include "runtime/driver/prose.h"
#include "runtime/engine/engine.h"

/* Finds, repairs and validates the answer in a reply. `stack` has the length that the compiler worked out. */
enum pv_status pv_parse(const struct pv_contract *contract, struct pv_context *context, const char *text, size_t length,
                        void *out, struct pv_frame *stack);

/* The same for the arguments of one tool, if the root is a union with `content`. Empty arguments mean `{}`. */
enum pv_status pv_parse_arguments(const struct pv_contract *contract, struct pv_context *context, const char *tool,
                                  const char *text, size_t length, void *out, struct pv_frame *stack);

/* Writes a root value as compact JSON, like snprintf. */
size_t pv_write(const struct pv_contract *contract, const void *value, char *buffer, size_t size);

/* Memory that suffices for a reply of `length` bytes, if each may cost `per_byte`; at most `limit`. */
size_t pv_memory_for(size_t length, size_t per_byte, size_t limit);

/* What the fast path may write past the end of a string, and what aligning the memory's end may lose. */
#define PV_SLACK (96 + PV_ALIGNMENT)

/* The rest is shared by the driver's own files. */

enum pv_purpose {
    PV_TAKE,       /* replace engine->out, the errors and the report */
    PV_TAKE_WHOLE, /* the same, and nothing may follow the value */
    PV_COMPARE,    /* a value that differs from engine->out has an error */
    PV_CHECK
};

/* Reads the value at `at` as the contract's root, and returns its gravest error. The lexer is left at the value's end,
 * or at its fault. */
enum pv_code pv_judge(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose);

#define PV_WRAPPERS (PV_REPAIR_DOUBLED_BRACES | PV_REPAIR_UNWRAPPED_LIST | PV_REPAIR_UNWRAPPED_NAME)

/* The first step of that. Gives false, to be called again, if what looked like a wrapper is none. */
bool pv_open_root(struct pv_engine *engine, const char *at, const char *end, enum pv_purpose purpose);

/* Writes all of the report but its status, and returns the gravest error. */
enum pv_code pv_fill_report(struct pv_engine *engine);

/* Replaces the errors and the report by one error that has no path. */
enum pv_code pv_give_up(struct pv_engine *engine, enum pv_code code, const char *at);

/* Finds the answer among prose and judges it. */
enum pv_code pv_locate(struct pv_engine *engine, const char *start, const char *end);

/* Tries the fast path, if there is one, and returns the value's end or NULL. */
PV_INLINE const char *pv_try_fast(const struct pv_contract *contract, struct pv_context *context, struct pv_span text,
                                  void *out, struct pv_frame *stack)
{
    context->report = (struct pv_report){0};
    return contract->fast ? contract->fast(contract, context, text.at, text.end, out, stack) : NULL;
}

/* Goes on after the fast path was tried at the reply's first bracket. tried.end is what it gave. */
enum pv_status pv_parse_rest(const struct pv_contract *contract, struct pv_context *context, struct pv_span reply,
                             void *out, struct pv_frame *stack, struct pv_span tried);

PV_INLINE bool pv_may_try_fast(const struct pv_contract *contract, const struct pv_context *context, size_t length)
{
    return !PV_SMALL && contract->fast && length - 1 < contract->max_bytes && !context->reasoning_end;
}

/* The same as pv_parse. Most replies are one sound value, bare or in a fence, and generated code that has this inline
 * reaches its fast path with no indirect call. */
PV_INLINE enum pv_status pv_parse_fast_first(const struct pv_contract *contract, struct pv_context *context,
                                             const char *text, size_t length, void *out, struct pv_frame *stack)
{
    if (!pv_may_try_fast(contract, context, length))
        return pv_parse(contract, context, text, length, out, stack);
    struct pv_span reply = {text, text + length}, tried = {text, NULL};
    if (!pv_is_bracket(*text))
        tried.at = context->strict || *text == '<' ? reply.end : pv_find_bracket(reply, text);
    if (tried.at != reply.end)
        tried.end = pv_try_fast(contract, context, (struct pv_span){tried.at, reply.end}, out, stack);
    if (tried.at == text && tried.end == reply.end && !context->report.ignored_keys && !contract->vetting)
        return PV_OK;
    return pv_parse_rest(contract, context, reply, out, stack, tried);
}

enum pv_status pv_status_of(enum pv_code code);

#endif

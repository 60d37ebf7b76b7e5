/* The fast path's state, its view of the reply, and whitespace.
 *
 * The fast path only says yes: whatever is unusual or wrong makes it decline, and the engine then reads the value from
 * its start. A pv_take_ function moves *at past what it accepts, or gives false. */
#ifndef PV_SCAN_H
#define PV_SCAN_H

#include "runtime/base/bytes.h"
#include "runtime/engine/engine.h"

/* How many bytes may be read through pv_window. */
#define PV_WINDOW 64

/* The fast path uses the C stack, so it leaves deeper values to the engine. */
#define PV_FAST_DEPTH 64

struct pv_scan {
    struct pv_arena arena;
    const char *near_end; /* from here on, a window would pass the reply's end */
    uintptr_t to_tail;    /* added to such a place, it gives the same place in `tail` */
    const char *end;
    const struct pv_contract *contract;
    struct pv_context *context;
    struct pv_frame *stack;
    size_t work, spent; /* a share of the engine's budget */
    uint32_t non_ascii; /* not 0 once a string may have held such a byte */
    uint32_t max_depth;
    bool is_exact;      /* inside an untagged union, where nothing is coerced */
    uint8_t margins[8]; /* by depth, the length of the last line break with its indentation */
    char margin[16];    /* the text of the last margin, continued */
    char tail[2 * PV_WINDOW];
};

/* gcc would use `rep stos` on a struct of a few cache lines, which takes longer to start than this takes to finish. */
PV_INLINE void pv_zero(void *memory, size_t size)
{
    size_t done = 0;
    for (; size <= 320 && size - done > 64; done += 64)
        memset((char *)memory + done, 0, 64);
    memset((char *)memory + done, 0, size - done);
}

void pv_copy_short_tail(struct pv_scan *scan, const char *at);

PV_INLINE void pv_begin_scan(struct pv_scan *scan, const struct pv_contract *contract, struct pv_context *context,
                             const char *at, const char *end, struct pv_frame *stack)
{
    memset(scan->tail + PV_WINDOW, 0, PV_WINDOW);
    scan->end = end;
    if (end - at >= PV_WINDOW)
        memcpy(scan->tail, scan->near_end = end - PV_WINDOW, PV_WINDOW);
    else
        pv_copy_short_tail(scan, at);
    scan->to_tail = (uintptr_t)(scan->tail + PV_WINDOW) - (uintptr_t)end;
    scan->arena = pv_arena_of(context->memory, context->size);
    scan->contract = contract;
    scan->context = context;
    scan->stack = stack;
    scan->work = (size_t)(end - at) / 8;
    scan->spent = 0;
    scan->non_ascii = 0;
    scan->is_exact = false;
    scan->max_depth = contract->max_depth < PV_FAST_DEPTH ? contract->max_depth : PV_FAST_DEPTH;
    memcpy(scan->margins, "\1\3\5\7\11\13\15\17", sizeof scan->margins);
    memcpy(scan->margin, "\n               ", sizeof scan->margin);
}

/* Returns the end of the value that was taken, or NULL if it is not UTF-8: one check serves all its strings. */
PV_INLINE const char *pv_end_scan(struct pv_scan *scan, const char *start, const char *end)
{
    if (!end || (scan->non_ascii && pv_utf8_check(start, end) != end))
        return NULL;
    scan->context->report.memory_used = (size_t)(scan->arena.low - (char *)scan->context->memory);
    return end;
}

PV_INLINE bool pv_may_coerce(const struct pv_scan *scan)
{
    return scan->contract->coerce && !scan->context->strict && !scan->is_exact;
}

PV_INLINE const char *pv_in_tail(const struct pv_scan *scan, const char *at)
{
    return (const char *)((uintptr_t)at + scan->to_tail); /* NOLINT(performance-no-int-to-ptr) */
}

/* PV_WINDOW bytes of the reply from `at` on. Past its end they are zeros, which no token holds. */
PV_INLINE const char *pv_window(const struct pv_scan *scan, const char *at)
{
    return PV_LIKELY(at < scan->near_end) ? at : pv_in_tail(scan, at);
}

PV_INLINE char pv_byte_at(const struct pv_scan *scan, const char *at)
{
    return *pv_window(scan, at);
}

PV_INLINE bool pv_is_solid(char byte)
{
    return (uint8_t)byte > ' ';
}

/* Whether the text starts with `known`, of at most PV_WINDOW bytes. A literal becomes a few compares with constants. */
PV_INLINE bool pv_starts_with(const char *text, const char *known, size_t length)
{
    if (length < 4)
        return memcmp(text, known, length) == 0;
    if (length < 8)
        return memcmp(text, known, 4) == 0 && memcmp(text + length - 4, known + length - 4, 4) == 0;
    for (size_t done = 0; length - done > 8; done += 8)
        if (memcmp(text + done, known + done, 8) != 0)
            return false;
    return memcmp(text + length - 8, known + length - 8, 8) == 0;
}

/* A string literal as two arguments: its text and its length. */
#define PV_TEXT(literal) literal, sizeof(literal) - 1

PV_INLINE bool pv_take_text(const struct pv_scan *scan, const char **at, const char *known, size_t length)
{
    if (!pv_starts_with(pv_window(scan, *at), known, length))
        return false;
    *at += length;
    return true;
}

const char *pv_past_space(const struct pv_scan *scan, const char *at);

/* The same, and expects the next margin at that depth to be like this one. */
const char *pv_past_new_margin(struct pv_scan *scan, const char *at, unsigned depth);

/* Moves past the whitespace before an entry or a closer; `text` is the window at *at, less a byte at most. Each usual
 * length has its own branch, so that the processor goes on without waiting to see the text. */
PV_INLINE void pv_take_margin(struct pv_scan *scan, const char **at, const char *text, unsigned depth)
{
    if (pv_is_solid(text[0]))
        return;
    if (text[0] == ' ' && pv_is_solid(text[1])) {
        ++*at;
        return;
    }
    unsigned expected = scan->margins[depth % sizeof scan->margins];
    uint32_t same = pv_bytes_mask(pv_bytes_equal(pv_bytes_load(text), pv_bytes_load(scan->margin)));
    if (PV_LIKELY(pv_trailing_zeros(~(uint64_t)same) >= expected && pv_is_solid(text[expected])))
        *at += expected;
    else
        *at = pv_past_new_margin(scan, *at, depth);
}

/* The same after a colon. */
PV_INLINE void pv_take_gap(const struct pv_scan *scan, const char **at, const char *text)
{
    if (pv_is_solid(text[0]))
        return;
    *at = PV_LIKELY(text[0] == ' ' && pv_is_solid(text[1])) ? *at + 1 : pv_past_space(scan, *at);
}

/* Has the engine read one value, and accepts it if that needed no repair. */
const char *pv_past_by_engine(struct pv_scan *scan, const char *at, const struct pv_type *type, void *slot,
                              unsigned depth);

/* Goes on from where a function that returns its end got to; that is NULL if it declined. */
PV_INLINE bool pv_resume(const char **at, const char *end)
{
    *at = end;
    return end != NULL;
}

#endif

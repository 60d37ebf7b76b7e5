#include "runtime/fast/scan.h"

void pv_copy_short_tail(struct pv_scan *scan, const char *at)
{
    size_t length = (size_t)(scan->end - at);
    char *copy = scan->tail + PV_WINDOW - length;
    scan->near_end = at;
    if (length < 32) {
        memcpy(copy, at, length);
    } else {
        memcpy(copy, at, 32);
        memcpy(copy + length - 32, scan->end - 32, 32);
    }
}

const char *pv_past_space(const struct pv_scan *scan, const char *at)
{
    for (;; at += 16) {
        pv_bytes bytes = pv_bytes_load(pv_window(scan, at));
        pv_bytes spaces = pv_bytes_or(pv_bytes_or(pv_bytes_are(bytes, ' '), pv_bytes_are(bytes, '\n')),
                                      pv_bytes_or(pv_bytes_are(bytes, '\t'), pv_bytes_are(bytes, '\r')));
        uint32_t others = pv_bytes_mask(spaces) ^ 0xffff;
        if (others)
            return at + pv_trailing_zeros(others);
    }
}

const char *pv_past_new_margin(struct pv_scan *scan, const char *at, unsigned depth)
{
    const char *end = pv_past_space(scan, at);
    size_t length = (size_t)(end - at);
    if (length > sizeof scan->margin)
        return end;
    scan->margins[depth % sizeof scan->margins] = (uint8_t)length;
    if (pv_bytes_differ(pv_window(scan, at), scan->margin) & ((1U << length) - 1)) {
        memset(scan->margin, end[-1], sizeof scan->margin);
        memcpy(scan->margin, at, length);
    }
    return end;
}

const char *pv_past_by_engine(struct pv_scan *scan, const char *at, const struct pv_type *type, void *slot,
                              unsigned depth)
{
    struct pv_contract rest = *scan->contract;
    struct pv_member member = {.type = type};
    struct pv_engine engine = {.contract = &rest, .context = scan->context, .text = at, .stack = scan->stack};
    rest.max_depth = (uint16_t)(rest.max_depth - depth);
    rest.max_frames = (uint16_t)(rest.max_frames - depth);
    pv_begin(&engine, at, scan->end);
    engine.arena = scan->arena;
    engine.work = scan->work;
    engine.spent = scan->spent;
    engine.muted = true;
    engine.coerce = pv_may_coerce(scan);
    if (!pv_scan_member(&engine, &member))
        return NULL;
    pv_take_member(&engine, &member, slot);
    pv_run(&engine);
    if (engine.lexer.fault || engine.error_total || engine.exhausted ||
        engine.lexer.repairs & ~(uint32_t)PV_REPAIR_NULL_TO_ABSENT)
        return NULL;
    if (!depth && engine.ignored_keys)
        return NULL; /* one may be the contract's name, round the real root */
    scan->arena = engine.arena;
    scan->spent = engine.spent;
    scan->context->report.repairs |= engine.lexer.repairs;
    scan->context->report.ignored_keys += engine.ignored_keys;
    return engine.lexer.cursor.at;
}

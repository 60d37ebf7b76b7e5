/* Skips prose. */
#include "runtime/base/wide.h"
#include "runtime/driver/prose.h"

#ifdef PV_WIDE
PV_WIDE PV_INLINE uint64_t brackets_at(const char *at)
{
    pv_wide folded = pv_wide_or(pv_wide_load(at), pv_wide_all(0x20));
    return pv_wide_mask(pv_wide_or(pv_wide_are(folded, '{'), pv_wide_are(folded, '}')));
}

/* A bit for each bracket in the 64 bytes from `offset` on. Near the end, it reads earlier bytes and shifts them out. */
PV_WIDE PV_INLINE uint64_t brackets_from(const char *text, size_t length, size_t offset)
{
    size_t start = offset < length - 64 ? offset : length - 64, early = offset - start;
    return (brackets_at(text + start) | brackets_at(text + start + 32) << 32) >> early % 64 &
           (0 - (uint64_t)(early < 64));
}

/* A step takes a sentence or two, so that a short remark costs no wrong guess at its length. */
PV_WIDE static size_t find_bracket_widely(const char *text, size_t length, size_t offset)
{
    for (; offset < length; offset += 128) {
        uint64_t early = brackets_from(text, length, offset), late = brackets_from(text, length, offset + 64);
        if (early | late)
            return offset + pv_wide_first(early, late);
    }
    return length;
}
#endif

const char *pv_find_bracket(struct pv_span reply, const char *at)
{
#ifdef PV_WIDE
    if (reply.end - reply.at >= 64 && pv_wide_is_available())
        return reply.at + find_bracket_widely(reply.at, (size_t)(reply.end - reply.at), (size_t)(at - reply.at));
#endif
    while (at != reply.end && !pv_is_bracket(*at))
        at++;
    return at;
}

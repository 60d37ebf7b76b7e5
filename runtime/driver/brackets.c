/* Skips prose. */
#include "runtime/base/wide.h"
#include "runtime/driver/prose.h"

#ifdef PV_WIDE
PV_WIDE PV_INLINE uint64_t brackets_at(const char *at)
{
    pv_wide folded = pv_wide_or(pv_wide_load(at), pv_wide_all(0x20));
    return pv_wide_mask(pv_wide_or(pv_wide_are(folded, '{'), pv_wide_are(folded, '}')));
}

PV_WIDE PV_INLINE uint64_t brackets_in_64(const char *at)
{
    return brackets_at(at) | brackets_at(at + 32) << 32;
}

/* A bit for each bracket in the 64 bytes from `offset` on. Near the end, it reads earlier bytes and shifts them out. */
PV_WIDE PV_INLINE uint64_t brackets_from(const char *text, size_t length, size_t offset)
{
    size_t start = offset < length - 64 ? offset : length - 64, early = offset - start;
    return brackets_in_64(text + start) >> early % 64 & (0 - (uint64_t)(early < 64));
}

/* A step takes a sentence or two, so that a short remark costs no wrong guess at its length. */
PV_WIDE static const char *find_bracket_widely(struct pv_span reply, const char *at)
{
    size_t length = (size_t)(reply.end - reply.at), offset = (size_t)(at - reply.at);
    for (; length - offset >= 512; offset += 128) {
        uint64_t early = brackets_in_64(reply.at + offset), late = brackets_in_64(reply.at + offset + 64);
        if (early | late)
            return reply.at + offset + pv_wide_first(early, late);
    }
    for (; offset < length; offset += 128) {
        uint64_t early = brackets_from(reply.at, length, offset), late = brackets_from(reply.at, length, offset + 64);
        if (early | late)
            return reply.at + offset + pv_wide_first(early, late);
    }
    return reply.end;
}
#endif

const char *pv_find_bracket(struct pv_span reply, const char *at)
{
#ifdef PV_WIDE
    if (reply.end - reply.at >= 64 && pv_wide_is_available())
        return find_bracket_widely(reply, at);
#endif
    while (at != reply.end && !pv_is_bracket(*at))
        at++;
    return at;
}

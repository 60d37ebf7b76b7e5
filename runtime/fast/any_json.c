/* JSON with no declared shape on the fast path: `type: json`, and the values of ignored keys. */
#include "runtime/fast/walk.h"
#include "runtime/number/decimal.h"

PV_INLINE bool keep_mark(struct pv_scan *scan, char mark, bool keeps)
{
    if (keeps && !pv_arena_room(&scan->arena))
        return false;
    if (keeps)
        *scan->arena.low++ = mark;
    return true;
}

/* Keeps the reply's text from `at` to `end` as it came. */
PV_INLINE const char *keep_source(struct pv_scan *scan, const char *at, const char *end, bool keeps)
{
    size_t length = (size_t)(end - at);
    if (!keeps)
        return end;
    if (length <= 16 && pv_arena_room(&scan->arena) >= 16)
        memcpy(scan->arena.low, pv_window(scan, at), 16);
    else if (length <= pv_arena_room(&scan->arena))
        memcpy(scan->arena.low, at, length);
    else
        return NULL;
    scan->arena.low += length;
    return end;
}

PV_INLINE const char *past_any_string(struct pv_scan *scan, const char *at, unsigned lexing, bool keeps)
{
    const char *text = pv_window(scan, at++);
    if (text[0] != '"' || !keep_mark(scan, '"', keeps))
        return NULL;
    struct pv_copied copied = pv_copy_short_string(scan, at, text + 1, lexing);
    if (!copied.end || !keeps)
        return copied.end;
    if (copied.end != at + copied.length + 1)
        return keep_source(scan, at, copied.end, keeps);
    scan->arena.low += copied.length;
    *scan->arena.low++ = '"';
    return copied.end;
}

PV_INLINE bool pass_number(const struct pv_scan *scan, const char **at)
{
    uint64_t digits;
    unsigned places, length = pv_split_short_number(pv_window(scan, *at), &digits, &places);
    const char *end = *at + length;
    if (PV_LIKELY(length)) {
        *at = end;
        return true;
    }
    return pv_skip_number(&end, scan->end) && pv_resume(at, end);
}

static const char *past_any_container(struct pv_scan *scan, const char *at, bool keeps, unsigned depth);

PV_INLINE const char *past_anything(struct pv_scan *scan, const char *at, bool keeps, unsigned depth)
{
    const char *end = at;
    char first = pv_byte_at(scan, at);
    bool flag;
    if (first == '"')
        return past_any_string(scan, at, keeps ? PV_BACKSLASHES_AUTO : PV_BACKSLASHES_JSON, keeps);
    if ((first | 0x20) == '{')
        return past_any_container(scan, at, keeps, depth);
    if (first > '9' ? pv_take_boolean(scan, &end, &flag) || pv_take_text(scan, &end, PV_TEXT("null"))
                    : pass_number(scan, &end))
        return keep_source(scan, at, end, keeps);
    return NULL;
}

static const char *past_any_container(struct pv_scan *scan, const char *at, bool keeps, unsigned depth)
{
    char opener = *at, closer = (char)(opener + 2);
    if (!pv_take_opener(scan, &at, opener, depth) || !keep_mark(scan, opener, keeps))
        return NULL;
    enum pv_sequel sequel = pv_take_closer(scan, &at, closer, depth) ? PV_CLOSED : PV_ANOTHER;
    while (sequel == PV_ANOTHER) {
        if (opener == '{' && !((at = past_any_string(scan, at, PV_BACKSLASHES_JSON, keeps)) != NULL &&
                               pv_take_colon(scan, &at) && keep_mark(scan, ':', keeps)))
            return NULL;
        if (!(at = past_anything(scan, at, keeps, depth + 1)))
            return NULL;
        if ((sequel = pv_take_sequel(scan, &at, closer, depth)) == PV_ANOTHER && !keep_mark(scan, ',', keeps))
            return NULL;
    }
    return sequel == PV_CLOSED && keep_mark(scan, closer, keeps) ? at : NULL;
}

const char *pv_past_json(struct pv_scan *scan, const char *at, struct pv_string *out, unsigned depth)
{
    const char *text = scan->arena.low;
    if (!(at = past_anything(scan, at, out != NULL, depth)) || !out)
        return at;
    *out = (struct pv_string){text, (size_t)(scan->arena.low - text)};
    return keep_mark(scan, '\0', true) ? at : NULL;
}

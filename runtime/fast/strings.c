#include "runtime/fast/strings.h"

#include "runtime/fast/squeeze.h"

/* A string part way through its copy. `at` is NULL once it is declined. */
struct progress {
    const char *at;
    char *to;
};

/* The empty text; ASCII's spaces; U+0085 and U+00A0; U+1680; U+2000 and on; U+3000; U+FEFF. */
const bool pv_may_start_blank[256] = {[0] = 1,   ['\t'] = 1, ['\n'] = 1, ['\v'] = 1, ['\f'] = 1, ['\r'] = 1,
                                      [' '] = 1, [0xc2] = 1, [0xe1] = 1, [0xe2] = 1, [0xe3] = 1, [0xef] = 1};

static const struct pv_copied declined_string = {NULL, 0};

PV_INLINE struct pv_copied close_string(const struct pv_scan *scan, const char *quote, const char *to)
{
    struct pv_copied copied = {quote + 1, (size_t)(to - scan->arena.low)};
    return copied;
}

/* The code unit of `\uXXXX`, or more than 0xffff if the text is anything else. */
PV_INLINE uint32_t code_unit_at(const char *text)
{
    uint64_t word = pv_load_word(text);
    uint32_t hex = (uint32_t)(word >> 16), letters = hex >> 6 & 0x01010101;
    uint32_t values = (hex & 0x0f0f0f0f) + 9 * letters;
    /* Spelling the values out again must give the same text, but for case. */
    uint32_t tens = (values + 0x06060606) >> 4 & 0x01010101;
    bool is_hex = (values + 0x30303030 + 39 * tens == (hex | letters << 5)) & !(values & 0x10101010);
    uint32_t pairs = (values << 4 | values >> 8) & 0x00ff00ff;
    return is_hex && (uint16_t)word == ('\\' | 'u' << 8) ? (pairs << 8 | pairs >> 16) & 0xffff : UINT32_MAX;
}

/* Decodes escapes for as long as each is a three-byte character, as all of Chinese and Japanese are. */
PV_INLINE struct progress copy_code_units(struct pv_scan *scan, struct progress progress)
{
    for (const char *high = scan->arena.high; high - progress.to > 3; progress.at += 6, progress.to += 3) {
        uint32_t unit = code_unit_at(pv_window(scan, progress.at));
        if (unit - 0x800 >= 0xf800 || unit >> 11 == 0xd800 >> 11)
            break;
        progress.to[0] = (char)(0xe0 | unit >> 12);
        progress.to[1] = (char)(0x80 | (unit >> 6 & 0x3f));
        progress.to[2] = (char)(0x80 | (unit & 0x3f));
    }
    return progress;
}

/* Decodes one escape or more, from the backslash at progress.at. */
static PV_OUT_OF_LINE struct progress copy_escape(struct pv_scan *scan, struct progress progress, unsigned lexing)
{
    const char *start = progress.at;
    if (*pv_window(scan, start + 1) == 'u') {
        scan->non_ascii |= 1;
        if ((progress = copy_code_units(scan, progress)).at != start)
            return progress;
    }
    struct pv_cursor cursor = {start + 1, scan->end, false};
    int32_t meaning;
    unsigned refused = PV_ESCAPE_STRAY | PV_ESCAPE_APOSTROPHE | PV_ESCAPE_BROKEN;
    refused |= lexing == PV_BACKSLASHES_JSON ? 0U : PV_ESCAPE_TELLTALE;
    if (pv_read_escape(&cursor, &meaning) & refused || !meaning || scan->arena.high - progress.to <= 4)
        return (struct progress){NULL, NULL};
    return (struct progress){cursor.at, progress.to + pv_utf8_write(meaning, progress.to)};
}

PV_INLINE bool may_be_path(const struct pv_scan *scan, const char *start, unsigned lexing)
{
    return lexing != PV_BACKSLASHES_JSON && pv_is_common_drive(start, scan->end) &&
           pv_path_start_of(&(struct pv_cursor){start, scan->end, false}) == PV_DRIVE_LIKE_ESCAPE;
}

static struct pv_copied copy_string_narrowly(struct pv_scan *scan, const char *at, unsigned lexing)
{
    struct progress progress = {at, scan->arena.low};
    if (may_be_path(scan, at, lexing))
        return declined_string;
    while (progress.at && scan->arena.high - progress.to >= 32) {
        const char *text = pv_window(scan, progress.at);
        pv_bytes first = pv_bytes_load(text), second = pv_bytes_load(text + 16);
        uint32_t stops = pv_stops_in_32(text);
        scan->non_ascii |= pv_bytes_mask(pv_bytes_or(first, second));
        pv_bytes_store(progress.to, first);
        pv_bytes_store(progress.to + 16, second);
        if (!stops) {
            progress = (struct progress){progress.at + 32, progress.to + 32};
            continue;
        }
        unsigned plain = pv_trailing_zeros(stops);
        progress = (struct progress){progress.at + plain, progress.to + plain};
        if (text[plain] != '\\')
            return text[plain] == '"' ? close_string(scan, progress.at, progress.to) : declined_string;
        progress = copy_escape(scan, progress, lexing);
    }
    return declined_string;
}

#ifdef PV_WIDE
/* The backslashes that begin an escape: the first, third and so on of each run. `carry` is 1 if the first byte is
 * itself escaped. A subtraction borrows through each run, which tells whether it began at an odd or an even place. */
PV_INLINE uint64_t escape_starts(uint64_t backslashes, uint64_t carry)
{
    const uint64_t odd = UINT64_C(0xaaaaaaaaaaaaaaaa);
    backslashes &= ~carry;
    return (((backslashes << 1 | odd) - backslashes) ^ odd) & backslashes;
}

/* Has a bit for each byte that might, after a backslash, begin a telltale: judged by three bytes' low halves. */
PV_WIDE PV_INLINE uint32_t possible_telltales(const char *text)
{
    enum { TIM = 1, THE = 2, TEX = 4, RIG = 8, RHO = 16, NAB = 32, NEQ = 64 };
    static const uint8_t firsts[16] = {['t' % 16] = TIM | THE | TEX, ['r' % 16] = RIG | RHO, ['n' % 16] = NAB | NEQ};
    static const uint8_t seconds[16] = {
        ['i' % 16] = TIM | RIG, ['h' % 16] = THE | RHO, ['e' % 16] = TEX | NEQ, ['a' % 16] = NAB};
    static const uint8_t thirds[16] = {['m' % 16] = TIM, ['e' % 16] = THE, ['x' % 16] = TEX, ['g' % 16] = RIG,
                                       ['o' % 16] = RHO, ['b' % 16] = NAB, ['q' % 16] = NEQ};
    pv_wide commands = pv_wide_and(
        pv_wide_look_up(firsts, pv_wide_load(text)),
        pv_wide_and(pv_wide_look_up(seconds, pv_wide_load(text + 1)), pv_wide_look_up(thirds, pv_wide_load(text + 2))));
    return ~pv_wide_mask(pv_wide_are(commands, 0));
}

/* Translates the common escapes in the vector and squeezes their backslashes out, with no branch for each. */
PV_WIDE static PV_OUT_OF_LINE struct pv_copied copy_escaped_widely(struct pv_scan *scan, const char *at, char *to,
                                                                   unsigned lexing)
{
    static const uint8_t letters[16] = {
        1, ['n' % 16] = 'n', ['r' % 16] = 'r', ['t' % 16] = 't', ['/' % 16] = '/', ['\\' % 16] = '\\'};
    static const uint8_t changes[16] = {['n' % 16] = 'n' ^ '\n', ['r' % 16] = 'r' ^ '\r', ['t' % 16] = 't' ^ '\t'};
    const char *high = scan->arena.high;
    pv_wide seen = pv_wide_all(0);
    uint64_t carry = 0;
    while (high - to > 32) {
        const char *text = pv_window(scan, at);
        pv_wide bytes = pv_wide_load(text), is_letter = pv_wide_equal(pv_wide_look_up(letters, bytes), bytes);
        uint64_t starts = escape_starts(pv_wide_mask(pv_wide_are(bytes, '\\')), carry);
        uint32_t escaped = (uint32_t)(starts << 1 | carry), quotes = pv_wide_mask(pv_wide_are(bytes, '"'));
        uint32_t common = quotes | (pv_wide_mask(is_letter) & ~possible_telltales(text));
        uint32_t stops = (escaped & ~common) | (quotes & ~escaped) | pv_wide_mask(pv_wide_at_most(bytes, ' ' - 1));
        pv_wide change = pv_wide_and(pv_wide_and(pv_wide_look_up(changes, bytes), is_letter), pv_wide_unmask(escaped));
        pv_wide_squeeze(to, pv_wide_xor(bytes, change), (uint32_t)starts);
        seen = pv_wide_or(seen, bytes);
        if (PV_LIKELY(!stops)) {
            at += 32;
            to += 32 - __builtin_popcount((uint32_t)starts);
            carry = starts >> 31;
            continue;
        }

        unsigned done = pv_trailing_zeros(stops);
        to += done - (unsigned)__builtin_popcount((uint32_t)starts & ((1U << done) - 1));
        scan->non_ascii |= pv_wide_mask(seen);
        if (!(escaped >> done & 1))
            return text[done] == '"' ? close_string(scan, at + done, to) : declined_string;
        struct progress progress = copy_escape(scan, (struct progress){at + done - 1, to}, lexing);
        if (!progress.at)
            break;
        at = progress.at;
        to = progress.to;
        seen = pv_wide_all(0);
        carry = 0;
    }
    return declined_string;
}

/* Copies a window, and gives a bit for each of its bytes that stops plain text. */
PV_WIDE PV_INLINE uint64_t copy_window(const char *text, char *to, pv_wide *seen)
{
    pv_wide first = pv_wide_load(text), second = pv_wide_load(text + 32);
    pv_wide_store(to, first);
    pv_wide_store(to + 32, second);
    *seen = pv_wide_or(*seen, pv_wide_or(first, second));
    return pv_wide_mask(pv_wide_stops(first)) | (uint64_t)pv_wide_mask(pv_wide_stops(second)) << 32;
}

/* As pv_window, with no branch: which step nears the end varies. */
PV_INLINE const char *steady_window(const struct pv_scan *scan, uintptr_t at)
{
    at += at < (uintptr_t)scan->near_end ? 0 : scan->to_tail;
    return (const char *)at; /* NOLINT(performance-no-int-to-ptr) */
}

/* A step takes two windows, since a wrong guess at whether there is another step costs more than a window does. */
PV_WIDE static struct pv_copied copy_string_widely(struct pv_scan *scan, const char *start, unsigned lexing)
{
    pv_wide seen = pv_wide_all(0);
    char *to = scan->arena.low;
    for (size_t done = 0; pv_arena_room(&scan->arena) - done >= 2 * PV_WINDOW; done += 2 * PV_WINDOW) {
        uintptr_t at = (uintptr_t)start + done, end = (uintptr_t)scan->end;
        const char *first = steady_window(scan, at),
                   *second = steady_window(scan, at + PV_WINDOW < end ? at + PV_WINDOW : end);
        uint64_t early = copy_window(first, to + done, &seen), late = copy_window(second, to + done + PV_WINDOW, &seen);
        if (!(early | late))
            continue;
        size_t plain = done + pv_wide_first(early, late);
        scan->non_ascii |= pv_wide_mask(seen);
        if (PV_LIKELY(start + plain != scan->end && start[plain] == '"'))
            return (struct pv_copied){start + plain + 1, plain};
        if (pv_is_common_drive(start, scan->end))
            break;
        return copy_escaped_widely(scan, start + plain, to + plain, lexing);
    }
    return copy_string_narrowly(scan, start, lexing);
}
#endif

struct pv_copied pv_copy_string(struct pv_scan *scan, const char *at, unsigned lexing)
{
#ifdef PV_WIDE
    if (PV_LIKELY(pv_wide_is_available()))
        return copy_string_widely(scan, at, lexing);
#endif
    return copy_string_narrowly(scan, at, lexing);
}

bool pv_text_fits(const struct pv_string_type *type, const char *text, size_t length)
{
    struct pv_token token = pv_token_of(text, length);
    return pv_judge_text(type, &token, &length) == PV_CODE_NONE;
}

bool pv_text_matches(const struct pv_matcher *matcher, const char *text, size_t length)
{
    if (matcher->matches == pv_match_short_format)
        return ((const struct pv_short_format *)matcher)->accepts(text, length);
    struct pv_token token = pv_token_of(text, length);
    return matcher->matches(matcher, &token);
}

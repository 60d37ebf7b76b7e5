#include "runtime/match/match.h"

size_t pv_class_of(const struct pv_automaton *automaton, int32_t c)
{
    size_t low = 0, high = automaton->range_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(automaton->ranges[middle] >> 8 <= (uint32_t)c ? &low : &high) = middle;
    }
    return automaton->ranges[low] & 0xff;
}

static size_t advance(const struct pv_automaton *automaton, size_t state, const char *at, const char *end)
{
    while (at != end && state) {
        const char *next = at + 1;
        size_t class;
        if (PV_LIKELY((uint8_t)*at < 0x80)) {
            class = automaton->ascii[(uint8_t)*at];
        } else {
            const char *after = at;
            class = pv_class_of(automaton, pv_utf8_read(&after, end));
            next = after;
        }
        state = automaton->next[state * automaton->class_count + class];
        at = next;
    }
    return state;
}

static bool ends_well(const struct pv_automaton *automaton, size_t state, size_t length)
{
    return state >= automaton->first_accepting && (!automaton->max_bytes || length <= automaton->max_bytes);
}

bool pv_automaton_accepts(const struct pv_automaton *automaton, const char *text, size_t length)
{
    return ends_well(automaton, advance(automaton, automaton->start, text, text + length), length);
}

bool pv_match_automaton(const struct pv_matcher *matcher, const struct pv_token *text)
{
    const struct pv_automaton *automaton = (const struct pv_automaton *)matcher;
    size_t state = automaton->start, length = 0;
    for (struct pv_pieces pieces = pv_pieces_of(text); state && pv_next_piece(&pieces); length += pieces.length)
        state = advance(automaton, state, pieces.text, pieces.text + pieces.length);
    return ends_well(automaton, state, length);
}

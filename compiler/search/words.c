/* A depth-first walk of the patterns' automaton, which remembers its dead ends. */
#include "compiler/search/words.h"

enum { SPARE_TRIES = 200, SHORT_SPAN = 3 };

/* Characters that are alike to the automaton, and as long in UTF-8. */
struct letter {
    size_t class;
    uint32_t width;
    range_array ranges;
};

struct alphabet {
    const struct text_graph *graph; /* NULL if it is too large */
    ARRAY(struct letter) letters;   /* the plainest first */
    uint32_t widest;
};

/* A word's prefix, and the character that is being tried after it. */
struct prefix {
    uint32_t state, bytes;
    uint32_t turn, range; /* each letter has two turns: while it leads toward acceptance, and otherwise */
    int32_t character;    /* 0 before the first turn */
    bool has_word, turn_has_word;
};

struct walker {
    struct query *query;
    const struct alphabet *alphabet;
    struct word_limits limits;
    struct arena scratch;
    struct map dead_ends;
    ARRAY(struct prefix) prefixes;
    size_t tries;
};

static void add_range(struct arena *arena, struct alphabet *alphabet, size_t class, struct range range)
{
    char bytes[4];
    uint32_t width = (uint32_t)pv_utf8_write(range.first, bytes);
    EACH (letter, alphabet->letters) {
        if (letter->class == class && letter->width == width) {
            APPEND(arena, letter->ranges, range);
            return;
        }
    }
    struct letter letter = {class, width, {0}};
    APPEND(arena, letter.ranges, range);
    APPEND(arena, alphabet->letters, letter);
    EACH (state, alphabet->graph->states)
        if (width > alphabet->widest && state->next[class] != NOWHERE)
            alphabet->widest = width;
}

static void find_letters(struct arena *arena, struct alphabet *alphabet)
{
    static const struct range preferred[] = {{'a', 'z'},
                                             {'0', '9'},
                                             {'A', 'Z'},
                                             {'#', '/'},
                                             {':', '@'},
                                             {' ', '"'},
                                             {'[', '`'},
                                             {'{', '~'},
                                             {0xe0, 0x7ff},
                                             {0x4e00, 0xffff},
                                             {0x1f600, LAST_CODE_POINT},
                                             {0x80, 0xdf},
                                             {0x800, 0x4dff},
                                             {0x10000, 0x1f5ff},
                                             {1, 0x1f},
                                             {0x7f, 0x7f}};
    for (const struct range *part = preferred; part != preferred + COUNT(preferred); part++)
        for (size_t class = 0; class < alphabet->graph->classes.count; class ++)
            EACH (range, alphabet->graph->classes.items[class])
                if (range->first <= part->last && part->first <= range->last)
                    add_range(arena, alphabet, class,
                              (struct range){range->first > part->first ? range->first : part->first,
                                             range->last < part->last ? range->last : part->last});
}

static const struct alphabet *alphabet_of(struct search *search, const struct word_limits *limits)
{
    struct arena *arena = search->automata->arena;
    struct buffer key = {.arena = search->arena};
    buffer_add_char(&key, limits->allow_blank ? 'b' : '-');
    for (size_t i = 0; i < limits->count; i++) {
        const char *text = limits->conditions[i].pattern->automaton.base.name;
        buffer_add_char(&key, limits->conditions[i].is_wanted ? '+' : '-');
        buffer_add_bytes(&key, text, strlen(text) + 1);
    }
    void **known = map_place(arena, &search->automata->alphabets, key.bytes, key.length);
    if (!*known) {
        struct alphabet *alphabet = *known = NEW(arena, struct alphabet);
        alphabet->graph = graph_of_conditions(arena, limits->conditions, limits->count, limits->allow_blank);
        if (alphabet->graph)
            find_letters(arena, alphabet);
    }
    return *known;
}

static void **dead_end_of(struct walker *walker, uint32_t state, size_t length, uint32_t bytes)
{
    const struct word_limits *limits = &walker->limits;
    bool counts_bytes = limits->min_bytes || bytes + 4 * (uint64_t)(limits->max_length - length) > limits->max_bytes;
    uint32_t key[] = {state, (uint32_t)length, counts_bytes ? bytes : UINT32_MAX};
    walker->query->search->steps += 10;
    return map_place(&walker->scratch, &walker->dead_ends, key, sizeof key);
}

/* Whether a word may start with a prefix that has these measures. */
static bool may_go_on(struct walker *walker, uint32_t state, uint64_t length, uint64_t bytes)
{
    const struct word_limits *limits = &walker->limits;
    if (state == NOWHERE)
        return false;
    uint64_t needed = walker->alphabet->graph->states.items[state].distance;
    if (length + needed < limits->min_length)
        needed = limits->min_length - length;
    return length + needed <= limits->max_length && bytes + needed <= limits->max_bytes &&
           bytes + (limits->max_length - length) * walker->alphabet->widest >= limits->min_bytes &&
           !(walker->dead_ends.entries && *dead_end_of(walker, state, length, (uint32_t)bytes));
}

static const struct letter *letter_of(const struct walker *walker, const struct prefix *prefix)
{
    size_t count = walker->alphabet->letters.count;
    return &walker->alphabet->letters.items[prefix->turn < count ? prefix->turn : prefix->turn - count];
}

/* Moves to the prefix's next character. A letter's other characters are tried only if its first led to a word. */
static bool advance(struct walker *walker, struct prefix *prefix, size_t length)
{
    const struct text_state *states = walker->alphabet->graph->states.items, *here = &states[prefix->state];
    size_t count = walker->alphabet->letters.count;
    if (prefix->turn_has_word) {
        range_array ranges = letter_of(walker, prefix)->ranges;
        if (prefix->character++ < ranges.items[prefix->range].last)
            return true;
        if (++prefix->range < ranges.count) {
            prefix->character = ranges.items[prefix->range].first;
            return true;
        }
    }
    bool is_long_enough = length + here->distance >= walker->limits.min_length &&
                          (uint64_t)prefix->bytes + here->distance >= walker->limits.min_bytes;
    for (prefix->turn += prefix->character != 0; prefix->turn < 2 * count; prefix->turn++) {
        const struct letter *letter = letter_of(walker, prefix);
        uint32_t next = here->next[letter->class];
        bool is_early = !is_long_enough || (next != NOWHERE && states[next].distance < here->distance);
        if (is_early == (prefix->turn < count) && may_go_on(walker, next, length + 1, prefix->bytes + letter->width)) {
            prefix->range = 0;
            prefix->character = letter->ranges.items[0].first;
            prefix->turn_has_word = false;
            return true;
        }
    }
    return false;
}

/* Adds a prefix, and offers it if it is a word. */
static void enter(struct walker *walker, uint32_t state, uint32_t bytes)
{
    bool is_word = !walker->alphabet->graph->states.items[state].distance &&
                   walker->prefixes.count >= walker->limits.min_length && bytes >= walker->limits.min_bytes;
    if (is_word) {
        char *text = arena_take(walker->query->arena, bytes + 1), *at = text;
        EACH (prefix, walker->prefixes)
            at += pv_utf8_write(prefix->character, at);
        offer_value(walker->query, string_node(walker->query->arena, text));
        walker->tries--;
    }
    APPEND(&walker->scratch, walker->prefixes, {.state = state, .bytes = bytes, .has_word = is_word});
}

static void leave(struct walker *walker)
{
    struct prefix *prefix = &walker->prefixes.items[--walker->prefixes.count];
    if (!prefix->has_word)
        *dead_end_of(walker, prefix->state, walker->prefixes.count, prefix->bytes) = walker;
    else if (walker->prefixes.count)
        prefix[-1].has_word = prefix[-1].turn_has_word = true;
}

static void walk_words(struct query *query, const struct alphabet *alphabet, struct word_limits limits)
{
    struct walker walker = {query, alphabet, limits, .tries = query->count + count_excluded(query) + SPARE_TRIES};
    if (may_go_on(&walker, 0, 0, 0))
        enter(&walker, 0, 0);
    while (walker.prefixes.count && walker.tries && !has_enough(query) && take_steps(query, 4)) {
        size_t length = walker.prefixes.count - 1;
        struct prefix *prefix = &walker.prefixes.items[length];
        if (advance(&walker, prefix, length)) {
            const struct letter *letter = letter_of(&walker, prefix);
            enter(&walker, alphabet->graph->states.items[prefix->state].next[letter->class],
                  prefix->bytes + letter->width);
        } else {
            leave(&walker);
        }
    }
    query->finding.is_doubtful |= !walker.tries;
    arena_free(&walker.scratch);
}

/* Short words come first, or many would be a, aa, aaa and so on. */
void offer_words(struct query *query, struct word_limits limits)
{
    const struct alphabet *alphabet = alphabet_of(query->search, &limits);
    query->finding.is_doubtful |= !alphabet->graph;
    uint32_t shortest = alphabet->graph ? alphabet->graph->states.items[0].distance : NOWHERE;
    if (shortest == NOWHERE)
        return;
    uint32_t last_short = (shortest > limits.min_length ? shortest : limits.min_length) + SHORT_SPAN;
    if (query->count > 1 && last_short < limits.max_length) {
        struct word_limits short_ones = limits;
        short_ones.max_length = last_short;
        walk_words(query, alphabet, short_ones);
        limits.min_length = last_short + 1;
    }
    if (!has_enough(query))
        walk_words(query, alphabet, limits);
}

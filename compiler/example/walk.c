/* Texts of a chosen length that a graph accepts. */
#include "compiler/example/graph.h"
#include "compiler/example/random.h"

enum { MOST_LAYER_WORK = 1 << 26, MOST_LAYERS = 1 << 20 };

/* NULL if it is too far. */
static const bool *layer_of(struct text_graph *graph, uint32_t length)
{
    if (length > MOST_LAYERS || (uint64_t)length * graph->states.count * graph->classes.count > MOST_LAYER_WORK)
        return NULL;
    while (graph->layers.count <= length) {
        const bool *shorter = graph->layers.count ? graph->layers.items[graph->layers.count - 1] : NULL;
        bool *layer = NEW_ARRAY(graph->arena, bool, graph->states.count);
        for (size_t i = 0; i < graph->states.count; i++) {
            const struct text_state *state = &graph->states.items[i];
            layer[i] = state->distance == graph->layers.count;
            for (size_t class = 0; shorter && !layer[i] && class < graph->classes.count; class ++)
                layer[i] = state->next[class] != NOWHERE && shorter[state->next[class]];
        }
        APPEND(graph->arena, graph->layers, layer);
    }
    return graph->layers.items[length];
}

enum text_search find_length(struct text_graph *graph, uint32_t from, uint32_t to, uint32_t *length)
{
    uint32_t shortest = graph->states.items[0].distance;
    if (shortest == NOWHERE || (from < shortest && to < shortest))
        return TEXT_NONE;
    *length = from > shortest ? from : shortest;
    for (bool is_rising = from <= to; *length != shortest; *length = is_rising ? *length + 1 : *length - 1) {
        const bool *layer = layer_of(graph, *length);
        if (!layer)
            return TEXT_UNDECIDED;
        if (layer[0])
            break;
        /* A longer text goes round a loop that can be left out. */
        if (*length == to || (is_rising && *length - from > graph->states.count))
            return TEXT_NONE;
    }
    return TEXT_FOUND;
}

static bool ends_after(const struct text_graph *graph, uint32_t state, uint32_t length)
{
    return state != NOWHERE && (graph->states.items[state].distance == length ||
                                (length < graph->layers.count && graph->layers.items[length][state]));
}

bool can_end_after(struct text_graph *graph, uint32_t state, uint32_t length)
{
    return layer_of(graph, length) && ends_after(graph, state, length);
}

struct pick {
    uint64_t weight; /* of all that was offered */
    int32_t character;
    uint32_t next;
};

/* Offers the part of each range that lies within `wanted`. */
static void offer(struct pick *pick, uint64_t *random, range_array ranges, struct range wanted, uint32_t next)
{
    EACH (range, ranges) {
        int32_t first = range->first > wanted.first ? range->first : wanted.first;
        int32_t last = range->last < wanted.last ? range->last : wanted.last;
        if (first > last)
            continue;
        uint64_t size = (uint64_t)(last - first) + 1, drawn = random_up_to(random, (pick->weight += size) - 1);
        if (drawn < size)
            *pick = (struct pick){pick->weight, first + (int32_t)drawn, next};
    }
}

static struct pick pick_character(const struct text_graph *graph, uint32_t state, uint32_t left, uint64_t *random,
                                  bool is_wild)
{
    /* In order of preference. Wild text starts further down. */
    static const struct range tiers[][2] = {
        {{'a', 'z'}, {'0', '9'}},       {{'A', 'Z'}},     {{' ', '!'}, {'#', '['}}, {{' ', '~'}},
        {{0xc0, 0xff}, {0x3b1, 0x3c9}}, {{0xa1, 0x9fff}}, {{1, LAST_CODE_POINT}}};
    const uint32_t *next = graph->states.items[state].next;
    struct pick pick = {0};
    for (size_t tier = is_wild ? random_between(random, 3, 4) : 0; !pick.weight; tier++)
        for (size_t class = 0; class < graph->classes.count; class ++)
            for (size_t i = 0; i < COUNT(*tiers) && ends_after(graph, next[class], left); i++)
                offer(&pick, random, graph->classes.items[class], tiers[tier][i], next[class]);
    return pick;
}

char *walk_graph(struct arena *arena, const struct text_graph *graph, uint32_t length, uint64_t *random, bool is_wild)
{
    struct buffer text = {.arena = arena};
    for (uint32_t state = 0; length--;) {
        struct pick pick = pick_character(graph, state, length, random, is_wild);
        char bytes[4];
        buffer_add_bytes(&text, bytes, pv_utf8_write(pick.character, bytes));
        state = pick.next;
    }
    return buffer_text(&text);
}

static uint32_t follow(const struct text_graph *graph, uint32_t state, int32_t c)
{
    for (size_t class = 0; class < graph->classes.count; class ++)
        EACH (range, graph->classes.items[class])
            if (range->first <= c && c <= range->last)
                return graph->states.items[state].next[class];
    return NOWHERE;
}

bool graph_accepts(const struct text_graph *graph, const char *text)
{
    uint32_t state = 0;
    for (const char *end = strchr(text, '\0'); text != end && state != NOWHERE;)
        state = follow(graph, state, pv_utf8_read(&text, end));
    return ends_after(graph, state, 0);
}

static enum text_search search(struct arena *arena, struct arena *scratch, struct text_goal goal, const char **text)
{
    struct text_graph *graph = build_text_graph(scratch, goal);
    uint32_t length;
    enum text_search outcome = graph ? find_length(graph, goal.min_length, goal.max_length, &length) : TEXT_UNDECIDED;
    if (outcome == TEXT_FOUND)
        *text = walk_graph(arena, graph, length, &(uint64_t){0}, false);
    return outcome;
}

enum text_search find_text(struct arena *arena, struct text_goal goal, const char **text)
{
    struct arena scratch = {0};
    enum text_search outcome = goal.min_length > goal.max_length ? TEXT_NONE : search(arena, &scratch, goal, text);
    arena_free(&scratch);
    return outcome;
}

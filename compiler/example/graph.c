/* The product of a goal's automata. */
#include "compiler/example/graph.h"

#include <stdlib.h>

enum {
    MOST_TRANSITIONS = 1 << 22,
    LAST_WIDE_SPACE = 0x3000,
    LAST_SPACE = 0xfeff,
    FIRST_SURROGATE = 0xd800,
    LAST_SURROGATE = 0xdfff
};

/* A state or a class of each automaton; and last, whether it is or follows anything but a space. */
enum { NOT_BLANK = MOST_TEXT_CONDITIONS };

struct tracks {
    uint16_t of[MOST_TEXT_CONDITIONS + 1];
};

struct product {
    struct arena *scratch;
    struct text_graph *graph;
    const struct text_condition *conditions;
    size_t count;
    const struct pv_automaton *automata[MOST_TEXT_CONDITIONS];

    bool allow_blank;
    ARRAY(struct tracks) classes, states;
    struct map known_classes, known_states;
};

static int compare_characters(const void *left, const void *right)
{
    return *(const int32_t *)left - *(const int32_t *)right;
}

static uint16_t class_of(const struct pv_automaton *automaton, int32_t c)
{
    return c < 0x80 ? automaton->ascii[c] : (uint16_t)pv_class_of(automaton, c);
}

/* Returns the index of those tracks among the known ones, which is `count` if they are new. */
static uint32_t intern(struct arena *arena, struct map *known, const struct tracks *tracks, size_t count)
{
    void **index = map_place(arena, known, tracks, sizeof *tracks);
    if (!*index)
        *index = memcpy(NEW(arena, uint32_t), &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    return *(uint32_t *)*index;
}

static void add_interval(struct product *product, struct range interval)
{
    struct text_graph *graph = product->graph;
    struct tracks class = {.of[NOT_BLANK] = product->allow_blank || !pv_is_space(interval.first)};
    for (size_t i = 0; i < product->count; i++)
        class.of[i] = class_of(product->automata[i], interval.first);
    uint32_t index = intern(product->scratch, &product->known_classes, &class, product->classes.count);
    if (index == product->classes.count) {
        APPEND(product->scratch, product->classes, class);
        APPEND(graph->arena, graph->classes, {0});
    }
    range_array *ranges = &graph->classes.items[index];
    if (ranges->count && ranges->items[ranges->count - 1].last + 1 == interval.first)
        ranges->items[ranges->count - 1].last = interval.last;
    else
        APPEND(graph->arena, *ranges, interval);
}

static void divide_alphabet(struct product *product)
{
    ARRAY(int32_t) cuts = {0};
    for (int32_t c = 1; c <= 0x80; c++)
        APPEND(product->scratch, cuts, c);
    for (int32_t c = 0x80; !product->allow_blank && c <= LAST_SPACE; c = c == LAST_WIDE_SPACE ? LAST_SPACE : c + 1) {
        if (pv_is_space(c)) {
            APPEND(product->scratch, cuts, c);
            APPEND(product->scratch, cuts, c + 1);
        }
    }
    for (size_t i = 0; i < product->count; i++)
        for (size_t j = 0; j < product->automata[i]->range_count; j++)
            APPEND(product->scratch, cuts, (int32_t)(product->automata[i]->ranges[j] >> 8));
    APPEND(product->scratch, cuts, FIRST_SURROGATE);
    APPEND(product->scratch, cuts, LAST_SURROGATE + 1);
    APPEND(product->scratch, cuts, LAST_CODE_POINT + 1);
    qsort(cuts.items, cuts.count, sizeof *cuts.items, compare_characters);
    for (const int32_t *cut = cuts.items; cut + 1 != cuts.items + cuts.count; cut++)
        if (cut[0] != cut[1] && (cut[0] < FIRST_SURROGATE || cut[0] > LAST_SURROGATE))
            add_interval(product, (struct range){cut[0], cut[1] - 1});
}

static bool accepts(const struct product *product, const struct tracks *state)
{
    for (size_t i = 0; i < product->count; i++)
        if ((state->of[i] >= product->automata[i]->first_accepting) != product->conditions[i].is_wanted)
            return false;
    return state->of[NOT_BLANK];
}

static uint32_t state_of(struct product *product, struct tracks state)
{
    struct text_graph *graph = product->graph;
    uint32_t index = intern(product->scratch, &product->known_states, &state, product->states.count);
    if (index == product->states.count) {
        APPEND(product->scratch, product->states, state);
        APPEND(graph->arena, graph->states,
               {NEW_ARRAY(graph->arena, uint32_t, graph->classes.count), accepts(product, &state) ? 0 : NOWHERE});
    }
    return index;
}

static uint32_t step(struct product *product, struct tracks state, const struct tracks *class)
{
    state.of[NOT_BLANK] |= class->of[NOT_BLANK];
    for (size_t i = 0; i < product->count; i++) {
        const struct pv_automaton *automaton = product->automata[i];
        state.of[i] = automaton->next[state.of[i] * automaton->class_count + class->of[i]];
        if (!state.of[i] && product->conditions[i].is_wanted)
            return NOWHERE;
    }
    return state_of(product, state);
}

static bool explore(struct product *product)
{
    struct tracks start = {.of[NOT_BLANK] = product->allow_blank};
    for (size_t i = 0; i < product->count; i++)
        start.of[i] = product->automata[i]->start;
    for (size_t state = state_of(product, start); state < product->states.count; state++) {
        uint32_t *next = product->graph->states.items[state].next;
        for (size_t i = 0; i < product->classes.count; i++)
            next[i] = step(product, product->states.items[state], &product->classes.items[i]);
        if (product->states.count * (product->classes.count + 16) > MOST_TRANSITIONS)
            return false;
    }
    return true;
}

/* Measures the distances backward from acceptance, and cuts the ways to states that have none. */
static void trim(struct arena *scratch, struct text_graph *graph)
{
    struct text_state *states = graph->states.items;
    ARRAY(uint32_t) queue = {0}, *sources = arena_take(scratch, graph->states.count * sizeof *sources);
    for (uint32_t state = 0; state < graph->states.count; state++) {
        if (!states[state].distance)
            APPEND(scratch, queue, state);
        for (size_t i = 0; i < graph->classes.count; i++)
            if (states[state].next[i] != NOWHERE)
                APPEND(scratch, sources[states[state].next[i]], state);
    }
    for (size_t i = 0; i < queue.count; i++) {
        EACH (source, sources[queue.items[i]]) {
            if (states[*source].distance == NOWHERE) {
                states[*source].distance = states[queue.items[i]].distance + 1;
                APPEND(scratch, queue, *source);
            }
        }
    }
    EACH (state, graph->states)
        for (uint32_t *next = state->next; next != state->next + graph->classes.count; next++)
            if (*next != NOWHERE && states[*next].distance == NOWHERE)
                *next = NOWHERE;
}

struct text_graph *graph_of_conditions(struct arena *arena, const struct text_condition *conditions, size_t count,
                                       bool allow_blank)
{
    if (count > MOST_TEXT_CONDITIONS)
        return NULL;
    struct arena scratch = {0};
    struct product product = {&scratch, NEW(arena, struct text_graph), conditions, count, .allow_blank = allow_blank};
    product.graph->arena = arena;
    for (size_t i = 0; i < count; i++)
        product.automata[i] = &conditions[i].pattern->automaton;
    divide_alphabet(&product);
    bool fits = explore(&product);
    if (fits)
        trim(&scratch, product.graph);
    arena_free(&scratch);
    return fits ? product.graph : NULL;
}

struct text_graph *build_text_graph(struct arena *arena, struct text_goal goal)
{
    struct text_condition conditions[] = {
        {goal.matching[0], true}, {goal.matching[1], true}, {goal.not_matching, false}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT(conditions); i++)
        if (conditions[i].pattern)
            conditions[count++] = conditions[i];
    return graph_of_conditions(arena, conditions, count, goal.allow_blank);
}

struct text_graph *graph_of_string(struct arena *arena, struct map *known, const struct string_limits *string)
{
    const void *key[] = {string->pattern, string->format, string->allow_blank ? known : NULL};
    void **place = map_place(arena, known, key, sizeof key);
    if (!*place) {
        struct text_goal goal = {{string->pattern, string->format ? format_pattern(arena, string->format) : NULL},
                                 .allow_blank = string->allow_blank};
        struct text_graph **graph = *place = NEW(arena, struct text_graph *);
        *graph = build_text_graph(arena, goal);
    }
    return *(struct text_graph **)*place;
}

struct count_range lengths_of_string(const struct type *type)
{
    struct count_range lengths = type->string.length;
    if (lengths.max > most_bytes_of(type))
        lengths.max = most_bytes_of(type);
    if (!lengths.min && !type->string.allow_blank)
        lengths.min = 1;
    return lengths;
}

#define TIME CLOCK_PATTERN ":[0-5]\\d(?:\\.\\d{1,9})?(?:Z|[+-]" CLOCK_PATTERN ")"
#define HEX "[0-9a-fA-F]"

const struct pattern *format_pattern(struct arena *arena, const struct format *format)
{
    struct format regular = *format;
    if (!regular.pattern)
        regular.pattern = format->accepts == pv_is_date        ? "^" DATE_PATTERN "$"
                          : format->accepts == pv_is_time      ? "^" TIME "$"
                          : format->accepts == pv_is_date_time ? "^" DATE_PATTERN "T" TIME "$"
                                                               : "^" HEX "{8}(?:-" HEX "{4}){3}-" HEX "{12}$";
    return compile_format(arena, &regular);
}

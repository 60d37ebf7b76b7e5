/* From a tree to a nondeterministic automaton (Thompson), and from that to a deterministic one (subsets).
 *
 * `^`, `$` and `\b` depend on the characters on both sides. So a state holds the nodes that were reached and the kind
 * of the last character, and empty steps are followed only once the next one is known. */
#include <stdlib.h>

#include "compiler/base/map.h"
#include "compiler/regex/syntax.h"

enum { MAX_NODES = 100000, MAX_CLASSES = 256, MAX_WORK = 50000000, MATCH = 0, EVERYTHING = 1 };

enum side { SIDE_EDGE, SIDE_OTHER, SIDE_WORD };

/* A fork has no term. */
struct nfa_node {
    const struct term *term;
    uint32_t next, other;
};

struct subset {
    uint32_t *nodes; /* ascending, after the first, which is the enum side of the last character */
    size_t length;
};

struct builder {
    struct arena *arena;
    const struct syntax *syntax;
    struct draft *draft;
    ARRAY(struct nfa_node) nodes;
    uint32_t start;
    bool **holds; /* by set and class */
    ARRAY(struct subset) subsets;
    struct map known;
    size_t *visited, visit; /* by node */
    uint32_t *pending, *ready, *reached;
    size_t work;
};

static uint32_t add_node(struct builder *builder, const struct term *term, uint32_t next, uint32_t other)
{
    APPEND(builder->arena, builder->nodes, {term, next, other});
    return (uint32_t)builder->nodes.count - 1;
}

static bool is_too_large(const struct builder *builder)
{
    return builder->nodes.count > MAX_NODES || builder->work > MAX_WORK || builder->subsets.count > REGEX_MAX_STATES;
}

static uint32_t build(struct builder *builder, const struct term *term, uint32_t next);

static uint32_t build_repeat(struct builder *builder, const struct term *term, uint32_t next)
{
    const struct term *body = term->parts.items[0];
    uint32_t start = next;
    if (term->max == REPEAT_FOREVER) {
        start = add_node(builder, NULL, next, next);
        uint32_t again = build(builder, body, start);
        builder->nodes.items[start].next = again;
    }
    for (uint32_t i = term->min; term->max != REPEAT_FOREVER && i < term->max && !is_too_large(builder); i++)
        start = add_node(builder, NULL, build(builder, body, start), next);
    for (uint32_t i = 0; i < term->min && !is_too_large(builder); i++)
        start = build(builder, body, start);
    return start;
}

/* Returns the node that matches `term` and goes on to `next`. */
static uint32_t build(struct builder *builder, const struct term *term, uint32_t next)
{
    builder->work++;
    if (term->kind == TERM_REPEAT)
        return build_repeat(builder, term, next);
    if (term->kind != TERM_SEQUENCE && term->kind != TERM_CHOICE)
        return add_node(builder, term, next, next);
    uint32_t start = next;
    for (size_t i = term->parts.count; i-- && !is_too_large(builder);) {
        uint32_t part = build(builder, term->parts.items[i], term->kind == TERM_SEQUENCE ? start : next);
        start = term->kind == TERM_CHOICE && i + 1 < term->parts.count ? add_node(builder, NULL, part, start) : part;
    }
    return start;
}

static int compare_numbers(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Cuts the code points at every end of every range. */
static void find_intervals(struct builder *builder)
{
    ARRAY(uint32_t) cuts = {0};
    APPEND(builder->arena, cuts, 0x80);
    APPEND(builder->arena, cuts, LAST_CODE_POINT + 1);
    EACH (set, builder->syntax->sets) {
        EACH (range, (*set)->ranges) {
            APPEND(builder->arena, cuts, (uint32_t)range->first);
            APPEND(builder->arena, cuts, (uint32_t)range->last + 1);
        }
    }
    qsort(cuts.items, cuts.count, sizeof *cuts.items, compare_numbers);
    int32_t first = 0;
    EACH (cut, cuts) {
        if ((int32_t)*cut > first)
            APPEND(builder->arena, builder->draft->intervals, {first, (int32_t)*cut - 1});
        first = (int32_t)*cut;
    }
}

static bool set_holds(const struct term *set, size_t *range, int32_t c)
{
    while (*range < set->ranges.count && set->ranges.items[*range].last < c)
        ++*range;
    return *range < set->ranges.count && set->ranges.items[*range].first <= c;
}

/* Two intervals share a class if no set tells them apart. */
static bool find_classes(struct builder *builder)
{
    struct draft *draft = builder->draft;
    uint8_t *classes = draft->class_of_interval = NEW_ARRAY(builder->arena, uint8_t, draft->intervals.count);
    draft->class_count = 1;
    builder->work += builder->syntax->sets.count * draft->intervals.count;
    if (is_too_large(builder))
        return false;
    EACH (set, builder->syntax->sets) {
        uint16_t split[MAX_CLASSES][2] = {{0}}, count = 0;
        for (size_t i = 0, range = 0; i < draft->intervals.count; i++) {
            uint16_t *class = &split[classes[i]][set_holds(*set, &range, draft->intervals.items[i].first)];
            if (!*class && (*class = ++count) > MAX_CLASSES)
                return false;
            classes[i] = (uint8_t)(*class - 1);
        }
        draft->class_count = count;
    }
    builder->holds = NEW_ARRAY(builder->arena, bool *, builder->syntax->sets.count);
    EACH (set, builder->syntax->sets) {
        bool *holds = builder->holds[(*set)->set_index] = NEW_ARRAY(builder->arena, bool, draft->class_count);
        for (size_t i = 0, range = 0; i < draft->intervals.count; i++)
            holds[classes[i]] = set_holds(*set, &range, draft->intervals.items[i].first);
    }
    return true;
}

static bool assertion_holds(enum term_kind kind, enum side before, enum side after)
{
    if (kind == TERM_START || kind == TERM_END)
        return (kind == TERM_START ? before : after) == SIDE_EDGE;
    return ((before == SIDE_WORD) != (after == SIDE_WORD)) == (kind == TERM_BOUNDARY);
}

static void visit_node(struct builder *builder, size_t *pending, uint32_t node)
{
    if (builder->visited[node] != builder->visit)
        builder->pending[(*pending)++] = node;
    builder->visited[node] = builder->visit;
}

/* Follows empty steps, from the start too since a match may begin anywhere. Leaves the nodes that want a character
 * in `ready` and returns their number, or SIZE_MAX if the pattern has matched. */
static size_t follow(struct builder *builder, struct subset subset, enum side after)
{
    size_t pending = 0, ready = 0;
    builder->visit++;
    visit_node(builder, &pending, builder->start);
    for (size_t i = 1; i < subset.length; i++)
        visit_node(builder, &pending, subset.nodes[i]);
    for (; pending; builder->work++) {
        uint32_t index = builder->pending[--pending];
        const struct nfa_node *node = &builder->nodes.items[index];
        if (index == MATCH)
            return SIZE_MAX;
        if (node->term && node->term->kind == TERM_SET) {
            builder->ready[ready++] = index;
        } else if (!node->term || assertion_holds(node->term->kind, (enum side)subset.nodes[0], after)) {
            visit_node(builder, &pending, node->next);
            visit_node(builder, &pending, node->other);
        }
    }
    return ready;
}

static uint32_t state_of(struct builder *builder, const uint32_t *nodes, size_t length)
{
    size_t size = length * sizeof *nodes;
    void **place = map_place(builder->arena, &builder->known, nodes, size);
    if (!*place) {
        uint32_t *index = *place = NEW(builder->arena, uint32_t);
        *index = (uint32_t)builder->subsets.count;
        builder->work += length * 4;
        APPEND(builder->arena, builder->subsets, {memcpy(arena_take(builder->arena, size), nodes, size), length});
    }
    return *(uint32_t *)*place;
}

static uint32_t step(struct builder *builder, size_t ready, size_t class, enum side side)
{
    if (ready == SIZE_MAX)
        return EVERYTHING;
    size_t length = 1;
    builder->visit++;
    builder->reached[0] = side;
    for (size_t i = 0; i < ready; i++) {
        const struct nfa_node *node = &builder->nodes.items[builder->ready[i]];
        if (builder->holds[node->term->set_index][class] && builder->visited[node->next] != builder->visit) {
            builder->visited[node->next] = builder->visit;
            builder->reached[length++] = node->next;
        }
    }
    builder->work += ready + 1;
    qsort(builder->reached + 1, length - 1, sizeof *builder->reached, compare_numbers);
    return state_of(builder, builder->reached, length);
}

static void add_row(struct builder *builder, struct subset subset)
{
    struct draft *draft = builder->draft;
    const struct term *word_set = builder->syntax->word_set;
    uint32_t *row = NEW_ARRAY(builder->arena, uint32_t, draft->class_count);
    for (enum side side = SIDE_OTHER; side <= (word_set ? SIDE_WORD : SIDE_OTHER); side++) {
        size_t ready = follow(builder, subset, side);
        for (size_t class = 0; class < draft->class_count; class ++)
            if (!word_set || builder->holds[word_set->set_index][class] == (side == SIDE_WORD))
                row[class] = step(builder, ready, class, side);
    }
    APPEND(builder->arena, draft->rows, row);
    APPEND(builder->arena, draft->accepts, follow(builder, subset, SIDE_EDGE) == SIZE_MAX);
}

const char *determinise(struct arena *arena, const struct syntax *syntax, struct draft *draft)
{
    struct builder builder = {.arena = arena, .syntax = syntax, .draft = draft};
    builder.start = build(&builder, syntax->root, add_node(&builder, NULL, MATCH, MATCH));
    find_intervals(&builder);
    if (!find_classes(&builder) && !is_too_large(&builder))
        return "the pattern tells more than 256 groups of characters apart";

    size_t count = builder.nodes.count;
    builder.visited = NEW_ARRAY(arena, size_t, count);
    builder.pending = NEW_ARRAY(arena, uint32_t, count);
    builder.ready = NEW_ARRAY(arena, uint32_t, count);
    builder.reached = NEW_ARRAY(arena, uint32_t, count + 1);
    state_of(&builder, (uint32_t[]){SIDE_EDGE}, 1);
    state_of(&builder, (uint32_t[]){SIDE_OTHER, MATCH}, 2); /* EVERYTHING */
    for (size_t i = 0; i < builder.subsets.count && !is_too_large(&builder); i++)
        add_row(&builder, builder.subsets.items[i]);
    return is_too_large(&builder)
               ? "the pattern needs more than 10000 states; use `max_length` in place of a large count"
               : NULL;
}

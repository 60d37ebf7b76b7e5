/* From a nondeterministic automaton to a deterministic one (subsets).
 *
 * `^`, `$`, `\b` and a look-behind depend on the characters round a place. So a state holds the nodes that were reached
 * and what matters of the last character, and empty steps are followed only once the next one is known.
 *
 * Each look-ahead gets its own states first. A path that passes one goes on through copies of the nodes that carry a
 * condition: the look-ahead's state, which moves with each character until it is known to accept or to refuse. */
#include <stdlib.h>

#include "compiler/base/map.h"
#include "compiler/regex/syntax.h"

/* Work is counted in steps of a few nanoseconds. It also bounds memory. */
enum { MAX_WORK = 40000000, LOOKUP_WORK = 20, COPY_WORK = 400 };

enum { EVERYTHING, NOTHING }; /* the first states */
enum { ALWAYS, NEVER };       /* the first conditions */

/* What is known of the last character: that there is none, or a bit for each of the syntax's `behinds` that holds it.
 */
enum { BEFORE_NONE = 1 << MAX_BEHINDS };

enum after { AFTER_NONE, AFTER_OTHER, AFTER_WORD };

typedef ARRAY(uint32_t) number_array;

/* Numbers lists in the order that they are first met. */
struct catalogue {
    ARRAY(number_array) lists;
    struct map known;
};

struct builder {
    struct arena *arena;
    const struct syntax *syntax;
    struct nfa nfa;
    struct draft all;            /* the look-aheads' states, then the pattern's */
    bool **holds;                /* by set and class */
    uint32_t *before;            /* by class */
    struct catalogue states;     /* each is its `before`, then nodes in ascending order */
    struct catalogue conditions; /* each lists state * 2 + whether that state must refuse the rest of the text */
    struct map copies;           /* by node and condition */
    number_array pending, ready, reached, terms;
    size_t visit, work;
};

static bool is_too_large(const struct builder *builder)
{
    return builder->work > MAX_WORK || builder->states.lists.count > REGEX_MAX_STATES;
}

/* For the builder's working lists, which have room for the most that the limits allow. */
static void push(struct builder *builder, number_array *array, uint32_t number)
{
    array->items[array->count++] = number;
    builder->work++;
}

static uint32_t number_of(struct builder *builder, struct catalogue *catalogue, number_array list)
{
    size_t size = list.count * sizeof *list.items;
    void **place = map_place(builder->arena, &catalogue->known, list.items, size);
    builder->work += LOOKUP_WORK;
    if (!*place) {
        uint32_t *index = *place = NEW(builder->arena, uint32_t);
        *index = (uint32_t)catalogue->lists.count;
        builder->work += list.count * 4;
        APPEND(builder->arena, catalogue->lists,
               {memcpy(arena_take(builder->arena, size + 1), list.items, size), list.count});
    }
    return *(uint32_t *)*place;
}

static uint32_t start_state(struct builder *builder, uint32_t before, uint32_t node)
{
    return number_of(builder, &builder->states, (number_array){(uint32_t[]){before, node}, 2});
}

/* The condition that all of builder->terms hold. */
static uint32_t condition_of_terms(struct builder *builder)
{
    number_array terms = {builder->terms.items, 0};
    qsort(terms.items, builder->terms.count, sizeof *terms.items, compare_uint32);
    EACH (term, builder->terms) {
        if (*term == EVERYTHING * 2 + 1 || *term == NOTHING * 2)
            return NEVER;
        if (*term / 2 > NOTHING && (!terms.count || *term != terms.items[terms.count - 1]))
            terms.items[terms.count++] = *term;
    }
    return number_of(builder, &builder->conditions, terms);
}

static uint32_t add_look_ahead(struct builder *builder, uint32_t condition, const struct term *ahead, uint32_t before)
{
    builder->terms.count = 0;
    EACH (term, builder->conditions.lists.items[condition])
        push(builder, &builder->terms, *term);
    push(builder, &builder->terms,
         start_state(builder, before, builder->nfa.ahead_starts[ahead->index]) * 2 + ahead->negated);
    return condition_of_terms(builder);
}

static uint32_t advance_condition(struct builder *builder, uint32_t condition, size_t class)
{
    if (condition == ALWAYS)
        return ALWAYS;
    builder->terms.count = 0;
    EACH (term, builder->conditions.lists.items[condition])
        push(builder, &builder->terms, builder->all.rows.items[*term / 2][class] * 2 + *term % 2);
    return condition_of_terms(builder);
}

static bool holds_at_end(const struct builder *builder, uint32_t condition)
{
    EACH (term, builder->conditions.lists.items[condition])
        if (builder->all.accepts.items[*term / 2] == *term % 2)
            return false;
    return true;
}

static uint32_t copy_of(struct builder *builder, uint32_t index, uint32_t condition)
{
    uint32_t key[] = {index, condition};
    void **place = map_place(builder->arena, &builder->copies, key, sizeof key);
    builder->work += LOOKUP_WORK;
    if (!*place) {
        struct nfa_node copy = builder->nfa.nodes.items[index];
        copy.condition = condition;
        copy.visit = 0;
        *(uint32_t *)(*place = NEW(builder->arena, uint32_t)) = (uint32_t)builder->nfa.nodes.count;
        APPEND(builder->arena, builder->nfa.nodes, copy);
        builder->work += COPY_WORK;
    }
    return *(uint32_t *)*place;
}

/* Adds a node under a condition to a list, once in each visit. */
static void reach(struct builder *builder, number_array *list, uint32_t index, uint32_t condition)
{
    if (condition == NEVER || is_too_large(builder))
        return;
    if (condition != ALWAYS)
        index = copy_of(builder, index, condition);
    if (builder->nfa.nodes.items[index].visit != builder->visit)
        push(builder, list, index);
    builder->nfa.nodes.items[index].visit = builder->visit;
}

static bool assertion_holds(const struct term *term, uint32_t before, enum after after)
{
    if (term->kind == TERM_START || term->kind == TERM_END)
        return term->kind == TERM_START ? before == BEFORE_NONE : after == AFTER_NONE;
    bool is_behind = before >> term->index & 1;
    return (term->kind == TERM_BEHIND ? is_behind : is_behind != (after == AFTER_WORD)) != term->negated;
}

/* Follows empty steps, and leaves the nodes that want a character in `ready`. Gives true, and stops, once it is certain
 * that the pattern has matched. */
static bool follow(struct builder *builder, number_array state, enum after after)
{
    uint32_t before = state.items[0];
    builder->visit++;
    builder->pending.count = builder->ready.count = 0;
    for (size_t i = 1; i < state.count; i++)
        reach(builder, &builder->pending, state.items[i], ALWAYS);
    while (builder->pending.count) {
        uint32_t index = builder->pending.items[--builder->pending.count];
        struct nfa_node node = builder->nfa.nodes.items[index];
        bool is_match = node.term == builder->syntax->any && node.next == NFA_MATCH;
        if (is_match && (node.condition == ALWAYS || (after == AFTER_NONE && holds_at_end(builder, node.condition))))
            return true;
        if (node.term && node.term->kind == TERM_SET) {
            push(builder, &builder->ready, index);
        } else if (node.term && node.term->kind == TERM_AHEAD) {
            reach(builder, &builder->pending, node.next, add_look_ahead(builder, node.condition, node.term, before));
        } else if (!node.term || assertion_holds(node.term, before, after)) {
            reach(builder, &builder->pending, node.next, node.condition);
            reach(builder, &builder->pending, node.other, node.condition);
        }
    }
    return false;
}

static uint32_t step(struct builder *builder, size_t class)
{
    number_array *reached = &builder->reached;
    builder->visit++;
    builder->work += builder->ready.count;
    reached->count = 0;
    push(builder, reached, builder->before[class]);
    EACH (index, builder->ready) {
        struct nfa_node node = builder->nfa.nodes.items[*index];
        if (builder->holds[node.term->index][class])
            reach(builder, reached, node.next, advance_condition(builder, node.condition, class));
    }
    if (reached->count == 1)
        return NOTHING;
    qsort(reached->items + 1, reached->count - 1, sizeof *reached->items, compare_uint32);
    builder->work += reached->count * 4;
    return number_of(builder, &builder->states, *reached);
}

static void add_row(struct builder *builder, number_array state)
{
    const struct term *word_set = builder->syntax->word_set;
    uint32_t *row = NEW_ARRAY(builder->arena, uint32_t, builder->all.class_count);
    for (enum after after = AFTER_OTHER; after <= (word_set ? AFTER_WORD : AFTER_OTHER); after++) {
        bool has_matched = follow(builder, state, after);
        for (size_t i = 0; i < builder->all.class_count && !is_too_large(builder); i++)
            if (!word_set || builder->holds[word_set->index][i] == (after == AFTER_WORD))
                row[i] = has_matched ? EVERYTHING : step(builder, i);
    }
    bool accepts = follow(builder, state, AFTER_NONE);
    APPEND(builder->arena, builder->all.rows, row);
    APPEND(builder->arena, builder->all.accepts, accepts);
}

/* Adds every state that can follow a node, and returns the first. */
static uint32_t explore(struct builder *builder, uint32_t before, uint32_t node)
{
    uint32_t start = start_state(builder, before, node);
    while (builder->all.rows.count < builder->states.lists.count && !is_too_large(builder))
        add_row(builder, builder->states.lists.items[builder->all.rows.count]);
    return start;
}

/* Copies the states that can be reached from `start`. */
static void keep_reachable(struct arena *arena, const struct draft *all, uint32_t start, struct draft *draft)
{
    uint32_t *numbers = NEW_ARRAY(arena, uint32_t, all->rows.count); /* from 1 */
    number_array kept = {0};
    *draft = *all;
    draft->rows.count = draft->accepts.count = 0;
    draft->rows.items = NULL;
    draft->accepts.items = NULL;
    APPEND(arena, kept, start);
    numbers[start] = 1;
    for (size_t state = 0; state < kept.count; state++) {
        uint32_t *row = all->rows.items[kept.items[state]];
        for (size_t i = 0; i < all->class_count; i++) {
            if (!numbers[row[i]]) {
                APPEND(arena, kept, row[i]);
                numbers[row[i]] = (uint32_t)kept.count;
            }
            row[i] = numbers[row[i]] - 1;
        }
        APPEND(arena, draft->rows, row);
        APPEND(arena, draft->accepts, all->accepts.items[kept.items[state]]);
    }
}

static void prepare(struct builder *builder)
{
    const struct syntax *syntax = builder->syntax;
    size_t room = builder->nfa.nodes.count + 2 + (syntax->aheads.count ? MAX_WORK / COPY_WORK : 0);
    builder->pending.items = NEW_ARRAY(builder->arena, uint32_t, room);
    builder->ready.items = NEW_ARRAY(builder->arena, uint32_t, room);
    builder->reached.items = NEW_ARRAY(builder->arena, uint32_t, room);
    builder->terms.items = NEW_ARRAY(builder->arena, uint32_t, syntax->aheads.count ? 2 * REGEX_MAX_STATES + 4 : 1);
    builder->before = NEW_ARRAY(builder->arena, uint32_t, builder->all.class_count);
    for (size_t i = 0; i < builder->all.class_count; i++)
        for (size_t bit = 0; bit < syntax->behinds.count; bit++)
            builder->before[i] |= (uint32_t)builder->holds[syntax->behinds.items[bit]->index][i] << bit;

    start_state(builder, 0, NFA_MATCH);                                           /* EVERYTHING */
    number_of(builder, &builder->states, (number_array){(uint32_t[]){0}, 1});     /* NOTHING */
    condition_of_terms(builder);                                                  /* ALWAYS */
    number_of(builder, &builder->conditions, (number_array){(uint32_t[]){1}, 1}); /* NEVER */
}

const char *determinise(struct arena *arena, const struct syntax *syntax, struct draft *draft)
{
    static const char too_large[] =
        "the pattern needs more than 10000 states; limit the length apart from the pattern, "
        "in place of a large count";
    struct builder builder = {.arena = arena, .syntax = syntax};
    if (!build_nfa(arena, syntax, &builder.nfa))
        return too_large;
    if (!(builder.holds = find_classes(arena, syntax, &builder.all)))
        return "the pattern tells more than 256 groups of characters apart";
    prepare(&builder);
    for (size_t ahead = 0; ahead < syntax->aheads.count && !is_too_large(&builder); ahead++) {
        explore(&builder, BEFORE_NONE, builder.nfa.ahead_starts[ahead]);
        for (size_t i = 0; i < builder.all.class_count; i++)
            explore(&builder, builder.before[i], builder.nfa.ahead_starts[ahead]);
    }
    uint32_t start = explore(&builder, BEFORE_NONE, builder.nfa.start);
    if (is_too_large(&builder))
        return too_large;
    keep_reachable(arena, &builder.all, start, draft);
    return NULL;
}

/* From a tree to a nondeterministic automaton (Thompson). */
#include "compiler/regex/syntax.h"

enum { MAX_STEPS = 300000 };

struct nfa_builder {
    struct arena *arena;
    struct nfa *nfa;
    size_t steps;
};

static uint32_t add_node(struct nfa_builder *builder, const struct term *term, uint32_t next, uint32_t other)
{
    APPEND(builder->arena, builder->nfa->nodes, {.term = term, .next = next, .other = other});
    return (uint32_t)builder->nfa->nodes.count - 1;
}

static uint32_t build(struct nfa_builder *builder, const struct term *term, uint32_t next);

static uint32_t build_repeat(struct nfa_builder *builder, const struct term *term, uint32_t next)
{
    const struct term *body = term->parts.items[0];
    uint32_t start = next;
    if (term->max == REPEAT_FOREVER) {
        start = add_node(builder, NULL, next, next);
        uint32_t again = build(builder, body, start);
        builder->nfa->nodes.items[start].next = again;
    }
    for (uint32_t i = term->min; term->max != REPEAT_FOREVER && i < term->max && builder->steps < MAX_STEPS; i++)
        start = add_node(builder, NULL, build(builder, body, start), next);
    for (uint32_t i = 0; i < term->min && builder->steps < MAX_STEPS; i++)
        start = build(builder, body, start);
    return start;
}

/* Returns the node that matches `term` and goes on to `next`. */
static uint32_t build(struct nfa_builder *builder, const struct term *term, uint32_t next)
{
    builder->steps++;
    if (term->kind == TERM_REPEAT)
        return build_repeat(builder, term, next);
    if (term->kind != TERM_SEQUENCE && term->kind != TERM_CHOICE)
        return add_node(builder, term, next, next);
    uint32_t start = next;
    for (size_t i = term->parts.count; i-- && builder->steps < MAX_STEPS;) {
        uint32_t part = build(builder, term->parts.items[i], term->kind == TERM_SEQUENCE ? start : next);
        start = term->kind == TERM_CHOICE && i + 1 < term->parts.count ? add_node(builder, NULL, part, start) : part;
    }
    return start;
}

bool build_nfa(struct arena *arena, const struct syntax *syntax, struct nfa *nfa)
{
    struct nfa_builder builder = {arena, nfa, 0};
    add_node(&builder, syntax->any, NFA_MATCH, NFA_MATCH);
    nfa->ahead_starts = NEW_ARRAY(arena, uint32_t, syntax->aheads.count + 1);
    EACH (ahead, syntax->aheads)
        nfa->ahead_starts[(*ahead)->index] = build(&builder, (*ahead)->parts.items[0], NFA_MATCH);

    /* A match may begin anywhere. */
    uint32_t match = build(&builder, syntax->root, NFA_MATCH);
    nfa->start = (uint32_t)nfa->nodes.count + 1;
    add_node(&builder, NULL, add_node(&builder, syntax->any, nfa->start, nfa->start), match);
    return builder.steps < MAX_STEPS;
}

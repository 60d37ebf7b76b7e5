/* Merges the states that no text tells apart (Moore), and measures what the automaton accepts. */
#include "compiler/base/map.h"
#include "compiler/regex/syntax.h"

/* A long chain of states needs a round for each link, and has little to merge. */
enum { MAX_REFINING = 2000000 };

/* The fewest characters from each state to acceptance; UINT32_MAX for a dead state. */
static uint32_t *find_distances(struct arena *scratch, const struct draft *draft)
{
    size_t count = draft->rows.count, queued = 0;
    uint32_t *distances = NEW_ARRAY(scratch, uint32_t, count), *queue = NEW_ARRAY(scratch, uint32_t, count);
    ARRAY(uint32_t) *sources = arena_take(scratch, count * sizeof *sources);
    for (uint32_t state = 0; state < count; state++) {
        distances[state] = draft->accepts.items[state] ? 0 : UINT32_MAX;
        if (!distances[state])
            queue[queued++] = state;
        for (size_t class = 0; class < draft->class_count; class ++)
            APPEND(scratch, sources[draft->rows.items[state][class]], state);
    }
    for (size_t i = 0; i < queued; i++) {
        EACH (source, sources[queue[i]]) {
            if (distances[*source] == UINT32_MAX) {
                distances[*source] = distances[queue[i]] + 1;
                queue[queued++] = *source;
            }
        }
    }
    return distances;
}

/* Splits each group by where its states lead, and returns the number of groups. */
static uint32_t refine(const struct draft *draft, uint32_t *groups)
{
    struct arena round = {0};
    struct map signatures = {0};
    size_t count = draft->rows.count, width = draft->class_count + 1;
    uint32_t *signature = NEW_ARRAY(&round, uint32_t, width), *split = NEW_ARRAY(&round, uint32_t, count), total = 0;
    for (size_t state = 0; state < count; state++) {
        signature[0] = groups[state];
        for (size_t class = 0; class < draft->class_count; class ++)
            signature[class + 1] = groups[draft->rows.items[state][class]];
        void **first = map_place(&round, &signatures, signature, width * sizeof *signature);
        split[state] = *first ? *(uint32_t *)*first : total++;
        *first = &split[state];
    }
    memcpy(groups, split, count * sizeof *groups);
    arena_free(&round);
    return total;
}

/* Gives each state a group below the number of states. Starting from the distances saves most rounds. */
static uint32_t *find_groups(struct arena *scratch, const struct draft *draft, const uint32_t *distances)
{
    size_t count = draft->rows.count;
    uint32_t *groups = memcpy(NEW_ARRAY(scratch, uint32_t, count), distances, count * sizeof *groups), total = 0;
    for (size_t work = 0; work < MAX_REFINING; work += count * (draft->class_count + 8)) {
        uint32_t before = total;
        if ((total = refine(draft, groups)) == before)
            return groups;
    }
    for (uint32_t state = 0; state < count; state++)
        groups[state] = state;
    return groups;
}

/* Numbers the groups: the dead one, then those that do not accept, then those that do. */
static uint16_t *number_states(struct arena *scratch, const struct draft *draft, const uint32_t *distances,
                               struct pattern *pattern)
{
    size_t count = draft->rows.count;
    const uint32_t *groups = find_groups(scratch, draft, distances);
    uint16_t *of_group = NEW_ARRAY(scratch, uint16_t, count), *numbers = NEW_ARRAY(scratch, uint16_t, count), next = 1;
    for (int accepting = 0; accepting < 2; accepting++) {
        pattern->automaton.first_accepting = next;
        for (size_t state = 0; state < count; state++) {
            if (distances[state] == UINT32_MAX || draft->accepts.items[state] != accepting)
                continue;
            if (!of_group[groups[state]])
                of_group[groups[state]] = next++;
            numbers[state] = of_group[groups[state]];
        }
    }
    pattern->state_count = next;
    return numbers;
}

static void store_classes(struct arena *arena, const struct draft *draft, struct pv_automaton *automaton)
{
    uint8_t *ascii = NEW_ARRAY(arena, uint8_t, 0x80);
    ARRAY(uint32_t) ranges = {0};
    for (size_t i = 0; i < draft->intervals.count; i++) {
        struct range interval = draft->intervals.items[i];
        uint8_t class = draft->class_of_interval[i];
        if (interval.first < 0x80)
            memset(ascii + interval.first, class, (size_t)interval.last - (size_t)interval.first + 1);
        else if (!ranges.count || (uint8_t)ranges.items[ranges.count - 1] != class)
            APPEND(arena, ranges, (uint32_t)interval.first << 8 | class);
    }
    automaton->ascii = ascii;
    automaton->ranges = ranges.items;
    automaton->range_count = (uint16_t)ranges.count;
    automaton->class_count = (uint16_t)draft->class_count;
}

/* `lengths` holds 0 for a state not yet met, UINT32_MAX for one in a loop, and otherwise its answer + 1. */
static uint32_t longest_from(const struct pv_automaton *automaton, uint32_t *lengths, size_t state)
{
    if (!lengths[state]) {
        uint32_t longest = 1;
        lengths[state] = UINT32_MAX;
        for (size_t class = 0; class < automaton->class_count && longest != UINT32_MAX; class ++) {
            size_t next = automaton->next[state * automaton->class_count + class];
            uint32_t rest = next ? longest_from(automaton, lengths, next) : 0;
            if (rest >= longest)
                longest = rest + (rest != UINT32_MAX);
        }
        lengths[state] = longest;
    }
    return lengths[state];
}

static void measure(struct arena *scratch, struct pattern *pattern)
{
    const struct pv_automaton *automaton = &pattern->automaton;
    uint32_t *lengths = NEW_ARRAY(scratch, uint32_t, pattern->state_count);
    uint32_t longest = longest_from(automaton, lengths, automaton->start);
    pattern->longest = longest - (longest != UINT32_MAX);
    pattern->is_ascii = true;
    for (size_t state = 0; state < pattern->state_count; state++)
        for (size_t i = 0; lengths[state] && pattern->is_ascii && i < automaton->range_count; i++)
            pattern->is_ascii = !automaton->next[state * automaton->class_count + (uint8_t)automaton->ranges[i]];
    pattern->is_ascii &= pattern->longest != UINT32_MAX; /* a loop ends the search before it has met every state */
}

void minimise(struct arena *arena, struct arena *scratch, const struct draft *draft, struct pattern *pattern)
{
    const uint32_t *distances = find_distances(scratch, draft);
    const uint16_t *numbers = number_states(scratch, draft, distances, pattern);
    uint16_t *next = NEW_ARRAY(arena, uint16_t, pattern->state_count * draft->class_count);
    for (size_t state = 0; state < draft->rows.count; state++)
        for (size_t class = 0; class < draft->class_count; class ++)
            next[numbers[state] * draft->class_count + class] = numbers[draft->rows.items[state][class]];
    pattern->automaton.next = next;
    pattern->automaton.start = numbers[0];
    pattern->shortest = distances[0];
    store_classes(arena, draft, &pattern->automaton);
    measure(scratch, pattern);
}

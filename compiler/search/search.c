/* Queries, and the memory of their answers that makes recursive types finite. */
#include <stdlib.h>

#include "compiler/search/solver.h"
#include "compiler/tables/decoder.h"

enum { MOST_STEPS = 40 * 1000 * 1000, STEPS_PER_QUERY = 100, STEPS_PER_VERDICT = 10, DEEPEST_QUERY = 1200 };

struct answer {
    enum { UNASKED, OPEN, SETTLED } state;
    bool was_assumed; /* to be empty, while it was open */
    struct finding finding;
};

/* Runs the engine on any one type of a contract, without its rules. */
struct judge {
    struct pv_contract contract;
    struct decoder decoder;
};

struct search *open_search(struct arena *arena, struct automata *automata)
{
    struct search *search = NEW(arena, struct search);
    search->arena = arena;
    search->automata = automata;
    return search;
}

void close_search(struct search *search)
{
    EACH (judge, search->open_judges)
        close_decoder(&(*judge)->decoder);
}

void **known_of(struct search *search, struct map *map, const void *key, const void *second_key)
{
    const void *keys[] = {key, second_key};
    return map_place(search->arena, map, keys, sizeof keys);
}

struct value_set set_of_member(struct tables *tables, const struct member *member)
{
    return (struct value_set){.tables = tables, .type = member->type, .has_null = member->nullable};
}

const void *subject_of(struct value_set set)
{
    return set.type ? (const void *)set.type : set.value ? (const void *)set.value : set.holding;
}

bool is_every_value(struct value_set set)
{
    return !subject_of(set) && !set.is_key;
}

static const struct requirement *kept(struct search *search, struct requirement requirement)
{
    return memcpy(NEW(search->arena, struct requirement), &requirement, sizeof requirement);
}

const struct requirement *wanting(struct search *search, struct value_set set, const struct requirement *next)
{
    return is_every_value(set) ? next : kept(search, (struct requirement){set, true, next});
}

const struct requirement *refusing(struct search *search, struct value_set set, const struct requirement *next)
{
    return kept(search, (struct requirement){set, false, next});
}

static struct judge *judge_of(struct search *search, const struct tables *tables)
{
    void **known = known_of(search, &search->judges, tables, NULL);
    if (*known)
        return *known;
    struct judge *judge = *known = NEW(search->arena, struct judge);
    judge->contract = tables->host;
    judge->contract.vetting = NULL;
    judge->contract.max_bytes = UINT32_MAX;
    EACH (type, tables->plan->contract->types) {
        uint32_t size = (uint32_t)type_plan(tables->plan, *type)->extent[HOST_WORD].size;
        judge->contract.size = size > judge->contract.size ? size : judge->contract.size;
    }
    judge->contract.size += sizeof(struct pv_string);
    judge->decoder = open_decoder(tables, &judge->contract);
    judge->decoder.context.strict = true;
    APPEND(search->arena, search->open_judges, judge);
    return judge;
}

bool set_holds(struct search *search, struct value_set set, const struct node *value)
{
    struct arena *arena = search->arena;
    if (set.value)
        return set.value == value || strcmp(node_to_json(arena, set.value), node_to_json(arena, value)) == 0;
    if (!set.type || (set.has_null && value->kind == NODE_NULL))
        return true;
    struct judge *judge = judge_of(search, set.tables);
    const char *json = node_to_json(arena, value);
    judge->contract.root = (struct pv_member){.type = table_of(set.tables, set.type)->host};
    judge->contract.size = judge->contract.root.type->size;
    return decode(&judge->decoder, json, strlen(json)) == PV_OK && !judge->decoder.context.report.error_total;
}

bool take_steps(struct query *query, size_t steps)
{
    bool is_allowed = (query->search->steps += steps) <= MOST_STEPS;
    query->finding.is_doubtful |= !is_allowed;
    return is_allowed;
}

bool has_enough(const struct query *query)
{
    return query->finding.values.count >= query->count;
}

static bool meets_requirements(struct query *query, const struct node *value)
{
    for (const struct requirement *each = query->requirements; each; each = each->next)
        if (!take_steps(query, STEPS_PER_VERDICT + value->length / 16) ||
            (!each->set.is_outline && set_holds(query->search, each->set, value) != each->is_wanted))
            return false;
    return true;
}

static bool is_new(struct query *query, struct map *seen, const struct node *value)
{
    return !map_add(query->arena, seen, node_to_json(query->arena, value), query);
}

/* Decimals that round alike are one value to a unique list. */
static const struct node *as_stored(struct query *query, const struct node *value)
{
    for (size_t i = 0; value->kind == NODE_NUMBER && i < query->wanted.count; i++) {
        const struct type *type = query->wanted.items[i].set.type;
        double real = json_to_double(value->json);
        if (type->kind == PV_KIND_NUMBER)
            return literal_node(query->arena, arena_format(query->arena, "%.17g",
                                                           0 + (type->number.c_type->size == 4 ? (float)real : real)));
    }
    return value;
}

bool offer_value(struct query *query, const struct node *value)
{
    if (value->length > query->max_bytes) {
        query->finding.is_doubtful = true;
        return false;
    }
    if ((value->kind < NODE_LIST || query->is_loose) && !meets_requirements(query, value)) {
        query->finding.is_doubtful |= query->is_loose;
        return false;
    }
    if (!has_enough(query) && (query->count == 1 || is_new(query, &query->found, as_stored(query, value))))
        APPEND(query->arena, query->finding.values, value);
    return true;
}

/* Nothing is shorter than null where a type allows it, and a boolean is the value that is least often coerced. */
static void solve_query(struct query *query)
{
    static const enum pv_form forms[] = {PV_FORM_BOOLEAN, PV_FORM_STRING, PV_FORM_NUMBER,
                                         PV_FORM_OBJECT,  PV_FORM_LIST,   PV_FORM_NULL};
    bool is_nullable = false;
    for (const struct requirement *each = query->requirements; each; each = each->next) {
        if (each->is_wanted && each->set.value) {
            if (meets_requirements(query, each->set.value))
                APPEND(query->arena, query->finding.values, each->set.value);
            return;
        }
        is_nullable |= each->is_wanted && each->set.has_null;
        if (each->is_wanted && each->set.type && each->set.tables->host.max_bytes < query->max_bytes)
            query->max_bytes = each->set.tables->host.max_bytes;
    }
    if (query->max_bytes == UINT32_MAX)
        query->max_bytes = DEFAULT_MAX_BYTES;
    if (is_nullable)
        solve_cases(query, PV_FORM_NULL);
    for (size_t i = 0; i < COUNT(forms) && !has_enough(query); i++)
        solve_cases(query, forms[i]);
}

struct requirement_key {
    const void *subject;
    uintptr_t flags;
};

static int compare_keys(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(struct requirement_key));
}

/* The same requirements have the same answer, in any order and however often each is made. */
static struct answer *answer_of(struct search *search, const struct requirement *each, size_t count)
{
    ARRAY(struct requirement_key) keys = {0};
    APPEND(search->arena, keys, {NULL, count << 3});
    for (; each; each = each->next, search->steps++)
        APPEND(search->arena, keys,
               {subject_of(each->set), (uintptr_t)each->set.is_outline << 2 | (uintptr_t)each->is_wanted << 1 |
                                           (each->set.has_null || each->set.is_key)});
    qsort(keys.items, keys.count, sizeof *keys.items, compare_keys);
    size_t distinct = 1;
    for (size_t i = 1; i < keys.count; i++)
        if (compare_keys(&keys.items[distinct - 1], &keys.items[i]) != 0)
            keys.items[distinct++] = keys.items[i];
    void **answer = map_place(search->arena, &search->answers, keys.items, distinct * sizeof *keys.items);
    return *answer ? *answer : (*answer = NEW(search->arena, struct answer));
}

/* Values are finite, so a query that meets itself may take that inner one to have none. If it then has some after all,
 * what was concluded from that is forgotten. */
static void settle(struct search *search, struct answer *answer, size_t count, size_t settled_before)
{
    bool was_wrong = answer->was_assumed && (answer->finding.values.count || answer->finding.is_doubtful);
    while (was_wrong && search->settled.count > settled_before)
        search->settled.items[--search->settled.count]->state = UNASKED;
    answer->state = SETTLED;
    if (answer->finding.values.count < count)
        APPEND(search->arena, search->settled, answer);
}

struct finding find_values(struct search *search, const struct requirement *requirements, size_t count)
{
    if (!search->depth)
        search->steps = search->settled.count = 0;
    struct query query = {search, search->arena, requirements, count, .max_bytes = UINT32_MAX};
    if (search->depth == DEEPEST_QUERY || !take_steps(&query, STEPS_PER_QUERY))
        return (struct finding){.is_doubtful = true};
    struct answer *answer = answer_of(search, requirements, count);
    if (answer->state != UNASKED) {
        answer->was_assumed |= answer->state == OPEN;
        return answer->finding;
    }
    size_t settled_before = search->settled.count;
    *answer = (struct answer){.state = OPEN};
    search->depth++;
    solve_query(&query);
    search->depth--;
    /* A recursive type may have more values, made of the ones that were found. */
    query.finding.is_doubtful |= answer->was_assumed && query.finding.values.count;
    query.finding.is_doubtful &= !has_enough(&query);
    answer->finding = query.finding;
    settle(search, answer, count, settled_before);
    return answer->finding;
}

value_array find_parts(struct query *query, const struct requirement *requirements, size_t count)
{
    struct finding finding = find_values(query->search, requirements, count);
    query->finding.is_doubtful |= finding.is_doubtful;
    return finding.values;
}

const struct node *find_part(struct query *query, const struct requirement *requirements)
{
    value_array values = find_parts(query, requirements, 1);
    return values.count ? values.items[0] : NULL;
}

/* Adds values of a slot until there are `total`, asking for more each time that too many were taken already. */
static bool add_distinct(struct query *query, const struct slot *slot, size_t total, struct map *taken,
                         value_array *chosen)
{
    for (size_t asked = total - chosen->count; chosen->count < total; asked *= 2) {
        value_array values = find_parts(query, slot->requirements, asked);
        EACH (value, values)
            if (chosen->count < total && is_new(query, taken, *value))
                APPEND(query->arena, *chosen, *value);
        if (values.count < asked || !take_steps(query, asked))
            break;
    }
    return chosen->count == total;
}

value_array find_distinct(struct query *query, const struct slot *slots, size_t count, size_t copies, struct map *taken)
{
    value_array chosen = {0};
    for (size_t i = 0; i < count; i++) {
        if (!add_distinct(query, &slots[i], i + 1, taken, &chosen)) {
            /* An earlier slot may have had another choice. */
            for (size_t earlier = 0; earlier < i; earlier++)
                query->finding.is_doubtful |= find_parts(query, slots[earlier].requirements, 2).count == 2 &&
                                              find_part(query, slots[i].requirements);
            return chosen;
        }
    }
    add_distinct(query, &slots[count], count + copies, taken, &chosen);
    return chosen;
}

size_t count_excluded(const struct query *query)
{
    size_t count = query->finding.values.count;
    EACH (shape, query->refused)
        count += shape->set.type ? shape->set.type->choices.count : 1;
    return count;
}

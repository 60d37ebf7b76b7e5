/* Strings in GBNF. A pattern or format becomes a rule for each state of its automaton. */
#include <stdlib.h>

#include "compiler/example/graph.h"
#include "compiler/export/grammar.h"

enum { MOST_COUNTED_STATES = 2000, MOST_INDENT = 40 };

#define QUOTE "\"\\\"\""
#define SOLID_CLASS                                                                                            \
    "[!#-\\x5b\\x5d-\\x84\\x86-\\x9f\\xa1-\\u167f\\u1681-\\u1fff\\u200c-\\u2027\\u202a-\\u202e\\u2030-\\u205e" \
    "\\u2060-\\u2fff\\u3001-\\ud7ff\\ue000-\\ufefe\\uff00-\\U0010ffff]"

/* An escape for a character that is surely no space: most of those from U+00C0 up, and any surrogate pair. */
static const char *solid_escape(struct grammar *grammar)
{
    const char *hex = rule_for(grammar, "hex", "[0-9a-fA-F]");
    return rule_for(grammar, "solid-escape",
                    arena_format(grammar->arena,
                                 "\"\\\\\" [\"\\\\/] | \"\\\\u\" (\"00\" [c-fC-F] %s | \"0\" [1-9a-fA-F] %s{2} | "
                                 "[4-9a-cA-CeE] %s{3} | \"30\" [4-9a-fA-F] %s | [dD] [0-7] %s{2} | "
                                 "[dD] [89abAB] %s{2} \"\\\\u\" [dD] [c-fC-F] %s{2})",
                                 hex, hex, hex, hex, hex, hex, hex));
}

/* `\b` and `\f` are left out: a model that starts one means TeX or a path, and is steered to `\\`. */
static const char *any_character(struct grammar *grammar)
{
    const char *hex = rule_for(grammar, "hex", "[0-9a-fA-F]");
    return rule_for(grammar, "char",
                    arena_format(grammar->arena,
                                 "[ !#-\\x5b\\x5d-\\ud7ff\\ue000-\\U0010ffff] | \"\\\\\" [nrt] | %s | \"\\\\u\" ("
                                 "\"000\" [1-9a-fA-F] | \"00\" [1-9abAB] %s | [12fF] %s{3} | \"3\" [1-9a-fA-F] %s{2} | "
                                 "\"30\" [0-3] %s)",
                                 solid_escape(grammar), hex, hex, hex, hex));
}

const char *any_string(struct grammar *grammar)
{
    return rule_for(grammar, "string", arena_format(grammar->arena, QUOTE " %s* " QUOTE, any_character(grammar)));
}

static void add_class_character(struct buffer *set, int32_t c)
{
    if (c > ' ' && c < 0x7f && !strchr("[]\\^-", c))
        buffer_add_char(set, (char)c);
    else
        buffer_format(set, c < 0x80 ? "\\x%02x" : c < 0x10000 ? "\\u%04x" : "\\U%08x", (unsigned)c);
}

static void add_class_range(struct buffer *set, struct range range)
{
    add_class_character(set, range.first);
    buffer_add(set, range.last > range.first + 1 ? "-" : "");
    if (range.last != range.first)
        add_class_character(set, range.last);
}

static bool needs_escape(int32_t c)
{
    return c < ' ' || c == '"' || c == '\\';
}

static const char *escape_literal(struct arena *arena, char c)
{
    const char *json = json_string(arena, (char[]){c, '\0'});
    return gbnf_literal(arena, arena_copy(arena, json + 1, strlen(json) - 2));
}

/* The characters in ascending ranges, as JSON spells them. Rare controls are left out unless there is nothing else. */
static const char *characters_expression(struct grammar *grammar, range_array ranges)
{
    struct arena *arena = grammar->arena;
    struct buffer set = {.arena = arena};
    text_array forms = {0};
    EACH (range, ranges) {
        for (int32_t first = range->first, last; first <= range->last; first = last + 1) {
            for (last = first; !needs_escape(last) && last != range->last && !needs_escape(last + 1);)
                last = last > '\\' ? range->last : last + 1;
            if (!needs_escape(first))
                add_class_range(&set, (struct range){first, last});
            else if (strchr("\"\\\n\r\t", first) ||
                     (first == range->last && !set.length && !forms.count && range + 1 == ranges.items + ranges.count))
                APPEND(arena, forms, escape_literal(arena, (char)first));
        }
    }
    if (set.length)
        APPEND(arena, forms, arena_format(arena, "[%s]", buffer_text(&set)));
    const char *expression = join(arena, forms, " | ");
    return forms.count > 1 || strlen(expression) > 16 ? rule_for(grammar, "set", expression) : expression;
}

struct move {
    struct range range;
    uint32_t next;
};

static int compare_moves(const void *left, const void *right)
{
    const struct move *one = left, *other = right;
    return one->next != other->next ? (one->next < other->next ? -1 : 1) : one->range.first - other->range.first;
}

struct way {
    const char *characters;
    uint32_t next;
};

typedef ARRAY(struct way) way_array;

/* One way for each state that follows. */
static way_array ways_from(struct grammar *grammar, const struct text_graph *graph, uint32_t state)
{
    struct arena *arena = grammar->arena;
    ARRAY(struct move) moves = {0};
    way_array ways = {0};
    for (size_t class = 0; class < graph->classes.count; class ++)
        if (graph->states.items[state].next[class] != NOWHERE)
            EACH (range, graph->classes.items[class])
                APPEND(arena, moves, {*range, graph->states.items[state].next[class]});
    if (moves.items)
        qsort(moves.items, moves.count, sizeof *moves.items, compare_moves);
    range_array ranges = {0};
    EACH (move, moves) {
        if (ranges.count && ranges.items[ranges.count - 1].last + 1 == move->range.first)
            ranges.items[ranges.count - 1].last = move->range.last;
        else
            APPEND(arena, ranges, move->range);
        if (move + 1 == moves.items + moves.count || move[1].next != move->next) {
            APPEND(arena, ways, {characters_expression(grammar, ranges), move->next});
            ranges.count = 0;
        }
    }
    return ways;
}

/* A state of the automaton after so many characters, as far as the count matters. */
struct station {
    uint32_t state, count;
    struct grammar_rule *rule;
};

struct unrolling {
    struct grammar *grammar;
    const char *stem;
    struct text_graph *graph;
    struct count_range lengths;
    way_array *ways; /* by state */
    ARRAY(struct station) stations;
    struct map known;
};

static const char *rule_at(struct unrolling *unrolling, uint32_t state, uint32_t count)
{
    uint32_t key[] = {state, unrolling->lengths.max == PV_UNBOUNDED && count > unrolling->lengths.min
                                 ? unrolling->lengths.min
                                 : count};
    void **rule = map_place(unrolling->grammar->arena, &unrolling->known, key, sizeof key);
    if (!*rule) {
        *rule = new_rule(unrolling->grammar, unrolling->stem);
        APPEND(unrolling->grammar->arena, unrolling->stations, {key[0], key[1], *rule});
    }
    return ((struct grammar_rule *)*rule)->name;
}

/* Whether a text that has come so far can still end within the lengths, so that no rule is a dead end. */
static bool may_end(struct text_graph *graph, struct count_range lengths, uint32_t state, uint32_t count)
{
    uint32_t distance = graph->states.items[state].distance;
    if (lengths.max != PV_UNBOUNDED && count + distance > lengths.max)
        return false;
    uint32_t last = lengths.max == PV_UNBOUNDED ? lengths.min + (uint32_t)graph->states.count : lengths.max;
    for (uint32_t length = lengths.min; count + distance < lengths.min; length++)
        if (length > last || can_end_after(graph, state, length - count))
            return length <= last;
    return true;
}

static const char *station_expression(struct unrolling *unrolling, struct station station)
{
    struct arena *arena = unrolling->grammar->arena;
    text_array options = {0};
    EACH (way, unrolling->ways[station.state])
        if (may_end(unrolling->graph, unrolling->lengths, way->next, station.count + 1))
            APPEND(arena, options,
                   gbnf_sequence(arena, way->characters, rule_at(unrolling, way->next, station.count + 1), NULL));
    if (!unrolling->graph->states.items[station.state].distance && station.count >= unrolling->lengths.min)
        APPEND(arena, options, QUOTE);
    return join(arena, options, " | ");
}

/* The lengths that the automaton does not hold already, as far as counting them keeps the grammar small. */
static struct count_range lengths_to_count(const struct type *type, const struct text_graph *graph)
{
    struct count_range lengths = lengths_of_string(type);
    const struct pattern *pattern = type->string.pattern;
    const struct format *format = type->string.format;
    size_t most = MOST_COUNTED_STATES / graph->states.count;
    if (lengths.min <= graph->states.items[0].distance || lengths.min > most)
        lengths.min = 0;
    if (lengths.max > most || (pattern && lengths.max >= pattern->longest) ||
        (format && lengths.max >= format->longest))
        lengths.max = PV_UNBOUNDED;
    return lengths;
}

static const char *graph_expression(struct grammar *grammar, const char *stem, const struct type *type,
                                    struct text_graph *graph)
{
    struct arena *arena = grammar->arena;
    struct count_range lengths = lengths_to_count(type, graph);
    const char *key = arena_format(arena, "%p %u %u", (void *)graph, lengths.min, lengths.max);
    void **known = map_place(arena, &grammar->unrolled, key, strlen(key));
    if (*known)
        return *known;
    if (!may_end(graph, lengths, 0, 0))
        return any_string(grammar);
    struct unrolling unrolling = {
        grammar, arena_format(arena, "%s-text", type->string.format ? type->string.format->name : stem), graph, lengths,
        .ways = NEW_ARRAY(arena, way_array, graph->states.count)};
    for (uint32_t state = 0; state < graph->states.count; state++)
        unrolling.ways[state] = ways_from(grammar, graph, state);
    *known = arena_format(arena, QUOTE " %s", rule_at(&unrolling, 0, 0));
    for (size_t i = 0; i < unrolling.stations.count; i++) {
        struct station station = unrolling.stations.items[i];
        station.rule->expression = station_expression(&unrolling, station);
    }
    return *known;
}

static uint32_t less(uint32_t count, uint32_t taken)
{
    return count == PV_UNBOUNDED ? count : count > taken ? count - taken : 0;
}

/* Text that is not blank starts with a solid character, or has one after a short indent. */
static const char *free_text_expression(struct grammar *grammar, const struct type *type)
{
    struct arena *arena = grammar->arena;
    struct count_range lengths = lengths_of_string(type);
    const char *character = any_character(grammar);
    if (type->string.allow_blank)
        return gbnf_sequence(arena, QUOTE, gbnf_repeated(grammar, character, lengths.min, lengths.max), QUOTE, NULL);
    const char *solid = rule_for(grammar, "solid", arena_format(arena, SOLID_CLASS " | %s", solid_escape(grammar)));
    const char *text = gbnf_sequence(
        arena, solid, gbnf_repeated(grammar, character, less(lengths.min, 1), less(lengths.max, 1)), NULL);
    uint32_t indent = (lengths.max - lengths.min) / 2 < MOST_INDENT ? (lengths.max - lengths.min) / 2 : MOST_INDENT;
    if (!indent)
        return gbnf_sequence(arena, QUOTE, text, QUOTE, NULL);
    const char *spaces = gbnf_repeated(grammar, rule_for(grammar, "space", "\" \" | \"\\\\\" [nrt]"), 1, indent);
    const char *rest = gbnf_repeated(grammar, character, less(lengths.min, 2), less(lengths.max, indent + 1));
    return arena_format(arena, QUOTE " (%s | %s) " QUOTE, text, gbnf_sequence(arena, spaces, solid, rest, NULL));
}

const char *string_expression(struct grammar *grammar, const char *stem, const struct type *type)
{
    const struct string_limits *string = &type->string;
    struct text_graph *graph =
        string->pattern || string->format ? graph_of_string(grammar->arena, &grammar->graphs, string) : NULL;
    return graph && graph->states.items[0].distance != NOWHERE ? graph_expression(grammar, stem, type, graph)
                                                               : free_text_expression(grammar, type);
}

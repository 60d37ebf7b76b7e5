/* Strings: words where they fit, and otherwise a walk through the automaton. */
#include "compiler/example/graph.h"
#include "compiler/example/sampler.h"

enum { LONGEST_AT_BOUND = 20000, LONGEST_WALK = 300, LONGEST_ORDINARY_WALK = 12 };

static const char *const words[] = {"amber", "birch",   "cedar", "delta", "ember", "field", "grove",   "harbor",
                                    "inlet", "juniper", "kelp",  "lake",  "maple", "north", "orchard", "pine"};

static const char *const oddities[] = {"é", "正面", "🙂", "ж", "\"", "\\", "\n", "\t",
                                       "/", "{",    "]",    "`", "'",  " ",  "a",  "7"};

static const char *draw_word(struct sampler *sampler)
{
    return RANDOM_ITEM(&sampler->random, words, COUNT(words));
}

/* The addresses are those that are reserved for documentation. */
static const char *usual_of_format(struct sampler *sampler, const char *format)
{
    struct arena *arena = &sampler->scratch;
    const char *word = draw_word(sampler);
    unsigned month = random_between(&sampler->random, 1, 12), day = random_between(&sampler->random, 1, 28);
    unsigned small = random_between(&sampler->random, 1, 23), minute = random_between(&sampler->random, 0, 59);
    const char *date = arena_format(arena, "%u-%02u-%02u", 2024 + small % 3, month, day);
    const char *time = arena_format(arena, "%02u:%02u:00Z", small, minute);
    uint64_t high = random_bits(&sampler->random), low = random_bits(&sampler->random);
    const char *const usual[][2] = {
        {"date", date},
        {"time", time},
        {"date-time", arena_format(arena, "%sT%s", date, time)},
        {"duration", arena_format(arena, "P%uDT%uH", day, small)},
        {"email", arena_format(arena, "%s@example.com", word)},
        {"hostname", arena_format(arena, "%s.example.com", word)},
        {"ipv4", arena_format(arena, "192.0.2.%u", day)},
        {"ipv6", arena_format(arena, "2001:db8::%x", day)},
        {"uuid", arena_format(arena, "%08x-%04x-4%03x-8%03x-%012llx", (unsigned)(high >> 32), (unsigned)high & 0xffff,
                              (unsigned)(high >> 16) & 0xfff, (unsigned)(low >> 52),
                              (unsigned long long)low & 0xffffffffffff)}};
    for (size_t i = 0; i < COUNT(usual); i++)
        if (strcmp(usual[i][0], format) == 0)
            return usual[i][1];
    return arena_format(arena, "https://example.com/%s", word);
}

static const char *modest_text(struct sampler *sampler)
{
    const char *word = RANDOM_ITEM(&sampler->random, words, 3);
    if (!sampler->text_hints.count || one_in(&sampler->random, 3))
        return word;
    const char *hint = RANDOM_ITEM(&sampler->random, sampler->text_hints.items, sampler->text_hints.count);
    uint32_t side = random_between(&sampler->random, 0, 3);
    return arena_format(&sampler->scratch, "%s%s%s", side == 0 ? word : "", hint, side == 1 ? word : "");
}

static const char *usual_text(struct sampler *sampler, const struct string_limits *string, struct spot spot)
{
    if (spot.style == EXAMPLE_MODEST &&
        (!(string->format || spot.is_neutral) || (sampler->text_hints.count && one_in(&sampler->random, 2))))
        return modest_text(sampler);
    if (string->format)
        return usual_of_format(sampler, string->format->name);
    if (spot.is_neutral || spot.style == EXAMPLE_NEUTRAL || spot.style == EXAMPLE_BRIEF)
        return arena_format(&sampler->scratch, "example %s", spot.name);
    text_array phrase = {0};
    for (uint32_t count = string->pattern ? 1 : random_between(&sampler->random, 1, 3); count; count--)
        APPEND(&sampler->scratch, phrase, draw_word(sampler));
    return join(&sampler->scratch, phrase, " ");
}

/* Exactly that many characters: `start`, and then words or oddities. */
static const char *filled_text(struct sampler *sampler, const char *start, uint32_t length, bool is_wild)
{
    struct buffer text = {.arena = &sampler->scratch};
    for (const char *piece = start, *end = strchr(piece, '\0'); length; length--) {
        if (piece == end) {
            piece = is_wild ? RANDOM_ITEM(&sampler->random, oddities, COUNT(oddities))
                            : arena_format(text.arena, "%s%s", text.length ? " " : "", draw_word(sampler));
            end = strchr(piece, '\0');
        }
        const char *character = piece;
        if (pv_is_space(pv_utf8_read(&piece, end)) && (length == 1 || !text.length))
            buffer_add_char(&text, text.length ? '.' : 'x');
        else
            buffer_add_bytes(&text, character, (size_t)(piece - character));
    }
    return buffer_text(&text);
}

static uint32_t within(struct count_range lengths, size_t length)
{
    return length < lengths.min ? lengths.min : length > lengths.max ? lengths.max : (uint32_t)length;
}

static uint32_t wanted_length(struct sampler *sampler, enum example_style style, struct count_range lengths,
                              uint32_t longest, size_t usual)
{
    if (style == EXAMPLE_LEAST)
        return lengths.min;
    if (style == EXAMPLE_MOST && lengths.max <= longest && lengths.max <= sampler->room)
        return lengths.max;
    return within(lengths, style == EXAMPLE_VARIED ? random_between(&sampler->random, 0, 24) : usual);
}

static const char *matching_text(struct sampler *sampler, const struct string_limits *string, enum example_style style,
                                 struct count_range lengths, const char *usual)
{
    struct text_graph *graph = graph_of_string(sampler->arena, &sampler->graphs, string);
    size_t usual_length = pv_utf8_count(usual, strlen(usual));
    bool wants_usual = style != EXAMPLE_LEAST && style != EXAMPLE_MOST && style != EXAMPLE_VARIED;
    if (!graph)
        return NULL;
    if (wants_usual && within(lengths, usual_length) == usual_length && graph_accepts(graph, usual))
        return usual;
    uint32_t length, wanted = wanted_length(sampler, style, lengths, LONGEST_WALK,
                                            random_between(&sampler->random, 4, LONGEST_ORDINARY_WALK));
    if (find_length(graph, wanted, lengths.min, &length) != TEXT_FOUND &&
        find_length(graph, wanted, lengths.max, &length) != TEXT_FOUND)
        return NULL;
    return walk_graph(&sampler->scratch, graph, length, &sampler->random, style == EXAMPLE_VARIED);
}

const char *draw_text(struct sampler *sampler, const struct type *type, struct spot spot)
{
    const struct string_limits *string = &type->string;
    struct count_range lengths = lengths_of_string(type);
    if (lengths.min > lengths.max || lengths.min > sampler->contract->max_bytes)
        return NULL;
    enum example_style style = style_now(sampler, spot);
    const char *usual = usual_text(sampler, string, spot);
    if (string->pattern || string->format)
        return matching_text(sampler, string, style, lengths, usual);
    uint32_t length = wanted_length(sampler, style, lengths, LONGEST_AT_BOUND, pv_utf8_count(usual, strlen(usual)));
    return filled_text(sampler, style == EXAMPLE_VARIED ? "" : usual, length, style == EXAMPLE_VARIED);
}

/* Of several patterns or formats, one is built in and the engine judges the rest. */
const char *draw_string(struct sampler *sampler, const struct demand *demand, struct spot spot)
{
    struct count_range any = {.max = PV_UNBOUNDED};
    struct type all = {.string = {any, any, .allow_blank = true}};
    EACH (type, demand->types) {
        const struct string_limits *string = &(*type)->string;
        narrow_count(&all.string.length, string->length);
        narrow_count(&all.string.bytes, string->bytes);
        if (string->pattern && (!all.string.pattern || one_in(&sampler->random, 2)))
            all.string.pattern = string->pattern;
        all.string.format = all.string.format ? all.string.format : string->format;
        all.string.allow_blank &= string->allow_blank || (*type)->kind != PV_KIND_STRING;
    }
    const char *text = draw_text(sampler, &all, spot);
    if (!text)
        return NULL;
    spend_work(sampler, strlen(text) / 8);
    return json_string(&sampler->scratch, text);
}

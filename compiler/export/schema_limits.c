/* The keywords that narrow a scalar or a list. */
#include <stdlib.h>

#include "compiler/export/schema.h"

enum { LARGEST_PLAIN_COUNT = 100, LONG_ENUM = 250, LONG_ENUM_CHARACTERS = 15000 };

void put_counts(struct buffer *keywords, const char *min_key, const char *max_key, struct count_range count)
{
    put_json(keywords, min_key, count.min ? count_text(keywords->arena, count.min) : NULL);
    put_json(keywords, max_key, count.max != PV_UNBOUNDED ? c_natural(keywords->arena, count.max) : NULL);
}

static bool takes_pattern(const struct schema_writer *writer, const char *pattern)
{
    if (dialect_has(writer, HAS_ALL) || !dialect_has(writer, HAS_PATTERNS))
        return dialect_has(writer, HAS_ALL);
    for (const char *at = pattern; *at; at += 1 + (*at == '\\')) {
        bool is_rich = (*at == '\\' && strchr("bB", at[1])) ||
                       (strchr("{,", *at) && strtol(at + 1, NULL, 10) > LARGEST_PLAIN_COUNT);
        bool is_unknown = (*at == '\\' && strchr("pP", at[1])) || (*at == '(' && at[1] == '?' && at[2] != ':');
        if (is_unknown || (is_rich && !dialect_has(writer, HAS_RICH_PATTERNS)))
            return false;
    }
    return true;
}

void write_string_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest)
{
    struct arena *arena = writer->arena;
    struct string_limits *string = &rest->string;
    const char *known = writer->dialect->formats;
    string->allow_blank = !needs_blank_rule(rest);
    if (dialect_has(writer, HAS_ALL)) {
        string->length.max = string->bytes.max < string->length.max ? string->bytes.max : string->length.max;
        put_counts(&schema->keywords, "minLength", "maxLength", string->length);
        string->length = (struct count_range){.max = PV_UNBOUNDED};
    }
    if (string->format && (!known || strstr(known, arena_format(arena, " %s ", string->format->name)))) {
        put_json(&schema->keywords, "format", json_string(arena, string->format->name));
        string->format = NULL;
    }
    bool has_pattern = string->pattern && takes_pattern(writer, string->pattern->automaton.base.name);
    if (has_pattern) {
        put_json(&schema->keywords, "pattern", json_string(arena, string->pattern->automaton.base.name));
        string->pattern = NULL;
    }
    if (string->allow_blank || !dialect_has(writer, HAS_ALL))
        return;
    const char *not_blank = json_string(arena, NOT_BLANK_PATTERN);
    if (has_pattern)
        APPEND(arena, schema->all_of, arena_format(arena, "{\"pattern\":%s}", not_blank));
    else
        put_json(&schema->keywords, "pattern", not_blank);
    string->allow_blank = true;
}

/* Where a dialect lacks exclusive bounds, the inclusive one goes in and the description still has the rest. */
static void put_bound(struct schema_writer *writer, struct buffer *keywords, struct bound *bound, const char *key,
                      const char *exclusive_key)
{
    bool is_carried = !bound->exclusive || dialect_has(writer, HAS_FINE_BOUNDS);
    put_json(keywords, bound->exclusive && is_carried ? exclusive_key : key, bound->json);
    bound->json = is_carried ? NULL : bound->json;
}

void write_number_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest)
{
    struct number_limits *number = &rest->number;
    if (dialect_has(writer, HAS_ALL) && rest->kind == PV_KIND_NUMBER && number->c_type->size == sizeof(float)) {
        number->min.json = number->min.json ? number->min.json : "-3.4028235e38";
        number->max.json = number->max.json ? number->max.json : "3.4028235e38";
    }
    if (dialect_has(writer, HAS_BOUNDS)) {
        put_bound(writer, &schema->keywords, &number->min, "minimum", "exclusiveMinimum");
        put_bound(writer, &schema->keywords, &number->max, "maximum", "exclusiveMaximum");
    }
    if (dialect_has(writer, HAS_FINE_BOUNDS)) {
        put_json(&schema->keywords, "multipleOf", number->multiple_of.json);
        number->multiple_of.json = NULL;
    }
}

void write_item_limits(struct schema_writer *writer, struct draft_schema *schema, struct type *rest)
{
    bool is_map = rest->kind == PV_KIND_MAP;
    if (dialect_has(writer, is_map ? HAS_ALL : HAS_ITEM_COUNTS)) {
        put_counts(&schema->keywords, is_map ? "minProperties" : "minItems", is_map ? "maxProperties" : "maxItems",
                   rest->items);
        rest->items = (struct count_range){.max = PV_UNBOUNDED};
    } else if (rest->items.min && !is_map) {
        put_json(&schema->keywords, "minItems", "1");
    }
    if (rest->is_unique && dialect_has(writer, HAS_ALL)) {
        put_json(&schema->keywords, "uniqueItems", "true");
        rest->is_unique = false;
    }
}

/* Room is kept for the names of fields that are still to come. */
static bool has_room_for(const struct schema_writer *writer, size_t values, size_t characters)
{
    const struct tally *tally = &writer->tally, *limits = &writer->dialect->limits;
    return !limits->enum_values || (tally->enum_values + values <= limits->enum_values &&
                                    tally->characters + characters <= limits->characters / 2 &&
                                    (values <= LONG_ENUM || characters <= LONG_ENUM_CHARACTERS));
}

void write_choices(struct schema_writer *writer, struct draft_schema *schema, const struct type *type)
{
    struct arena *arena = writer->arena;
    text_array values = {0};
    size_t characters = 0;
    EACH (choice, type->choices) {
        APPEND(arena, values, type->kind == PV_KIND_ENUM ? json_string(arena, choice->text) : choice->text);
        characters += strlen(choice->text);
    }
    if (has_room_for(writer, values.count, characters)) {
        put_json(&schema->keywords, "enum", json_list_of(arena, values));
        writer->tally.enum_values += values.count;
        writer->tally.characters += characters;
    } else {
        add_sentence(&writer->voice, &schema->sentences,
                     arena_format(arena, "It must be %s", word_head(&writer->voice, type)));
    }
    EACH (choice, type->choices)
        if (choice->description)
            add_sentence(&writer->voice, &schema->sentences,
                         arena_format(arena, "%s: %s", word_choice(&writer->voice, type, choice), choice->description));
}

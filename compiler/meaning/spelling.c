/* One spelling for each value, wording and expression. */
#include <sha2.h>
#include <stdlib.h>

#include "compiler/meaning/meaning.h"
#include "runtime/number/decimal.h"

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void sort_texts(text_array texts)
{
    if (texts.count)
        qsort(texts.items, texts.count, sizeof *texts.items, compare_texts);
}

static const char *number_meaning(struct arena *arena, const char *json)
{
    struct pv_decimal decimal;
    struct buffer digits = {.arena = arena};
    pv_decimal_read(&decimal, json, strchr(json, '\0'));
    if (!decimal.head)
        return "0";
    for (const char *at = decimal.digits; at != decimal.end; at++)
        buffer_add_bytes(&digits, at, *at != '.');
    while (digits.length && digits.bytes[digits.length - 1] == '0')
        digits.length--;
    return arena_format(arena, "%s%se%ld", decimal.negative ? "-" : "", buffer_text(&digits),
                        (long)decimal.point - (long)digits.length);
}

/* The writer's choice of escapes is free to change, so this has its own. */
static const char *string_meaning(struct arena *arena, const char *text, size_t length)
{
    struct buffer json = {.arena = arena};
    buffer_add_char(&json, '"');
    for (const char *at = text; at != text + length; at++) {
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            buffer_format(&json, "\\u%04x", (unsigned)*at);
        else
            buffer_add_char(&json, *at);
    }
    buffer_add_char(&json, '"');
    return buffer_text(&json);
}

const char *value_meaning(struct arena *arena, const struct node *value)
{
    text_array parts = {0};
    if (!value)
        return "";
    if (value->kind == NODE_STRING)
        return string_meaning(arena, value->text, value->length);
    if (value->kind < NODE_LIST)
        return value->kind == NODE_NUMBER ? number_meaning(arena, value->json) : value->json;
    EACH (entry, value->entries)
        APPEND(arena, parts,
               arena_format(arena, "%s:%s", string_meaning(arena, entry->key->text, entry->key->length),
                            value_meaning(arena, entry->value)));
    sort_texts(parts);
    EACH (item, value->items)
        APPEND(arena, parts, value_meaning(arena, *item));
    return arena_format(arena, value->kind == NODE_LIST ? "[%s]" : "{%s}", join(arena, parts, ","));
}

const char *wording_meaning(struct arena *arena, const char *text)
{
    struct buffer words = {.arena = arena};
    for (const char *at = text; at && *at; at++) {
        if (pv_is_json_space(*at))
            continue;
        if (words.length && pv_is_json_space(at[-1]))
            buffer_add_char(&words, ' ');
        buffer_add_char(&words, *at);
    }
    return buffer_text(&words);
}

static bool is_word_byte(char byte)
{
    return pv_is_letter(byte) || pv_is_digit(byte) || byte == '_' || (uint8_t)byte >= 0x80;
}

/* Just past the CEL string or quoted name that opens at `at`. */
static const char *end_of_literal(const char *at, bool is_raw)
{
    size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    const char *end = at + quotes;
    while (*end && strncmp(end, at, quotes) != 0)
        end += 1 + (*end == '\\' && end[1] && !is_raw);
    return *end ? end + quotes : end;
}

const char *expression_meaning(struct arena *arena, const struct node *expr)
{
    struct buffer tokens = {.arena = arena};
    for (const char *at = expr ? expr->text : "", *end; *at; at = end) {
        char last = *(tokens.length ? &tokens.bytes[tokens.length - 1] : " ");
        end = strchr("\"'`", *at) ? end_of_literal(at, (last | 0x20) == 'r') : at + 1;
        if (at[0] == '/' && at[1] == '/') {
            end = at + strcspn(at, "\n");
        } else if (!pv_is_json_space(*at)) {
            if (is_word_byte(last) && is_word_byte(*at) && pv_is_json_space(at[-1]))
                buffer_add_char(&tokens, ' ');
            buffer_add_bytes(&tokens, at, (size_t)(end - at));
        }
    }
    return buffer_text(&tokens);
}

const char *digest_of(struct arena *arena, const char *meaning)
{
    char digits[SHA256_DIGEST_STRING_LENGTH];
    return arena_format(arena, "sha256:%s", SHA256Data((const uint8_t *)meaning, strlen(meaning), digits));
}

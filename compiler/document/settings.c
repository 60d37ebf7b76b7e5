#include "compiler/document/settings.h"

#include "runtime/number/decimal.h"

static void report_kind(struct diagnostics *diags, const struct node *node, const char *what, const char *expected)
{
    diag_error(diags, DIAG_BAD_VALUE, node->span, "%s must be %s, got %s", what, expected,
               node_describe(diags->arena, node));
}

static const char *quoted(const struct settings *settings, const char *key)
{
    return arena_format(settings->diags->arena, "`%s`", key);
}

bool expect_kind(struct diagnostics *diags, const struct node *node, enum node_kind kind, const char *what)
{
    static const char *const names[] = {"null", "`true` or `false`", "a number", "text", "a list", "a map"};
    if (node->kind != kind)
        report_kind(diags, node, what, names[kind]);
    return node->kind == kind;
}

const char *expect_text(struct diagnostics *diags, const struct node *node, const char *what)
{
    if (node->kind == NODE_NULL || node->kind >= NODE_LIST)
        report_kind(diags, node, what, "text");
    else if (strlen(node->text) != node->length)
        diag_error(diags, DIAG_BAD_VALUE, node->span, "%s must not hold U+0000", what);
    else
        return node->text;
    return NULL;
}

const struct node *setting(struct settings *settings, const char *key)
{
    APPEND(settings->diags->arena, settings->asked, key);
    return node_get(settings->map, key);
}

const struct node *setting_of_kind(struct settings *settings, const char *key, enum node_kind kind)
{
    const struct node *value = setting(settings, key);
    return value && expect_kind(settings->diags, value, kind, quoted(settings, key)) ? value : NULL;
}

const char *setting_text(struct settings *settings, const char *key)
{
    const struct node *value = setting(settings, key);
    return value ? expect_text(settings->diags, value, quoted(settings, key)) : NULL;
}

bool setting_flag(struct settings *settings, const char *key, bool fallback)
{
    const struct node *value = setting_of_kind(settings, key, NODE_BOOLEAN);
    return value ? value->json[0] == 't' : fallback;
}

uint32_t setting_count(struct settings *settings, const char *key, uint32_t least, uint32_t most, uint32_t fallback)
{
    const struct node *value = setting(settings, key);
    if (!value)
        return fallback;
    if (value->kind == NODE_NUMBER) {
        struct pv_decimal decimal;
        uint64_t count;
        pv_decimal_read(&decimal, value->json, strchr(value->json, '\0'));
        if (pv_decimal_to_integer(&decimal, &count) == PV_WHOLE && !decimal.negative && count >= least && count <= most)
            return (uint32_t)count;
    }
    report_kind(settings->diags, value, quoted(settings, key),
                arena_format(settings->diags->arena, "a whole number from %u to %u", least, most));
    return fallback;
}

size_t setting_word(struct settings *settings, const char *key, const char *const *words, size_t count, size_t fallback)
{
    const char *word = setting_text(settings, key);
    if (!word)
        return fallback;
    for (size_t i = 0; i < count; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    diag_suggest(
        diag_error(settings->diags, DIAG_BAD_VALUE, setting_span(settings, key), "`%s` cannot be `%s`", key, word),
        word, words, count);
    return fallback;
}

struct span setting_span(const struct settings *settings, const char *key)
{
    const struct node *value = node_get(settings->map, key);
    return (value ? value : settings->map)->span;
}

bool was_asked(const struct settings *settings, const char *key)
{
    EACH (asked, settings->asked)
        if (strcmp(*asked, key) == 0)
            return true;
    return false;
}

void refuse_other_settings(const struct settings *settings, const char *place)
{
    EACH (entry, settings->map->entries) {
        const char *key = entry->key->text;
        if (was_asked(settings, key))
            continue;
        struct diagnostic *error =
            diag_error(settings->diags, DIAG_UNKNOWN_KEY, entry->key->span, "unknown key `%s` in %s", key, place);
        diag_suggest(error, key, settings->asked.items, settings->asked.count);
        if (entry->value->kind == NODE_NULL && !entry->value->length && entry != settings->map->entries.items &&
            !nearest_name(key, settings->asked.items, settings->asked.count))
            diag_help(error, "inside `{ }` a comma ends a value, so quote text that holds one");
    }
}

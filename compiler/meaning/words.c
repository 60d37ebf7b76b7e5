#include "compiler/meaning/words.h"

enum { NAMES_LISTED = 6, QUOTED_BYTES = 60 };

const char *names_in_words(struct arena *arena, text_array names)
{
    struct buffer words = {.arena = arena};
    for (size_t i = 0; i < names.count && i < NAMES_LISTED; i++)
        buffer_format(&words, "%s`%s`", !i ? "" : i + 1 == names.count ? " and " : ", ", names.items[i]);
    if (names.count > NAMES_LISTED)
        buffer_format(&words, " and %zu more", names.count - NAMES_LISTED);
    return buffer_text(&words);
}

const char *value_in_words(struct arena *arena, const struct node *value)
{
    const char *json = node_to_json(arena, value);
    if (strlen(json) <= QUOTED_BYTES)
        return json;
    return arena_format(arena, "%.*s...", (int)(pv_utf8_check(json, json + QUOTED_BYTES) - json), json);
}

static const char *choices_in_words(struct arena *arena, const struct type *type)
{
    text_array names = {0};
    EACH (choice, type->choices)
        APPEND(arena, names, choice->text);
    EACH (variant, type->variants)
        APPEND(arena, names, type->listed ? value_in_words(arena, variant->value->type->constant) : variant->name);
    if (type->tag)
        return arena_format(arena, "a union of %s, told apart by `%s`", names_in_words(arena, names), type->tag);
    return arena_format(arena, type->kind == PV_KIND_UNION && !type->listed ? "a union of %s" : "one of %s",
                        names_in_words(arena, names));
}

const char *type_in_words(struct arena *arena, const struct type *type)
{
    static const char *const nouns[] = {
        [PV_KIND_STRING] = "a string",   [PV_KIND_INTEGER] = "an integer", [PV_KIND_NUMBER] = "a number",
        [PV_KIND_BOOLEAN] = "a boolean", [PV_KIND_JSON] = "any JSON",      [PV_KIND_NEVER] = "nothing",
        [PV_KIND_OBJECT] = "an object",  [PV_KIND_LIST] = "a list",        [PV_KIND_MAP] = "a map"};
    if (type->choices.count || type->kind == PV_KIND_UNION)
        return choices_in_words(arena, type);
    if (type->constant)
        return arena_format(arena, "the constant %s", value_in_words(arena, type->constant));
    if (type->kind == PV_KIND_TUPLE)
        return arena_format(arena, "a tuple of %zu", type->members.count);
    text_array details = {0};
    const char *limits = describe_limits(arena, type);
    if (*limits)
        APPEND(arena, details, limits);
    if (type->string.allow_blank)
        APPEND(arena, details, "may be blank");
    if (type->number.c_type && (type->number.c_type->size != 8 || type->number.c_type->is_unsigned))
        APPEND(arena, details, type->number.c_type->name);
    return details.count ? arena_format(arena, "%s (%s)", nouns[type->kind], join(arena, details, ", "))
                         : nouns[type->kind];
}

const char *path_to_key(struct arena *arena, const char *path, const char *key)
{
    return arena_format(arena, "%s%s%s", path, *path ? "." : "", key);
}

const char *path_to_member(struct arena *arena, const char *path, const struct type *type, size_t index)
{
    if (type->kind == PV_KIND_OBJECT)
        return path_to_key(arena, path, type->members.items[index]->name);
    return type->kind == PV_KIND_TUPLE ? arena_format(arena, "%s[%zu]", path, index)
                                       : arena_format(arena, "%s[]", path);
}

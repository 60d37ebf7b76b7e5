#include "compiler/model/model.h"

static void describe_count(struct arena *arena, text_array *phrases, struct count_range range, const char *unit)
{
    const char *plural = (range.max == PV_UNBOUNDED ? range.min : range.max) == 1 ? "" : "s";
    if (range.min == range.max)
        APPEND(arena, *phrases, arena_format(arena, "%u %s%s", range.min, unit, plural));
    else if (range.min && range.max != PV_UNBOUNDED)
        APPEND(arena, *phrases, arena_format(arena, "%u to %u %ss", range.min, range.max, unit));
    else if (range.min)
        APPEND(arena, *phrases, arena_format(arena, "at least %u %s%s", range.min, unit, plural));
    else if (range.max != PV_UNBOUNDED)
        APPEND(arena, *phrases, arena_format(arena, "at most %u %s%s", range.max, unit, plural));
}

static void describe_number(struct arena *arena, text_array *phrases, const struct type *type)
{
    const struct bound *min = &type->number.min, *max = &type->number.max;
    if (type->choices.count) {
        text_array values = {0};
        EACH (choice, type->choices)
            APPEND(arena, values, choice->text);
        APPEND(arena, *phrases, arena_format(arena, "one of %s", join(arena, values, ", ")));
    } else if (min->json && max->json && !min->exclusive && !max->exclusive) {
        APPEND(arena, *phrases, arena_format(arena, "%s to %s", min->json, max->json));
    } else {
        if (min->json)
            APPEND(arena, *phrases, arena_format(arena, "%s %s", min->exclusive ? "more than" : "at least", min->json));
        if (max->json)
            APPEND(arena, *phrases, arena_format(arena, "%s %s", max->exclusive ? "less than" : "at most", max->json));
    }
    if (type->number.multiple_of.json)
        APPEND(arena, *phrases, arena_format(arena, "a multiple of %s", type->number.multiple_of.json));
}

const char *describe_limits(struct arena *arena, const struct type *type)
{
    text_array phrases = {0};
    if (type->kind == PV_KIND_INTEGER || type->kind == PV_KIND_NUMBER)
        describe_number(arena, &phrases, type);
    if (type->string.format)
        APPEND(arena, phrases, type->string.format->wording);
    describe_count(arena, &phrases, type->string.length, "character");
    describe_count(arena, &phrases, type->string.bytes, "byte");
    describe_count(arena, &phrases, type->items, type->kind == PV_KIND_MAP ? "key" : "item");
    if (type->is_unique)
        APPEND(arena, phrases, "no item twice");
    if (type->string.pattern)
        APPEND(arena, phrases, arena_format(arena, "matches %s", type->string.pattern->automaton.base.name));
    return join(arena, phrases, ", ");
}

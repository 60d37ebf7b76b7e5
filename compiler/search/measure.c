/* What can be told of a type from all its parts. */
#include "compiler/search/search.h"

enum { LONGEST_NUMBER = sizeof "-0.000001234567890123456789", ESCAPE_BYTES = sizeof "\\u0000" - 1 };

struct gauge {
    struct arena *arena;
    struct map known; /* by type; a type that is being measured has no limit, since it holds itself */
};

/* Anything longer than a reply counts as having no limit, which keeps the sums from overflowing. */
static uint64_t capped(uint64_t bytes)
{
    return bytes < MOST_BYTES ? bytes : MOST_BYTES;
}

static uint64_t larger(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

static uint64_t quoted_bytes(const char *text)
{
    uint64_t bytes = 2;
    for (; *text; text++)
        bytes += (uint8_t)*text < ' ' || *text == '"' || *text == '\\' ? ESCAPE_BYTES : 1;
    return bytes;
}

static uint64_t gauge_type(struct gauge *gauge, const struct type *type);

/* With its key, and a colon or a comma after each. */
static uint64_t gauge_entry(struct gauge *gauge, const struct member *member)
{
    return (member->name ? quoted_bytes(member->name) + 1 : 0) +
           larger(gauge_type(gauge, member->type), member->nullable ? strlen("null") : 0) + 1;
}

static uint64_t measure(struct gauge *gauge, const struct type *type)
{
    uint64_t bytes = 0, characters = most_bytes_of(type);
    switch (type->kind) {
    case PV_KIND_STRING:
        return 2 + ESCAPE_BYTES * (characters < type->string.length.max ? characters : type->string.length.max);
    case PV_KIND_JSON:
        return type->string.bytes.max;
    case PV_KIND_CONST:
        return strlen(node_to_json(gauge->arena, type->constant));
    case PV_KIND_ENUM:
        EACH (choice, type->choices)
            bytes = larger(bytes, quoted_bytes(choice->text));
        return bytes;
    case PV_KIND_UNION:
        EACH (variant, type->variants)
            bytes = larger(bytes, gauge_entry(gauge, variant->wire));
        return bytes;
    default:
        EACH (member, type->members)
            bytes = capped(bytes + gauge_entry(gauge, *member));
        if (type->kind == PV_KIND_LIST || type->kind == PV_KIND_MAP)
            bytes *= type->items.max;
        return is_container(type) ? bytes + 2 : LONGEST_NUMBER;
    }
}

static uint64_t gauge_type(struct gauge *gauge, const struct type *type)
{
    uint64_t **known = (uint64_t **)map_place(gauge->arena, &gauge->known, &type->id, sizeof type->id);
    if (!*known) {
        *(*known = NEW(gauge->arena, uint64_t)) = MOST_BYTES;
        **known = capped(measure(gauge, type));
    }
    return **known;
}

uint64_t most_json_bytes(struct arena *arena, const struct type *type)
{
    uint64_t bytes = gauge_type(&(struct gauge){.arena = arena}, type);
    return bytes < MOST_BYTES ? bytes : UNBOUNDED_MEMORY;
}

static bool finds_part(struct arena *arena, struct map *met, const struct type *type, type_test *test)
{
    void **is_met = map_place(arena, met, &type->id, sizeof type->id);
    if (*is_met)
        return false;
    *is_met = met;
    member_array parts = stored_members(arena, type);
    EACH (part, parts)
        if (finds_part(arena, met, (*part)->type, test))
            return true;
    return test(type);
}

bool holds_type(struct arena *arena, const struct type *type, type_test *test)
{
    return finds_part(arena, &(struct map){0}, type, test);
}

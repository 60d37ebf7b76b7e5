#include "compiler/cli/footprint.h"

#include <inttypes.h>

enum progress { UNMET, OPEN, DONE };

struct search {
    struct arena *arena;
    const struct plan *plan;
    uint8_t *progress; /* by type */
    text_array findings;
};

static void note(struct search *search, struct span span, const char *path, const char *advice)
{
    APPEND(search->arena, search->findings,
           arena_format(search->arena, "%s:%" PRIu32 ":%" PRIu32 ": %s %s", span.source->path, span.line, span.column,
                        *path ? arena_format(search->arena, "`%s`", path) : "the root", advice));
}

/* NULL if the type's own size is bounded, whatever its parts need. */
static const char *missing_bound(const struct type *type)
{
    if (type->kind == PV_KIND_STRING || type->kind == PV_KIND_JSON) {
        if (most_bytes_of(type) != PV_UNBOUNDED)
            return NULL;
        return type->kind == PV_KIND_STRING ? "needs `max_length` or `max_bytes`" : "needs `max_bytes`";
    }
    bool has_items = type->kind == PV_KIND_LIST || type->kind == PV_KIND_MAP;
    return has_items && type->items.max == PV_UNBOUNDED ? "needs `max_items`" : NULL;
}

static const char *key_path(struct arena *arena, const char *path, const char *key)
{
    return arena_format(arena, "%s%s%s", path, *path ? "." : "", key);
}

static const char *part_path(struct arena *arena, const char *path, const struct type *type, size_t index)
{
    switch (type->kind) {
    case PV_KIND_LIST:
        return arena_format(arena, "%s[]", path);
    case PV_KIND_TUPLE:
        return arena_format(arena, "%s[%zu]", path, index);
    case PV_KIND_MAP:
        return key_path(arena, path, index ? "*" : "(keys)");
    default:
        return key_path(arena, path, type->members.items[index]->name);
    }
}

/* A type that is used twice needs its bound once, so it is named by its first path. */
static void find_unbounded(struct search *search, const struct member *member, const char *path)
{
    const struct type *type = member->type;
    if (search->progress[type->id] == OPEN)
        note(search, member->span, path, "is of a type that holds itself");
    if (search->progress[type->id] != UNMET || type_plan(search->plan, type)->worst_memory[WORD_64] != UNBOUNDED_MEMORY)
        return;
    search->progress[type->id] = OPEN;
    if (missing_bound(type))
        note(search, type->span.source ? type->span : member->span, path, missing_bound(type));
    for (size_t i = 0; i < type->members.count; i++)
        find_unbounded(search, type->members.items[i], part_path(search->arena, path, type, i));
    EACH (variant, type->variants)
        find_unbounded(search, variant->value, key_path(search->arena, path, variant->name));
    search->progress[type->id] = DONE;
}

static void print_row(FILE *stream, const char *what, uint64_t narrow, uint64_t wide)
{
    fprintf(stream, "  %-28s%10" PRIu64 "%10" PRIu64 "\n", what, narrow, wide);
}

static void print_line(FILE *stream, const char *indent, const char *text)
{
    fputs(indent, stream);
    print_safely(stream, text, strlen(text));
    fputc('\n', stream);
}

void print_footprint(FILE *stream, struct arena *arena, const struct plan *plan)
{
    const struct contract *contract = plan->contract;
    const struct extent *root = member_plan(plan, contract->root)->whole;
    const struct memory_plan *narrow = &plan->memory[WORD_32], *wide = &plan->memory[WORD_64];
    print_line(stream, "", arena_format(arena, "%s %s", contract->name, contract->version));
    fprintf(stream, "  %-28s%10s%10s\n", "bytes, at most", "32-bit", "64-bit");
    print_row(stream, "the struct", root[WORD_32].size, root[WORD_64].size);
    if (wide->worst != UNBOUNDED_MEMORY) {
        print_row(stream, "memory for any reply", narrow->worst, wide->worst);
        return;
    }
    print_row(stream, "memory for a byte of reply", narrow->per_byte, wide->per_byte);

    struct search search = {arena, plan, NEW_ARRAY(arena, uint8_t, contract->types.count), {0}};
    find_unbounded(&search, contract->root, "");
    fprintf(stream, "  %s_MEMORY is not defined, since the worst case is %s\n", plan->macro,
            search.findings.count ? "unbounded:" : "over 2 GiB");
    EACH (finding, search.findings)
        print_line(stream, "    ", *finding);
}

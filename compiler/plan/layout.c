/* Orders the declarations, and lays each one out as a C compiler would. */
#include "compiler/plan/plan.h"

enum { LARGEST_STRUCT = 16 << 20 };

struct layout {
    struct diagnostics *diags;
    struct plan *plan;
    bool *is_met, *is_placed; /* by type */
    bool is_too_large;
};

static const struct extent byte_extent = {1, 1}, enum_extent = {4, 4};

static struct extent pointers(enum word_size word, uint64_t count)
{
    uint64_t size = word == WORD_64 ? 8 : 4;
    return (struct extent){size * count, size};
}

static uint64_t aligned(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

/* Adds a member to a struct, and returns its offset. */
static uint32_t append_extent(struct extent *whole, struct extent part)
{
    uint64_t offset = aligned(whole->size, part.alignment);
    whole->size = offset + part.size;
    whole->alignment = part.alignment > whole->alignment ? part.alignment : whole->alignment;
    return (uint32_t)offset;
}

static struct extent finished(struct extent whole)
{
    return (struct extent){aligned(whole.size ? whole.size : 1, whole.alignment), whole.alignment};
}

static struct extent extent_of_slot(const struct plan *plan, const struct member *member, enum word_size word)
{
    const struct type_plan *planned = type_plan(plan, member->type);
    if (member_plan(plan, member)->is_boxed)
        return pointers(word, 1);
    return planned->c_type ? planned->extent[word] : (struct extent){0, 1};
}

static void append_member(const struct plan *plan, struct extent *whole, const struct member *member,
                          enum word_size word)
{
    struct member_plan *place = member_plan(plan, member), placed = *place;
    if (place->has_name)
        placed.has_offset = append_extent(whole, byte_extent);
    if (place->null_name)
        placed.null_offset = append_extent(whole, byte_extent);
    placed.offset = append_extent(whole, extent_of_slot(plan, member, word));
    if (word == HOST_WORD)
        *place = placed;
}

static struct extent extent_of_union(const struct plan *plan, const struct type *type, enum word_size word)
{
    struct extent whole = enum_extent, widest = byte_extent;
    EACH (variant, type->variants) {
        struct extent part = extent_of_slot(plan, variant->value, word);
        struct member_plan *place = member_plan(plan, variant->value);
        if (place->has_name)
            place->has_offset = append_extent(&whole, byte_extent);
        widest.size = part.size > widest.size ? part.size : widest.size;
        widest.alignment = part.alignment > widest.alignment ? part.alignment : widest.alignment;
    }
    uint32_t offset = append_extent(&whole, widest);
    EACH (variant, type->variants)
        if (word == HOST_WORD)
            member_plan(plan, variant->value)->offset = offset;
    return finished(whole);
}

static struct extent extent_of_type(const struct plan *plan, const struct type *type, enum word_size word)
{
    struct extent whole = {0, 1};
    switch (type->kind) {
    case PV_KIND_INTEGER:
    case PV_KIND_NUMBER:
        return (struct extent){type->number.c_type->size, type->number.c_type->size};
    case PV_KIND_BOOLEAN:
        return byte_extent;
    case PV_KIND_ENUM:
        return enum_extent;
    case PV_KIND_UNION:
        return extent_of_union(plan, type, word);
    case PV_KIND_OBJECT:
    case PV_KIND_TUPLE:
        EACH (member, type->members)
            append_member(plan, &whole, *member, word);
        return finished(whole);
    default:
        return pointers(word, 2);
    }
}

/* Declares a type after those that must be complete first. A pointer to a struct needs no declaration. */
static void place_type(struct layout *layout, const struct type *type)
{
    struct plan *plan = layout->plan;
    struct type_plan *planned = type_plan(plan, type);
    if (layout->is_placed[type->id] || !planned->c_type)
        return;
    layout->is_placed[type->id] = true;
    member_array members = stored_members(layout->diags->arena, type);
    EACH (member, members)
        if (!is_container((*member)->type) || (!has_items(type) && !member_plan(plan, *member)->is_boxed))
            place_type(layout, (*member)->type);
    for (enum word_size word = WORD_32; word < WORD_SIZES; word++)
        planned->extent[word] = extent_of_type(plan, type, word);
    if (planned->extent[WORD_64].size > LARGEST_STRUCT && !layout->is_too_large) {
        layout->is_too_large = true;
        diag_error(layout->diags, DIAG_TOO_BIG, type->span, "this type's struct is over the limit of %d MiB",
                   LARGEST_STRUCT >> 20);
    }
    if (is_container(type) || type->kind == PV_KIND_ENUM)
        APPEND(layout->diags->arena, plan->declared, type);
}

/* Parts come before wholes wherever they can, as a person would write them. */
static void meet_type(struct layout *layout, const struct type *type)
{
    if (layout->is_met[type->id])
        return;
    layout->is_met[type->id] = true;
    member_array members = stored_members(layout->diags->arena, type);
    EACH (member, members)
        meet_type(layout, (*member)->type);
    place_type(layout, type);
}

static void place_alone(const struct plan *plan, const struct member *member)
{
    for (enum word_size word = WORD_32; word < WORD_SIZES; word++) {
        struct extent whole = {0, 1};
        if (member_plan(plan, member)->key)
            append_member(plan, &whole, member_plan(plan, member)->key, word);
        append_member(plan, &whole, member, word);
        member_plan(plan, member)->whole[word] = finished(whole);
    }
}

void plan_layout(struct diagnostics *diags, struct plan *plan)
{
    const struct contract *contract = plan->contract;
    struct layout layout = {diags, plan, NEW_ARRAY(diags->arena, bool, contract->types.count),
                            NEW_ARRAY(diags->arena, bool, contract->types.count), false};
    EACH (definition, contract->definitions)
        meet_type(&layout, (*definition)->type);
    meet_type(&layout, contract->root->type);
    EACH (type, plan->declared)
        if (has_items(*type))
            place_alone(plan, item_of(*type));
    place_alone(plan, contract->root);
}

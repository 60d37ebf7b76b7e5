/* The most memory that a valid reply can need: in all, and for each of its bytes. */
#include "compiler/plan/plan.h"
#include "runtime/driver/driver.h"

/* A list may lose padding at both ends of the arena, and a box at one. A bare key in a json value gains two quotes. */
enum { LIST_PADDING = 2 * (PV_ALIGNMENT - 1), BOX_PADDING = PV_ALIGNMENT - 1, TEXT_GROWTH = 1, JSON_GROWTH = 3 };

/* Looking for repeats borrows a digest for each item, which with its comma is at least two bytes. */
enum { DIGEST_SIZE = 8, DIGEST_GROWTH = DIGEST_SIZE / 2 };

enum progress { UNMET, OPEN, DONE };

struct estimate {
    const struct plan *plan;
    enum word_size word;
    uint8_t *progress; /* by type */
    uint64_t *worst;
    uint64_t *variant_boxes; /* by type; 0 until worked out, and then one more than the size */
    uint64_t text_growth, struct_growth;
};

static uint64_t plus(uint64_t left, uint64_t right)
{
    return left > UNBOUNDED_MEMORY - right ? UNBOUNDED_MEMORY : left + right;
}

static uint64_t times(uint64_t size, uint32_t count)
{
    return count == PV_UNBOUNDED || (count && size > UNBOUNDED_MEMORY / count) ? UNBOUNDED_MEMORY : size * count;
}

static void raise_to(uint64_t *value, uint64_t least)
{
    *value = *value < least ? least : *value;
}

/* The fewest bytes of a reply that belong to this value and to no value inside it, however it is repaired. */
static uint64_t own_bytes(const struct member *member)
{
    const struct type *type = member->type;
    uint64_t bytes = is_container(type) && !is_untagged(type) ? 2 : 1;
    for (size_t i = 0; type->kind == PV_KIND_OBJECT && i < type->members.count; i++) {
        const struct member *field = type->members.items[i];
        if (!field->optional)
            bytes += (field->aliases.count ? 1 : strlen(field->name)) + 1;
    }
    return member->nullable && bytes > 4 ? 4 : bytes;
}

static uint64_t box_size(const struct estimate *estimate, const struct member *member)
{
    if (!member_plan(estimate->plan, member)->is_boxed)
        return 0;
    return type_plan(estimate->plan, member->type)->extent[estimate->word].size + BOX_PADDING;
}

/* An untagged union has no bytes of its own, so the same ones pay for it and for its variant's box. */
static uint64_t variant_boxes(struct estimate *estimate, const struct type *type)
{
    uint64_t *known = &estimate->variant_boxes[type->id];
    if (*known || !is_untagged(type))
        return *known ? *known - 1 : 0;
    uint64_t size = 0;
    EACH (variant, type->variants)
        raise_to(&size, box_size(estimate, variant->value) + variant_boxes(estimate, variant->value->type));
    *known = size + 1;
    return size;
}

static void note_cost(struct estimate *estimate, uint64_t size, const struct member *member)
{
    uint64_t bytes = own_bytes(member);
    raise_to(&estimate->struct_growth, (size + variant_boxes(estimate, member->type) + bytes - 1) / bytes);
}

static uint64_t worst_of_type(struct estimate *estimate, const struct type *type);

static uint64_t worst_of_member(struct estimate *estimate, const struct member *member)
{
    uint64_t box = box_size(estimate, member);
    if (box)
        note_cost(estimate, box, member);
    return plus(box, worst_of_type(estimate, member->type));
}

static uint64_t worst_of_items(struct estimate *estimate, const struct type *type)
{
    uint64_t size = member_plan(estimate->plan, item_of(type))->whole[estimate->word].size;
    note_cost(estimate, size + LIST_PADDING, item_of(type));
    EACH (member, type->members)
        size = plus(size, worst_of_member(estimate, *member));
    return plus(times(size, type->items.max), LIST_PADDING);
}

static uint64_t measure_type(struct estimate *estimate, const struct type *type)
{
    if (type->kind == PV_KIND_STRING || type->kind == PV_KIND_JSON) {
        raise_to(&estimate->text_growth, type->kind == PV_KIND_JSON ? JSON_GROWTH : TEXT_GROWTH);
        return plus(times(1, most_bytes_of(type)), 1);
    }
    if (has_items(type))
        return worst_of_items(estimate, type);
    uint64_t worst = 0;
    EACH (member, type->members)
        worst = plus(worst, worst_of_member(estimate, *member));
    EACH (variant, type->variants)
        raise_to(&worst, worst_of_member(estimate, variant->value));
    return worst;
}

static uint64_t worst_of_type(struct estimate *estimate, const struct type *type)
{
    if (estimate->progress[type->id] == UNMET) {
        estimate->progress[type->id] = OPEN;
        estimate->worst[type->id] = measure_type(estimate, type);
        estimate->progress[type->id] = DONE;
    }
    return estimate->progress[type->id] == DONE ? estimate->worst[type->id] : UNBOUNDED_MEMORY;
}

static struct estimate new_estimate(struct arena *arena, const struct plan *plan, enum word_size word)
{
    size_t count = plan->contract->types.count;
    return (struct estimate){.plan = plan,
                             .word = word,
                             .progress = NEW_ARRAY(arena, uint8_t, count),
                             .worst = NEW_ARRAY(arena, uint64_t, count),
                             .variant_boxes = NEW_ARRAY(arena, uint64_t, count),
                             .text_growth = TEXT_GROWTH};
}

/* The most that one test for repeats borrows. Lists in conditions are tested too, but maps only where stored. */
static uint64_t worst_borrowed(struct arena *arena, const struct plan *plan, bool *is_met, const struct type *type)
{
    uint64_t worst = 0;
    if (is_met[type->id])
        return 0;
    is_met[type->id] = true;
    if (type->is_unique || (type->kind == PV_KIND_MAP && type_plan(plan, type)->c_type))
        worst = plus(times(DIGEST_SIZE, type->items.max), PV_ALIGNMENT - 1);
    member_array parts = parts_read_by(arena, type);
    EACH (part, parts)
        raise_to(&worst, worst_borrowed(arena, plan, is_met, (*part)->type));
    return worst;
}

void plan_memory(struct arena *arena, struct plan *plan)
{
    const struct type *root = plan->contract->root->type;
    uint64_t borrowed = worst_borrowed(arena, plan, NEW_ARRAY(arena, bool, plan->contract->types.count), root);
    for (enum word_size word = WORD_32; word < WORD_SIZES; word++) {
        struct estimate estimate = new_estimate(arena, plan, word);
        uint64_t worst = plus(plus(worst_of_type(&estimate, root), borrowed), PV_SLACK);
        plan->memory[word].worst = worst > INT32_MAX ? UNBOUNDED_MEMORY : worst;
        plan->memory[word].per_byte = estimate.text_growth + estimate.struct_growth + (borrowed ? DIGEST_GROWTH : 0);
        EACH (type, plan->contract->types)
            type_plan(plan, *type)->worst_memory[word] = worst_of_type(&estimate, *type);
    }
}

/* The most memory that a valid reply can need: in all, and for each of its bytes. */
#include "compiler/plan/plan.h"
#include "runtime/driver/driver.h"

/* A list may lose padding at both ends of the arena, and a box at one. A bare key in a json value gains two quotes. */
enum { LIST_PADDING = 2 * (PV_ALIGNMENT - 1), BOX_PADDING = PV_ALIGNMENT - 1, TEXT_GROWTH = 1, JSON_GROWTH = 3 };

enum progress { UNMET, OPEN, DONE };

struct estimate {
    const struct plan *plan;
    enum word_size word;
    uint8_t *progress; /* by type */
    uint64_t *worst;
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
    uint64_t bytes = is_container(type) ? 2 : 1;
    for (size_t i = 0; type->kind == PV_KIND_OBJECT && i < type->members.count; i++) {
        const struct member *field = type->members.items[i];
        if (!field->optional)
            bytes += (field->aliases.count ? 1 : strlen(field->name)) + 1;
    }
    return member->nullable && bytes > 4 ? 4 : bytes;
}

static void note_cost(struct estimate *estimate, uint64_t size, uint64_t bytes)
{
    raise_to(&estimate->struct_growth, (size + bytes - 1) / bytes);
}

static uint64_t worst_of_type(struct estimate *estimate, const struct type *type);

static uint64_t worst_of_member(struct estimate *estimate, const struct member *member)
{
    uint64_t box = 0;
    if (member_plan(estimate->plan, member)->is_boxed) {
        box = type_plan(estimate->plan, member->type)->extent[estimate->word].size + BOX_PADDING;
        note_cost(estimate, box, own_bytes(member));
    }
    return plus(box, worst_of_type(estimate, member->type));
}

static uint64_t worst_of_list(struct estimate *estimate, const struct type *list)
{
    const struct member *item = list->members.items[0];
    uint64_t size = member_plan(estimate->plan, item)->whole[estimate->word].size;
    note_cost(estimate, size + LIST_PADDING, own_bytes(item));
    return plus(times(plus(size, worst_of_member(estimate, item)), list->items.max), LIST_PADDING);
}

static uint64_t measure_type(struct estimate *estimate, const struct type *type)
{
    if (type->kind == PV_KIND_STRING || type->kind == PV_KIND_JSON) {
        raise_to(&estimate->text_growth, type->kind == PV_KIND_JSON ? JSON_GROWTH : TEXT_GROWTH);
        return plus(times(1, most_bytes_of(type)), 1);
    }
    if (type->kind == PV_KIND_LIST)
        return worst_of_list(estimate, type);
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
    return (struct estimate){plan,        word, NEW_ARRAY(arena, uint8_t, count), NEW_ARRAY(arena, uint64_t, count),
                             TEXT_GROWTH, 0};
}

void plan_memory(struct arena *arena, struct plan *plan)
{
    for (enum word_size word = WORD_32; word < WORD_SIZES; word++) {
        struct estimate estimate = new_estimate(arena, plan, word);
        uint64_t worst = plus(worst_of_type(&estimate, plan->contract->root->type), PV_SLACK);
        plan->memory[word].worst = worst > INT32_MAX ? UNBOUNDED_MEMORY : worst;
        plan->memory[word].per_byte = estimate.text_growth + estimate.struct_growth;
        EACH (type, plan->contract->types)
            type_plan(plan, *type)->worst_memory[word] = worst_of_type(&estimate, *type);
    }
}

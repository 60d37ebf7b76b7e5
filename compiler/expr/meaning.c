#include "compiler/expr/meaning.h"

struct meaning computed(enum sort sort)
{
    return (struct meaning){.sort = sort, .may_be_null = sort == SORT_NULL, .is_computed = sort > SORT_NULL};
}

bool is_numeric(enum sort sort)
{
    return sort >= SORT_INT && sort <= SORT_DOUBLE;
}

bool is_scalar(enum sort sort)
{
    return sort <= SORT_MIXED;
}

const char *sort_noun(enum sort sort)
{
    static const char *const nouns[] = {"a mistake",
                                        "an item of an empty list",
                                        "null",
                                        "a bool",
                                        "an int",
                                        "a uint",
                                        "a double",
                                        "a string",
                                        "a value of mixed types",
                                        "a list",
                                        "a map",
                                        "an object",
                                        "a value of no single type"};
    return nouns[sort];
}

static enum sort sort_of(const struct type *type)
{
    switch (type->kind) {
    case PV_KIND_STRING:
    case PV_KIND_ENUM:
        return SORT_STRING;
    case PV_KIND_INTEGER:
        return type->number.c_type->is_unsigned && type->number.c_type->size == 8 ? SORT_UINT : SORT_INT;
    case PV_KIND_NUMBER:
        return SORT_DOUBLE;
    case PV_KIND_BOOLEAN:
        return SORT_BOOL;
    case PV_KIND_CONST:
        if (type->shape)
            return is_container(type->shape) ? SORT_OPAQUE : sort_of(type->shape);
        return type->constant->kind == NODE_NULL ? SORT_NULL : SORT_BOOL;
    case PV_KIND_OBJECT:
        return SORT_OBJECT;
    case PV_KIND_LIST:
    case PV_KIND_TUPLE:
        return SORT_LIST;
    case PV_KIND_MAP:
        return SORT_MAP;
    default:
        return SORT_OPAQUE;
    }
}

static enum sort either_sort(enum sort left, enum sort right)
{
    enum sort low = left < right ? left : right, high = left < right ? right : left;
    if (low == SORT_WRONG)
        return low;
    if (low == high || low <= SORT_NULL)
        return high;
    return is_scalar(high) ? SORT_MIXED : SORT_OPAQUE;
}

/* Gathers what any of several values may be. */
struct gathering {
    struct arena *arena;
    struct meaning sum;
    struct map seen; /* types */
};

static struct gathering new_gathering(struct arena *arena)
{
    return (struct gathering){arena, computed(SORT_NOTHING), {0}};
}

static void gather_member(struct gathering *gathering, const struct member *member);

static void gather_type(struct gathering *gathering, const struct type *type)
{
    void **seen = map_place(gathering->arena, &gathering->seen, &type->id, sizeof type->id);
    if (*seen)
        return;
    *seen = gathering;
    EACH (variant, type->variants)
        gather_member(gathering, variant->wire);
    if (type->kind == PV_KIND_UNION)
        return;
    gathering->sum.sort = either_sort(gathering->sum.sort, sort_of(type));
    gathering->sum.may_be_null |= sort_of(type) == SORT_NULL;
    if (sort_of(type) != SORT_NULL)
        APPEND(gathering->arena, gathering->sum.types, type);
}

static void gather_member(struct gathering *gathering, const struct member *member)
{
    gathering->sum.may_be_null |= member->nullable;
    gather_type(gathering, member->type);
}

static void gather_meaning(struct gathering *gathering, struct meaning part)
{
    struct meaning *sum = &gathering->sum;
    EACH (type, part.types)
        gather_type(gathering, *type);
    sum->sort = either_sort(sum->sort, part.sort);
    sum->may_be_null |= part.may_be_null;
    sum->is_computed |= part.is_computed;
    if (part.item) {
        struct meaning *item = NEW(gathering->arena, struct meaning);
        *item = sum->item ? either(gathering->arena, *sum->item, *part.item) : *part.item;
        sum->item = item;
    }
}

struct meaning meaning_of_type(struct arena *arena, const struct type *type)
{
    struct gathering gathering = new_gathering(arena);
    gather_type(&gathering, type);
    return gathering.sum;
}

struct meaning meaning_of_member(struct arena *arena, const struct member *member)
{
    struct gathering gathering = new_gathering(arena);
    gather_member(&gathering, member);
    return gathering.sum;
}

struct meaning either(struct arena *arena, struct meaning left, struct meaning right)
{
    struct gathering gathering = new_gathering(arena);
    gather_meaning(&gathering, left);
    gather_meaning(&gathering, right);
    return gathering.sum;
}

struct meaning meaning_of_items(struct arena *arena, struct meaning whole)
{
    struct gathering gathering = new_gathering(arena);
    if (whole.item)
        gather_meaning(&gathering, *whole.item);
    EACH (type, whole.types)
        for (size_t i = 0; i < ((*type)->kind == PV_KIND_MAP ? 1 : (*type)->members.count); i++)
            gather_member(&gathering, (*type)->members.items[i]);
    return gathering.sum;
}

struct meaning meaning_of_entry(struct arena *arena, struct meaning whole, const char *name)
{
    struct gathering gathering = new_gathering(arena);
    EACH (type, whole.types) {
        const struct member *entry = whole.sort == SORT_MAP ? item_of(*type) : find_field(*type, name);
        if (entry)
            gather_member(&gathering, entry);
    }
    return gathering.sum;
}

text_array field_names(struct arena *arena, struct meaning object)
{
    text_array names = {0};
    struct map seen = {0};
    EACH (type, object.types)
        EACH (field, (*type)->members)
            if (!map_add(arena, &seen, (*field)->name, *field))
                APPEND(arena, names, (*field)->name);
    return names;
}

text_array known_values(struct arena *arena, struct meaning scalar)
{
    text_array values = {0};
    EACH (each, scalar.types) {
        const struct type *type = (*each)->shape ? (*each)->shape : *each;
        if (scalar.is_computed || !type->choices.count)
            return (text_array){0};
        EACH (choice, type->choices)
            APPEND(arena, values, choice->text);
    }
    return values;
}

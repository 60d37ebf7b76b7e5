/* Splits a shape by JSON type, and by the branches of an `anyOf` or `oneOf` where those make a useful union. */
#include "compiler/schema/shape.h"

enum { DEEPEST_DIFFERENCE = 3 };

static void add_all(struct graph *graph, shape_array *shapes, shape_array more)
{
    if (!count_work(graph, more.count * 4))
        return;
    EACH (shape, more)
        APPEND(graph->arena, *shapes, *shape);
}

static bool is_tag_of_all(struct graph *graph, shape_array objects, const struct node *key, bool must_be_required)
{
    struct map seen = {0};
    EACH (object, objects) {
        const struct limits *limits = limits_of(graph, *object);
        const struct property *tag = find_property_named(&limits->properties, key->text);
        if ((*object)->kinds != KIND_OBJECT || limits->is_listed || !tag ||
            (must_be_required && !find_property_named(&limits->required, key->text)))
            return false;
        const struct limits *names = limits_of(graph, shape_of(graph, tag->schema));
        if (!names->values.count || !count_work(graph, names->values.count * 20))
            return false;
        EACH (name, names->values)
            if (name->node->kind != NODE_STRING || map_add(graph->arena, &seen, name->node->text, graph))
                return false;
    }
    return true;
}

const struct node *find_tag(struct graph *graph, shape_array objects, const char *preferred, bool must_be_required)
{
    const struct node *found = NULL;
    if (!objects.count)
        return NULL;
    EACH (property, limits_of(graph, objects.items[0])->properties.list) {
        const struct node *key = (*property)->key;
        if ((!found || (preferred && strcmp(key->text, preferred) == 0)) &&
            is_tag_of_all(graph, objects, key, must_be_required))
            found = key;
    }
    return found;
}

static bool are_disjoint(struct graph *graph, struct shape *first, struct shape *second, size_t depth)
{
    struct shape *common = common_shape(graph, first, second);
    if (is_empty_shape(graph, common))
        return true;
    if (common->kinds != KIND_OBJECT || depth == DEEPEST_DIFFERENCE)
        return false;
    EACH (required, common->limits->required.list)
        if (are_disjoint(graph, shape_of(graph, field_of(graph, first, (*required)->key)),
                         shape_of(graph, field_of(graph, second, (*required)->key)), depth + 1))
            return true;
    return false;
}

static bool are_all_listed(struct graph *graph, shape_array shapes)
{
    EACH (shape, shapes)
        if (!limits_of(graph, *shape)->is_listed)
            return false;
    return true;
}

static bool have_distinct_values(struct graph *graph, shape_array lists)
{
    struct map seen = {0};
    EACH (list, lists)
        EACH (value, (*list)->limits->values)
            if (map_add(graph->arena, &seen, canonical_text(graph->arena, value->node), graph))
                return false;
    return true;
}

static bool have_distinct_kinds(shape_array shapes)
{
    unsigned seen = 0;
    EACH (shape, shapes) {
        if (seen & (*shape)->kinds)
            return false;
        seen |= (*shape)->kinds;
    }
    return true;
}

static bool are_all_disjoint(struct graph *graph, shape_array shapes)
{
    for (size_t i = 0; i < shapes.count; i++)
        for (size_t j = 0; j < i; j++)
            if (shapes.count > MOST_PAIRED || !are_disjoint(graph, shapes.items[i], shapes.items[j], 0))
                return false;
    return true;
}

static bool has_parts(struct graph *graph, struct shape *shape)
{
    const struct limits *limits = limits_of(graph, shape);
    return limits->properties.list.count || limits->patterns.list.count || limits->prefix.count ||
           !allows_anything(shape_of(graph, limits->rest)) || !allows_anything(shape_of(graph, limits->additional));
}

/* Branches that only narrow one struct or scalar are better left as a condition on it. */
static bool makes_union(struct graph *graph, struct shape *rest, const struct schema *choice, shape_array branches,
                        bool is_only_choice)
{
    if (branches.count < 2 || have_distinct_kinds(branches) || find_tag(graph, branches, NULL, true))
        return true;
    if (are_all_listed(graph, branches))
        return choice->kind == SCHEMA_ANY || have_distinct_values(graph, branches);
    if (!is_only_choice || has_parts(graph, rest) || single_kind(rest->kinds) & (KIND_STRING | KIND_NUMBER))
        return false;
    return choice->kind == SCHEMA_ANY || are_all_disjoint(graph, branches);
}

/* Makes one list of all that are lists of values. */
static shape_array with_one_list(struct graph *graph, shape_array shapes, const struct place *place)
{
    shape_array result = {0};
    value_array values = {0};
    size_t lists = 0, first = 0;
    EACH (shape, shapes) {
        bool is_listed = limits_of(graph, *shape)->is_listed;
        first = lists ? first : result.count;
        if (!is_listed || !lists++)
            APPEND(graph->arena, result, *shape);
        EACH (value, (*shape)->limits->values)
            APPEND(graph->arena, values, *value);
    }
    if (lists > 1)
        result.items[first] = shape_of(graph, new_listing(graph, place, values));
    return result;
}

static bool split_by_choice(struct graph *graph, struct shape *shape, const struct schema *choice, bool is_only_choice,
                            shape_array *variants)
{
    struct shape *rest = without_leaf(graph, shape, choice);
    shape_array branches = {0};
    EACH (part, choice->parts) {
        struct shape *branch = common_shape(graph, rest, shape_of(graph, *part));
        /* With several choices, looking into each one's branches would try every combination of them. */
        if (is_only_choice)
            add_all(graph, &branches, variants_of(graph, branch));
        else if (!is_empty_shape(graph, branch))
            APPEND(graph->arena, branches, branch);
    }
    if (!makes_union(graph, rest, choice, branches, is_only_choice))
        return false;
    EACH (branch, branches)
        add_all(graph, variants, variants_of(graph, *branch));
    *variants = with_one_list(graph, *variants, choice->place);
    return true;
}

static bool split_by_any_choice(struct graph *graph, struct shape *shape, shape_array *variants)
{
    size_t count = 0;
    EACH (leaf, shape->leaves)
        count += is_choice(*leaf);
    EACH (leaf, shape->leaves)
        if (is_choice(*leaf) && count_work(graph, 1) && split_by_choice(graph, shape, *leaf, count == 1, variants))
            return true;
    return false;
}

/* Keywords with no `type` leave other values free. Lists and objects that they describe still get C types. */
static void split_open(struct graph *graph, struct shape *shape, shape_array *variants)
{
    unsigned others = KIND_ANY;
    for (unsigned kind = KIND_OBJECT; kind >= KIND_LIST; kind /= 2) {
        shape_array containers = variants_of(graph, of_kinds(graph, shape, kind));
        bool is_described = containers.count > 1;
        EACH (container, containers)
            is_described |= has_parts(graph, *container) || find_choice_of_structs(graph, *container);
        if (is_described) {
            add_all(graph, variants, containers);
            others ^= kind;
        }
    }
    APPEND(graph->arena, *variants, of_kinds(graph, shape, others));
}

static void split(struct graph *graph, struct shape *shape, shape_array *variants)
{
    static const unsigned kinds[] = {KIND_STRING, KIND_NUMBER, KIND_BOOLEAN, KIND_LIST, KIND_OBJECT, KIND_NULL};
    if (is_empty_shape(graph, shape))
        return;
    if (is_open(shape) && !shape->limits->is_listed)
        split_open(graph, shape, variants);
    else if (!shape->limits->is_listed && split_by_any_choice(graph, shape, variants))
        return;
    else if (shape->limits->is_listed || single_kind(shape->kinds))
        APPEND(graph->arena, *variants, shape);
    else
        for (size_t i = 0; i < COUNT(kinds); i++)
            add_all(graph, variants, variants_of(graph, of_kinds(graph, shape, kinds[i])));
}

shape_array variants_of(struct graph *graph, struct shape *shape)
{
    if (!shape->is_split && go_deeper(graph)) {
        shape_array variants = {0};
        split(graph, shape, &variants);
        uint32_t mark = ++graph->mark;
        EACH (variant, variants) {
            if ((*variant)->mark != mark)
                APPEND(graph->arena, shape->variants, *variant);
            (*variant)->mark = mark;
        }
        shape->is_split = true;
        graph->depth--;
    }
    return shape->variants;
}

const struct schema *find_choice_of_structs(struct graph *graph, struct shape *shape)
{
    const struct schema *choice = NULL;
    if (shape->kinds != KIND_OBJECT || has_parts(graph, shape))
        return NULL;
    EACH (leaf, shape->leaves) {
        if (is_choice(*leaf) && choice)
            return NULL;
        choice = is_choice(*leaf) ? *leaf : choice;
    }
    for (size_t i = 0; choice && i < choice->parts.count; i++) {
        struct shape *branch = of_kinds(graph, shape_of(graph, choice->parts.items[i]), KIND_OBJECT);
        if (branch->kinds && !limits_of(graph, branch)->properties.list.count)
            return NULL;
    }
    return choice;
}

#include "compiler/schema/shape.h"

#include <stdlib.h>

static void survey_choice(struct schema *schema)
{
    unsigned may_twice = 0, must_twice = 0;
    EACH (part, schema->parts) {
        may_twice |= schema->may & (*part)->may;
        must_twice |= schema->must & (*part)->must;
        schema->may |= (*part)->may;
        schema->must |= (*part)->must;
    }
    if (schema->kind == SCHEMA_ONE) {
        schema->may &= ~must_twice;
        schema->must &= ~may_twice;
    }
}

static void survey_conjunction(struct schema *schema)
{
    schema->may = schema->must = KIND_ANY;
    EACH (part, schema->parts) {
        schema->may &= (*part)->may;
        schema->must &= (*part)->must;
    }
    if (schema->kind == SCHEMA_DEPENDENT) {
        schema->may = KIND_ANY;
        schema->must |= KIND_ANY ^ KIND_OBJECT;
    }
}

/* Finds what can be said of a value from its kind alone. */
static void survey(struct schema *schema)
{
    struct schema **parts = schema->parts.items;
    if (schema->is_surveyed)
        return;
    schema->is_surveyed = true;
    for (size_t i = 0; schema->kind != SCHEMA_CONTAINS && i < schema->parts.count; i++)
        survey(parts[i]);
    switch (schema->kind) {
    case SCHEMA_LIMITS:
        schema->may = schema->limits->kinds;
        schema->must = schema->may & ~schema->limits->concerns;
        break;
    case SCHEMA_ALL:
    case SCHEMA_DEPENDENT:
        survey_conjunction(schema);
        break;
    case SCHEMA_ANY:
    case SCHEMA_ONE:
        survey_choice(schema);
        break;
    case SCHEMA_NOT:
        schema->may = KIND_ANY ^ parts[0]->must;
        schema->must = KIND_ANY ^ parts[0]->may;
        break;
    case SCHEMA_IF:
        schema->may = (parts[0]->may & parts[1]->may) | (~parts[0]->must & parts[2]->may);
        schema->must = (~parts[0]->may | parts[1]->must) & (parts[0]->must | parts[2]->must) & KIND_ANY;
        break;
    case SCHEMA_CONTAINS:
        schema->must = KIND_ANY ^ KIND_LIST;
        schema->may = schema->count.min > schema->count.max ? schema->must : KIND_ANY;
        break;
    }
}

static int compare_ids(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

struct shape *intern_shape(struct graph *graph, unsigned kinds, schema_array leaves)
{
    schema_array kept = {0};
    uint32_t *key = NEW_ARRAY(graph->arena, uint32_t, leaves.count + 1), mark = ++graph->mark;
    count_work(graph, 4 + leaves.count * 4);
    EACH (leaf, leaves)
        kinds &= (*leaf)->may;
    EACH (leaf, leaves) {
        if (kinds & ~(*leaf)->must && (*leaf)->mark != mark) {
            APPEND(graph->arena, kept, *leaf);
            key[kept.count] = (*leaf)->id;
        }
        (*leaf)->mark = mark;
    }
    key[0] = kinds;
    qsort(key + 1, kept.count, sizeof *key, compare_ids);
    void **known = map_place(graph->arena, &graph->shapes, key, (kept.count + 1) * sizeof *key);
    if (!*known) {
        *(struct shape *)(*known = NEW(graph->arena, struct shape)) = (struct shape){.kinds = kinds, .leaves = kept};
        count_work(graph, 20);
    }
    return *known;
}

struct shape *shape_of(struct graph *graph, struct schema *schema)
{
    schema_array leaves = {0};
    unsigned kinds = KIND_ANY;
    if (schema && schema->shape)
        return schema->shape;
    if (!schema || !go_deeper(graph))
        return intern_shape(graph, kinds, leaves);
    if (schema->kind != SCHEMA_ALL) {
        survey(schema);
        APPEND(graph->arena, leaves, schema);
    }
    for (size_t i = 0; schema->kind == SCHEMA_ALL && i < schema->parts.count; i++) {
        const struct shape *part = shape_of(graph, schema->parts.items[i]);
        kinds &= part->kinds;
        EACH (leaf, part->leaves)
            APPEND(graph->arena, leaves, *leaf);
    }
    graph->depth--;
    return schema->shape = intern_shape(graph, kinds, leaves);
}

struct shape *of_kinds(struct graph *graph, const struct shape *shape, unsigned kinds)
{
    return intern_shape(graph, shape->kinds & kinds, shape->leaves);
}

struct shape *common_shape(struct graph *graph, const struct shape *first, const struct shape *second)
{
    schema_array leaves = {0};
    EACH (leaf, first->leaves)
        APPEND(graph->arena, leaves, *leaf);
    EACH (leaf, second->leaves)
        APPEND(graph->arena, leaves, *leaf);
    return intern_shape(graph, first->kinds & second->kinds, leaves);
}

struct shape *without_leaf(struct graph *graph, const struct shape *shape, const struct schema *leaf)
{
    schema_array leaves = {0};
    EACH (other, shape->leaves)
        if (*other != leaf)
            APPEND(graph->arena, leaves, *other);
    return intern_shape(graph, shape->kinds, leaves);
}

bool allows_anything(const struct shape *shape)
{
    return shape->kinds == KIND_ANY && !shape->leaves.count;
}

bool is_choice(const struct schema *leaf)
{
    return (leaf->kind == SCHEMA_ANY || leaf->kind == SCHEMA_ONE) && !leaf->is_only_check;
}

bool is_open(const struct shape *shape)
{
    return (shape->kinds | KIND_NULL | KIND_FRACTION) == KIND_ANY;
}

unsigned single_kind(unsigned kinds)
{
    return kinds && !(kinds & ~(unsigned)KIND_NUMBER) ? KIND_NUMBER : kinds & (kinds - 1) ? 0 : kinds;
}

bool shape_accepts(struct graph *graph, const struct shape *shape, const struct node *value)
{
    EACH (leaf, shape->leaves)
        if (!schema_accepts(graph, *leaf, value))
            return false;
    return shape->kinds & kind_of_value(value);
}

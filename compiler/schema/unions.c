/* Unions, with a tag where the variants have one. */
#include "compiler/schema/writer.h"

static bool has_leaf(const struct shape *shape, const struct schema *leaf)
{
    EACH (other, shape->leaves)
        if (*other == leaf)
            return true;
    return false;
}

/* An annotation on the branch that the variant came from. */
static const struct node *text_of_branch(struct writer *writer, const struct shape *variant, const char *keyword)
{
    EACH (leaf, variant->leaves) {
        const struct node *text = text_under((*leaf)->place->node, keyword);
        if (text && !has_leaf(writer->form->shape, *leaf))
            return text;
    }
    return NULL;
}

static const char *discriminator_of(const struct shape *shape)
{
    EACH (leaf, shape->leaves)
        if ((*leaf)->discriminator)
            return (*leaf)->discriminator;
    return NULL;
}

static value_array names_under(struct graph *graph, const struct shape *object, const struct node *tag)
{
    return limits_of(graph, shape_of(graph, find_property_named(&object->limits->properties, tag->text)->schema))
        ->values;
}

static const char *name_of_kind(const struct shape *variant)
{
    const struct limits *limits = variant->limits;
    if (limits->is_listed)
        return limits->values.count == 1 && limits->values.items[0].node->length ? limits->values.items[0].node->text
                                                                                 : "choice";
    switch (single_kind(variant->kinds)) {
    case KIND_BOOLEAN:
        return "boolean";
    case KIND_NUMBER:
        return variant->kinds == KIND_INTEGER ? "integer" : "number";
    case KIND_STRING:
        return "string";
    case KIND_LIST:
        return "list";
    case KIND_OBJECT:
        return "object";
    default:
        return "other";
    }
}

static bool is_required_by_others(shape_array objects, const struct shape *object, const char *key)
{
    EACH (other, objects)
        if (*other != object && find_property_named(&(*other)->limits->required, key))
            return true;
    return false;
}

static const char *name_of_variant(struct writer *writer, const struct shape *variant, shape_array objects,
                                   const struct node *tag)
{
    const struct node *title = text_of_branch(writer, variant, "title");
    bool is_one_of_many = variant->kinds == KIND_OBJECT && !variant->limits->is_listed && objects.count > 1;
    if (is_one_of_many && tag)
        return names_under(writer->graph, variant, tag).items[0].node->text;
    if (variant->definition && variant->definition != writer->form->shape->definition)
        return variant->definition->name;
    if (title)
        return title->text;
    EACH (required, variant->limits->required.list)
        if (is_one_of_many && objects.count <= MOST_PAIRED &&
            !is_required_by_others(objects, variant, (*required)->key->text))
            return (*required)->key->text;
    return name_of_kind(variant);
}

static void put_variant(struct writer *writer, struct node *variants, const char *name, struct shape *variant)
{
    struct node *node = use_variant(writer, variant, writer->form->purpose);
    const struct node *description = text_of_branch(writer, variant, "description");
    if (description && writer->form->purpose != FOR_CHECKING)
        put_node(writer, node, "description", description);
    put_node(writer, variants, unused_key(writer, variants, name), node);
}

/* An object that takes several names under the tag becomes a variant for each. */
static void put_tagged(struct writer *writer, struct node *variants, struct shape *object, const struct node *tag)
{
    struct graph *graph = writer->graph;
    value_array names = names_under(graph, object, tag);
    EACH (name, names) {
        struct shape *variant = object;
        if (names.count > 1) {
            struct schema *only = new_listing(graph, object->leaves.items[0]->place, (value_array){name, 1});
            variant = common_shape(graph, object, shape_of(graph, with_property(graph, tag, only)));
        }
        put_variant(writer, variants, name->node->text, variant);
        last_use(writer)->tag = tag->text;
    }
}

/* The first variant that fits is taken, and passes over keys that it does not know. So that those are as few as can be,
 * an object that requires more is tried earlier. */
static shape_array in_trial_order(struct writer *writer, shape_array variants)
{
    shape_array ordered = {0};
    EACH (variant, variants) {
        size_t place = ordered.count, required = limits_of(writer->graph, *variant)->required.list.count;
        for (size_t i = place; variants.count <= MOST_PAIRED && i--;) {
            const struct limits *earlier = ordered.items[i]->limits;
            if (earlier->kinds == KIND_OBJECT && !earlier->additional && earlier->required.list.count < required)
                place = i;
        }
        APPEND(writer->arena, ordered, *variant);
        memmove((void *)(ordered.items + place + 1), (void *)(ordered.items + place),
                (ordered.count - 1 - place) * sizeof(struct shape *));
        ordered.items[place] = *variant;
    }
    return ordered;
}

void write_union(struct writer *writer, shape_array variants)
{
    struct form *form = writer->form;
    struct node *entries = make_node(writer, NODE_MAP);
    const char *discriminator = discriminator_of(form->shape);
    const struct node *tag = find_tag(writer->graph, variants, discriminator, true);
    if (tag) {
        put_node(writer, form->body, "tag", make_text(writer, tag->text));
        EACH (variant, variants)
            put_tagged(writer, entries, *variant, tag);
    } else {
        shape_array objects = {0};
        text_array names = {0};
        variants = in_trial_order(writer, variants);
        EACH (variant, variants)
            if ((*variant)->kinds == KIND_OBJECT && !(*variant)->limits->is_listed)
                APPEND(writer->arena, objects, *variant);
        tag = find_tag(writer->graph, objects, discriminator, false);
        EACH (variant, variants) {
            APPEND(writer->arena, names, name_of_variant(writer, *variant, objects, tag));
            put_variant(writer, entries, names.items[names.count - 1], *variant);
        }
        form->name = join(writer->arena, names, "_or_");
    }
    put_node(writer, form->body, "union", entries);
}

/* Stores the first that fits, and asks as a condition that it is the only one. */
void write_overlapping(struct writer *writer, const struct schema *choice)
{
    struct graph *graph = writer->graph;
    struct shape *rest = without_leaf(graph, writer->form->shape, choice);
    shape_array variants = {0};
    EACH (part, choice->parts) {
        shape_array more = variants_of(graph, common_shape(graph, rest, shape_of(graph, *part)));
        EACH (variant, more)
            APPEND(writer->arena, variants, *variant);
    }
    write_union(writer, variants);
    put_conditions(writer, writer->form->body,
                   intern_shape(graph, KIND_OBJECT, (schema_array){(struct schema **)&choice, 1}));
}

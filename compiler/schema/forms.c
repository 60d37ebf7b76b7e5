/* Chooses each shape's type, writes it once, and decides which types get names. */
#include "compiler/load/loader.h"
#include "compiler/schema/writer.h"

static void write_variant(struct writer *writer)
{
    struct form *form = writer->form;
    unsigned kind = single_kind(form->shape->kinds);
    const struct schema *choice =
        form->purpose == FOR_CHECKING ? NULL : find_choice_of_structs(writer->graph, form->shape);
    if (!form->shape->kinds) {
        put_text(writer, form->body, "type", "never");
        form->is_impossible = true;
    } else if (limits_of(writer->graph, form->shape)->is_listed) {
        write_values(writer);
        return;
    } else if (kind == KIND_NULL) {
        put_node(writer, form->body, "const", make_literal(writer, NODE_NULL, "null"));
    } else if (kind == KIND_BOOLEAN) {
        put_text(writer, form->body, "type", "boolean");
    } else if (choice) {
        write_overlapping(writer, choice);
        return;
    } else {
        (kind == KIND_STRING   ? write_string
         : kind == KIND_NUMBER ? write_number
         : kind == KIND_LIST   ? write_list
         : kind == KIND_OBJECT ? write_object
                               : write_json)(writer);
    }
    put_conditions(writer, form->body, form->shape);
}

static void write_form(struct writer *writer, struct form *form, bool is_union)
{
    struct form *outer = writer->form;
    struct span outer_span = writer->span;
    if (!go_deeper(writer->graph))
        return;
    writer->form = form;
    if (form->shape->leaves.count)
        writer->span = form->shape->leaves.items[0]->place->node->span;
    form->body->span = writer->span;
    if (is_union)
        write_union(writer, variants_of(writer->graph, form->shape));
    else
        write_variant(writer);
    writer->form = outer;
    writer->span = outer_span;
    writer->graph->depth--;
}

static struct node *use_form(struct writer *writer, struct shape *shape, enum purpose purpose, bool is_union)
{
    /* A definition serves its uses in conditions too. */
    purpose = purpose == FOR_CHECKING && shape->definition ? FOR_STORING : purpose;
    uintptr_t key[] = {(uintptr_t)shape, purpose, is_union};
    void **known = map_place(writer->arena, &writer->known, key, sizeof key);
    struct form *form = *known;
    if (form) {
        form->is_recursive |= !form->is_finished;
    } else {
        *known = form = NEW(writer->arena, struct form);
        *form = (struct form){.shape = shape, .purpose = purpose, .body = make_node(writer, NODE_MAP)};
        write_form(writer, form, is_union);
        form->is_finished = true;
        APPEND(writer->arena, writer->forms, form);
    }
    struct node *node = make_node(writer, NODE_MAP);
    node->span = shape->leaves.count ? form->body->span : writer->span;
    form->uses++;
    if (writer->form) {
        writer->form->parts++;
        writer->form->holds_recursion |= form->is_recursive || form->holds_recursion;
    }
    APPEND(writer->arena, writer->uses, {node, form, NULL});
    return node;
}

struct use *last_use(const struct writer *writer)
{
    return &writer->uses.items[writer->uses.count - 1];
}

struct node *use_variant(struct writer *writer, struct shape *variant, enum purpose purpose)
{
    return use_form(writer, variant, purpose, false);
}

/* What is left of a definition, once null or a choice of one is gone, keeps its name. */
static struct shape *heir_of(const struct shape *shape, struct shape *rest)
{
    if (!rest->definition && rest->leaves.count)
        rest->definition = shape->definition;
    return rest;
}

struct node *use_shape(struct writer *writer, struct shape *shape, enum purpose purpose)
{
    struct graph *graph = writer->graph;
    bool takes_any_kind = is_open(shape) && !limits_of(graph, shape)->is_listed;
    bool is_nullable = shape->kinds & KIND_NULL && !takes_any_kind;
    if (takes_any_kind && purpose == FOR_CHECKING && !shape->definition)
        return use_variant(writer, shape, purpose);
    if (is_nullable)
        shape = heir_of(shape, of_kinds(graph, shape, KIND_ANY ^ KIND_NULL));
    shape_array variants = variants_of(graph, shape);
    if (!variants.count)
        return use_variant(writer, intern_shape(graph, is_nullable ? KIND_NULL : 0, (schema_array){0}), purpose);
    struct node *node = variants.count == 1 ? use_variant(writer, heir_of(shape, variants.items[0]), purpose)
                                            : use_form(writer, shape, purpose, true);
    if (is_nullable)
        put_flag(writer, node, "nullable");
    return node;
}

struct node *use_schema(struct writer *writer, struct schema *schema, enum purpose purpose)
{
    struct node *node = use_shape(writer, shape_of(writer->graph, schema), purpose);
    const struct node *description = purpose == FOR_CHECKING ? NULL : description_of(writer->graph, schema);
    if (description)
        put_node(writer, node, "description", description);
    return node;
}

static const struct node *own_description(const struct form *form)
{
    return form->shape->definition ? form->shape->definition->description : NULL;
}

static bool deserves_name(const struct form *form)
{
    const struct limits *limits = form->shape->limits;
    if (!form->shape->leaves.count && !form->name)
        return false;
    return form->is_recursive || form->shape->definition ||
           (form->uses > 1 && (form->parts > 1 || (limits && limits->values.count > 1)));
}

static void name_form(struct writer *writer, struct form *form, struct node *names)
{
    const struct shape *shape = form->shape;
    const char *name = shape->definition     ? shape->definition->name
                       : shape->leaves.count ? name_of_place(writer->graph, shape->leaves.items[0]->place)
                                             : form->name;
    if (!name || !*name || is_builtin_type(name))
        name = arena_format(writer->arena, "%s_value", name ? name : "any");
    form->name = unused_key(writer, names, name);
    form->is_named = true;
    put_node(writer, names, form->name, names);
}

/* Under a tag, a variant that stands in place need not repeat it. */
static const struct node *fields_without(struct writer *writer, const struct node *fields, const char *tag)
{
    struct node *others = make_node(writer, NODE_MAP);
    EACH (entry, fields->entries)
        if (strcmp(entry->key->text, tag) != 0)
            put_entry(writer, others, entry->key, entry->value);
    return others;
}

static void put_body(struct writer *writer, struct node *node, const struct form *form, const char *tag)
{
    EACH (entry, form->body->entries) {
        bool has_tag = tag && strcmp(entry->key->text, "fields") == 0;
        put_entry(writer, node, entry->key, has_tag ? fields_without(writer, entry->value, tag) : entry->value);
    }
}

static void shorten(struct node *node)
{
    const struct node *name = node->entries.count == 1 ? node_get(node, "type") : NULL;
    if (name)
        *node = (struct node){.kind = NODE_STRING, .span = node->span, .text = name->text, .length = name->length};
}

/* A description goes before a type's parts, and after a type that has none. */
static void finish_use(struct writer *writer, const struct use *use, bool is_root)
{
    const struct form *form = use->form;
    struct node place = *use->node, *node = use->node;
    const struct node *description = node_get(&place, "description");
    bool is_long = is_root || (!form->is_named && form->parts > 1);
    writer->span = place.span;
    *node = *make_node(writer, NODE_MAP);
    if (form->is_named && description == own_description(form) && !is_root)
        description = NULL;
    if (description && is_long)
        put_node(writer, node, "description", description);
    if (form->is_named)
        put_text(writer, node, "type", form->name);
    else
        put_body(writer, node, form, use->tag);
    EACH (entry, place.entries)
        if (strcmp(entry->key->text, "description") != 0)
            put_entry(writer, node, entry->key, entry->value);
    if (description && !is_long)
        put_node(writer, node, "description", description);
    if (!is_root)
        shorten(node);
}

static const struct node *definition_of(struct writer *writer, const struct form *form)
{
    writer->span = form->body->span;
    struct node *node = make_node(writer, NODE_MAP);
    if (own_description(form))
        put_node(writer, node, "description", own_description(form));
    put_body(writer, node, form, NULL);
    return node;
}

struct node *finish_forms(struct writer *writer, const struct node *root)
{
    struct node *names = make_node(writer, NODE_MAP), *types = make_node(writer, NODE_MAP);
    const struct form *root_form = last_use(writer)->form;
    /* The types that are stored as the schema names them get those names first. */
    for (int round = 0; round < 2; round++) {
        EACH (each, writer->forms) {
            struct form *form = *each;
            bool is_first = form->shape->definition && form->purpose == root_form->purpose;
            if (is_first == !round && deserves_name(form) && (form != root_form || form->uses > 1))
                name_form(writer, form, names);
        }
    }
    EACH (use, writer->uses)
        finish_use(writer, use, use->node == root);
    EACH (form, writer->forms) {
        if ((*form)->is_named) {
            const struct node *definition = definition_of(writer, *form);
            put_node(writer, types, (*form)->name, definition);
        }
    }
    return types;
}

/* Enums, constants, strings and numbers. */
#include "compiler/schema/writer.h"

static bool can_describe(value_array values)
{
    bool is_described = false;
    EACH (value, values) {
        if (value->node->kind != NODE_STRING)
            return false;
        is_described |= value->description != NULL;
    }
    return is_described;
}

void write_values(struct writer *writer)
{
    value_array values = writer->form->shape->limits->values;
    if (values.count == 1) {
        put_node(writer, writer->form->body, "const", values.items[0].node);
        return;
    }
    bool is_map = writer->form->purpose != FOR_CHECKING && can_describe(values);
    struct node *choices = make_node(writer, is_map ? NODE_MAP : NODE_LIST);
    EACH (value, values) {
        if (is_map)
            put_entry(writer, choices, value->node,
                      value->description ? value->description : make_literal(writer, NODE_NULL, "null"));
        else
            APPEND(writer->arena, choices->items, value->node);
    }
    put_node(writer, writer->form->body, "enum", choices);
}

void write_string(struct writer *writer)
{
    const struct string_limits *string = &writer->form->shape->limits->string;
    struct node *type = writer->form->body;
    put_text(writer, type, "type", "string");
    put_count_range(writer, type, "length", string->length);
    if (string->pattern)
        put_text(writer, type, "pattern", string->pattern->automaton.base.name);
    if (string->format)
        put_text(writer, type, "format", string->format->name);
    bool may_be_blank = string->allow_blank && !(string->format && string->format->shortest) &&
                        (!string->pattern || may_match_blank(string->pattern));
    bool must_be_empty = !string->length.max || (string->pattern && !string->pattern->longest);
    if (may_be_blank && (writer->form->purpose != FOR_TIGHT_STORING || must_be_empty))
        put_flag(writer, type, "allow_blank");
}

static void put_bound(struct writer *writer, struct bound bound, const char *key)
{
    if (!bound.json)
        return;
    struct node *number = make_literal(writer, NODE_NUMBER, bound.json);
    number->span = bound.span;
    put_node(writer, writer->form->body, bound.exclusive ? arena_format(writer->arena, "exclusive_%s", key) : key,
             number);
}

void write_number(struct writer *writer)
{
    const struct limits *limits = writer->form->shape->limits;
    struct node *type = writer->form->body;
    put_text(writer, type, "type", limits->kinds & KIND_FRACTION ? "number" : "integer");
    put_bound(writer, limits->number.min, "min");
    put_bound(writer, limits->number.max, "max");
    put_bound(writer, limits->number.multiple_of, "multiple_of");
    if (c_number_for(limits)->is_unsigned)
        put_text(writer, type, "c_type", c_number_for(limits)->name);
    if (limits->kinds == KIND_FRACTION)
        put_text(writer, type, "not", "integer");
}

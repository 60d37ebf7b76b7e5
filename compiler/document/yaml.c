/* Builds the tree from libyaml's events, which lets us bound depth and alias expansion as we go. */
#include <yaml.h>

#include "compiler/document/document.h"

/* An alias stands for its text as well as its nodes. */
enum { BYTES_PER_WEIGHT = 64 };

struct anchor {
    const struct node *node;
    size_t weight, height;
};

struct yaml_reader {
    struct diagnostics *diags;
    const struct source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    struct map anchors;
    size_t weight, deepest;
};

static struct span span_of(const struct yaml_reader *reader, yaml_mark_t start, yaml_mark_t end)
{
    size_t width = end.line == start.line && end.column > start.column ? end.column - start.column : 1;
    return (struct span){reader->source, (uint32_t)start.line + 1, (uint32_t)start.column + 1, (uint32_t)width};
}

static void report_syntax(struct yaml_reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    struct span span = span_of(reader, parser->problem_mark, parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) {
        struct position position =
            position_after((struct position){1, 1}, reader->source->text, parser->problem_offset);
        span = (struct span){reader->source, (uint32_t)position.line, (uint32_t)position.column, 1};
    }
    struct diagnostic *error = diag_error(reader->diags, DIAG_SYNTAX, span, "%s", problem);
    if (parser->context)
        diag_note(error, span_of(reader, parser->context_mark, parser->context_mark), "%s", parser->context);
    if (parser->error == YAML_READER_ERROR)
        diag_help(error, "save the file as UTF-8 text");
    else if (strncmp(reader->source->text, "```", 3) == 0)
        diag_help(error, "remove the Markdown fence round the file");
    else if (strstr(reader->source->text, "\u00a0"))
        diag_help(error, "the file holds no-break spaces (U+00A0), which are text to YAML; use plain ones");
    else if (strstr(problem, "tab character") || strstr(problem, "cannot start any token"))
        diag_help(error, "indent with spaces, not tabs, and quote text that starts with `@`, `%%` or a backtick");
    else if (strstr(problem, "escape"))
        diag_help(error, "in single quotes a backslash is only a backslash");
    else
        diag_help(error,
                  "check the indentation and the brackets, and quote text that holds `: `, `#`, `,` or a bracket");
}

static bool advance(struct yaml_reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    report_syntax(reader);
    return false;
}

static bool charge(struct yaml_reader *reader, struct span span, size_t weight, size_t depth)
{
    reader->weight += weight;
    reader->deepest = depth > reader->deepest ? depth : reader->deepest;
    if (depth > DOCUMENT_MAX_DEPTH)
        diag_error(reader->diags, DIAG_TOO_BIG, span, "nesting is over the limit of %d levels", DOCUMENT_MAX_DEPTH);
    else if (reader->weight > DOCUMENT_MAX_WEIGHT)
        diag_error(reader->diags, DIAG_TOO_BIG, span,
                   "with its aliases expanded, the file is over the limit of %d values", DOCUMENT_MAX_WEIGHT);
    else
        return true;
    return false;
}

static const struct node *read_alias(struct yaml_reader *reader, struct span span, size_t depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const struct anchor *anchor = map_find(&reader->anchors, name);
    if (!anchor) {
        diag_help(diag_error(reader->diags, DIAG_SYNTAX, span, "no anchor `&%s` is complete before this alias", name),
                  "quote text that starts with `*`");
        return NULL;
    }
    return charge(reader, span, anchor->weight, depth + anchor->height) ? anchor->node : NULL;
}

static bool read_scalar(struct yaml_reader *reader, struct node *node)
{
    const yaml_event_t *event = &reader->event;
    const char *tag = (const char *)event->data.scalar.tag;
    node->kind = NODE_STRING;
    node->length = event->data.scalar.length;
    node->text = arena_copy(reader->diags->arena, (const char *)event->data.scalar.value, node->length);
    if (tag && strcmp(tag, YAML_STR_TAG) != 0)
        diag_help(diag_error(reader->diags, DIAG_BAD_VALUE, node->span, "the YAML tag `%s` is not supported", tag),
                  "quote text that starts with `!`");
    else if (!tag && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        resolve_plain_scalar(reader->diags->arena, node);
    return charge(reader, node->span, node->length / BYTES_PER_WEIGHT, 0);
}

static const struct node *read_node(struct yaml_reader *reader, size_t depth);

static bool read_children(struct yaml_reader *reader, struct node *node, size_t depth)
{
    node->kind = reader->event.type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
    node->text = "";
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT || reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        const struct node *first = read_node(reader, depth + 1), *value;
        if (first && node->kind == NODE_LIST)
            APPEND(reader->diags->arena, node->items, first);
        else if (first && advance(reader) && (value = read_node(reader, depth + 1)) != NULL)
            node_add_entry(reader->diags, node, first, value);
        else
            return false;
    }
    return false;
}

static const char *anchor_name(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                                   : event->data.mapping_start.anchor);
}

static const struct node *read_node(struct yaml_reader *reader, size_t depth)
{
    struct arena *arena = reader->diags->arena;
    struct span span = span_of(reader, reader->event.start_mark, reader->event.end_mark);
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, span, depth);

    const char *name = anchor_name(&reader->event);
    void **place = name ? map_place(arena, &reader->anchors, name, strlen(name)) : NULL;
    size_t weight_before = reader->weight, deepest_before = reader->deepest;
    struct node *node = NEW(arena, struct node);
    node->span = span;
    reader->deepest = depth;
    if (!charge(reader, span, 1, depth) ||
        !(reader->event.type == YAML_SCALAR_EVENT ? read_scalar(reader, node) : read_children(reader, node, depth)))
        return NULL;
    if (place) {
        struct anchor *anchor = *place = NEW(arena, struct anchor);
        *anchor = (struct anchor){node, reader->weight - weight_before, reader->deepest - depth};
    }
    charge(reader, span, 0, deepest_before);
    return node;
}

static const struct node *read_stream(struct yaml_reader *reader)
{
    const struct node *root = NULL;
    while (advance(reader) && reader->event.type != YAML_STREAM_END_EVENT) {
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const struct node *document = advance(reader) ? read_node(reader, 0) : NULL;
        if (!document)
            return NULL;
        if (document->kind == NODE_NULL && !document->length)
            continue;
        if (root) {
            diag_help(diag_error(reader->diags, DIAG_SYNTAX, document->span, "a second YAML document starts here"),
                      "keep one in each file");
            return NULL;
        }
        root = document;
    }
    if (reader->parser.error)
        return NULL;
    if (!root)
        diag_error(reader->diags, DIAG_SYNTAX, (struct span){.source = reader->source}, "the file is empty");
    return root;
}

const struct node *parse_yaml(struct diagnostics *diags, const struct source *source)
{
    struct yaml_reader reader = {.diags = diags, .source = source};
    if (!yaml_parser_initialize(&reader.parser)) {
        report_syntax(&reader);
        return NULL;
    }
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->text, source->length);
    const struct node *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

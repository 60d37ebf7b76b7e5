#include "compiler/document/print.h"

#include <stdlib.h>
#include <yaml.h>

#include "runtime/text/unicode.h"

enum { LINE_WIDTH = 116, INDENT = 2, MOST_NESTED_BRACKETS = 2 };

struct printer {
    struct arena *arena;
    yaml_emitter_t emitter;
    yaml_event_t event;
};

static int collect(void *text, unsigned char *bytes, size_t size)
{
    buffer_add_bytes(text, (const char *)bytes, size);
    return 1;
}

/* About how many columns it takes on one line; more than any line has if it is better on several. */
static size_t width_of(const struct node *node, size_t brackets)
{
    size_t width = node->length + 2;
    if (memchr(node->text, '\n', node->length) || (node->entries.count && brackets == MOST_NESTED_BRACKETS))
        return LINE_WIDTH + 1;
    for (size_t i = 0; i < node->items.count && width <= LINE_WIDTH; i++)
        width += width_of(node->items.items[i], brackets);
    for (size_t i = 0; i < node->entries.count && width <= LINE_WIDTH; i++) {
        const struct entry *entry = &node->entries.items[i];
        bool holds_many = entry->value->entries.count > 1 && strcmp(entry->key->text, "fields") == 0;
        width += holds_many ? LINE_WIDTH : entry->key->length + 2 + width_of(entry->value, brackets + 1);
    }
    return width;
}

static bool holds_only_scalars(const struct node *list)
{
    EACH (item, list->items)
        if ((*item)->kind >= NODE_LIST)
            return false;
    return true;
}

/* Emitting fails only for lack of memory or for text that is not UTF-8, which a tree never holds. */
static void emit(struct printer *printer, int is_made)
{
    if (!is_made || !yaml_emitter_emit(&printer->emitter, &printer->event))
        abort();
}

static void print_scalar(struct printer *printer, const struct node *node, bool is_text)
{
    struct node plain = {.kind = NODE_STRING, .text = node->text, .length = node->length};
    resolve_plain_scalar(printer->arena, &plain);
    const char *text = is_text ? node->text : node->json;
    size_t length = is_text ? node->length : strlen(text);
    yaml_scalar_style_t style = YAML_ANY_SCALAR_STYLE;
    if (memchr(text, '\n', length))
        style = text[length - 1] == '\n' ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_LITERAL_SCALAR_STYLE;
    else if (is_text && plain.kind != NODE_STRING)
        style = YAML_SINGLE_QUOTED_SCALAR_STYLE;
    emit(printer, yaml_scalar_event_initialize(&printer->event, NULL, NULL, (const yaml_char_t *)text, (int)length,
                                               true, true, style));
}

static void print_node(struct printer *printer, const struct node *node, const char *key, size_t indent)
{
    bool is_table = node->entries.count && (!indent || strcmp(key, "fields") == 0 || strcmp(key, "types") == 0);
    bool fits = !is_table && indent + strlen(key) + width_of(node, 0) <= LINE_WIDTH;
    if (node->kind < NODE_LIST) {
        print_scalar(printer, node, node->kind == NODE_STRING);
    } else if (node->kind == NODE_LIST) {
        emit(printer, yaml_sequence_start_event_initialize(
                          &printer->event, NULL, NULL, true,
                          fits || holds_only_scalars(node) ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE));
        EACH (item, node->items)
            print_node(printer, *item, "", indent + INDENT);
        emit(printer, yaml_sequence_end_event_initialize(&printer->event));
    } else {
        emit(printer, yaml_mapping_start_event_initialize(&printer->event, NULL, NULL, true,
                                                          fits ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE));
        EACH (entry, node->entries) {
            print_scalar(printer, entry->key, true);
            print_node(printer, entry->value, entry->key->text, indent + INDENT);
        }
        emit(printer, yaml_mapping_end_event_initialize(&printer->event));
    }
}

/* Puts a blank line before each top-level key that opens a block. */
static char *with_sections(struct arena *arena, const char *text)
{
    struct buffer spaced = {.arena = arena};
    for (const char *line = text, *next; *line; line = next) {
        next = strchr(line, '\n') + 1;
        if (line != text && pv_is_letter(*line) && next[-2] == ':' && !memchr(line, ' ', (size_t)(next - line)))
            buffer_add_char(&spaced, '\n');
        buffer_add_bytes(&spaced, line, (size_t)(next - line));
    }
    return buffer_text(&spaced);
}

char *node_to_yaml(struct arena *arena, const struct node *node)
{
    struct buffer text = {.arena = arena};
    struct printer printer = {.arena = arena};
    if (!yaml_emitter_initialize(&printer.emitter))
        abort();
    yaml_emitter_set_output(&printer.emitter, collect, &text);
    yaml_emitter_set_unicode(&printer.emitter, true);
    yaml_emitter_set_width(&printer.emitter, LINE_WIDTH);
    emit(&printer, yaml_stream_start_event_initialize(&printer.event, YAML_UTF8_ENCODING));
    emit(&printer, yaml_document_start_event_initialize(&printer.event, NULL, NULL, NULL, true));
    print_node(&printer, node, "", 0);
    emit(&printer, yaml_document_end_event_initialize(&printer.event, true));
    emit(&printer, yaml_stream_end_event_initialize(&printer.event));
    yaml_emitter_delete(&printer.emitter);
    return with_sections(arena, buffer_text(&text));
}

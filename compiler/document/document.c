#include "compiler/document/document.h"

#include <errno.h>
#include <strings.h>

#include "compiler/base/files.h"

enum { SEARCHED_ENTRIES = 16, DESCRIBED_BYTES = 40 };

const struct node *read_document(struct diagnostics *diags, const char *path)
{
    struct source *source = NEW(diags->arena, struct source);
    struct buffer text = {.arena = diags->arena};
    struct span whole = {.source = source};
    source->path = input_name(path);
    if (!read_file(path, DOCUMENT_MAX_BYTES, &text)) {
        diag_error(diags, DIAG_UNREADABLE, whole, "cannot read the file: %s", strerror(errno));
        return NULL;
    }
    if (text.length > DOCUMENT_MAX_BYTES) {
        diag_error(diags, DIAG_TOO_BIG, whole, "the file is over the limit of %d MiB", DOCUMENT_MAX_BYTES >> 20);
        return NULL;
    }
    size_t bom = bom_length(buffer_text(&text), text.length);
    source->text = text.bytes + bom;
    source->length = text.length - bom;
    const char *extension = strrchr(path, '.');
    /* JSON is YAML too, but libyaml refuses its surrogate escapes. */
    bool is_json = (extension && strcasecmp(extension, ".json") == 0) ||
                   parse_json(&(struct diagnostics){.arena = diags->arena}, source);
    return is_json ? parse_json(diags, source) : parse_yaml(diags, source);
}

const struct entry *node_entry(const struct node *map, const char *key)
{
    if (map->entries.count > SEARCHED_ENTRIES)
        return map_find(&map->index, key);
    EACH (entry, map->entries)
        if (strcmp(entry->key->text, key) == 0)
            return entry;
    return NULL;
}

const struct node *node_get(const struct node *map, const char *key)
{
    const struct entry *entry = node_entry(map, key);
    return entry ? entry->value : NULL;
}

static void index_entry(struct arena *arena, struct node *map, struct entry entry)
{
    struct entry *kept = NEW(arena, struct entry);
    *kept = entry;
    map_add(arena, &map->index, entry.key->text, kept);
}

void node_add_entry(struct diagnostics *diags, struct node *map, const struct node *key, const struct node *value)
{
    if (key->kind >= NODE_LIST || strlen(key->text) != key->length) {
        diag_error(diags, DIAG_BAD_VALUE, key->span, "a key must be text, without U+0000");
        return;
    }
    const struct entry *earlier = node_entry(map, key->text);
    if (earlier) {
        diag_note(diag_error(diags, DIAG_REPEATED, key->span, "`%s` is given twice", key->text), earlier->key->span,
                  "it is first given here");
        return;
    }
    APPEND(diags->arena, map->entries, {key, value});
    size_t count = map->entries.count;
    for (size_t i = count == SEARCHED_ENTRIES + 1 ? 0 : count - 1; count > SEARCHED_ENTRIES && i < count; i++)
        index_entry(diags->arena, map, map->entries.items[i]);
}

const char *node_describe(struct arena *arena, const struct node *node)
{
    if (node->kind >= NODE_LIST)
        return node->kind == NODE_LIST ? "a list" : "a map";
    if (node->kind == NODE_NULL && !node->length)
        return "nothing";
    if (node->length > DESCRIBED_BYTES)
        return node->kind == NODE_STRING ? "text" : "a number";
    return arena_format(arena, "%s`%s`", node->kind == NODE_STRING ? "the text " : "", node->text);
}

static void add_json(struct buffer *json, const struct node *node)
{
    if (node->kind == NODE_STRING) {
        buffer_add_json_string(json, node->text, node->length);
        return;
    }
    if (node->kind < NODE_LIST) {
        buffer_add(json, node->json);
        return;
    }
    buffer_add_char(json, node->kind == NODE_LIST ? '[' : '{');
    EACH (item, node->items) {
        buffer_add(json, item == node->items.items ? "" : ",");
        add_json(json, *item);
    }
    EACH (entry, node->entries) {
        buffer_add(json, entry == node->entries.items ? "" : ",");
        buffer_add_json_string(json, entry->key->text, entry->key->length);
        buffer_add_char(json, ':');
        add_json(json, entry->value);
    }
    buffer_add_char(json, node->kind == NODE_LIST ? ']' : '}');
}

char *node_to_json(struct arena *arena, const struct node *node)
{
    struct buffer json = {.arena = arena};
    add_json(&json, node);
    return buffer_text(&json);
}

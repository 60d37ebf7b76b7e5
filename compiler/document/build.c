#include "compiler/document/build.h"

static struct node *node_of(struct arena *arena, enum node_kind kind, const char *text)
{
    struct node *node = NEW(arena, struct node);
    *node = (struct node){.kind = kind, .text = text, .length = strlen(text)};
    return node;
}

struct node *string_node(struct arena *arena, const char *text)
{
    return node_of(arena, NODE_STRING, text);
}

struct node *literal_node(struct arena *arena, const char *json)
{
    struct node *node = node_of(arena,
                                *json == 'n'          ? NODE_NULL
                                : strchr("tf", *json) ? NODE_BOOLEAN
                                                      : NODE_NUMBER,
                                json);
    node->json = json;
    return node;
}

struct node *container_node(struct arena *arena, enum node_kind kind)
{
    return node_of(arena, kind, "");
}

static void add_length(struct node *container, size_t length)
{
    container->length = length < SIZE_MAX - container->length ? container->length + length + 1 : SIZE_MAX;
}

void node_append(struct arena *arena, struct node *list, const struct node *item)
{
    APPEND(arena, list->items, item);
    add_length(list, item->length);
}

void node_put(struct arena *arena, struct node *map, const char *key, const struct node *value)
{
    node_add_entry(&(struct diagnostics){.arena = arena}, map, string_node(arena, key), value);
    add_length(map, strlen(key));
    add_length(map, value->length);
}

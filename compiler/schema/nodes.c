#include "compiler/schema/writer.h"

struct node *make_node(struct writer *writer, enum node_kind kind)
{
    struct node *node = NEW(writer->arena, struct node);
    *node = (struct node){.kind = kind, .span = writer->span, .text = ""};
    count_work(writer->graph, 12);
    return node;
}

struct node *make_text(struct writer *writer, const char *text)
{
    struct node *node = make_node(writer, NODE_STRING);
    node->text = text;
    node->length = strlen(text);
    return node;
}

struct node *make_literal(struct writer *writer, enum node_kind kind, const char *json)
{
    struct node *node = make_text(writer, json);
    node->kind = kind;
    node->json = json;
    return node;
}

struct node *make_pair(struct writer *writer, const char *key, const struct node *value)
{
    struct node *map = make_node(writer, NODE_MAP);
    put_node(writer, map, key, value);
    return map;
}

void put_entry(struct writer *writer, struct node *map, const struct node *key, const struct node *value)
{
    node_add_entry(writer->graph->diags, map, key, value);
}

void put_node(struct writer *writer, struct node *map, const char *key, const struct node *value)
{
    put_entry(writer, map, make_text(writer, key), value);
}

void put_text(struct writer *writer, struct node *map, const char *key, const char *text)
{
    put_node(writer, map, key, make_text(writer, text));
}

void put_flag(struct writer *writer, struct node *map, const char *key)
{
    put_node(writer, map, key, make_literal(writer, NODE_BOOLEAN, "true"));
}

void put_count(struct writer *writer, struct node *map, const char *key, uint32_t count)
{
    put_node(writer, map, key, make_literal(writer, NODE_NUMBER, arena_format(writer->arena, "%u", count)));
}

void put_count_range(struct writer *writer, struct node *map, const char *noun, struct count_range range)
{
    if (range.min)
        put_count(writer, map, arena_format(writer->arena, "min_%s", noun), range.min);
    if (range.max != PV_UNBOUNDED)
        put_count(writer, map, arena_format(writer->arena, "max_%s", noun), range.max);
}

const char *unused_key(struct writer *writer, const struct node *map, const char *wanted)
{
    const char *key = wanted;
    for (size_t number = 2; node_get(map, key); number = number < 20 ? number + 1 : number + map->entries.count)
        key = arena_format(writer->arena, "%s_%zu", wanted, number);
    return key;
}

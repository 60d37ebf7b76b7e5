/* Walking a schema's document while keeping its JSON Pointer, base URI and draft. */
#include "compiler/base/files.h"
#include "compiler/schema/graph.h"

static void read_draft(struct place *place, const char *uri)
{
    static const struct {
        const char *part;
        enum draft_name draft;
    } drafts[] = {{"/draft-04/", DRAFT_4},         {"/draft-06/", DRAFT_6},         {"/draft-07/", DRAFT_7},
                  {"/2019-09/schema", DRAFT_2019}, {"/2020-12/schema", DRAFT_2020}, {".org/schema", DRAFT_UNNAMED}};
    for (size_t i = 0; i < COUNT(drafts); i++) {
        if (strstr(uri, "json-schema") && strstr(uri, drafts[i].part)) {
            place->draft = drafts[i].draft;
            return;
        }
    }
    place->has_unknown_draft = true;
}

const struct place *enter_node(struct graph *graph, const struct place *parent, const char *token,
                               const struct node *node)
{
    struct place *place = NEW(graph->arena, struct place);
    *place = (struct place){node, token ? parent : NULL, token, parent->base, .draft = parent->draft};
    const struct node *dialect = node_get(node, "$schema");
    if (dialect && dialect->kind == NODE_STRING)
        read_draft(place, dialect->text);
    const struct node *id = node_get(node, place->draft == DRAFT_4 ? "id" : "$id");
    if (id && id->kind == NODE_STRING && !(place->draft <= DRAFT_7 && node_get(node, "$ref"))) {
        place->id = resolve_uri(graph->arena, place->base, id->text);
        place->base = arena_copy(graph->arena, place->id, strcspn(place->id, "#"));
    }
    return place;
}

const struct place *enter_item(struct graph *graph, const struct place *list, size_t index)
{
    return enter_node(graph, list, arena_format(graph->arena, "%zu", index), list->node->items.items[index]);
}

const struct place *enter_key(struct graph *graph, const struct place *map, const char *key)
{
    const struct node *value = node_get(map->node, key);
    return value ? enter_node(graph, map, key, value) : NULL;
}

static void add_pointer(struct buffer *pointer, const struct place *place)
{
    if (!place->parent)
        return;
    add_pointer(pointer, place->parent);
    buffer_add_char(pointer, '/');
    for (const char *at = place->token; *at; at++) {
        if (*at == '~' || *at == '/')
            buffer_add(pointer, *at == '~' ? "~0" : "~1");
        else
            buffer_add_char(pointer, *at);
    }
}

static const char *pointer_of(struct graph *graph, const struct place *place)
{
    struct buffer pointer = {.arena = graph->arena};
    buffer_add_char(&pointer, '#');
    add_pointer(&pointer, place);
    return buffer_text(&pointer);
}

/* A list's or map's own span is only its bracket, so its key says more. */
static struct span span_of(const struct place *place)
{
    const struct entry *entry = place->parent ? node_entry(place->parent->node, place->token) : NULL;
    return entry && place->node->kind >= NODE_LIST ? entry->key->span : place->node->span;
}

struct diagnostic *refuse_at(struct graph *graph, int code, const struct place *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(graph->arena, format, arguments);
    va_end(arguments);
    return diag_error(graph->diags, code, span_of(place), "%s, at %s", message, pointer_of(graph, place));
}

struct diagnostic *warn_at(struct graph *graph, const struct place *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(graph->arena, format, arguments);
    va_end(arguments);
    struct diagnostics unseen = {.arena = graph->arena};
    return diag_warning(map_add(graph->arena, &graph->warned, message, graph) ? &unseen : graph->diags,
                        DIAG_NOT_ASSERTED, span_of(place), "%s, at %s", message, pointer_of(graph, place));
}

static const char *name_of_file(struct arena *arena, const char *path)
{
    const char *name = file_name_of(path);
    size_t length = strcspn(name, ".");
    bool is_usable = length && *name != '<' && pv_utf8_check(name, name + length) == name + length;
    return is_usable ? arena_copy(arena, name, length) : "schema";
}

const char *name_of_place(struct graph *graph, const struct place *place)
{
    if (!place->token)
        return name_of_file(graph->arena, place->node->span.source->path);
    const struct keyword *holder = place->parent->token ? find_keyword(place->parent->token) : NULL;
    if (holder && holder->holds == HOLDS_NAMED_SCHEMAS)
        return place->token;
    if (strcmp(place->token, "items") == 0)
        return arena_format(graph->arena, "%s_item", name_of_place(graph, place->parent));
    return find_keyword(place->token) || place->parent->node->kind == NODE_LIST ? name_of_place(graph, place->parent)
                                                                                : place->token;
}

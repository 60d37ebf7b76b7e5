/* `$id`, anchors and `$ref`. A reference leads into a schema that is already read or into a file beside it, and never
 * to the network. */
#include <stdlib.h>
#include <sys/stat.h>

#include "compiler/base/files.h"
#include "compiler/schema/graph.h"

enum { MAX_FILES = 1000 };

/* With its colon; 0 if the reference is relative. */
static size_t scheme_length(const char *uri)
{
    size_t length = strcspn(uri, ":/?#");
    return uri[length] == ':' ? length + 1 : 0;
}

static size_t origin_length(const char *uri)
{
    size_t length = scheme_length(uri);
    return strncmp(uri + length, "//", 2) == 0 ? length + 2 + strcspn(uri + length + 2, "/?#") : length;
}

/* RFC 3986, section 5.2.4, but a `..` with nothing before it is kept, as a file's path needs. */
static const char *without_dots(struct arena *arena, const char *uri)
{
    const char *at = uri + origin_length(uri), *end = at + strcspn(at, "?#");
    at += *at == '/';
    const char *path = at;
    text_array segments = {0};
    for (; at <= end; at++) {
        const char *segment = arena_copy(arena, at, strcspn(at, "/?#"));
        at += strlen(segment);
        if (strcmp(segment, "..") == 0 && segments.count && strcmp(segments.items[segments.count - 1], "..") != 0)
            segments.count--;
        else if (strcmp(segment, ".") != 0)
            APPEND(arena, segments, segment);
    }
    return arena_format(arena, "%.*s%s%s", (int)(path - uri), uri, join(arena, segments, "/"), end);
}

const char *resolve_uri(struct arena *arena, const char *base, const char *reference)
{
    if (!*reference || *reference == '#')
        return arena_format(arena, "%s%s", base, reference);
    size_t kept = origin_length(base);
    const char *joint = "";
    if (scheme_length(reference)) {
        kept = 0;
    } else if (strncmp(reference, "//", 2) == 0) {
        kept = scheme_length(base);
    } else if (*reference != '/') {
        joint = kept > scheme_length(base) && base[kept] != '/' ? "/" : "";
        for (size_t i = kept; base[i] && base[i] != '?'; i++)
            kept = base[i] == '/' ? i + 1 : kept;
    }
    return without_dots(arena, arena_format(arena, "%.*s%s%s", (int)kept, base, joint, reference));
}

static char *percent_decoded(struct arena *arena, const char *text, size_t length)
{
    char *decoded = arena_copy(arena, text, length), *out = decoded;
    for (const char *at = decoded; *at; at++) {
        if (*at == '%' && pv_hex_value(at[1]) >= 0 && pv_hex_value(at[2]) >= 0 && (at[1] != '0' || at[2] != '0')) {
            *out++ = (char)(pv_hex_value(at[1]) * 16 + pv_hex_value(at[2]));
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return decoded;
}

static void add_resource(struct graph *graph, const char *uri, const struct place *place)
{
    const char *fragment = strchr(uri, '#');
    map_add(graph->arena, &graph->resources, fragment && !fragment[1] ? place->base : uri, (void *)place);
}

static void count_dynamic(struct graph *graph, const char *anchor)
{
    void **count = map_place(graph->arena, &graph->dynamic, anchor, strlen(anchor));
    if (!*count)
        *count = NEW(graph->arena, size_t);
    ++*(size_t *)*count;
}

static void index_schema(struct graph *graph, const struct place *place)
{
    for (size_t i = 0; i < place->node->items.count; i++)
        index_schema(graph, enter_item(graph, place, i));
    if (place->id)
        add_resource(graph, place->id, place);
    EACH (entry, place->node->entries) {
        const char *name = entry->key->text;
        const struct keyword *keyword = find_keyword(name);
        bool is_dynamic = strcmp(name, "$dynamicAnchor") == 0;
        if (is_dynamic || strcmp(name, "$anchor") == 0)
            add_resource(graph, arena_format(graph->arena, "%s#%s", place->base, entry->value->text), place);
        if (is_dynamic || strcmp(name, "$recursiveAnchor") == 0)
            count_dynamic(graph, is_dynamic ? entry->value->text : "");
        if (!keyword || keyword->holds == HOLDS_DATA)
            continue;
        const struct place *value = enter_node(graph, place, name, entry->value);
        if (keyword->holds == HOLDS_SCHEMAS) {
            index_schema(graph, value);
            continue;
        }
        EACH (named, entry->value->entries)
            index_schema(graph, enter_node(graph, value, named->key->text, named->value));
    }
}

const struct place *open_resource(struct graph *graph, const struct node *document, const char *uri,
                                  enum draft_name draft)
{
    const struct place *root = enter_node(graph, &(struct place){.base = uri, .draft = draft}, NULL, document);
    add_resource(graph, uri, root);
    add_resource(graph, root->base, root);
    index_schema(graph, root);
    return root;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* A relative reference is a path. An absolute one is met by a file of the same name, if the URI is in the folder of
 * the referring schema's or is that file's `$id`. */
static const struct place *open_file(struct graph *graph, const struct place *reference, const char *uri)
{
    const char *text = reference->node->text;
    bool is_absolute = scheme_length(text) || *text == '/';
    const char *name = percent_decoded(graph->arena, text, strcspn(text, "#"));
    const char *path = arena_format(graph->arena, "%s%s", folder_of(graph->arena, reference->node->span.source->path),
                                    is_absolute ? file_name_of(name) : name);
    if (graph->inputs.count == MAX_FILES) {
        refuse_at(graph, DIAG_TOO_BIG, reference, "`%s` leads past the limit of %d files", reference->token, MAX_FILES);
        return NULL;
    }
    if (is_file(path)) {
        APPEND(graph->arena, graph->inputs, path);
        const struct node *document = read_document(graph->diags, path);
        if (!document)
            return NULL;
        const struct place *root =
            enter_node(graph, &(struct place){.base = "", .draft = reference->draft}, NULL, document);
        bool is_neighbour = strcmp(folder_of(graph->arena, uri), folder_of(graph->arena, reference->base)) == 0;
        if (!is_absolute || is_neighbour || strcmp(root->base, uri) == 0)
            return open_resource(graph, document, uri, reference->draft);
    }
    if (is_absolute)
        diag_help(
            refuse_at(graph, DIAG_BAD_REFERENCE, reference, "`%s` leads to `%s`, which is never fetched",
                      reference->token, uri),
            "copy that schema, with that URI as its `$id`, into `$defs` or into a file of that name beside this one");
    else
        refuse_at(graph, DIAG_BAD_REFERENCE, reference, "`%s` leads to `%s`, and there is no such file",
                  reference->token, path);
    return NULL;
}

static const struct place *follow_pointer(struct graph *graph, const struct place *place, const char *pointer)
{
    while (place && *pointer) {
        struct buffer token = {.arena = graph->arena};
        for (pointer++; *pointer && *pointer != '/'; pointer++) {
            if (pointer[0] == '~' && (pointer[1] == '0' || pointer[1] == '1'))
                buffer_add_char(&token, *++pointer == '0' ? '~' : '/');
            else
                buffer_add_char(&token, *pointer);
        }
        char *end, *text = buffer_text(&token);
        size_t index = strtoul(text, &end, 10);
        bool is_item = pv_is_digit(*text) && !*end && index < place->node->items.count;
        place = is_item ? enter_item(graph, place, index) : enter_key(graph, place, text);
    }
    return place;
}

/* A dynamic reference is a plain one unless several schemas could answer it. */
static bool depends_on_path(struct graph *graph, const struct place *reference, const struct place *target,
                            const char *fragment)
{
    const struct node *anchor = node_get(target->node, *fragment ? "$dynamicAnchor" : "$recursiveAnchor");
    const size_t *count = map_find(&graph->dynamic, fragment);
    if (strcmp(reference->token, "$ref") == 0 || !anchor || !count)
        return false;
    return *count > 1 || graph->inputs.count;
}

const struct place *follow_reference(struct graph *graph, const struct place *reference)
{
    const char *uri = resolve_uri(graph->arena, reference->base, reference->node->text);
    size_t length = strcspn(uri, "#");
    const char *address = arena_copy(graph->arena, uri, length), *fragment = uri + length + (uri[length] == '#');
    const struct place *resource = map_find(&graph->resources, address);
    if (!resource && !(resource = open_file(graph, reference, address)))
        return NULL;
    fragment = percent_decoded(graph->arena, fragment, strlen(fragment));
    const struct place *target =
        *fragment && *fragment != '/'
            ? map_find(&graph->resources, arena_format(graph->arena, "%s#%s", resource->base, fragment))
            : follow_pointer(graph, resource, fragment);
    if (!target)
        refuse_at(graph, DIAG_BAD_REFERENCE, reference, "`%s` leads to `%s`, where there is nothing", reference->token,
                  reference->node->text);
    else if (depends_on_path(graph, reference, target, fragment))
        refuse_at(graph, DIAG_UNSUPPORTED, reference, "a `%s` with more than one possible target is not supported",
                  reference->token);
    return target;
}

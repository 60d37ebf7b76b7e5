#include "compiler/emit/template.h"

#include <stdio.h>
#include <stdlib.h>

struct binding {
    const char *name, *text;
    ARRAY(struct view *) views;
};

struct view {
    struct arena *arena;
    ARRAY(struct binding) bindings;
};

struct scope {
    const struct view *view;
    const struct scope *outer;
};

struct tag {
    char sign; /* '#', '^', '/', '>' or 0 */
    const char *name;
    size_t length;
    const char *start, *end; /* with its whole line, if it stands alone */
};

static _Noreturn void fail_template(const char *problem, const char *name, size_t length)
{
    fprintf(stderr, "proviso: internal error: %s `%.*s` in a template\n", problem, (int)length, name);
    abort();
}

struct view *new_view(struct arena *arena)
{
    struct view *view = NEW(arena, struct view);
    view->arena = arena;
    return view;
}

static struct binding *find_binding(const struct view *view, const char *name, size_t length)
{
    EACH (binding, view->bindings)
        if (*binding->name == *name && strncmp(binding->name, name, length) == 0 && !binding->name[length])
            return binding;
    return NULL;
}

static struct binding *bind(struct view *view, const char *name)
{
    struct binding *binding = find_binding(view, name, strlen(name));
    if (binding)
        return binding;
    APPEND(view->arena, view->bindings, {.name = name});
    return &view->bindings.items[view->bindings.count - 1];
}

void view_text(struct view *view, const char *name, const char *text)
{
    bind(view, name)->text = text;
}

void view_format(struct view *view, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    view_text(view, name, arena_vformat(view->arena, format, arguments));
    va_end(arguments);
}

void view_flag(struct view *view, const char *name, bool flag)
{
    view_text(view, name, flag ? "" : NULL);
}

struct view *view_append(struct view *view, const char *name)
{
    struct binding *list = bind(view, name);
    struct view *item = new_view(view->arena);
    APPEND(view->arena, list->views, item);
    return item;
}

void view_texts(struct view *view, const char *name, text_array texts)
{
    view_flag(view, name, false);
    EACH (text, texts)
        view_text(view_append(view, name), "text", *text);
}

const char *embedded_file(const char *name)
{
    for (const struct embedded_file *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return (const char *)file->text;
    fail_template("unknown file", name, strlen(name));
}

/* Finds the next tag in a template that begins at `text`. */
static bool next_tag(const char *text, const char *at, struct tag *tag)
{
    if (!(at = strstr(at, "{{")))
        return false;
    while (at[2] == '{')
        at++;
    tag->sign = (char)(strchr("#^/>", at[2]) ? at[2] : 0);
    tag->name = at + 2 + (tag->sign != '\0');
    tag->length = strcspn(tag->name, "}");
    if (strncmp(tag->name + tag->length, "}}", 2) != 0)
        fail_template("unclosed tag", tag->name, tag->length);
    tag->start = at;
    tag->end = tag->name + tag->length + 2;
    while (at != text && at[-1] == ' ')
        at--;
    if (tag->sign && tag->sign != '>' && (at == text || at[-1] == '\n') && *tag->end == '\n') {
        tag->start = at;
        tag->end++;
    }
    return true;
}

static const struct binding *look_up(const struct scope *scope, const struct tag *tag)
{
    for (const struct binding *binding; scope; scope = scope->outer)
        if ((binding = find_binding(scope->view, tag->name, tag->length)) != NULL)
            return binding;
    fail_template("unknown name", tag->name, tag->length);
}

static void add_indented(struct buffer *out, const char *text, size_t length)
{
    const char *end = text + length, *line_end = memchr(text, '\n', length);
    size_t line = out->length, indent = 0;
    while (line_end && line && out->bytes[line - 1] != '\n')
        line--;
    while (line + indent < out->length && out->bytes[line + indent] == ' ')
        indent++;
    for (; line_end; line_end = memchr(text, '\n', (size_t)(end - text))) {
        buffer_add_bytes(out, text, (size_t)(line_end + 1 - text));
        text = line_end + 1;
        if (text != end && *text != '\n') {
            memset(buffer_reserve(out, indent), ' ', indent);
            out->length += indent;
        }
    }
    buffer_add_bytes(out, text, (size_t)(end - text));
}

static const char *render_until_close(struct buffer *out, const char *text, const char *at, const struct scope *scope);

static const char *render_section(struct buffer *out, const char *text, const struct tag *tag,
                                  const struct scope *scope)
{
    const struct binding *binding = out ? look_up(scope, tag) : NULL;
    const char *end = NULL;
    if (binding && tag->sign == '#')
        EACH (view, binding->views)
            end = render_until_close(out, text, tag->end, &(struct scope){*view, scope});
    bool is_shown = binding && (binding->text || binding->views.count) == (tag->sign == '#');
    return end ? end : render_until_close(is_shown ? out : NULL, text, tag->end, scope);
}

static void render_value(struct buffer *out, const struct tag *tag, const struct scope *scope)
{
    if (tag->sign == '>') {
        struct buffer part = {.arena = out->arena};
        const char *text = embedded_file(arena_copy(out->arena, tag->name, tag->length));
        render_until_close(&part, text, text, scope);
        add_indented(out, buffer_text(&part), part.length ? part.length - 1 : 0);
        return;
    }
    const char *text = look_up(scope, tag)->text;
    if (text)
        add_indented(out, text, strlen(text));
}

/* Returns what follows the section's closing tag. With no `out`, it only skips. */
static const char *render_until_close(struct buffer *out, const char *text, const char *at, const struct scope *scope)
{
    for (struct tag tag; next_tag(text, at, &tag);) {
        if (out)
            buffer_add_bytes(out, at, (size_t)(tag.start - at));
        at = tag.end;
        if (tag.sign == '/')
            return at;
        if (tag.sign == '#' || tag.sign == '^')
            at = render_section(out, text, &tag, scope);
        else if (out)
            render_value(out, &tag, scope);
    }
    if (out)
        buffer_add(out, at);
    return strchr(at, '\0');
}

char *render(const char *file, const struct view *view)
{
    struct buffer out = {.arena = view->arena};
    const char *text = embedded_file(file);
    render_until_close(&out, text, text, &(struct scope){view, NULL});
    return buffer_text(&out);
}

char *render_part(const char *file, const struct view *view)
{
    char *text = render(file, view);
    size_t length = strlen(text);
    if (length && text[length - 1] == '\n')
        text[length - 1] = '\0';
    return text;
}

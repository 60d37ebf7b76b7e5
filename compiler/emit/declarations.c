#include "compiler/emit/emit.h"

enum { INDENT = 4 };

/* A line in a struct or enum. */
struct line {
    const char *code, *remark, *description;
};

typedef ARRAY(struct line) line_array;

/* Short remarks line up beside the code; the rest go above it. */
static void add_lines(struct arena *arena, struct view *view, line_array lines, size_t indent)
{
    size_t widest = 0;
    EACH (line, lines)
        if (line->remark && strlen(line->code) > widest)
            widest = strlen(line->code);
    view_flag(view, "lines", false);
    EACH (line, lines) {
        struct view *item = view_append(view, "lines");
        const char *remark = line->remark ? c_comment_text(arena, line->remark) : NULL, *above = line->description;
        if (remark && indent + widest + strlen(remark) + strlen(" /*  */") > C_LINE_WIDTH) {
            above = above ? arena_format(arena, "%s (%s)", above, remark) : remark;
            remark = NULL;
        }
        view_text(item, "comment", c_comment(arena, above, indent));
        view_format(item, "code", "%-*s", remark ? (int)widest : 0, line->code);
        view_text(item, "remark", remark);
    }
}

static const char *quoted_key(struct arena *arena, const char *key)
{
    struct buffer quoted = {.arena = arena};
    buffer_add_json_string(&quoted, key, strlen(key));
    return buffer_text(&quoted);
}

static const char *remark_on(struct arena *arena, const struct member *member, const char *key, const char *c_name)
{
    text_array phrases = {0};
    const char *limits = describe_limits(arena, member->type);
    if (key && c_name && strcmp(key, c_name) != 0)
        APPEND(arena, phrases, quoted_key(arena, key));
    if (member->type->kind == PV_KIND_JSON)
        APPEND(arena, phrases, "JSON text");
    if (*limits)
        APPEND(arena, phrases, limits);
    if (member->preset)
        APPEND(arena, phrases, arena_format(arena, "%s by default", node_to_json(arena, member->preset)));
    if (member->sensitive)
        APPEND(arena, phrases, "sensitive");
    return phrases.count ? join(arena, phrases, "; ") : NULL;
}

static void add_member_lines(struct arena *arena, const struct plan *plan, line_array *lines,
                             const struct member *member, const char *key)
{
    const struct member_plan *place = member_plan(plan, member);
    const struct type_plan *planned = type_plan(plan, member->type);
    bool is_on_type = member->description == planned->description &&
                      (is_container(member->type) || member->type->kind == PV_KIND_ENUM);
    size_t first = lines->count;
    if (place->has_name)
        APPEND(arena, *lines,
               {.code = arena_format(arena, "bool %s;", place->has_name),
                .remark = place->null_name   ? "false if absent or null"
                          : member->nullable ? "false for null"
                                             : NULL});
    if (place->null_name)
        APPEND(arena, *lines, {.code = arena_format(arena, "bool %s;", place->null_name)});
    if (planned->c_type)
        APPEND(arena, *lines,
               {.code = arena_format(arena, place->is_boxed ? "const %s *%s;" : "%s %s;", planned->c_type, place->name),
                .remark = remark_on(arena, member, key, place->name)});
    if (lines->count > first && !is_on_type)
        lines->items[first].description = member->description;
}

static const char *render_declaration(struct arena *arena, const char *file, struct view *view, const char *c_type,
                                      const char *description, line_array lines)
{
    if (!lines.count)
        APPEND(arena, lines, {.code = "char unused;", .remark = "C has no empty struct"});
    view_text(view, "c_type", c_type);
    view_text(view, "description", c_comment(arena, description, 0));
    add_lines(arena, view, lines, strcmp(file, "union.h") == 0 ? 2 * INDENT : INDENT);
    return render_part(file, view);
}

static const char *declare_enum(struct arena *arena, const char *stem, const char *description, line_array lines)
{
    struct view *view = new_view(arena);
    EACH (line, lines)
        line->code = arena_format(arena, "%s%s%s", line->code, line == lines.items ? " = 1" : "",
                                  line == lines.items + lines.count - 1 ? "" : ",");
    view_text(view, "stem", stem);
    return render_declaration(arena, "enum.h", view, arena_format(arena, "enum %s", stem), description, lines);
}

/* The text of a value whose constant does not show it. */
static const char *remark_on_choice(struct arena *arena, const char *text)
{
    return text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_")] || !*text ? quoted_key(arena, text) : NULL;
}

static void declare_union(struct arena *arena, const struct plan *plan, const struct type *type, text_array *texts)
{
    const struct type_plan *planned = type_plan(plan, type);
    struct view *view = new_view(arena);
    line_array kinds = {0}, values = {0};
    view_flag(view, "flags", false);
    EACH (variant, type->variants) {
        APPEND(arena, kinds,
               {.code = member_plan(plan, variant->value)->constant,
                .remark = type->listed ? node_to_json(arena, variant->value->type->constant)
                                       : remark_on_choice(arena, variant->name)});
        line_array lines = {0};
        add_member_lines(arena, plan, &lines, variant->value, NULL);
        EACH (line, lines) {
            if (variant->value->nullable && line == lines.items)
                view_text(view_append(view, "flags"), "code", line->code);
            else
                APPEND(arena, values, *line);
        }
    }
    APPEND(arena, *texts, declare_enum(arena, planned->kind_stem, NULL, kinds));
    view_text(view, "kind_stem", planned->kind_stem);
    view_flag(view, "has_values", values.count);
    APPEND(arena, *texts, render_declaration(arena, "union.h", view, planned->c_type, planned->description, values));
}

static const char *declare_type(struct arena *arena, const struct plan *plan, const struct type *type)
{
    const struct type_plan *planned = type_plan(plan, type);
    line_array lines = {0};
    for (size_t i = 0; i < planned->constants.count; i++) {
        const struct choice *choice = &type->choices.items[i];
        APPEND(arena, lines, {planned->constants.items[i], remark_on_choice(arena, choice->text), choice->description});
    }
    if (type->kind == PV_KIND_ENUM)
        return declare_enum(arena, planned->tag, planned->description, lines);
    if (has_items(type)) {
        const struct member *item = item_of(type);
        bool is_map = type->kind == PV_KIND_MAP;
        APPEND(arena, lines,
               {.code = arena_format(arena, "const %s *items;", whole_c_type(plan, item)),
                .remark = is_map ? "in the reply's order" : remark_on(arena, item, NULL, NULL),
                .description = is_map || is_container(item->type) ? NULL : item->description});
        APPEND(arena, lines, {.code = "size_t count;"});
    } else {
        EACH (member, type->members)
            add_member_lines(arena, plan, &lines, *member, (*member)->name);
    }
    return render_declaration(arena, "struct.h", new_view(arena), planned->c_type, planned->description, lines);
}

text_array emit_declarations(struct arena *arena, const struct plan *plan, const struct module *module)
{
    text_array texts = {0};
    EACH (type, plan->declared) {
        if ((*type)->module != module)
            continue;
        if ((*type)->kind == PV_KIND_UNION)
            declare_union(arena, plan, *type, &texts);
        else
            APPEND(arena, texts, declare_type(arena, plan, *type));
    }
    EACH (member, plan->held) {
        const struct member_plan *place = member_plan(plan, *member);
        line_array lines = {0};
        if (place->module != module)
            continue;
        if (place->key)
            add_member_lines(arena, plan, &lines, place->key, NULL);
        add_member_lines(arena, plan, &lines, *member, NULL);
        APPEND(arena, texts,
               render_declaration(arena, "struct.h", new_view(arena), whole_c_type(plan, *member), NULL, lines));
    }
    return texts;
}

static void add_enum_case(struct arena *arena, struct view *view, const char *constant, const char *name)
{
    struct view *item = view_append(view, "cases");
    view_text(item, "constant", constant);
    view_text(item, "literal", c_string(arena, name, strlen(name)));
}

void add_enum_views(struct tables *tables, struct view *view, const struct module *module)
{
    view_flag(view, "enums", false);
    EACH (each, tables->plan->declared) {
        const struct type *type = *each;
        const struct type_plan *planned = type_plan(tables->plan, type);
        const struct record *table = module ? NULL : tables->types[type->id].record;
        if (type->module != module || (type->kind != PV_KIND_ENUM && type->kind != PV_KIND_UNION))
            continue;
        struct view *item = view_append(view, "enums");
        view_text(item, "stem", type->kind == PV_KIND_ENUM ? planned->tag : planned->kind_stem);
        view_text(item, "table", table ? table->name : NULL);
        for (size_t i = 0; !table && i < planned->constants.count; i++)
            add_enum_case(tables->arena, item, planned->constants.items[i], type->choices.items[i].text);
        for (size_t i = 0; !table && i < type->variants.count; i++)
            add_enum_case(tables->arena, item, member_plan(tables->plan, type->variants.items[i].value)->constant,
                          type->variants.items[i].name);
    }
}

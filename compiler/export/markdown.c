/* A page for people, in GitHub's Markdown: a table for the root, and one for each named type and variant. */
#include "compiler/emit/template.h"
#include "compiler/export/outline.h"

static const char *escaped_prose(struct arena *arena, const char *text)
{
    struct buffer prose = {.arena = arena};
    for (const char *at = as_one_line(arena, text); *at; at++) {
        bool is_inner_underscore = *at == '_' && prose.length && pv_is_letter(at[-1]) && pv_is_letter(at[1]);
        buffer_add_bytes(&prose, "\\", strchr("\\`*_[]<>|&~#$!", *at) && !is_inner_underscore);
        buffer_add_char(&prose, *at);
    }
    return buffer_text(&prose);
}

/* Backticks cannot hold their like or a table's bar everywhere, so such text is set as HTML. */
static const char *code_span(struct arena *arena, const char *text)
{
    struct buffer span = {.arena = arena};
    text = visible_json(arena, text);
    if (*text && !strpbrk(text, "`|"))
        return arena_format(arena, "`%s`", text);
    buffer_add(&span, "<code>");
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$", *text))
            buffer_format(&span, "&#%d;", *text);
        else
            buffer_add_char(&span, *text);
    }
    buffer_add(&span, "</code>");
    return buffer_text(&span);
}

static const char *title_of(const struct voice *voice, const struct type *type)
{
    return escaped_prose(voice->arena, type->wire_of ? type->wire_of->name : name_of_type(voice->survey, type));
}

static const char *link_to(struct voice *voice, const struct type *type)
{
    if (!type->wire_of && !is_shared(voice->survey, type) && !(type->definition && is_container(type)))
        return NULL;
    note_reference(voice, type);
    return arena_format(voice->arena, "[%s](#type-%zu)", title_of(voice, type), type->id);
}

static const char *path_of(struct arena *arena, const char *outer, const struct outline_entry *entry)
{
    switch (entry->role) {
    case ENTRY_FIELD:
        return arena_format(arena, "%s%s%s", outer, *outer ? "." : "", entry->member->name);
    case ENTRY_ITEM:
        return arena_format(arena, "%s[]", outer);
    case ENTRY_PLACE:
        return arena_format(arena, "%s[%zu]", outer, entry->index);
    case ENTRY_KEY:
        return arena_format(arena, "%s%s(key)", outer, *outer ? " " : "");
    case ENTRY_VALUE:
        return arena_format(arena, "%s%s*", outer, *outer ? "." : "");
    case ENTRY_VARIANT:
        return arena_format(arena, "%s%s(form %zu)", outer, *outer ? " " : "", entry->index + 1);
    default:
        return outer;
    }
}

static const char *presence_of(struct voice *voice, const struct outline_entry *entry)
{
    if (entry->role != ENTRY_FIELD)
        return "";
    if (entry->member->preset)
        return arena_format(voice->arena, "default %s", word_value(voice, entry->member->preset));
    return entry->member->optional ? "optional" : "required";
}

/* Adds what concerns the program and not the model. */
static const char *notes_of(struct voice *voice, const struct outline_entry *entry)
{
    struct arena *arena = voice->arena;
    const struct member *member = entry->member;
    text_array notes = {0};
    EACH (sentence, entry->sentences)
        APPEND(arena, notes, *sentence);
    if (!member)
        return join(arena, notes, " ");
    const struct node *checks = entry->has_parts ? member->type->checks : NULL;
    if (checks)
        EACH (check, checks->items)
            if (node_get(*check, "id"))
                APPEND(arena, notes,
                       arena_format(arena, "Checked by %s.", code_span(arena, node_get(*check, "id")->text)));
    EACH (alias, member->aliases)
        APPEND(arena, notes, arena_format(arena, "Also read as %s.", code_span(arena, (*alias)->text)));
    add_sentence(voice, &notes, member->sensitive ? "Sensitive" : NULL);
    add_sentence(voice, &notes, member->droppable ? "Dropped if it is invalid" : NULL);
    add_sentence(voice, &notes,
                 entry->has_parts && member->type->ignores_unknown && !member->type->conditions.count
                     ? "Other keys are ignored"
                     : NULL);
    return join(arena, notes, " ");
}

static void add_section(struct voice *voice, struct view *page, const struct member *member, const char *title,
                        const char *anchor)
{
    struct arena *arena = voice->arena;
    struct view *section = view_append(page, "sections");
    outline entries = outline_of(voice, member);
    const char **paths = NEW_ARRAY(arena, const char *, entries.count), *notes = notes_of(voice, entries.items);
    paths[0] = "";
    view_text(section, "title", title);
    view_text(section, "anchor", anchor);
    view_format(section, "summary", "The value is %s.%s%s", entries.items->words, *notes ? " " : "", notes);
    view_flag(section, "has_rows", entries.count > 1);
    for (const struct outline_entry *entry = entries.items + 1; entry != entries.items + entries.count; entry++) {
        struct view *row = view_append(section, "rows");
        paths[entry->depth] = path_of(arena, paths[entry->depth - 1], entry);
        view_text(row, "path",
                  entry->role == ENTRY_CHOICE || !*paths[entry->depth] ? "" : code_span(arena, paths[entry->depth]));
        view_text(row, "value", entry->words);
        view_text(row, "presence", presence_of(voice, entry));
        view_text(row, "notes", notes_of(voice, entry));
    }
}

const char *export_markdown(const struct survey *survey)
{
    struct arena *arena = survey->arena;
    const struct contract *contract = survey->contract;
    struct voice voice = {survey, arena, escaped_prose, code_span, .refer = link_to};
    struct view *page = new_view(arena);
    add_section(&voice, page, contract->root,
                arena_format(arena, "%s %s", escaped_prose(arena, contract->name), contract->version), NULL);
    for (size_t i = 0; i < voice.referred.count; i++) {
        const struct type *type = voice.referred.items[i];
        add_section(&voice, page, member_for(arena, type), title_of(&voice, type),
                    arena_format(arena, "type-%zu", type->id));
    }
    struct shown_examples examples = examples_to_show(survey, true);
    text_array indented = {0};
    EACH (example, examples.ordinary)
        APPEND(arena, indented, indented_json(arena, *example));
    view_flag(page, "has_examples", indented.count != 0);
    view_texts(page, "examples", indented);
    view_text(page, "at_bounds", examples.at_bounds ? indented_json(arena, examples.at_bounds) : NULL);
    view_text(page, "fallback",
              contract->fallback ? indented_json(arena, node_to_json(arena, contract->fallback)) : NULL);
    return render("export/page.md", page);
}

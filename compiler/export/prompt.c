/* The instructions for a model. */
#include "compiler/emit/template.h"
#include "compiler/export/outline.h"

struct prompt {
    struct voice voice;
    bool has_optional, has_nullable, has_fields;
};

static const char *label_of(struct voice *voice, const struct outline_entry *entry)
{
    static const char *const labels[] = {
        [ENTRY_ITEM] = "each item: ", [ENTRY_KEY] = "each key: ", [ENTRY_VALUE] = "each value: "};
    const struct member *member = entry->member;
    if (entry->role == ENTRY_PLACE)
        return arena_format(voice->arena, "item %zu: ", entry->index + 1);
    if (entry->role != ENTRY_FIELD)
        return entry->role < COUNT(labels) && labels[entry->role] ? labels[entry->role] : "";
    const char *key = word_text(voice, member->name);
    if (member->preset)
        return arena_format(voice->arena, "%s (optional, default %s): ", key, word_value(voice, member->preset));
    return arena_format(voice->arena, member->optional ? "%s (optional): " : "%s: ", key);
}

static void add_line(struct prompt *prompt, struct buffer *lines, const struct outline_entry *entry)
{
    const struct member *member = entry->member;
    if (entry->depth)
        buffer_format(lines, "\n%*s- %s", (int)(2 * entry->depth - 2), "", label_of(&prompt->voice, entry));
    buffer_add(lines, entry->words);
    if (entry->sentences.count && entry->role != ENTRY_RULE)
        buffer_add(lines, entry->role == ENTRY_CHOICE ? ": " : ". ");
    buffer_add(lines, join(lines->arena, entry->sentences, " "));
    if (entry->has_parts && member->type->kind == PV_KIND_OBJECT)
        buffer_add(lines, entry->sentences.count ? " Its keys:"
                          : member->nullable     ? ". Its keys:"
                                                 : " with these keys:");
    else if (entry->has_parts && !entry->sentences.count)
        buffer_add_char(lines, ':');
    prompt->has_fields |= entry->role == ENTRY_FIELD;
    prompt->has_optional |= member && member->optional;
    prompt->has_nullable |= member && member->nullable;
}

static const char *lines_of(struct prompt *prompt, const struct member *member)
{
    struct buffer lines = {.arena = prompt->voice.arena};
    outline entries = outline_of(&prompt->voice, member);
    EACH (entry, entries)
        add_line(prompt, &lines, entry);
    if (entries.count == 1 && !entries.items[0].sentences.count)
        buffer_add_char(&lines, '.');
    return buffer_text(&lines);
}

const char *export_prompt(const struct survey *survey, bool makes_examples)
{
    struct arena *arena = survey->arena;
    struct prompt prompt = {.voice = plain_voice(survey)};
    struct view *view = new_view(arena);
    struct member root = *survey->contract->root;
    view_text(view, "description",
              root.description && *as_one_line(arena, root.description) ? as_one_line(arena, root.description) : NULL);
    root.description = NULL;
    view_text(view, "root",
              is_shared(survey, root.type) ? arena_format(arena, "%s.", word_member(&prompt.voice, &root))
                                           : lines_of(&prompt, &root));
    view_flag(view, "types", false);
    for (size_t i = 0; i < prompt.voice.referred.count; i++) {
        const struct type *type = prompt.voice.referred.items[i];
        struct view *section = view_append(view, "types");
        view_text(section, "name", as_one_line(arena, name_of_type(survey, type)));
        view_text(section, "lines", lines_of(&prompt, member_for(arena, type)));
    }
    view_flag(view, "has_fields", prompt.has_fields);
    view_flag(view, "has_optional", prompt.has_optional);
    view_flag(view, "has_nullable", prompt.has_nullable);
    struct shown_examples examples = examples_to_show(survey, makes_examples);
    view_texts(view, "examples", examples.ordinary);
    view_text(view, "at_bounds", examples.at_bounds);
    return render("export/prompt.txt", view);
}

#include "compiler/export/outline.h"

#include "compiler/example/example.h"

enum { LONGEST_MADE_EXAMPLE = 20000, VARIANT_TRIES = 3 };

static bool has_described_choice(const struct type *type)
{
    EACH (choice, type->choices)
        if (choice->description)
            return true;
    return false;
}

const char *own_description(const struct member *member, bool is_reference)
{
    const struct member *definition = member->type->definition;
    if (member->type->wire_of)
        return is_reference || member->type->wire_of->value->name ? NULL : member->type->wire_of->value->description;
    return is_reference && definition && definition->description == member->description ? NULL : member->description;
}

/* Whether an item says all that there is to say in a few words. */
static bool is_simple(struct voice *voice, const struct member *member)
{
    const struct type *type = member->type;
    bool is_reference = voice->refer(voice, type) != NULL;
    return !own_description(member, is_reference) &&
           (is_reference || (!is_container(type) && !type->conditions.count && !has_described_choice(type)));
}

static bool has_parts(struct voice *voice, const struct type *type)
{
    if (type->kind == PV_KIND_OBJECT || type->kind == PV_KIND_UNION)
        return (type->members.count || type->variants.count) && !type->listed;
    EACH (member, type->members)
        if (!is_simple(voice, *member))
            return true;
    return has_described_choice(type);
}

static void add_entry(struct voice *voice, outline *entries, struct outline_entry entry);

static void add_parts(struct voice *voice, outline *entries, const struct type *type, size_t depth)
{
    member_array parts = type->kind == PV_KIND_UNION ? alternatives_of(voice->arena, type) : type->members;
    for (size_t i = 0; i < parts.count; i++) {
        enum entry_role role = type->kind == PV_KIND_OBJECT  ? ENTRY_FIELD
                               : type->kind == PV_KIND_LIST  ? ENTRY_ITEM
                               : type->kind == PV_KIND_TUPLE ? ENTRY_PLACE
                               : type->kind == PV_KIND_UNION ? ENTRY_VARIANT
                               : i                           ? ENTRY_VALUE
                                                             : ENTRY_KEY;
        add_entry(voice, entries, (struct outline_entry){role, depth, i, .member = parts.items[i]});
    }
    EACH (choice, type->choices) {
        struct outline_entry entry = {ENTRY_CHOICE, depth, .words = word_choice(voice, type, choice)};
        add_sentence(voice, &entry.sentences,
                     choice->description ? voice->prose(voice->arena, choice->description) : NULL);
        if (entry.sentences.count)
            APPEND(voice->arena, *entries, entry);
    }
}

static void add_entry(struct voice *voice, outline *entries, struct outline_entry entry)
{
    struct member member = *entry.member;
    const struct type *type = member.type;
    bool is_reference = entry.role != ENTRY_WHOLE && voice->refer(voice, type);
    const char *description = own_description(&member, is_reference);
    text_array rules = {0};
    add_sentence(voice, &entry.sentences, description ? voice->prose(voice->arena, description) : NULL);
    if (is_reference || is_never(&member)) {
        entry.words = word_member(voice, &member);
    } else {
        struct type bare = *type;
        bare.conditions.count = 0;
        entry.has_parts = has_parts(voice, type);
        entry.words = entry.has_parts ? word_head(voice, type) : word_type(voice, &bare);
        if (member.nullable)
            entry.words = arena_format(voice->arena, "%s, or null", entry.words);
        add_condition_sentences(voice, entry.has_parts ? &rules : &entry.sentences, type);
        add_rule_sentences(voice, entry.has_parts ? &rules : &entry.sentences, type);
    }
    APPEND(voice->arena, *entries, entry);
    if (entry.has_parts)
        add_parts(voice, entries, type, entry.depth + 1);
    EACH (rule, rules)
        APPEND(voice->arena, *entries, {ENTRY_RULE, entry.depth + 1, .words = "", .sentences = {rule, 1}});
}

outline outline_of(struct voice *voice, const struct member *member)
{
    outline entries = {0};
    add_entry(voice, &entries, (struct outline_entry){ENTRY_WHOLE, .member = member});
    return entries;
}

const struct member *member_for(struct arena *arena, const struct type *type)
{
    struct member *member = NEW(arena, struct member);
    member->type = (struct type *)type;
    member->description = type->definition ? type->definition->description : NULL;
    return member;
}

/* A variant with no fields would show little, so a union gets a few tries. NULL if there is none of a fair size. */
static const char *telling_example(const struct survey *survey, struct sampler *sampler, enum example_style style)
{
    const char *best = NULL, *made = "";
    for (int tries = survey->contract->root->type->variants.count ? VARIANT_TRIES : 1; tries && made; tries--)
        if ((made = sample_reply(sampler, style)) != NULL && strlen(made) <= LONGEST_MADE_EXAMPLE &&
            (!best || strlen(made) > strlen(best)))
            best = made;
    return best ? visible_json(survey->arena, best) : NULL;
}

struct shown_examples examples_to_show(const struct survey *survey, bool makes_examples)
{
    struct shown_examples shown = {0};
    const struct node *given = survey->contract->examples;
    if (given)
        EACH (example, given->items)
            APPEND(survey->arena, shown.ordinary, visible_json(survey->arena, node_to_json(survey->arena, *example)));
    if (!makes_examples)
        return shown;
    struct sampler *sampler = open_sampler(survey->arena, survey->tables, 0);
    const char *made = shown.ordinary.count ? NULL : telling_example(survey, sampler, EXAMPLE_NEUTRAL);
    if (made)
        APPEND(survey->arena, shown.ordinary, made);
    shown.at_bounds = shown.ordinary.count ? telling_example(survey, sampler, EXAMPLE_BRIEF) : NULL;
    EACH (example, shown.ordinary)
        if (shown.at_bounds && strcmp(*example, shown.at_bounds) == 0)
            shown.at_bounds = NULL;
    close_sampler(sampler);
    return shown;
}

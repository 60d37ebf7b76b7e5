/* Types, conditions and rules in English, for prompts, descriptions and pages. */
#ifndef EXPORT_WORDING_H
#define EXPORT_WORDING_H

#include "compiler/export/survey.h"

/* How users' text is set in one kind of output. */
struct voice {
    const struct survey *survey;
    struct arena *arena;
    const char *(*prose)(struct arena *arena, const char *text);
    const char *(*code)(struct arena *arena, const char *text); /* JSON, a pattern or an expression */

    /* What to call a type that is described elsewhere; NULL for one to spell out. */
    const char *(*refer)(struct voice *voice, const struct type *type);

    ARRAY(const struct type *) referred; /* in the order in which they were met */
    struct map is_referred;
};

/* Sets text as it is, on one line, and refers to shared types by name. */
struct voice plain_voice(const struct survey *survey);

/* Adds a type to those that are referred to, unless it is there. */
void note_reference(struct voice *voice, const struct type *type);

/* Text on one line, without control characters. */
const char *as_one_line(struct arena *arena, const char *text);

/* Such as `a list (at most 3 items), each an integer; or null`. */
const char *word_member(struct voice *voice, const struct member *member);
const char *word_type(struct voice *voice, const struct type *type);

/* The same without the parts of a container, for when they follow. */
const char *word_head(struct voice *voice, const struct type *type);

/* Such as `at most 200 characters, not blank`; may be empty. */
const char *word_limits(struct voice *voice, const struct type *type);

/* A key or an enum's value. */
const char *word_text(struct voice *voice, const char *text);
const char *word_choice(struct voice *voice, const struct type *type, const struct choice *choice);
const char *word_value(struct voice *voice, const struct node *value);

/* Each adds whole sentences. */
void add_sentence(struct voice *voice, text_array *sentences, const char *text);
void add_condition_sentences(struct voice *voice, text_array *sentences, const struct type *type);
void add_rule_sentences(struct voice *voice, text_array *sentences, const struct type *type);

#endif

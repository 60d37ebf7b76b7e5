/* A type as a tree of entries, one for each part: what the prompt and the page both lay out. */
#ifndef EXPORT_OUTLINE_H
#define EXPORT_OUTLINE_H

#include "compiler/export/wording.h"

enum entry_role {
    ENTRY_WHOLE,
    ENTRY_FIELD,
    ENTRY_ITEM,
    ENTRY_PLACE,
    ENTRY_KEY,
    ENTRY_VALUE,
    ENTRY_VARIANT,
    ENTRY_CHOICE,
    ENTRY_RULE /* or a condition */
};

struct outline_entry {
    enum entry_role role;
    size_t depth, index;         /* among its siblings */
    const struct member *member; /* NULL for a choice or a rule */
    const char *words;
    text_array sentences;
    bool has_parts; /* they follow it, one deeper */
};

typedef ARRAY(struct outline_entry) outline;

/* The first entry is the member itself, which is spelt out even if the voice would refer to its type. */
outline outline_of(struct voice *voice, const struct member *member);

/* A member for a type that is referred to, with its description. */
const struct member *member_for(struct arena *arena, const struct type *type);

/* The member's description, unless it is that of a type which is described elsewhere. */
const char *own_description(const struct member *member, bool is_reference);

/* Valid replies: the contract's own, or else a made-up one; and a made-up one at the bounds, which may be NULL. */
struct shown_examples {
    text_array ordinary;
    const char *at_bounds;
};

struct shown_examples examples_to_show(const struct survey *survey, bool makes_examples);

#endif

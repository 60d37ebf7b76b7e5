/* Reads a map of settings with checks: each value's kind as it is asked for, and at the end that no key is left. */
#ifndef DOCUMENT_SETTINGS_H
#define DOCUMENT_SETTINGS_H

#include "compiler/document/document.h"

struct settings {
    struct diagnostics *diags;
    const struct node *map;
    text_array asked; /* the keys that are known here */
};

/* Each reports a mistake and gives false unless the node has that kind. `what` names it, such as "`fields`". */
bool expect_kind(struct diagnostics *diags, const struct node *node, enum node_kind kind, const char *what);

/* Any scalar but null counts as text, as it was written. NULL after a mistake. */
const char *expect_text(struct diagnostics *diags, const struct node *node, const char *what);

/* Each of these gives NULL, false or the fallback if the key is absent or its value is a mistake. */
const struct node *setting(struct settings *settings, const char *key);
const struct node *setting_of_kind(struct settings *settings, const char *key, enum node_kind kind);
const char *setting_text(struct settings *settings, const char *key);
bool setting_flag(struct settings *settings, const char *key, bool fallback);
uint32_t setting_count(struct settings *settings, const char *key, uint32_t least, uint32_t most, uint32_t fallback);

/* The index of the value among `words`. */
size_t setting_word(struct settings *settings, const char *key, const char *const *words, size_t count,
                    size_t fallback);

/* Where the key's value is, or else the map. */
struct span setting_span(const struct settings *settings, const char *key);

bool was_asked(const struct settings *settings, const char *key);

/* Reports each key that nobody asked for. `place` completes "unknown key `x` in ...". */
void refuse_other_settings(const struct settings *settings, const char *place);

#endif

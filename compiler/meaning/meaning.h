/* What a contract says, as one canonical text: the same for any comments, layout, key order or spelling of numbers.
 *
 * Users' lock files hold digests of this text, so it may never change for a contract that compiles today. A setting is
 * written only where it differs from its default; that is how a new one can be added. */
#ifndef MEANING_MEANING_H
#define MEANING_MEANING_H

#include "compiler/model/model.h"

/* Everything but the upgrades, as JSON. Types that the root does not lead to are left out. */
const char *contract_meaning(struct arena *arena, const struct contract *contract);

/* These leave out wording and names, so the same text means that the same values are valid. */
const char *type_meaning(struct arena *arena, const struct type *type);
const char *condition_meaning(struct arena *arena, const struct type *owner, const struct condition *condition);
const char *conditions_meaning(struct arena *arena, const struct type *type);

/* JSON with its keys sorted and its numbers as DIGITSeEXPONENT; "" for NULL. */
const char *value_meaning(struct arena *arena, const struct node *value);

/* Text with one space for each run of whitespace, and none at the ends; "" for NULL. */
const char *wording_meaning(struct arena *arena, const char *text);

/* A rule's `expr`, with only the spaces that part two words or are in a string; "" for NULL. */
const char *expression_meaning(struct arena *arena, const struct node *expr);

/* `sha256:` and 64 hexadecimal digits. */
const char *digest_of(struct arena *arena, const char *meaning);

void sort_texts(text_array texts);

#endif

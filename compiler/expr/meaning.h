/* What the type checker knows of a term's value. */
#ifndef EXPR_MEANING_H
#define EXPR_MEANING_H

#include "compiler/model/model.h"

enum sort {
    SORT_WRONG,   /* after a mistake, which is not reported again */
    SORT_NOTHING, /* an item of `[]` */
    SORT_NULL,
    SORT_BOOL,
    SORT_INT,
    SORT_UINT,
    SORT_DOUBLE,
    SORT_STRING,
    SORT_MIXED, /* one of several of the above */
    SORT_LIST,
    SORT_MAP,
    SORT_OBJECT,
    SORT_OPAQUE /* json, or one of several sorts that are not all scalars */
};

struct meaning {
    enum sort sort;
    bool may_be_null;
    bool is_computed;                 /* it may be something other than a stored value of `types` */
    ARRAY(const struct type *) types; /* with each union replaced by its variants */
    const struct meaning *item;       /* of a list that is written in the rule */
};

struct meaning computed(enum sort sort);
struct meaning meaning_of_type(struct arena *arena, const struct type *type);
struct meaning meaning_of_member(struct arena *arena, const struct member *member);

/* What is known of a value that is one or the other. */
struct meaning either(struct arena *arena, struct meaning left, struct meaning right);

/* Of a list's items or a map's keys. */
struct meaning meaning_of_items(struct arena *arena, struct meaning whole);

/* Of a map's values, or of the field with that name in any of the objects; SORT_NOTHING if none has it. */
struct meaning meaning_of_entry(struct arena *arena, struct meaning whole, const char *name);

text_array field_names(struct arena *arena, struct meaning object);

/* The values of an enum or a constant; none if it may have others. */
text_array known_values(struct arena *arena, struct meaning scalar);

bool is_numeric(enum sort sort);
bool is_scalar(enum sort sort);

/* Such as "an int". */
const char *sort_noun(enum sort sort);

#endif

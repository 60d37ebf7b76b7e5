/* What the loader's files share. */
#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "compiler/document/settings.h"
#include "compiler/load/load.h"

/* An entry of `types`. It is loaded when it is first needed. */
struct definition {
    struct member *member;
    const struct node *node;
    bool started;
};

struct loader {
    struct arena *arena;
    struct diagnostics *diags;
    struct contract *contract;
    struct map definitions; /* of struct definition, by name */
    struct map patterns;    /* by their text */
    size_t depth;
};

/* Which keys a type may take beside its own. */
enum role { ROLE_PLAIN, ROLE_FIELD, ROLE_ITEM, ROLE_DEFINITION, ROLE_ROOT };

/* Gives the member the type that `node` describes. */
void load_member(struct loader *loader, struct member *member, const struct node *node, enum role role);

/* The same from a map of which some keys may have been read already. */
void load_member_settings(struct loader *loader, struct member *member, struct settings *settings, enum role role);

void load_definition(struct loader *loader, struct definition *definition);
bool is_builtin_type(const char *name);

/* Each fills in a type of its kind. `body` is the value of the key that chose the kind. */
typedef void type_loader(struct loader *loader, struct type *type, struct settings *settings, const struct node *body);
type_loader load_string, load_number, load_json, load_enum, load_const, load_object, load_list, load_tuple, load_union;

struct count_range load_count_range(struct settings *settings, const char *min_key, const char *max_key);

/* A member that accepts only `value`. */
struct member *constant_member(struct loader *loader, const char *name, const struct node *value);

/* Builds each variant's wire object, once every type is loaded. */
void wire_union(struct loader *loader, struct type *type);

#endif

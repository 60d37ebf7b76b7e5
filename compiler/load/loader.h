/* What the loader's files share. */
#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "compiler/document/settings.h"
#include "compiler/load/load.h"

/* An entry of `types`. It is loaded when it is first needed. */
struct definition {
    struct member *member;
    const struct node *node;
    const struct module *module;
    size_t height; /* how deep the types in it nest */
    bool started;
};

struct loader {
    struct arena *arena;
    struct diagnostics *diags;
    struct contract *contract;
    struct map definitions; /* of struct definition, by name */
    struct map patterns;    /* by their text */
    size_t depth, deepest;
    bool is_too_deep;

    const struct module *module; /* whose types are being loaded; NULL for the contract's own */
    const bool *visible;         /* by module: whether that file imports it, directly or not */
    struct map imports;          /* of struct import, by file */
    size_t import_count;
    bool lacks_import; /* one could not be read, so an unknown type may be in it */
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
type_loader load_string, load_number, load_json, load_enum, load_const, load_object, load_list, load_tuple, load_map,
    load_union;

/* Declares and loads the `types` of a file, after the files that it imports. `module` is NULL for the contract. */
void load_types(struct loader *loader, struct settings *top, struct module *module);

/* Loads the files in `import`. Returns, by module, which ones the file can see. */
const bool *load_imports(struct loader *loader, struct settings *top, struct module *module);

/* `key` is NULL for a part that has no name. */
struct member *load_part(struct loader *loader, const struct node *key, const struct node *node, enum role role);

/* A member with a new type of that kind. */
struct member *plain_member(struct loader *loader, const char *name, enum pv_kind kind, struct span span);

/* NULL after a mistake. */
const struct pattern *load_pattern(struct loader *loader, const char *text, struct span span);

bool is_condition_key(const char *key);
bool has_condition_key(const struct node *map);
void load_conditions(struct loader *loader, struct type *type, struct settings *settings);

/* The JSON types that a kind's values may have, as far as the kind alone says. */
unsigned forms_of_kind(enum pv_kind kind);

/* Gives each type its forms once all are loaded, and reports one that is its own variant or condition. */
void settle_forms(struct loader *loader);

/* An enum of mixed values. */
void load_mixed_enum(struct loader *loader, struct type *type, const struct node *body);

struct count_range load_count_range(struct settings *settings, const char *min_key, const char *max_key);

/* A member that accepts only `value`. */
struct member *constant_member(struct loader *loader, const char *name, const struct node *value);

/* Builds each variant's wire object, once every type is loaded. */
void wire_union(struct loader *loader, struct type *type);

/* Reports a map's key that is not text, once every type is loaded. */
void check_map_key(struct loader *loader, const struct type *map);

#endif

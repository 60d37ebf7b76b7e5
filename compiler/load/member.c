/* What every type has: the key that chooses its kind, and the settings of the place that holds it. */
#include "compiler/load/loader.h"

enum { MOST_NESTED_TYPES = 2000 };

struct kind_entry {
    const char *name, *noun;
    enum pv_kind kind;
    type_loader *load;
};

static const struct kind_entry builtins[] = {
    {"string", "a string", PV_KIND_STRING, load_string}, {"integer", "an integer", PV_KIND_INTEGER, load_number},
    {"number", "a number", PV_KIND_NUMBER, load_number}, {"boolean", "a boolean", PV_KIND_BOOLEAN, NULL},
    {"json", "a json value", PV_KIND_JSON, load_json},   {"never", "`never`", PV_KIND_NEVER, NULL},
};

static const struct kind_entry kind_keys[] = {
    {"type", "a use of a named type", PV_KIND_JSON, NULL},
    {"enum", "an enum", PV_KIND_ENUM, load_enum},
    {"const", "a constant", PV_KIND_CONST, load_const},
    {"fields", "an object", PV_KIND_OBJECT, load_object},
    {"list", "a list", PV_KIND_LIST, load_list},
    {"tuple", "a tuple", PV_KIND_TUPLE, load_tuple},
    {"map", "a map", PV_KIND_MAP, load_map},
    {"union", "a union", PV_KIND_UNION, load_union},
};

static const struct kind_entry *find_builtin(const char *name)
{
    for (size_t i = 0; i < COUNT(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

bool is_builtin_type(const char *name)
{
    return find_builtin(name) != NULL;
}

static void report_unknown_type(struct loader *loader, const struct node *name)
{
    static const char *const habits[][2] = {
        {"str", "string"},      {"text", "string"},      {"float", "number"},    {"double", "number"},
        {"any", "json"},        {"array", "list: TYPE"}, {"list", "list: TYPE"}, {"object", "fields: {...}"},
        {"dict", "map: TYPE"},  {"map", "map: TYPE"},    {"int", "integer"},     {"bool", "boolean"},
        {"null", "const: null"}};
    struct diagnostic *error =
        diag_error(loader->diags, DIAG_UNKNOWN_TYPE, name->span, "unknown type `%s`", name->text);
    text_array known = {0};
    for (size_t i = 0; i < COUNT(builtins); i++)
        APPEND(loader->arena, known, builtins[i].name);
    for (size_t i = 0; i < loader->contract->definitions.count && loader->diags->error_count < 100; i++)
        APPEND(loader->arena, known, loader->contract->definitions.items[i]->name);
    diag_suggest(error, name->text, known.items, known.count);
    for (size_t i = 0; i < COUNT(habits); i++)
        if (strcmp(habits[i][0], name->text) == 0)
            diag_help(error, "did you mean `%s`?", habits[i][1]);
}

void load_definition(struct loader *loader, struct definition *definition)
{
    if (definition->started)
        return;
    size_t deepest = loader->deepest;
    definition->started = true;
    loader->deepest = loader->depth;
    load_member(loader, definition->member, definition->node, ROLE_DEFINITION);
    definition->height = loader->deepest - loader->depth;
    loader->deepest = deepest;
}

/* Later passes recurse through the types, so their nesting is bounded in whatever order they are written. */
static bool reach_depth(struct loader *loader, size_t depth, struct span span)
{
    loader->deepest = depth > loader->deepest ? depth : loader->deepest;
    if (depth > MOST_NESTED_TYPES && !loader->is_too_deep)
        diag_error(loader->diags, DIAG_TOO_BIG, span, "types refer to each other over %d deep", MOST_NESTED_TYPES);
    loader->is_too_deep |= depth > MOST_NESTED_TYPES;
    return depth <= MOST_NESTED_TYPES;
}

static void refer_to_type(struct loader *loader, struct member *member, const struct node *name)
{
    struct definition *definition = map_find(&loader->definitions, name->text);
    if (!definition) {
        if (!loader->lacks_import)
            report_unknown_type(loader, name);
        return;
    }
    if (definition->module != loader->module && !loader->visible[definition->module->id])
        diag_help(
            diag_error(loader->diags, DIAG_UNKNOWN_TYPE, name->span, "this file does not import `%s`", name->text),
            "add %s to its `import`", definition->module->path);
    /* A type is given to its entry before its parts are loaded, so only a chain of bare names can find none. */
    const struct member *target = definition->member;
    size_t errors_before = loader->diags->error_count;
    load_definition(loader, definition);
    if (!target->type && !errors_before && !loader->diags->error_count)
        diag_error(loader->diags, DIAG_UNSATISFIABLE, name->span, "`%s` is only a name for itself", name->text);
    member->type = reach_depth(loader, loader->depth + definition->height, name->span) ? target->type : NULL;
    member->nullable |= target->nullable;
    member->sensitive |= target->sensitive;
    if (!member->description)
        member->description = target->description;
}

static const struct kind_entry *find_kind_key(struct loader *loader, struct settings *settings)
{
    const struct kind_entry *found = NULL;
    for (size_t i = 0; i < COUNT(kind_keys); i++) {
        const struct entry *entry = node_entry(settings->map, kind_keys[i].name);
        if (entry && found) {
            struct diagnostic *error =
                diag_error(loader->diags, DIAG_CONFLICT, node_entry(settings->map, found->name)->key->span,
                           "a type cannot have both `%s` and `%s`", found->name, kind_keys[i].name);
            diag_help(error, "remove `%s`", found->name);
        }
        if (entry) {
            setting(settings, kind_keys[i].name);
            found = &kind_keys[i];
        }
    }
    return found;
}

static void list_kind_keys(const char **keys)
{
    for (size_t i = 0; i < COUNT(kind_keys); i++)
        keys[i] = kind_keys[i].name;
}

/* A key that looks like a slip for one that chooses a kind, and in *meant that one. */
static const struct node *misspelt_kind_key(const struct node *map, const char **meant)
{
    const char *keys[COUNT(kind_keys)];
    list_kind_keys(keys);
    EACH (entry, map->entries) {
        const char *key = entry->key->text, *nearest = nearest_name(key, keys, COUNT(keys));
        if (!nearest || is_condition_key(key) || strcmp(key, "types") == 0 || strcmp(key, "contract") == 0 ||
            strcmp(key, "limits") == 0 || strcmp(key, "rules") == 0 || strncmp(key, "max", 3) == 0)
            continue;
        if (meant)
            *meant = nearest;
        return entry->key;
    }
    return NULL;
}

static void report_missing_kind(struct loader *loader, const struct settings *settings)
{
    const char *keys[COUNT(kind_keys)], *meant = NULL;
    const struct node *slip = misspelt_kind_key(settings->map, &meant);
    list_kind_keys(keys);
    if (slip)
        diag_help(diag_error(loader->diags, DIAG_UNKNOWN_KEY, slip->span, "unknown key `%s`", slip->text),
                  "did you mean `%s`?", meant);
    else
        diag_suggest(
            diag_error(loader->diags, DIAG_MISSING_KEY, settings->map->span, "no key says what kind of type this is"),
            "", keys, COUNT(keys));
}

static void load_field_settings(struct loader *loader, struct member *member, struct settings *settings)
{
    member->preset = setting(settings, "default");
    member->optional = setting_flag(settings, "optional", member->preset != NULL);
    if (member->preset && !member->optional)
        diag_help(diag_error(loader->diags, DIAG_CONFLICT, setting_span(settings, "optional"),
                             "a field with a `default` is optional"),
                  "remove `optional` or `default`");
    const struct node *aliases = setting_of_kind(settings, "aliases", NODE_LIST);
    for (size_t i = 0; aliases && i < aliases->items.count; i++)
        if (expect_text(loader->diags, aliases->items.items[i], "an alias"))
            APPEND(loader->arena, member->aliases, aliases->items.items[i]);
}

static void load_place_settings(struct loader *loader, struct member *member, struct settings *settings, enum role role)
{
    static const char *const on_invalid[] = {"drop"};
    member->description = setting_text(settings, "description");
    member->nullable = setting_flag(settings, "nullable", false);
    member->sensitive = setting_flag(settings, "sensitive", false);
    member->c_name = setting_text(settings, "c_name");
    if (role == ROLE_FIELD)
        load_field_settings(loader, member, settings);
    if (role == ROLE_FIELD || role == ROLE_ITEM)
        member->droppable = setting_word(settings, "on_invalid", on_invalid, COUNT(on_invalid), 1) == 0;
    if (member->droppable && role == ROLE_FIELD && (!member->optional || member->preset))
        diag_help(diag_error(loader->diags, DIAG_CONFLICT, setting_span(settings, "on_invalid"),
                             "only an optional field with no default can be dropped"),
                  "add `optional: true`, and remove any `default`");
}

static void load_rules(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *rules = setting_of_kind(settings, "rules", NODE_LIST);
    const struct node *checks = setting_of_kind(settings, "checks", NODE_LIST);
    if ((rules || checks) && type->definition && node_get(settings->map, "type"))
        diag_help(diag_error(loader->diags, DIAG_CONFLICT, (rules ? rules : checks)->span,
                             "rules and checks cannot be added to a named type"),
                  "move them into `%s`", type->definition->name);
    type->rules = rules ? rules : type->rules;
    type->checks = checks ? checks : type->checks;
}

/* Returns the kind that was loaded, or NULL after a mistake. */
static const struct kind_entry *load_kind(struct loader *loader, struct member *member, struct settings *settings,
                                          const struct kind_entry *kind, const struct node *body, enum role role)
{
    if (kind == &kind_keys[0]) {
        if (!expect_text(loader->diags, body, "a type's name"))
            return NULL;
        if (!find_builtin(body->text)) {
            refer_to_type(loader, member, body);
            return member->type ? kind : NULL;
        }
        kind = find_builtin(body->text);
    }
    member->type = new_type(loader->arena, loader->contract, kind->kind, member->span);
    member->type->definition = role == ROLE_DEFINITION ? member : NULL;
    if (kind->load)
        kind->load(loader, member->type, settings, body);
    return kind;
}

void load_member_settings(struct loader *loader, struct member *member, struct settings *settings, enum role role)
{
    const struct kind_entry *kind = find_kind_key(loader, settings);
    if (!kind && has_condition_key(settings->map) && !misspelt_kind_key(settings->map, NULL))
        kind = find_builtin("json");
    if (!kind) {
        report_missing_kind(loader, settings);
        return;
    }
    load_place_settings(loader, member, settings, role);
    if (!(kind = load_kind(loader, member, settings, kind, node_get(settings->map, kind->name), role)))
        return;
    if (kind != &kind_keys[0]) {
        load_conditions(loader, member->type, settings);
    } else if (has_condition_key(settings->map)) {
        diag_help(diag_error(loader->diags, DIAG_CONFLICT, setting_span(settings, "type"),
                             "conditions cannot be added to a named type"),
                  "move them into `%s`, or list it in an `all_of`", node_get(settings->map, "type")->text);
        return;
    }
    if (kind->kind == PV_KIND_OBJECT || role == ROLE_ROOT)
        load_rules(loader, member->type, settings);
    refuse_other_settings(settings, role == ROLE_ROOT ? "the contract" : kind->noun);
}

void load_member(struct loader *loader, struct member *member, const struct node *node, enum role role)
{
    static const struct node no_settings = {.kind = NODE_MAP, .text = ""};
    struct settings settings = {.diags = loader->diags, .map = node->kind == NODE_MAP ? node : &no_settings};
    if (!reach_depth(loader, loader->depth + 1, node->span))
        return;
    loader->depth++;
    if (node->kind == NODE_MAP)
        load_member_settings(loader, member, &settings, role);
    else if (node->kind == NODE_STRING)
        load_kind(loader, member, &settings, &kind_keys[0], node, role);
    else
        diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, node->span, "expected a type, got %s",
                             node_describe(loader->arena, node)),
                  "write a name such as `string`, or a map such as `{list: string}` or `{enum: [a, b]}`");
    loader->depth--;
}

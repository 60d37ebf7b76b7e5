/* Conditions: what a value must meet beyond the type that stores it. */
#include "compiler/load/loader.h"

/* `then`, `else`, `rest` and the counts of `contains` count too, so that one without its partner gets a fitting error.
 */
static const char *const condition_keys[] = {"all_of",   "any_of",   "one_of",       "not",         "if",
                                             "then",     "else",     "when",         "required",    "dependent",
                                             "patterns", "keys",     "min_keys",     "max_keys",    "prefix",
                                             "rest",     "contains", "min_contains", "max_contains"};

bool is_condition_key(const char *key)
{
    for (size_t i = 0; i < COUNT(condition_keys); i++)
        if (strcmp(key, condition_keys[i]) == 0)
            return true;
    return false;
}

bool has_condition_key(const struct node *map)
{
    EACH (entry, map->entries)
        if (is_condition_key(entry->key->text) && strcmp(entry->key->text, "required") != 0)
            return true;
    const struct node *required = node_get(map, "required");
    return required && required->kind == NODE_LIST;
}

static struct condition new_condition(enum pv_condition_kind kind, unsigned forms, struct span span)
{
    return (struct condition){.kind = kind, .span = span, .forms = forms, .count = {0, PV_UNBOUNDED, span, span}};
}

/* With no node, the part takes any value. */
static void add_part(struct loader *loader, struct condition *condition, const struct node *node)
{
    APPEND(loader->arena, condition->parts,
           node ? load_part(loader, NULL, node, ROLE_PLAIN)
                : plain_member(loader, NULL, PV_KIND_JSON, condition->span));
}

static void add_condition(struct loader *loader, struct type *type, struct condition condition, const struct node *part)
{
    add_part(loader, &condition, part);
    APPEND(loader->arena, type->conditions, condition);
}

static void require_partner(struct settings *settings, const char *key, const char *partner)
{
    if (node_get(settings->map, key) && !node_get(settings->map, partner))
        diag_error(settings->diags, DIAG_MISSING_KEY, node_entry(settings->map, key)->key->span, "`%s` needs `%s`", key,
                   partner);
}

static void load_alternatives(struct loader *loader, struct type *type, struct settings *settings, const char *key,
                              enum pv_condition_kind kind)
{
    const struct node *list = setting_of_kind(settings, key, NODE_LIST);
    if (!list)
        return;
    struct condition condition = new_condition(kind, PV_FORM_ANY, list->span);
    if (!list->items.count)
        diag_error(loader->diags, DIAG_BAD_VALUE, list->span, "`%s` needs at least one type", key);
    EACH (item, list->items)
        add_part(loader, &condition, *item);
    APPEND(loader->arena, type->conditions, condition);
}

static void load_if(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *test = setting(settings, "if"), *then = setting(settings, "then");
    const struct node *otherwise = setting(settings, "else");
    require_partner(settings, "then", "if");
    require_partner(settings, "else", "if");
    if (!test)
        return;
    if (!otherwise)
        require_partner(settings, "if", "then");
    struct condition condition = new_condition(PV_IF, PV_FORM_ANY, test->span);
    add_part(loader, &condition, test);
    add_part(loader, &condition, then);
    add_condition(loader, type, condition, otherwise);
}

static void load_when(struct loader *loader, struct type *type, struct settings *settings)
{
    static const struct {
        const char *key;
        enum pv_form form;
    } cases[] = {
        {"string", PV_FORM_STRING}, {"number", PV_FORM_NUMBER}, {"list", PV_FORM_LIST}, {"object", PV_FORM_OBJECT}};
    struct settings when = {.diags = loader->diags, .map = setting_of_kind(settings, "when", NODE_MAP)};
    if (!when.map)
        return;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const struct node *part = setting(&when, cases[i].key);
        if (part)
            add_condition(loader, type, new_condition(PV_ALL_OF, cases[i].form, part->span), part);
    }
    refuse_other_settings(&when, "`when`");
}

/* Adds a condition whose part is any object with the keys in `list`. */
static void add_required_keys(struct loader *loader, struct type *type, struct condition condition,
                              const struct node *list)
{
    struct member *object = plain_member(loader, NULL, PV_KIND_OBJECT, list->span);
    struct map seen = {0};
    object->type->ignores_unknown = true;
    EACH (item, list->items) {
        const char *key = expect_text(loader->diags, *item, "a key");
        if (key && !map_add(loader->arena, &seen, key, object))
            APPEND(loader->arena, object->type->members, plain_member(loader, key, PV_KIND_JSON, (*item)->span));
    }
    if (list->items.count > MOST_NAMES)
        diag_error(loader->diags, DIAG_TOO_BIG, list->span, "an object may have at most %d keys", MOST_NAMES);
    APPEND(loader->arena, condition.parts, object);
    APPEND(loader->arena, type->conditions, condition);
}

static void load_dependent(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *dependent = setting_of_kind(settings, "dependent", NODE_MAP);
    if (!dependent)
        return;
    EACH (entry, dependent->entries) {
        struct condition condition = new_condition(PV_DEPENDENT, PV_FORM_OBJECT, entry->key->span);
        condition.key = entry->key->text;
        (entry->value->kind == NODE_LIST ? add_required_keys : add_condition)(loader, type, condition, entry->value);
    }
}

static bool load_patterns(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *patterns = setting_of_kind(settings, "patterns", NODE_MAP);
    if (!patterns)
        return false;
    EACH (entry, patterns->entries) {
        struct condition condition = new_condition(PV_PATTERN_KEYS, PV_FORM_OBJECT, entry->key->span);
        condition.pattern = load_pattern(loader, entry->key->text, entry->key->span);
        add_condition(loader, type, condition, entry->value);
    }
    return patterns->entries.count != 0;
}

static bool is_word(const struct node *node, const char *word)
{
    return node && node->kind == NODE_STRING && strcmp(node->text, word) == 0;
}

/* Where patterns let some keys in, the object itself passes over all unknown ones, and a condition judges them. */
static void load_unknown(struct loader *loader, struct type *type, struct settings *settings, bool has_patterns)
{
    static const char *const policies[] = {"reject", "ignore"};
    const struct node *unknown = setting(settings, "unknown");
    struct condition condition = new_condition(PV_UNKNOWN_KEYS, PV_FORM_OBJECT, setting_span(settings, "unknown"));
    bool is_type = unknown && (unknown->kind == NODE_MAP || is_builtin_type(unknown->text) ||
                               map_find(&loader->definitions, unknown->text));
    if (is_type && !is_word(unknown, "reject") && !is_word(unknown, "ignore")) {
        add_condition(loader, type, condition, unknown);
        type->ignores_unknown = true;
        return;
    }
    type->ignores_unknown = setting_word(settings, "unknown", policies, COUNT(policies), 0) == 1;
    if (has_patterns && !type->ignores_unknown) {
        APPEND(loader->arena, condition.parts, plain_member(loader, NULL, PV_KIND_NEVER, condition.span));
        APPEND(loader->arena, type->conditions, condition);
        type->ignores_unknown = true;
    }
}

static void load_object_conditions(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *required = setting(settings, "required");
    if (required && required->kind == NODE_LIST)
        add_required_keys(loader, type, new_condition(PV_ALL_OF, PV_FORM_OBJECT, required->span), required);
    load_dependent(loader, type, settings);
    bool has_patterns = load_patterns(loader, type, settings);
    if (type->kind == PV_KIND_OBJECT)
        load_unknown(loader, type, settings, has_patterns);

    const struct node *keys = type->kind == PV_KIND_MAP ? NULL : setting(settings, "keys");
    if (keys)
        add_condition(loader, type, new_condition(PV_KEY_NAMES, PV_FORM_OBJECT, keys->span), keys);
    struct condition count = new_condition(PV_KEY_COUNT, PV_FORM_OBJECT, type->span);
    count.count = load_count_range(settings, "min_keys", "max_keys");
    if (count.count.min || count.count.max != PV_UNBOUNDED)
        APPEND(loader->arena, type->conditions, count);
}

static void load_list_conditions(struct loader *loader, struct type *type, struct settings *settings)
{
    const struct node *prefix = setting_of_kind(settings, "prefix", NODE_LIST), *rest = setting(settings, "rest");
    require_partner(settings, "rest", "prefix");
    if (prefix) {
        struct condition condition = new_condition(PV_PREFIX, PV_FORM_LIST, prefix->span);
        EACH (item, prefix->items)
            add_part(loader, &condition, *item);
        add_condition(loader, type, condition, rest);
    }

    const struct node *contains = setting(settings, "contains");
    struct condition condition = new_condition(PV_CONTAINS, PV_FORM_LIST, setting_span(settings, "contains"));
    condition.count = load_count_range(settings, "min_contains", "max_contains");
    if (!node_get(settings->map, "min_contains"))
        condition.count.min = 1;
    require_partner(settings, "min_contains", "contains");
    require_partner(settings, "max_contains", "contains");
    if (contains)
        add_condition(loader, type, condition, contains);
}

/* Whether a key that the type has not taken is a condition's, or a slip for one. */
static bool mentions_conditions(const struct settings *settings)
{
    EACH (entry, settings->map->entries)
        if (!was_asked(settings, entry->key->text) &&
            (is_condition_key(entry->key->text) ||
             nearest_name(entry->key->text, condition_keys, COUNT(condition_keys))))
            return true;
    return false;
}

/* Their keys are asked for only when one is there, so that they do not swamp the help for an unknown key. */
void load_conditions(struct loader *loader, struct type *type, struct settings *settings)
{
    if (!mentions_conditions(settings)) {
        if (type->kind == PV_KIND_OBJECT)
            load_unknown(loader, type, settings, false);
        return;
    }
    const struct node *required = node_get(settings->map, "required");
    if (required && required->kind != NODE_LIST)
        diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, setting(settings, "required")->span,
                             "`required` must be a list of keys"),
                  "a field is required unless it says `optional: true`");
    unsigned forms = type->tag ? PV_FORM_OBJECT : forms_of_kind(type->kind);
    if (forms & PV_FORM_OBJECT)
        load_object_conditions(loader, type, settings);
    if (forms & PV_FORM_LIST)
        load_list_conditions(loader, type, settings);
    load_when(loader, type, settings);
    load_alternatives(loader, type, settings, "all_of", PV_ALL_OF);
    load_alternatives(loader, type, settings, "any_of", PV_ANY_OF);
    load_alternatives(loader, type, settings, "one_of", PV_ONE_OF);
    load_if(loader, type, settings);
    const struct node *excluded = setting(settings, "not");
    if (excluded)
        add_condition(loader, type, new_condition(PV_NOT, PV_FORM_ANY, excluded->span), excluded);
}

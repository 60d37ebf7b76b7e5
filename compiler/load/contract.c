/* A contract's top-level keys. */
#include "compiler/load/loader.h"

bool is_version(const char *text)
{
    for (int part = 0; part < 3; part++) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || digits > 9 || (digits > 1 && *text == '0') || text[digits] != (part < 2 ? '.' : '\0'))
            return false;
        text += digits + 1;
    }
    return true;
}

static const char *required_text(struct settings *settings, const char *key, const char *example)
{
    const char *text = setting_text(settings, key);
    if (!node_get(settings->map, key))
        diag_help(diag_error(settings->diags, DIAG_MISSING_KEY, settings->map->span, "the contract has no `%s`", key),
                  "add a line such as `%s: %s`", key, example);
    else if (text && !*text)
        diag_error(settings->diags, DIAG_BAD_VALUE, setting_span(settings, key), "`%s` is empty", key);
    return text && *text ? text : NULL;
}

static void load_limits(struct loader *loader, struct settings *top)
{
    struct contract *contract = loader->contract;
    struct settings limits = {.diags = loader->diags, .map = setting_of_kind(top, "limits", NODE_MAP)};
    contract->max_bytes = DEFAULT_MAX_BYTES;
    contract->max_depth = DEFAULT_MAX_DEPTH;
    if (!limits.map)
        return;
    contract->max_bytes = setting_count(&limits, "bytes", 1, MOST_BYTES, DEFAULT_MAX_BYTES);
    contract->max_depth = setting_count(&limits, "depth", 1, MOST_DEPTH, DEFAULT_MAX_DEPTH);
    refuse_other_settings(&limits, "`limits`");
}

static void load_header(struct loader *loader, struct settings *top)
{
    static const char *const picks[] = {"first", "last"};
    struct contract *contract = loader->contract;
    contract->name = required_text(top, "contract", "ticket");
    contract->version = required_text(top, "version", "1.0.0");
    if (contract->version && !is_version(contract->version))
        diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, setting_span(top, "version"), "`%s` is not a version",
                             contract->version),
                  "write MAJOR.MINOR.PATCH, such as `1.0.0`");
    contract->coerce = setting_flag(top, "coerce", true);
    size_t pick = setting_word(top, "pick", picks, COUNT(picks), COUNT(picks));
    contract->pick = pick == COUNT(picks) ? PV_PICK_NONE : pick ? PV_PICK_LAST : PV_PICK_FIRST;
    contract->examples = setting_of_kind(top, "examples", NODE_LIST);
    contract->fallback = setting(top, "fallback");
    contract->upgrades = setting_of_kind(top, "upgrades", NODE_LIST);
    load_limits(loader, top);
}

static void declare_types(struct loader *loader, const struct node *types)
{
    EACH (entry, types->entries) {
        const char *name = entry->key->text;
        if (is_builtin_type(name)) {
            diag_help(diag_error(loader->diags, DIAG_BAD_NAME, entry->key->span, "`%s` is a built-in type", name),
                      "give this one another name");
            continue;
        }
        struct definition *definition = NEW(loader->arena, struct definition);
        definition->member = new_member(loader->arena, loader->contract, name, entry->key->span);
        definition->node = entry->value;
        definition->module = loader->module;
        const struct definition *earlier = map_add(loader->arena, &loader->definitions, name, definition);
        if (earlier)
            diag_note(
                diag_error(loader->diags, DIAG_REPEATED, entry->key->span, "the type `%s` is defined twice", name),
                earlier->member->span, "it is first defined here");
        else
            APPEND(loader->arena, loader->contract->definitions, definition->member);
    }
}

void load_types(struct loader *loader, struct settings *top, struct module *module)
{
    struct contract *contract = loader->contract;
    const bool *visible = load_imports(loader, top, module);
    size_t first_definition = contract->definitions.count, first_type = contract->types.count;
    loader->module = module;
    loader->visible = visible;
    const struct node *types = setting_of_kind(top, "types", NODE_MAP);
    if (types)
        declare_types(loader, types);
    for (size_t i = first_definition; i < contract->definitions.count; i++)
        load_definition(loader, map_find(&loader->definitions, contract->definitions.items[i]->name));
    for (size_t i = first_type; i < contract->types.count; i++)
        contract->types.items[i]->module = module;
}

/* What has to wait until every type is loaded. */
static void finish_types(struct loader *loader)
{
    const struct contract *contract = loader->contract;
    for (size_t i = 0; i < contract->types.count; i++) {
        struct type *type = contract->types.items[i];
        if (type->kind == PV_KIND_UNION)
            wire_union(loader, type);
        else if (type->kind == PV_KIND_MAP)
            check_map_key(loader, type);
    }
    settle_forms(loader);
}

struct contract *load_contract(struct diagnostics *diags, const struct node *document)
{
    if (!expect_kind(diags, document, NODE_MAP, "a contract"))
        return NULL;
    struct contract *contract = NEW(diags->arena, struct contract);
    struct loader loader = {.arena = diags->arena, .diags = diags, .contract = contract};
    struct settings top = {.diags = diags, .map = document};
    contract->document = document;
    load_header(&loader, &top);
    load_types(&loader, &top, NULL);

    contract->root = new_member(diags->arena, contract, NULL, setting_span(&top, "contract"));
    load_member_settings(&loader, contract->root, &top, ROLE_ROOT);
    contract->description = contract->root->description;
    finish_types(&loader);
    return contract;
}

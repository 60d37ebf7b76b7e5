/* A contract's top-level keys. */
#include "compiler/load/loader.h"

static bool is_version(const char *text)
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
        map_add(loader->arena, &loader->definitions, name, definition);
        APPEND(loader->arena, loader->contract->definitions, definition->member);
    }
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

    const struct node *types = setting_of_kind(&top, "types", NODE_MAP);
    if (types)
        declare_types(&loader, types);
    EACH (definition, contract->definitions)
        load_definition(&loader, map_find(&loader.definitions, (*definition)->name));

    contract->root = new_member(diags->arena, contract, NULL, setting_span(&top, "contract"));
    load_member_settings(&loader, contract->root, &top, ROLE_ROOT);
    contract->description = contract->root->description;
    for (size_t i = 0; i < contract->types.count; i++)
        if (contract->types.items[i]->kind == PV_KIND_UNION)
            wire_union(&loader, contract->types.items[i]);
    return contract;
}

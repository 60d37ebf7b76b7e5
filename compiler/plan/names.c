/* Gives every type and member its C names. A name that needs no change is never displaced by one that does. */
#include "compiler/plan/identifier.h"
#include "compiler/plan/plan.h"

enum { LONGEST_STEM = 160 };

struct namer {
    struct arena *arena;
    struct diagnostics *diags;
    struct plan *plan;
    struct map stems, constants;
    bool *is_named; /* by type */
    const char *prefix;
    const char *base;            /* starts the names of the file whose types are being named */
    const struct module *module; /* that file; NULL for the contract's own */
};

static bool has_valid_c_name(struct namer *namer, const struct member *member)
{
    if (!member->c_name || (is_identifier(member->c_name) && !is_reserved(member->c_name)))
        return member->c_name != NULL;
    diag_help(diag_error(namer->diags, DIAG_BAD_NAME, member->span, "`%s` cannot be a C name", member->c_name),
              "use ASCII letters, digits and `_`, and no keyword or standard macro");
    return false;
}

static const char *claim_c_name(struct namer *namer, struct map *taken, const struct member *member, const char *wanted)
{
    const char *name = claim_identifier(namer->arena, taken, wanted);
    if (strcmp(name, wanted) != 0)
        diag_error(namer->diags, DIAG_BAD_NAME, member->span, "the C name `%s` is taken", wanted);
    return name;
}

static const char *stem_under(struct namer *namer, const char *parent, const char *part)
{
    if (strlen(parent) > LONGEST_STEM)
        parent = namer->base;
    const char *joint = strchr(parent, '\0')[-1] == '_' ? "" : "_";
    return claim_identifier(namer->arena, &namer->stems,
                            arena_format(namer->arena, "%s%s%s", parent, joint, identifier_part(namer->arena, part)));
}

static const char *constant_under(struct namer *namer, const char *stem, const char *name)
{
    struct arena *arena = namer->arena;
    const char *wanted = arena_format(arena, "%s_%s", stem, *name ? identifier_part(arena, name) : "empty");
    return claim_identifier(arena, &namer->constants, in_capitals(arena, wanted));
}

static bool is_plain(const char *name)
{
    return is_identifier(name) && *name != '_' && !strstr(name, "__") && !is_reserved(name);
}

static void name_flags(struct namer *namer, struct map *taken, const struct member *member)
{
    struct member_plan *place = member_plan(namer->plan, member);
    const char *bare = identifier_part(namer->arena, place->name);
    if (may_lack_value(member))
        place->has_name = claim_identifier(namer->arena, taken, arena_format(namer->arena, "has_%s", bare));
    if (member->nullable && member->optional && !member->preset)
        place->null_name = claim_identifier(namer->arena, taken, arena_format(namer->arena, "%s_is_null", bare));
}

static const char *own_name(struct namer *namer, const struct type *type, const struct member *member, size_t index)
{
    if (type->kind == PV_KIND_UNION)
        return type->variants.items[index].name;
    return member->name ? member->name : arena_format(namer->arena, "item%zu", index);
}

static void name_members(struct namer *namer, const struct type *type, member_array members)
{
    struct map taken = {0};
    enum { CHOSEN, PLAIN, CHANGED };
    for (int turn = CHOSEN; turn <= CHANGED; turn++) {
        for (size_t i = 0; i < members.count; i++) {
            const struct member *member = members.items[i];
            struct member_plan *place = member_plan(namer->plan, member);
            const char *name = own_name(namer, type, member, i);
            if (turn == CHOSEN && has_valid_c_name(namer, member))
                place->name = claim_c_name(namer, &taken, member, member->c_name);
            else if (!place->name && turn == (is_plain(name) ? PLAIN : CHANGED))
                place->name =
                    claim_identifier(namer->arena, &taken, turn == PLAIN ? name : identifier_part(namer->arena, name));
        }
    }
    EACH (member, members) {
        struct member_plan *place = member_plan(namer->plan, *member);
        place->owner = type_plan(namer->plan, type)->c_type;
        place->path = type->kind == PV_KIND_UNION ? arena_format(namer->arena, "as.%s", place->name) : place->name;
        name_flags(namer, &taken, *member);
    }
}

static void name_type(struct namer *namer, const struct type *type, bool is_stored);

static void name_child(struct namer *namer, const struct member *member, const char *parent, const char *part,
                       bool is_stored)
{
    struct type_plan *planned = type_plan(namer->plan, member->type);
    if (!planned->stem) {
        planned->stem = stem_under(namer, parent, part);
        planned->description = is_container(member->type) && !has_items(member->type) ? member->description : NULL;
    }
    if (!member->type->definition)
        name_type(namer, member->type, is_stored);
}

static bool needs_holder(const struct member *member)
{
    return member->nullable || member->type->kind == PV_KIND_CONST || member->type->kind == PV_KIND_NEVER;
}

static void name_holder(struct namer *namer, struct member *member, const char *stem)
{
    struct member_plan *place = member_plan(namer->plan, member);
    place->has_holder = true;
    place->module = namer->module;
    place->owner = arena_format(namer->arena, "struct %s", stem);
    place->name = place->path = "value";
    place->has_name = member->nullable ? "has_value" : NULL;
    APPEND(namer->arena, namer->plan->held, member);
}

/* Where there is no member to name, `c_name` names the type. */
static void name_keyless_child(struct namer *namer, const struct member *member, const char *parent, const char *part,
                               bool is_stored)
{
    struct type_plan *planned = type_plan(namer->plan, member->type);
    if (!planned->stem && has_valid_c_name(namer, member))
        planned->stem = claim_c_name(namer, &namer->stems, member,
                                     arena_format(namer->arena, "%s%s", namer->prefix, member->c_name));
    name_child(namer, member, parent, part, is_stored);
}

static void name_item(struct namer *namer, const struct type *list, bool is_stored)
{
    struct member *item = item_of(list);
    const char *stem = type_plan(namer->plan, list)->stem;
    name_keyless_child(namer, item, stem, "item", is_stored);
    if (is_stored && needs_holder(item))
        name_holder(namer, item, stem_under(namer, stem, "slot"));
}

static void name_entry(struct namer *namer, const struct type *map, bool is_stored)
{
    struct member *key = map->members.items[0], *value = item_of(map);
    const char *stem = type_plan(namer->plan, map)->stem;
    name_keyless_child(namer, key, stem, "key", is_stored);
    name_keyless_child(namer, value, stem, "value", is_stored);
    if (!is_stored)
        return;
    name_holder(namer, value, stem_under(namer, stem, "entry"));
    member_plan(namer->plan, value)->key = key;
    *member_plan(namer->plan, key) =
        (struct member_plan){.name = "key", .path = "key", .owner = member_plan(namer->plan, value)->owner};
}

static void name_conditions(struct namer *namer, const struct type *type)
{
    static const char *const words[] = {"all_of",  "any_of",  "one_of", "not",   "if",     "dependent",
                                        "pattern", "unknown", "key",    "count", "prefix", "contains"};
    EACH (condition, type->conditions)
        EACH (part, condition->parts)
            name_child(namer, *part, type_plan(namer->plan, type)->stem, words[condition->kind], false);
}

static void name_variants(struct namer *namer, const struct type *type)
{
    struct type_plan *planned = type_plan(namer->plan, type);
    planned->kind_stem = stem_under(namer, planned->stem, "kind");
    EACH (variant, type->variants) {
        const char *name = variant->value->c_name ? variant->value->c_name : variant->name;
        member_plan(namer->plan, variant->value)->constant = constant_under(namer, planned->kind_stem, name);
        if (!type->tag)
            continue;
        const char *wire = stem_under(namer, planned->stem, arena_format(namer->arena, "%s wire", name));
        type_plan(namer->plan, variant->wire->type)->stem = wire;
        name_child(namer, variant->wire->type->members.items[0], wire, "tag", false);
    }
}

static void name_parts(struct namer *namer, const struct type *type, bool is_stored)
{
    member_array members = stored_members(namer->arena, type);
    if (is_stored)
        name_members(namer, type, members);
    if (type->kind == PV_KIND_UNION)
        name_variants(namer, type);
    for (size_t i = 0; i < members.count; i++) {
        const char *part =
            is_stored ? member_plan(namer->plan, members.items[i])->name : own_name(namer, type, members.items[i], i);
        name_child(namer, members.items[i], type_plan(namer->plan, type)->stem, part, is_stored);
    }
}

static const char *c_type_of(struct namer *namer, const struct type *type, const char *stem)
{
    if (type->kind == PV_KIND_STRING || type->kind == PV_KIND_JSON)
        return "struct pv_string";
    if (type->kind == PV_KIND_INTEGER || type->kind == PV_KIND_NUMBER)
        return type->number.c_type->name;
    if (type->kind == PV_KIND_BOOLEAN || type->kind == PV_KIND_CONST || type->kind == PV_KIND_NEVER)
        return type->kind == PV_KIND_BOOLEAN ? "bool" : NULL;
    return arena_format(namer->arena, "%s %s", type->kind == PV_KIND_ENUM ? "enum" : "struct", stem);
}

/* The type has its stem. One that is not stored gets only the stems that its tables need. */
static void name_type(struct namer *namer, const struct type *type, bool is_stored)
{
    struct type_plan *planned = type_plan(namer->plan, type);
    if (namer->is_named[type->id])
        return;
    namer->is_named[type->id] = true;
    planned->tag = planned->stem;
    planned->c_type = is_stored ? c_type_of(namer, type, planned->stem) : NULL;
    for (size_t i = 0; is_stored && type->kind == PV_KIND_ENUM && i < type->choices.count; i++)
        APPEND(namer->arena, planned->constants, constant_under(namer, planned->stem, type->choices.items[i].text));
    if (type->shape) {
        type_plan(namer->plan, type->shape)->stem = stem_under(namer, planned->stem, "shape");
        name_type(namer, type->shape, false);
    }
    if (has_items(type))
        (type->kind == PV_KIND_LIST ? name_item : name_entry)(namer, type, is_stored);
    else
        name_parts(namer, type, is_stored);
    name_conditions(namer, type);
}

static void name_contract(struct namer *namer)
{
    static const char *const macros[] = {"MEMORY", "STREAM_MEMORY", "FROM_MEMORY", "VERSION", "DIGEST", "PV_H"};
    struct arena *arena = namer->arena;
    struct plan *plan = namer->plan;
    struct member *root = plan->contract->root;
    const char *name = has_valid_c_name(namer, root) ? root->c_name : identifier_part(arena, plan->contract->name);
    namer->base = plan->name = claim_identifier(arena, &namer->stems, arena_format(arena, "%s%s", namer->prefix, name));
    plan->macro = in_capitals(arena, plan->name);
    for (size_t i = 0; i < COUNT(macros); i++)
        claim_identifier(arena, &namer->constants, arena_format(arena, "%s_%s", plan->macro, macros[i]));
}

static void name_root(struct namer *namer)
{
    struct member *root = namer->plan->contract->root;
    struct type_plan *planned = type_plan(namer->plan, root->type);
    if (!root->type->module) {
        planned->stem = needs_holder(root) ? stem_under(namer, namer->base, "value") : namer->base;
        planned->description = root->description;
    }
    if (needs_holder(root))
        name_holder(namer, root, namer->base);
}

/* `root` is NULL for an imported file. */
static void name_definitions(struct namer *namer, member_array definitions, const struct member *root)
{
    EACH (each, definitions) {
        const struct member *definition = *each;
        struct type_plan *planned = type_plan(namer->plan, definition->type);
        if (planned->stem)
            continue;
        planned->description = definition->description;
        planned->stem = has_valid_c_name(namer, definition)
                            ? claim_c_name(namer, &namer->stems, definition,
                                           arena_format(namer->arena, "%s%s", namer->prefix, definition->c_name))
                            : stem_under(namer, namer->base, definition->name);
    }
    if (root)
        name_type(namer, root->type, true);
    EACH (definition, definitions)
        name_type(namer, (*definition)->type, true);
}

/* The file's definitions that are more than another name for a type. */
static member_array definitions_in(struct namer *namer, const struct module *module)
{
    member_array found = {0};
    EACH (definition, namer->plan->contract->definitions)
        if ((*definition)->type->definition == *definition && (*definition)->type->module == module)
            APPEND(namer->arena, found, *definition);
    return found;
}

/* Reports the first of an imported file's names that is taken; none can give way, since other contracts share them. */
static bool share_names(struct namer *namer, struct map *taken, const struct map *names, const struct module *module)
{
    text_array keys = map_keys(namer->arena, names);
    EACH (name, keys) {
        if (!map_add(namer->arena, taken, *name, NEW(namer->arena, size_t)))
            continue;
        diag_help(diag_error(namer->diags, DIAG_BAD_NAME, module->span, "%s needs the C name `%s`, which is taken",
                             module->path, *name),
                  "rename the file, the type or the contract");
        return false;
    }
    return true;
}

/* An imported file is named as if it stood alone, so its header is the same for every contract. */
static void name_module(struct namer *namer, const struct module *module)
{
    struct arena *arena = namer->arena;
    struct namer alone = {.arena = arena,
                          .diags = namer->diags,
                          .plan = namer->plan,
                          .is_named = namer->is_named,
                          .prefix = namer->prefix,
                          .module = module};
    alone.base = namer->plan->module_names[module->id] = claim_identifier(
        arena, &(struct map){0}, arena_format(arena, "%s%s", namer->prefix, identifier_part(arena, module->name)));
    claim_identifier(arena, &alone.constants, arena_format(arena, "%s_PV_H", in_capitals(arena, alone.base)));
    name_definitions(&alone, definitions_in(namer, module), NULL);
    map_add(arena, &alone.stems, alone.base, NEW(arena, size_t));
    if (share_names(namer, &namer->stems, &alone.stems, module))
        share_names(namer, &namer->constants, &alone.constants, module);
}

/* Each contract has its own tables for the types that it imports, and two may be compiled as one source. */
static void rename_imported_tables(struct namer *namer)
{
    EACH (type, namer->plan->contract->types) {
        struct type_plan *planned = type_plan(namer->plan, *type);
        if (planned->stem)
            planned->stem = stem_under(namer, namer->base, planned->stem);
    }
}

void plan_names(struct diagnostics *diags, struct plan *plan, const char *prefix)
{
    const struct contract *contract = plan->contract;
    struct namer namer = {diags->arena, diags, plan, .is_named = NEW_ARRAY(diags->arena, bool, contract->types.count),
                          .prefix = prefix ? prefix : ""};
    plan->module_names = NEW_ARRAY(diags->arena, const char *, contract->modules.count);
    name_contract(&namer);
    EACH (module, contract->modules)
        name_module(&namer, *module);
    rename_imported_tables(&namer);
    name_root(&namer);
    name_definitions(&namer, definitions_in(&namer, NULL), contract->root);
}

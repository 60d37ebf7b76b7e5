/* Objects, lists, tuples, maps and unions. */
#include "compiler/load/loader.h"

struct member *load_part(struct loader *loader, const struct node *key, const struct node *node, enum role role)
{
    struct member *member =
        new_member(loader->arena, loader->contract, key ? key->text : NULL, (key ? key : node)->span);
    load_member(loader, member, node, role);
    return member;
}

struct member *plain_member(struct loader *loader, const char *name, enum pv_kind kind, struct span span)
{
    struct member *member = new_member(loader->arena, loader->contract, name, span);
    member->type = new_type(loader->arena, loader->contract, kind, span);
    return member;
}

/* No key may name two fields. */
static void check_aliases(struct loader *loader, const struct type *type, const struct node *body)
{
    struct map taken = {0};
    size_t count = type->members.count;
    EACH (field, type->members) {
        EACH (alias, (*field)->aliases) {
            const struct entry *named = node_entry(body, (*alias)->text);
            const struct node *earlier =
                named ? named->key : map_add(loader->arena, &taken, (*alias)->text, (void *)*alias);
            if (earlier)
                diag_note(
                    diag_error(loader->diags, DIAG_REPEATED, (*alias)->span, "the key `%s` is taken", (*alias)->text),
                    earlier->span, "it is also given here");
            count++;
        }
    }
    if (count > MOST_NAMES)
        diag_error(loader->diags, DIAG_TOO_BIG, body->span, "an object may have at most %d keys", MOST_NAMES);
}

void load_object(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    (void)settings;
    if (!expect_kind(loader->diags, body, NODE_MAP, "`fields`"))
        return;
    EACH (entry, body->entries)
        APPEND(loader->arena, type->members, load_part(loader, entry->key, entry->value, ROLE_FIELD));
    check_aliases(loader, type, body);
}

void load_list(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    type->items = load_count_range(settings, "min_items", "max_items");
    type->is_unique = setting_flag(settings, "unique", false);
    APPEND(loader->arena, type->members, load_part(loader, NULL, body, ROLE_ITEM));
}

void load_map(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    const struct node *keys = setting(settings, "keys");
    type->items = load_count_range(settings, "min_items", "max_items");
    APPEND(loader->arena, type->members,
           keys ? load_part(loader, NULL, keys, ROLE_PLAIN) : plain_member(loader, NULL, PV_KIND_STRING, type->span));
    APPEND(loader->arena, type->members, load_part(loader, NULL, body, ROLE_PLAIN));
}

void check_map_key(struct loader *loader, const struct type *map)
{
    const struct member *key = map->members.items[0];
    if (key->type && (key->nullable || (key->type->kind != PV_KIND_STRING && key->type->kind != PV_KIND_ENUM)))
        diag_help(diag_error(loader->diags, DIAG_BAD_VALUE, key->span,
                             "a map's `keys` must be a string or an enum of strings"),
                  "JSON's keys are always text; for digits, write `keys: {type: string, pattern: '^[0-9]+$'}`");
}

void load_tuple(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    (void)settings;
    if (!expect_kind(loader->diags, body, NODE_LIST, "`tuple`"))
        return;
    EACH (item, body->items)
        APPEND(loader->arena, type->members, load_part(loader, NULL, *item, ROLE_PLAIN));
}

void load_union(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    type->tag = setting_text(settings, "tag");
    type->content = setting_text(settings, "content");
    if (type->content && !node_get(settings->map, "tag"))
        diag_help(
            diag_error(loader->diags, DIAG_MISSING_KEY, setting_span(settings, "content"), "`content` needs a `tag`"),
            "add the key that names the variant, such as `tag: kind`");
    if (type->tag && type->content && strcmp(type->tag, type->content) == 0)
        diag_error(loader->diags, DIAG_CONFLICT, setting_span(settings, "content"),
                   "`tag` and `content` are the same key");
    if (!expect_kind(loader->diags, body, NODE_MAP, "`union`"))
        return;
    if (!body->entries.count || body->entries.count > MOST_NAMES)
        diag_error(loader->diags, DIAG_BAD_VALUE, body->span, "a union needs 1 to %d variants", MOST_NAMES);
    EACH (entry, body->entries) {
        struct member *value = load_part(loader, entry->key, entry->value, ROLE_PLAIN);
        value->name = type->content;
        APPEND(loader->arena, type->variants, {entry->key->text, value, type->tag ? NULL : value});
    }
}

void load_mixed_enum(struct loader *loader, struct type *type, const struct node *body)
{
    struct map seen = {0};
    type->kind = PV_KIND_UNION;
    type->listed = body;
    EACH (item, body->items) {
        const char *json = node_to_json(loader->arena, *item);
        const struct node *earlier = map_add(loader->arena, &seen, json, (void *)*item);
        struct member *value = constant_member(loader, NULL, *item);
        APPEND(loader->arena, type->variants, {(*item)->kind == NODE_STRING ? (*item)->text : json, value, value});
        if (earlier)
            diag_note(diag_error(loader->diags, DIAG_REPEATED, (*item)->span, "`%s` is listed twice", json),
                      earlier->span, "it is first listed here");
    }
}

static bool uses_key(const struct member *field, const char *key)
{
    EACH (alias, field->aliases)
        if (strcmp((*alias)->text, key) == 0)
            return true;
    return strcmp(field->name, key) == 0;
}

/* A variant may spell its tag out as a constant field; the wire object's own tag stands in for it. */
static void add_fields_beside_tag(struct loader *loader, const struct type *type, const struct variant *variant,
                                  struct type *wire)
{
    const struct type *object = variant->value->type;
    wire->ignores_unknown = object->ignores_unknown;
    wire->conditions = object->conditions;
    EACH (field, object->members) {
        const struct node *constant = (*field)->type ? (*field)->type->constant : NULL;
        if (!uses_key(*field, type->tag))
            APPEND(loader->arena, wire->members, *field);
        else if (!constant || constant->kind != NODE_STRING || strcmp(constant->text, variant->name) != 0 ||
                 may_lack_value(*field))
            diag_help(diag_error(loader->diags, DIAG_CONFLICT, (*field)->span, "`%s` is the union's tag", type->tag),
                      "rename the field, or give the union a `content` key");
    }
}

static void wire_variant(struct loader *loader, const struct type *type, struct variant *variant)
{
    struct member *value = variant->value;
    struct node *name = NEW(loader->arena, struct node);
    *name =
        (struct node){.kind = NODE_STRING, .span = value->span, .text = variant->name, .length = strlen(variant->name)};

    struct type *wire = new_type(loader->arena, loader->contract, PV_KIND_OBJECT, value->span);
    wire->wire_of = variant;
    APPEND(loader->arena, wire->members, constant_member(loader, type->tag, name));
    if (type->content)
        APPEND(loader->arena, wire->members, value);
    else
        add_fields_beside_tag(loader, type, variant, wire);
    variant->wire = new_member(loader->arena, loader->contract, NULL, value->span);
    variant->wire->type = wire;
    variant->wire->sensitive = value->sensitive && !type->content;
}

void wire_union(struct loader *loader, struct type *type)
{
    EACH (variant, type->variants) {
        const struct member *value = variant->value;
        if (!type->tag || !value->type)
            continue;
        if (value->nullable)
            diag_help(diag_error(loader->diags, DIAG_CONFLICT, value->span, "a tagged variant cannot be null"),
                      "make the union nullable instead");
        else if (!type->content && value->type->kind != PV_KIND_OBJECT)
            diag_help(diag_error(loader->diags, DIAG_CONFLICT, value->span, "`%s` has no fields to put beside the tag",
                                 variant->name),
                      "give it `fields`, or give the union a `content` key");
        else
            wire_variant(loader, type, variant);
    }
}

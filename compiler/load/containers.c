/* Objects, lists, tuples and unions. */
#include "compiler/load/loader.h"

static struct member *load_part(struct loader *loader, const struct node *key, const struct node *node, enum role role)
{
    struct member *member =
        new_member(loader->arena, loader->contract, key ? key->text : NULL, (key ? key : node)->span);
    load_member(loader, member, node, role);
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
    static const char *const policies[] = {"reject", "ignore"};
    type->ignores_unknown = setting_word(settings, "unknown", policies, COUNT(policies), 0) == 1;
    if (!expect_kind(loader->diags, body, NODE_MAP, "`fields`"))
        return;
    EACH (entry, body->entries)
        APPEND(loader->arena, type->members, load_part(loader, entry->key, entry->value, ROLE_FIELD));
    check_aliases(loader, type, body);
}

void load_list(struct loader *loader, struct type *type, struct settings *settings, const struct node *body)
{
    type->items = load_count_range(settings, "min_items", "max_items");
    APPEND(loader->arena, type->members, load_part(loader, NULL, body, ROLE_ITEM));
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
    if (!node_get(settings->map, "tag"))
        diag_help(diag_error(loader->diags, DIAG_MISSING_KEY, type->span, "the union has no `tag`"),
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
        APPEND(loader->arena, type->variants, {entry->key->text, value, NULL});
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
    EACH (field, object->members) {
        const struct node *constant = (*field)->type ? (*field)->type->constant : NULL;
        if (!uses_key(*field, type->tag))
            APPEND(loader->arena, wire->members, *field);
        else if (!constant || strcmp(constant->text, variant->name) != 0 || may_lack_value(*field))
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

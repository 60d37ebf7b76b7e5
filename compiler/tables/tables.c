/* The contract's own table, and what every type's and member's has. */
#include "compiler/tables/tables.h"
#include "runtime/fast/walk.h"
#include "runtime/rules/vet.h"

static const char *size_text(struct tables *tables, const char *c_type)
{
    return c_type ? arena_format(tables->arena, "sizeof(%s)", c_type) : NULL;
}

/* A string is scanned before its variant is known, so the first variant that says how decides for all. */
static enum pv_backslashes backslashes_of(const struct type *type)
{
    for (size_t i = 0; is_untagged(type) && i < type->variants.count; i++)
        if (type->variants.items[i].value->type->string.backslashes)
            return type->variants.items[i].value->type->string.backslashes;
    return type->string.backslashes;
}

void *start_table(struct tables *tables, const struct type *type, size_t size, const char *c_type, pv_reader *reader,
                  const char *reader_name)
{
    static const char *const kinds[] = {"STRING", "INTEGER", "NUMBER", "BOOLEAN", "JSON", "ENUM", "CONST",
                                        "NEVER",  "OBJECT",  "LIST",   "TUPLE",   "MAP",  "UNION"};
    static const char *const lexings[] = {NULL, "PV_BACKSLASHES_TEX", "PV_BACKSLASHES_JSON"};
    struct arena *arena = tables->arena;
    const struct type_plan *planned = type_plan(tables->plan, type);
    struct type_table *table = &tables->types[type->id];
    struct pv_type *host = table->host = arena_take(arena, size);
    struct record *record = table->record = new_record(tables, c_type, planned->stem, "type");
    bool is_bare = size == sizeof *host;
    struct record *base = is_bare ? record : NEW(arena, struct record);
    table->address = arena_format(arena, is_bare ? "&%s" : "&%s.base", record->name);

    if (type->conditions.count) {
        table->conditions = start_conditions(tables, type, reader, reader_name);
        SET_SYMBOL(tables, base, host, read, pv_read_conditional);
        SET(tables, base, host, conditions, table->conditions.host,
            arena_format(arena, "&%s", table->conditions.record->name));
    } else {
        SET(tables, base, host, read, reader, reader_name);
    }
    SET(tables, base, host, kind, (uint8_t)type->kind, arena_format(arena, "PV_KIND_%s", kinds[type->kind]));
    if (type->number.c_type)
        SET(tables, base, host, size, type->number.c_type->size, size_text(tables, type->number.c_type->name));
    else if (planned->c_type)
        SET(tables, base, host, size, (uint32_t)planned->extent[HOST_WORD].size, size_text(tables, planned->c_type));
    SET(tables, base, host, lexing, (uint8_t)backslashes_of(type), lexings[backslashes_of(type)]);
    if (!is_bare)
        record_set(arena, record, "base", record_text(arena, base, C_LINE_WIDTH));
    return host;
}

struct type_table *table_of(struct tables *tables, const struct type *type)
{
    static table_builder *const builders[] = {
        [PV_KIND_STRING] = build_string,   [PV_KIND_INTEGER] = build_number, [PV_KIND_NUMBER] = build_number,
        [PV_KIND_BOOLEAN] = build_boolean, [PV_KIND_JSON] = build_json,      [PV_KIND_ENUM] = build_enum,
        [PV_KIND_CONST] = build_const,     [PV_KIND_OBJECT] = build_object,  [PV_KIND_LIST] = build_list,
        [PV_KIND_TUPLE] = build_tuple,     [PV_KIND_UNION] = build_union,    [PV_KIND_MAP] = build_map,
        [PV_KIND_NEVER] = build_never};
    struct type_table *table = &tables->types[type->id];
    if (table->host) {
        table->record->is_ahead |= !table->is_done;
        return table;
    }
    builders[type->kind](tables, type);
    if (type->conditions.count)
        finish_conditions(tables, type, table->conditions);
    define_record(tables, table->record);
    table->is_done = true;
    return table;
}

static bool allows_empty_text(const struct type *type)
{
    EACH (choice, type->choices)
        if (!*choice->text)
            return true;
    if (type->kind == PV_KIND_JSON || is_untagged(type))
        return type->forms & PV_FORM_STRING;
    return type->string.allow_blank || (type->shape && allows_empty_text(type->shape));
}

static unsigned flags_of(const struct member *member, const struct member_plan *place)
{
    const struct type *type = member->type;
    bool takes_null = forms_of_member(member) & PV_FORM_NULL;
    return (member->name && !member->optional ? PV_REQUIRED : 0U) | (member->nullable ? PV_NULLABLE : 0U) |
           (member->sensitive ? PV_SENSITIVE : 0U) | (place->is_boxed ? PV_BOXED : 0U) |
           (place->has_name ? PV_HAS_FLAG : 0U) | (place->null_name ? PV_NULL_FLAG : 0U) |
           (member->optional && !takes_null ? PV_NULL_IS_ABSENT : 0U) |
           (member->optional && !member->preset && !allows_empty_text(type) ? PV_EMPTY_IS_ABSENT : 0U) |
           (member->name && type->kind == PV_KIND_STRING ? PV_TEXT_FIELD : 0U) |
           (member->droppable ? PV_DROPPABLE : 0U);
}

static const char *offset_text(struct tables *tables, const struct member_plan *place, const char *path)
{
    return path ? arena_format(tables->arena, "offsetof(%s, %s)", place->owner, path) : NULL;
}

struct record *build_member(struct tables *tables, const struct member *member, struct pv_member *host)
{
    static const char *const flag_names[] = {"PV_REQUIRED",   "PV_NULLABLE",  "PV_SENSITIVE",      "PV_BOXED",
                                             "PV_HAS_FLAG",   "PV_NULL_FLAG", "PV_NULL_IS_ABSENT", "PV_EMPTY_IS_ABSENT",
                                             "PV_TEXT_FIELD", "PV_DROPPABLE"};
    const struct member_plan *place = member_plan(tables->plan, member);
    const struct type_table *table = table_of(tables, member->type);
    struct record *record = NEW(tables->arena, struct record);
    unsigned flags = flags_of(member, place);

    /* Fields beside a tag are stored where the variant's value is. */
    const struct variant *variant = member->type->wire_of;
    const struct member *stored = variant && !variant->value->name ? variant->value : member;
    const struct member_plan *storage = member_plan(tables->plan, stored);

    SET(tables, record, host, type, table->host, table->address);
    if (type_plan(tables->plan, stored->type)->c_type)
        SET(tables, record, host, offset, storage->offset, offset_text(tables, storage, storage->path));
    if (member->droppable)
        SET(tables, record, host, take, pv_take_droppable, "pv_take_droppable");
    else if (member->optional || member->nullable || place->is_boxed)
        SET(tables, record, host, take, pv_take_special, "pv_take_special");
    SET(tables, record, host, has_offset, place->has_offset, offset_text(tables, place, place->has_name));
    SET(tables, record, host, null_offset, place->null_offset, offset_text(tables, place, place->null_name));
    SET(tables, record, host, flags, (uint16_t)flags, flags_text(tables->arena, flags, flag_names));
    APPEND(tables->arena, tables->uses[member->id], {host, record});
    return record;
}

/* Null alone is no reason to look for a scalar. */
static unsigned forms_of(const struct type *type)
{
    unsigned forms =
        (type->forms & PV_FORM_OBJECT ? PV_ROOT_OBJECT : 0U) | (type->forms & PV_FORM_LIST ? PV_ROOT_LIST : 0U);
    return forms | (!forms || type->forms & (PV_FORM_STRING | PV_FORM_NUMBER | PV_FORM_BOOLEAN) ? PV_ROOT_SCALAR : 0U);
}

/* Whether an object must name one of the type's keys to be an answer. */
static bool is_known_by_keys(const struct type *type)
{
    if (type->kind == PV_KIND_OBJECT)
        return (type->members.count || !type->ignores_unknown) && !(type->ignores_unknown && type->conditions.count);
    EACH (variant, type->variants)
        if (variant->wire->type->forms & PV_FORM_OBJECT && !type->tag &&
            !(variant->wire->type->kind == PV_KIND_OBJECT && is_known_by_keys(variant->wire->type)))
            return false;
    return type->kind == PV_KIND_UNION && !(type->forms & PV_FORM_LIST) && type->forms & PV_FORM_OBJECT;
}

/* The keys of all of a union's variants. */
static void build_root_keys(struct tables *tables, const struct type *type)
{
    name_array all = {0};
    struct map seen = {0};
    EACH (variant, type->variants) {
        if (variant->wire->type->kind != PV_KIND_OBJECT)
            continue;
        const struct pv_names *keys = &((struct pv_object_type *)table_of(tables, variant->wire->type)->host)->keys;
        for (size_t i = 0; i < (size_t)keys->count + keys->alias_count && all.count < MOST_NAMES; i++)
            if (!map_add(tables->arena, &seen, keys->entries[i].text, &all))
                APPEND(tables->arena, all, {keys->entries[i].text, keys->entries[i].length, 0});
    }
    struct pv_names *names = NEW(tables->arena, struct pv_names);
    struct record *record = new_record(tables, "struct pv_names", tables->plan->name, "keys");
    const char *text = build_names(tables, record->name, all, all.count, names);
    APPEND(tables->arena, record->items, arena_copy(tables->arena, text + 1, strlen(text) - 2));
    SET(tables, tables->contract, &tables->host, keys, names,
        arena_format(tables->arena, "&%s", define_record(tables, record)));
}

static bool has_only_plain_objects(const struct contract *contract)
{
    EACH (type, contract->types)
        if ((*type)->kind > PV_KIND_OBJECT || (*type)->conditions.count)
            return false;
    return true;
}

static void build_root(struct tables *tables)
{
    static const char *const form_names[] = {"PV_ROOT_OBJECT", "PV_ROOT_LIST", "PV_ROOT_SCALAR"};
    struct arena *arena = tables->arena;
    const struct member *root = tables->plan->contract->root;
    struct pv_contract *host = &tables->host;
    struct record *record = tables->contract;
    record_set(arena, record, "root", record_text(arena, build_member(tables, root, &host->root), SIZE_MAX));
    SET(tables, record, host, size, (uint32_t)member_plan(tables->plan, root)->whole[HOST_WORD].size,
        size_text(tables, whole_c_type(tables->plan, root)));
    SET(tables, record, host, forms, (uint8_t)forms_of(root->type),
        flags_text(arena, forms_of(root->type), form_names));
    if (!has_only_plain_objects(tables->plan->contract))
        SET(tables, record, host, put_entry, pv_put_entry, "pv_put_entry");
    if (host->forms & PV_ROOT_LIST)
        SET(tables, record, host, rank_list, pv_rank_list, "pv_rank_list");
    if (root->type->kind == PV_KIND_ENUM)
        SET(tables, record, host, judge_bare, pv_judge_bare, "pv_judge_bare");

    const struct type_table *table = table_of(tables, root->type);
    if (!is_known_by_keys(root->type))
        return;
    if (root->type->kind == PV_KIND_UNION)
        build_root_keys(tables, root->type);
    else
        SET(tables, record, host, keys, &((struct pv_object_type *)table->host)->keys,
            arena_format(arena, "&%s.keys", table->record->name));
}

struct tables *build_tables(struct arena *arena, const struct plan *plan)
{
    static const char *const picks[] = {NULL, "PV_PICK_FIRST", "PV_PICK_LAST"};
    const struct contract *contract = plan->contract;
    struct tables *tables = NEW(arena, struct tables);
    tables->arena = arena;
    tables->plan = plan;
    tables->has_sensitive_part = has_sensitive_part(contract);
    tables->types = NEW_ARRAY(arena, struct type_table, contract->types.count);
    tables->uses = arena_take(arena, contract->members.count * sizeof *tables->uses);

    struct pv_contract *host = &tables->host;
    struct record *record = tables->contract = new_record(tables, "struct pv_contract", plan->name, "contract");
    uint32_t length = (uint32_t)strlen(contract->name);
    SET(tables, record, host, name, ((struct pv_name){contract->name, length, 0}),
        arena_format(arena, "{%s, %u, 0}", c_string(arena, contract->name, length), length));
    SET(tables, record, host, version, contract->version, arena_format(arena, "%s_VERSION", plan->macro));
    build_root(tables);
    host->fast = pv_walk_tables;
    SET_COUNT(tables, record, host, max_bytes, contract->max_bytes);
    SET_COUNT(tables, record, host, max_depth, contract->max_depth);
    SET_COUNT(tables, record, host, max_frames, plan->frames);
    SET(tables, record, host, pick, (uint8_t)contract->pick, picks[contract->pick]);
    bool coerce = contract->coerce && !is_untagged(contract->root->type); /* unwrapping it would choose a variant */
    SET(tables, record, host, coerce, coerce, coerce ? "true" : NULL);
    return tables;
}

/* Edits as the runtime's tables, in memory and as C. */
#include "compiler/upgrade/planner.h"

struct edit_table {
    struct pv_edit host;
    struct record *record;
    bool is_done;
};

struct edit_builder {
    struct tables *tables;
    const char *stem;
    struct map built;
    size_t count;
};

static const struct edit_table *table_of_edit(struct edit_builder *builder, const struct edit *edit);

static void set_edit(struct edit_builder *builder, struct record *record, const char *path, const struct pv_edit **host,
                     const struct edit *edit)
{
    struct arena *arena = builder->tables->arena;
    if (!edit || !edit->is_active)
        return;
    const struct edit_table *table = table_of_edit(builder, edit);
    *host = &table->host;
    record_set(arena, record, path, arena_format(arena, "&%s", table->record->name));
}

static struct record *build_change(struct edit_builder *builder, const struct edit_change *change,
                                   struct pv_change *host)
{
    struct tables *tables = builder->tables;
    struct record *record = NEW(tables->arena, struct record);
    SET(tables, record, host, json, change->json,
        change->json ? c_string(tables->arena, change->json, strlen(change->json)) : "NULL");
    if (change->fill)
        SET(tables, record, host, fill, change->fill, c_string(tables->arena, change->fill, strlen(change->fill)));
    set_edit(builder, record, "inner", &host->inner, change->inner);
    SET(tables, record, host, omits_null, change->omits_null, change->omits_null ? "true" : NULL);
    return record;
}

static void build_changes(struct edit_builder *builder, const struct edit *edit, struct edit_table *table)
{
    struct tables *tables = builder->tables;
    struct record *record = table->record, *list = new_record(tables, "struct pv_change", record->name, "changes");
    struct pv_change *hosts = NEW_ARRAY(tables->arena, struct pv_change, edit->changes.count);
    name_array names = {0};
    list->is_array = true;
    EACH (change, edit->changes) {
        if (edit->kind != PV_EDIT_ARRAY && !change->is_needed && !(change->inner && change->inner->is_active))
            continue;
        if (change->name)
            APPEND(tables->arena, names, {change->name, (uint32_t)strlen(change->name), (uint32_t)names.count});
        APPEND(tables->arena, list->parts, build_change(builder, change, &hosts[list->parts.count]));
    }
    if (names.count)
        record_set(tables->arena, record, "names",
                   build_names(tables, record->name, names, names.count, &table->host.names));
    if (list->parts.count)
        SET(tables, record, &table->host, changes, hosts, define_record(tables, list));
    SET_COUNT(tables, record, &table->host, change_count, list->parts.count);
}

static const struct edit_table *table_of_edit(struct edit_builder *builder, const struct edit *edit)
{
    static const char *const kinds[] = {"PV_EDIT_VALUES", "PV_EDIT_OBJECT", "PV_EDIT_ARRAY", "PV_EDIT_VARIANTS",
                                        "PV_EDIT_EITHER"};
    struct tables *tables = builder->tables;
    const void *key = edit;
    void **known = map_place(tables->arena, &builder->built, &key, sizeof key);
    struct edit_table *table = *known;
    if (table) {
        table->record->is_ahead |= !table->is_done;
        return table;
    }
    table = *known = NEW(tables->arena, struct edit_table);
    table->record =
        new_record(tables, "struct pv_edit", builder->stem, arena_format(tables->arena, "edit%zu", ++builder->count));
    SET(tables, table->record, &table->host, kind, (uint8_t)edit->kind, kinds[edit->kind]);
    build_changes(builder, edit, table);
    set_edit(builder, table->record, "rest", &table->host.rest, edit->rest);
    set_edit(builder, table->record, "otherwise", &table->host.otherwise, edit->otherwise);
    define_record(tables, table->record);
    table->is_done = true;
    return table;
}

const struct pv_edit *build_edit(struct tables *tables, const char *stem, const struct edit *edit, const char **address)
{
    const struct edit_table *table =
        edit ? table_of_edit(&(struct edit_builder){.tables = tables, .stem = stem}, edit) : NULL;
    *address = table ? arena_format(tables->arena, "&%s", table->record->name) : "NULL";
    return table ? &table->host : NULL;
}

static size_t stack_length(const struct tables *tables)
{
    return PV_STACK(tables->plan->frames, tables->plan->frame_bytes);
}

void decode_from(struct arena *arena, struct decoder *decoder, const struct release *release, const char *version)
{
    route_array routes = routes_to(arena, release);
    size_t index = 0, length = stack_length(release->compilation->tables);
    while (index < routes.count && strcmp(version_of_release(routes.items[index].upgrade->from), version) != 0)
        index++;
    if (index == routes.count)
        return;
    for (const struct pv_upgrade **link = &decoder->upgrade; index != SIZE_MAX; index = routes.items[index].next) {
        const struct upgrade *upgrade = routes.items[index].upgrade;
        const struct tables *from = upgrade->from->compilation->tables;
        const char *address;
        struct pv_upgrade *step = NEW(arena, struct pv_upgrade);
        *step = (struct pv_upgrade){&from->host,
                                    build_edit(&(struct tables){.arena = arena}, "", upgrade->edit, &address), NULL};
        *link = step;
        link = &step->next;
        length = stack_length(from) > length ? stack_length(from) : length;
        decoder->is_sensitive |= has_sensitive_part(from->plan->contract);
    }
    decoder->stack = must_resize(decoder->stack, length * sizeof *decoder->stack);
}

/* The tables of rules, and of the ways through a value that lead to them. */
#include "compiler/plan/identifier.h"
#include "compiler/rules/rules.h"

struct type_entry {
    bool is_met, is_ruled, sheds, has_records;
    uint32_t index;                     /* among the ruled types */
    ARRAY(const struct type *) holders; /* the types that have it as a part */
    const struct pv_rule *rules;        /* in memory */
    const char *rules_name, *checks_name;
};

struct vetting_builder {
    struct arena *arena;
    struct tables *tables;
    struct rulebook *rulebook;
    struct type_entry *entries; /* by type */
    ARRAY(const struct type *) met;
    struct map names; /* of records and functions */
    bool may_drop;
};

/* The type whose rules apply: fields beside a tag are read through another. */
static const struct type *bearer_of(const struct type *type)
{
    return type->wire_of && !type->wire_of->value->name ? type->wire_of->value->type : type;
}

static struct type_rules *rules_of(const struct vetting_builder *builder, const struct type *type)
{
    return &builder->rulebook->types[bearer_of(type)->id];
}

/* In the order of pv_way.member. */
static member_array parts_of(struct arena *arena, const struct type *type)
{
    member_array parts = {0};
    EACH (variant, type->variants)
        APPEND(arena, parts, variant->wire);
    if (type->kind == PV_KIND_MAP)
        APPEND(arena, parts, item_of(type));
    return parts.count ? parts : type->members;
}

static void meet_type(struct vetting_builder *builder, const struct type *type)
{
    if (builder->entries[type->id].is_met)
        return;
    builder->entries[type->id].is_met = true;
    APPEND(builder->arena, builder->met, type);
    member_array parts = parts_of(builder->arena, type);
    EACH (part, parts) {
        builder->may_drop |= (*part)->droppable;
        APPEND(builder->arena, builder->entries[(*part)->type->id].holders, type);
        meet_type(builder, (*part)->type);
    }
}

/* Marks a type and all that hold it. */
static void mark_type(struct vetting_builder *builder, const struct type *type, bool sheds)
{
    struct type_entry *entry = &builder->entries[type->id];
    if (sheds ? entry->sheds : entry->is_ruled)
        return;
    entry->is_ruled = true;
    entry->sheds = sheds;
    EACH (holder, entry->holders)
        mark_type(builder, *holder, sheds);
}

static const char *stem_of(const struct vetting_builder *builder, const struct type *type)
{
    return type_plan(builder->tables->plan, type)->stem;
}

static const char *claim_name(struct vetting_builder *builder, const char *stem, const char *kind, const char *id)
{
    struct arena *arena = builder->arena;
    return claim_identifier(arena, &builder->names,
                            arena_format(arena, "%s_%s_%s", stem, kind, identifier_part(arena, id)));
}

static struct record *add_array(struct vetting_builder *builder, const char *c_type, const char *name)
{
    struct record *record = NEW(builder->arena, struct record);
    *record = (struct record){.c_type = c_type, .name = name, .is_array = true};
    APPEND(builder->arena, builder->rulebook->records, record);
    return record;
}

static const char *define_program(struct vetting_builder *builder, const struct rule *rule)
{
    struct arena *arena = builder->arena;
    struct record *record = add_array(builder, "struct pv_instruction",
                                      claim_name(builder, stem_of(builder, rule->type), "rule", rule->id));
    record->comment = rule->text;
    EACH (each, rule->expression->instructions) {
        const char *operand = each->operand ? each->operand : "{0}";
        if (each->pattern) {
            const char *stem = claim_name(builder, record->name, "match", "text");
            operand =
                arena_format(arena, "{.matcher = &%s.base}", pattern_table(builder->tables, stem, each->pattern)->name);
        }
        const char *remark = each->remark ? arena_format(arena, " /* %s */", c_comment_text(arena, each->remark)) : "";
        APPEND(arena, record->items, arena_format(arena, "{%s, %s%s}", each->name, operand, remark));
    }
    APPEND(arena, record->items, "{NULL, {0}}");
    return record->name;
}

static const char *literal_of(struct arena *arena, const char *text)
{
    return text ? c_string(arena, text, strlen(text)) : NULL;
}

static struct record *build_rule(struct vetting_builder *builder, struct rule *rule, struct pv_rule *host)
{
    static const char *const on_fail[] = {NULL, "PV_ON_FAIL_STOP", "PV_ON_FAIL_REVIEW"};
    struct tables *tables = builder->tables;
    struct arena *arena = builder->arena;
    struct record *record = NEW(arena, struct record);
    SET(tables, record, host, id, rule->id, literal_of(arena, rule->id));
    SET(tables, record, host, message, rule->message, literal_of(arena, rule->message));
    SET(tables, record, host, path, rule->path, literal_of(arena, rule->path));
    SET(tables, record, host, on_fail, (uint8_t)rule->on_fail, on_fail[rule->on_fail]);
    if (rule->expression) {
        SET(tables, record, host, program, rule->expression->program, define_program(builder, rule));
    } else {
        rule->function = claim_name(builder, tables->plan->name, "check", rule->id);
        record_set(arena, record, "check", arena_format(arena, "call_%s", rule->function));
        APPEND(arena, builder->rulebook->checks, rule);
    }
    return record;
}

/* Returns the array's name, or NULL if there are no rules. */
static const char *define_rules(struct vetting_builder *builder, rule_array rules, const char *suffix,
                                const struct pv_rule **place)
{
    struct pv_rule *hosts = NEW_ARRAY(builder->arena, struct pv_rule, rules.count);
    struct record list = {0};
    *place = hosts;
    EACH (rule, rules)
        APPEND(builder->arena, list.parts, build_rule(builder, rule, hosts++));
    if (!rules.count)
        return NULL;
    const char *name = arena_format(builder->arena, "%s_%s", stem_of(builder, rules.items[0].type), suffix);
    add_array(builder, "struct pv_rule", name)->parts = list.parts;
    return name;
}

static void build_ways(struct vetting_builder *builder, const struct type *type, struct record *record,
                       struct pv_ruled_type *host)
{
    struct arena *arena = builder->arena;
    member_array parts = parts_of(arena, type);
    ARRAY(struct pv_way) ways = {0};
    text_array texts = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        const struct type_entry *part = &builder->entries[parts.items[i]->type->id];
        if (!part->is_ruled)
            continue;
        APPEND(arena, ways, {i, part->index});
        APPEND(arena, texts, arena_format(arena, "{%u, %u}", i, part->index));
    }
    if (!ways.count)
        return;
    struct record *list = add_array(builder, "struct pv_way", arena_format(arena, "%s_ways", stem_of(builder, type)));
    list->items = texts;
    list->is_dense = true;
    SET(builder->tables, record, host, ways, ways.items, list->name);
    SET_COUNT(builder->tables, record, host, way_count, ways.count);
}

static struct record *build_ruled_type(struct vetting_builder *builder, const struct type *type,
                                       struct pv_ruled_type *host)
{
    struct tables *tables = builder->tables;
    struct record *record = NEW(builder->arena, struct record);
    const struct type_rules *own = rules_of(builder, type);
    struct type_entry *bearer = &builder->entries[bearer_of(type)->id];
    if (!bearer->has_records) {
        bearer->has_records = true;
        bearer->checks_name = define_rules(builder, own->checks, "checks", &host->checks);
        bearer->rules_name = define_rules(builder, own->rules, "rules", &bearer->rules);
    }
    SET(tables, record, host, type, table_of(tables, type)->host, table_of(tables, type)->address);
    if (own->rules.count) {
        const struct type_table *subject = table_of(tables, bearer_of(type));
        SET(tables, record, host, subject, subject->host, subject->address);
    }
    SET(tables, record, host, rules, bearer->rules, bearer->rules_name);
    SET_COUNT(tables, record, host, rule_count, own->rules.count);
    record_set(builder->arena, record, "checks", bearer->checks_name);
    record_set(builder->arena, record, "check_count", count_text(builder->arena, own->checks.count));
    build_ways(builder, type, record, host);
    SET(tables, record, host, sheds, builder->entries[type->id].sheds,
        builder->entries[type->id].sheds ? "true" : NULL);
    return record;
}

/* Returns how many types are ruled. */
static uint32_t mark_types(struct vetting_builder *builder)
{
    uint32_t count = 0;
    meet_type(builder, builder->tables->plan->contract->root->type);
    EACH (type, builder->met)
        if (rules_of(builder, *type)->rules.count || rules_of(builder, *type)->checks.count)
            mark_type(builder, *type, false);
    EACH (type, builder->met) {
        EACH (part, (*type)->members)
            if ((*part)->droppable && builder->entries[(*part)->type->id].is_ruled)
                mark_type(builder, *type, true);
        builder->entries[(*type)->id].index = count;
        count += builder->entries[(*type)->id].is_ruled;
    }
    return count;
}

static void build_ruled_types(struct vetting_builder *builder, uint32_t count, struct record *record,
                              struct pv_vetting *host)
{
    struct tables *tables = builder->tables;
    struct pv_ruled_type *types = NEW_ARRAY(builder->arena, struct pv_ruled_type, count);
    struct record list = {.name = arena_format(builder->arena, "%s_ruled_types", tables->plan->name)};
    EACH (type, builder->met)
        if (builder->entries[(*type)->id].is_ruled)
            APPEND(builder->arena, list.parts, build_ruled_type(builder, *type, &types[list.parts.count]));
    add_array(builder, "struct pv_ruled_type", list.name)->parts = list.parts;
    SET_SYMBOL(tables, record, host, vet, pv_vet);
    SET(tables, record, host, types, types, list.name);
    SET_COUNT(tables, record, host, count, count);
    record_set(builder->arena, record, "has_checks", builder->rulebook->checks.count ? "true" : NULL);
}

void build_vetting(struct tables *tables, struct rulebook *rulebook)
{
    struct arena *arena = tables->arena;
    struct vetting_builder builder = {
        arena, tables, rulebook, .entries = NEW_ARRAY(arena, struct type_entry, tables->plan->contract->types.count)};
    uint32_t count = mark_types(&builder);
    if (!count && !builder.may_drop)
        return;
    struct pv_vetting *host = NEW(arena, struct pv_vetting);
    struct record *record = new_record(tables, "struct pv_vetting", tables->plan->name, "vetting");
    if (count)
        build_ruled_types(&builder, count, record, host);
    else
        SET_SYMBOL(tables, record, host, vet, pv_vet_drops);
    APPEND(arena, rulebook->records, record);
    SET(tables, tables->contract, &tables->host, vetting, host, arena_format(arena, "&%s", record->name));
    EACH (check, rulebook->checks)
        APPEND(arena, tables->skipped_checks, (*check)->id);
}

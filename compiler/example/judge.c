/* Asks the engine about a value of any of the contract's types. */
#include "compiler/example/sampler.h"
#include "compiler/expr/syntax.h"
#include "runtime/rules/vet.h"

const struct node *written_rules(const struct type *type)
{
    const struct variant *variant = type->wire_of;
    return variant && !variant->value->name ? variant->value->type->rules : type->rules;
}

static void add_text_hint(struct sampler *sampler, struct pv_string text)
{
    const char *hint = arena_copy(sampler->arena, text.text, text.length), *problem;
    const struct pattern *pattern = strpbrk(hint, "^$[") ? compile_pattern(sampler->arena, hint, &problem) : NULL;
    APPEND(sampler->arena, sampler->text_hints, hint);
    if (pattern &&
        find_text(sampler->arena, (struct text_goal){{pattern}, .max_length = PV_UNBOUNDED}, &hint) == TEXT_FOUND)
        APPEND(sampler->arena, sampler->text_hints, hint);
}

static void add_hints(struct sampler *sampler, const char *expression)
{
    for (struct token token = {0};
         (token = next_token(sampler->arena, expression, token.place.end)).kind > TOKEN_WRONG;) {
        if (token.kind != TOKEN_LITERAL)
            continue;
        if (token.value.kind == PV_VALUE_TEXT)
            add_text_hint(sampler, token.value.as.text);
        else if (token.value.kind == PV_VALUE_DOUBLE)
            APPEND(sampler->arena, sampler->number_hints, token.value.as.real);
        else if (token.value.kind == PV_VALUE_INT || token.value.kind == PV_VALUE_UINT)
            APPEND(sampler->arena, sampler->number_hints, (double)(uint64_t)token.value.as.integer);
    }
}

static void study_rules(struct sampler *sampler, const struct node *rules)
{
    EACH (rule, rules->items) {
        const struct node *id = node_get(*rule, "id"), *expression = node_get(*rule, "expr");
        if (id && expression) {
            map_add(sampler->arena, &sampler->rules, id->text, (void *)expression);
            add_hints(sampler, expression->text);
        }
    }
}

void open_judge(struct sampler *sampler)
{
    sampler->part = sampler->tables->host;
    EACH (type, sampler->contract->types) {
        if ((*type)->rules)
            study_rules(sampler, (*type)->rules);
        uint64_t size = type_plan(sampler->tables->plan, *type)->extent[HOST_WORD].size;
        sampler->part.size = size > sampler->part.size ? (uint32_t)size : sampler->part.size;
    }
    sampler->decoder = open_decoder(sampler->tables, &sampler->part);
    sampler->decoder.context.strict = true;
}

static size_t judge(struct sampler *sampler, const char *json)
{
    const struct pv_context *context = &sampler->decoder.context;
    size_t length = strlen(json);
    spend_work(sampler, length + 8);
    if (decode(&sampler->decoder, json, length) == PV_OK)
        return 0;
    const struct pv_error *error = &context->errors[random_up_to(&sampler->random, context->report.error_count - 1)];
    const struct node *rule = error->rule ? map_find(&sampler->rules, error->rule) : NULL;
    sampler->broken_rule = rule ? rule->text : NULL;
    sampler->problem = arena_format(&sampler->scratch, "%s%s%s", error->path, *error->path ? ": " : "",
                                    error_message(&sampler->scratch, error));
    return context->report.error_total;
}

/* Stands for a type whose values are only checked. One that is used only in conditions has no layout to store into. */
struct checked_type {
    struct pv_type base;
    const struct pv_type *inner;
};

static void read_without_storing(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_type *inner = ((const struct checked_type *)type)->inner;
    (void)slot;
    inner->read(engine, inner, NULL);
}

static size_t judge_as(struct sampler *sampler, const struct type *type, const char *json)
{
    const struct pv_type *table = table_of(sampler->tables, type)->host;
    struct checked_type checked = {{.read = read_without_storing, .kind = table->kind, .lexing = table->lexing}, table};
    bool has_rules = table->size && pv_find_ruled(sampler->part.vetting, table);
    sampler->part.root = (struct pv_member){.type = has_rules ? table : &checked.base};
    sampler->part.size = sampler->part.root.type->size;

    size_t faults = judge(sampler, json);
    sampler->part.root.type = table;
    return faults;
}

size_t count_faults(struct sampler *sampler, member_array goal, const char *json)
{
    size_t faults = 0;
    sampler->broken_rule = NULL;
    EACH (member, goal)
        if (!(*member)->nullable || strcmp(json, "null") != 0)
            faults += judge_as(sampler, (*member)->type, json);
    return faults;
}

bool is_valid_reply(struct sampler *sampler, const char *json)
{
    sampler->part = sampler->tables->host;
    return !judge(sampler, json);
}

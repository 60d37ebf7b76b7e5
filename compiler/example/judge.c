/* Asks the engine about a value of any of the contract's types. */
#include "compiler/example/sampler.h"

const struct node *rules_of(const struct type *type)
{
    const struct variant *variant = type->wire_of;
    return variant && !variant->value->name ? variant->value->type->rules : type->rules;
}

void open_judge(struct sampler *sampler)
{
    sampler->part = sampler->tables->host;
    EACH (type, sampler->contract->types) {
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
    spend(sampler, length + 8);
    if (decode(&sampler->decoder, json, length) == PV_OK)
        return 0;
    const struct pv_error *error = &context->errors[random_up_to(&sampler->random, context->report.error_count - 1)];
    sampler->problem = arena_format(&sampler->scratch, "%s%s%s", error->path, *error->path ? ": " : "",
                                    error_message(&sampler->scratch, error));
    return context->report.error_total;
}

size_t count_faults(struct sampler *sampler, member_array goal, const char *json)
{
    size_t faults = 0;
    sampler->broken_rule = NULL;
    EACH (member, goal) {
        if ((*member)->nullable && strcmp(json, "null") == 0)
            continue;
        sampler->part.root = (struct pv_member){.type = table_of(sampler->tables, (*member)->type)->host};
        sampler->part.size = sampler->part.root.type->size;
        faults += judge(sampler, json);
    }
    return faults;
}

bool is_valid_reply(struct sampler *sampler, const char *json)
{
    sampler->part = sampler->tables->host;
    return !judge(sampler, json);
}

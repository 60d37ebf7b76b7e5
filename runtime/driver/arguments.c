/* A tool call's arguments, when its name comes apart from them. They are read as a root that fills in the whole call.
 */
#include "runtime/base/sink.h"
#include "runtime/driver/driver.h"

enum { CONTENT_FIELD = 1 }; /* a variant comes as its tag and then its content */

/* The union's table but for its reader, so that whatever walks the value afterwards sees the call. */
struct named_call {
    struct pv_union_type choice;
    const struct pv_type *original; /* errors point to this, which outlives the parse */
    struct pv_token name;
    const struct pv_name *tool; /* NULL if there is none of that name */
};

static const struct pv_member *content_of(const struct named_call *call)
{
    return &((const struct pv_object_type *)call->choice.variants[call->tool->index].type)->fields[CONTENT_FIELD];
}

static void read_arguments(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct named_call *call = (const struct named_call *)type;
    struct pv_token first = engine->lexer.token;
    if (call->tool) {
        pv_keep_unsigned(engine, slot, call->tool->index + 1, call->choice.kind_size);
        pv_take_member(engine, content_of(call), slot);
        return;
    }
    engine->lexer.token = call->name;
    engine->lexer.token.start = first.start;
    pv_extend_path(pv_refuse(engine, PV_CODE_NOT_ALLOWED, call->original, true), &call->choice.tag);
    engine->lexer.token = first;
    pv_walk_rest(engine, &engine->lexer, NULL);
}

/* Says where the driver should look for the arguments. */
static void aim_at(struct pv_contract *contract, const struct pv_type *content)
{
    const struct pv_object_type *object = (const struct pv_object_type *)content;
    bool is_object = content->kind == PV_KIND_OBJECT || content->kind == PV_KIND_MAP;
    contract->forms = is_object ? PV_ROOT_OBJECT : PV_ROOT_OBJECT | PV_ROOT_LIST | PV_ROOT_SCALAR;
    contract->rank_list = pv_rank_list;
    contract->keys = content->kind == PV_KIND_OBJECT && !object->ignores_unknown ? &object->keys : NULL;
}

enum pv_status pv_parse_arguments(const struct pv_contract *contract, struct pv_context *context, const char *tool,
                                  const char *text, size_t length, void *out, struct pv_frame *stack)
{
    static const char no_arguments[] = "{}";
    struct named_call call = {*(const struct pv_union_type *)contract->root.type, contract->root.type,
                              pv_token_of(tool, pv_text_length(tool)), NULL};
    struct pv_contract aimed = *contract;
    call.choice.base.read = read_arguments;
    call.tool = pv_find_name(&call.choice.names, &call.name);
    aimed.root.type = &call.choice.base;
    aimed.root.flags &= (uint16_t)~PV_NULLABLE;
    aimed.fast = NULL;
    aimed.keys = NULL;
    if (call.tool)
        aim_at(&aimed, content_of(&call)->type);
    if (!call.tool || !length || pv_skip_spaces(text, text + length) == text + length) {
        text = no_arguments;
        length = sizeof no_arguments - 1;
    }
    const char *reasoning_end = context->reasoning_end; /* reasoning is in the message, never in the arguments */
    context->reasoning_end = NULL;
    enum pv_status status = pv_parse(&aimed, context, text, length, out, stack);
    context->reasoning_end = reasoning_end;
    return status;
}

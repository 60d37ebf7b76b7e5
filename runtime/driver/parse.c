#include "runtime/driver/driver.h"

enum pv_status pv_status_of(enum pv_code code)
{
    static const uint8_t first_codes[][2] = {{PV_CODE_NO_MEMORY, PV_NO_MEMORY},
                                             {PV_CODE_REPLY_TOO_LONG, PV_LIMIT},
                                             {PV_CODE_UNAVAILABLE, PV_UNAVAILABLE},
                                             {PV_CODE_RULE, PV_RULE},
                                             {PV_CODE_WRONG_TYPE, PV_SCHEMA},
                                             {PV_CODE_AMBIGUOUS, PV_AMBIGUOUS},
                                             {PV_CODE_EXPECTED_VALUE, PV_SYNTAX},
                                             {PV_CODE_TRUNCATED, PV_TRUNCATED},
                                             {PV_CODE_NO_JSON, PV_NO_JSON},
                                             {PV_CODE_EMPTY, PV_EMPTY},
                                             {PV_CODE_NONE, PV_OK}};
    size_t group = 0;
    while (code < first_codes[group][0])
        group++;
    return (enum pv_status)first_codes[group][1];
}

bool pv_has_value(enum pv_status status)
{
    return status == PV_OK || status == PV_PARTIAL || status == PV_FALLBACK;
}

static enum pv_code read_reply(struct pv_engine *engine, const char *at, const char *end)
{
    const struct pv_context *context = engine->context;
    if ((size_t)(end - at) > engine->contract->max_bytes)
        return pv_give_up(engine, PV_CODE_REPLY_TOO_LONG, at + engine->contract->max_bytes);
    if (pv_skip_spaces(at, end) == end)
        return pv_give_up(engine, PV_CODE_EMPTY, at);
    if ((!context->strict || context->reasoning_end) && !(at = pv_skip_reasoning(at, end, context->reasoning_end)))
        return pv_give_up(engine, PV_CODE_OPEN_REASONING, end);
    return context->strict ? pv_judge(engine, at, end, PV_TAKE_WHOLE) : pv_locate(engine, at, end);
}

/* With `is_answer`, the fast path's value is the reply's, and only its rules are left. */
static PV_APART_FOR_SPEED enum pv_status parse_with_engine(const struct pv_contract *contract,
                                                           struct pv_context *context, struct pv_span reply, void *out,
                                                           struct pv_frame *stack, struct pv_span tried, bool is_answer)
{
    struct pv_engine engine = {.contract = contract,
                               .context = context,
                               .out = out,
                               .text = reply.at,
                               .text_end = reply.end,
                               .answer = is_answer ? tried.at : NULL,
                               .tried = tried.at,
                               .tried_end = tried.end,
                               .stack = stack,
                               .work = (size_t)(reply.end - reply.at)};
    enum pv_status status = is_answer ? PV_OK : pv_status_of(read_reply(&engine, reply.at, reply.end));
    if (status == PV_OK && engine.contract->vetting)
        status = engine.contract->vetting->vet(&engine);
    if (!pv_has_value(status))
        memset(out, 0, engine.contract->size);
    return engine.context->report.status = status;
}

/* Whether the text round the reply's first value is so plain that the full search could only choose that value. */
PV_INLINE bool stands_plainly(const struct pv_context *context, struct pv_span reply, struct pv_span value)
{
    const char *after = value.end;
    if (value.at != reply.at &&
        !(*value.at == '{' && value.at[-1] == '\n' && (pv_is_letter(*reply.at) || *reply.at == '`')))
        return false;
    if (reply.end - after >= 2 && memcmp(after, "\n`", 2) == 0)
        return !context->strict && pv_find_bracket(reply, after) == reply.end;
    while (after != reply.end && pv_is_json_space(*after))
        after++;
    return after == reply.end;
}

enum pv_status pv_parse_rest(const struct pv_contract *contract, struct pv_context *context, struct pv_span reply,
                             void *out, struct pv_frame *stack, struct pv_span tried)
{
    bool is_answer =
        !PV_SMALL && tried.end && stands_plainly(context, reply, tried) &&
        (!context->report.ignored_keys || !contract->keys || pv_names_key(tried.at, tried.end, contract->keys, 1));
    if (is_answer && !contract->vetting)
        return PV_OK;
    return parse_with_engine(contract, context, reply, out, stack, tried, is_answer);
}

enum pv_status pv_parse(const struct pv_contract *contract, struct pv_context *context, const char *text, size_t length,
                        void *out, struct pv_frame *stack)
{
    static const char nothing[] = "";
    if (pv_may_try_fast(contract, context, length))
        return pv_parse_fast_first(contract, context, text, length, out, stack);
    if (!length)
        text = nothing;
    return parse_with_engine(contract, context, (struct pv_span){text, text + length}, out, stack,
                             (struct pv_span){NULL, NULL}, false);
}

size_t pv_memory_for(size_t length, size_t per_byte, size_t limit)
{
    return length < (limit - PV_SLACK) / per_byte ? (length + 1) * per_byte + PV_SLACK : limit;
}

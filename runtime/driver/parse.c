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

/* With an `answer`, the fast path has stored that value and only its rules are left. */
static PV_APART_FOR_SPEED enum pv_status parse_with_engine(const struct pv_contract *contract,
                                                           struct pv_context *context, struct pv_span reply, void *out,
                                                           struct pv_frame *stack, const char *declined,
                                                           const char *answer)
{
    struct pv_engine engine = {.contract = contract,
                               .context = context,
                               .out = out,
                               .text = reply.at,
                               .text_end = reply.end,
                               .answer = answer,
                               .declined = declined,
                               .stack = stack,
                               .work = (size_t)(reply.end - reply.at)};
    enum pv_status status = answer ? PV_OK : pv_status_of(read_reply(&engine, reply.at, reply.end));
    if (status == PV_OK && engine.contract->vetting)
        status = engine.contract->vetting->vet(&engine);
    if (!pv_has_value(status))
        memset(out, 0, engine.contract->size);
    return engine.context->report.status = status;
}

/* Whether the text after an accepted value is so plain that the full search could only agree. */
PV_INLINE bool has_plain_tail(const struct pv_context *context, struct pv_span reply, const char *at)
{
    while (at != reply.end && pv_is_json_space(*at))
        at++;
    return at == reply.end || (!context->strict && *at == '`' && pv_find_bracket(reply, at) == reply.end);
}

/* Whether the same holds for the text before the reply's first bracket. */
PV_INLINE bool has_plain_head(const struct pv_context *context, struct pv_span reply, const char *at)
{
    return at != reply.end && at[-1] == '\n' && !context->strict && (pv_is_letter(*reply.at) || *reply.at == '`');
}

enum pv_status pv_parse(const struct pv_contract *contract, struct pv_context *context, const char *text, size_t length,
                        void *out, struct pv_frame *stack)
{
    static const char nothing[] = "";
    if (!length)
        text = nothing;
    struct pv_span reply = {text, text + length};
    const char *declined = NULL;

    /* Most replies are one sound value, bare or in a fence. */
    if (!PV_SMALL && contract->fast && length - 1 < contract->max_bytes && !context->reasoning_end) {
        const char *at = pv_is_bracket(*text) ? text : pv_find_bracket(reply, text), *end;
        if (at == text || has_plain_head(context, reply, at)) {
            if (!(end = pv_try_fast(contract, context, (struct pv_span){at, reply.end}, out, stack)))
                declined = at;
            else if (has_plain_tail(context, reply, end) && (*at == '{' || at == text) &&
                     (!context->report.ignored_keys || !contract->keys || pv_names_key(at, end, contract->keys, 1)))
                return contract->vetting ? parse_with_engine(contract, context, reply, out, stack, NULL, at) : PV_OK;
        }
    }
    return parse_with_engine(contract, context, reply, out, stack, declined, NULL);
}

size_t pv_memory_for(size_t length, size_t per_byte, size_t limit)
{
    return length < (limit - PV_SLACK) / per_byte ? (length + 1) * per_byte + PV_SLACK : limit;
}

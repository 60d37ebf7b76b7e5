#include "compiler/eval/judge.h"

const char *const layer_names[LAYERS] = {"reply", "format", "schema", "rules", "expectations"};

static enum layer layer_of(enum pv_status status)
{
    if (status == PV_OK)
        return LAYER_EXPECTATIONS;
    if (status == PV_SCHEMA || status == PV_PARTIAL)
        return LAYER_SCHEMA;
    if (status == PV_RULE || status == PV_REVIEW || status == PV_UNAVAILABLE)
        return LAYER_RULES;
    return status >= PV_REFUSED ? LAYER_REPLY : LAYER_FORMAT;
}

static void add_fault(struct judge *judge, struct trial *trial, const char *label, const char *message)
{
    APPEND(judge->arena, trial->faults, {.label = label, .path = "", .message = message});
}

static void add_stop(struct judge *judge, struct trial *trial)
{
    const struct take *take = trial->take;
    add_fault(judge, trial, pv_status_name(take->status), take->message ? take->message : "no whole reply came");
    if (take->offset && take->reply.length)
        place_at_offset(&trial->faults.items[trial->faults.count - 1], take->reply, take->offset);
}

static void add_errors(struct judge *judge, struct trial *trial)
{
    const struct pv_context *context = &judge->decoder.context;
    for (const struct pv_error *error = context->errors; error != context->errors + context->report.error_count;
         error++) {
        struct remark remark = {.label = pv_code_name(error->code),
                                .path = arena_copy(judge->arena, error->path, strlen(error->path)),
                                .message = error_message(judge->arena, error)};
        if (error->code != PV_CODE_EMPTY)
            place_at_offset(&remark, trial->take->reply, error->offset);
        APPEND(judge->arena, trial->faults, remark);
    }
}

static const char *statuses_text(struct arena *arena, uint32_t statuses)
{
    text_array names = {0};
    for (; statuses; statuses &= statuses - 1)
        APPEND(arena, names, pv_status_name((enum pv_status)pv_trailing_zeros(statuses)));
    return join(arena, names, " or ");
}

static void refuse_status(struct judge *judge, const struct eval_case *asked, struct trial *trial)
{
    const struct take *take = trial->take;
    trial->reached = layer_of(trial->status);
    if (asked->statuses != 1U << PV_OK)
        add_fault(judge, trial, test_names[TEST_STATUS],
                  arena_format(judge->arena, "expected %s, got %s", statuses_text(judge->arena, asked->statuses),
                               pv_status_name(trial->status)));
    if (take->is_stopped)
        add_stop(judge, trial);
    else
        add_errors(judge, trial);
    /* What was dropped decides the layer. */
    if (trial->status == PV_PARTIAL && judge->decoder.context.errors[0].code == PV_CODE_RULE)
        trial->reached = LAYER_RULES;
}

static enum pv_status decode_with(struct judge *judge, const struct take *take, bool strict, const char *reasoning_end)
{
    judge->decoder.context.strict = take->strict || strict;
    judge->decoder.context.reasoning_end = reasoning_end ? reasoning_end : take->reasoning_end;
    return decode(&judge->decoder, take->reply.text, take->reply.length);
}

enum pv_status decode_take(struct judge *judge, const struct take *take)
{
    return decode_with(judge, take, judge->strict, judge->reasoning_end);
}

static void judge_reply(struct judge *judge, const struct eval_case *asked, struct trial *trial, bool is_as_recorded)
{
    const struct take *take = trial->take;
    trial->status = take->is_stopped ? take->status
                    : is_as_recorded ? decode_with(judge, take, false, NULL)
                                     : decode_take(judge, take);
    bool has_value = pv_has_value(trial->status);
    if (has_value && !judge->decoder.is_sensitive) {
        struct pv_string json = decoded_json(&judge->decoder);
        trial->value = arena_copy(judge->arena, json.text, json.length);
    }
    if (!(asked->statuses >> trial->status & 1)) {
        refuse_status(judge, asked, trial);
        return;
    }
    if (has_value)
        test_expectations(judge, asked, trial);
    trial->reached = trial->faults.count ? LAYER_EXPECTATIONS : LAYERS;
}

struct trial judge_take(struct judge *judge, const struct eval_case *asked, const struct take *take, bool is_baseline)
{
    struct trial trial = {.reached = LAYER_REPLY, .status = PV_EMPTY, .failure = "no_reply"};
    if (!take || !answers_case(take, asked) || (!take->reply.text && !take->is_stopped)) {
        add_fault(judge, &trial, trial.failure,
                  take && take->reply.text ? "the recorded reply is to another input; record this case again"
                                           : "the recording has no reply for this case");
        return trial;
    }
    trial.take = take;
    bool is_as_recorded = is_baseline && take->has_verdict;
    if (is_as_recorded && take->contract_digest && strcmp(take->contract_digest, judge->suite->contract_digest) != 0) {
        trial.status = take->status;
        trial.reached = take->passed ? LAYERS : layer_of(take->status);
    } else {
        judge_reply(judge, asked, &trial, is_as_recorded);
    }
    trial.failure = trial.reached == LAYERS               ? NULL
                    : trial.reached == LAYER_EXPECTATIONS ? "expectation"
                                                          : pv_status_name(trial.status);
    return trial;
}

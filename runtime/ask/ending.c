/* Says what a response came to, from its status, finish reason and error. */
#include "runtime/ask/response.h"
#include "runtime/report/report.h"

/* What an error's codes say. */
enum error_sign {
    SIGN_OVERFLOW = 1 << 0,
    SIGN_REFUSED = 1 << 1,
    SIGN_QUOTA = 1 << 2,
    SIGN_GENERATION = 1 << 3,
    SIGN_AUTH = 1 << 4,
    SIGN_RATE = 1 << 5,
    SIGN_REQUEST = 1 << 6
};

enum { KEY_PIECE = 6 };

const char *pv_fault_name(enum pv_fault fault)
{
    static const char names[][sizeof "bad_response"] = {"none",     "connection",   "cut",       "rate_limit", "server",
                                                        "setup",    "tls",          "redirect",  "auth",       "quota",
                                                        "rejected", "bad_response", "generation"};
    return (size_t)fault < PV_COUNT(names) ? names[fault] : "unknown";
}

static bool holds_text(struct pv_string text, const char *part)
{
    size_t length = pv_text_length(part);
    for (size_t at = 0; at + length <= text.length; at++)
        if (pv_equal_ignoring_case(text.text + at, part, length))
            return true;
    return false;
}

enum pv_finish pv_finish_of(struct pv_string reason)
{
    if (pv_is_among(reason, "queued in_progress "))
        return PV_FINISH_NONE;
    if (pv_is_among(reason, "stop tool_calls completed end_turn stop_sequence tool_use STOP "))
        return PV_FINISH_COMPLETE;
    if (pv_is_among(reason, "length model_length incomplete max_output_tokens max_tokens "
                            "model_context_window_exceeded MAX_TOKENS "))
        return PV_FINISH_LENGTH;
    if (pv_is_among(reason, "content_filter refusal SAFETY RECITATION BLOCKLIST PROHIBITED_CONTENT SPII LANGUAGE "))
        return PV_FINISH_REFUSED;
    if (pv_is_among(reason, "error failed abort aborted insufficient_system_resource "))
        return PV_FINISH_ABORTED;
    if (pv_is_among(reason, "repetition schema_enforcement_failed MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL "))
        return PV_FINISH_DISCARDED;
    return PV_FINISH_UNKNOWN;
}

static unsigned sign_of(struct pv_string code, unsigned traits)
{
    if (pv_is_among(code, "context_length_exceeded exceed_context_size_error "))
        return SIGN_OVERFLOW;
    if (pv_is_among(code, "content_filter content_policy_violation data_inspection_failed DataInspectionFailed "))
        return SIGN_REFUSED;
    if (pv_is_among(code, "insufficient_quota "))
        return traits & PV_QUOTA_IS_PER_MINUTE ? SIGN_RATE : SIGN_QUOTA;
    if (pv_is_among(code, "credit_balance_exhausted organization_usage_limit_exceeded billing_error Arrearage ") ||
        holds_text(code, "spend_limit") || holds_text(code, "PerDay"))
        return SIGN_QUOTA;
    if (pv_is_among(code, "tool_use_failed json_validate_failed "))
        return SIGN_GENERATION;
    if (pv_is_among(code, "authentication_error permission_error invalid_api_key API_KEY_INVALID "))
        return SIGN_AUTH;
    if (pv_is_among(code, "rate_limit_error rate_limit_exceeded "))
        return SIGN_RATE;
    return pv_is_among(code, "invalid_request_error not_found_error request_too_large ") ? SIGN_REQUEST : 0;
}

void pv_note_error_code(struct pv_response *response, struct pv_string code)
{
    if (code.length == 3 && pv_is_digit(*code.text))
        response->state.error_status = pv_scaled_number(code, 1);
    response->state.signs |= sign_of(code, response->model->provider->traits);
}

/* Several providers tell these apart only in words. */
static unsigned signs_in_message(struct pv_string message)
{
    if (holds_text(message, "maximum context length") || holds_text(message, "prompt is too long") ||
        holds_text(message, "exceeds the maximum number of tokens") || holds_text(message, "exceed context limit") ||
        holds_text(message, "range of input length") || holds_text(message, "longer than the maximum model length"))
        return SIGN_OVERFLOW;
    if (holds_text(message, "credit balance is too low") || holds_text(message, "API usage limits") ||
        holds_text(message, "free allocated quota"))
        return SIGN_QUOTA;
    return 0;
}

static enum pv_fault fault_of_error(const struct pv_response_state *state, uint32_t status, uint32_t signs)
{
    if (status / 100 == 3)
        return PV_FAULT_REDIRECT;
    if (signs & SIGN_QUOTA || status == 402)
        return PV_FAULT_QUOTA;
    if (signs & SIGN_GENERATION)
        return PV_FAULT_GENERATION;
    if (!(state->flags & PV_SHOULD_RETRY) && (signs & SIGN_AUTH || status == 401 || status == 403))
        return PV_FAULT_AUTH;
    if (state->flags & PV_SHOULD_NOT_RETRY)
        return PV_FAULT_REJECTED;
    if (status ? status == 429 : signs & SIGN_RATE)
        return PV_FAULT_RATE_LIMIT;
    /* An error inside a 200 often has no status; then it is the server's, unless it blames the request. */
    bool is_passing = status ? status == 408 || status == 409 || status >= 500 : !(signs & SIGN_REQUEST);
    return is_passing || state->flags & PV_SHOULD_RETRY ? PV_FAULT_SERVER : PV_FAULT_REJECTED;
}

static enum pv_status end_with_fault(struct pv_response *response, enum pv_fault fault)
{
    response->receipt.fault = fault;
    return fault == PV_FAULT_GENERATION ? PV_SYNTAX : PV_TRANSPORT;
}

static enum pv_status end_with_error(struct pv_response *response, uint32_t status)
{
    const struct pv_response_state *state = &response->state;
    uint32_t signs =
        state->signs | signs_in_message((struct pv_string){response->receipt.message, state->message_length});
    if (signs & SIGN_OVERFLOW)
        return PV_CONTEXT_OVERFLOW;
    return signs & SIGN_REFUSED ? PV_REFUSED : end_with_fault(response, fault_of_error(state, status, signs));
}

static enum pv_status end_with_reply(struct pv_response *response, enum pv_status status)
{
    /* Half a surrogate pair may still be waiting for its partner. */
    pv_begin_part(response);
    pv_add_to_part(response, "", 0);
    pv_end_part(response);
    if (!pv_wrap_calls(response) && status == PV_OK)
        return end_with_fault(response, PV_FAULT_GENERATION);
    return response->state.flags & PV_REPLY_FULL ? PV_NO_MEMORY : status;
}

/* `breakage` is what the transport reported. It does not matter once the model is known to have finished. */
static enum pv_status judge_response(struct pv_response *response, enum pv_fault breakage)
{
    const struct pv_response_state *state = &response->state;
    if (response->receipt.http_status >= 300)
        return end_with_error(response, response->receipt.http_status);
    if (state->flags & PV_SEEN_REFUSAL || state->finish == PV_FINISH_REFUSED)
        return PV_REFUSED;
    if (state->flags & (PV_REPLY_FULL | PV_CALLS_FULL))
        return state->flags & PV_REPLY_FULL ? PV_NO_MEMORY : PV_LIMIT;
    if (state->finish == PV_FINISH_LENGTH)
        return end_with_reply(response, PV_TRUNCATED);
    if (state->flags & PV_SEEN_ERROR)
        return end_with_error(response, state->error_status);
    if (state->flags & PV_MALFORMED || state->finish == PV_FINISH_UNKNOWN)
        return end_with_fault(response, PV_FAULT_BAD_RESPONSE);
    if (state->finish > PV_FINISH_COMPLETE)
        return end_with_fault(response, state->finish == PV_FINISH_ABORTED ? PV_FAULT_SERVER : PV_FAULT_GENERATION);
    if (state->finish == PV_FINISH_COMPLETE && !state->depth)
        return end_with_reply(response, PV_OK);
    if (breakage)
        return end_with_fault(response, breakage);
    bool is_foreign = (state->flags & (PV_SEEN_EVENT | PV_SEEN_OTHER)) == PV_SEEN_OTHER;
    return end_with_fault(response, is_foreign ? PV_FAULT_BAD_RESPONSE : PV_FAULT_CUT);
}

void pv_response_fail(struct pv_response *response, enum pv_fault fault, const char *message)
{
    response->receipt.fault = fault;
    if (!response->state.message_length)
        pv_add_message(response, pv_string_of(message));
}

/* Providers quote a wrong key, whole or in part. */
static void hide_key(char *message, size_t length, struct pv_string key)
{
    size_t least = key.length < KEY_PIECE ? key.length : KEY_PIECE;
    for (size_t at = 0; at < length && key.length; at++) {
        size_t longest = 0;
        for (size_t from = 0; from < key.length; from++) {
            size_t same = 0;
            while (at + same < length && from + same < key.length && message[at + same] == key.text[from + same])
                same++;
            longest = same > longest ? same : longest;
        }
        if (longest >= least)
            memset(message + at, '*', longest);
    }
}

static void tidy_message(struct pv_response *response)
{
    char *message = response->receipt.message;
    size_t length = 0;
    for (const char *at = message, *end = at + response->state.message_length; at != end;) {
        int32_t c = pv_utf8_read(&at, end);
        length += pv_utf8_write(pv_is_invisible(c) ? ' ' : c, message + length);
    }
    length = (size_t)(pv_trim_end(message, message + length) - message);
    memset(message + length, 0, PV_RECEIPT_MESSAGE_SIZE - length);
    hide_key(message, length, pv_string_of(response->model->key));
}

static uint32_t count_tokens(const struct pv_response *response, enum pv_wire_node first, enum pv_wire_node last)
{
    uint32_t total = 0;
    for (unsigned node = first; node <= last; node++)
        total += response->state.tokens[node - PV_WIRE_INPUT_TOKENS];
    return total;
}

enum pv_status pv_response_end(struct pv_response *response)
{
    struct pv_receipt *receipt = &response->receipt;
    enum pv_fault breakage = receipt->fault;
    receipt->fault = PV_FAULT_NONE;
    receipt->input_tokens = count_tokens(response, PV_WIRE_INPUT_TOKENS, PV_WIRE_CACHE_READ_TOKENS);
    receipt->output_tokens = count_tokens(response, PV_WIRE_OUTPUT_TOKENS, PV_WIRE_THOUGHT_TOKENS);
    enum pv_status status = judge_response(response, breakage);
    if (status == PV_OK)
        response->state.message_length = 0;
    tidy_message(response);
    return status;
}

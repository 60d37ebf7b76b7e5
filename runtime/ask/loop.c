/* Prompt, generate, parse, and ask again with feedback. */
#include "runtime/ask/question.h"

enum { FIRST_BACKOFF_MS = 500, MOST_DOUBLINGS = 4, NAP_MS = 20, SPARE_ERRORS = 4 };

struct pv_loop {
    const struct pv_question *question;
    struct pv_ask *ask;
    struct pv_context *context;
    struct pv_exchange exchange;
    struct pv_stream stream;
    size_t followed; /* how much of the reply the stream has seen */
    bool is_following, is_broken;
    uint32_t started;
    unsigned waits;
};

void pv_cancel_now(struct pv_cancel *cancel)
{
#ifdef __ATOMIC_RELAXED
    __atomic_store_n(&cancel->raised, 1, __ATOMIC_RELAXED);
#else
    cancel->raised = 1;
#endif
}

bool pv_is_cancelled(const struct pv_cancel *cancel)
{
#ifdef __ATOMIC_RELAXED
    return cancel && __atomic_load_n(&cancel->raised, __ATOMIC_RELAXED);
#else
    return cancel && cancel->raised;
#endif
}

static uint32_t loop_ticks(const struct pv_loop *loop)
{
    return loop->ask->transport->ticks(loop->ask->transport);
}

static uint32_t time_left(const struct pv_loop *loop)
{
    uint32_t allowed = loop->ask->timeout_ms ? loop->ask->timeout_ms : PV_DEFAULT_TIMEOUT_MS;
    uint32_t spent = loop_ticks(loop) - loop->started;
    return spent < allowed ? allowed - spent : 0;
}

/* PV_CANCELLED, PV_TIMEOUT or PV_OK. */
static enum pv_status interruption(const struct pv_loop *loop)
{
    return pv_is_cancelled(loop->ask->cancel) ? PV_CANCELLED : time_left(loop) ? PV_OK : PV_TIMEOUT;
}

bool pv_exchange_is_live(const struct pv_exchange *exchange)
{
    return interruption(exchange->loop) == PV_OK;
}

static void follow_reply(struct pv_loop *loop)
{
    const struct pv_response *response = &loop->exchange.response;
    if (!loop->is_following || response->call_count || response->length == loop->followed)
        return;
    loop->followed = response->length;
    if (loop->question->follow(&loop->stream, response->reply, response->length) == PV_STREAM_BROKEN) {
        loop->is_following = false;
        loop->is_broken = loop->context->report.status != PV_NO_MEMORY; /* that one is left to the parse */
    }
}

bool pv_exchange_feed(struct pv_exchange *exchange, const char *bytes, size_t length)
{
    bool wants_more = pv_response_feed(&exchange->response, bytes, length);
    follow_reply(exchange->loop);
    return wants_more && !exchange->loop->is_broken && pv_exchange_is_live(exchange);
}

/* Reports a status that no parse gave. */
static enum pv_status report_unparsed(struct pv_loop *loop, enum pv_status status)
{
    struct pv_context *context = loop->context;
    context->report = (struct pv_report){.status = status};
    if (status == PV_TRUNCATED) {
        memset(context->errors, 0, sizeof *context->errors);
        context->errors->code = PV_CODE_TRUNCATED;
        context->errors->offset = loop->exchange.response.length;
        context->report.error_count = context->report.error_total = 1;
    }
    return status;
}

static bool is_passing_fault(enum pv_fault fault)
{
    return fault != PV_FAULT_NONE && fault < PV_FAULT_SETUP;
}

static enum pv_status judge_exchange(struct pv_loop *loop, void *out)
{
    struct pv_response *response = &loop->exchange.response;
    struct pv_receipt *receipt = &response->receipt;
    enum pv_status status = pv_response_end(response), stop = interruption(loop);
    if (!loop->question->may_quote && (status == PV_REFUSED || status == PV_SYNTAX))
        memset(receipt->message, 0, sizeof receipt->message); /* those words may be the model's */
    if (response->call_count)
        loop->stream.started = false; /* the text that it followed is gone */
    if (status == PV_OK)
        return loop->question->parse(&loop->stream, response->reply, response->length, out);

    if (status == PV_NO_MEMORY && loop->ask->size >= loop->question->contract->max_bytes)
        status = PV_LIMIT;

    /* A response that we broke off ourselves is no fault of the transport's. */
    bool was_cut = receipt->fault == PV_FAULT_CUT || receipt->fault == PV_FAULT_CONNECTION;
    if (stop == PV_OK ? !(was_cut && loop->is_broken) : status != PV_TRANSPORT)
        return report_unparsed(loop, status);
    receipt->fault = PV_FAULT_NONE;
    receipt->message[0] = '\0';
    return stop == PV_OK ? loop->context->report.status : report_unparsed(loop, stop);
}

/* Leaves the attempt in ask->last. `problem` is why the request cannot be made, or NULL. */
static enum pv_status make_attempt(struct pv_loop *loop, const char *problem, void *out)
{
    static const struct pv_model no_model = {0};
    struct pv_ask *ask = loop->ask;
    struct pv_transport *transport = ask->transport;
    struct pv_response *response = &loop->exchange.response;
    uint32_t started = loop_ticks(loop);
    ask->last.number++;
    ask->last.time_ms = transport->time ? transport->time(transport) : 0;

    pv_response_begin(response, ask->model ? ask->model : &no_model, ask->buffer, ask->size);
    response->state.date = (uint32_t)(ask->last.time_ms / 1000); /* until the server gives its own */
    if (loop->question->tag) {
        response->tag = loop->question->tag;
        response->content = loop->question->content;
    }
    loop->followed = 0;
    loop->stream.started = loop->is_broken = false;
    loop->is_following = response->model->stream && loop->exchange.request.mode != PV_MODE_TOOLS;
    if (problem)
        pv_response_fail(response, PV_FAULT_SETUP, problem);
    else if (interruption(loop) == PV_OK)
        transport->send(transport, &loop->exchange);

    enum pv_status status = judge_exchange(loop, out);
    ask->last.duration_ms = loop_ticks(loop) - started;
    ask->last.reply = (struct pv_string){response->reply, response->length};
    ask->last.receipt = response->receipt;
    ask->input_tokens += response->receipt.input_tokens;
    ask->output_tokens += response->receipt.output_tokens;
    return status;
}

/* What the provider asked for; otherwise a wait that doubles, less up to a quarter so that callers spread out. */
static uint32_t wait_before_retry(struct pv_loop *loop)
{
    if (loop->ask->last.receipt.retry_after_ms)
        return loop->ask->last.receipt.retry_after_ms;
    uint32_t wait = (uint32_t)FIRST_BACKOFF_MS << (loop->waits < MOST_DOUBLINGS ? loop->waits++ : MOST_DOUBLINGS);
    uint32_t noise = (loop_ticks(loop) ^ (uint32_t)((uintptr_t)loop >> 4)) * UINT32_C(2654435761);
    return wait - (noise >> 16) % (wait / 4);
}

static void rest(const struct pv_loop *loop, uint32_t wait)
{
    struct pv_transport *transport = loop->ask->transport;
    uint32_t started = loop_ticks(loop), spent = 0;
    for (; spent < wait && interruption(loop) == PV_OK; spent = loop_ticks(loop) - started)
        transport->sleep(transport, wait - spent < NAP_MS ? wait - spent : NAP_MS);
}

/* The reply and the feedback go to the buffer's end, where a response that fails early leaves them for another try. */
static void prepare_feedback(struct pv_loop *loop, enum pv_status status)
{
    struct pv_request *request = &loop->exchange.request;
    char *buffer = loop->ask->buffer;
    size_t size = loop->ask->size, kept = loop->exchange.response.length;
    size_t needed = pv_feedback(loop->context, NULL, 0) + 1;
    if (needed > size)
        needed = size;
    /* A reply that ran into a limit would only crowd out the next. */
    if (status == PV_TRUNCATED || kept > size - needed)
        kept = 0;
    char *feedback = buffer + size - needed;
    request->reply = (struct pv_string){memmove(feedback - kept, buffer, kept), kept};
    pv_feedback(loop->context, feedback, needed);
    request->feedback = pv_string_of(feedback);
}

static void drop_overwritten_feedback(struct pv_loop *loop)
{
    struct pv_request *request = &loop->exchange.request;
    size_t reach = loop->exchange.response.state.reach;
    if (request->reply.length && reach > (size_t)(request->reply.text - loop->ask->buffer))
        request->reply.length = 0;
    if (request->feedback.length && reach > (size_t)(request->feedback.text - loop->ask->buffer))
        request->feedback.length = 0;
}

/* Fills in `out` for a call that is over, and returns its status. */
static enum pv_status settle(const struct pv_loop *loop, enum pv_status status, void *out)
{
    const void *fallback = loop->ask->fallback ? loop->ask->fallback : loop->question->fallback;
    size_t size = loop->question->contract->size;
    if (pv_has_value(status))
        return status;
    if (!fallback || status == PV_REVIEW || status == PV_CANCELLED) {
        memset(out, 0, size);
        return status;
    }
    memcpy(out, fallback, size);
    return PV_FALLBACK;
}

static enum pv_status run_attempts(struct pv_loop *loop, void *out)
{
    struct pv_ask *ask = loop->ask;
    const char *problem = ask->buffer && ask->size ? pv_plan_request(loop->question, &loop->exchange.request)
                                                   : "there is no buffer for the reply";
    for (;;) {
        enum pv_status status = ask->cause = make_attempt(loop, problem, out);
        bool must_wait = is_passing_fault(ask->last.receipt.fault);
        uint32_t wait = must_wait ? wait_before_retry(loop) : 0;
        ask->last.is_last = ask->last.number >= (ask->max_attempts ? ask->max_attempts : PV_DEFAULT_ATTEMPTS) ||
                            (must_wait ? wait >= time_left(loop) : !pv_worth_retrying(&loop->context->report));
        ask->last.outcome = ask->last.is_last ? settle(loop, status, out) : status;
        if (ask->on_attempt)
            ask->on_attempt(ask->user, &ask->last);
        if (ask->last.is_last)
            return ask->last.outcome;
        if (must_wait)
            drop_overwritten_feedback(loop);
        else
            prepare_feedback(loop, status);
        rest(loop, wait);
    }
}

/* Feedback is made from errors, so they are kept even for a caller who wants none. */
static PV_OUT_OF_LINE enum pv_status run_with_spare_errors(struct pv_loop *loop, void *out)
{
    struct pv_context *context = loop->context, given = *context;
    struct pv_error errors[SPARE_ERRORS];
    context->errors = errors;
    context->max_errors = SPARE_ERRORS;
    enum pv_status status = run_attempts(loop, out);
    context->errors = given.errors;
    context->max_errors = given.max_errors;
    context->report.error_count = 0;
    return status;
}

struct pv_attempt pv_lone_attempt(const struct pv_contract *contract, bool may_quote, const struct pv_context *context,
                                  struct pv_string reply)
{
    return (struct pv_attempt){.contract = contract->name.text,
                               .version = contract->version,
                               .may_quote = may_quote,
                               .number = 1,
                               .reply = reply,
                               .context = context,
                               .is_last = true,
                               .outcome = context->report.status};
}

enum pv_status pv_run_ask(const struct pv_question *question, struct pv_ask *ask, struct pv_context *context,
                          struct pv_string input, void *out, void *stream_memory, size_t stream_size)
{
    struct pv_loop loop = {.question = question, .ask = ask, .context = context};
    loop.exchange.loop = &loop;
    loop.exchange.request = (struct pv_request){.model = ask->model, .instructions = ask->instructions, .input = input};
    loop.stream = (struct pv_stream){
        .context = context, .memory = stream_memory, .size = stream_size, .on_draft = ask->on_draft, .user = ask->user};
    loop.started = loop_ticks(&loop);

    context->report = (struct pv_report){0};
    ask->input_tokens = ask->output_tokens = 0;
    ask->last = pv_lone_attempt(question->contract, question->may_quote, context, pv_string_of(NULL));
    ask->last.number = 0;
    ask->last.prompt_version = ask->prompt_version;
    ask->last.model = ask->model ? ask->model->name : NULL;
    return context->errors && context->max_errors ? run_attempts(&loop, out) : run_with_spare_errors(&loop, out);
}

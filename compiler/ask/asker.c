#include "compiler/ask/asker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "compiler/ask/network.h"
#include "compiler/ask/question.h"

/* Room for the feedback beside the longest reply; and a bound on that reply, whatever the contract allows. */
enum { FEEDBACK_ROOM = 1 << 16, MOST_REPLY_BYTES = 64 << 20 };

const char *prepare_asking(struct arena *arena, struct ask_settings *settings, const struct compilation *compilation)
{
    const char *problem = NULL;
    settings->tables = compilation->tables;
    settings->question = build_question(arena, compilation->tables, &settings->model, &problem);
    struct pv_request request = {.model = &settings->model, .instructions = settings->instructions};
    if (!problem)
        problem = pv_plan_request(settings->question, &request);
    return problem ? problem : load_network();
}

/* One write for each line, so that threads and processes may share the file. */
static void log_attempt(struct asker *asker, const struct pv_attempt *attempt)
{
    char line[PV_LOG_SIZE];
    size_t length = pv_log(attempt, asker->settings->log_prefix, line, sizeof line);
    errno = ENOSPC; /* which is what a short write means */
    if (write(asker->settings->log, line, length) != (ssize_t)length && !asker->log_error)
        asker->log_error = errno;
}

static void keep_attempt(void *user, const struct pv_attempt *attempt)
{
    struct asker *asker = user;
    struct arena *arena = asker->arena;
    size_t error_count = attempt->context->report.error_count;
    struct pv_context *context = NEW(arena, struct pv_context);
    *context = (struct pv_context){.errors = NEW_ARRAY(arena, struct pv_error, error_count + 1),
                                   .max_errors = error_count,
                                   .report = attempt->context->report};
    memcpy(context->errors, attempt->context->errors, error_count * sizeof *context->errors);

    struct pv_attempt copy = *attempt;
    copy.context = context;
    copy.reply.text = arena_copy(arena, attempt->reply.text, attempt->reply.length);
    APPEND(arena, asker->answer->attempts, copy);
    if (asker->settings->log >= 0)
        log_attempt(asker, attempt);
}

struct asker *open_asker(const struct ask_settings *settings)
{
    const struct pv_contract *contract = &settings->tables->host;
    size_t size = (contract->max_bytes < MOST_REPLY_BYTES ? contract->max_bytes : MOST_REPLY_BYTES) + FEEDBACK_ROOM;
    struct asker *asker = must_resize(NULL, sizeof *asker);
    *asker = (struct asker){.settings = settings,
                            .decoder = open_decoder(settings->tables, contract),
                            .ask = {.model = &settings->model,
                                    .transport = open_transport(settings->ca_file),
                                    .buffer = must_resize(NULL, size),
                                    .size = size,
                                    .instructions = settings->instructions,
                                    .prompt_version = settings->prompt_version,
                                    .max_attempts = settings->attempts,
                                    .timeout_ms = settings->timeout_ms,
                                    .cancel = settings->cancel,
                                    .on_attempt = keep_attempt,
                                    .user = asker}};
    if (!asker->ask.transport) {
        fputs("proviso: error: libcurl could not be set up\n", stderr);
        exit(2);
    }
    asker->decoder.context.strict = settings->strict;
    asker->decoder.context.reasoning_end = settings->reasoning_end;
    asker->decoder.context.user = asker;
    return asker;
}

void close_asker(struct asker *asker)
{
    close_transport(asker->ask.transport);
    close_decoder(&asker->decoder);
    free(asker->ask.buffer);
    free(asker);
}

struct answer ask_once(struct asker *asker, struct arena *arena, struct pv_string input)
{
    struct pv_ask *ask = &asker->ask;
    struct decoder *decoder = &asker->decoder;
    struct answer answer = {0};
    asker->arena = arena;
    asker->answer = &answer;

    const struct tables *tables = asker->settings->tables;
    size_t size = PV_STREAM_MEMORY(tables->host.max_frames, tables->plan->frame_bytes, tables->host.size);
    void *memory = must_resize(NULL, size);

    uint32_t started = ask->transport->ticks(ask->transport);
    answer.status = pv_run_ask(asker->settings->question, ask, &decoder->context, input, decoder->value, memory, size);
    answer.duration_ms = ask->transport->ticks(ask->transport) - started;
    answer.cause = ask->cause;
    answer.input_tokens = ask->input_tokens;
    answer.output_tokens = ask->output_tokens;
    decoder->context.report.status = answer.status;
    asker->answer = NULL;
    free(memory);
    return answer;
}

#include "compiler/eval/live.h"

#include <errno.h>
#include <pthread.h>

#include "compiler/eval/recorder.h"

struct job {
    const struct eval_case *asked;
    uint32_t repeat;
};

struct crew {
    struct live_run *run;
    struct take setup; /* what every take of this run has */
    ARRAY(struct job) jobs;

    pthread_mutex_t lock; /* guards the rest, the run, and the judge with its arena */
    size_t next;
    bool has_heard_model;
    const char *problem;
};

/* The URL and key are left out: a server may move without becoming another model. */
static struct take setup_of(const struct live_run *run)
{
    const struct ask_settings *settings = run->settings;
    const struct pv_model *model = &settings->model;
    const struct suite *suite = run->judge->suite;
    struct arena *arena = run->judge->arena;
    const char *described =
        arena_format(arena, "%d %d %u %u %d %s\n%s", (int)model->mode, model->stream, model->max_tokens,
                     settings->attempts, settings->strict, settings->reasoning_end ? settings->reasoning_end : "",
                     model->settings ? model->settings : "");
    return (struct take){.has_verdict = true,
                         .model = model->name,
                         .prompt_version = settings->prompt_version,
                         .version = suite->compilation->contract->version,
                         .prompt_digest = suite->prompt_digest,
                         .contract_digest = suite->contract_digest,
                         .settings_digest = short_digest(arena, described),
                         .strict = settings->strict,
                         .reasoning_end = settings->reasoning_end};
}

static bool differs(const char *recorded, const char *now)
{
    return !recorded || strcmp(recorded, now) != 0;
}

/* Answers to two different questions must not pass for one run. */
static const char *find_mixture(const struct crew *crew)
{
    const struct recording *recording = crew->run->recording;
    const struct take *setup = &crew->setup;
    EACH (each, recording->takes) {
        const struct take *take = *each;
        const char *other = !take->settings_digest                                   ? "by other means"
                            : differs(take->model, setup->model)                     ? "with another model"
                            : differs(take->prompt_digest, setup->prompt_digest)     ? "with another prompt"
                            : differs(take->contract_digest, setup->contract_digest) ? "with another contract"
                            : differs(take->settings_digest, setup->settings_digest) ? "with other options"
                                                                                     : NULL;
        if (other)
            return arena_format(recording->arena,
                                "%s was recorded %s, so this run cannot resume it; record to a new file",
                                recording->path, other);
    }
    return NULL;
}

/* Every case is asked once before any is asked again, so that a run which is cut short is of most use. */
static void list_jobs(struct crew *crew)
{
    struct live_run *run = crew->run;
    for (uint32_t repeat = 0; repeat < run->repeats; repeat++) {
        EACH (asked, run->judge->suite->cases) {
            take_array takes = takes_of(run->recording, (*asked)->id);
            const struct take *take = repeat < takes.count ? takes.items[repeat] : NULL;
            run->progress.total++;
            if (!take || !answers_case(take, *asked) || take->status == PV_TRANSPORT || take->status == PV_TIMEOUT) {
                APPEND(run->judge->arena, crew->jobs, {*asked, repeat + 1});
                continue;
            }
            run->progress.done = ++run->progress.kept;
            run->progress.failed += !take->passed;
        }
    }
}

static const char *describe_stop(struct arena *arena, const struct pv_attempt *attempt, bool may_quote)
{
    const struct pv_receipt *receipt = &attempt->receipt;
    const struct pv_context *context = attempt->context;
    text_array parts = {0};
    if (receipt->fault)
        APPEND(arena, parts, pv_fault_name(receipt->fault));
    if (receipt->fault && receipt->http_status)
        APPEND(arena, parts, arena_format(arena, "HTTP %u", receipt->http_status));
    if (*receipt->message && (may_quote || !receipt->http_status))
        APPEND(arena, parts, arena_format(arena, "%s", receipt->message));
    if (!parts.count && context->report.error_count) {
        if (*context->errors[0].path)
            APPEND(arena, parts, context->errors[0].path);
        APPEND(arena, parts, error_message(arena, &context->errors[0]));
    }
    return parts.count ? join(arena, parts, ": ") : NULL;
}

static struct take *take_of_answer(struct crew *crew, struct job job, const struct answer *answer)
{
    struct judge *judge = crew->run->judge;
    const struct pv_attempt *last = &answer->attempts.items[answer->attempts.count - 1];
    struct take *take = NEW(judge->arena, struct take);
    *take = crew->setup;
    take->id = job.asked->id;
    take->repeat = job.repeat;
    take->input_digest = job.asked->input_digest;
    take->reply =
        (struct pv_string){arena_copy(judge->arena, last->reply.text, last->reply.length), last->reply.length};
    take->status = answer->cause;
    take->input_tokens = answer->input_tokens;
    take->output_tokens = answer->output_tokens;
    take->ms = answer->duration_ms;
    EACH (attempt, answer->attempts) /* a busy server is no fault of the model's */
        take->attempts += attempt == last || attempt->context->report.status != PV_TRANSPORT;
    take->is_stopped = !pv_has_value(take->status) && decode_take(judge, take) != take->status;
    if (take->is_stopped) {
        take->message = describe_stop(judge->arena, last, !judge->decoder.is_sensitive);
        take->offset = last->context->report.error_count ? (uint32_t)last->context->errors[0].offset : 0;
    }
    take->passed = !judge_take(judge, job.asked, take, false).failure;
    return take;
}

/* Whether the other cases would fail in the same way. */
static bool is_hopeless(const struct crew *crew, enum pv_fault fault)
{
    return (fault >= PV_FAULT_SETUP && fault <= PV_FAULT_QUOTA) ||
           (!crew->has_heard_model &&
            (fault == PV_FAULT_CONNECTION || fault == PV_FAULT_REJECTED || fault == PV_FAULT_BAD_RESPONSE));
}

static void finish_job(struct crew *crew, struct job job, const struct answer *answer)
{
    struct live_run *run = crew->run;
    struct arena *arena = run->judge->arena;
    if (answer->cause == PV_CANCELLED) {
        crew->problem = "interrupted";
        return;
    }
    struct take *take = take_of_answer(crew, job, answer);
    enum pv_fault fault = answer->attempts.items[answer->attempts.count - 1].receipt.fault;
    if (answer->cause == PV_TRANSPORT && is_hopeless(crew, fault)) {
        crew->problem = arena_format(arena, "cannot ask the model (case `%s`): %s", take->id, take->message);
        return;
    }
    crew->has_heard_model |= answer->cause != PV_TRANSPORT;
    if (run->recorder && !save_take(run->recorder, take)) {
        crew->problem = arena_format(arena, "cannot write %s: %s", run->recording->path, strerror(errno));
        return;
    }
    add_take(run->recording, take);
    run->progress.done++;
    run->progress.failed += !take->passed;
    run->on_progress(run->progress);
}

static void *work(void *shared)
{
    struct crew *crew = shared;
    struct asker *asker = open_asker(crew->run->settings);
    pthread_mutex_lock(&crew->lock);
    while (!crew->problem && crew->next < crew->jobs.count) {
        struct job job = crew->jobs.items[crew->next++];
        struct arena scratch = {0};
        pthread_mutex_unlock(&crew->lock);
        struct answer answer =
            ask_once(asker, &scratch, (struct pv_string){job.asked->input, strlen(job.asked->input)});
        pthread_mutex_lock(&crew->lock);
        finish_job(crew, job, &answer);
        if (asker->log_error)
            crew->problem =
                arena_format(crew->run->judge->arena, "cannot write the log: %s", strerror(asker->log_error));
        arena_free(&scratch);
    }
    pthread_mutex_unlock(&crew->lock);
    close_asker(asker);
    return NULL;
}

const char *run_live(struct live_run *run)
{
    struct arena *arena = run->judge->arena;
    struct crew crew = {.run = run, .setup = setup_of(run), .lock = PTHREAD_MUTEX_INITIALIZER};
    if ((crew.problem = find_mixture(&crew)) != NULL)
        return crew.problem;
    if (run->recorder && !mend_recording(run->recorder, run->recording))
        return arena_format(arena, "cannot write %s: %s", run->recording->path, strerror(errno));
    list_jobs(&crew);
    run->on_progress(run->progress);

    /* This thread works too, so the run goes on even if no other can be started. */
    pthread_t *threads = NEW_ARRAY(arena, pthread_t, run->jobs);
    size_t started = 0;
    while (started + 1 < run->jobs && started + 1 < crew.jobs.count &&
           pthread_create(&threads[started], NULL, work, &crew) == 0)
        started++;
    work(&crew);
    while (started)
        pthread_join(threads[--started], NULL);
    return crew.problem;
}

/* NAME_ask and pv_log in generated code, through a transport whose clock is the test's. */
#include <stdio.h>
#include <string.h>

#include "patient.pv.h"
#include "tests/support/cmocka_all.h"
#include "triage.pv.h"

#define CHAT(text) "{\"choices\":[{\"message\":{\"content\":\"" text "\"},\"finish_reason\":\"stop\"}]}"
#define DELTA(text) "data: {\"choices\":[{\"delta\":{\"content\":\"" text "\"}}]}\n\n"
#define GOOD CHAT("{category: 'bug', confidence: 0.9}")
#define BAD CHAT("{category: 'bug', confidence: 90}")
#define LONG "...................................................................................................."

enum { MOST_STEPS = 8 };

struct step {
    const char *header, *body;
};

struct bench {
    struct pv_transport transport;
    const struct step *steps;
    uint32_t now, cancel_at;
    size_t sent;
    uint32_t sent_at[MOST_STEPS];
    size_t reply_lengths[MOST_STEPS];
    char feedback[MOST_STEPS][400];

    struct pv_cancel cancel;
    struct pv_model model;
    struct pv_ask ask;
    struct pv_context context;
    char buffer[400], memory[TRIAGE_MEMORY + PATIENT_MEMORY], log[PV_LOG_SIZE];
    struct triage value;
};

static void send_step(struct pv_transport *transport, struct pv_exchange *exchange)
{
    struct bench *bench = (struct bench *)transport;
    const struct step *step = &bench->steps[bench->sent];
    struct pv_string feedback = exchange->request.feedback;
    snprintf(bench->feedback[bench->sent], sizeof bench->feedback[0], "%.*s", (int)feedback.length,
             feedback.length ? feedback.text : "");
    bench->reply_lengths[bench->sent] = exchange->request.reply.length;
    bench->sent_at[bench->sent++] = bench->now;
    pv_response_header(&exchange->response, step->header, strlen(step->header));
    for (const char *at = step->body; *at && pv_exchange_feed(exchange, at, 1);)
        at++;
}

static void pass_time(struct pv_transport *transport, uint32_t ms)
{
    struct bench *bench = (struct bench *)transport;
    bench->now += ms;
    if (bench->cancel_at && bench->now >= bench->cancel_at)
        pv_cancel_now(&bench->cancel);
}

static uint32_t read_ticks(struct pv_transport *transport)
{
    return ((struct bench *)transport)->now;
}

static uint64_t read_time(struct pv_transport *transport)
{
    (void)transport;
    return UINT64_C(1835481599123); /* the last second of a leap day */
}

static void keep_log(void *user, const struct pv_attempt *attempt)
{
    struct bench *bench = user;
    pv_log(attempt, 0, bench->log, sizeof bench->log);
}

static struct bench *set_up(const struct step *steps)
{
    static struct bench bench;
    bench = (struct bench){.transport = {send_step, pass_time, read_ticks, read_time},
                           .steps = steps,
                           .model = {.provider = &pv_openai, .url = "http://127.0.0.1", .name = "small"},
                           .ask = {.model = &bench.model,
                                   .transport = &bench.transport,
                                   .buffer = bench.buffer,
                                   .size = sizeof bench.buffer,
                                   .cancel = &bench.cancel,
                                   .on_attempt = keep_log,
                                   .user = &bench},
                           .context = {.memory = bench.memory, .size = sizeof bench.memory}};
    return &bench;
}

static enum pv_status ask(struct bench *bench)
{
    return triage_ask(&bench->ask, &bench->context, "It crashes", 10, &bench->value);
}

static void gives_feedback_without_an_array_of_errors(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"", BAD}, {"", GOOD}});
    (void)state;
    assert_int_equal(ask(bench), PV_OK);
    assert_int_equal(bench->value.category, TRIAGE_CATEGORY_BUG);
    assert_non_null(strstr(bench->feedback[1], "confidence: expected at most 1, got 90"));
    assert_int_equal(bench->ask.last.number, 2);
    assert_int_equal(bench->now, 0);
    assert_null(bench->context.errors);
}

static void backs_off_while_the_clock_wraps(void **state)
{
    static const uint32_t waits[] = {500, 1000, 2000, 4000, 8000, 8000, 8000};
    struct step steps[MOST_STEPS];
    for (size_t i = 0; i < MOST_STEPS; i++)
        steps[i] = (struct step){"HTTP/1.1 503", ""};
    struct bench *bench = set_up(steps);
    (void)state;
    bench->ask.max_attempts = MOST_STEPS;
    bench->now = UINT32_MAX - 2000;
    assert_int_equal(ask(bench), PV_FALLBACK);
    assert_int_equal(bench->sent, MOST_STEPS);
    for (size_t i = 1; i < MOST_STEPS; i++)
        assert_in_range((uint32_t)(bench->sent_at[i] - bench->sent_at[i - 1]), waits[i - 1] * 3 / 4, waits[i - 1]);
}

static void waits_for_a_date_by_its_own_clock(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"Retry-After: Wed, 01 Mar 2028 00:00:06 GMT", ""}, {"", GOOD}});
    (void)state;
    assert_int_equal(ask(bench), PV_OK);
    assert_int_equal(bench->sent_at[1], 7000);
}

static void stops_waiting_when_cancelled(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"Retry-After: 60", ""}});
    (void)state;
    bench->cancel_at = 1000;
    bench->value.confidence = 1;
    assert_int_equal(ask(bench), PV_CANCELLED);
    assert_int_equal(bench->sent, 1);
    assert_in_range(bench->now, 1000, 1020);
    assert_true(bench->value.confidence == 0);
}

static void keeps_feedback_across_a_fault_unless_it_is_overwritten(void **state)
{
    static const struct step steps[] = {{"", BAD}, {"HTTP/1.1 500", ""}, {"", DELTA(LONG LONG LONG LONG)}, {"", GOOD}};
    struct bench *bench = set_up(steps);
    (void)state;
    bench->ask.max_attempts = 4;
    assert_int_equal(ask(bench), PV_OK);
    assert_int_not_equal(bench->reply_lengths[2], 0);
    assert_string_equal(bench->feedback[2], bench->feedback[1]);
    assert_int_equal(bench->reply_lengths[3], 0);
    assert_string_equal(bench->feedback[3], "");
}

static void sends_feedback_alone_if_the_reply_leaves_no_room(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"", CHAT(LONG LONG LONG)}, {"", GOOD}});
    (void)state;
    assert_int_equal(ask(bench), PV_OK);
    assert_int_equal(bench->reply_lengths[1], 0);
    assert_non_null(strstr(bench->feedback[1], "add no new facts."));
}

static void prefers_the_calls_fallback(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"", CHAT(" ")}, {"", CHAT(LONG LONG LONG LONG ".")}});
    (void)state;
    assert_int_equal(ask(bench), PV_FALLBACK);
    assert_int_equal(bench->ask.cause, PV_EMPTY);
    assert_int_equal(bench->value.category, TRIAGE_CATEGORY_QUESTION);

    bench->ask.fallback = &(struct triage){TRIAGE_CATEGORY_BUG, 0.25};
    assert_int_equal(ask(bench), PV_FALLBACK);
    assert_int_equal(bench->ask.cause, PV_NO_MEMORY);
    assert_int_equal(bench->ask.last.number, 1);
    assert_true(bench->value.confidence == 0.25);
}

static void note_draft(void *user, const struct pv_draft *draft)
{
    char *notes = ((struct bench *)user)->log;
    if (draft->kind == PV_DRAFT_BEGIN || draft->kind == PV_DRAFT_COMPLETE)
        snprintf(notes + strlen(notes), 20, draft->kind == PV_DRAFT_BEGIN ? "begin%s " : "<%s> ", draft->path);
}

static void shows_drafts_and_leaves_a_broken_stream(void **state)
{
    struct bench *bench = set_up(
        (const struct step[]){{"", DELTA("{category: 'bug', confidence: 90, ") DELTA(LONG)},
                              {"", DELTA("{category: 'bug', confi") DELTA("dence: 1}") "data: " CHAT("") "\n\n"}});
    (void)state;
    bench->model.stream = true;
    bench->ask.on_attempt = NULL;
    bench->ask.on_draft = note_draft;
    assert_int_equal(ask(bench), PV_OK);
    assert_string_equal(bench->log, "begin <category> begin <category> <confidence> <> ");
    assert_in_range(bench->reply_lengths[1], 30, 40);
    assert_int_equal(bench->now, 0);
}

static void sends_nothing_that_is_badly_set_up(void **state)
{
    (void)state;
    for (int fault = 0; fault < 6; fault++) {
        struct bench *bench = set_up(NULL);
        bench->model.key = fault == 0 ? "key\r\nHost: elsewhere" : NULL;
        bench->model.url = fault == 1 ? NULL : bench->model.url;
        bench->model.mode = fault == 2 ? PV_MODE_GRAMMAR : PV_MODE_BEST;
        bench->ask.instructions = fault == 3 ? "\xff" : NULL;
        bench->ask.model = fault == 4 ? NULL : &bench->model;
        bench->ask.buffer = fault == 5 ? NULL : bench->buffer;
        assert_int_equal(ask(bench), PV_FALLBACK);
        assert_int_equal(bench->ask.last.receipt.fault, PV_FAULT_SETUP);
        assert_int_equal(bench->sent, 0);
    }
}

static void logs_paths_and_codes_but_no_text(void **state)
{
    struct bench *bench = set_up((const struct step[]){{"HTTP/2 200", CHAT("{confidence: 7, Alice: 1}")}});
    (void)state;
    bench->ask.max_attempts = 1;
    bench->ask.prompt_version = "v\"7\n";
    assert_int_equal(ask(bench), PV_FALLBACK);
    assert_string_equal(
        bench->log,
        "{\"proviso_log\":1,\"time\":\"2028-02-29T23:59:59.123Z\",\"contract\":\"triage\",\"version\":\"1.2.0\","
        "\"prompt_version\":\"v\\\"7\\n\",\"model\":\"small\",\"attempt\":1,\"layer\":\"schema\",\"status\":\"schema\","
        "\"errors\":[{\"path\":\"confidence\",\"code\":\"too_large\"},{\"path\":\"*\",\"code\":\"unknown_key\"},"
        "{\"path\":\"category\",\"code\":\"missing\"}],\"repairs\":[\"missing_quotes\"],\"length\":25,"
        "\"digest\":\"9a1ebc3686438eb7\",\"ms\":0,\"input_tokens\":0,\"output_tokens\":0,\"http\":200,"
        "\"outcome\":\"fallback\"}\n");
}

static void logs_a_prefix_only_if_nothing_is_sensitive(void **state)
{
    static const char reply[] = "Zo\xc3\xab";
    struct bench *bench = set_up(NULL);
    struct patient patient;
    (void)state;
    assert_int_equal(triage_parse(&bench->context, reply, 4, &bench->value), PV_NO_JSON);
    struct pv_attempt attempt = triage_attempt(&bench->context, reply, 4);
    pv_log(&attempt, 3, bench->log, sizeof bench->log);
    assert_non_null(strstr(bench->log, "\"outcome\":\"no_json\",\"prefix\":\"Zo\"}\n"));

    assert_int_equal(patient_parse(&bench->context, reply, 4, &patient), PV_NO_JSON);
    attempt = patient_attempt(&bench->context, reply, 4);
    pv_log(&attempt, 3, bench->log, sizeof bench->log);
    assert_null(strstr(bench->log, "Zo"));
    assert_non_null(strstr(bench->log, "\"digest\":null"));
}

static void fits_the_worst_line_in_its_size(void **state)
{
    static char text[5000];
    static struct pv_error errors[50];
    memset(text, 1, sizeof text - 1);
    for (size_t i = 0; i < 50; i++) {
        errors[i] = (struct pv_error){.code = PV_CODE_CONTROL_CHARACTER, .rule = text, .declared = PV_PATH_SIZE - 2};
        memset(errors[i].path, 1, PV_PATH_SIZE - 1);
    }
    struct pv_context context = {
        .errors = errors,
        .report = {.status = PV_CONTEXT_OVERFLOW, .repairs = UINT32_MAX, .error_count = 50, .error_total = SIZE_MAX}};
    struct pv_attempt attempt = {text,
                                 text,
                                 text,
                                 text,
                                 true,
                                 UINT32_MAX,
                                 UINT64_MAX,
                                 UINT32_MAX,
                                 {text, sizeof text},
                                 &context,
                                 {PV_FAULT_BAD_RESPONSE, 999, UINT32_MAX, UINT32_MAX, 0, ""},
                                 true,
                                 PV_CONTEXT_OVERFLOW};
    (void)state;
    for (size_t cut = sizeof text - 1; cut > 0; cut = cut * 7 / 8) {
        text[cut] = '\0';
        assert_in_range(pv_log(&attempt, SIZE_MAX, NULL, 0), PV_LOG_SIZE - 8, PV_LOG_SIZE - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_feedback_without_an_array_of_errors),
        cmocka_unit_test(backs_off_while_the_clock_wraps),
        cmocka_unit_test(waits_for_a_date_by_its_own_clock),
        cmocka_unit_test(stops_waiting_when_cancelled),
        cmocka_unit_test(keeps_feedback_across_a_fault_unless_it_is_overwritten),
        cmocka_unit_test(sends_feedback_alone_if_the_reply_leaves_no_room),
        cmocka_unit_test(prefers_the_calls_fallback),
        cmocka_unit_test(shows_drafts_and_leaves_a_broken_stream),
        cmocka_unit_test(sends_nothing_that_is_badly_set_up),
        cmocka_unit_test(logs_paths_and_codes_but_no_text),
        cmocka_unit_test(logs_a_prefix_only_if_nothing_is_sensitive),
        cmocka_unit_test(fits_the_worst_line_in_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

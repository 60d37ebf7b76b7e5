#include <errno.h>

#include "compiler/cli/ask_options.h"
#include "compiler/cli/verdict.h"

enum { MOST_INPUT_BYTES = 16 << 20 };

/* Shows an attempt's report, and no value. */
static struct decoder decoder_of(const struct pv_attempt *attempt)
{
    return (struct decoder){.context = *attempt->context, .is_sensitive = !attempt->may_quote};
}

static void add_attempt_json(struct buffer *json, const struct pv_attempt *attempt)
{
    const struct pv_receipt *receipt = &attempt->receipt;
    struct decoder decoder = decoder_of(attempt);
    buffer_add(json, attempt->number > 1 ? ",{" : "{");
    add_verdict_json(json, &decoder);
    buffer_format(json, ",\"ms\":%u,\"input_tokens\":%u,\"output_tokens\":%u", attempt->duration_ms,
                  receipt->input_tokens, receipt->output_tokens);
    if (receipt->http_status)
        buffer_format(json, ",\"http\":%u", receipt->http_status);
    if (receipt->fault)
        buffer_format(json, ",\"fault\":\"%s\"", pv_fault_name(receipt->fault));
    if (*receipt->message) {
        buffer_add(json, ",\"message\":");
        buffer_add_json_string(json, receipt->message, strlen(receipt->message));
    }
    buffer_add_char(json, '}');
}

static void print_answer_json(struct arena *arena, struct decoder *decoder, const struct answer *answer)
{
    struct buffer json = {.arena = arena};
    buffer_add_char(&json, '{');
    add_verdict_json(&json, decoder);
    if (answer->status == PV_FALLBACK)
        buffer_format(&json, ",\"cause\":\"%s\"", pv_status_name(answer->cause));
    buffer_add(&json, ",\"attempts\":[");
    EACH (attempt, answer->attempts)
        add_attempt_json(&json, attempt);
    buffer_add(&json, "]}\n");
    fwrite(json.bytes, 1, json.length, stdout);
}

static void print_receipt(struct arena *arena, const struct pv_receipt *receipt)
{
    text_array parts = {0};
    if (receipt->fault)
        APPEND(arena, parts, pv_fault_name(receipt->fault));
    if (receipt->http_status >= 300)
        APPEND(arena, parts, arena_format(arena, "HTTP %u", receipt->http_status));
    if (*receipt->message)
        APPEND(arena, parts, receipt->message);
    if (receipt->fault && receipt->retry_after_ms)
        APPEND(arena, parts, arena_format(arena, "asked to wait %g s", receipt->retry_after_ms / 1000.0));
    if (parts.count)
        fprintf(stderr, "  %s\n", join(arena, parts, ": "));
}

/* The value alone goes to standard output, so that it can be piped. */
static void print_answer(struct arena *arena, struct decoder *decoder, const struct answer *answer)
{
    EACH (attempt, answer->attempts) {
        struct decoder shown = decoder_of(attempt);
        shown.skipped_checks = decoder->skipped_checks;
        print_verdict(stderr, arena, &shown, arena_format(arena, "attempt %u", attempt->number), attempt->reply);
        print_receipt(arena, &attempt->receipt);
    }
    if (answer->status == PV_FALLBACK) {
        print_styled(stderr, STYLE_WARNING, "no valid reply; this is the contract's fallback");
        fputc('\n', stderr);
    }
    if (pv_has_value(answer->status))
        print_json(stdout, decoded_json(decoder));
}

static bool read_input(struct arena *arena, struct pv_string *input)
{
    struct buffer text = {.arena = arena};
    if (is_terminal(stdin))
        fputs("Type the input, and end it with Ctrl-D.\n", stderr);
    if (!read_file("-", MOST_INPUT_BYTES, &text))
        return !complain("cannot read the input: %s", strerror(errno));
    if (text.length > MOST_INPUT_BYTES)
        return !complain("the input is longer than %d MiB", MOST_INPUT_BYTES >> 20);
    const char *start = buffer_text(&text), *end = start + text.length, *bad = pv_utf8_check(start, end);
    if (bad != end)
        return !complain("the input is not UTF-8, at byte %td", bad - start);
    start += bom_length(start, text.length);
    *input = (struct pv_string){start, (size_t)(end - start)};
    return true;
}

static enum exit_status run_ask(struct invocation *invocation)
{
    const char *path = invocation->operands.items[0];
    if (strcmp(path, "-") == 0)
        return complain("the input comes from standard input, so the contract must be a file");
    struct compilation *compilation = open_contract(invocation, path, (struct compile_options){0});
    struct ask_settings settings;
    struct pv_string input = {0};
    if (!compilation || !read_input(invocation->arena, &input) || !read_ask_options(invocation, compilation, &settings))
        return EXIT_TROUBLE;
    settings.instructions = option(invocation, "prompt");

    struct asker *asker = open_asker(&settings);
    struct answer answer = ask_once(asker, invocation->arena, input);
    (option(invocation, "json") ? print_answer_json : print_answer)(invocation->arena, &asker->decoder, &answer);
    int log_error = asker->log_error;
    close_asker(asker);
    if (log_error)
        return complain("cannot write %s: %s", option(invocation, "log"), strerror(log_error));
    return answer.status == PV_OK ? EXIT_GOOD : EXIT_FAILED;
}

const struct command ask_command = {
    .name = "ask",
    .operands = "CONTRACT",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "prompt a model, validate its reply, and retry with feedback",
    .details =
        "The input is read from standard input. The value goes to standard output, and what came of each attempt to\n"
        "standard error. The key is sent only to the URL given, and no redirect is followed.",
    .options =
        (const struct command_option[]){
            ASK_OPTIONS(true),
            {"prompt", 0, "TEXT", "the task, which goes before the contract's prompt", false},
            {"json", 0, NULL, "print the result and every attempt as one line of JSON", false},
            {0}},
    .run = run_ask,
};

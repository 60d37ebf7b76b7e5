#include "compiler/cli/ask_options.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_ATTEMPTS = 100, MOST_SECONDS = 1000000 };

static struct pv_cancel interrupted;

static void on_interrupt(int number)
{
    (void)number;
    pv_cancel_now(&interrupted);
}

/* A second signal ends the program. */
static void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static const struct pv_provider *provider_named(const char *name)
{
    static const struct {
        const char *name;
        const struct pv_provider *provider;
    } providers[] = {{"anthropic", &pv_anthropic}, {"gemini", &pv_gemini},
                     {"deepseek", &pv_deepseek},   {"qwen", &pv_qwen},
                     {"vllm", &pv_vllm},           {"ollama", &pv_ollama},
                     {"llama.cpp", &pv_llama_cpp}, {"openai-responses", &pv_openai_responses}};
    for (size_t i = 0; name && i < COUNT(providers); i++)
        if (strcmp(providers[i].name, name) == 0)
            return providers[i].provider;
    return &pv_openai;
}

static enum pv_mode mode_named(const char *name)
{
    static const char *const modes[] = {
        [PV_MODE_BEST] = "best", [PV_MODE_GRAMMAR] = "grammar", [PV_MODE_SCHEMA] = "schema",
        [PV_MODE_JSON] = "json", [PV_MODE_PROMPT] = "prompt",   [PV_MODE_TOOLS] = "tools"};
    for (size_t i = 0; name && i < COUNT(modes); i++)
        if (strcmp(modes[i], name) == 0)
            return (enum pv_mode)i;
    return PV_MODE_BEST;
}

bool read_count_option(const struct invocation *invocation, const char *name, uint32_t most, uint32_t *count)
{
    const char *text = option(invocation, name);
    if (!text)
        return true;
    char *end;
    unsigned long long number = strtoull(text, &end, 10);
    if (!pv_is_digit(*text) || *end || !number || number > most)
        return !complain("`--%s` takes a whole number from 1 to %u, not `%s`", name, most, text);
    *count = (uint32_t)number;
    return true;
}

static bool read_timeout(const struct invocation *invocation, uint32_t *ms)
{
    const char *text = option(invocation, "timeout");
    if (!text)
        return true;
    char *end;
    double seconds = strtod(text, &end);
    if (*end || !(seconds >= 0.001 && seconds <= MOST_SECONDS))
        return !complain("`--timeout` takes seconds, from 0.001 to %d, not `%s`", MOST_SECONDS, text);
    *ms = (uint32_t)(seconds * 1000);
    return true;
}

static bool read_key(const struct invocation *invocation, struct pv_model *model)
{
    const char *variable = option(invocation, "key-env"), *value = getenv(variable ? variable : "PROVISO_API_KEY");
    /* The name is not quoted, in case the key itself was given by mistake. */
    if (variable && (!value || !*value))
        return !complain("the environment variable that `--key-env` names is not set");
    if (value) {
        const char *end = value + strlen(value), *start = pv_skip_spaces(value, end);
        model->key = arena_copy(invocation->arena, start, (size_t)(pv_trim_end(start, end) - start));
    }
    return true;
}

static bool read_request_settings(struct invocation *invocation, struct pv_model *model)
{
    const char *text = option(invocation, "settings");
    if (!text)
        return true;
    struct source *source = NEW(invocation->arena, struct source);
    *source = (struct source){.path = "--settings", .text = text, .length = strlen(text)};
    size_t errors_before = invocation->diags->error_count;
    const struct node *object = parse_json(invocation->diags, source);
    if (invocation->diags->error_count != errors_before)
        return false;
    if (object->kind != NODE_MAP)
        return !complain("`--settings` takes a JSON object, such as {\"temperature\":0}");
    const char *json = node_to_json(invocation->arena, object);
    model->settings = arena_copy(invocation->arena, json + 1, strlen(json) - 2);
    return true;
}

static bool open_files(const struct invocation *invocation, struct ask_settings *settings)
{
    const char *log = option(invocation, "log");
    if (settings->ca_file && access(settings->ca_file, R_OK) != 0)
        return !complain("cannot read %s: %s", settings->ca_file, strerror(errno));
    if (log && (settings->log = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) < 0)
        return !complain("cannot write %s: %s", log, strerror(errno));
    return true;
}

bool read_ask_options(struct invocation *invocation, const struct compilation *compilation,
                      struct ask_settings *settings)
{
    uint32_t attempts = PV_DEFAULT_ATTEMPTS, log_prefix = 0;
    *settings = (struct ask_settings){.model = {.provider = provider_named(option(invocation, "provider")),
                                                .url = option(invocation, "url"),
                                                .name = option(invocation, "model"),
                                                .mode = mode_named(option(invocation, "mode")),
                                                .stream = option(invocation, "stream")},
                                      .prompt_version = option(invocation, "prompt-version"),
                                      .strict = option(invocation, "strict"),
                                      .reasoning_end = option(invocation, "reasoning-end"),
                                      .ca_file = option(invocation, "ca-file"),
                                      .log = -1,
                                      .cancel = &interrupted};
    if (!settings->model.url || !settings->model.name)
        return !complain("asking a model needs `--url BASE` and `--model NAME`");
    if (!read_count_option(invocation, "attempts", MOST_ATTEMPTS, &attempts) ||
        !read_count_option(invocation, "max-tokens", INT32_MAX, &settings->model.max_tokens) ||
        !read_count_option(invocation, "log-prefix", PV_LOG_SIZE, &log_prefix) ||
        !read_timeout(invocation, &settings->timeout_ms) || !read_key(invocation, &settings->model) ||
        !read_request_settings(invocation, &settings->model))
        return false;
    settings->attempts = attempts;
    settings->log_prefix = log_prefix;

    const char *problem = prepare_asking(invocation->arena, settings, compilation);
    if (problem)
        return !complain("%s", problem);
    catch_interrupts();
    return open_files(invocation, settings);
}

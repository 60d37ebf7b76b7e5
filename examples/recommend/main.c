/* recommend DATABASE URL MODEL: answers customers' requests, one a line, on several threads.
 *
 * Answers go to standard output as they come, and a log line for each attempt to standard error. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "catalogue.h"
#include "proviso_curl.h"
#include "recommendation.pv.h"

enum { WORKERS = 4, REPLY_SIZE = 8192 };

/* The threads share these, and nothing else. */
static struct pv_model model = {.provider = &pv_openai, .max_tokens = 400};
static struct pv_cancel stopping;
static pthread_mutex_t input_lock = PTHREAD_MUTEX_INITIALIZER;
static size_t lines_read;

struct worker {
    pthread_t thread;
    struct catalogue catalogue;
    struct pv_transport *transport;
};

static void log_attempt(void *user, const struct pv_attempt *attempt)
{
    char line[PV_LOG_SIZE];
    (void)user;
    pv_log(attempt, 0, line, sizeof line);
    fputs(line, stderr);
}

static void recommend(struct worker *worker, size_t number, const char *request, size_t length)
{
    char buffer[REPLY_SIZE], memory[RECOMMENDATION_MEMORY];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .user = &worker->catalogue};
    struct pv_ask ask = {.model = &model,
                         .transport = worker->transport,
                         .buffer = buffer,
                         .size = sizeof buffer,
                         .instructions = worker->catalogue.instructions,
                         .prompt_version = "1",
                         .timeout_ms = 60000,
                         .cancel = &stopping,
                         .on_attempt = log_attempt};
    struct recommendation answer;
    enum pv_status status = recommendation_ask(&ask, &context, request, length, &answer);

    char json[REPLY_SIZE] = "null";
    if (pv_has_value(status))
        recommendation_write(&answer, json, sizeof json);
    printf("{\"line\":%zu,\"status\":\"%s\",\"cause\":\"%s\",\"answer\":%s}\n", number, pv_status_name(status),
           pv_status_name(ask.cause), json);
    fflush(stdout);
}

static void *serve(void *worker)
{
    char *line = NULL;
    size_t size = 0;
    while (!pv_is_cancelled(&stopping)) {
        pthread_mutex_lock(&input_lock);
        ssize_t length = getline(&line, &size, stdin);
        size_t number = ++lines_read;
        pthread_mutex_unlock(&input_lock);
        if (length < 0)
            break;
        if (strspn(line, " \t\r\n") < (size_t)length)
            recommend(worker, number, line, (size_t)length);
    }
    free(line);
    return NULL;
}

static void stop(int number)
{
    (void)number;
    pv_cancel_now(&stopping);
}

int main(int argc, char **argv)
{
    static struct worker workers[WORKERS];
    if (argc != 4) {
        fputs("usage: recommend DATABASE URL MODEL < REQUESTS\n", stderr);
        return 2;
    }
    model.url = argv[2];
    model.name = argv[3];
    model.key = getenv("PROVISO_API_KEY");
    sigaction(SIGINT, &(struct sigaction){.sa_handler = stop, .sa_flags = (int)SA_RESETHAND}, NULL);

    for (struct worker *worker = workers; worker != workers + WORKERS; worker++)
        if (!open_catalogue(&worker->catalogue, argv[1]) || !(worker->transport = pv_curl_open(NULL)))
            return 2;
    for (struct worker *worker = workers; worker != workers + WORKERS; worker++)
        if (pthread_create(&worker->thread, NULL, serve, worker) != 0)
            return 2;
    for (struct worker *worker = workers; worker != workers + WORKERS; worker++) {
        pthread_join(worker->thread, NULL);
        pv_curl_close(worker->transport);
        close_catalogue(&worker->catalogue);
    }
    return ferror(stdout) ? 2 : 0;
}

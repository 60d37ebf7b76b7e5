/* Times decoders on one file of replies, each ended by a NUL, and prints nanoseconds a reply as JSON.
 *
 * usage: race WORKLOAD FILE [RIVAL.so...]
 *
 * The program exports each workload's generated functions twice: NAME_parse, and engine_NAME_parse with no fast path.
 */
#include <cjson/cJSON.h>
#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "proviso.h"
#include "race.h"

enum { ROUNDS = 21, MOST_CONTESTANTS = 8, ROOM = 32 << 20, MOST_REPLIES = 1 << 20 };

typedef enum pv_status parser(struct pv_context *context, const char *text, size_t length, void *out);
typedef size_t writer(const void *value, char *buffer, size_t size);

struct contestant {
    const char *name;
    parser *parse;
    decoder *decode;
    bool is_whole_job;
    double best;
};

static struct pv_string replies[MOST_REPLIES];
static size_t reply_count;
static char text[ROOM], memory[ROOM], value[1 << 16], expected[ROOM], written[ROOM];
static struct pv_error errors[8];
static struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 8};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void load_replies(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        err(2, "%s", path);
    size_t size = fread(text, 1, sizeof text - 64, file);
    fclose(file);
    for (size_t at = 0; at < size && reply_count < MOST_REPLIES; at += replies[reply_count++].length + 1)
        replies[reply_count] = (struct pv_string){text + at, strlen(text + at)};
}

/* Sets a function pointer. */
static void look_up(void *function, void *library, const char *prefix, const char *name, const char *suffix)
{
    char symbol[256];
    snprintf(symbol, sizeof symbol, "%s%s%s", prefix, name, suffix);
    void *address = library ? dlsym(library, symbol) : NULL;
    if (!address)
        errx(2, "%s", dlerror());
    memcpy(function, &address, sizeof address);
}

static bool run(const struct contestant *contestant, struct pv_string reply)
{
    if (contestant->parse)
        return contestant->parse(&context, reply.text, reply.length, value) == PV_OK;
    return contestant->decode && contestant->decode(reply.text, reply.length, memory, value);
}

/* Returns how many replies the first contestant accepts. Every other must give the same verdicts and values. */
static size_t check_agreement(const struct contestant *contestants, size_t count, writer *write)
{
    size_t accepted = 0;
    for (size_t i = 0; i < reply_count; i++) {
        bool is_valid = run(contestants, replies[i]);
        accepted += is_valid;
        write(value, expected, sizeof expected);
        for (const struct contestant *other = contestants + 1; other != contestants + count; other++) {
            bool agrees = run(other, replies[i]) == is_valid;
            if (agrees && is_valid && other->is_whole_job)
                agrees = write(value, written, sizeof written) && strcmp(expected, written) == 0;
            if (!agrees)
                errx(1, "%s disagrees on reply %zu", other->name, i + 1);
        }
    }
    return accepted;
}

static void keep_best(double *best, double time)
{
    *best = *best > 0 && *best < time ? *best : time;
}

static void time_round(struct contestant *contestant)
{
    double start = now();
    for (size_t i = 0; i < reply_count; i++)
        run(contestant, replies[i]);
    keep_best(&contestant->best, now() - start);
}

/* Decodes every reply beforehand, for both writers. */
static void race_writers(parser *parse, writer *write)
{
    enum { VALUE_SIZE = 4096 };
    size_t count = reply_count < 4096 ? reply_count : 4096;
    char *values = calloc(count + 1, VALUE_SIZE);
    static cJSON *trees[4096];
    struct pv_context keeper = context;
    for (size_t i = 0; i < count; i++) {
        if (!values || parse(&keeper, replies[i].text, replies[i].length, values + i * VALUE_SIZE) != PV_OK)
            errx(1, "reply %zu is refused", i + 1);
        keeper.memory = (char *)keeper.memory + keeper.report.memory_used;
        keeper.size -= keeper.report.memory_used;
        trees[i] = cJSON_Parse(replies[i].text);
    }
    double ours = 0, theirs = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        for (size_t i = 0; i < count; i++)
            write(values + i * VALUE_SIZE, written, sizeof written);
        double middle = now();
        for (size_t i = 0; i < count; i++)
            cJSON_PrintPreallocated(trees[i], written, sizeof written, false);
        keep_best(&ours, middle - start);
        keep_best(&theirs, now() - middle);
    }
    printf("\"write\": %.1f, \"cjson_print\": %.1f, ", ours / (double)count, theirs / (double)count);
    free(values);
}

int main(int argc, char **argv)
{
    if (argc < 3 || argc > MOST_CONTESTANTS)
        errx(2, "usage: race WORKLOAD FILE [RIVAL.so...]");
    struct contestant contestants[MOST_CONTESTANTS] = {{.name = "proviso"}, {.name = "engine", .is_whole_job = true}};
    size_t count = 2;
    void *self = dlopen(NULL, RTLD_NOW);
    writer *write;
    look_up(&contestants[0].parse, self, "", argv[1], "_parse");
    look_up(&contestants[1].parse, self, "engine_", argv[1], "_parse");
    look_up(&write, self, "", argv[1], "_write");
    for (int i = 3; i < argc; i++, count++) {
        decoder *(*find)(const char *, bool *);
        look_up(&find, dlopen(argv[i], RTLD_NOW), "", "rival_decoder", "");
        contestants[count].name = argv[i];
        contestants[count].decode = find(argv[1], &contestants[count].is_whole_job);
    }

    load_replies(argv[2]);
    printf("{\"replies\": %zu, \"accepted\": %zu, ", reply_count, check_agreement(contestants, count, write));
    if (getenv("RACE_WRITERS"))
        race_writers(contestants[0].parse, write);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            if (round % 4 == 0 || contestants[i].best < 6 * contestants[0].best)
                time_round(&contestants[i]);
    for (size_t i = 0; i < count; i++)
        printf("\"%s\": %.1f%s", contestants[i].name, contestants[i].best / (double)reply_count,
               i + 1 < count ? ", " : "}\n");
    return 0;
}

/* Runs generated decoders over a file of replies, and prints a report on each like that of `proviso check --json`.
 *
 * Each contract is here twice, with and without its fast path. The run fails if the two differ, if writing and parsing
 * a value changes it, or if too little memory gives anything but `no_memory`. It needs only the C library, and gives
 * every buffer its exact size, for the sanitizers. A record is "SUBJECT STRICT LENGTH\n" and the reply. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROVISO_INTERNALS
#include "proviso.h"

#include "subject.h"

enum { ERRORS = 64, SWEEP_EVERY = 8, LONGEST_SWEEP = 1200 };

struct outcome {
    struct pv_report report;
    struct pv_error errors[ERRORS];
    char *json; /* NULL if there is no value */
};

static size_t record_number;

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "record %lu: %s\n", (unsigned long)record_number, what);
    exit(1);
}

static char *allocate(size_t size)
{
    char *memory = malloc(size ? size : 1);
    require(memory != NULL, "out of memory");
    return memset(memory, 0xa5, size);
}

static void decode(const struct subject *subject, bool strict, struct pv_string reply, size_t size, struct outcome *out)
{
    size_t skew = 1 + record_number % 8;
    char *memory = allocate(skew + size), *value = allocate(subject->size), *text = allocate(reply.length);
    struct pv_context context = {
        .memory = memory + skew, .size = size, .errors = out->errors, .max_errors = ERRORS, .strict = strict};
    enum pv_status status = subject->parse(&context, memcpy(text, reply.text, reply.length), reply.length, value);
    free(text);
    require(status == context.report.status, "the report has another status");
    out->report = context.report;
    out->json = NULL;
    if (pv_has_value(status)) {
        size_t length = subject->write(value, NULL, 0);
        out->json = allocate(length + 1);
        require(subject->write(value, out->json, length + 1) == length, "the writer's lengths differ");
    }
    for (size_t i = 0; i < subject->size && !out->json; i++)
        require(!value[i], "a refused value is not all zeros");
    free(memory);
    free(value);
}

static bool have_same_value(const struct outcome *left, const struct outcome *right)
{
    return left->json && right->json ? strcmp(left->json, right->json) == 0 : left->json == right->json;
}

static bool agree(const struct outcome *left, const struct outcome *right)
{
    const struct pv_report *one = &left->report, *other = &right->report;
    if (one->status != other->status || one->repairs != other->repairs || one->error_total != other->error_total ||
        one->ignored_keys != other->ignored_keys)
        return false;
    for (size_t i = 0; i < one->error_count; i++)
        if (left->errors[i].code != right->errors[i].code || left->errors[i].offset != right->errors[i].offset ||
            strcmp(left->errors[i].path, right->errors[i].path) != 0)
            return false;
    return have_same_value(left, right);
}

static void check_round_trip(const struct subject *subject, const struct outcome *first)
{
    static struct outcome again;
    struct pv_string json = {first->json, strlen(first->json)};
    decode(subject, true, json, subject->memory(json.length), &again);
    require(again.report.status == PV_OK && have_same_value(first, &again), "writing and parsing changed the value");
    free(again.json);
}

static void check_every_size(const struct subject *subject, bool strict, struct pv_string reply,
                             const struct outcome *roomy)
{
    static struct outcome tight;
    bool has_fitted = false;
    for (size_t size = 0; size < roomy->report.memory_used + PV_SLACK; size++) {
        decode(subject, strict, reply, size, &tight);
        has_fitted |= tight.report.status != PV_NO_MEMORY;
        require(!has_fitted || agree(roomy, &tight), "tight memory changed the result");
        free(tight.json);
    }
}

static void print_json_string(const char *text)
{
    putchar('"');
    for (; *text; text++)
        printf((unsigned char)*text < ' ' || *text == '"' || *text == '\\' ? "\\u%04x" : "%c", *text);
    putchar('"');
}

static void print_outcome(const struct outcome *outcome, bool is_fast)
{
    const char *separator = "";
    printf("{\"status\":\"%s\",\"fast\":%d,\"repairs\":[", pv_status_name(outcome->report.status), is_fast);
    for (uint32_t bit = 1; bit; bit <<= 1) {
        if (outcome->report.repairs & bit) {
            printf("%s\"%s\"", separator, pv_repair_name((enum pv_repair)bit));
            separator = ",";
        }
    }
    printf("],\"errors\":[");
    for (size_t i = 0; i < outcome->report.error_count; i++) {
        const struct pv_error *error = &outcome->errors[i];
        printf("%s{\"code\":\"%s\",\"offset\":%lu,\"path\":", i ? "," : "", pv_code_name(error->code),
               (unsigned long)error->offset);
        print_json_string(error->path);
        putchar('}');
    }
    printf("]%s%s}\n", outcome->json ? ",\"value\":" : "", outcome->json ? outcome->json : "");
}

/* Whether the fast path takes the whole reply by itself. */
static bool is_taken_fast(const struct subject *subject, struct pv_string reply)
{
    static struct pv_frame stack[PV_STACK(1000, 10000)];
    size_t size = subject->memory(reply.length) + 4096;
    struct pv_context context = {.memory = allocate(size), .size = size};
    char *value = allocate(subject->size);
    const char *end = reply.text + reply.length;
    pv_fast_path *fast = subject->contract->fast;
    bool is_taken = fast && reply.length && fast(subject->contract, &context, reply.text, end, value, stack) == end;
    free(context.memory);
    free(value);
    return is_taken;
}

static void run(const struct subject *fast, const struct subject *engine, bool strict, struct pv_string reply)
{
    static struct outcome with, without;
    decode(fast, strict, reply, fast->memory(reply.length), &with);
    decode(engine, strict, reply, engine->memory(reply.length), &without);
    require(with.report.status != PV_NO_MEMORY, "the promised memory is too little");
    require(agree(&with, &without), "the fast path and the engine disagree");
    if (with.json)
        check_round_trip(fast, &with);
    if (with.json && record_number % SWEEP_EVERY == 0 && reply.length + with.report.memory_used < LONGEST_SWEEP) {
        check_every_size(fast, strict, reply, &with);
        check_every_size(engine, strict, reply, &without);
    }
    print_outcome(&with, is_taken_fast(fast, reply));
    free(with.json);
    free(without.json);
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    require(file != NULL, "usage: runner FILE");
    for (char head[64], *rest; fgets(head, sizeof head, file); record_number++) {
        size_t index = strtoul(head, &rest, 10), strict = strtoul(rest, &rest, 10), length = strtoul(rest, &rest, 10);
        char *text = allocate(length);
        require(fread(text, 1, length, file) == length, "the file is cut short");
        run(subjects[2 * index], subjects[2 * index + 1], strict, (struct pv_string){text, length});
        free(text);
    }
    return fclose(file);
}

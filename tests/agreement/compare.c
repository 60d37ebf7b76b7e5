#include "compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SWEEP_EVERY = 8, LONGEST_SWEEP = 1200 };

size_t record_number;

void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "record %lu: %s\n", (unsigned long)record_number, what);
    abort();
}

char *allocate(size_t size)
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
    char feedback[256];
    require((pv_feedback(&context, feedback, sizeof feedback) == 0) == (status == PV_OK), "feedback is amiss");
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

void compare(const struct subject *fast, const struct subject *engine, bool strict, struct pv_string reply,
             struct outcome *with)
{
    static struct outcome without;
    decode(fast, strict, reply, fast->memory(reply.length), with);
    decode(engine, strict, reply, engine->memory(reply.length), &without);
    require(with->report.status != PV_NO_MEMORY, "the promised memory is too little");
    require(agree(with, &without), "the fast path and the engine disagree");
    if (with->json)
        check_round_trip(fast, with);
    if (with->json && record_number % SWEEP_EVERY == 0 && reply.length + with->report.memory_used < LONGEST_SWEEP) {
        check_every_size(fast, strict, reply, with);
        check_every_size(engine, strict, reply, &without);
    }
    free(without.json);
}

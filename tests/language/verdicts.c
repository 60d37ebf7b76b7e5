/* Judges the cases with generated decoders, and prints for each what `proviso check --json` would.
 * On the way it holds each decoder to its memory bounds and its writer to reading back. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "verdicts.h"

static struct pv_error errors[MOST_ERRORS];

/* The memory is exactly `size` bytes, at an odd address, so that a sanitizer sees any overrun. */
static struct pv_report run(const struct reply *reply, const char *tool, const char *text, size_t size, char *json)
{
    char *memory = malloc(size + 1);
    struct pv_context context = {
        .memory = memory + 1, .size = size, .errors = errors, .max_errors = MOST_ERRORS, .strict = reply->strict};
    if (reply->judge(&context, tool, text, json) != context.report.status)
        abort();
    free(memory);
    return context.report;
}

static void expect(bool holds, const struct reply *reply, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", reply->text, what);
    exit(EXIT_FAILURE);
}

static void test_value(const struct reply *reply, const char *json, enum pv_status status)
{
    char again[MOST_JSON];
    size_t size = 0;
    while (run(reply, reply->tool, reply->text, size, again).status == PV_NO_MEMORY)
        size++;
    expect(run(reply, reply->tool, reply->text, size, again).status == status && strcmp(json, again) == 0, reply,
           "little memory changes the outcome");
    if (run(reply, NULL, json, reply->memory(strlen(json)), again).status == PV_OK)
        expect(strcmp(json, again) == 0, reply, "what was written reads back as another value");
    else /* unique items may differ only in what is not stored */
        expect(errors[0].code == PV_CODE_NOT_UNIQUE, reply, "what was written is refused");
}

static void print_errors(size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char message[MOST_JSON];
        pv_error_message(&errors[i], message, sizeof message);
        printf("\t%s\t%s\t%zu\t%s", errors[i].path, pv_code_name(errors[i].code), errors[i].offset, message);
    }
}

int main(void)
{
    for (const struct reply *reply = replies; reply->judge; reply++) {
        char json[MOST_JSON];
        struct pv_report report = run(reply, reply->tool, reply->text, reply->memory(strlen(reply->text)), json);
        printf("%s\t%s\t", pv_status_name(report.status), pv_has_value(report.status) ? json : "");
        for (uint32_t bit = 1; bit; bit <<= 1)
            if (report.repairs & bit)
                printf("%s ", pv_repair_name((enum pv_repair)bit));
        print_errors(report.error_count);
        putchar('\n');
        if (pv_has_value(report.status))
            test_value(reply, json, report.status);
    }
    return 0;
}

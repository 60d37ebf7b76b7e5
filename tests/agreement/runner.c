/* Runs generated decoders over a file of replies, and prints a report on each like that of `proviso check --json`.
 * It needs only the C library. A record is "CONTRACT STRICT LENGTH\n" and the reply. */
#include <stdio.h>
#include <stdlib.h>

#include "compare.h"

/* Each contract with its fast path, then without. */
extern const struct subject *const subjects[];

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
    static struct outcome outcome;
    compare(fast, engine, strict, reply, &outcome);
    print_outcome(&outcome, is_taken_fast(fast, reply));
    free(outcome.json);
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

/* Each step keeps its value at the start of the caller's memory, and leaves its JSON at the end for the next. */
#include "runtime/upgrade/upgrade.h"

struct journey {
    struct pv_context *context;
    struct pv_frame *stack;
    struct pv_span text;     /* what the next step reads */
    size_t held;             /* the bytes of that text at the end of the memory; 0 while it is the reply */
    struct pv_report report; /* of all the steps so far */
};

static enum pv_status refuse_upgrade(const struct pv_contract *contract, struct pv_context *context, enum pv_code code,
                                     void *out, struct pv_frame *stack)
{
    struct pv_engine engine = {.contract = contract, .context = context, .text = "", .stack = stack};
    memset(out, 0, contract->size);
    enum pv_status status = pv_status_of(pv_give_up(&engine, code, engine.text));
    return context->report.status = status;
}

static void add_to_journey(struct journey *journey, const struct pv_report *step)
{
    struct pv_report before = journey->report, *report = &journey->report;
    *report = *step;
    report->repairs |= before.repairs;
    report->error_count += before.error_count;
    report->error_total += before.error_total;
    report->ignored_keys += before.ignored_keys;
    report->dropped += before.dropped;
    if (report->status == PV_OK)
        report->status = before.status;
}

/* Reads the text as one version, with the memory from `start` up to the held text. */
static bool read_version(struct journey *journey, const struct pv_contract *version, size_t start, void *value)
{
    struct pv_contract contract = *version;
    struct pv_context step = *journey->context;
    step.memory = start ? (char *)step.memory + start : step.memory;
    step.size -= start + journey->held;
    if (journey->held) {
        contract.max_bytes = UINT32_MAX; /* the limit is on replies */
        step.strict = true;
        step.reasoning_end = NULL;
    }
    if (step.errors) {
        step.errors += journey->report.error_count;
        step.max_errors -= journey->report.error_count;
    }
    pv_parse(&contract, &step, journey->text.at, (size_t)(journey->text.end - journey->text.at), value, journey->stack);
    for (size_t i = 0; journey->held && step.errors && i < step.report.error_count; i++)
        step.errors[i].offset = 0; /* it was not into the reply */
    add_to_journey(journey, &step.report);
    return pv_has_value(step.report.status);
}

/* Moves what was written to the end of the memory, if it fitted. */
static bool hold_text(struct journey *journey, const struct pv_sink *written)
{
    char *end = (char *)journey->context->memory + journey->context->size;
    if (written->length >= written->size)
        return false;
    journey->held = written->length;
    journey->text = (struct pv_span){memmove(end - written->length, written->buffer, written->length), end};
    return true;
}

/* Gives false if the memory is too small. */
static bool take_step(struct journey *journey, const struct pv_upgrade *upgrade)
{
    char *memory = journey->context->memory;
    size_t size = journey->context->size, padding = (0 - (uintptr_t)memory) % PV_ALIGNMENT;
    size_t used = padding + upgrade->from->size;
    if (used > size - journey->held)
        return false;
    if (!read_version(journey, upgrade->from, used, memory + padding))
        return true;

    used += journey->report.memory_used;
    struct pv_sink sink = {memory + used, size - used, 0};
    sink.length = pv_write(upgrade->from, memory + padding, sink.buffer, sink.size);
    if (!hold_text(journey, &sink))
        return false;
    if (!upgrade->edit)
        return true;
    sink = (struct pv_sink){memory, size - journey->held, 0};
    pv_put_edited(&sink, upgrade->edit, journey->text, (uint8_t *)journey->stack);
    return hold_text(journey, &sink);
}

enum pv_status pv_parse_upgraded(const struct pv_contract *contract, const struct pv_upgrade *upgrade,
                                 struct pv_context *context, const char *text, size_t length, void *out,
                                 struct pv_frame *stack)
{
    struct journey journey = {.context = context, .stack = stack, .text = {text, length ? text + length : text}};
    for (; upgrade && pv_has_value(journey.report.status); upgrade = upgrade->next)
        if (!take_step(&journey, upgrade))
            return refuse_upgrade(contract, context, PV_CODE_NO_MEMORY, out, stack);
    if (!pv_has_value(journey.report.status) || !read_version(&journey, contract, 0, out))
        memset(out, 0, contract->size);
    context->report = journey.report;
    return journey.report.status;
}

static bool has_version(const struct pv_contract *contract, const char *version)
{
    size_t length = pv_text_length(contract->version);
    return version && pv_text_length(version) == length && memcmp(version, contract->version, length) == 0;
}

enum pv_status pv_parse_from(const struct pv_contract *contract, const struct pv_upgrade *upgrades, size_t count,
                             const char *version, struct pv_context *context, const char *text, size_t length,
                             void *out, struct pv_frame *stack)
{
    if (has_version(contract, version))
        return pv_parse(contract, context, text, length, out, stack);
    for (size_t i = 0; i < count; i++)
        if (has_version(upgrades[i].from, version))
            return pv_parse_upgraded(contract, &upgrades[i], context, text, length, out, stack);
    return refuse_upgrade(contract, context, PV_CODE_UNKNOWN_VERSION, out, stack);
}

/* One line of JSON for an attempt. docs/asking.md gives the format. */
#include "runtime/ask/wire.h"

/* Labels are cut, and errors and the prefix give way, so that a line fits in PV_LOG_SIZE. */
enum { LABEL_ROOM = 200, ERRORS_END_BY = 2400, MS_PER_DAY = 86400000 };

static void output_to_sink(void *sink, const char *bytes, size_t length)
{
    pv_put_bytes(sink, bytes, length);
}

/* Writes as many whole characters as take at most `room` bytes once escaped. */
static void log_string(struct pv_writer *line, struct pv_string text, size_t room)
{
    struct pv_writer measure = {0};
    size_t length = 0;
    while (length < text.length) {
        const char *start = text.text + length, *at = start;
        pv_utf8_read(&at, text.text + text.length);
        pv_emit_escaped(&measure, (struct pv_string){start, (size_t)(at - start)});
        if (measure.length > room)
            break;
        length += (size_t)(at - start);
    }
    pv_emit_escaped(line, (struct pv_string){text.text, length});
}

static void log_label(struct pv_writer *line, const char *key, const char *text)
{
    pv_emit_between(line, ",\"", key, text ? "\":\"" : "\":null");
    log_string(line, pv_string_of(text), LABEL_ROOM);
    pv_emit(line, text ? "\"" : "");
}

static void log_count(struct pv_writer *line, const char *key, size_t count)
{
    pv_emit_between(line, ",\"", key, "\":");
    pv_emit_count(line, count);
}

static void fill_digits(char *end, uint32_t number)
{
    for (; number; number /= 10)
        *--end = (char)('0' + number % 10);
}

static void log_time(struct pv_writer *line, uint64_t time_ms)
{
    char text[] = "0000-00-00T00:00:00.000Z";
    uint32_t ms = (uint32_t)(time_ms % MS_PER_DAY);
    /* Years begin in March, which puts the leap day last, and repeat every 400. */
    uint32_t days = (uint32_t)(time_ms / MS_PER_DAY) + 719468, in_era = days % 146097;
    uint32_t year = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
    uint32_t in_year = in_era - (365 * year + year / 4 - year / 100), month = (5 * in_year + 2) / 153;
    fill_digits(text + 4, (days / 146097 * 400 + year + (month >= 10)) % 10000);
    fill_digits(text + 7, (month + 2) % 12 + 1);
    fill_digits(text + 10, in_year - (153 * month + 2) / 5 + 1);
    fill_digits(text + 13, ms / 3600000);
    fill_digits(text + 16, ms / 60000 % 60);
    fill_digits(text + 19, ms / 1000 % 60);
    fill_digits(text + 23, ms % 1000);
    log_label(line, "time", time_ms ? text : NULL);
}

static const char *layer_of(enum pv_status status)
{
    if (pv_has_value(status))
        return NULL;
    if (status == PV_SCHEMA)
        return "schema";
    if (status == PV_RULE || status == PV_REVIEW || status == PV_UNAVAILABLE)
        return "rules";
    if (status == PV_REFUSED || status == PV_CONTEXT_OVERFLOW)
        return "model";
    return status >= PV_TIMEOUT ? "transport" : "format";
}

static void log_error(struct pv_writer *line, const struct pv_error *error)
{
    pv_emit(line, "{\"path\":\"");
    log_string(line, (struct pv_string){error->path, error->declared}, LABEL_ROOM);
    if (error->path[error->declared])
        pv_emit(line, error->declared && error->path[error->declared - 1] != '.' ? ".*" : "*");
    pv_emit(line, "\"");
    log_label(line, "code", pv_code_name(error->code));
    if (error->rule)
        log_label(line, "rule", error->rule);
    pv_emit(line, "}");
}

static void log_report(struct pv_writer *line, const struct pv_context *context)
{
    const struct pv_report *report = &context->report;
    size_t listed = 0;
    log_label(line, "layer", layer_of(report->status));
    log_label(line, "status", pv_status_name(report->status));
    pv_emit(line, ",\"errors\":[");
    for (; listed < report->error_count && line->length < ERRORS_END_BY; listed++) {
        pv_emit(line, listed ? "," : "");
        log_error(line, &context->errors[listed]);
    }
    pv_emit(line, "]");
    if (report->error_total > listed)
        log_count(line, "more_errors", report->error_total - listed);
    pv_emit(line, ",\"repairs\":[");
    for (uint32_t repairs = report->repairs; repairs; repairs &= repairs - 1)
        pv_emit_between(line, repairs == report->repairs ? "\"" : ",\"",
                        pv_repair_name((enum pv_repair)(repairs & (0 - repairs))), "\"");
    pv_emit(line, "]");
}

static void log_digest(struct pv_writer *line, const struct pv_attempt *attempt)
{
    char text[17] = {0};
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < attempt->reply.length; i++)
        hash = (hash ^ (uint8_t)attempt->reply.text[i]) * UINT64_C(0x100000001b3);
    for (size_t i = sizeof text - 1; i--; hash >>= 4)
        text[i] = "0123456789abcdef"[hash & 15];
    log_label(line, "digest", attempt->may_quote ? text : NULL);
}

static void log_prefix(struct pv_writer *line, struct pv_string reply, size_t length)
{
    while (length && length < reply.length && (reply.text[length] & 0xc0) == 0x80)
        length--;
    reply.length = length < reply.length ? length : reply.length;
    pv_emit(line, ",\"prefix\":\"");
    log_string(line, reply, PV_LOG_SIZE - sizeof "\"}\n" - line->length);
    pv_emit(line, "\"");
}

size_t pv_log(const struct pv_attempt *attempt, size_t prefix, char *buffer, size_t size)
{
    const struct pv_receipt *receipt = &attempt->receipt;
    struct pv_sink sink = {buffer, size, 0};
    struct pv_writer line = {output_to_sink, &sink, 0};
    pv_emit(&line, "{\"proviso_log\":1");
    log_time(&line, attempt->time_ms);
    log_label(&line, "contract", attempt->contract);
    log_label(&line, "version", attempt->version);
    log_label(&line, "prompt_version", attempt->prompt_version);
    log_label(&line, "model", attempt->model);
    log_count(&line, "attempt", attempt->number);
    log_report(&line, attempt->context);
    log_count(&line, "length", attempt->reply.length);
    log_digest(&line, attempt);
    log_count(&line, "ms", attempt->duration_ms);
    log_count(&line, "input_tokens", receipt->input_tokens);
    log_count(&line, "output_tokens", receipt->output_tokens);
    if (receipt->http_status)
        log_count(&line, "http", receipt->http_status);
    if (receipt->fault)
        log_label(&line, "fault", pv_fault_name(receipt->fault));
    if (attempt->is_last)
        log_label(&line, "outcome", pv_status_name(attempt->outcome));
    if (prefix && attempt->may_quote)
        log_prefix(&line, attempt->reply, prefix);
    pv_emit(&line, "}\n");
    return pv_sink_finish(&sink);
}

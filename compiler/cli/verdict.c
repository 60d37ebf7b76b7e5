#include "compiler/cli/verdict.h"

#include "runtime/report/report.h"

enum { ERRORS_PRINTED = 20 };

static text_array repair_names(struct arena *arena, uint32_t repairs)
{
    text_array names = {0};
    for (; repairs; repairs &= repairs - 1)
        APPEND(arena, names, pv_repair_name((enum pv_repair)(repairs & (0 - repairs))));
    return names;
}

static void add_error_json(struct buffer *json, const struct pv_error *error)
{
    const char *message = error_message(json->arena, error);
    buffer_add(json, "{\"path\":");
    buffer_add_json_string(json, error->path, strlen(error->path));
    buffer_format(json, ",\"code\":\"%s\",\"offset\":%zu,\"message\":", pv_code_name(error->code), error->offset);
    buffer_add_json_string(json, message, strlen(message));
    if (error->rule) {
        buffer_add(json, ",\"rule\":");
        buffer_add_json_string(json, error->rule, strlen(error->rule));
    }
    if (error->dropped) {
        buffer_add(json, ",\"dropped\":");
        buffer_add_json_string(json, error->path, error->dropped);
    }
    buffer_add_char(json, '}');
}

void add_verdict_json(struct buffer *json, struct decoder *decoder)
{
    const struct pv_report *report = &decoder->context.report;
    buffer_add(json, "\"status\":\"");
    buffer_add(json, pv_status_name(report->status));
    buffer_add_char(json, '"');
    if (pv_has_value(report->status) && decoder->value) {
        struct pv_string value = decoded_json(decoder);
        buffer_add(json, ",\"value\":");
        buffer_add_bytes(json, value.text, value.length);
    }
    buffer_add(json, ",\"repairs\":[");
    if (report->repairs)
        buffer_format(json, "\"%s\"", join(json->arena, repair_names(json->arena, report->repairs), "\",\""));
    buffer_add(json, "],\"errors\":[");
    for (size_t i = 0; i < report->error_count; i++) {
        buffer_add(json, i ? "," : "");
        add_error_json(json, &decoder->context.errors[i]);
    }
    buffer_add_char(json, ']');
    if (report->error_total > report->error_count)
        buffer_format(json, ",\"more_errors\":%zu", report->error_total - report->error_count);
    if (report->ignored_keys)
        buffer_format(json, ",\"ignored_keys\":%zu", report->ignored_keys);
    if (report->is_final)
        buffer_add(json, ",\"retry\":false");
    for (size_t i = 0, count = pv_has_value(report->status) ? decoder->skipped_checks.count : 0; i < count; i++) {
        buffer_add(json, i ? "," : ",\"skipped_checks\":[");
        buffer_add_json_string(json, decoder->skipped_checks.items[i], strlen(decoder->skipped_checks.items[i]));
        buffer_add(json, i + 1 == count ? "]" : "");
    }
}

/* JSON stays JSON: what a terminal would act on can only be inside a string, where it is escaped. */
void print_json(FILE *stream, struct pv_string json)
{
    for (const char *at = json.text, *end = at + json.length; at != end;) {
        const char *start = at;
        while (at != end && (uint8_t)*at < 0x7f)
            at++;
        int32_t c = at == start ? pv_utf8_read(&at, end) : ' ';
        if (pv_is_invisible(c))
            fprintf(stream, "\\u%04x", (unsigned)c);
        else
            fwrite(start, 1, (size_t)(at - start), stream);
    }
    fputc('\n', stream);
}

static void print_error(FILE *stream, struct arena *arena, const struct pv_error *error, struct pv_string reply,
                        bool shows_text)
{
    struct position position = position_after((struct position){1, 1}, reply.text, error->offset);
    fprintf(stream, "  %zu:%zu: ", position.line, position.column);
    print_styled(stream, STYLE_BAD, arena_format(arena, "%s: ", pv_code_name(error->code)));
    if (*error->path)
        print_styled(stream, STYLE_BOLD, arena_format(arena, "%s: ", error->path));
    print_styled(stream, STYLE_PLAIN, error_message(arena, error));
    if (error->rule)
        print_styled(stream, STYLE_NOTE, arena_format(arena, " [%s]", error->rule));
    if (error->dropped)
        print_styled(stream, STYLE_WARNING, arena_format(arena, " (dropped %.*s)", error->dropped, error->path));
    fputc('\n', stream);
    if (shows_text && error->code != PV_CODE_EMPTY)
        print_excerpt(stream, reply.text, reply.length, error->offset, position.line, 1);
}

void print_verdict(FILE *stream, struct arena *arena, struct decoder *decoder, const char *label,
                   struct pv_string reply)
{
    const struct pv_report *report = &decoder->context.report;
    enum pv_status status = report->status;
    print_styled(stream, STYLE_BOLD, label);
    fputs(": ", stream);
    print_styled(stream,
                 status == PV_OK        ? STYLE_GOOD
                 : pv_has_value(status) ? STYLE_WARNING
                                        : STYLE_BAD,
                 pv_status_name(status));
    if (report->repairs)
        fprintf(stream, " (repaired: %s)", join(arena, repair_names(arena, report->repairs), ", "));
    if (report->ignored_keys)
        fprintf(stream, " (unknown keys ignored: %zu)", report->ignored_keys);
    if (pv_has_value(status) && decoder->skipped_checks.count)
        print_styled(stream, STYLE_WARNING,
                     arena_format(arena, " (checks not run: %s)", join(arena, decoder->skipped_checks, ", ")));
    fputc('\n', stream);
    for (size_t i = 0; i < report->error_count && i < ERRORS_PRINTED; i++)
        print_error(stream, arena, &decoder->context.errors[i], reply, !decoder->is_sensitive);
    if (report->error_total > ERRORS_PRINTED)
        fprintf(stream, "  and %zu more\n", report->error_total - ERRORS_PRINTED);
    if (pv_has_value(status) && decoder->value) {
        fputs("  ", stream);
        print_json(stream, decoded_json(decoder));
    }
}

char *feedback_text(struct arena *arena, const struct pv_context *context)
{
    size_t size = pv_feedback(context, NULL, 0) + 1;
    char *text = arena_take(arena, size);
    pv_feedback(context, text, size);
    return text;
}

void count_verdict(struct tally *tally, const struct pv_report *report)
{
    tally->replies++;
    tally->accepted += pv_has_value(report->status);
    tally->statuses[report->status]++;
    for (uint32_t repairs = pv_has_value(report->status) ? report->repairs : 0; repairs; repairs &= repairs - 1)
        tally->repairs[pv_trailing_zeros(repairs)]++;
}

static void print_count(FILE *stream, const char *name, size_t count, size_t total)
{
    if (count)
        fprintf(stream, "  %-20s%10zu%7.1f%%\n", name, count, 100.0 * (double)count / (double)total);
}

void print_tally(FILE *stream, const struct tally *tally)
{
    const char *heading = "Repairs in the accepted replies:\n";
    fprintf(stream, "\n%zu of %zu replies accepted:\n", tally->accepted, tally->replies);
    for (size_t status = 0; status < COUNT(tally->statuses); status++)
        print_count(stream, pv_status_name((enum pv_status)status), tally->statuses[status], tally->replies);
    for (size_t bit = 0; bit < COUNT(tally->repairs); bit++) {
        if (!tally->repairs[bit])
            continue;
        fputs(heading, stream);
        heading = "";
        print_count(stream, pv_repair_name((enum pv_repair)(1U << bit)), tally->repairs[bit], tally->replies);
    }
}

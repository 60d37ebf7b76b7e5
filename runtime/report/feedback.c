#include "runtime/report/report.h"

enum { ERRORS_IN_FEEDBACK = 10 };

static void put_error_line(struct pv_sink *sink, const struct pv_error *error)
{
    pv_put_text(sink, "- ");
    if (error->path[0]) {
        pv_put_escaped(sink, error->path, pv_text_length(error->path));
        pv_put_text(sink, ": ");
    }
    pv_put_message(sink, error);
    pv_put_char(sink, '\n');
}

size_t pv_feedback(const struct pv_context *context, char *buffer, size_t size)
{
    const struct pv_report *report = &context->report;
    struct pv_sink sink = {buffer, size, 0};
    if (report->status == PV_OK)
        return pv_sink_finish(&sink);

    size_t shown = report->error_count < ERRORS_IN_FEEDBACK ? report->error_count : ERRORS_IN_FEEDBACK;
    pv_put_text(&sink, shown ? "Your reply could not be used:\n" : "Your reply could not be used.\n");
    for (size_t i = 0; i < shown; i++)
        put_error_line(&sink, &context->errors[i]);
    if (shown && report->error_total > shown) {
        pv_put_text(&sink, "- and ");
        pv_put_count(&sink, report->error_total - shown);
        pv_put_text(&sink, " more\n");
    }
    if (report->status == PV_TRUNCATED)
        pv_put_text(&sink, "Keep it shorter. ");
    pv_put_text(&sink, "Send the whole answer again as one JSON value and nothing else. "
                       "Fix the format and the fields; add no new facts.");
    return pv_sink_finish(&sink);
}

#include <errno.h>
#include <inttypes.h>

#include "compiler/cli/reports.h"
#include "compiler/stats/stats.h"

static void show_lines_read(const struct stats *stats)
{
    char text[64];
    (void)snprintf(text, sizeof text, "%" PRIu64 " lines read", stats->all.attempts);
    show_progress_line(text);
}

static void warn_of_lines(const struct stats *stats, enum line_kind kind, const char *problem)
{
    if (stats->lines[kind])
        caution("%s:%" PRIu64 ": passed over %s %s", stats->first[kind].path, stats->first[kind].line,
                counted(stats->arena, stats->lines[kind], "line that is", "lines, from this one on, that are"),
                problem);
}

static enum exit_status count_logs(struct stats *stats, text_array paths)
{
    EACH (path, paths) {
        FILE *file = open_input(*path);
        bool is_read = file && count_log(stats, file, input_name(*path));
        if (file)
            close_input(file);
        int cause = errno;
        show_progress_line("");
        if (!is_read)
            return complain("cannot read %s: %s", input_name(*path), strerror(cause));
    }
    warn_of_lines(stats, LINE_DAMAGED, "cut off or malformed");
    warn_of_lines(stats, LINE_NEWER, "from a later release of Proviso");
    uint64_t others = stats->lines[LINE_FOREIGN] + stats->lines[LINE_DAMAGED] + stats->lines[LINE_NEWER];
    if (!stats->all.attempts && others)
        return complain("found no attempt in %s; a log is UTF-8 text, not UTF-16 or compressed, with lines that "
                        "hold {\"proviso_log\":%d,...}",
                        counted(stats->arena, others, "line", "lines"), LOG_FORMAT);
    return EXIT_GOOD;
}

static enum exit_status run_stats(struct invocation *invocation)
{
    struct arena *arena = invocation->arena;
    struct stats stats = {.arena = arena, .on_progress = is_terminal(stderr) ? show_lines_read : NULL};
    if (!spares_files(invocation, "html", invocation->operands) || count_logs(&stats, invocation->operands))
        return EXIT_TROUBLE;
    sort_groups(&stats);

    text_array names = {0};
    EACH (path, invocation->operands)
        APPEND(arena, names, input_name(*path));
    struct page page = stats_page(&stats, names);
    if (option(invocation, "json"))
        fputs(stats_json(&stats), stdout);
    else
        print_page(stdout, &page);

    output_array reports = {0};
    const char *html = option(invocation, "html") ? page_html(&page) : NULL;
    if (html)
        APPEND(arena, reports, {option(invocation, "html"), html, strlen(html)});
    return write_reports(arena, reports);
}

const struct command stats_command = {
    .name = "stats",
    .operands = "LOG...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "sum up failure logs",
    .details =
        "Reads the lines that pv_log and `proviso ask --log` write, and passes over any others. `-` is standard\n"
        "input.",
    .options = (const struct command_option[]){{"json", 0, NULL, "print JSON instead of tables", false},
                                               {"html", 0, "FILE", "also write a page with charts", false},
                                               {0}},
    .run = run_stats,
};

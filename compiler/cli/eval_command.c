#include <errno.h>

#include "compiler/cli/ask_options.h"
#include "compiler/cli/reports.h"
#include "compiler/eval/live.h"
#include "compiler/eval/recorder.h"
#include "compiler/eval/results.h"

enum { PROGRESS_WIDTH = 30, MOST_JOBS = 256, STRANGERS_NAMED = 5 };

static void show_progress(struct progress progress)
{
    struct arena scratch = {0};
    struct buffer line = {.arena = &scratch};
    for (size_t i = 0; i < PROGRESS_WIDTH; i++)
        buffer_add(&line, i < PROGRESS_WIDTH * progress.done / progress.total ? "█" : "·");
    buffer_format(&line, " %zu/%zu, %zu failed", progress.done, progress.total, progress.failed);
    show_progress_line(buffer_text(&line));
    arena_free(&scratch);
}

static bool check_usage(const struct invocation *invocation)
{
    const char *problem = NULL;
    if (option(invocation, "replay") && (option(invocation, "url") || option(invocation, "record")))
        problem = "`--replay` asks no model, so it cannot go with `--url` or `--record`";
    if (!option(invocation, "replay") && (!option(invocation, "url") || !option(invocation, "model")))
        problem = "`proviso eval` needs `--url BASE` and `--model NAME`, or `--replay FILE`";
    return !problem || !complain("%s", problem);
}

static bool outputs_spare_inputs(const struct invocation *invocation, const struct suite *suite)
{
    static const char *const outputs[] = {"log", "record", "junit", "html"};
    text_array files = {0};
    APPEND(invocation->arena, files, suite->path);
    APPEND(invocation->arena, files, option(invocation, "replay"));
    APPEND(invocation->arena, files, option(invocation, "baseline"));
    EACH (input, suite->compilation->inputs)
        APPEND(invocation->arena, files, *input);
    for (size_t i = 0; i < COUNT(outputs); i++) {
        if (!spares_files(invocation, outputs[i], files))
            return false;
        APPEND(invocation->arena, files, option(invocation, outputs[i]));
    }
    return true;
}

static void warn_of_strangers(const struct recording *recording, const struct suite *suite)
{
    struct map seen = {0};
    text_array ids = {0};
    EACH (take, recording->takes)
        if (!map_find(&suite->by_id, (*take)->id) && !map_add(recording->arena, &seen, (*take)->id, &seen))
            APPEND(recording->arena, ids, (*take)->id);
    text_array named = {ids.items, ids.count < STRANGERS_NAMED ? ids.count : STRANGERS_NAMED};
    if (ids.count)
        caution("%s has %s that the suite does not: `%s`%s", recording->path,
                counted(recording->arena, ids.count, "case", "cases"), join(recording->arena, named, "`, `"),
                named.count < ids.count ? " and more" : "");
}

static bool load_recording(struct recording *recording, const char *path, const struct suite *suite)
{
    FILE *file = open_input(path);
    recording->path = input_name(path);
    if (!file)
        return !complain("cannot read %s: %s", path, strerror(errno));
    const char *problem = read_recording(recording, file);
    close_input(file);
    if (problem)
        return !complain("%s", problem);
    if (recording->torn_line)
        caution("%s:%zu: passed over a line that is cut off", recording->path, recording->torn_line);
    warn_of_strangers(recording, suite);
    return true;
}

static void warn_of_old_prompt(const struct recording *recording, const struct suite *suite)
{
    EACH (take, recording->takes) {
        if ((*take)->prompt_digest && strcmp((*take)->prompt_digest, suite->prompt_digest) != 0) {
            caution("%s was recorded with another prompt, so it says nothing of the one in %s", recording->path,
                    suite->path);
            return;
        }
    }
}

static bool ask_model(struct invocation *invocation, struct live_run run)
{
    const struct suite *suite = run.judge->suite;
    struct ask_settings settings = {0};
    const char *problem = NULL, *path = run.recording->path = option(invocation, "record");
    if (!read_ask_options(invocation, suite->compilation, &settings))
        return false;
    settings.instructions = suite->prompt;
    settings.prompt_version = settings.prompt_version ? settings.prompt_version : suite->prompt_version;
    if (path && !(run.recorder = open_recorder(run.recording, run.judge->decoder.is_sensitive, &problem)))
        return !complain("%s", problem);
    run.settings = &settings;
    run.on_progress = show_progress;
    problem = run_live(&run);
    show_progress_line("");
    if (run.recorder)
        (void)fclose(run.recorder);
    if (problem && path && run.progress.done)
        complain("%s; %zu of %zu answers are in %s, and the same command resumes from there", problem,
                 run.progress.done, run.progress.total, path);
    else if (problem)
        complain("%s", problem);
    else if (run.progress.kept)
        caution("%zu of %zu answers were in %s already, and were not asked for again", run.progress.kept,
                run.progress.total, path);
    return !problem;
}

static enum exit_status report(const struct invocation *invocation, const struct results *results)
{
    struct page page = results_page(results);
    const char *html = option(invocation, "html") ? page_html(&page) : NULL;
    const char *junit = option(invocation, "junit") ? results_junit(results) : NULL;
    output_array files = {0};
    if (html)
        APPEND(invocation->arena, files, {option(invocation, "html"), html, strlen(html)});
    if (junit)
        APPEND(invocation->arena, files, {option(invocation, "junit"), junit, strlen(junit)});
    if (option(invocation, "json"))
        fputs(results_json(results), stdout);
    else
        print_page(stdout, &page);
    enum exit_status status = write_reports(invocation->arena, files);
    return status == EXIT_GOOD && results->blocking ? EXIT_FAILED : status;
}

static enum exit_status evaluate(struct invocation *invocation, struct judge *judge)
{
    struct recording recording = {.arena = invocation->arena}, baseline = {.arena = invocation->arena};
    const char *replay = option(invocation, "replay"), *baseline_path = option(invocation, "baseline");
    struct live_run run = {.judge = judge, .recording = &recording, .repeats = !replay, .jobs = 1};
    if (!read_count_option(invocation, "repeat", MOST_REPEATS, &run.repeats) ||
        !read_count_option(invocation, "jobs", MOST_JOBS, &run.jobs) ||
        (baseline_path && !load_recording(&baseline, baseline_path, judge->suite)) ||
        !(replay ? load_recording(&recording, replay, judge->suite) : ask_model(invocation, run)))
        return EXIT_TROUBLE;
    warn_of_old_prompt(&recording, judge->suite);
    struct results results = judge_run(judge, &recording, run.repeats, baseline_path ? &baseline : NULL);
    return report(invocation, &results);
}

static enum exit_status run_eval(struct invocation *invocation)
{
    const struct suite *suite = load_suite(invocation->diags, invocation->operands.items[0]);
    diag_print(invocation->diags, stderr);
    if (!suite || !check_usage(invocation) || !outputs_spare_inputs(invocation, suite))
        return EXIT_TROUBLE;
    const struct tables *tables = suite->compilation->tables;
    struct judge judge = {.arena = invocation->arena,
                          .suite = suite,
                          .decoder = open_decoder(tables, &tables->host),
                          .strict = option(invocation, "strict"),
                          .reasoning_end = option(invocation, "reasoning-end")};
    enum exit_status status = evaluate(invocation, &judge);
    close_decoder(&judge.decoder);
    return status;
}

const struct command eval_command = {
    .name = "eval",
    .operands = "SUITE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "run or replay an evaluation set, and compare it with a baseline",
    .details = "Asks a model each case of SUITE (with --url and --model), or judges recorded replies (with --replay).\n"
               "Exits with 1 if a case fails or, with a baseline, if a case got worse or is new and fails.",
    .options =
        (const struct command_option[]){
            {"replay", 0, "FILE", "judge a recording, with no network", false},
            {"record", 0, "FILE", "save each answer as it comes, and resume from those that FILE has", false},
            {"baseline", 0, "FILE", "compare with an earlier recording", false},
            {"repeat", 0, "N", "ask each case N times (default: 1)", false},
            {"jobs", 'j', "N", "ask N cases at once (default: 1)", false},
            {"json", 0, NULL, "print JSON instead of tables", false},
            {"junit", 0, "FILE", "also write JUnit XML", false},
            {"html", 0, "FILE", "also write a page with charts and the failing replies", false},
            ASK_OPTIONS(false),
            {0}},
    .run = run_eval,
};

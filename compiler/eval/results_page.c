#include "compiler/eval/results.h"

#define SIGNIFICANT 0.05

enum { REPLIES_PER_CASE = 3 };

static bool has_baseline(const struct results *results)
{
    return results->before.recording;
}

static const char *describe_run(struct arena *arena, const char *label, const struct run *run, const char *version)
{
    text_array facts = {0};
    if (run->recording->path)
        APPEND(arena, facts, run->recording->path);
    if (run->models.count)
        APPEND(arena, facts, arena_format(arena, "model %s", join(arena, run->models, " and ")));
    if (run->prompt_versions.count)
        APPEND(arena, facts, arena_format(arena, "prompt %s", join(arena, run->prompt_versions, " and ")));
    if (run->versions.count > 1 || (run->versions.count && strcmp(run->versions.items[0], version) != 0))
        APPEND(arena, facts, arena_format(arena, "recorded with version %s", join(arena, run->versions, " and ")));
    return arena_format(arena, "%s: %s", label, join(arena, facts, ", "));
}

static void add_facts(struct page *page, const struct results *results)
{
    struct arena *arena = page->arena;
    const struct contract *contract = results->suite->compilation->contract;
    text_array checks = results->suite->compilation->tables->skipped_checks;
    text_array lacking = lacking_kinds(arena, results->suite);
    page->title =
        arena_format(arena, "%s: %s for %s %s", results->suite->path,
                     counted(arena, results->cases.count, "case", "cases"), contract->name, contract->version);
    if (has_baseline(results))
        APPEND(arena, page->facts, describe_run(arena, "Baseline", &results->before, contract->version));
    APPEND(arena, page->facts, describe_run(arena, "This run", &results->now, contract->version));
    if (checks.count)
        APPEND(arena, page->facts, arena_format(arena, "Checks not run: %s", join(arena, checks, ", ")));
    if (lacking.count)
        APPEND(arena, page->facts,
               arena_format(arena, "Kinds of case that the suite lacks: %s", join(arena, lacking, ", ")));
}

static void add_run_headings(struct section *section, const struct results *results, size_t span)
{
    if (has_baseline(results))
        add_heading(section, "baseline", span);
    add_heading(section, "this run", span);
}

static void add_rates(struct section *section, const struct results *results, struct rate before, struct rate now)
{
    if (has_baseline(results))
        add_rate(section, TONE_QUIET, before);
    bool is_bad = has_baseline(results) ? share_of(now) < share_of(before) : now.count < now.total;
    add_rate(section, is_bad ? TONE_BAD : now.count < now.total ? TONE_PLAIN : TONE_GOOD, now);
}

static void add_pass_rates(struct page *page, const struct results *results)
{
    const struct run *now = &results->now, *before = &results->before;
    struct section *section =
        add_section(page, "Pass rates",
                    "Each layer counts the replies that passed it and every layer above it. Ranges are 95% intervals, "
                    "in which a case counts once however often it is repeated.");
    add_heading(section, "", 1);
    add_run_headings(section, results, RATE_CELLS);
    for (size_t layer = 0; layer < LAYERS; layer++) {
        add_row(section, TONE_PLAIN, layer_names[layer]);
        add_rates(section, results, before->layers[layer], now->layers[layer]);
    }
    add_row(section, TONE_PLAIN, "valid at first try");
    add_rates(section, results, before->first_try, now->first_try);
}

static void add_kinds(struct page *page, const struct results *results)
{
    struct section *section = add_section(page, "By kind of case", NULL);
    add_heading(section, "", 1);
    add_run_headings(section, results, RATE_CELLS);
    for (size_t kind = 0; kind < CASE_KINDS; kind++) {
        if (!results->now.kinds[kind].total)
            continue;
        add_row(section, TONE_PLAIN, case_kind_names[kind]);
        add_rates(section, results, results->before.kinds[kind], results->now.kinds[kind]);
    }
}

static void add_failure_kinds(struct page *page, const struct results *results)
{
    struct section *section = add_section(page, "Kinds of failure", NULL);
    section->is_narrow = true;
    add_heading(section, "", 1);
    add_run_headings(section, results, SHARE_CELLS);
    EACH (failure, results->failures) {
        add_row(section, TONE_PLAIN, failure->name);
        if (has_baseline(results))
            add_share(section, TONE_QUIET, failure->before, results->before.first_try.total);
        add_share(section, TONE_BAD, failure->now, results->now.first_try.total);
    }
}

static void add_mean(struct section *section, uint64_t sum, uint64_t count)
{
    add_number(section, TONE_PLAIN, count ? arena_format(section->arena, "%.1f", (double)sum / (double)count) : "-");
}

static void add_cost(struct page *page, const struct results *results)
{
    const struct run *runs[] = {&results->before, &results->now};
    struct section *section = add_section(page, "Mean cost of an answer", NULL);
    section->is_narrow = true;
    add_heading(section, "", 1);
    add_heading(section, "attempts", 1);
    add_heading(section, "tokens in", 1);
    add_heading(section, "tokens out", 1);
    if (!runs[0]->replies_with_tokens && !runs[1]->replies_with_tokens && runs[0]->attempts == runs[0]->replies &&
        runs[1]->attempts == runs[1]->replies)
        return;
    for (size_t i = !has_baseline(results); i < COUNT(runs); i++) {
        add_row(section, TONE_PLAIN, i ? "this run" : "baseline");
        add_mean(section, runs[i]->attempts, runs[i]->replies);
        add_mean(section, runs[i]->input_tokens, runs[i]->replies_with_tokens);
        add_mean(section, runs[i]->output_tokens, runs[i]->replies_with_tokens);
    }
}

static bool repeats_earlier_reply(const struct case_run *run, const struct trial *trial)
{
    for (const struct trial *earlier = run->trials.items; earlier != trial; earlier++) {
        struct pv_string left = earlier->take ? earlier->take->reply : (struct pv_string){0};
        struct pv_string right = trial->take ? trial->take->reply : (struct pv_string){0};
        if (earlier->status == trial->status && left.length == right.length &&
            (!left.length || memcmp(left.text, right.text, left.length) == 0))
            return true;
    }
    return false;
}

/* Shows a case's first few different replies that fail or, if none fails, that need review. */
static void add_exhibits(struct section *section, const struct results *results, const struct case_result *result)
{
    struct arena *arena = section->arena;
    const struct eval_case *asked = result->asked;
    bool may_quote = !has_sensitive_part(results->suite->compilation->contract);
    size_t shown = 0;
    EACH (trial, result->now.trials) {
        remark_array remarks = result->fails ? trial->faults : trial->questions;
        if (!remarks.count || shown == REPLIES_PER_CASE || repeats_earlier_reply(&result->now, trial))
            continue;
        struct exhibit *exhibit = NEW(arena, struct exhibit);
        *exhibit = (struct exhibit){
            .title = asked->id,
            .tags = arena_format(arena, "%s risk, %s", risk_names[asked->risk], case_kind_names[asked->kind]),
            .state = result->fails ? describe_case(arena, result) : "needs review",
            .tone = result->blocks ? TONE_BAD : TONE_WARNING,
            .input = may_quote ? asked->input : NULL,
            .reply = may_quote && trial->take ? trial->take->reply : (struct pv_string){0},
            .remarks = remarks};
        if (result->now.trials.count > 1)
            exhibit->tags = arena_format(arena, "%s, reply %td", exhibit->tags, trial - result->now.trials.items + 1);
        APPEND(arena, section->exhibits, exhibit);
        shown++;
    }
}

static void add_case_row(struct section *section, const struct results *results, const struct case_result *result)
{
    add_row(section, TONE_PLAIN, result->asked->id);
    add_text(section, TONE_PLAIN, risk_names[result->asked->risk]);
    add_rates(section, results, rate_of_case(&result->before), rate_of_case(&result->now));
}

static struct section *add_case_section(struct page *page, const struct results *results, const char *title)
{
    struct section *section = add_section(page, title, NULL);
    add_heading(section, "case", 1);
    add_heading(section, "risk", 1);
    add_run_headings(section, results, RATE_CELLS);
    return section;
}

static void add_cases(struct page *page, const struct results *results)
{
    struct section *blocking = add_section(page, has_baseline(results) ? "Regressions" : "Failures", NULL);
    struct section *better = add_case_section(page, results, "Better than the baseline");
    struct section *known = add_section(page, "Failures that the baseline has too", NULL);
    struct section *reviews = add_section(page, "For a person to review", NULL);
    if (has_sensitive_part(results->suite->compilation->contract))
        blocking->note = "The contract has a sensitive part, so inputs and replies are not shown.";
    EACH (each, results->by_risk) {
        const struct case_result *result = *each;
        add_exhibits(result->blocks ? blocking : result->fails ? known : reviews, results, result);
        if (result->change == CHANGE_BETTER)
            add_case_row(better, results, result);
    }
}

static const char *describe_chance(const struct results *results)
{
    size_t worse = results->changes[CHANGE_WORSE], better = results->changes[CHANGE_BETTER];
    const char *p = results->chance < 0.001 ? "p < 0.001" : arena_format(results->arena, "p = %.3f", results->chance);
    if (!worse && !better)
        return "No case that both runs have changed.";
    if (results->chance < SIGNIFICANT)
        return arena_format(results->arena, "More cases got %s than chance is likely to explain (sign test, %s).",
                            worse > better ? "worse" : "better", p);
    return arena_format(results->arena,
                        "Chance could explain this split (sign test, %s), so the sample does not show that the "
                        "overall pass rate has changed.",
                        p);
}

static void add_verdict(struct page *page, const struct results *results)
{
    struct arena *arena = page->arena;
    const size_t *changes = results->changes;
    size_t count = results->cases.count, new_failures = results->blocking - changes[CHANGE_WORSE];
    struct buffer verdict = {.arena = arena};
    if (has_baseline(results)) {
        buffer_format(&verdict, "%s: %s got worse and %zu better", results->blocking ? "Regression" : "No regression",
                      counted(arena, changes[CHANGE_WORSE], "case", "cases"), changes[CHANGE_BETTER]);
        if (new_failures)
            buffer_format(&verdict, ", and %s", counted(arena, new_failures, "new case fails", "new cases fail"));
        buffer_add(&verdict, ". ");
        page->caveat = describe_chance(results);
    }
    buffer_format(&verdict, "%s of %s passed", with_commas(arena, count - results->failing),
                  counted(arena, count, "case", "cases"));
    if (results->reviews)
        buffer_format(&verdict, "; %s review", counted(arena, results->reviews, "of them needs", "of them need"));
    buffer_add_char(&verdict, '.');
    page->verdict = buffer_text(&verdict);
    page->tone = results->blocking ? TONE_BAD : TONE_GOOD;
}

static void add_rate_figure(struct page *page, const char *label, struct rate before, struct rate now)
{
    struct arena *arena = page->arena;
    const char *value = percent_text(arena, now);
    APPEND(
        arena, page->figures,
        {before.total ? arena_format(arena, "%s → %s", percent_text(arena, before), value) : value, label, TONE_PLAIN});
}

static void add_count_figure(struct page *page, size_t count, const char *label, enum tone tone)
{
    APPEND(page->arena, page->figures, {with_commas(page->arena, count), label, count ? tone : TONE_PLAIN});
}

static void add_figures(struct page *page, const struct results *results)
{
    const struct run *now = &results->now, *before = &results->before;
    add_rate_figure(page, "of replies passed", before->layers[LAYER_EXPECTATIONS], now->layers[LAYER_EXPECTATIONS]);
    add_rate_figure(page, "valid at first try", before->first_try, now->first_try);
    if (has_baseline(results)) {
        add_count_figure(page, results->changes[CHANGE_WORSE], "got worse", TONE_BAD);
        add_count_figure(page, results->changes[CHANGE_BETTER], "got better", TONE_GOOD);
    } else {
        add_count_figure(page, results->failing, "failed", TONE_BAD);
    }
    add_count_figure(page, results->reviews, "to review", TONE_WARNING);
}

struct page results_page(const struct results *results)
{
    struct page page = {.arena = results->arena};
    add_facts(&page, results);
    add_verdict(&page, results);
    add_figures(&page, results);
    add_pass_rates(&page, results);
    add_cases(&page, results);
    add_kinds(&page, results);
    add_failure_kinds(&page, results);
    add_cost(&page, results);
    struct section *all = add_case_section(&page, results, "Every case");
    all->is_page_only = true;
    EACH (result, results->by_risk)
        add_case_row(all, results, *result);
    return page;
}

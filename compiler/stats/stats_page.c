#include "compiler/stats/stats.h"

enum { MOST_ROWS = 20, LONGEST_GAP = 12, DAY_SECONDS = 24 * 60 * 60 };

static void add_rate_headings(struct section *section, const char *label)
{
    add_heading(section, label, 1);
    add_heading(section, "failed", RATE_CELLS);
    add_heading(section, "repaired", SHARE_CELLS);
}

static void add_rate_row(struct section *section, const char *label, struct counts counts)
{
    add_row(section, TONE_PLAIN, label);
    add_rate(section, counts.failed ? TONE_BAD : TONE_PLAIN, rate_among(counts.failed, counts));
    add_share(section, TONE_PLAIN, counts.repaired, counts.attempts);
}

/* The first `count` parts, without those that only repeat the part before. */
static const char *label_of(struct arena *arena, const struct group *group, size_t count, const char *separator)
{
    text_array parts = {0};
    for (size_t i = 0; i < count; i++)
        if (*group->parts[i] && (!i || strcmp(group->parts[i], group->parts[i - 1]) != 0))
            APPEND(arena, parts, group->parts[i]);
    return parts.count ? join(arena, parts, separator) : "(none)";
}

/* A section for the breakdown, and in `*count` how many of its groups to show. */
static struct section *add_top_section(struct page *page, const char *title, const struct breakdown *breakdown,
                                       size_t *count)
{
    *count = breakdown->groups.count < MOST_ROWS ? breakdown->groups.count : MOST_ROWS;
    return add_section(page, title,
                       *count == breakdown->groups.count
                           ? NULL
                           : arena_format(page->arena, "The %d most common of %s; --json lists all.", MOST_ROWS,
                                          with_commas(page->arena, breakdown->groups.count)));
}

static void add_rates(struct page *page, const char *subject, const struct breakdown *breakdown, size_t parts)
{
    size_t count;
    struct section *section = add_top_section(page, arena_format(page->arena, "By %s", subject), breakdown, &count);
    add_rate_headings(section, "");
    for (size_t i = 0; i < count; i++) {
        const struct group *group = breakdown->groups.items[i];
        bool lacks_last = parts > 1 && !*group->parts[parts - 1];
        add_rate_row(
            section,
            arena_format(page->arena, "%s%s", label_of(page->arena, group, parts, " "), lacks_last ? " (none)" : ""),
            group->counts);
    }
}

static void add_shares(struct page *page, const char *title, const char *whole, enum tone tone,
                       const struct breakdown *breakdown, uint64_t total)
{
    size_t count;
    struct section *section = add_top_section(page, title, breakdown, &count);
    section->is_narrow = true;
    add_heading(section, "", 1);
    add_heading(section, whole, SHARE_CELLS);
    for (size_t i = 0; i < count; i++) {
        add_row(section, TONE_PLAIN, label_of(page->arena, breakdown->groups.items[i], MOST_PARTS, ": "));
        add_share(section, tone, breakdown->groups.items[i]->counts.attempts, total);
    }
}

static void add_errors(struct page *page, const struct stats *stats)
{
    size_t count;
    struct section *section = add_top_section(page, "By path and code", &stats->by[BY_ERROR], &count);
    struct group *const *groups = stats->by[BY_ERROR].groups.items;
    add_heading(section, "contract", 1);
    add_heading(section, "path", 1);
    add_heading(section, "code", 1);
    add_heading(section, "of all attempts", SHARE_CELLS);
    for (size_t i = 0; i < count; i++) {
        const struct group *group = groups[i];
        const char *const *parts = group->parts;
        add_row(section, TONE_PLAIN, parts[0]);
        add_text(section, *parts[1] ? TONE_PLAIN : TONE_QUIET, *parts[1] ? parts[1] : "(the reply)");
        add_text(section, TONE_PLAIN, *parts[3] ? arena_format(page->arena, "%s: %s", parts[2], parts[3]) : parts[2]);
        add_number(section, TONE_PLAIN, with_commas(page->arena, group->counts.attempts));
        add_number(section, TONE_PLAIN, percent_text(page->arena, rate_among(group->counts.attempts, stats->all)));
        /* Each is a small share, so the bars are drawn against the first. */
        add_bar(section, TONE_BAD, (double)group->counts.attempts / (double)groups[0]->counts.attempts);
    }
}

static void add_calls(struct section *section, enum tone tone, const char *label, uint64_t count, uint64_t total)
{
    if (!count)
        return;
    add_row(section, TONE_PLAIN, label);
    add_share(section, tone, count, total);
}

static void add_attempts_needed(struct page *page, const struct stats *stats)
{
    struct section *section = add_section(page, "Attempts needed", NULL);
    section->is_narrow = true;
    add_heading(section, "", 1);
    add_heading(section, "of the calls", SHARE_CELLS);
    for (size_t i = 1; i <= MOST_ATTEMPTS; i++)
        add_calls(section, i == 1 ? TONE_GOOD : TONE_PLAIN,
                  arena_format(page->arena, "%zu%s", i, i == MOST_ATTEMPTS ? " or more" : ""),
                  stats->calls_needing[i - 1], stats->calls);
    add_calls(section, TONE_WARNING, "fell back", stats->fallbacks, stats->calls);
    add_calls(section, TONE_BAD, "gave up", stats->calls_failed, stats->calls);
}

static const char *period_label(const struct stats *stats, int64_t start)
{
    return time_text(stats->arena, start, period_seconds(&stats->timeline) < DAY_SECONDS ? "%F %H:%M" : "%F");
}

/* A period with no attempts leaves a gap, but a clock that was never set must not squeeze all the rest. */
static void add_chart(struct page *page, const struct stats *stats, const char *title)
{
    const struct timeline *timeline = &stats->timeline;
    struct section *section = add_section(page, title, NULL);
    int64_t length = period_seconds(timeline);
    section->is_page_only = true;
    for (size_t i = 0; timeline->count > 1 && i < timeline->count; i++) {
        const struct bucket *bucket = &timeline->buckets[i];
        for (int64_t gap = 1; i && gap <= LONGEST_GAP && bucket[-1].start + gap * length < bucket->start; gap++)
            APPEND(page->arena, section->timeline, {.label = period_label(stats, bucket[-1].start + gap * length)});
        APPEND(page->arena, section->timeline,
               {period_label(stats, bucket->start), rate_among(bucket->counts.failed, bucket->counts),
                rate_among(bucket->counts.repaired, bucket->counts)});
    }
}

static void add_periods(struct page *page, const struct stats *stats, const char *title)
{
    const char *untimed = counted(page->arena, stats->untimed, "attempt has", "attempts have");
    struct section *section =
        add_section(page, title, stats->untimed ? arena_format(page->arena, "%s no time.", untimed) : NULL);
    add_rate_headings(section, "from (UTC)");
    for (size_t i = 0; i < stats->timeline.count; i++)
        add_rate_row(section, period_label(stats, stats->timeline.buckets[i].start), stats->timeline.buckets[i].counts);
}

static const char *describe_lines(const struct stats *stats)
{
    static const char *const kinds[LINE_KINDS] = {"", "from other loggers", "damaged", "in a newer format"};
    struct buffer text = {.arena = stats->arena};
    buffer_add(&text, counted(stats->arena, stats->lines[LINE_ATTEMPT], "line read", "lines read"));
    for (size_t kind = LINE_FOREIGN, shown = 0; kind < LINE_KINDS; kind++)
        if (stats->lines[kind])
            buffer_format(&text, "%s %s %s",
                          shown++ ? "," : "; passed over:", with_commas(stats->arena, stats->lines[kind]), kinds[kind]);
    return buffer_text(&text);
}

static void add_summary(struct page *page, const struct stats *stats)
{
    struct arena *arena = page->arena;
    struct rate failed = rate_among(stats->all.failed, stats->all);
    struct rate first_try = {.count = stats->calls_needing[0], .total = stats->calls};
    struct rate lost = {.count = stats->fallbacks + stats->calls_failed, .total = stats->calls};
    const char *repaired = percent_text(arena, rate_among(stats->all.repaired, stats->all));
    page->verdict = arena_format(arena, "%s of %s failed (%s), and %s of %s got no value from the model",
                                 percent_text(arena, failed), counted(arena, failed.total, "attempt", "attempts"),
                                 interval_text(arena, failed), with_commas(arena, lost.count),
                                 counted(arena, lost.total, "call", "calls"));
    page->caveat =
        arena_format(arena,
                     "%s of the attempts were accepted after a repair. Tokens: %s in, %s out. Ranges are "
                     "95%% intervals. Groups may differ in their traffic, so a gap does not show its cause.",
                     repaired, with_commas(arena, stats->input_tokens), with_commas(arena, stats->output_tokens));
    APPEND(arena, page->figures, {with_commas(arena, stats->calls), "calls", TONE_PLAIN});
    APPEND(arena, page->figures, {percent_text(arena, first_try), "valid at the first try", TONE_GOOD});
    APPEND(arena, page->figures, {percent_text(arena, lost), "got no value", lost.count ? TONE_BAD : TONE_PLAIN});
    APPEND(arena, page->figures,
           {percent_text(arena, failed), "of attempts failed", failed.count ? TONE_BAD : TONE_PLAIN});
    APPEND(arena, page->figures, {repaired, "of attempts repaired", TONE_PLAIN});
}

struct page stats_page(const struct stats *stats, text_array paths)
{
    struct arena *arena = stats->arena;
    struct page page = {.arena = arena};
    const char *period = period_name(&stats->timeline);
    page.title = arena_format(arena, "Failures in %s",
                              paths.count == 1 ? paths.items[0] : counted(arena, paths.count, "log", "logs"));
    APPEND(arena, page.facts, describe_lines(stats));
    page.verdict = "No attempts have been logged.";
    if (!stats->all.attempts)
        return page;
    add_summary(&page, stats);
    add_chart(&page, stats, arena_format(arena, "Over time, every %s (UTC)", period));
    add_rates(&page, "contract version", &stats->by[BY_CONTRACT], 2);
    add_rates(&page, "prompt version", &stats->by[BY_PROMPT], 2);
    add_rates(&page, "model", &stats->by[BY_MODEL], 1);
    add_errors(&page, stats);
    add_shares(&page, "Kinds of failure", "of the failures", TONE_BAD, &stats->by[BY_FAILURE], stats->all.failed);
    add_shares(&page, "Repairs", "of the repaired", TONE_PLAIN, &stats->by[BY_REPAIR], stats->all.repaired);
    add_attempts_needed(&page, stats);
    add_periods(&page, stats, arena_format(arena, "Every %s", period));
    return page;
}

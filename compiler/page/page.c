#include "compiler/page/page.h"

#include <inttypes.h>
#include <math.h>

struct section *add_section(struct page *page, const char *title, const char *note)
{
    struct section *section = NEW(page->arena, struct section);
    *section = (struct section){.arena = page->arena, .title = title, .note = note};
    APPEND(page->arena, page->sections, section);
    return section;
}

bool is_empty_section(const struct section *section)
{
    return !section->rows.count && !section->exhibits.count && !section->timeline.count;
}

void add_heading(struct section *section, const char *text, size_t span)
{
    APPEND(section->arena, section->headings, {text, span});
}

static void add_cell(struct section *section, struct cell cell)
{
    APPEND(section->arena, *section->rows.items[section->rows.count - 1], cell);
}

void add_row(struct section *section, enum tone tone, const char *label)
{
    APPEND(section->arena, section->rows, NEW(section->arena, row));
    add_text(section, tone, label);
}

void add_text(struct section *section, enum tone tone, const char *text)
{
    add_cell(section, (struct cell){.kind = CELL_TEXT, .tone = tone, .text = text});
}

void add_number(struct section *section, enum tone tone, const char *text)
{
    add_cell(section, (struct cell){.kind = CELL_NUMBER, .tone = tone, .text = text});
}

void add_bar(struct section *section, enum tone tone, double share)
{
    add_cell(section, (struct cell){.kind = CELL_BAR, .tone = tone, .text = "", .share = share});
}

void add_share(struct section *section, enum tone tone, uint64_t count, uint64_t total)
{
    struct rate rate = {.count = count, .total = total};
    add_number(section, TONE_PLAIN, with_commas(section->arena, count));
    add_number(section, TONE_PLAIN, percent_text(section->arena, rate));
    add_bar(section, tone, share_of(rate));
}

void add_rate(struct section *section, enum tone tone, struct rate rate)
{
    struct arena *arena = section->arena;
    add_number(section, TONE_PLAIN,
               arena_format(arena, "%s/%s", with_commas(arena, rate.count), with_commas(arena, rate.total)));
    add_number(section, rate.count ? TONE_PLAIN : tone, percent_text(arena, rate)); /* an empty bar has no colour */
    add_cell(section,
             (struct cell){CELL_BAR, tone, "", share_of(rate), rate.total ? interval_of(rate) : (struct interval){0}});
    add_text(section, TONE_QUIET, interval_text(arena, rate));
}

char *with_commas(struct arena *arena, uint64_t count)
{
    return count < 1000 ? arena_format(arena, "%" PRIu64, count)
                        : arena_format(arena, "%s,%03" PRIu64, with_commas(arena, count / 1000), count % 1000);
}

char *counted(struct arena *arena, uint64_t count, const char *one, const char *many)
{
    return arena_format(arena, "%s %s", with_commas(arena, count), count == 1 ? one : many);
}

/* A small sample cannot bear a decimal place. */
static int places_of(struct rate rate)
{
    return rate.total > 100;
}

char *percent_text(struct arena *arena, struct rate rate)
{
    double percent = 100 * share_of(rate);
    if (!rate.total)
        return arena_format(arena, "-");
    if (rate.count && percent < 0.1)
        return arena_format(arena, "<0.1%%");
    if (rate.count < rate.total && percent > 99.9)
        return arena_format(arena, ">99.9%%");
    return arena_format(arena, "%.*f%%", places_of(rate), percent);
}

char *interval_text(struct arena *arena, struct rate rate)
{
    struct interval interval = interval_of(rate);
    int places = places_of(rate);
    double steps = places ? 10 : 1;
    if (!rate.total)
        return arena_copy(arena, "", 0);
    /* Rounded outwards, so that it never claims more. */
    return arena_format(arena, "%.*f–%.*f%%", places, floor(100 * steps * interval.low) / steps, places,
                        ceil(100 * steps * interval.high) / steps);
}

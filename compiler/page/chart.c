#include "compiler/page/chart.h"

#include <math.h>

/* Rates are drawn above, and the number of attempts below. */
enum { LEFT = 56, WIDTH = 890, RATES_BASE = 190, RATES_HEIGHT = 156, VOLUME_BASE = 250, VOLUME_HEIGHT = 42 };
enum { GRID_STEPS = 4, MOST_LABELS = 7 };

/* The least round step whose grid holds every rate. */
static double grid_step(const struct section *section)
{
    static const double steps[] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25};
    double highest = 0;
    EACH (period, section->timeline)
        highest = fmax(highest, fmax(share_of(period->failed), share_of(period->repaired)));
    size_t i = 0;
    while (steps[i] * GRID_STEPS < highest)
        i++;
    return steps[i];
}

static double height_of(double share, double step)
{
    return RATES_BASE - RATES_HEIGHT * fmin(1, share / (step * GRID_STEPS));
}

static void view_period(struct arena *arena, struct view *view, const struct period *period, double step)
{
    struct interval interval = interval_of(period->failed);
    view_flag(view, "has_attempts", period->failed.total);
    view_format(view, "failed_y", "%.1f", height_of(share_of(period->failed), step));
    view_format(view, "repaired_y", "%.1f", height_of(share_of(period->repaired), step));
    view_format(view, "low_y", "%.1f", height_of(interval.low, step));
    view_format(view, "high_y", "%.1f", height_of(interval.high, step));
    view_text(view, "label", markup_text(arena, period->label));
    view_text(view, "attempts", with_commas(arena, period->failed.total));
    view_text(view, "failed", markup_text(arena, percent_text(arena, period->failed)));
    view_text(view, "repaired", markup_text(arena, percent_text(arena, period->repaired)));
}

void view_timeline(struct view *view, const struct section *section)
{
    size_t count = section->timeline.count, label_gap = (count + MOST_LABELS - 1) / MOST_LABELS;
    double step = grid_step(section), slot = (double)WIDTH / (double)count, busiest = 1;
    for (int i = 0; i <= GRID_STEPS; i++) {
        struct view *line = view_append(view, "grid");
        view_format(line, "y", "%.1f", height_of(i * step, step));
        view_format(line, "label", "%g%%", 100 * i * step);
    }
    EACH (period, section->timeline)
        busiest = fmax(busiest, (double)period->failed.total);
    view_text(view, "busiest", with_commas(section->arena, (uint64_t)busiest));
    for (size_t i = 0; i < count; i++) {
        const struct period *period = &section->timeline.items[i];
        struct view *item = view_append(view, "periods");
        double left = LEFT + slot * (double)i, volume = VOLUME_HEIGHT * (double)period->failed.total / busiest;
        view_period(section->arena, item, period, step);
        view_format(item, "x", "%.1f", left + slot / 2);
        view_format(item, "bar_x", "%.1f", left + slot / 10);
        view_format(item, "bar_width", "%.1f", slot * 8 / 10);
        view_format(item, "bar_y", "%.1f", VOLUME_BASE - volume);
        view_format(item, "bar_height", "%.1f", volume);
        view_flag(item, "is_labelled", i % label_gap == label_gap / 2);
        view_flag(item, "follows_gap", !i || !period[-1].failed.total);
    }
}

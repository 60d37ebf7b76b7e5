/* A page as views for templates/report/. Every text goes through markup_text or markup_bytes. */
#include <stdlib.h>

#include "compiler/emit/template.h"
#include "compiler/page/chart.h"

enum { CONTEXT_BYTES = 1200 };

static const char *const tones[] = {[TONE_PLAIN] = "plain",
                                    [TONE_GOOD] = "good",
                                    [TONE_BAD] = "bad",
                                    [TONE_WARNING] = "warning",
                                    [TONE_QUIET] = "quiet"};

static void view_cell(struct arena *arena, struct view *view, const struct cell *cell)
{
    static const char *const kinds[] = {[CELL_TEXT] = "text", [CELL_NUMBER] = "number", [CELL_BAR] = "bar"};
    view_text(view, "kind", kinds[cell->kind]);
    view_text(view, "tone", tones[cell->tone]);
    view_text(view, "text", markup_text(arena, cell->text));
    view_flag(view, "is_bar", cell->kind == CELL_BAR);
    if (cell->kind != CELL_BAR)
        return;
    view_format(view, "share", "%.1f", 100 * cell->share);
    view_flag(view, "has_interval", cell->interval.high > 0);
    view_format(view, "low", "%.1f", 100 * cell->interval.low);
    view_format(view, "width", "%.1f", 100 * (cell->interval.high - cell->interval.low));
}

static void view_table(struct view *view, const struct section *section)
{
    size_t index = 0;
    view_flag(view, "has_table", section->rows.count);
    if (!section->rows.count)
        return;
    EACH (heading, section->headings) {
        struct view *item = view_append(view, "headings");
        view_text(item, "text", markup_text(section->arena, heading->text));
        view_format(item, "span", "%zu", heading->span);
        view_flag(item, "is_number", heading->span == 1 && section->rows.items[0]->items[index].kind == CELL_NUMBER);
        index += heading->span;
    }
    EACH (cells, section->rows) {
        struct view *item = view_append(view, "rows");
        EACH (cell, **cells)
            view_cell(section->arena, view_append(item, "cells"), cell);
    }
}

static size_t character_start(const char *text, size_t offset)
{
    for (int i = 0; i < 3 && (text[offset] & 0xc0) == 0x80; i++)
        offset--;
    return offset;
}

/* Leaves out the middle of a long text. */
static char *abridged(struct arena *arena, const char *text, size_t length)
{
    if (length <= 3 * CONTEXT_BYTES)
        return markup_bytes(arena, text, length);
    size_t head = character_start(text, CONTEXT_BYTES), tail = character_start(text, length - CONTEXT_BYTES);
    return arena_format(arena, "%s [… %s bytes …] %s", markup_bytes(arena, text, head), with_commas(arena, tail - head),
                        markup_bytes(arena, text + tail, length - tail));
}

struct mark {
    size_t offset, length, number;
};

static int compare_marks(const void *left_mark, const void *right_mark)
{
    const struct mark *left = left_mark, *right = right_mark;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return left->number < right->number ? -1 : 1;
}

/* Cuts the reply into pieces: plain text, and then a marked part with its remark's number. */
static void view_reply(struct arena *arena, struct view *view, const struct exhibit *exhibit)
{
    struct mark *marks = NEW_ARRAY(arena, struct mark, exhibit->remarks.count);
    size_t count = 0, at = 0;
    EACH (remark, exhibit->remarks)
        if (remark->is_placed)
            marks[count++] = (struct mark){remark->offset, remark->length, (size_t)(remark - exhibit->remarks.items)};
    qsort(marks, count, sizeof *marks, compare_marks);
    view_flag(view, "pieces", false);
    for (const struct mark *mark = marks; mark != marks + count; mark++) {
        struct view *piece = view_append(view, "pieces");
        size_t start = mark->offset > at ? mark->offset : at, end = mark->offset + mark->length;
        view_text(piece, "plain", abridged(arena, exhibit->reply.text + at, start - at));
        at = end > start ? end : start;
        view_text(piece, "marked", abridged(arena, exhibit->reply.text + start, at - start));
        view_format(piece, "number", "%zu", mark->number + 1);
    }
    view_text(view, "rest", abridged(arena, exhibit->reply.text + at, exhibit->reply.length - at));
}

static void view_exhibit(struct arena *arena, struct view *view, const struct exhibit *exhibit)
{
    view_text(view, "title", markup_text(arena, exhibit->title));
    view_text(view, "tags", markup_text(arena, exhibit->tags));
    view_text(view, "state", markup_text(arena, exhibit->state));
    view_text(view, "tone", tones[exhibit->tone]);
    view_text(view, "input", exhibit->input ? abridged(arena, exhibit->input, strlen(exhibit->input)) : NULL);
    view_flag(view, "has_reply", exhibit->reply.length);
    if (exhibit->reply.length)
        view_reply(arena, view, exhibit);
    view_flag(view, "remarks", false);
    EACH (remark, exhibit->remarks) {
        struct view *item = view_append(view, "remarks");
        view_format(item, "number", "%td", remark - exhibit->remarks.items + 1);
        view_text(item, "label", markup_text(arena, remark->label));
        view_text(item, "path", *remark->path ? markup_text(arena, remark->path) : NULL);
        view_text(item, "message", markup_text(arena, remark->message));
    }
}

static void view_section(struct view *view, const struct section *section)
{
    struct arena *arena = section->arena;
    view_text(view, "title", markup_text(arena, section->title));
    view_text(view, "note", markup_text(arena, section->note));
    view_flag(view, "is_narrow", section->is_narrow);
    view_flag(view, "chart", false);
    if (section->timeline.count > 1)
        view_timeline(view_append(view, "chart"), section);
    view_table(view, section);
    view_flag(view, "exhibits", false);
    EACH (exhibit, section->exhibits)
        view_exhibit(arena, view_append(view, "exhibits"), *exhibit);
}

char *page_html(const struct page *page)
{
    struct arena *arena = page->arena;
    struct view *view = new_view(arena);
    view_text(view, "title", markup_text(arena, page->title));
    view_text(view, "verdict", markup_text(arena, page->verdict));
    view_text(view, "caveat", markup_text(arena, page->caveat));
    view_text(view, "tone", tones[page->tone]);
    view_text(view, "version", PV_VERSION);
    view_flag(view, "facts", false);
    EACH (fact, page->facts)
        view_text(view_append(view, "facts"), "text", markup_text(arena, *fact));
    view_flag(view, "figures", false);
    EACH (figure, page->figures) {
        struct view *item = view_append(view, "figures");
        view_text(item, "value", markup_text(arena, figure->value));
        view_text(item, "label", markup_text(arena, figure->label));
        view_text(item, "tone", tones[figure->tone]);
    }
    view_flag(view, "sections", false);
    EACH (section, page->sections)
        if (!is_empty_section(*section))
            view_section(view_append(view, "sections"), *section);
    return render("report/page.html", view);
}

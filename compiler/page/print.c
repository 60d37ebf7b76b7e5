/* A page on a terminal. */
#include "compiler/base/terminal.h"
#include "compiler/page/page.h"

enum { BAR_WIDTH = 10, MOST_EXHIBITS = 20, MOST_REMARKS = 5, NOTE_WIDTH = 100 };

static const enum style styles[] = {[TONE_PLAIN] = STYLE_PLAIN,
                                    [TONE_GOOD] = STYLE_GOOD,
                                    [TONE_BAD] = STYLE_BAD,
                                    [TONE_WARNING] = STYLE_WARNING,
                                    [TONE_QUIET] = STYLE_PLAIN};

static void print_line(FILE *stream, enum style style, const char *text)
{
    print_styled(stream, style, text);
    fputc('\n', stream);
}

static void print_wrapped(FILE *stream, const char *indent, const char *text)
{
    while (text && *text) {
        size_t length = strcspn(text, " ");
        for (size_t next; text[length] && (next = length + 1 + strcspn(text + length + 1, " ")) <= NOTE_WIDTH;)
            length = next;
        fputs(indent, stream);
        print_safely(stream, text, length);
        fputc('\n', stream);
        text += length + (text[length] != '\0');
    }
}

static const char *bar_text(struct arena *arena, double share)
{
    static const char *const blocks[] = {"·", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    struct buffer bar = {.arena = arena};
    size_t eighths = (size_t)(share * BAR_WIDTH * 8);
    eighths += share > 0 && !eighths;
    for (size_t i = 0; i < BAR_WIDTH; i++) {
        size_t filled = eighths < 8 ? eighths : 8;
        buffer_add(&bar, blocks[filled]);
        eighths -= filled;
    }
    return buffer_text(&bar);
}

static size_t cell_width(const struct cell *cell)
{
    return cell->kind == CELL_BAR ? BAR_WIDTH : text_width(cell->text);
}

/* Where each column starts and ends. Cells under one heading stand closer together. */
struct column {
    size_t start, end;
};

static struct column *lay_out(const struct section *section)
{
    struct column *columns = NEW_ARRAY(section->arena, struct column, section->rows.items[0]->count);
    size_t index = 0, at = 0;
    EACH (heading, section->headings) {
        size_t start = at += 2;
        for (size_t i = 0; i < heading->span; i++, index++) {
            size_t width = 0;
            EACH (cells, section->rows)
                if (cell_width(&(*cells)->items[index]) > width)
                    width = cell_width(&(*cells)->items[index]);
            columns[index].start = at + (i > 0);
            columns[index].end = at = columns[index].start + width;
        }
        if (at < start + text_width(heading->text))
            columns[index - 1].end = at = start + text_width(heading->text);
        at += heading->span > 1;
    }
    return columns;
}

/* `*at` is where the line has got to. Nothing is padded at its end. */
static void print_in_column(FILE *stream, size_t *at, struct column column, bool to_right, enum style style,
                            const char *text)
{
    if (!*text)
        return;
    size_t width = text_width(text), start = to_right ? column.end - width : column.start;
    fprintf(stream, "%*s", (int)(start - *at), "");
    print_styled(stream, style, text);
    *at = start + width;
}

static void print_table(FILE *stream, const struct section *section)
{
    const struct column *columns = lay_out(section);
    size_t index = 0, at = 0;
    EACH (heading, section->headings) {
        bool to_right = heading->span == 1 && section->rows.items[0]->items[index].kind == CELL_NUMBER;
        print_in_column(stream, &at, columns[index], to_right, STYLE_NOTE, heading->text);
        index += heading->span;
    }
    fputs(at ? "\n" : "", stream);
    EACH (cells, section->rows) {
        at = 0;
        EACH (cell, **cells)
            print_in_column(stream, &at, columns[cell - (*cells)->items], cell->kind == CELL_NUMBER, styles[cell->tone],
                            cell->kind == CELL_BAR ? bar_text(section->arena, cell->share) : cell->text);
        fputc('\n', stream);
    }
}

static void print_remark(FILE *stream, struct arena *arena, const struct exhibit *exhibit, const struct remark *remark)
{
    struct pv_string reply = exhibit->reply;
    fputs("    ", stream);
    print_styled(stream, styles[exhibit->tone], arena_format(arena, "%s: ", remark->label));
    if (*remark->path)
        print_styled(stream, STYLE_BOLD, arena_format(arena, "%s: ", remark->path));
    print_line(stream, STYLE_PLAIN, remark->message);
    if (reply.text && remark->is_placed)
        print_excerpt(stream, reply.text, reply.length, remark->offset,
                      position_after((struct position){1, 1}, reply.text, remark->offset).line, remark->length);
}

static void print_exhibit(FILE *stream, struct arena *arena, const struct exhibit *exhibit)
{
    fputs("  ", stream);
    print_styled(stream, STYLE_BOLD, exhibit->title);
    print_styled(stream, STYLE_PLAIN, arena_format(arena, " (%s): ", exhibit->tags));
    print_line(stream, styles[exhibit->tone], exhibit->state);
    for (size_t i = 0; i < exhibit->remarks.count && i < MOST_REMARKS; i++)
        print_remark(stream, arena, exhibit, &exhibit->remarks.items[i]);
    if (exhibit->remarks.count > MOST_REMARKS)
        fprintf(stream, "    and %zu more\n", exhibit->remarks.count - MOST_REMARKS);
}

static void print_section(FILE *stream, const struct section *section)
{
    fputc('\n', stream);
    print_line(stream, STYLE_BOLD, section->title);
    if (section->rows.count)
        print_table(stream, section);
    for (size_t i = 0; i < section->exhibits.count && i < MOST_EXHIBITS; i++)
        print_exhibit(stream, section->arena, section->exhibits.items[i]);
    if (section->exhibits.count > MOST_EXHIBITS)
        fprintf(stream, "  and %zu more, which --html and --json list\n", section->exhibits.count - MOST_EXHIBITS);
    print_wrapped(stream, "  ", section->note);
}

void print_page(FILE *stream, const struct page *page)
{
    print_line(stream, STYLE_BOLD, page->title);
    EACH (fact, page->facts)
        print_line(stream, STYLE_PLAIN, *fact);
    EACH (section, page->sections)
        if (!is_empty_section(*section) && !(*section)->is_page_only)
            print_section(stream, *section);
    fputc('\n', stream);
    print_line(stream, page->tone ? styles[page->tone] : STYLE_BOLD, page->verdict);
    print_wrapped(stream, "", page->caveat);
}

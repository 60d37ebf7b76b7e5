/* A report as plain data, which is then shown on a terminal or as one HTML page. All its text may be users' text. */
#ifndef PAGE_PAGE_H
#define PAGE_PAGE_H

#include <stdio.h>

#include "compiler/base/buffer.h"
#include "compiler/page/rate.h"
#include "runtime/proviso.h"

enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_WARNING, TONE_QUIET };

enum cell_kind { CELL_TEXT, CELL_NUMBER, CELL_BAR };

struct cell {
    enum cell_kind kind;
    enum tone tone;
    const char *text;
    double share;             /* of a bar, from 0 to 1 */
    struct interval interval; /* of a bar; all zeros if it has none */
};

typedef ARRAY(struct cell) row;

struct heading {
    const char *text;
    size_t span; /* in cells */
};

/* Something to say about a reply. */
struct remark {
    const char *label, *path, *message;
    bool is_placed;
    size_t offset, length; /* of the part of the reply that it is about */
};

typedef ARRAY(struct remark) remark_array;

/* One reply, and what is wrong with it. */
struct exhibit {
    const char *title, *tags, *state;
    enum tone tone;
    const char *input;      /* NULL if it is not to be shown */
    struct pv_string reply; /* likewise; any bytes */
    remark_array remarks;
};

struct period {
    const char *label;
    struct rate failed, repaired;
};

struct section {
    struct arena *arena;
    const char *title, *note;
    bool is_narrow;    /* may stand beside another */
    bool is_page_only; /* too long for a terminal */
    ARRAY(struct period) timeline;
    ARRAY(struct heading) headings;
    ARRAY(row *) rows;
    ARRAY(struct exhibit *) exhibits;
};

struct figure {
    const char *value, *label;
    enum tone tone;
};

/* Start one as `{.arena = arena}`. */
struct page {
    struct arena *arena;
    const char *title;
    text_array facts; /* where the data came from */
    const char *verdict, *caveat;
    enum tone tone;
    ARRAY(struct figure) figures; /* only the HTML has them, so they add no fact */
    ARRAY(struct section *) sections;
};

/* A section that stays empty is not shown. */
struct section *add_section(struct page *page, const char *title, const char *note) __attribute__((returns_nonnull));
bool is_empty_section(const struct section *section);

void add_heading(struct section *section, const char *text, size_t span);

/* Starts a row. The functions after it add to the last row. */
void add_row(struct section *section, enum tone tone, const char *label);
void add_text(struct section *section, enum tone tone, const char *text);
void add_number(struct section *section, enum tone tone, const char *text);
void add_bar(struct section *section, enum tone tone, double share);

enum { SHARE_CELLS = 3, RATE_CELLS = 4 };

/* A count, its percentage of a total, and a bar. */
void add_share(struct section *section, enum tone tone, uint64_t count, uint64_t total);

/* A count of a total, its percentage, a bar and its interval. */
void add_rate(struct section *section, enum tone tone, struct rate rate);

/* Such as "1,204", "3 cases" and "99.5%". Only none is 0%, and only all is 100%. */
char *with_commas(struct arena *arena, uint64_t count);
char *counted(struct arena *arena, uint64_t count, const char *one, const char *many);
char *percent_text(struct arena *arena, struct rate rate);
char *interval_text(struct arena *arena, struct rate rate);

void print_page(FILE *stream, const struct page *page);
char *page_html(const struct page *page);

/* Text that stays text in HTML or XML, between tags or in an attribute. */
char *markup_text(struct arena *arena, const char *text);
char *markup_bytes(struct arena *arena, const char *text, size_t length);

#endif

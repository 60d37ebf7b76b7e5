/* The geometry of templates/report/timeline.svg. */
#ifndef PAGE_CHART_H
#define PAGE_CHART_H

#include "compiler/emit/template.h"
#include "compiler/page/page.h"

void view_timeline(struct view *view, const struct section *section);

#endif

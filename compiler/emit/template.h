/* Logic-less templates, from templates/.
 *
 *   {{name}}                     the text; its later lines get the indentation of the line that the tag is on
 *   {{#name}}...{{/name}}        once for each view in a list, or once for a text or a flag that is set
 *   {{^name}}...{{/name}}        once if the list is empty, the text NULL or the flag clear
 *   {{>file}}                    another template
 *
 * A name is looked up in the innermost view first. A line that holds only a section's tag leaves no trace. */
#ifndef EMIT_TEMPLATE_H
#define EMIT_TEMPLATE_H

#include "compiler/base/buffer.h"

struct view;

struct view *new_view(struct arena *arena) __attribute__((returns_nonnull));

/* `text` may be NULL. Setting a name again replaces it. */
void view_text(struct view *view, const char *name, const char *text);
void view_format(struct view *view, const char *name, const char *format, ...) PRINTF_LIKE(3);
void view_flag(struct view *view, const char *name, bool flag);

/* Adds a view to a list. A list that may stay empty is first declared with view_flag. */
struct view *view_append(struct view *view, const char *name) __attribute__((returns_nonnull));

/* A list of views that each hold one `text`. */
void view_texts(struct view *view, const char *name, text_array texts);

/* An unknown name or file is a fault in Proviso, and ends the program. */
char *render(const char *file, const struct view *view);

/* The same without the last line break, for text that goes into another template. */
char *render_part(const char *file, const struct view *view);

/* A file that the build embedded: any of templates/, or `proviso.h` or `proviso.c`. */
const char *embedded_file(const char *name);

struct embedded_file {
    const char *name;
    const unsigned char *text;
};

extern const struct embedded_file embedded_files[]; /* the last has no name */

#endif

/* Users' text and numbers, spelt so that a C compiler reads them back unchanged. */
#ifndef BASE_C_TEXT_H
#define BASE_C_TEXT_H

#include "compiler/base/buffer.h"

enum { C_LINE_WIDTH = 120 };

/* A string literal, with its quotes. */
char *c_string(struct arena *arena, const char *text, size_t length);

/* One line of text that cannot end or nest a comment. */
char *c_comment_text(struct arena *arena, const char *text);

/* A whole comment that fits the line when indented by `indent`; NULL if the text is NULL or blank. */
char *c_comment(struct arena *arena, const char *text, size_t indent);

char *c_integer(struct arena *arena, int64_t value);
char *c_natural(struct arena *arena, uint64_t value);

/* A finite double or float, by its size and bits. */
char *c_real(struct arena *arena, uint64_t bits, size_t size);

/* Breaks each line that would be too wide when indented by `indent`, after a comma outside any literal. */
char *c_wrapped(struct arena *arena, const char *code, size_t indent);

/* Joins items with commas, filling lines of at most `width` columns. */
char *c_filled(struct arena *arena, text_array items, size_t width);

#endif

/* Text for people: colour, and users' text made harmless. */
#ifndef BASE_TERMINAL_H
#define BASE_TERMINAL_H

#include <stdio.h>

#include "compiler/base/arena.h"

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_BAD, STYLE_WARNING, STYLE_GOOD, STYLE_NOTE };

bool is_terminal(FILE *stream);

/* Prints in a style, if the stream is a terminal and NO_COLOR is not set. */
void print_styled(FILE *stream, enum style style, const char *text);

/* Prints one line's worth of text with control characters and invalid bytes replaced. Returns its width in columns. */
size_t print_safely(FILE *stream, const char *text, size_t length);

/* The columns that print_safely would fill. */
size_t text_width(const char *text);

/* Prints the line that holds text[offset], or the part of it that is near, and under it marks `width` characters. */
void print_excerpt(FILE *stream, const char *text, size_t length, size_t offset, size_t line_number, size_t width);

struct position {
    size_t line, column; /* from 1; the column counts characters */
};

/* The position after `length` more bytes. */
struct position position_after(struct position start, const char *text, size_t length);

#endif

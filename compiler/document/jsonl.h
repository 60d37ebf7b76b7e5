/* Files with one JSON value a line, read a line at a time. */
#ifndef DOCUMENT_JSONL_H
#define DOCUMENT_JSONL_H

#include "compiler/base/files.h"
#include "runtime/text/lexer.h"

/* Start one as `{.file = file}`. */
struct line_reader {
    FILE *file;
    char *line; /* without a byte order mark or its line break */
    size_t length;
    size_t number;     /* from 1 */
    size_t bytes_read; /* in all */
    char *memory;
    size_t capacity;
};

/* Moves to the next line that is not blank. At the end or a read error it gives false, and frees the line. */
bool next_line(struct line_reader *reader);

/* Stops before the end. */
void abandon_lines(struct line_reader *reader);

/* Decodes, in place, a line that is a JSON string or an object with a string `reply`. Bytes that are not UTF-8 are
 * kept, and a lone surrogate becomes one, for the decoder to judge. Returns NULL, or what is wrong with the line. */
const char *reply_of_line(char *line, size_t length, struct pv_string *reply);

/* Decodes the string at the lexer's cursor in the same way, to `to`: the same place, an earlier one, or other memory.
 */
bool decode_leniently(struct pv_lexer *lexer, char *to, struct pv_string *reply);

#endif

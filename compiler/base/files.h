/* Files. Each function that fails leaves the cause in errno. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <stdio.h>

#include "compiler/base/buffer.h"

/* `-` is standard input. */
FILE *open_input(const char *path);
void close_input(FILE *file);

/* What messages call the path. */
const char *input_name(const char *path);

/* Adds the file's bytes to `text`, but no more than `limit` + 1, so that the caller can tell that it is too long. */
bool read_file(const char *path, size_t limit, struct buffer *text);

/* The length of the UTF-8 byte order mark that the text starts with, or 0. */
size_t bom_length(const char *text, size_t length);

struct output {
    const char *path;
    const char *text;
    size_t length;
};

typedef ARRAY(struct output) output_array;

/* Writes every file beside its place, making folders as needed, and only then renames them all. Links are followed.
 * Returns NULL, or the path that failed. */
const char *write_files(struct arena *arena, output_array outputs);

/* The path's folder, with its last slash; empty if it has none. */
char *folder_of(struct arena *arena, const char *path);
const char *file_name_of(const char *path);

#endif

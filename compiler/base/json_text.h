/* Compact JSON, made fit to be shown. */
#ifndef BASE_JSON_TEXT_H
#define BASE_JSON_TEXT_H

#include "compiler/base/buffer.h"

/* The same value, with the characters that a terminal would obey or hide written as escapes. */
char *visible_json(struct arena *arena, const char *json);

/* That again, with a line for each member, and for each item unless the list holds only scalars. */
char *indented_json(struct arena *arena, const char *json);

/* Text as a JSON string, with its quotes. */
char *json_string(struct arena *arena, const char *text);

#endif

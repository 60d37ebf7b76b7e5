/* Errors in words. Nothing here is linked unless a program asks for a message. */
#ifndef PV_REPORT_H
#define PV_REPORT_H

#include "runtime/base/sink.h"
#include "runtime/engine/tables.h"

void pv_put_message(struct pv_sink *sink, const struct pv_error *error);

/* Control and direction characters, and PV_INVALID. */
bool pv_is_invisible(int32_t c);

/* Writes text so that it is safe on a terminal and in a prompt: one line, with no control or direction characters,
 * and with quotes and backslashes escaped. */
void pv_put_escaped(struct pv_sink *sink, const char *text, size_t length);

/* How many edits turn one name into the other, ignoring ASCII case; SIZE_MAX if they are not alike. */
size_t pv_likeness(const char *given, size_t given_length, const char *known, size_t known_length);

#endif

/* The cases, which test_verdicts.py writes as C. */
#ifndef LANGUAGE_VERDICTS_H
#define LANGUAGE_VERDICTS_H

#include <string.h>

#include "proviso.h"

enum { MOST_ERRORS = 16, MOST_JSON = 1024 };

/* Parses into a value of the contract's own type, and writes that as JSON. */
typedef enum pv_status judge(struct pv_context *context, const char *tool, const char *text, char *json);

struct reply {
    judge *judge;
    size_t (*memory)(size_t length);
    const char *tool, *text;
    bool strict;
};

extern const struct reply replies[]; /* the last has no judge */

#endif

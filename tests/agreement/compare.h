/* Holds a decoder that has a fast path against one that has none. Every buffer has its exact size, for the sanitizers.
 */
#ifndef AGREEMENT_COMPARE_H
#define AGREEMENT_COMPARE_H

#define PROVISO_INTERNALS
#include "proviso.h"

enum { ERRORS = 64 };

/* A generated decoder, with its struct's type hidden. */
struct subject {
    enum pv_status (*parse)(struct pv_context *context, const char *text, size_t length, void *out);
    size_t (*write)(const void *value, char *buffer, size_t size);
    size_t (*memory)(size_t length);
    size_t size;
    const struct pv_contract *contract; /* may be NULL */
};

#define DEFINE_SUBJECT(name, root, contract)                                                                   \
    static enum pv_status parse_##name(struct pv_context *context, const char *text, size_t length, void *out) \
    {                                                                                                          \
        return name##_parse(context, text, length, out);                                                       \
    }                                                                                                          \
    static size_t write_##name(const void *value, char *buffer, size_t size)                                   \
    {                                                                                                          \
        return name##_write(value, buffer, size);                                                              \
    }                                                                                                          \
    const struct subject subject_##name = {parse_##name, write_##name, name##_memory, sizeof(root), contract}

struct outcome {
    struct pv_report report;
    struct pv_error errors[ERRORS];
    char *json; /* the caller frees it; NULL if there is no value */
};

/* Is named in a failure, and varies the memory's alignment and which replies get the slower checks. */
extern size_t record_number;

/* Aborts if the two differ, if writing and parsing the value changes it, or if too little memory gives anything but
 * `no_memory`. */
void compare(const struct subject *fast, const struct subject *engine, bool strict, struct pv_string reply,
             struct outcome *with);

void require(bool holds, const char *what);
char *allocate(size_t size);

#endif

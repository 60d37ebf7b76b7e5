/* The C API, as a program sees it through generated code. Each file adds a group of tests. */
#ifndef API_API_H
#define API_API_H

#include <string.h>

#include "order.pv.h"
#include "tests/support/cmocka_all.h"

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

enum { MOST_ERRORS = 16, TEXT_SIZE = 2048, UNTOUCHED = 0x5a };

struct parse {
    struct pv_context context;
    struct pv_error errors[MOST_ERRORS];
    struct order order;
    char memory[TEXT_SIZE];
};

/* Makes the context ready, and fills all else with UNTOUCHED. */
void prepare(struct parse *parse);

/* The decoder gets a copy with no terminator, which is spoilt on return. */
enum pv_status parse_order(struct parse *parse, const char *reply);

bool is_filled(const void *memory, size_t size, int byte);

/* At every size: the whole length is returned, all whole characters that fit are kept, and nothing lies past them. */
void assert_writes_like_snprintf(size_t (*write)(const void *, char *, size_t), const void *subject, const char *whole);

int test_errors(void);
int test_feedback(void);
int test_statuses(void);
int test_writer(void);

#endif

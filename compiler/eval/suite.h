/* An evaluation set: inputs for a model, and what its answers should hold. */
#ifndef EVAL_SUITE_H
#define EVAL_SUITE_H

#include "compiler/document/settings.h"
#include "compiler/eval/target.h"
#include "compiler/expr/expr.h"
#include "compiler/pipeline/pipeline.h"

enum case_kind {
    CASE_NORMAL,
    CASE_MISSING,
    CASE_AMBIGUOUS,
    CASE_ADVERSARIAL,
    CASE_LONG,
    CASE_MULTILINGUAL,
    CASE_KINDS
};
enum risk { RISK_HIGH, RISK_MEDIUM, RISK_LOW, RISKS };

extern const char *const case_kind_names[CASE_KINDS], *const risk_names[RISKS];

enum test {
    TEST_EQUALS,
    TEST_ONE_OF,
    TEST_MIN,
    TEST_MAX,
    TEST_ABSENT,
    TEST_QUOTED,
    TEST_REVIEW,
    TEST_EXPR, /* this and the next are keys of a case, and the ones before are keys under a path */
    TEST_STATUS,
    TESTS
};

extern const char *const test_names[TESTS];

struct expectation {
    enum test test;
    struct target target;
    const struct node *operand;
    const struct expression *expression;
    bool is_optional; /* it holds where there is no value */
};

typedef ARRAY(struct expectation) expectation_array;

struct eval_case {
    const char *id, *input, *input_digest;
    struct span span;
    enum case_kind kind;
    enum risk risk;
    uint32_t statuses; /* a bit for each enum pv_status that passes */
    expectation_array expectations;
};

struct suite {
    const char *path, *prompt, *prompt_version; /* the last two may be NULL */
    const char *prompt_digest, *contract_digest;
    struct compilation *compilation;
    expectation_array expectations; /* of every case */
    ARRAY(struct eval_case *) cases;
    struct map by_id;
};

/* Reads a suite and compiles its contract. NULL after reporting their mistakes. */
struct suite *load_suite(struct diagnostics *diags, const char *path);

/* The same for a document that is already read and a contract that is already compiled, which may be NULL. */
struct suite *suite_of_document(struct diagnostics *diags, const struct node *document,
                                struct compilation *compilation);

/* Reads the keys `expect`, `expr` and `review`. */
expectation_array load_expectations(struct settings *settings, struct compilation *compilation);

/* The names of the kinds that no case has. */
text_array lacking_kinds(struct arena *arena, const struct suite *suite);

/* Gives false if no status has that name. */
bool status_named(const char *name, enum pv_status *status);

/* The first 16 hexadecimal digits of its SHA-256. */
char *short_digest(struct arena *arena, const char *text);

#endif

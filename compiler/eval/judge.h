/* Holds one answer against the contract and a case's expectations. */
#ifndef EVAL_JUDGE_H
#define EVAL_JUDGE_H

#include "compiler/eval/recording.h"
#include "compiler/page/page.h"
#include "compiler/tables/decoder.h"

/* In the order that an answer must pass them. */
enum layer { LAYER_REPLY, LAYER_FORMAT, LAYER_SCHEMA, LAYER_RULES, LAYER_EXPECTATIONS, LAYERS };

extern const char *const layer_names[LAYERS];

struct trial {
    const struct take *take; /* NULL if the case has no reply */
    enum pv_status status;
    enum layer reached;  /* the first that it failed, or LAYERS */
    const char *failure; /* a status, "expectation" or "no_reply"; NULL if it passed */
    const char *value;   /* as JSON; NULL if there is none, or the contract has a sensitive part */
    remark_array faults, questions;
};

/* One thread at a time may use it. */
struct judge {
    struct arena *arena; /* holds the trials */
    const struct suite *suite;
    struct decoder decoder;
    bool strict; /* these two are the command line's, and add to what a take says */
    const char *reasoning_end;
};

/* A take of a baseline is judged as it was then, if the contract has changed since. `take` may be NULL. */
struct trial judge_take(struct judge *judge, const struct eval_case *asked, const struct take *take, bool is_baseline);

/* Decodes the take's reply with the take's options. */
enum pv_status decode_take(struct judge *judge, const struct take *take);

/* Adds to the trial's faults and questions, from the value that the decoder holds. */
void test_expectations(struct judge *judge, const struct eval_case *asked, struct trial *trial);

/* Places a remark on the token at an offset of the reply, or on the value at a path if that can be found. */
void place_at_offset(struct remark *remark, struct pv_string reply, size_t offset);
void place_at_value(struct remark *remark, struct pv_string reply, struct selected value);

bool is_true(const struct node *boolean);
long double number_of(const struct node *number);

#endif

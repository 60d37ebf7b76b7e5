/* A whole run, judged, and set beside a baseline if there is one. */
#ifndef EVAL_RESULTS_H
#define EVAL_RESULTS_H

#include "compiler/eval/judge.h"

struct case_run {
    ARRAY(struct trial) trials; /* none, in a baseline that does not have the case */
    size_t passed;
};

/* In the order of the reports. */
enum change { CHANGE_WORSE, CHANGE_NEW, CHANGE_BETTER, CHANGE_NONE, CHANGES };

extern const char *const change_names[CHANGES];

struct case_result {
    const struct eval_case *asked;
    struct case_run now, before;
    enum change change;
    bool fails;        /* in some trial */
    bool blocks;       /* it fails and there is no baseline, or it got worse, or it is new and fails */
    bool needs_review; /* and does not fail */
};

struct failure_count {
    const char *name;
    uint64_t now, before;
};

struct run {
    const struct recording *recording; /* NULL for a baseline that was not given */
    text_array models, prompt_versions, versions;
    struct rate layers[LAYERS], first_try, kinds[CASE_KINDS];
    uint64_t attempts, input_tokens, output_tokens, replies, replies_with_tokens;
};

struct results {
    struct arena *arena;
    const struct suite *suite;
    struct run now, before;
    ARRAY(struct case_result) cases;           /* in the suite's order */
    ARRAY(const struct case_result *) by_risk; /* the same, highest risk first */
    ARRAY(struct failure_count) failures;
    size_t changes[CHANGES], failing, blocking, reviews;
    double chance; /* that as many more cases would go one way than the other, if nothing had changed */
};

/* Each case is judged `repeats` times or, if that is 0, as often as it was recorded. `baseline` may be NULL. */
struct results judge_run(struct judge *judge, const struct recording *recording, uint32_t repeats,
                         const struct recording *baseline);

struct rate rate_of_case(const struct case_run *run);

/* Such as "fails", or "worse: 3/3 passed before, 1/3 now". */
const char *describe_case(struct arena *arena, const struct case_result *result);

struct page results_page(const struct results *results);
char *results_json(const struct results *results);
char *results_junit(const struct results *results);

#endif

#include "compiler/eval/results.h"

const char *const change_names[CHANGES] = {"worse", "new", "better", "same"};

struct rate rate_of_case(const struct case_run *run)
{
    return (struct rate){.count = run->passed, .total = run->trials.count};
}

static void add_trial(struct arena *arena, struct case_run *run, struct trial trial)
{
    APPEND(arena, run->trials, trial);
    run->passed += !trial.failure;
}

static struct case_run judge_case(struct judge *judge, const struct eval_case *asked, take_array takes, size_t repeats)
{
    struct case_run run = {0};
    for (size_t i = 0; i < (repeats ? repeats : takes.count); i++) {
        const struct take *take = i < takes.count ? takes.items[i] : NULL;
        if (take || repeats)
            add_trial(judge->arena, &run, judge_take(judge, asked, take, false));
    }
    if (!run.trials.count)
        add_trial(judge->arena, &run, judge_take(judge, asked, NULL, false));
    return run;
}

/* A reply that never came says nothing of the model, and must not excuse a failure now. */
static struct case_run judge_baseline(struct judge *judge, const struct eval_case *asked, take_array takes)
{
    struct case_run run = {0};
    EACH (take, takes) {
        struct trial trial = judge_take(judge, asked, *take, true);
        if (trial.take && trial.status != PV_TRANSPORT && trial.status != PV_CANCELLED)
            add_trial(judge->arena, &run, trial);
    }
    return run;
}

static enum change change_of(const struct case_result *result)
{
    size_t now = result->now.passed * result->before.trials.count;
    size_t before = result->before.passed * result->now.trials.count;
    return !result->before.trials.count ? CHANGE_NEW
           : now < before               ? CHANGE_WORSE
           : now > before               ? CHANGE_BETTER
                                        : CHANGE_NONE;
}

static void note_text(struct arena *arena, text_array *texts, const char *text)
{
    EACH (known, *texts)
        if (text && strcmp(*known, text) == 0)
            return;
    if (text)
        APPEND(arena, *texts, text);
}

static struct failure_count *failure_named(struct results *results, const char *name)
{
    EACH (failure, results->failures)
        if (strcmp(failure->name, name) == 0)
            return failure;
    APPEND(results->arena, results->failures, {.name = name});
    return &results->failures.items[results->failures.count - 1];
}

/* Repeats of one case are much alike, so a case is one observation however often it is asked. */
static void count_in(struct rate *rate, bool counts, bool is_first_of_case)
{
    rate->count += counts;
    rate->total++;
    rate->sample += is_first_of_case;
}

static void count_take(struct arena *arena, struct run *run, const struct take *take)
{
    note_text(arena, &run->models, take->model);
    note_text(arena, &run->prompt_versions, take->prompt_version);
    note_text(arena, &run->versions, take->version);
    run->replies++;
    run->replies_with_tokens += take->input_tokens || take->output_tokens;
    run->attempts += take->attempts ? take->attempts : 1;
    run->input_tokens += take->input_tokens;
    run->output_tokens += take->output_tokens;
}

static void count_case(struct results *results, struct run *run, enum case_kind kind, const struct case_run *trials)
{
    EACH (trial, trials->trials) {
        bool is_first = trial == trials->trials.items;
        for (enum layer layer = 0; layer < LAYERS; layer++)
            count_in(&run->layers[layer], trial->reached > layer, is_first);
        count_in(&run->first_try, trial->reached > LAYER_RULES && trial->take->attempts <= 1, is_first);
        count_in(&run->kinds[kind], !trial->failure, is_first);
        if (trial->take)
            count_take(results->arena, run, trial->take);
        if (trial->failure) {
            struct failure_count *failure = failure_named(results, trial->failure);
            ++*(run == &results->now ? &failure->now : &failure->before);
        }
    }
}

static void add_result(struct results *results, struct case_result result)
{
    result.change = results->before.recording ? change_of(&result) : CHANGE_NONE;
    result.fails = result.now.passed < result.now.trials.count;
    result.blocks = result.fails && (!results->before.recording || result.change <= CHANGE_NEW);
    EACH (trial, result.now.trials)
        result.needs_review |= !result.fails && trial->questions.count;
    results->changes[result.change]++;
    results->failing += result.fails;
    results->blocking += result.blocks;
    results->reviews += result.needs_review;
    count_case(results, &results->now, result.asked->kind, &result.now);
    count_case(results, &results->before, result.asked->kind, &result.before);
    APPEND(results->arena, results->cases, result);
}

struct results judge_run(struct judge *judge, const struct recording *recording, uint32_t repeats,
                         const struct recording *baseline)
{
    struct results results = {
        .arena = judge->arena, .suite = judge->suite, .now.recording = recording, .before.recording = baseline};
    EACH (asked, judge->suite->cases) {
        struct case_result result = {.asked = *asked};
        result.now = judge_case(judge, *asked, takes_of(recording, (*asked)->id), repeats);
        if (baseline)
            result.before = judge_baseline(judge, *asked, takes_of(baseline, (*asked)->id));
        add_result(&results, result);
    }
    for (enum risk risk = 0; risk < RISKS; risk++)
        EACH (result, results.cases)
            if (result->asked->risk == risk)
                APPEND(results.arena, results.by_risk, result);
    results.chance = sign_test(results.changes[CHANGE_WORSE], results.changes[CHANGE_BETTER]);
    return results;
}

const char *describe_case(struct arena *arena, const struct case_result *result)
{
    const struct case_run *now = &result->now, *before = &result->before;
    const char *state = !result->fails                                          ? "passes"
                        : result->change == CHANGE_NONE && before->trials.count ? "still fails"
                                                                                : "fails";
    if (result->change == CHANGE_WORSE || result->change == CHANGE_BETTER)
        return arena_format(arena, "%s: %zu/%zu passed before, %zu/%zu now", change_names[result->change],
                            before->passed, before->trials.count, now->passed, now->trials.count);
    if (result->fails && now->trials.count > 1)
        state = arena_format(arena, "%s %zu of %zu", state, now->trials.count - now->passed, now->trials.count);
    return arena_format(arena, "%s%s", result->change == CHANGE_NEW ? "new, and " : "", state);
}

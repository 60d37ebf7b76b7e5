/* Changes random contracts at random, and holds each verdict of the diff against the engine.
 *
 * Usage: test_diff_property PAIRS [FIRST_SEED] */
#include <stdlib.h>
#include <unistd.h>

#include "compiler/base/files.h"
#include "compiler/diff/diff.h"
#include "compiler/example/example.h"
#include "tests/support/cmocka_all.h"
#include "tests/versions/random_contract.h"

enum { VALUES = 2000 };

static uint64_t pair_count, first_seed;
static char folder[] = "/tmp/proviso-diff-XXXXXX";

struct trial {
    struct arena arena;
    struct recipe recipe;
    const char *texts[SIDES];
    struct decoder decoders[SIDES];
};

struct tally {
    size_t pairs, verdicts[3], values, witnesses, upgrades;
};

/* NULL if the contract does not compile. */
static const struct release *open_text(struct trial *trial, enum side side, const char *upgrades)
{
    struct arena *arena = &trial->arena;
    struct shelf shelf = {.diags = memcpy(NEW(arena, struct diagnostics), &(struct diagnostics){.arena = arena},
                                          sizeof(struct diagnostics))};
    const char *path = arena_format(arena, "%s/%d.yaml", folder, side);
    const char *text =
        arena_format(arena, "{contract: c, version: %d.0.0, %s%s}", side + 1, upgrades, trial->texts[side]);
    assert_null(write_files(arena, (output_array){&(struct output){path, text, strlen(text)}, 1}));
    return open_release(&shelf, path);
}

static void fail_trial(struct trial *trial, enum side side, const char *problem, const char *value)
{
    printf("OLD: %s\nNEW: %s\n", trial->texts[OLDER], trial->texts[NEWER]);
    fail_msg("seed %llu, %s: %s %s", (unsigned long long)trial->recipe.seed, side == OLDER ? "backward" : "forward",
             problem, value);
}

static bool accepts(struct decoder *decoder, const char *text, bool is_strict)
{
    decoder->context.strict = is_strict;
    return decode(decoder, text, strlen(text)) == PV_OK;
}

/* Gives how many values the decoder accepted, which must be all. */
static size_t confirm_values(struct trial *trial, enum side side, const struct release *source, struct decoder *decoder,
                             size_t count, const char *problem)
{
    struct sampler *sampler = open_sampler(&trial->arena, source->compilation->tables, trial->recipe.seed);
    size_t done = 0;
    for (const char *value; done < count; done++) {
        if (!(value = sample_reply(sampler, done <= EXAMPLE_MOST ? (enum example_style)done : EXAMPLE_VARIED)))
            break;
        if (!accepts(decoder, value, true))
            fail_trial(trial, side, problem, value);
    }
    close_sampler(sampler);
    return done;
}

static void confirm_verdict(struct trial *trial, const struct diff *diff, enum side side, struct tally *tally)
{
    struct decoder *own = &trial->decoders[side], *other = &trial->decoders[NEWER - side];
    size_t witnesses = 0;
    tally->verdicts[diff->compatibility[side]]++;
    EACH (change, diff->changes) {
        const struct effect *effect = &(*change)->of[side];
        if (effect->witness &&
            (!accepts(own, effect->witness, true) || accepts(other, effect->witness, effect->needs_strict)))
            fail_trial(trial, side, "the engine does not bear out", effect->witness);
        witnesses += effect->witness != NULL;
    }
    tally->witnesses += witnesses;
    if ((diff->compatibility[side] == BROKEN) != (witnesses > 0))
        fail_trial(trial, side, "the verdict and the witnesses disagree", "");
    if (diff->compatibility[side] == UNDECIDED && !trial->recipe.has_conditions)
        fail_trial(trial, side, "cannot decide", "");
    if (diff->compatibility[side] == COMPATIBLE)
        tally->values +=
            confirm_values(trial, side, diff->of[side], other, VALUES, "said to be compatible, but refuses");
}

/* An upgrade sees a number as it was stored, which is no longer a multiple if it was rounded; and it
 * may make two items equal. */
static bool may_be_refused_unnoted(const struct type *type)
{
    return (type->kind == PV_KIND_NUMBER && type->number.multiple_of.json) ||
           (type->is_unique && is_container(type->members.items[0]->type));
}

/* An upgrade that is said to lose nothing must take every old value. */
static void confirm_upgrade(struct trial *trial, const struct release *old, struct tally *tally)
{
    const struct release *new = open_text(trial, NEWER, "upgrades: [{from: 0.yaml}], ");
    if (!new || new->upgrades.items[0].losses.count ||
        holds_type(&trial->arena, old->compilation->contract->root->type, may_be_refused_unnoted))
        return;
    struct decoder decoder = open_decoder(new->compilation->tables, &new->compilation->tables->host);
    decode_from(&trial->arena, &decoder, new, "1.0.0");
    confirm_values(trial, OLDER, old, &decoder, VALUES / 20, "the upgrade is said to lose nothing, but refuses");
    close_decoder(&decoder);
    tally->upgrades++;
}

static void run_trial(struct trial *trial, struct tally *tally)
{
    struct recipe changed = trial->recipe;
    trial->texts[OLDER] = random_contract(&trial->arena, trial->recipe);
    const struct release *old = open_text(trial, OLDER, ""), *new = NULL;
    /* The first line holds a type that the root may not use. */
    while (old && !new &&changed.mutation++ < 20) {
        trial->texts[NEWER] = random_contract(&trial->arena, changed);
        if (strcmp(strchr(trial->texts[OLDER], '\n'), strchr(trial->texts[NEWER], '\n')) != 0)
            new = open_text(trial, NEWER, "");
    }
    if (!new)
        return;
    const struct diff *diff = diff_releases(&trial->arena, &(struct automata){.arena = &trial->arena}, old, new);
    for (enum side side = OLDER; side < SIDES; side++)
        trial->decoders[side] =
            open_decoder(diff->of[side]->compilation->tables, &diff->of[side]->compilation->tables->host);
    confirm_verdict(trial, diff, OLDER, tally);
    confirm_verdict(trial, diff, NEWER, tally);
    if (!trial->recipe.has_conditions)
        confirm_upgrade(trial, old, tally);
    close_decoder(&trial->decoders[OLDER]);
    close_decoder(&trial->decoders[NEWER]);
    tally->pairs++;
}

static void run_trials(bool has_conditions, uint64_t count)
{
    struct tally tally = {0};
    for (uint64_t seed = first_seed; tally.pairs < count; seed++) {
        struct trial trial = {.recipe = {seed, 0, has_conditions}};
        run_trial(&trial, &tally);
        arena_free(&trial.arena);
    }
    printf("%zu pairs: %zu verdicts compatible (%zu values), %zu broken (%zu witnesses), %zu undecided; %zu upgrades\n",
           tally.pairs, tally.verdicts[COMPATIBLE], tally.values, tally.verdicts[BROKEN], tally.witnesses,
           tally.verdicts[UNDECIDED], tally.upgrades);
    assert_true(tally.verdicts[COMPATIBLE] > count / 4 && tally.verdicts[BROKEN] > count / 4);
}

static void decides_every_plain_contract(void **state)
{
    (void)state;
    run_trials(false, pair_count);
}

static void is_never_wrong_about_conditions(void **state)
{
    (void)state;
    run_trials(true, pair_count / 2);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(decides_every_plain_contract),
                                       cmocka_unit_test(is_never_wrong_about_conditions)};
    struct arena arena = {0};
    if (count < 2 || !mkdtemp(folder))
        return 2;
    pair_count = strtoull(arguments[1], NULL, 10);
    first_seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (int side = OLDER; side < SIDES; side++)
        unlink(arena_format(&arena, "%s/%d.yaml", folder, side));
    rmdir(folder);
    arena_free(&arena);
    return failures;
}

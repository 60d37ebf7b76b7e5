/* What the sampler's files share.
 *
 * A value is drawn for a goal: the members that it must fit all at once. Choices among variants and conditions turn
 * the goal into a demand, which has one JSON type. Whatever cannot be built in, such as `not`, is left to the engine,
 * and a value that it refuses is drawn again. Every function that draws gives JSON text, or NULL if it failed. */
#ifndef EXAMPLE_SAMPLER_H
#define EXAMPLE_SAMPLER_H

#include "compiler/base/json_text.h"
#include "compiler/example/example.h"
#include "compiler/example/random.h"
#include "compiler/tables/decoder.h"

struct sampler {
    struct arena *arena;
    struct arena scratch; /* for one sample */
    struct tables *tables;
    const struct contract *contract;
    uint64_t random;
    const char *problem;
    const char *broken_rule; /* one that the last value broke, as its expression; may be NULL */

    struct pv_contract part; /* the contract, with the type being judged as its root */
    struct decoder decoder;
    uint32_t *open; /* by type: how many of the values being drawn have it */
    struct map graphs;
    struct map rules;      /* their expressions, by id */
    text_array text_hints; /* the literals of the rules */
    ARRAY(double) number_hints;

    size_t work; /* left for this sample, in bytes */
    size_t room; /* the same for what may be left out */
};

/* Where a value goes. */
struct spot {
    enum example_style style;
    const char *name; /* of the nearest field */
    uint32_t depth;
    bool is_cramped; /* what may be left out must be */
    bool is_neutral; /* text names its field, whatever the style */
};

struct demand {
    member_array goal;
    enum pv_form form;
    ARRAY(const struct type *) types;
    ARRAY(const struct condition *) conditions; /* those on keys and items */
    text_array present, absent;                 /* keys */
    bool has_choice, has_rules, needs_judging;
};

/* Gives false if its choices contradict each other. */
bool make_demand(struct sampler *sampler, member_array goal, struct spot spot, struct demand *demand);

const char *draw_value(struct sampler *sampler, member_array goal, struct spot spot);
const char *draw_number(struct sampler *sampler, const struct demand *demand, struct spot spot);
const char *draw_string(struct sampler *sampler, const struct demand *demand, struct spot spot);
const char *draw_list(struct sampler *sampler, const struct demand *demand, struct spot spot);
const char *draw_object(struct sampler *sampler, const struct demand *demand, struct spot spot);

/* Draws a value that is not in `seen`, if that is given, and adds it. `needed` is how many such there will be. */
const char *draw_new(struct sampler *sampler, member_array goal, struct spot spot, struct map *seen, size_t needed);

/* Text for a string type, without quotes. */
const char *draw_text(struct sampler *sampler, const struct type *type, struct spot spot);

/* How many items or keys to draw. */
uint32_t draw_count(struct sampler *sampler, struct count_range range, struct spot spot);

/* The spot of a part of a container. */
struct spot spot_within(struct spot spot, const char *name);

/* The style for one choice: EXAMPLE_VARIED gives any of the first four. */
enum example_style style_now(struct sampler *sampler, struct spot spot);

/* Whether a value has the least that it can: nothing optional, and the fewest items. */
bool is_sparse(struct sampler *sampler, struct spot spot);

void narrow_count(struct count_range *range, struct count_range other);

/* Takes from the work that is left, and gives false once there is none. */
bool spend_work(struct sampler *sampler, size_t amount);

void open_judge(struct sampler *sampler);

/* How many things are wrong with a value for a goal, by the engine and the rules. */
size_t count_faults(struct sampler *sampler, member_array goal, const char *json);

/* Whether the contract accepts it as a whole reply. */
bool is_valid_reply(struct sampler *sampler, const char *json);

#endif

/* What the diff's files share.
 *
 * The versions are walked side by side for as long as they have one shape. Where they differ, the search looks for a
 * value that only one accepts. That value is set into a whole reply, and the engine has the last word. */
#ifndef DIFF_DIFFER_H
#define DIFF_DIFFER_H

#include "compiler/diff/diff.h"
#include "compiler/example/example.h"
#include "compiler/meaning/meaning.h"
#include "compiler/meaning/words.h"
#include "compiler/search/search.h"

#define BOTH_SIDES(name) for (enum side name = OLDER; (name) < SIDES; (name)++)
#define OTHER(which) ((enum side)(NEWER - (which)))

struct version_under_test {
    struct tables *tables;
    const struct contract *contract;
    struct decoder decoder;
    struct sampler *sampler; /* NULL until it is needed */
    value_array samples;
    bool has_no_samples;
    size_t witness_bytes;
};

struct differ {
    struct arena *arena;
    struct search *search;
    struct diff *diff;
    struct version_under_test of[SIDES];
    struct map compared; /* pairs of types */
};

enum way { BY_KEY, BY_INDEX, AS_MAP_KEY, AS_MAP_VALUE, AS_VARIANT };

/* One place in a reply. */
struct site {
    const struct site *outer; /* NULL at the root */
    enum way way;             /* from there */
    const char *key;
    uint32_t index;
    const char *path;
    const struct member *of[SIDES]; /* NULL for a field that one side lacks */
    bool is_judged;                 /* what it accepts was compared as part of an outer site */
    bool is_renamed;                /* an outer C type has a new name, which renames this one too */
};

/* One that ends up with no step is left out. `step` is what it needs whatever it breaks. */
struct change *add_change(struct differ *differ, const char *path, const char *kind, enum version_step step,
                          const char *format, ...) PRINTF_LIKE(5);

/* The path of a member of the site's type, with `of` left to fill in. */
struct site site_within(struct differ *differ, const struct site *outer, enum side side, size_t index);
struct site site_of_variant(struct differ *differ, const struct site *outer, const char *name);

/* The values of the site's type, without the null that its place may add. */
struct value_set set_at(const struct differ *differ, const struct site *site, enum side side);

void compare_members(struct differ *differ, struct site site);
void compare_objects(struct differ *differ, const struct site *site);
void compare_choices(struct differ *differ, const struct site *site);
void compare_unions(struct differ *differ, const struct site *site);
void compare_rules(struct differ *differ, const struct site *site);
void compare_settings(struct differ *differ, const struct site *root);
void compare_backslashes(struct differ *differ, const struct site *site);

/* Compares what the types accept, as a whole. */
struct change *compare_as_wholes(struct differ *differ, const struct site *site, const char *kind, const char *message);

/* Whether a rule or check around the site may read it. */
bool is_under_rules(const struct site *site);
void leave_to_rules(struct change *change, enum side side);

/* The members' descriptions and C names. Sets `is_renamed`. */
void compare_surfaces(struct differ *differ, struct site *site);

/* An enum's or union's constant that both versions have. */
struct kept_constant {
    const char *name[SIDES];
    size_t index[SIDES];
};

typedef ARRAY(struct kept_constant) constant_array;

void compare_constants(struct differ *differ, const struct site *site, constant_array constants);

/* Looks for a reply with a value at the site that meets the requirements, and that only `side` accepts. */
void seek_witness(struct differ *differ, struct change *change, enum side side, const struct site *site,
                  const struct requirement *requirements);

/* The same for a reply that lacks the site's field. */
void seek_absence(struct differ *differ, struct change *change, enum side side, const struct site *site);

/* Tries valid replies at random. With `by_rule`, the other side must refuse one for a rule. */
void seek_in_samples(struct differ *differ, struct effect *effect, enum side side, bool by_rule);

/* A whole reply with that very node at the site, or NULL. */
const struct node *reply_around(struct differ *differ, enum side side, const struct site *site,
                                const struct node *value);

/* Has the engine judge a text, and gives true if it is a witness as good as any. */
bool try_witness(struct differ *differ, struct effect *effect, enum side side, const char *text);

/* A reply that the side accepts, or NULL. */
const char *some_reply(struct differ *differ, enum side side, const struct site *root);

/* A copy, free to change, of a value that meets the requirements; or NULL. */
struct node *some_value(struct differ *differ, const struct requirement *requirements);

#endif

/* The last layer: rules, checks and `on_invalid: drop`. docs/rules.md gives their meaning. */
#ifndef PV_VET_H
#define PV_VET_H

#include "runtime/check.h"
#include "runtime/driver/driver.h"
#include "runtime/rules/machine.h"

enum pv_on_fail { PV_ON_FAIL_RETRY, PV_ON_FAIL_STOP, PV_ON_FAIL_REVIEW };

/* A rule or a check. */
struct pv_rule {
    const char *id, *message;
    const char *path; /* from the value that it is about; may be NULL */
    const struct pv_instruction *program;
    enum pv_check_result (*check)(const void *value, struct pv_check *check);
    uint8_t on_fail; /* an enum pv_on_fail */
};

/* A field, item or variant that has rules, or holds something that has. */
struct pv_way {
    uint32_t member; /* its index in its type; 0 for a list's item or a map's value */
    uint32_t to;     /* its type's index in pv_vetting.types */
};

struct pv_ruled_type {
    const struct pv_type *type;
    const struct pv_type *subject; /* what its rules call `this`: the same, but without a union's tag */
    const struct pv_rule *rules, *checks;
    const struct pv_way *ways;
    uint32_t rule_count, check_count, way_count;
    bool sheds; /* a rule may drop something inside it */
};

/* Each is a pv_vetting.vet. The first runs the rules and then the checks. The second serves a contract that has
 * neither, but may drop parts. */
pv_vetter pv_vet, pv_vet_drops;

/* The entry for a type, or NULL. */
const struct pv_ruled_type *pv_find_ruled(const struct pv_vetting *vetting, const struct pv_type *type);

/* A pv_member.take that leaves the member out if it has a schema error. */
pv_taker pv_take_droppable;

/* What that keeps among the frames' bits while the member is read. */
struct pv_guard {
    pv_stepper *step; /* of the frame that holds the member */
    const struct pv_member *member;
    char *base, *low;
    size_t error_total, dropped_errors;
    uint32_t entry;
    enum pv_code gravest;
    bool exhausted;
};

/* Its size at most, on any target. */
#define PV_GUARD_SIZE 64

/* The rest is shared by this folder's files, and with streams. */

/* Makes an optional field absent. */
void pv_clear_field(const struct pv_member *field, char *base);

/* Whether the error is about the part at path[0..length), or about something inside that. */
bool pv_is_within(const struct pv_error *error, const char *path, size_t length);

/* Notes in the last of `total` errors, as far back as they are within the part at `path`, that it was dropped. */
void pv_mark_dropped(const struct pv_context *context, size_t total, const char *path, size_t length);

/* Completes an error that has the path of the rule's value. `check` is NULL for a rule, and `truth` is its outcome. */
void pv_word_failure(struct pv_error *error, const struct pv_rule *rule, enum pv_truth truth,
                     const struct pv_check *check);

/* Gives the stored errors from `first` on the offsets that their paths lead to, and puts all in input order. */
void pv_place_errors(struct pv_engine *engine, size_t first);

/* The index that a list's stored item had in the reply, as the first `count` errors tell. `path` is the list's. */
size_t pv_index_in_reply(const struct pv_error *errors, size_t count, const struct pv_sink *path, size_t stored);

#endif

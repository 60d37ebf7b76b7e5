/* Reading one value more than once, for untagged unions and conditions.
 *
 * Each reading is a nested run of the engine on the same stack of frames, so the whole is one step of the outer run.
 * The work budget bounds both the text that is read again and how deep such runs nest. */
#ifndef PV_TRIAL_H
#define PV_TRIAL_H

#include "runtime/engine/engine.h"

/* A token and the cursor after it. */
struct pv_place {
    struct pv_cursor cursor;
    struct pv_token token;
};

PV_INLINE void pv_mark_place(const struct pv_engine *engine, struct pv_place *place)
{
    place->cursor = engine->lexer.cursor;
    place->token = engine->lexer.token;
}

/* After a fault the cursor stays at it. */
PV_INLINE void pv_return_to(struct pv_engine *engine, const struct pv_place *place)
{
    if (engine->lexer.fault)
        return;
    engine->lexer.cursor = place->cursor;
    engine->lexer.token = place->token;
}

/* The JSON type of the value that a token begins: an enum pv_form. */
unsigned pv_form_of(const struct pv_token *token);

/* Whether a trial can no longer be trusted. Nothing is refused then: the reply has failed for that other reason. */
PV_INLINE bool pv_is_lost(const struct pv_engine *engine)
{
    return engine->lexer.fault || engine->exhausted;
}

/* Whether to stop reading: after a fault, or after a trial's first error. */
PV_INLINE bool pv_must_stop(const struct pv_engine *engine)
{
    return engine->lexer.fault || (engine->trying && engine->gravest);
}

/* Each of these reads a whole value from its first token, which was just scanned. */

/* Reads it with `read`. */
void pv_read_whole(struct pv_engine *engine, pv_reader *read, const struct pv_type *type, void *slot);

/* Reads it as a member, with no coercion. */
void pv_take_as_it_is(struct pv_engine *engine, const struct pv_member *member, char *base);

/* Whether it fits the member as it is. Records no error. The lexer is left after the value only if it fits. */
bool pv_fits(struct pv_engine *engine, const struct pv_member *member);

/* The same, but the lexer is always put back. */
bool pv_would_fit(struct pv_engine *engine, const struct pv_member *member, const struct pv_place *start);

/* The one member that can have the value's JSON type, or else NULL. *candidates says how many can. */
const struct pv_member *pv_only_candidate(const struct pv_member *members, size_t count, unsigned form,
                                          size_t *candidates);

#endif

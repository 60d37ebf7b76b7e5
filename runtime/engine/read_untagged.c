/* Untagged unions: the first variant that fits as it is. */
#include "runtime/engine/trial.h"

/* A string may be a sensitive variant, or the JSON of a variant that has sensitive parts. */
static bool may_be_sensitive(const struct pv_union_type *choice)
{
    for (size_t i = 0; i < choice->names.count; i++)
        if (choice->variants[i].flags & PV_SENSITIVE || choice->variants[i].type->kind >= PV_KIND_OBJECT)
            return true;
    return false;
}

/* Gives the number of variants if none fits. Leaves the lexer where it was, unless `passes` and one does. */
static size_t first_that_fits(struct pv_engine *engine, const struct pv_union_type *choice, bool passes)
{
    struct pv_place start;
    size_t index = 0;
    pv_mark_place(engine, &start);
    for (; index < choice->names.count && !pv_fits(engine, &choice->variants[index]); index++)
        pv_return_to(engine, &start);
    if (!passes)
        pv_return_to(engine, &start);
    return index;
}

static void refuse_every_variant(struct pv_engine *engine, const struct pv_union_type *choice, size_t candidates)
{
    engine->sensitive |= may_be_sensitive(choice);
    if (!candidates) {
        pv_refuse(engine, PV_CODE_WRONG_TYPE, &choice->base, 0);
        return;
    }
    if (!pv_is_lost(engine))
        pv_refuse(engine, PV_CODE_NO_MATCH, &choice->base, 0);
    if (!pv_must_stop(engine))
        pv_walk_rest(engine, &engine->lexer, NULL);
}

void pv_read_untagged(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_union_type *choice = (const struct pv_union_type *)type;
    size_t candidates;
    const struct pv_member *only =
        pv_only_candidate(choice->variants, choice->names.count, pv_form_of(&engine->lexer.token), &candidates);

    /* A constant's own error would name it as the only valid value. */
    bool is_known = only && only->type->kind != PV_KIND_CONST;
    /* Inside a trial, reading the variant that fitted again would double the work at each level. */
    bool was_read = !is_known && engine->trying;
    size_t index = is_known ? (size_t)(only - choice->variants) : first_that_fits(engine, choice, was_read);
    if (index == choice->names.count) {
        refuse_every_variant(engine, choice, candidates);
    } else if (!was_read) {
        pv_keep_unsigned(engine, slot, index + 1, choice->kind_size);
        pv_take_as_it_is(engine, &choice->variants[index], slot);
    }
}

/* The fast path for what has no code of its own: it follows the tables, with the same primitives.
 *
 * Each pv_past_ function returns the end of what it accepts, or NULL to decline. */
#ifndef PV_WALK_H
#define PV_WALK_H

#include "runtime/fast/containers.h"
#include "runtime/fast/strings.h"

/* For contracts that the command line holds in memory. */
pv_fast_path pv_walk_tables;

/* `base` is the zeroed struct that holds the member. */
const char *pv_past_member(struct pv_scan *scan, const char *at, const struct pv_member *member, void *base,
                           unsigned depth);

const char *pv_past_value(struct pv_scan *scan, const char *at, const struct pv_type *type, void *slot, unsigned depth);

/* A key in any spelling, declared or ignored, with its value. */
const char *pv_past_field(struct pv_scan *scan, const char *at, const struct pv_object_type *type, void *out,
                          uint64_t *seen, unsigned depth);

PV_INLINE bool pv_take_any_field(struct pv_scan *scan, const char **at, struct pv_fields *fields,
                                 const struct pv_object_type *type, void *out, unsigned depth)
{
    uint64_t seen = fields->seen; /* a copy, so that `fields` can stay in registers */
    *at = pv_past_field(scan, *at, type, out, &seen, depth);
    fields->seen = seen;
    return *at != NULL;
}

/* Any JSON. Unless `out` is NULL, it is kept as compact text. */
const char *pv_past_json(struct pv_scan *scan, const char *at, struct pv_string *out, unsigned depth);

#endif

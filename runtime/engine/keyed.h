/* An open object whose keys come from the reply and not from the contract. */
#ifndef PV_KEYED_H
#define PV_KEYED_H

#include "runtime/engine/engine.h"

/* Pushes a frame with room among its bits for the current key. `type` is a struct pv_map_type. */
struct pv_frame *pv_push_keyed(struct pv_engine *engine, pv_stepper *step, const struct pv_type *type, void *slot);

/* Puts the key that was just read in the path of any error, as entry number `frame->count`. */
void pv_enter_key(struct pv_engine *engine, struct pv_frame *frame);

void pv_pop_keyed(struct pv_engine *engine);

#endif

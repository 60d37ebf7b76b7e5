/* Checks: the rules that need the outside world, which you write in C. docs/rules.md is the guide. */
#ifndef PV_CHECK_H
#define PV_CHECK_H

#include "runtime/proviso.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Any other number counts as PV_CHECK_UNAVAILABLE. So do 0 and 1, so that `return true` is never a pass. */
enum pv_check_result { PV_CHECK_PASS = 2, PV_CHECK_FAIL, PV_CHECK_UNAVAILABLE };

/* One call of a check. A check that does not pass may write the two texts, which start empty. */
struct pv_check {
    void *user;                    /* the context's */
    char path[PV_PATH_SIZE];       /* from the checked value, such as `items[2].sku` */
    char message[PV_MESSAGE_SIZE]; /* it goes to the model as feedback */
};

#ifdef __cplusplus
}
#endif

#endif

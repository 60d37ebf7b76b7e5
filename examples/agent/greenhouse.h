#ifndef GREENHOUSE_H
#define GREENHOUSE_H

#include "tool.pv.h"

/* Carries out a call. The contract has checked every range, so this checks none. */
void act(const struct tool *call);

#endif

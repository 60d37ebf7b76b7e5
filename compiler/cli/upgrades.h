/* A contract's upgrades, for `proviso check`. */
#ifndef CLI_UPGRADES_H
#define CLI_UPGRADES_H

#include "compiler/cli/command.h"
#include "compiler/upgrade/upgrade.h"

/* Opens the earlier versions. Gives NULL after reporting a mistake in an upgrade, or in `--from`. */
const struct release *open_upgrades(struct invocation *invocation, struct compilation *compilation);

#endif

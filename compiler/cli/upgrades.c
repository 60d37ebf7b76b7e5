#include "compiler/cli/upgrades.h"

static bool is_known_version(struct arena *arena, const struct release *release, const char *from)
{
    text_array versions = versions_of_routes(arena, routes_to(arena, release));
    APPEND(arena, versions, version_of_release(release));
    EACH (version, versions)
        if (strcmp(*version, from) == 0)
            return true;
    complain("no upgrade leads from `%s`; `--from` takes %s", from, join(arena, versions, ", "));
    return false;
}

const struct release *open_upgrades(struct invocation *invocation, struct compilation *compilation)
{
    const struct release *release = release_of(&(struct shelf){.diags = invocation->diags}, compilation);
    const char *from = option(invocation, "from");
    if (release)
        report_unsound_upgrades(invocation->diags, release, false);
    diag_print(invocation->diags, stderr);
    if (from && option(invocation, "tool")) {
        complain("`--from` reads whole replies, so it cannot go with `--tool`");
        return NULL;
    }
    return release && (!from || is_known_version(invocation->arena, release, from)) ? release : NULL;
}

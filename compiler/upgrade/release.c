/* Finds the earlier versions, and the routes from them. */
#include <stdlib.h>

#include "compiler/base/files.h"
#include "compiler/meaning/meaning.h"
#include "compiler/meaning/version.h"
#include "compiler/schema/schema.h"
#include "compiler/upgrade/planner.h"

struct shelved {
    struct compilation *compilation;
    struct release *release;
    bool is_schema, is_opened;
};

const char *version_of_release(const struct release *release)
{
    return release->compilation->contract->version;
}

static struct shelved *compile_once(struct shelf *shelf, const char *path, const struct node *document)
{
    char *real = realpath(path, NULL);
    const char *key = real ? real : path;
    void **place = map_place(shelf->diags->arena, &shelf->by_path, key, strlen(key));
    free(real);
    if (*place)
        return *place;
    struct shelved *shelved = *place = NEW(shelf->diags->arena, struct shelved);
    size_t errors_before = shelf->diags->error_count;
    if (!document && !(document = read_document(shelf->diags, path)))
        return shelved;
    shelved->is_schema = is_schema(document);
    shelved->compilation = compile_document(shelf->diags, document, (struct compile_options){0});
    if (shelf->diags->error_count != errors_before)
        shelved->compilation = NULL;
    return shelved;
}

static struct release *open_shelved(struct shelf *shelf, struct shelved *shelved)
{
    if (shelved->compilation && !shelved->is_opened) {
        shelved->is_opened = true;
        if ((shelved->release = release_of(shelf, shelved->compilation)) != NULL)
            shelved->release->is_schema = shelved->is_schema;
    }
    return shelved->release;
}

const struct compilation *compile_on_shelf(struct shelf *shelf, const char *path, const struct node *document)
{
    return compile_once(shelf, path, document)->compilation;
}

struct release *open_release(struct shelf *shelf, const char *path)
{
    return open_shelved(shelf, compile_once(shelf, path, NULL));
}

/* Versions only go down, so files cannot lead back to each other. */
static const struct release *open_earlier(struct shelf *shelf, const struct release *release, const struct node *from)
{
    struct diagnostics *diags = shelf->diags;
    const struct contract *contract = release->compilation->contract;
    const char *folder = *from->text == '/' ? "" : folder_of(diags->arena, from->span.source->path);
    const char *path = arena_format(diags->arena, "%s%s", folder, from->text);
    size_t found = diags->found.count;
    struct shelved *shelved = compile_once(shelf, path, NULL);
    if (diags->found.count > found && diags->found.items[found]->code == DIAG_UNREADABLE)
        diag_note(diags->found.items[found], from->span, "an upgrade starts from it; restore the file");
    if (!shelved->compilation)
        return NULL;
    const struct contract *earlier = shelved->compilation->contract;
    if (shelved->is_schema || strcmp(earlier->name, contract->name) != 0 ||
        compare_versions(earlier->version, contract->version) >= 0) {
        diag_help(diag_error(diags, DIAG_BAD_UPGRADE, from->span, "`%s` holds %s", from->text,
                             shelved->is_schema ? "a JSON Schema"
                                                : arena_format(diags->arena, "%s %s", earlier->name, earlier->version)),
                  "name a version of `%s` before %s", contract->name, contract->version);
        return NULL;
    }
    EACH (other, release->upgrades) {
        if (strcmp(version_of_release(other->from), earlier->version) == 0) {
            diag_note(diag_error(diags, DIAG_REPEATED, from->span, "two upgrades start from %s", earlier->version),
                      other->entry->span, "the first is here");
            return NULL;
        }
    }
    return open_shelved(shelf, shelved);
}

static bool add_upgrade(struct shelf *shelf, struct release *release, const struct node *entry)
{
    struct diagnostics *diags = shelf->diags;
    struct settings settings = {.diags = diags, .map = entry};
    if (!expect_kind(diags, entry, NODE_MAP, "an upgrade"))
        return false;
    if (!node_get(entry, "from"))
        diag_help(diag_error(diags, DIAG_MISSING_KEY, entry->span, "the upgrade has no `from`"),
                  "name the earlier version's file, such as `from: 1.0.0.yaml`");
    struct upgrade upgrade = {.entry = entry};
    if (!setting_text(&settings, "from") || !(upgrade.from = open_earlier(shelf, release, node_get(entry, "from"))))
        return false;
    plan_upgrade(diags, &upgrade, release->compilation->tables, &settings);
    APPEND(diags->arena, release->upgrades, upgrade);
    return true;
}

struct release *release_of(struct shelf *shelf, struct compilation *compilation)
{
    struct release *release = NEW(shelf->diags->arena, struct release);
    const struct node *entries = compilation->contract->upgrades;
    size_t errors_before = shelf->diags->error_count;
    bool is_whole = true;
    release->compilation = compilation;
    for (size_t i = 0; entries && i < entries->items.count; i++)
        is_whole &= add_upgrade(shelf, release, entries->items.items[i]);
    return is_whole && shelf->diags->error_count == errors_before ? release : NULL;
}

/* These words are part of the lock file's format. A file's name is not, and nor is what is only excused. */
const char *upgrades_meaning(struct arena *arena, const struct release *release)
{
    static const char *const verbs[] = {"rename", "values", "set"};
    text_array lines = {0};
    EACH (upgrade, release->upgrades) {
        const char *version = version_of_release(upgrade->from);
        const struct node *drop = node_get(upgrade->entry, "drop");
        APPEND(arena, lines, arena_format(arena, "\nfrom %s", version));
        for (size_t i = 0; drop && i < drop->items.count; i++)
            APPEND(arena, lines,
                   arena_format(arena, "\nfrom %s drop %s", version, value_meaning(arena, drop->items.items[i])));
        for (size_t i = 0; i < COUNT(verbs); i++) {
            const struct node *map = node_get(upgrade->entry, verbs[i]);
            if (map && map->entries.count)
                APPEND(arena, lines,
                       arena_format(arena, "\nfrom %s %s %s", version, verbs[i], value_meaning(arena, map)));
        }
    }
    sort_texts(lines);
    return join(arena, lines, "");
}

const char *digest_of_release(struct arena *arena, const struct release *release)
{
    struct arena scratch = {0};
    const char *digest =
        digest_of(arena, arena_format(&scratch, "%s%s", contract_meaning(&scratch, release->compilation->contract),
                                      upgrades_meaning(&scratch, release)));
    arena_free(&scratch);
    return digest;
}

size_t report_unsound_upgrades(struct diagnostics *diags, const struct release *release, bool as_errors)
{
    size_t count = 0;
    EACH (upgrade, release->upgrades) {
        EACH (loss, upgrade->losses) {
            if (!loss->help)
                continue;
            diag_help((as_errors ? diag_error : diag_warning)(
                          diags, DIAG_UNSOUND, node_get(upgrade->entry, "from")->span,
                          "the upgrade from %s is unsound: %s", version_of_release(upgrade->from), loss->message),
                      "%s%sto refuse such replies, add `may_refuse: [\"%s\"]`", loss->help, *loss->help ? ", or " : "",
                      *loss->path ? loss->path : ".");
            count++;
        }
    }
    return count;
}

route_array routes_to(struct arena *arena, const struct release *release)
{
    route_array routes = {0};
    struct map reached = {0};
    for (size_t next = SIZE_MAX; next == SIZE_MAX || next < routes.count; next++) {
        const struct release *to = next == SIZE_MAX ? release : routes.items[next].upgrade->from;
        EACH (upgrade, to->upgrades)
            if (!map_add(arena, &reached, version_of_release(upgrade->from), &reached))
                APPEND(arena, routes, {upgrade, to, next});
    }
    return routes;
}

text_array versions_of_routes(struct arena *arena, route_array routes)
{
    text_array versions = {0};
    EACH (route, routes)
        APPEND(arena, versions, version_of_release(route->upgrade->from));
    return versions;
}

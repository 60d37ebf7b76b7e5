/* NAME_DIGEST, and NAME_parse_from with the earlier versions' tables. */
#include "compiler/generate/generate.h"
#include "compiler/rules/rules.h"
#include "compiler/search/search.h"
#include "compiler/upgrade/upgrade.h"

generate_part version_part;

/* What the most demanding of the versions needs. */
struct demands {
    uint32_t frames, frame_bytes;
    uint64_t value, json; /* bytes of memory */
};

static uint64_t larger(uint64_t left, uint64_t right)
{
    return left > right ? left : right;
}

static void include_version(struct arena *arena, struct demands *demands, const struct plan *plan)
{
    const struct member *root = plan->contract->root;
    uint64_t worst = plan->memory[WORD_64].worst, size = member_plan(plan, root)->whole[WORD_64].size;
    demands->frames = (uint32_t)larger(demands->frames, plan->frames);
    demands->frame_bytes = (uint32_t)larger(demands->frame_bytes, plan->frame_bytes);
    demands->value = larger(demands->value, worst == UNBOUNDED_MEMORY ? worst : PV_ALIGNMENT + size + worst);
    demands->json = larger(demands->json, larger(most_json_bytes(arena, root->type), strlen("null")));
}

/* The earlier version again, under names that are private to this contract. */
static struct compilation *compile_earlier(struct generation *generation, const struct release *release)
{
    struct diagnostics repeated = {.arena = generation->arena}; /* its warnings were given once */
    char *prefix =
        arena_format(generation->arena, "%s_v%s_", generation->compilation->plan->name, version_of_release(release));
    for (char *dot = prefix; (dot = strchr(dot, '.')) != NULL;)
        *dot = '_';
    EACH (input, release->compilation->inputs)
        APPEND(generation->arena, generation->compilation->inputs, *input);
    return compile_document(&repeated, release->compilation->contract->document,
                            (struct compile_options){.prefix = prefix, .without_checks = true});
}

static void append_texts(struct arena *arena, text_array *texts, text_array more)
{
    EACH (text, more)
        APPEND(arena, *texts, *text);
}

/* Returns the initialiser of its struct pv_upgrade, but for `next`. */
static const char *add_earlier_version(struct generation *generation, const struct upgrade *upgrade,
                                       struct compilation *earlier)
{
    struct arena *arena = generation->arena;
    const struct plan *plan = earlier->plan;
    struct view *view = new_view(arena);
    text_array parts = {0};
    const char *edit;
    build_edit(earlier->tables, plan->name, upgrade->edit, &edit);
    EACH (module, plan->contract->modules)
        append_texts(arena, &parts, emit_declarations(arena, plan, *module));
    append_texts(arena, &parts, emit_declarations(arena, plan, NULL));
    append_texts(arena, &parts, emit_records(earlier->tables));
    EACH (record, earlier->rulebook->records)
        APPEND(arena, parts, emit_record(arena, *record));
    view_text(view, "macro", plan->macro);
    view_text(view, "version", plan->contract->version);
    view_texts(view, "parts", parts);
    view_text(view, "contract", emit_record(arena, earlier->tables->contract));
    APPEND(arena, generation->helpers, render_part("upgrade_earlier.c", view));
    return arena_format(arena, "&%s, %s", earlier->tables->contract->name, edit);
}

static void add_upgrades(struct generation *generation, route_array routes)
{
    struct arena *arena = generation->arena;
    struct view *view = generation->view;
    const char *name = generation->compilation->plan->name;
    struct demands demands = {0};
    text_array steps = {0};
    include_version(arena, &demands, generation->compilation->plan);
    EACH (route, routes) {
        struct compilation *earlier = compile_earlier(generation, route->upgrade->from);
        include_version(arena, &demands, earlier->plan);
        APPEND(arena, steps,
               arena_format(arena, "{%s, %s}", add_earlier_version(generation, route->upgrade, earlier),
                            route->next == SIZE_MAX ? "NULL"
                                                    : arena_format(arena, "&%s_upgrades[%zu]", name, route->next)));
    }
    /* A value lies beside its JSON, and JSON beside its edited copy, which is valid unless the reply is refused. */
    uint64_t most = larger(demands.value, demands.json);
    view_text(view, "from_memory", most < INT32_MAX / 4 ? c_natural(arena, most + demands.json + 2) : NULL);
    view_format(view, "from_stack", "PV_STACK(%u, %u)", demands.frames, demands.frame_bytes);
    view_text(view, "from_versions", c_filled(arena, versions_of_routes(arena, routes), C_LINE_WIDTH));
    view_format(view, "upgrade_count", "%zu", routes.count);
    view_texts(view, "upgrade_steps", steps);
    APPEND(arena, generation->declarations, render_part("upgrade.h", view));
    APPEND(arena, generation->definitions, render_part("upgrade.c", view));
}

void version_part(struct generation *generation)
{
    const struct release *release = release_of(&(struct shelf){.diags = generation->diags}, generation->compilation);
    if (!release)
        return;
    report_unsound_upgrades(generation->diags, release, false);
    view_text(generation->view, "digest", digest_of_release(generation->arena, release));
    APPEND(generation->arena, generation->macros, render_part("digest.h", generation->view));
    if (release->upgrades.count)
        add_upgrades(generation, routes_to(generation->arena, release));
}

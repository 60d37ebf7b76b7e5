#include "compiler/page/json.h"
#include "compiler/stats/stats.h"

static const struct {
    const char *key, *parts[MOST_PARTS];
    bool has_rates;
} layouts[BREAKDOWNS] = {
    [BY_CONTRACT] = {"by_contract", {"contract", "version"}, true},
    [BY_PROMPT] = {"by_prompt", {"contract", "prompt_version"}, true},
    [BY_MODEL] = {"by_model", {"model"}, true},
    [BY_FAILURE] = {"by_failure", {"layer", "status", "fault"}, false},
    [BY_ERROR] = {"by_error", {"contract", "path", "code", "rule"}, false},
    [BY_REPAIR] = {"by_repair", {"repair"}, false},
};

static void add_rates(cJSON *json, struct counts counts)
{
    json_add_count(json, "attempts", counts.attempts);
    json_add_rate(json, "failed", rate_among(counts.failed, counts));
    json_add_rate(json, "repaired", rate_among(counts.repaired, counts));
}

static void add_breakdown(cJSON *root, const struct stats *stats, size_t name)
{
    cJSON *list = cJSON_AddArrayToObject(root, layouts[name].key);
    EACH (group, stats->by[name].groups) {
        cJSON *json = json_append_object(list);
        for (size_t i = 0; i < MOST_PARTS && layouts[name].parts[i]; i++)
            json_add_text(json, layouts[name].parts[i], (*group)->parts[i]);
        if (layouts[name].has_rates)
            add_rates(json, (*group)->counts);
        else
            json_add_count(json, "attempts", (*group)->counts.attempts);
    }
}

static void add_calls(cJSON *calls, const struct stats *stats)
{
    json_add_count(calls, "total", stats->calls);
    cJSON *needing = cJSON_AddArrayToObject(calls, "value_at_attempt");
    for (size_t i = 0; i < MOST_ATTEMPTS; i++)
        cJSON_AddItemToArray(needing, cJSON_CreateNumber((double)stats->calls_needing[i]));
    json_add_count(calls, "fallback", stats->fallbacks);
    json_add_count(calls, "failed", stats->calls_failed);
}

char *stats_json(const struct stats *stats)
{
    static const char *const line_kinds[LINE_KINDS] = {"attempts", "foreign", "damaged", "newer"};
    const struct timeline *timeline = &stats->timeline;
    cJSON *root = cJSON_CreateObject(), *lines = cJSON_AddObjectToObject(root, "lines");
    for (size_t kind = 0; kind < LINE_KINDS; kind++)
        json_add_count(lines, line_kinds[kind], stats->lines[kind]);
    add_rates(root, stats->all);
    json_add_count(root, "input_tokens", stats->input_tokens);
    json_add_count(root, "output_tokens", stats->output_tokens);
    add_calls(cJSON_AddObjectToObject(root, "calls"), stats);
    for (size_t name = 0; name < BREAKDOWNS; name++)
        add_breakdown(root, stats, name);
    json_add_count(root, "untimed", stats->untimed);
    json_add_count(root, "period_seconds", (uint64_t)period_seconds(timeline));
    cJSON *periods = cJSON_AddArrayToObject(root, "by_period");
    for (size_t i = 0; i < timeline->count; i++) {
        cJSON *json = json_append_object(periods);
        json_add_text(json, "start", time_text(stats->arena, timeline->buckets[i].start, "%Y-%m-%dT%H:%M:%SZ"));
        add_rates(json, timeline->buckets[i].counts);
    }
    return json_finish(stats->arena, root);
}

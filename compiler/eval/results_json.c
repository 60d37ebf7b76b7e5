#include "compiler/eval/results.h"
#include "compiler/page/json.h"

static void add_texts(cJSON *json, const char *key, text_array texts)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    EACH (text, texts)
        cJSON_AddItemToArray(list, cJSON_CreateString(*text));
}

static void add_run(cJSON *json, const struct results *results, const struct run *run)
{
    json_add_text(json, "recording", run->recording->path);
    add_texts(json, "models", run->models);
    add_texts(json, "prompt_versions", run->prompt_versions);
    cJSON *rates = cJSON_AddObjectToObject(json, "rates"), *kinds = cJSON_AddObjectToObject(json, "kinds");
    for (size_t layer = 0; layer < LAYERS; layer++)
        json_add_rate(rates, layer_names[layer], run->layers[layer]);
    json_add_rate(rates, "first_try", run->first_try);
    for (size_t kind = 0; kind < CASE_KINDS; kind++)
        if (run->kinds[kind].total)
            json_add_rate(kinds, case_kind_names[kind], run->kinds[kind]);
    cJSON *failures = cJSON_AddObjectToObject(json, "failures");
    EACH (failure, results->failures) {
        uint64_t count = run == &results->now ? failure->now : failure->before;
        if (count)
            json_add_count(failures, failure->name, count);
    }
    json_add_count(json, "attempts", run->attempts);
    json_add_count(json, "input_tokens", run->input_tokens);
    json_add_count(json, "output_tokens", run->output_tokens);
}

static void add_remarks(cJSON *list, remark_array remarks)
{
    EACH (remark, remarks) {
        cJSON *json = json_append_object(list);
        cJSON_AddStringToObject(json, "path", remark->path);
        json_add_text(json, "code", remark->label);
        if (remark->is_placed)
            json_add_count(json, "offset", remark->offset);
        json_add_text(json, "message", remark->message);
    }
}

static void add_trial(cJSON *json, const struct trial *trial)
{
    cJSON_AddBoolToObject(json, "passed", !trial->failure);
    json_add_text(json, "status", trial->take ? pv_status_name(trial->status) : NULL);
    json_add_text(json, "layer", trial->failure ? layer_names[trial->reached] : NULL);
    if (trial->value)
        cJSON_AddRawToObject(json, "value", trial->value);
    add_remarks(cJSON_AddArrayToObject(json, "errors"), trial->faults);
    if (trial->questions.count)
        add_remarks(cJSON_AddArrayToObject(json, "review"), trial->questions);
}

static void add_case(cJSON *json, const struct results *results, const struct case_result *result)
{
    json_add_text(json, "id", result->asked->id);
    json_add_text(json, "kind", case_kind_names[result->asked->kind]);
    json_add_text(json, "risk", risk_names[result->asked->risk]);
    json_add_text(json, "outcome", result->fails ? "fail" : result->needs_review ? "review" : "pass");
    json_add_rate(json, "rate", rate_of_case(&result->now));
    if (results->before.recording) {
        json_add_text(json, "change", change_names[result->change]);
        json_add_rate(json, "baseline_rate", rate_of_case(&result->before));
    }
    cJSON *trials = cJSON_AddArrayToObject(json, "trials");
    EACH (trial, result->now.trials)
        add_trial(json_append_object(trials), trial);
}

static void add_comparison(cJSON *json, const struct results *results)
{
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        text_array ids = {0};
        EACH (result, results->by_risk)
            if ((*result)->change == change)
                APPEND(results->arena, ids, (*result)->asked->id);
        add_texts(json, change_names[change], ids);
    }
    cJSON_AddNumberToObject(json, "p_value", results->chance);
}

char *results_json(const struct results *results)
{
    const struct contract *contract = results->suite->compilation->contract;
    cJSON *root = cJSON_CreateObject();
    cJSON_AddBoolToObject(root, "passed", !results->blocking);
    json_add_text(root, "suite", results->suite->path);
    json_add_text(root, "contract", contract->name);
    json_add_text(root, "version", contract->version);
    add_texts(root, "lacking_kinds", lacking_kinds(results->arena, results->suite));
    add_texts(root, "skipped_checks", results->suite->compilation->tables->skipped_checks);
    add_run(cJSON_AddObjectToObject(root, "run"), results, &results->now);
    if (results->before.recording) {
        add_run(cJSON_AddObjectToObject(root, "baseline"), results, &results->before);
        add_comparison(cJSON_AddObjectToObject(root, "comparison"), results);
    }
    cJSON *cases = cJSON_AddArrayToObject(root, "cases");
    EACH (result, results->cases)
        add_case(json_append_object(cases), results, result);
    return json_finish(results->arena, root);
}

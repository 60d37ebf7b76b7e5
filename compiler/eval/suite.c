#include "compiler/eval/suite.h"

#include <sha2.h>

#include "compiler/base/files.h"

enum { DIGEST_DIGITS = 16 };

const char *const case_kind_names[CASE_KINDS] = {"normal",      "missing", "ambiguous",
                                                 "adversarial", "long",    "multilingual"};
const char *const risk_names[RISKS] = {"high", "medium", "low"};

char *short_digest(struct arena *arena, const char *text)
{
    char digest[SHA256_DIGEST_STRING_LENGTH];
    return arena_copy(arena, SHA256Data((const uint8_t *)text, strlen(text), digest), DIGEST_DIGITS);
}

bool status_named(const char *name, enum pv_status *status)
{
    for (enum pv_status known = PV_OK; known <= PV_TRANSPORT; known++) {
        if (strcmp(name, pv_status_name(known)) == 0) {
            *status = known;
            return true;
        }
    }
    return false;
}

static uint32_t status_bit(struct diagnostics *diags, const struct node *node)
{
    const char *name = expect_text(diags, node, "a status");
    text_array known = {0};
    for (enum pv_status status = PV_OK; name && status <= PV_CONTEXT_OVERFLOW; status++) {
        /* These say nothing of the model: a fallback counts as its cause, and checks do not run here. */
        if (status == PV_FALLBACK || status == PV_NO_MEMORY || status == PV_UNAVAILABLE)
            continue;
        if (strcmp(name, pv_status_name(status)) == 0)
            return UINT32_C(1) << status;
        APPEND(diags->arena, known, pv_status_name(status));
    }
    if (name)
        diag_suggest(diag_error(diags, DIAG_BAD_VALUE, node->span, "a case cannot expect the status `%s`", name), name,
                     known.items, known.count);
    return 0;
}

static uint32_t load_statuses(struct settings *settings)
{
    const struct node *node = setting(settings, "status");
    if (!node)
        return 1U << PV_OK;
    uint32_t statuses = node->items.count ? 0 : status_bit(settings->diags, node);
    EACH (item, node->items)
        statuses |= status_bit(settings->diags, *item);
    return statuses;
}

static const struct node *required(struct settings *settings, const char *key, const char *owner)
{
    const struct node *node = setting(settings, key);
    if (!node)
        diag_error(settings->diags, DIAG_MISSING_KEY, settings->map->span, "%s needs `%s`", owner, key);
    return node;
}

static const char *load_input(struct settings *settings)
{
    const struct node *node = required(settings, "input", "a case");
    if (node && node->kind >= NODE_LIST)
        return node_to_json(settings->diags->arena, node);
    const char *text = node ? expect_text(settings->diags, node, "`input`") : NULL;
    return text ? text : "";
}

static void load_id(struct settings *settings, struct suite *suite, struct eval_case *loaded)
{
    struct diagnostics *diags = settings->diags;
    const struct node *node = required(settings, "id", "a case");
    if (!node || !(loaded->id = expect_text(diags, node, "`id`")))
        return;
    loaded->span = node->span;
    const struct eval_case *earlier = map_add(diags->arena, &suite->by_id, loaded->id, loaded);
    if (!*loaded->id)
        diag_error(diags, DIAG_BAD_NAME, node->span, "`id` must not be empty");
    else if (earlier)
        diag_note(diag_error(diags, DIAG_REPEATED, node->span, "two cases have the id `%s`", loaded->id), earlier->span,
                  "the first is here");
}

static void load_case(struct diagnostics *diags, struct suite *suite, const struct node *node)
{
    if (!expect_kind(diags, node, NODE_MAP, "a case"))
        return;
    struct settings settings = {.diags = diags, .map = node};
    struct eval_case *loaded = NEW(diags->arena, struct eval_case);
    load_id(&settings, suite, loaded);
    loaded->kind = (enum case_kind)setting_word(&settings, "kind", case_kind_names, CASE_KINDS, CASE_NORMAL);
    loaded->risk = (enum risk)setting_word(&settings, "risk", risk_names, RISKS, RISK_MEDIUM);
    loaded->input = load_input(&settings);
    loaded->input_digest = short_digest(diags->arena, loaded->input);
    loaded->statuses = load_statuses(&settings);
    loaded->expectations = load_expectations(&settings, suite->compilation);
    if (loaded->statuses && loaded->expectations.count && !(loaded->statuses & (1U << PV_OK | 1U << PV_PARTIAL)))
        diag_help(diag_error(diags, DIAG_CONFLICT, setting_span(&settings, "status"),
                             "this status comes with no value, so the case's other expectations would never be tested"),
                  "remove them, or allow `ok` as well");
    refuse_other_settings(&settings, "a case");
    APPEND(diags->arena, suite->cases, loaded);
}

/* Layout and comments do not count. */
static const char *digest_of_contract(struct arena *arena, const struct contract *contract)
{
    struct buffer json = {.arena = arena};
    buffer_add(&json, node_to_json(arena, contract->document));
    EACH (module, contract->modules)
        buffer_add(&json, node_to_json(arena, (*module)->document));
    return short_digest(arena, buffer_text(&json));
}

struct suite *suite_of_document(struct diagnostics *diags, const struct node *document, struct compilation *compilation)
{
    size_t errors_before = diags->error_count;
    if (!expect_kind(diags, document, NODE_MAP, "a suite"))
        return NULL;
    struct settings settings = {.diags = diags, .map = document};
    struct suite *suite = NEW(diags->arena, struct suite);
    const struct node *contract = required(&settings, "contract", "a suite");
    const struct node *cases = required(&settings, "cases", "a suite");
    if (contract)
        expect_text(diags, contract, "`contract`");
    suite->path = document->span.source->path;
    suite->compilation = compilation;
    suite->prompt = setting_text(&settings, "prompt");
    suite->prompt_version = setting_text(&settings, "prompt_version");
    suite->prompt_digest = short_digest(diags->arena, suite->prompt ? suite->prompt : "");
    suite->expectations = load_expectations(&settings, compilation);
    refuse_other_settings(&settings, "a suite");
    if (!cases || !expect_kind(diags, cases, NODE_LIST, "`cases`"))
        return NULL;
    if (!cases->items.count)
        diag_error(diags, DIAG_BAD_VALUE, cases->span, "a suite needs at least one case");
    EACH (node, cases->items)
        load_case(diags, suite, *node);
    if (!compilation || diags->error_count != errors_before)
        return NULL;
    suite->contract_digest = digest_of_contract(diags->arena, compilation->contract);
    return suite;
}

struct suite *load_suite(struct diagnostics *diags, const char *path)
{
    size_t errors_before = diags->error_count;
    const struct node *document = read_document(diags, path);
    if (!document)
        return NULL;
    if (!node_get(document, "cases") && (node_get(document, "fields") || node_get(document, "version"))) {
        diag_help(diag_error(diags, DIAG_MISSING_KEY, document->span, "this is a contract, not a suite"),
                  "a suite names its `contract` and lists `cases`");
        return NULL;
    }
    const struct node *name = node_get(document, "contract");
    struct compilation *compilation = NULL;
    if (name && name->kind != NODE_NULL && name->kind < NODE_LIST) {
        const char *folder = *name->text == '/' ? "" : folder_of(diags->arena, path);
        compilation = compile_contract(diags, arena_format(diags->arena, "%s%s", folder, name->text),
                                       (struct compile_options){0});
    }
    struct suite *suite = suite_of_document(diags, document, compilation);
    return diags->error_count == errors_before ? suite : NULL;
}

text_array lacking_kinds(struct arena *arena, const struct suite *suite)
{
    text_array names = {0};
    bool is_present[CASE_KINDS] = {0};
    EACH (each, suite->cases)
        is_present[(*each)->kind] = true;
    for (size_t kind = 0; kind < CASE_KINDS; kind++)
        if (!is_present[kind])
            APPEND(arena, names, case_kind_names[kind]);
    return names;
}

/* Decides how to put a question to a model, and whether it can be put at all. */
#include "runtime/ask/question.h"

/* Gives false if the provider or the contract rules the mode out. */
static bool try_mode(const struct pv_question *question, struct pv_request *request, enum pv_mode mode)
{
    const struct pv_provider *provider = request->model->provider;
    request->mode = mode;
    request->prompt = question->prompt;
    request->shape = NULL;
    switch (mode) {
    case PV_MODE_GRAMMAR:
        request->shape = question->grammar;
        return request->shape && provider->traits & PV_TAKES_GRAMMAR;
    case PV_MODE_SCHEMA:
        request->shape = question->schemas[provider->dialect];
        return request->shape && provider->traits & PV_TAKES_SCHEMA;
    case PV_MODE_JSON:
        return question->contract->forms == PV_ROOT_OBJECT && provider->traits & PV_TAKES_JSON_MODE;
    case PV_MODE_TOOLS:
        request->prompt = NULL; /* it would ask for JSON in place of a call */
        request->shape = question->tools[provider->dialect];
        return request->shape != NULL;
    default:
        return mode == PV_MODE_PROMPT;
    }
}

/* Whether the text can go into a request line or a header without starting another. */
static bool is_one_word(const char *text)
{
    while ((uint8_t)*text > ' ' && *text != 0x7f)
        text++;
    return !*text;
}

static bool is_http_url(struct pv_string url)
{
    return is_one_word(url.text) && !memchr(url.text, '#', url.length) &&
           ((url.length > 7 && pv_equal_ignoring_case(url.text, "http://", 7)) ||
            (url.length > 8 && pv_equal_ignoring_case(url.text, "https://", 8)));
}

static bool is_whole_utf8(struct pv_string text)
{
    return !text.length || pv_utf8_check(text.text, text.text + text.length) == text.text + text.length;
}

const char *pv_plan_request(const struct pv_question *question, struct pv_request *request)
{
    const struct pv_model *model = request->model;
    if (!model || !model->provider || !model->name || !*model->name)
        return "the model needs a provider and a name";
    if (!is_http_url(pv_string_of(model->url)))
        return "the URL must begin with http:// or https://, and hold no space or #";
    if (model->key && !is_one_word(model->key))
        return "the key holds a space, a line break or a control character";
    if (!is_whole_utf8(request->input) || !is_whole_utf8(pv_string_of(request->instructions)))
        return "the input or the instructions are not UTF-8";
    if (model->mode != PV_MODE_BEST)
        return try_mode(question, request, model->mode) ? NULL : "this provider or contract does not allow that mode";
    for (unsigned mode = PV_MODE_GRAMMAR; !try_mode(question, request, (enum pv_mode)mode);)
        mode++;
    return NULL;
}

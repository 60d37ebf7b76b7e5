/* OpenAI's chat completions, and the servers that copy them. */
#include "runtime/ask/wire.h"

void pv_write_endpoint(struct pv_writer *writer, struct pv_string path, const char *endpoint)
{
    if (!path.length)
        pv_emit(writer, "/v1");
    if (!pv_ends_with(path, endpoint))
        pv_emit(writer, endpoint);
}

static void write_openai_path(struct pv_writer *writer, const struct pv_model *model, struct pv_string path)
{
    (void)model;
    pv_write_endpoint(writer, path, "/chat/completions");
}

void pv_write_bearer(struct pv_writer *writer, const struct pv_model *model)
{
    pv_emit_between(writer, "Authorization: Bearer ", model->key, "\r\n");
}

static void write_openai_shape(struct pv_writer *writer, const struct pv_request *request, unsigned traits)
{
    switch (request->mode) {
    case PV_MODE_GRAMMAR:
        pv_emit(writer, ",\"grammar\":\"");
        pv_emit_escaped(writer, pv_string_of(request->shape));
        pv_emit(writer, "\"");
        break;
    case PV_MODE_SCHEMA:
        pv_emit_between(writer,
                        ",\"response_format\":{\"type\":\"json_schema\","
                        "\"json_schema\":{\"name\":\"answer\",\"strict\":true,\"schema\":",
                        request->shape, "}}");
        break;
    case PV_MODE_JSON:
        pv_emit(writer, ",\"response_format\":{\"type\":\"json_object\"");
        pv_emit(writer, traits & PV_JSON_NEEDS_SCHEMA ? ",\"schema\":{\"type\":\"object\"}}" : "}");
        break;
    case PV_MODE_TOOLS:
        pv_emit_between(writer, ",\"tools\":", request->shape,
                        traits & PV_TAKES_TOOL_CHOICE ? ",\"tool_choice\":\"required\"" : "");
        break;
    default:
        break;
    }
}

static void write_openai_body(struct pv_writer *writer, const struct pv_request *request)
{
    const struct pv_model *model = request->model;
    unsigned traits = model->provider->traits;
    pv_emit(writer, "{\"model\":\"");
    pv_emit_escaped(writer, pv_string_of(model->name));
    pv_emit(writer, "\",\"messages\":[");
    pv_emit_system(writer, request, "{\"role\":\"system\",\"content\":\"", "\"},");
    pv_emit_turns(writer, request, "{\"role\":\"user\",\"content\":\"", "{\"role\":\"assistant\",\"content\":\"",
                  "\"}");
    pv_emit(writer, "]");
    write_openai_shape(writer, request, traits);
    if (model->max_tokens) {
        pv_emit(writer, traits & PV_OLD_TOKEN_CAP ? ",\"max_tokens\":" : ",\"max_completion_tokens\":");
        pv_emit_count(writer, model->max_tokens);
    }
    if (model->stream)
        pv_emit(writer, ",\"stream\":true,\"stream_options\":{\"include_usage\":true}");
    pv_emit_between(writer, ",", model->settings, "");
    pv_emit(writer, "}");
}

static const struct pv_wire_key openai_keys[] = {
    {PV_WIRE_ROOT, "choices", PV_WIRE_CHOICE},
    {PV_WIRE_CHOICE, "index", PV_WIRE_CHOICE_INDEX},
    {PV_WIRE_CHOICE, "delta", PV_WIRE_MESSAGE},
    {PV_WIRE_CHOICE, "message", PV_WIRE_MESSAGE},
    {PV_WIRE_CHOICE, "finish_reason", PV_WIRE_FINISH},
    {PV_WIRE_CHOICE, "error", PV_WIRE_ERROR},
    {PV_WIRE_MESSAGE, "content", PV_WIRE_PART}, /* Mistral's is a list of parts */
    {PV_WIRE_MESSAGE, "refusal", PV_WIRE_REFUSAL},
    {PV_WIRE_MESSAGE, "tool_calls", PV_WIRE_PART},
    {PV_WIRE_PART, "type", PV_WIRE_PART_TYPE},
    {PV_WIRE_PART, "text", PV_WIRE_TEXT},
    {PV_WIRE_PART, "index", PV_WIRE_PART_INDEX},
    {PV_WIRE_PART, "function", PV_WIRE_FUNCTION},
    {PV_WIRE_FUNCTION, "name", PV_WIRE_NAME},
    {PV_WIRE_FUNCTION, "arguments", PV_WIRE_ARGUMENTS},
    {PV_WIRE_ROOT, "usage", PV_WIRE_USAGE},
    {PV_WIRE_USAGE, "prompt_tokens", PV_WIRE_INPUT_TOKENS},
    {PV_WIRE_USAGE, "completion_tokens", PV_WIRE_OUTPUT_TOKENS},
    {PV_WIRE_ROOT, "message", PV_WIRE_ERROR_MESSAGE}, /* errors that have no `error` round them */
    {PV_WIRE_ROOT, "detail", PV_WIRE_ERROR_MESSAGE},
    {PV_WIRE_ROOT, "code", PV_WIRE_ERROR_CODE},
    {0}};

#define PV_LIKE_OPENAI write_openai_path, pv_write_bearer, write_openai_body, openai_keys, PV_DIALECT_OPENAI

const struct pv_provider pv_openai = {PV_LIKE_OPENAI, PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE | PV_TAKES_TOOL_CHOICE};
const struct pv_provider pv_vllm = {PV_LIKE_OPENAI, PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE | PV_TAKES_TOOL_CHOICE};
const struct pv_provider pv_ollama = {PV_LIKE_OPENAI, PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE | PV_OLD_TOKEN_CAP};
const struct pv_provider pv_deepseek = {PV_LIKE_OPENAI, PV_TAKES_JSON_MODE | PV_OLD_TOKEN_CAP};
const struct pv_provider pv_qwen = {PV_LIKE_OPENAI, PV_TAKES_JSON_MODE | PV_OLD_TOKEN_CAP | PV_QUOTA_IS_PER_MINUTE};
const struct pv_provider pv_llama_cpp = {PV_LIKE_OPENAI, PV_TAKES_GRAMMAR | PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE |
                                                             PV_TAKES_TOOL_CHOICE | PV_JSON_NEEDS_SCHEMA};

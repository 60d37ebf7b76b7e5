/* Anthropic's messages. */
#include "runtime/ask/wire.h"

enum { ANTHROPIC_MAX_TOKENS = 4096 };

static void write_anthropic_path(struct pv_writer *writer, const struct pv_model *model, struct pv_string path)
{
    (void)model;
    if (!pv_ends_with(path, "/messages"))
        pv_emit(writer, pv_ends_with(path, "/v1") ? "/messages" : "/v1/messages");
}

static void write_anthropic_headers(struct pv_writer *writer, const struct pv_model *model)
{
    pv_emit(writer, "anthropic-version: 2023-06-01\r\n");
    pv_emit_between(writer, "x-api-key: ", model->key, "\r\n");
}

static void write_anthropic_body(struct pv_writer *writer, const struct pv_request *request)
{
    const struct pv_model *model = request->model;
    pv_emit(writer, "{\"model\":\"");
    pv_emit_escaped(writer, pv_string_of(model->name));
    pv_emit(writer, "\",\"max_tokens\":");
    pv_emit_count(writer, model->max_tokens ? model->max_tokens : ANTHROPIC_MAX_TOKENS);
    pv_emit_system(writer, request, ",\"system\":\"", "\"");
    pv_emit(writer, ",\"messages\":[");
    pv_emit_turns(writer, request, "{\"role\":\"user\",\"content\":\"", "{\"role\":\"assistant\",\"content\":\"",
                  "\"}");
    pv_emit(writer, "]");
    if (request->mode == PV_MODE_SCHEMA)
        pv_emit_between(writer, ",\"output_config\":{\"format\":{\"type\":\"json_schema\",\"schema\":", request->shape,
                        "}}");
    /* Some models refuse a forced choice. */
    if (request->mode == PV_MODE_TOOLS)
        pv_emit_between(writer, ",\"tools\":", request->shape,
                        ",\"tool_choice\":{\"type\":\"auto\",\"disable_parallel_tool_use\":true}");
    if (model->stream)
        pv_emit(writer, ",\"stream\":true");
    pv_emit_between(writer, ",", model->settings, "");
    pv_emit(writer, "}");
}

static const struct pv_wire_key anthropic_keys[] = {
    {PV_WIRE_ROOT, "delta", PV_WIRE_PART},
    {PV_WIRE_ROOT, "content", PV_WIRE_PART},
    {PV_WIRE_ROOT, "content_block", PV_WIRE_PART},
    {PV_WIRE_ROOT, "stop_reason", PV_WIRE_FINISH},
    {PV_WIRE_PART, "type", PV_WIRE_PART_TYPE},
    {PV_WIRE_PART, "text", PV_WIRE_TEXT},
    {PV_WIRE_PART, "name", PV_WIRE_NAME},
    {PV_WIRE_PART, "input", PV_WIRE_ARGUMENTS},
    {PV_WIRE_PART, "partial_json", PV_WIRE_ARGUMENTS},
    {PV_WIRE_PART, "stop_reason", PV_WIRE_FINISH},
    {PV_WIRE_ROOT, "message", PV_WIRE_MESSAGE},
    {PV_WIRE_ROOT, "usage", PV_WIRE_USAGE},
    {PV_WIRE_MESSAGE, "usage", PV_WIRE_USAGE},
    {PV_WIRE_USAGE, "input_tokens", PV_WIRE_INPUT_TOKENS},
    {PV_WIRE_USAGE, "cache_creation_input_tokens", PV_WIRE_CACHE_WRITE_TOKENS},
    {PV_WIRE_USAGE, "cache_read_input_tokens", PV_WIRE_CACHE_READ_TOKENS},
    {PV_WIRE_USAGE, "output_tokens", PV_WIRE_OUTPUT_TOKENS},
    {PV_WIRE_DETAILS, "error_code", PV_WIRE_ERROR_CODE},
    {0}};

const struct pv_provider pv_anthropic = {write_anthropic_path, write_anthropic_headers, write_anthropic_body,
                                         anthropic_keys,       PV_DIALECT_ANTHROPIC,    PV_TAKES_SCHEMA};

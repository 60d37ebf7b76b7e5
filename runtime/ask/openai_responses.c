/* OpenAI's Responses API. */
#include "runtime/ask/wire.h"

static void write_responses_path(struct pv_writer *writer, const struct pv_model *model, struct pv_string path)
{
    (void)model;
    pv_write_endpoint(writer, path, "/responses");
}

/* The tool list is exported for chat completions. Here each tool's members stand beside its type, not under
 * `"function":{...}`, which is the only object at that depth. */
static void emit_flat_tools(struct pv_writer *writer, struct pv_string tools)
{
    const size_t opener = sizeof "\"function\":" - 1;
    size_t written = 0, depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < tools.length; at++) {
        char byte = tools.text[at];
        if (in_string || byte == '"') {
            at += byte == '\\';
            in_string ^= byte == '"';
        } else if ((byte == '{' || byte == '[') && ++depth == 3 && at >= written + opener) {
            pv_emit_bytes(writer, tools.text + written, at - opener - written);
            written = at + 1;
        } else if ((byte == '}' || byte == ']') && depth-- == 3) {
            pv_emit_bytes(writer, tools.text + written, at - written);
            written = at + 1;
        }
    }
    pv_emit_bytes(writer, tools.text + written, tools.length - written);
}

static void write_responses_body(struct pv_writer *writer, const struct pv_request *request)
{
    const struct pv_model *model = request->model;
    pv_emit(writer, "{\"model\":\"");
    pv_emit_escaped(writer, pv_string_of(model->name));
    pv_emit(writer, "\",\"store\":false,\"input\":[");
    pv_emit_system(writer, request, "{\"role\":\"system\",\"content\":\"", "\"},");
    pv_emit_turns(writer, request, "{\"role\":\"user\",\"content\":\"", "{\"role\":\"assistant\",\"content\":\"",
                  "\"}");
    pv_emit(writer, "]");
    if (request->mode == PV_MODE_SCHEMA) {
        pv_emit_between(
            writer, ",\"text\":{\"format\":{\"type\":\"json_schema\",\"name\":\"answer\",\"strict\":true,\"schema\":",
            request->shape, "}}");
    } else if (request->mode == PV_MODE_JSON) {
        pv_emit(writer, ",\"text\":{\"format\":{\"type\":\"json_object\"}}");
    } else if (request->mode == PV_MODE_TOOLS && request->shape) {
        pv_emit(writer, ",\"tool_choice\":\"required\",\"tools\":");
        emit_flat_tools(writer, pv_string_of(request->shape));
    }
    if (model->max_tokens) {
        pv_emit(writer, ",\"max_output_tokens\":");
        pv_emit_count(writer, model->max_tokens);
    }
    if (model->stream)
        pv_emit(writer, ",\"stream\":true");
    pv_emit_between(writer, ",", model->settings, "");
    pv_emit(writer, "}");
}

/* From a stream come the deltas of the text, each call once it is done, and the last event's status and usage. */
static const struct pv_wire_key responses_keys[] = {{PV_WIRE_ROOT, "type", PV_WIRE_PART_TYPE},
                                                    {PV_WIRE_ROOT, "delta", PV_WIRE_TEXT},
                                                    {PV_WIRE_ROOT, "refusal", PV_WIRE_REFUSAL},
                                                    {PV_WIRE_ROOT, "message", PV_WIRE_ERROR_MESSAGE},
                                                    {PV_WIRE_ROOT, "code", PV_WIRE_ERROR_CODE},
                                                    {PV_WIRE_ROOT, "item", PV_WIRE_FUNCTION},
                                                    {PV_WIRE_FUNCTION, "type", PV_WIRE_PART_TYPE},
                                                    {PV_WIRE_FUNCTION, "name", PV_WIRE_NAME},
                                                    {PV_WIRE_FUNCTION, "arguments", PV_WIRE_ARGUMENTS},
                                                    {PV_WIRE_ROOT, "response", PV_WIRE_MESSAGE},
                                                    {PV_WIRE_MESSAGE, "status", PV_WIRE_FINISH},
                                                    {PV_WIRE_MESSAGE, "incomplete_details", PV_WIRE_REASONS},
                                                    {PV_WIRE_MESSAGE, "error", PV_WIRE_ERROR},
                                                    {PV_WIRE_MESSAGE, "usage", PV_WIRE_USAGE},

                                                    {PV_WIRE_ROOT, "output", PV_WIRE_PART},
                                                    {PV_WIRE_PART, "content", PV_WIRE_PART},
                                                    {PV_WIRE_PART, "type", PV_WIRE_PART_TYPE},
                                                    {PV_WIRE_PART, "text", PV_WIRE_TEXT},
                                                    {PV_WIRE_PART, "refusal", PV_WIRE_REFUSAL},
                                                    {PV_WIRE_PART, "name", PV_WIRE_NAME},
                                                    {PV_WIRE_PART, "arguments", PV_WIRE_ARGUMENTS},
                                                    {PV_WIRE_ROOT, "status", PV_WIRE_FINISH},
                                                    {PV_WIRE_ROOT, "incomplete_details", PV_WIRE_REASONS},
                                                    {PV_WIRE_REASONS, "reason", PV_WIRE_FINISH},
                                                    {PV_WIRE_ROOT, "usage", PV_WIRE_USAGE},
                                                    {PV_WIRE_USAGE, "input_tokens", PV_WIRE_INPUT_TOKENS},
                                                    {PV_WIRE_USAGE, "output_tokens", PV_WIRE_OUTPUT_TOKENS},
                                                    {0}};

const struct pv_provider pv_openai_responses = {
    write_responses_path, pv_write_bearer,   write_responses_body,
    responses_keys,       PV_DIALECT_OPENAI, PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE | PV_EVENTS_ARE_PARTS};

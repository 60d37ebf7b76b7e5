/* Gemini's generateContent. */
#include "runtime/ask/wire.h"

static void emit_path_segment(struct pv_writer *writer, const char *text)
{
    for (; *text; text++) {
        uint8_t byte = (uint8_t)*text;
        const char escape[] = {'%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
        if (pv_is_letter(byte) || pv_is_digit(byte) || byte == '-' || byte == '.' || byte == '_')
            pv_emit_bytes(writer, text, 1);
        else
            pv_emit_bytes(writer, escape, sizeof escape);
    }
}

static void write_gemini_path(struct pv_writer *writer, const struct pv_model *model, struct pv_string path)
{
    const size_t prefix = sizeof "models/" - 1;
    struct pv_string name = pv_string_of(model->name);
    if (!pv_ends_with(path, "/v1") && !pv_ends_with(path, "/v1beta") && !pv_ends_with(path, "/v1alpha"))
        pv_emit(writer, "/v1beta");
    pv_emit(writer, "/models/");
    emit_path_segment(writer, name.text + (name.length > prefix && !memcmp(name.text, "models/", prefix) ? prefix : 0));
    pv_emit(writer, model->stream ? ":streamGenerateContent" : ":generateContent");
}

static void write_gemini_headers(struct pv_writer *writer, const struct pv_model *model)
{
    pv_emit_between(writer, "x-goog-api-key: ", model->key, "\r\n");
}

static void write_generation_config(struct pv_writer *writer, const struct pv_request *request)
{
    const struct pv_model *model = request->model;
    bool is_json = request->mode == PV_MODE_SCHEMA || request->mode == PV_MODE_JSON;
    pv_emit(writer, ",\"generationConfig\":{\"responseMimeType\":");
    pv_emit(writer, is_json ? "\"application/json\"" : "\"text/plain\"");
    if (request->mode == PV_MODE_SCHEMA)
        pv_emit_between(writer, ",\"responseJsonSchema\":", request->shape, "");
    if (model->max_tokens) {
        pv_emit(writer, ",\"maxOutputTokens\":");
        pv_emit_count(writer, model->max_tokens);
    }
    pv_emit_between(writer, ",", model->settings, "");
    pv_emit(writer, "}");
}

static void write_gemini_body(struct pv_writer *writer, const struct pv_request *request)
{
    pv_emit(writer, "{");
    pv_emit_system(writer, request, "\"systemInstruction\":{\"parts\":[{\"text\":\"", "\"}]},");
    pv_emit(writer, "\"contents\":[");
    pv_emit_turns(writer, request, "{\"role\":\"user\",\"parts\":[{\"text\":\"",
                  "{\"role\":\"model\",\"parts\":[{\"text\":\"", "\"}]}");
    pv_emit(writer, "]");
    if (request->mode == PV_MODE_TOOLS)
        pv_emit_between(writer, ",\"tools\":", request->shape,
                        ",\"toolConfig\":{\"functionCallingConfig\":{\"mode\":\"ANY\"}}");
    write_generation_config(writer, request);
    pv_emit(writer, "}");
}

static const struct pv_wire_key gemini_keys[] = {{PV_WIRE_ROOT, "candidates", PV_WIRE_CHOICE},
                                                 {PV_WIRE_CHOICE, "index", PV_WIRE_CHOICE_INDEX},
                                                 {PV_WIRE_CHOICE, "content", PV_WIRE_MESSAGE},
                                                 {PV_WIRE_CHOICE, "finishReason", PV_WIRE_FINISH},
                                                 {PV_WIRE_MESSAGE, "parts", PV_WIRE_PART},
                                                 {PV_WIRE_PART, "text", PV_WIRE_TEXT},
                                                 {PV_WIRE_PART, "thought", PV_WIRE_THOUGHT},
                                                 {PV_WIRE_PART, "functionCall", PV_WIRE_FUNCTION},
                                                 {PV_WIRE_FUNCTION, "name", PV_WIRE_NAME},
                                                 {PV_WIRE_FUNCTION, "args", PV_WIRE_ARGUMENTS},
                                                 {PV_WIRE_ROOT, "promptFeedback", PV_WIRE_REASONS},
                                                 {PV_WIRE_REASONS, "blockReason", PV_WIRE_BLOCK_REASON},
                                                 {PV_WIRE_ROOT, "usageMetadata", PV_WIRE_USAGE},
                                                 {PV_WIRE_USAGE, "promptTokenCount", PV_WIRE_INPUT_TOKENS},
                                                 {PV_WIRE_USAGE, "candidatesTokenCount", PV_WIRE_OUTPUT_TOKENS},
                                                 {PV_WIRE_USAGE, "thoughtsTokenCount", PV_WIRE_THOUGHT_TOKENS},
                                                 {PV_WIRE_DETAILS, "violations", PV_WIRE_DETAILS},
                                                 {PV_WIRE_DETAILS, "quotaId", PV_WIRE_ERROR_CODE},
                                                 {PV_WIRE_DETAILS, "reason", PV_WIRE_ERROR_CODE},
                                                 {PV_WIRE_DETAILS, "retryDelay", PV_WIRE_RETRY_DELAY},
                                                 {0}};

const struct pv_provider pv_gemini = {write_gemini_path, write_gemini_headers, write_gemini_body,
                                      gemini_keys,       PV_DIALECT_GEMINI,    PV_TAKES_SCHEMA | PV_TAKES_JSON_MODE};

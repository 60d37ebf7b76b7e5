/* What every provider's request shares. */
#include "runtime/ask/wire.h"
#include "runtime/write/write.h"

struct pv_string pv_string_of(const char *text)
{
    return text ? (struct pv_string){text, pv_text_length(text)} : (struct pv_string){"", 0};
}

bool pv_is_among(struct pv_string text, const char *words)
{
    for (const char *at = words; *at; at++) {
        if (*at != ' ')
            continue;
        if ((size_t)(at - words) == text.length && memcmp(words, text.text, text.length) == 0)
            return true;
        words = at + 1;
    }
    return false;
}

bool pv_ends_with(struct pv_string text, const char *suffix)
{
    size_t length = pv_text_length(suffix);
    return text.length >= length && memcmp(text.text + text.length - length, suffix, length) == 0;
}

void pv_emit_bytes(struct pv_writer *writer, const char *bytes, size_t length)
{
    if (writer->output && length)
        writer->output(writer->user, bytes, length);
    writer->length += length;
}

void pv_emit(struct pv_writer *writer, const char *text)
{
    pv_emit_bytes(writer, text, pv_text_length(text));
}

void pv_emit_count(struct pv_writer *writer, size_t count)
{
    char digits[sizeof count * 3];
    struct pv_sink sink = {digits, sizeof digits, 0};
    pv_put_count(&sink, count);
    pv_emit_bytes(writer, digits, sink.length);
}

void pv_emit_between(struct pv_writer *writer, const char *before, const char *text, const char *after)
{
    if (!text || !*text)
        return;
    pv_emit(writer, before);
    pv_emit(writer, text);
    pv_emit(writer, after);
}

static void emit_escape(struct pv_writer *writer, char byte)
{
    const char text[] = {byte, '\0'};
    char quoted[sizeof "\"\\u0000\""];
    struct pv_sink sink = {quoted, sizeof quoted, 0};
    pv_put_string(&sink, text, 1);
    pv_emit_bytes(writer, quoted + 1, sink.length - 2);
}

void pv_emit_escaped(struct pv_writer *writer, struct pv_string text)
{
    if (!text.length)
        return;
    const char *run = text.text, *end = run + text.length;
    for (const char *at = run; at != end;) {
        const char *start = at;
        int32_t c = (uint8_t)*at < 0x80 ? *at++ : pv_utf8_read(&at, end);
        if (c >= ' ' && c != '"' && c != '\\')
            continue;
        pv_emit_bytes(writer, run, (size_t)(start - run));
        if (c == PV_INVALID)
            pv_emit(writer, "\\ufffd");
        else
            emit_escape(writer, (char)c);
        run = at;
    }
    pv_emit_bytes(writer, run, (size_t)(end - run));
}

static void emit_message(struct pv_writer *writer, const char *before, struct pv_string first, struct pv_string second,
                         const char *after)
{
    pv_emit(writer, before);
    pv_emit_escaped(writer, first);
    if (first.length && second.length)
        pv_emit(writer, "\\n\\n");
    pv_emit_escaped(writer, second);
    pv_emit(writer, after);
}

void pv_emit_system(struct pv_writer *writer, const struct pv_request *request, const char *before, const char *after)
{
    struct pv_string instructions = pv_string_of(request->instructions), prompt = pv_string_of(request->prompt);
    if (instructions.length || prompt.length)
        emit_message(writer, before, instructions, prompt, after);
}

void pv_emit_turns(struct pv_writer *writer, const struct pv_request *request, const char *user, const char *assistant,
                   const char *after)
{
    /* Many chat templates insist that the roles alternate. */
    const struct pv_string none = {"", 0};
    bool has_reply = request->reply.length && request->feedback.length;
    emit_message(writer, user, request->input, has_reply ? none : request->feedback, after);
    if (!has_reply)
        return;
    pv_emit(writer, ",");
    emit_message(writer, assistant, request->reply, none, after);
    pv_emit(writer, ",");
    emit_message(writer, user, request->feedback, none, after);
}

size_t pv_request_url(const struct pv_request *request, pv_output *output, void *user)
{
    struct pv_writer writer = {output, user, 0};
    const struct pv_model *model = request->model;
    const char *query = model->url, *path = model->url;
    while (*query && *query != '?')
        query++;
    const char *end = query;
    while (end != model->url && end[-1] == '/')
        end--;
    while (path != end && *path != '/')
        path++;
    if (end - path > 1 && path[1] == '/')
        for (path += 2; path != end && *path != '/';)
            path++;

    pv_emit_bytes(&writer, model->url, (size_t)(end - model->url));
    model->provider->write_path(&writer, model, (struct pv_string){path, (size_t)(end - path)});
    pv_emit(&writer, query);
    /* Gemini alone asks for a stream in the URL. */
    if (model->stream && model->provider->dialect == PV_DIALECT_GEMINI)
        pv_emit(&writer, *query ? "&alt=sse" : "?alt=sse");
    return writer.length;
}

size_t pv_request_headers(const struct pv_request *request, pv_output *output, void *user)
{
    struct pv_writer writer = {output, user, 0};
    pv_emit(&writer, "Content-Type: application/json\r\n");
    request->model->provider->write_headers(&writer, request->model);
    return writer.length;
}

size_t pv_request_body(const struct pv_request *request, pv_output *output, void *user)
{
    struct pv_writer writer = {output, user, 0};
    request->model->provider->write_body(&writer, request);
    return writer.length;
}

/* A provider's response: its first byte picks the provider and the buffer, and its first line is also a header.
 * Read whole and in pieces, it must give the same result. */
#include <stdlib.h>
#include <string.h>

#include "runtime/ask.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static enum pv_status read_in_pieces(struct pv_response *response, const struct pv_model *model, unsigned choice,
                                     struct pv_string body, size_t piece)
{
    size_t room = choice & 4 ? 40 : 4096;
    const char *line_end = memchr(body.text, '\n', body.length);
    pv_response_begin(response, model, malloc(room), room);
    if (choice & 8)
        response->content = NULL;
    pv_response_header(response, body.text, line_end ? (size_t)(line_end - body.text) : body.length);
    for (size_t at = 0; at < body.length; at += piece)
        pv_response_feed(response, body.text + at, piece < body.length - at ? piece : body.length - at);
    enum pv_status status = pv_response_end(response);
    if (response->length > room)
        abort();
    for (size_t i = 0; i < response->call_count; i++)
        if (response->calls[i].offset + response->calls[i].length > response->length)
            abort();
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct pv_provider *const providers[] = {&pv_openai, &pv_anthropic, &pv_gemini, &pv_openai_responses};
    if (!size)
        return 0;
    struct pv_model model = {.provider = providers[data[0] & 3], .key = "sk-0123456789"};
    struct pv_string body = {(const char *)data + 1, size - 1};
    struct pv_response whole, cut;
    enum pv_status status = read_in_pieces(&whole, &model, data[0], body, size);
    if (read_in_pieces(&cut, &model, data[0], body, (size_t)(data[0] >> 4) + 1) != status ||
        whole.length != cut.length || memcmp(whole.reply, cut.reply, whole.length) != 0 ||
        whole.receipt.fault != cut.receipt.fault || strcmp(whole.receipt.message, cut.receipt.message) != 0 ||
        strstr(whole.receipt.message, model.key))
        abort();
    free(whole.reply);
    free(cut.reply);
    return 0;
}

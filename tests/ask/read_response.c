/* read_response PROVIDER STATUS-LINE < BODY: prints what the runtime makes of a response, and then its reply.
 *
 * Fails if another way of cutting the body gives another result, or if a body that is cut short gives another reply. */
#include <stdio.h>
#include <string.h>

#include "proviso.h"

enum { MOST = 1 << 16 };

struct reading {
    struct pv_response response;
    enum pv_status status;
    char reply[MOST];
};

static struct pv_model model;
static const char *status_line;
static char body[MOST];

static void read_in_pieces(struct reading *reading, size_t length, size_t piece)
{
    pv_response_begin(&reading->response, &model, reading->reply, sizeof reading->reply);
    pv_response_header(&reading->response, status_line, strlen(status_line));
    for (size_t at = 0; at < length; at += piece)
        pv_response_feed(&reading->response, body + at, piece < length - at ? piece : length - at);
    reading->status = pv_response_end(&reading->response);
}

static bool agree(const struct reading *one, const struct reading *other)
{
    return one->status == other->status && one->response.length == other->response.length &&
           memcmp(one->reply, other->reply, one->response.length) == 0;
}

/* Ends a copy of the reader after every byte. Ending rewrites tool calls, so the copy has its own reply. */
static bool every_cut_is_safe(const struct reading *whole, size_t length)
{
    static struct reading growing, cut;
    pv_response_begin(&growing.response, &model, growing.reply, sizeof growing.reply);
    pv_response_header(&growing.response, status_line, strlen(status_line));
    for (size_t at = 0; at < length; at++) {
        cut.response = growing.response;
        cut.response.reply = memcpy(cut.reply, growing.reply, growing.response.length);
        cut.status = pv_response_end(&cut.response);
        if (cut.status == PV_OK && !agree(whole, &cut))
            return false;
        pv_response_feed(&growing.response, body + at, 1);
    }
    return true;
}

int main(int argc, char **argv)
{
    static struct reading whole, other;
    if (argc != 3)
        return 2;
    model.provider = !strcmp(argv[1], "anthropic")   ? &pv_anthropic
                     : !strcmp(argv[1], "gemini")    ? &pv_gemini
                     : !strcmp(argv[1], "responses") ? &pv_openai_responses
                                                     : &pv_openai;
    status_line = argv[2];
    size_t length = fread(body, 1, sizeof body, stdin);
    read_in_pieces(&whole, length, MOST);
    for (size_t piece = 1; piece < 100; piece = piece * 3 + 1) {
        read_in_pieces(&other, length, piece);
        if (!agree(&whole, &other) || strcmp(whole.response.receipt.message, other.response.receipt.message) != 0)
            return 3;
    }
    if (!every_cut_is_safe(&whole, length))
        return 4;
    const struct pv_receipt *receipt = &whole.response.receipt;
    printf("%s %s %u %u\n%s\n", pv_status_name(whole.status), pv_fault_name(receipt->fault), receipt->input_tokens,
           receipt->output_tokens, receipt->message);
    fwrite(whole.reply, 1, whole.response.length, stdout);
    return 0;
}

/* A greenhouse controller that takes a gardener's words from the console, and has a model turn them into tool calls. */
#include <string.h>

#include "board.h"
#include "greenhouse.h"
#include "http.h"

enum { MAX_ATTEMPTS = 3 };

static const char host[] = "gateway.local";
static const struct pv_model model = {.provider = &pv_openai, .url = "/v1", .name = "greenhouse", .stream = true};

static char reply[2048], feedback[512];
static struct pv_response response;

static char memory[TOOL_MEMORY];
static struct pv_error errors[3];
static struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 3};

static enum pv_status decode_call(size_t index, struct tool *call)
{
    return tool_parse(&context, reply + response.calls[index].offset, response.calls[index].length, call);
}

/* Acts only if every call is valid, so that a retry repeats nothing. Otherwise it writes the feedback. */
static bool act_on_calls(void)
{
    struct tool call;
    if (!response.call_count) {
        strcpy(feedback, "Answer by calling a tool.");
        return false;
    }
    for (size_t i = 0; i < response.call_count; i++) {
        if (decode_call(i, &call) != PV_OK) {
            pv_feedback(&context, feedback, sizeof feedback);
            return false;
        }
    }
    for (size_t i = 0; i < response.call_count && decode_call(i, &call) == PV_OK; i++)
        act(&call);
    return true;
}

/* Returns NULL, or why nothing was done. */
static const char *obey(const char *order)
{
    struct pv_request request = {.model = &model,
                                 .mode = PV_MODE_TOOLS,
                                 .shape = tool_openai_tools,
                                 .instructions = "You run a greenhouse. Answer by calling tools.",
                                 .input = {order, strlen(order)}};
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        /* The request is sent before the response overwrites the reply that it quotes. */
        pv_response_begin(&response, &model, reply, sizeof reply);
        http_post(host, &request, &response);
        enum pv_status status = pv_response_end(&response);
        if (status != PV_OK)
            return response.receipt.fault ? pv_fault_name(response.receipt.fault) : pv_status_name(status);
        if (act_on_calls())
            return NULL;
        request.reply = (struct pv_string){reply, response.length};
        request.feedback = (struct pv_string){feedback, strlen(feedback)};
    }
    return "no valid call";
}

int main(void)
{
    static char order[256];
    for (;;) {
        port_print(CONSOLE, "ready, RAM used ");
        port_print_number(CONSOLE, (uint32_t)ram_used());
        port_print(CONSOLE, "\n");
        int length = port_read_line(CONSOLE, order, sizeof order, UINT32_MAX);
        const char *failure = length >= (int)sizeof order ? "too long an order" : length > 0 ? obey(order) : NULL;
        if (failure) {
            port_print(CONSOLE, "nothing done: ");
            port_print(CONSOLE, failure);
            port_print(CONSOLE, "\n");
        }
    }
}

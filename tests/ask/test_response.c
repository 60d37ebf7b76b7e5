/* The response reader on what providers document but the recordings do not hold. */
#include <string.h>

#include "proviso.h"
#include "tests/support/cmocka_all.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Bodies are written with ` for " to stay legible. */
#define DELTA(members) "data: {`choices`:[{`index`:0,`delta`:{" members "}}]}\n\n"
#define TEXT(text) DELTA("`content`:`" text "`")
#define CALL(index, members) DELTA("`tool_calls`:[{`function`:{" members "},`index`:" #index "}]")
#define FINISH(reason) "data: {`choices`:[{`delta`:{},`finish_reason`:`" reason "`}]}\n\n"
#define DONE "data: [DONE]\n\n"
#define ERROR(members) "{`error`:{" members "}}"
#define PARTS(parts, reason) "{`candidates`:[{`content`:{`parts`:[" parts "]},`finishReason`:`" reason "`}]}"
#define NAMED_CALL CALL(0, "`name`:`a`")

struct row {
    const char *name;
    const struct pv_provider *provider;
    const char *headers, *body;
    enum pv_status status;
    enum pv_fault fault;
    const char *reply; /* NULL if it does not matter */
};

static const char *quoted(const char *text, char *to)
{
    for (size_t i = 0; (to[i] = text[i]) != '\0'; i++)
        if (to[i] == '`')
            to[i] = '"';
    return to;
}

static enum pv_status read_body(struct pv_response *response, const char *headers, const char *body, size_t piece)
{
    char text[2048];
    for (const char *end; (end = strchr(headers, '\n')) != NULL; headers = end + 1)
        pv_response_header(response, headers, (size_t)(end + 1 - headers));
    size_t length = strlen(quoted(body, text));
    for (size_t at = 0; at < length; at += piece)
        pv_response_feed(response, text + at, piece < length - at ? piece : length - at);
    return pv_response_end(response);
}

static void check_reply(const char *name, const struct pv_response *response, const char *reply)
{
    char wanted[256];
    if (response->length != strlen(quoted(reply, wanted)) || memcmp(response->reply, wanted, response->length) != 0)
        fail_msg("%s: got %.*s", name, (int)response->length, response->reply);
}

static void check_rows(const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row != rows + count; row++) {
        for (size_t piece = 1; piece < 10000; piece *= 7) {
            char buffer[128];
            struct pv_model model = {.provider = row->provider};
            struct pv_response response;
            pv_response_begin(&response, &model, buffer, sizeof buffer);
            enum pv_status status = read_body(&response, row->headers, row->body, piece);
            if (status != row->status || response.receipt.fault != row->fault)
                fail_msg("%s: got %s, %s", row->name, pv_status_name(status), pv_fault_name(response.receipt.fault));
            if (row->reply)
                check_reply(row->name, &response, row->reply);
        }
    }
}

#define LONG "................................................................................"
#define GOOD(reply) PV_OK, PV_FAULT_NONE, reply
#define ENDS(status) status, PV_FAULT_NONE, NULL
#define FAULT(fault) PV_TRANSPORT, PV_FAULT_##fault, NULL

static void reads_the_reply(void **state)
{
    static const struct row rows[] = {
        {"escapes", &pv_openai, "", TEXT("\\u00e9\\n\\`\\\\\\/") FINISH("stop"), GOOD("\xc3\xa9\n`\\/")},
        {"a pair across events", &pv_openai, "", TEXT("\\ud83d") TEXT("\\ude00") FINISH("stop"),
         GOOD("\xf0\x9f\x98\x80")},
        {"half a pair stays invalid", &pv_openai, "", TEXT("\\ud83da\\ud83d") FINISH("stop"), GOOD("\355a\355")},
        {"keep-alives", &pv_deepseek, "", ": keep-alive\n\n" TEXT("1") ":\n\n" FINISH("stop") DONE, GOOD("1")},
        {"blank lines and a BOM first", &pv_deepseek, "",
         "\xef\xbb\xbf\n\n{`choices`:[{`message`:{`content`:`1`},`finish_reason`:`stop`}],`error`:null}", GOOD("1")},
        {"an event of several lines", &pv_openai, "",
         "data:{`choices`:\r\ndata: [{`delta`:{`content`:`1`}}]}\r\n\r\n" FINISH("stop"), GOOD("1")},
        {"reasoning takes no room", &pv_llama_cpp, "",
         DELTA("`reasoning_content`:`" LONG LONG "`,`content`:null") TEXT("1") FINISH("stop"), GOOD("1")},
        {"a thought that says so last", &pv_gemini, "",
         PARTS("{`text`:`" LONG LONG "`,`thought`:true},{`text`:`1`,`thought`:false}", "STOP"), GOOD("1")},
        {"a second choice", &pv_openai, "",
         "{`choices`:[{`finish_reason`:`stop`,`message`:{`content`:`1`}},"
         "{`finish_reason`:`length`,`message`:{`content`:`2`}}]}",
         GOOD("1")},
        {"a second choice that says so last", &pv_openai, "",
         "data: {`choices`:[{`delta`:{`content`:`2`},`index`:1}]}\n\n" FINISH("stop"), FAULT(BAD_RESPONSE)},
        {"calls replace text", &pv_openai, "", TEXT("Sure.") NAMED_CALL TEXT("Done.") FINISH("tool_calls"),
         GOOD("{`name`:`a`,`arguments`:{}}")},
        {"calls that take turns", &pv_openai, "",
         CALL(0, "`arguments`:`[1`,`name`:`a`") CALL(1, "`name`:`b`,`arguments`:`[3`") CALL(0, "`arguments`:`,2]`")
             CALL(1, "`arguments`:`]`") FINISH("tool_calls"),
         GOOD("{`name`:`a`,`arguments`:[1,2]}\n{`name`:`b`,`arguments`:[3]}")},
        {"a name stays text", &pv_openai, "", CALL(0, "`name`:`a\\`,\\`b`") FINISH("tool_calls"),
         GOOD("{`name`:`a?,?b`,`arguments`:{}}")},
        {"arguments of no call", &pv_openai, "", CALL(0, "`arguments`:`{}`") FINISH("tool_calls"), FAULT(BAD_RESPONSE)},
        {"arguments are kept as written", &pv_gemini, "",
         PARTS("{`functionCall`:{`args`:{`n`:\n[9007199254740993,`}\\`\\u00e9`]},`name`:`a`}}", "STOP"),
         GOOD("{`name`:`a`,`arguments`:{`n`: [9007199254740993,`}\\`\\u00e9`]}}")},
        {"too many calls", &pv_openai, "",
         NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL NAMED_CALL,
         ENDS(PV_LIMIT)},
        {"too long", &pv_openai, "", TEXT(LONG) TEXT(LONG) FINISH("stop"), ENDS(PV_NO_MEMORY)},
    };
    (void)state;
    check_rows(rows, COUNT(rows));
}

static void trusts_only_a_good_finish(void **state)
{
    static const struct row rows[] = {
        {"no body", &pv_openai, "", "", FAULT(CUT)},
        {"no finish", &pv_ollama, "", TEXT("{}") DONE, FAULT(CUT)},
        {"a finish before the cut", &pv_openai, "", "{`choices`:[{`finish_reason`:`stop`,`message`:{`content`:`1`",
         FAULT(CUT)},
        {"an unknown finish", &pv_openai, "", TEXT("{}") FINISH("eos"), FAULT(BAD_RESPONSE)},
        {"a length stop sticks", &pv_openai, "", TEXT("{}") FINISH("length") FINISH("stop"), ENDS(PV_TRUNCATED)},
        {"a filter", &pv_openai, "", TEXT("{}") FINISH("content_filter"), ENDS(PV_REFUSED)},
        {"aborted", &pv_deepseek, "", FINISH("insufficient_system_resource"), FAULT(SERVER)},
        {"an event is lost", &pv_openai, "", TEXT("1") "data: {`choices`:[\n\n" FINISH("stop"), FAULT(BAD_RESPONSE)},
        {"an event is not JSON", &pv_openai, "", TEXT("1") "data: 2\n\n" FINISH("stop"), FAULT(BAD_RESPONSE)},
        {"a web page", &pv_openai, "", "<html>\n<p>Welcome</p>", FAULT(BAD_RESPONSE)},
        {"another provider's body", &pv_openai, "", PARTS("{`text`:`1`}", "STOP"), FAULT(BAD_RESPONSE)},
        {"Anthropic refuses", &pv_anthropic, "", "{`content`:[],`stop_reason`:`refusal`}", ENDS(PV_REFUSED)},
        {"Anthropic's window", &pv_anthropic, "", "{`stop_reason`:`model_context_window_exceeded`}",
         ENDS(PV_TRUNCATED)},
        {"Anthropic pauses", &pv_anthropic, "", "{`stop_reason`:`pause_turn`}", FAULT(BAD_RESPONSE)},
        {"an incomplete response", &pv_openai_responses, "",
         "{`incomplete_details`:{`reason`:`max_output_tokens`},`status`:`incomplete`}", ENDS(PV_TRUNCATED)},
        {"a filtered response", &pv_openai_responses, "",
         "{`incomplete_details`:{`reason`:`content_filter`},`status`:`incomplete`}", ENDS(PV_REFUSED)},
        {"a refusal part", &pv_openai_responses, "",
         "{`output`:[{`content`:[{`type`:`refusal`,`refusal`:`No`}]}],`status`:`completed`}", ENDS(PV_REFUSED)},
        {"an error event", &pv_openai_responses, "", "data: {`type`:`error`,`code`:`rate_limit_exceeded`}\n\n",
         FAULT(RATE_LIMIT)},
        {"a blocked prompt", &pv_gemini, "", "{`promptFeedback`:{`blockReason`:`OTHER`}}", ENDS(PV_REFUSED)},
        {"a malformed call", &pv_gemini, "", PARTS("", "MALFORMED_FUNCTION_CALL"), PV_SYNTAX, PV_FAULT_GENERATION, ""},
    };
    (void)state;
    check_rows(rows, COUNT(rows));
}

#define HTTP(status) "HTTP/1.1 " #status " Reason\r\n"

static void sorts_errors(void **state)
{
    static const struct row rows[] = {
        {"301", &pv_openai, HTTP(301), "", FAULT(REDIRECT)},
        {"400", &pv_openai, HTTP(400), "", FAULT(REJECTED)},
        {"401", &pv_openai, HTTP(401), "", FAULT(AUTH)},
        {"402", &pv_deepseek, HTTP(402), "", FAULT(QUOTA)},
        {"408", &pv_openai, HTTP(408), "", FAULT(SERVER)},
        {"429", &pv_openai, HTTP(100) HTTP(429), "", FAULT(RATE_LIMIT)},
        {"502", &pv_openai, HTTP(502), "<style>\n{ color: red }", FAULT(SERVER)},
        {"529", &pv_anthropic, HTTP(529), "", FAULT(SERVER)},
        {"a good body under an error", &pv_openai, HTTP(500), TEXT("1") FINISH("stop"), FAULT(SERVER)},
        {"told to retry", &pv_openai, HTTP(400) "X-Should-Retry: true\r\n", "", FAULT(SERVER)},
        {"told not to", &pv_openai, HTTP(503) "x-should-retry: false\r\n", "", FAULT(REJECTED)},
        {"OpenAI's quota", &pv_openai, HTTP(429), ERROR("`type`:`insufficient_quota`"), FAULT(QUOTA)},
        {"a spend limit", &pv_openai, HTTP(429), ERROR("`code`:`project_spend_limit_exceeded`"), FAULT(QUOTA)},
        {"Qwen's minute", &pv_qwen, HTTP(429), ERROR("`code`:`insufficient_quota`"), FAULT(RATE_LIMIT)},
        {"Qwen's free quota", &pv_qwen, HTTP(429),
         ERROR("`code`:`insufficient_quota`,`message`:`Free allocated quota exceeded.`"), FAULT(QUOTA)},
        {"Anthropic's spend limit", &pv_anthropic, HTTP(429),
         ERROR("`details`:{`error_code`:`enforced_spend_limit_reached`}"), FAULT(QUOTA)},
        {"Gemini's day", &pv_gemini, HTTP(429),
         "[" ERROR("`details`:[{`violations`:[{`quotaId`:`GenerateRequestsPerDayPerProject`}]}]") "]", FAULT(QUOTA)},
        {"OpenAI's context", &pv_openai, HTTP(400), ERROR("`code`:`context_length_exceeded`"),
         ENDS(PV_CONTEXT_OVERFLOW)},
        {"llama.cpp's context", &pv_llama_cpp, HTTP(400), ERROR("`code`:400,`type`:`exceed_context_size_error`"),
         ENDS(PV_CONTEXT_OVERFLOW)},
        {"vLLM's context", &pv_vllm, HTTP(400), "{`message`:`This model's maximum context length is 8`}",
         ENDS(PV_CONTEXT_OVERFLOW)},
        {"Anthropic's context", &pv_anthropic, HTTP(400), ERROR("`message`:`prompt is too long: 9 tokens`"),
         ENDS(PV_CONTEXT_OVERFLOW)},
        {"Gemini's context", &pv_gemini, HTTP(400),
         ERROR("`message`:`The input token count (9) exceeds the maximum number of tokens allowed`"),
         ENDS(PV_CONTEXT_OVERFLOW)},
        {"Qwen's inspection", &pv_qwen, HTTP(400), ERROR("`code`:`data_inspection_failed`"), ENDS(PV_REFUSED)},
        {"after a finish", &pv_vllm, "", TEXT("1") FINISH("stop") "data: " ERROR("`code`:500") "\n\n" DONE,
         FAULT(SERVER)},
        {"the request's fault, in a 200", &pv_openai, HTTP(200), ERROR("`code`:400"), FAULT(REJECTED)},
        {"a string, in a 200", &pv_ollama, HTTP(200), "{`error`:`runner stopped`}", FAULT(SERVER)},
        {"Anthropic's event", &pv_anthropic, "", "event: error\ndata: " ERROR("`type`:`overloaded_error`") "\n\n",
         FAULT(SERVER)},
        {"Gemini's bare lines", &pv_gemini, "",
         "data: " PARTS("{`text`:`1`}", "") "\r\n\r\n{\n  `error`: {\n    `code`: 429\n  }\n}\n", FAULT(RATE_LIMIT)},
    };
    (void)state;
    check_rows(rows, COUNT(rows));
}

static void reads_the_wait(void **state)
{
    static const struct {
        const char *headers, *body;
        uint32_t ms;
    } rows[] = {
        {"Retry-After: 2\r\n", "", 2000},
        {"retry-after:0.25\n", "", 250},
        {"Retry-After: 0\r\n", "", 1},
        {"Retry-After: soon\r\n", "", 0},
        {"Retry-After: 99999999999999\r\n", "", UINT32_MAX},
        {"retry-after-ms: 20.5\r\nRetry-After: 1\r\n", "", 20},
        {"Retry-After: 1\r\nretry-after-ms: 20\r\n", "", 20},
        {"Retry-After: Wed, 01 Mar 2028 00:00:02 GMT\r\nDate: Tue, 29 Feb 2028 23:59:59 GMT\r\n", "", 3000},
        {"Date: Thu, 31 Dec 2026 23:59:59 GMT\r\nRetry-After: Fri, 01 Jan 2027 00:01:00 GMT\r\n", "", 61000},
        {"Date: Fri, 01 Jan 2027 00:01:00 GMT\r\nRetry-After: Thu, 31 Dec 2026 23:59:59 GMT\r\n", "", 0},
        {"", ERROR("`details`:[{`retryDelay`:`1.5s`}]"), 1500},
    };
    struct pv_model model = {.provider = &pv_gemini};
    struct pv_response response;
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        pv_response_begin(&response, &model, NULL, 0);
        assert_int_equal(read_body(&response, rows[i].headers, rows[i].body, 1), PV_TRANSPORT);
        if (response.receipt.retry_after_ms != rows[i].ms)
            fail_msg("%s: got %u", rows[i].headers, response.receipt.retry_after_ms);
    }
}

static void puts_arguments_beside_the_tag(void **state)
{
    static const char *const rows[][2] = {
        {CALL(0, "`name`:`a`,`arguments`:` {\\`n\\`:1}`") FINISH("stop"), "{`op`:`a`,`n`:1}"},
        {CALL(0, "`name`:`a`,`arguments`:`{ }`") FINISH("stop"), "{`op`:`a` }"},
        {NAMED_CALL NAMED_CALL FINISH("stop"), "{`op`:`a`}\n{`op`:`a`}"},
        {CALL(0, "`name`:`a`,`arguments`:`\\`n\\`:1}`") FINISH("stop"), NULL},
    };
    char buffer[64];
    struct pv_model model = {.provider = &pv_openai};
    struct pv_response response;
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        pv_response_begin(&response, &model, buffer, sizeof buffer);
        response.tag = "op";
        response.content = NULL;
        assert_int_equal(read_body(&response, "", rows[i][0], 1), rows[i][1] ? PV_OK : PV_SYNTAX);
        if (rows[i][1])
            check_reply(rows[i][0], &response, rows[i][1]);
        const struct pv_call *last = &response.calls[response.call_count - 1];
        assert_int_equal(last->offset + last->length, response.length);
    }
}

static void keeps_the_key_and_controls_out_of_messages(void **state)
{
    struct pv_model model = {.provider = &pv_openai, .key = "sk-0123456789abcdef"};
    struct pv_response response;
    (void)state;
    pv_response_begin(&response, &model, NULL, 0);
    assert_int_equal(
        read_body(&response, HTTP(401), ERROR("`message`:`Bad\\nkey\\u001b: sk-0123456789abcdef (sk-0123...)`"), 1),
        PV_TRANSPORT);
    assert_string_equal(response.receipt.message, "Bad key : ******************* (*******...)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_reply),
        cmocka_unit_test(trusts_only_a_good_finish),
        cmocka_unit_test(sorts_errors),
        cmocka_unit_test(reads_the_wait),
        cmocka_unit_test(puts_arguments_beside_the_tag),
        cmocka_unit_test(keeps_the_key_and_controls_out_of_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

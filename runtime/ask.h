/* Asking a model: requests, responses, the retry loop and log lines. docs/asking.md is the guide.
 *
 * Like the rest of the runtime it never allocates and does no I/O: a transport of the caller's moves the bytes. */
#ifndef PV_ASK_H
#define PV_ASK_H

#include "runtime/stream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A provider's wire format. Only those that a program names are linked. */
struct pv_provider;
extern const struct pv_provider pv_openai, pv_deepseek, pv_qwen, pv_vllm, pv_ollama,
    pv_llama_cpp; /* chat completions */
extern const struct pv_provider pv_openai_responses, pv_anthropic, pv_gemini;

/* How the provider is told what to answer. The reply is validated in full whatever the mode. */
enum pv_mode {
    PV_MODE_BEST,    /* the first of the next four that the provider and the contract allow */
    PV_MODE_GRAMMAR, /* GBNF, for llama.cpp */
    PV_MODE_SCHEMA,  /* the provider's structured output */
    PV_MODE_JSON,    /* its JSON mode */
    PV_MODE_PROMPT,  /* the prompt alone */
    PV_MODE_TOOLS    /* a tool for each variant of a tagged union */
};

/* Whom to ask, and how. It is only read, so threads may share it. */
struct pv_model {
    const struct pv_provider *provider;
    const char *url; /* the API's base, such as "http://127.0.0.1:8080/v1" */
    const char *key; /* optional */
    const char *name;
    enum pv_mode mode;
    bool stream;
    uint32_t max_tokens;  /* 0 leaves it to the provider; Anthropic, which needs one, then gets 4096 */
    const char *settings; /* optional: more members for the request as JSON, such as "\"temperature\":0" */
};

/* Why an exchange gave no usable reply. The names that pv_fault_name gives are stable; the numbers are not. */
enum pv_fault {
    PV_FAULT_NONE,

    /* Passing: worth a wait and another try. */
    PV_FAULT_CONNECTION, /* no connection, or a broken one */
    PV_FAULT_CUT,        /* the response ended before its finish reason */
    PV_FAULT_RATE_LIMIT,
    PV_FAULT_SERVER,

    /* Lasting. */
    PV_FAULT_SETUP, /* the request could not be made */
    PV_FAULT_TLS,
    PV_FAULT_REDIRECT,
    PV_FAULT_AUTH,
    PV_FAULT_QUOTA,
    PV_FAULT_REJECTED,     /* any other error that the provider gave */
    PV_FAULT_BAD_RESPONSE, /* not this provider's format, or a finish reason that is not known */

    PV_FAULT_GENERATION /* the provider itself threw the model's output away; the status is PV_SYNTAX */
};

const char *pv_fault_name(enum pv_fault fault);

/* ---- One request ---- */

/* All text is UTF-8, and all but `model` is optional. */
struct pv_request {
    const struct pv_model *model;
    enum pv_mode mode;        /* PV_MODE_BEST counts as PV_MODE_PROMPT here */
    const char *shape;        /* what the mode needs, as exported for this provider: grammar, schema or tool list */
    const char *instructions; /* these two are the system message */
    const char *prompt;
    struct pv_string input;    /* the user's message; like the next two, it needs no terminator */
    struct pv_string reply;    /* for a retry: what the model said, */
    struct pv_string feedback; /* and what was wrong with it */
};

/* Takes the next piece of some text. */
typedef void pv_output(void *user, const char *bytes, size_t length);

/* Each hands over one part of an HTTP POST in small pieces, so that no buffer is needed, and returns its length.
 * With a NULL `output` it only measures. The headers are lines that end in CRLF, without Host and Content-Length. */
size_t pv_request_url(const struct pv_request *request, pv_output *output, void *user);
size_t pv_request_headers(const struct pv_request *request, pv_output *output, void *user);
size_t pv_request_body(const struct pv_request *request, pv_output *output, void *user);

/* ---- One response ---- */

#define PV_RECEIPT_MESSAGE_SIZE 200
#define PV_MAX_CALLS 8

/* What the provider said, apart from the reply. */
struct pv_receipt {
    enum pv_fault fault;
    unsigned http_status;                  /* 0 if none came */
    uint32_t input_tokens, output_tokens;  /* cached and reasoning tokens included; 0 if it did not say */
    uint32_t retry_after_ms;               /* the wait that it asked for, or 0 */
    char message[PV_RECEIPT_MESSAGE_SIZE]; /* its words for a fault or refusal, on one line and without the key */
};

/* Where one tool call is in the reply. */
struct pv_call {
    size_t offset, length;
};

/* The reader's own. */
struct pv_response_state {
    size_t size, pending, reach, touched, word_length, name_length, message_length, skipped;
    uint32_t tokens[5], call_indexes[PV_MAX_CALLS], part_index, choices, date, retry_date;
    uint32_t flags, signs, error_status;
    uint16_t unit, high_surrogate, lists;
    uint8_t name_lengths[PV_MAX_CALLS], nodes[12], depth, node, step, escape, finish, next_finish;
    char word[64], name[130];
};

/* Reads a response, whole or streamed, in pieces of any size. It keeps nothing of it but the reply. */
struct pv_response {
    const struct pv_model *model;

    /* A tool call becomes `{"TAG":"its name","CONTENT":{its arguments}}`, or has its arguments beside the tag if
     * `content` is NULL. pv_response_begin sets "name" and "arguments". */
    const char *tag, *content;

    char *reply;   /* the model's text, without reasoning; if it called tools, the calls instead, one a line */
    size_t length; /* so far; once there is a call, the reply has no meaning until pv_response_end */
    size_t call_count;
    struct pv_call calls[PV_MAX_CALLS];
    struct pv_receipt receipt;

    struct pv_response_state state;
};

/* The reply goes to buffer[0..size), with no terminator. */
void pv_response_begin(struct pv_response *response, const struct pv_model *model, char *buffer, size_t size);

/* Takes the status line or one header line, with or without its CRLF. If none is given, the status counts as 200. */
void pv_response_header(struct pv_response *response, const char *line, size_t length);

/* Takes the next piece of the body. Gives false once the rest can make no difference. */
bool pv_response_feed(struct pv_response *response, const char *bytes, size_t length);

/* For a transport: records why the exchange broke off. `message` may be NULL. */
void pv_response_fail(struct pv_response *response, enum pv_fault fault, const char *message);

/* Call it once, at the end. PV_OK means that the model finished and the reply is ready to parse. Otherwise it gives
 * PV_TRUNCATED (a length stop), PV_REFUSED, PV_CONTEXT_OVERFLOW, PV_NO_MEMORY (the buffer is too small), PV_LIMIT (too
 * many tool calls), or PV_TRANSPORT or PV_SYNTAX with a fault in the receipt. */
PV_MUST_USE enum pv_status pv_response_end(struct pv_response *response);

/* ---- Attempts and logs ---- */

/* One try. NAME_ask fills it in; NAME_attempt makes one for a reply that you fetched and parsed yourself. */
struct pv_attempt {
    const char *contract, *version;
    const char *prompt_version, *model; /* may be NULL */
    bool may_quote;                     /* the contract has no sensitive part */
    unsigned number;                    /* from 1 */
    uint64_t time_ms;                   /* its start, since 1970; 0 if it is not known */
    uint32_t duration_ms;
    struct pv_string reply;           /* not terminated, and not always UTF-8 */
    const struct pv_context *context; /* holds the status, the repairs and the errors */
    struct pv_receipt receipt;
    bool is_last;
    enum pv_status outcome; /* of the whole call, if this is its last attempt */
};

/* No log line needs more, NUL included. */
#define PV_LOG_SIZE 4096

/* Writes one line of JSON with its line break, like snprintf. It holds no text from the reply, not even an unknown
 * key, but for the first `prefix` bytes; and not those if the contract has a sensitive part. */
size_t pv_log(const struct pv_attempt *attempt, size_t prefix, char *buffer, size_t size);

/* ---- The loop ---- */

/* All zeros is a flag that is not raised. Any number of calls may share one. */
struct pv_cancel {
    volatile int raised;
};

/* Both are safe in any thread and in a signal handler. */
void pv_cancel_now(struct pv_cancel *cancel);
bool pv_is_cancelled(const struct pv_cancel *cancel);

/* A request in flight. */
struct pv_exchange {
    struct pv_request request;
    struct pv_response response;
    struct pv_loop *loop; /* the runtime's own */
};

/* Whether the transport should go on: false after the deadline or a cancellation. */
bool pv_exchange_is_live(const struct pv_exchange *exchange);

/* Takes the next piece of the body. Gives false once the transport should stop. */
bool pv_exchange_feed(struct pv_exchange *exchange, const char *bytes, size_t length);

/* Moves bytes and tells the time. proviso_curl.h has one; to write another, make this its struct's first member. */
struct pv_transport {
    /* Writes out the whole request, and only then passes on the response with pv_response_header and pv_exchange_feed,
     * or reports pv_response_fail. While it waits it asks pv_exchange_is_live many times a second. */
    void (*send)(struct pv_transport *transport, struct pv_exchange *exchange);
    void (*sleep)(struct pv_transport *transport, uint32_t ms);
    uint32_t (*ticks)(struct pv_transport *transport); /* a steady count of milliseconds, which may wrap */
    uint64_t (*time)(struct pv_transport *transport);  /* optional: milliseconds since 1970 */
};

#define PV_DEFAULT_ATTEMPTS 3
#define PV_DEFAULT_TIMEOUT_MS 120000

/* How NAME_ask asks, and what came of it. One thread at a time may use it, again and again. */
struct pv_ask {
    const struct pv_model *model;
    struct pv_transport *transport;
    char *buffer; /* holds the longest reply that you will take, and between attempts the feedback too */
    size_t size;

    /* The rest is optional. */
    const char *instructions;   /* the task, which goes before the contract's prompt */
    const char *prompt_version; /* your name for those instructions, for the log */
    unsigned max_attempts;
    uint32_t timeout_ms; /* for all attempts and the waits between them */
    const struct pv_cancel *cancel;
    const void *fallback; /* a value of the contract's root type, to use in place of the contract's own */

    /* What these are given lasts until they return. `on_draft` shows a streamed reply while it arrives. */
    void (*on_attempt)(void *user, const struct pv_attempt *attempt);
    pv_draft_handler *on_draft;
    void *user;

    /* Every call overwrites these. */
    enum pv_status cause;                 /* the last attempt's status, which says why there is a fallback */
    struct pv_attempt last;               /* its `number` is how many there were */
    uint32_t input_tokens, output_tokens; /* of them all */
};

#ifdef __cplusplus
}
#endif

#endif

/* What the providers differ in, and the parts that their requests and responses are made of. */
#ifndef PV_WIRE_H
#define PV_WIRE_H

#include "runtime/ask.h"
#include "runtime/base/sink.h"
#include "runtime/text/unicode.h"

/* Text that is handed over as it is made. */
struct pv_writer {
    pv_output *output; /* may be NULL */
    void *user;
    size_t length;
};

void pv_emit_bytes(struct pv_writer *writer, const char *bytes, size_t length);
void pv_emit(struct pv_writer *writer, const char *text);
void pv_emit_count(struct pv_writer *writer, size_t count);

/* Writes `before`, `text` and `after`, or nothing if `text` is NULL or empty. */
void pv_emit_between(struct pv_writer *writer, const char *before, const char *text, const char *after);

/* Writes the inside of a JSON string, with U+FFFD for bytes that are not UTF-8. */
void pv_emit_escaped(struct pv_writer *writer, struct pv_string text);

/* NULL is empty. */
struct pv_string pv_string_of(const char *text);

/* Whether the text is one of `words`, each of which is followed by a space. */
bool pv_is_among(struct pv_string text, const char *words);
bool pv_ends_with(struct pv_string text, const char *suffix);

/* Writes the system message between `before` and `after`, if there is one. */
void pv_emit_system(struct pv_writer *writer, const struct pv_request *request, const char *before, const char *after);

/* Writes the input and, for a retry, the reply and the feedback, with commas between them. Each begins with `user` or
 * `assistant` and ends with `after`. */
void pv_emit_turns(struct pv_writer *writer, const struct pv_request *request, const char *user, const char *assistant,
                   const char *after);

/* What a value in a response means. A list's items have the meaning of the list. */
enum pv_wire_node {
    PV_WIRE_NONE,
    PV_WIRE_KEY, /* not a value: the key that is being read */

    PV_WIRE_ROOT,
    PV_WIRE_CHOICE,
    PV_WIRE_MESSAGE,
    PV_WIRE_PART, /* text, or a piece of a tool call; as a string, text */
    PV_WIRE_FUNCTION,
    PV_WIRE_USAGE,
    PV_WIRE_REASONS, /* why there is no whole answer */
    PV_WIRE_ERROR,   /* as a string, its message */
    PV_WIRE_DETAILS,

    PV_WIRE_CHOICE_INDEX,
    PV_WIRE_PART_INDEX,
    PV_WIRE_PART_TYPE,
    PV_WIRE_THOUGHT,
    PV_WIRE_TEXT,
    PV_WIRE_NAME,
    PV_WIRE_ARGUMENTS, /* JSON in a string, or an object */
    PV_WIRE_REFUSAL,
    PV_WIRE_FINISH,
    PV_WIRE_BLOCK_REASON,
    PV_WIRE_ERROR_MESSAGE,
    PV_WIRE_ERROR_CODE,
    PV_WIRE_RETRY_DELAY,

    /* In the order of pv_response_state.tokens. */
    PV_WIRE_INPUT_TOKENS,
    PV_WIRE_CACHE_WRITE_TOKENS,
    PV_WIRE_CACHE_READ_TOKENS,
    PV_WIRE_OUTPUT_TOKENS,
    PV_WIRE_THOUGHT_TOKENS
};

/* The text is held in place: literals would share one section, which the linker keeps or drops as a whole. */
struct pv_wire_key {
    uint8_t parent;
    char key[28];
    uint8_t node;
};

/* Whose subset of JSON Schema a provider takes. */
enum pv_dialect { PV_DIALECT_OPENAI, PV_DIALECT_ANTHROPIC, PV_DIALECT_GEMINI, PV_DIALECTS };

enum pv_trait {
    PV_TAKES_GRAMMAR = 1 << 0,
    PV_TAKES_SCHEMA = 1 << 1,
    PV_TAKES_JSON_MODE = 1 << 2,
    PV_TAKES_TOOL_CHOICE = 1 << 3,
    PV_OLD_TOKEN_CAP = 1 << 4,      /* reads only `max_tokens` */
    PV_JSON_NEEDS_SCHEMA = 1 << 5,  /* its bare JSON mode constrains nothing */
    PV_EVENTS_ARE_PARTS = 1 << 6,   /* an event has its text and its type at the top */
    PV_QUOTA_IS_PER_MINUTE = 1 << 7 /* says `insufficient_quota` for a rate limit */
};

/* The key as OpenAI takes it. */
void pv_write_bearer(struct pv_writer *writer, const struct pv_model *model);

/* Writes "/v1" if the base URL has no path, and the endpoint unless that path ends in it. */
void pv_write_endpoint(struct pv_writer *writer, struct pv_string path, const char *endpoint);

struct pv_provider {
    /* `path` is that of the base URL, which has been written without its last slash. */
    void (*write_path)(struct pv_writer *writer, const struct pv_model *model, struct pv_string path);
    void (*write_headers)(struct pv_writer *writer, const struct pv_model *model);
    void (*write_body)(struct pv_writer *writer, const struct pv_request *request);
    const struct pv_wire_key *keys; /* the last has no parent */
    uint8_t dialect;                /* an enum pv_dialect */
    uint8_t traits;                 /* a set of enum pv_trait */
};

#endif

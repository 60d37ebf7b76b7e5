/* The options of the commands that ask a model. */
#ifndef CLI_ASK_OPTIONS_H
#define CLI_ASK_OPTIONS_H

#include "compiler/ask/asker.h"
#include "compiler/cli/command.h"

/* Entries for a command's options. `required` says whether it always needs a model. */
/* clang-format off */
#define ASK_OPTIONS(required) \
    {"url", 0, "BASE", "the API's base, such as http://127.0.0.1:8080/v1", required}, \
    {"model", 0, "NAME", "the model to ask", required}, \
    {"provider", 0, "openai|openai-responses|anthropic|gemini|deepseek|qwen|vllm|ollama|llama.cpp", \
     "the API's dialect (default: openai, for any compatible server)", false}, \
    {"mode", 0, "best|grammar|schema|json|prompt|tools", "how to constrain the model (default: best)", false}, \
    {"key-env", 0, "VARIABLE", "where the API key is (default: PROVISO_API_KEY)", false}, \
    {"ca-file", 0, "FILE", "trust these certificates, not the system's", false}, \
    {"attempts", 0, "N", "ask at most N times (default: 3)", false}, \
    {"timeout", 0, "SECONDS", "the deadline for all attempts together (default: 120)", false}, \
    {"stream", 0, NULL, "stream the response, and stop one that has broken the contract", false}, \
    {"max-tokens", 0, "N", "the most tokens that a reply may have", false}, \
    {"settings", 0, "JSON", "more members for the request, such as {\"temperature\":0}", false}, \
    {"prompt-version", 0, "TEXT", "your name for the prompt, for the log", false}, \
    {"log", 0, "FILE", "append one line of JSON for each attempt", false}, \
    {"log-prefix", 0, "BYTES", "log the start of each reply, unless the contract has a sensitive part", false}, \
    {"strict", 0, NULL, "allow no prose, repair or coercion", false}, \
    {"reasoning-end", 0, "MARKER", "the model starts inside reasoning, which MARKER ends", false}
/* clang-format on */

/* Reads those options, prepares the contract and opens the log; `instructions` is left to the caller. From then on
 * SIGINT and SIGTERM raise settings->cancel. Gives false after complaining. */
bool read_ask_options(struct invocation *invocation, const struct compilation *compilation,
                      struct ask_settings *settings);

/* Reads a whole number from 1 to `most`, or leaves *count alone if the option was not given. Gives false after
 * complaining. */
bool read_count_option(const struct invocation *invocation, const char *name, uint32_t most, uint32_t *count);

#endif

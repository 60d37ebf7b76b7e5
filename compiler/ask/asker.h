/* Asks a model for a compiled contract's value, with the runtime's loop on tables in memory. */
#ifndef ASK_ASKER_H
#define ASK_ASKER_H

#include "compiler/pipeline/pipeline.h"
#include "compiler/tables/decoder.h"
#include "runtime/ask.h"

/* Only read once it is filled in, so threads may share it. */
struct ask_settings {
    struct pv_model model;
    const char *instructions, *prompt_version; /* may be NULL */
    unsigned attempts;
    uint32_t timeout_ms;
    bool strict;
    const char *reasoning_end, *ca_file; /* may be NULL */
    int log;                             /* a descriptor that is open for appending, or -1 */
    size_t log_prefix;
    const struct pv_cancel *cancel;     /* may be NULL */
    const struct pv_question *question; /* set by prepare_asking */
    const struct tables *tables;        /* likewise */
};

/* Makes the contract's prompt and schemas and loads libcurl. Call it once, before any thread asks. Returns NULL, or
 * why this contract cannot be asked for with these settings. */
const char *prepare_asking(struct arena *arena, struct ask_settings *settings, const struct compilation *compilation);

/* One thread's connection and buffers. */
struct asker {
    const struct ask_settings *settings;
    struct decoder decoder; /* after ask_once: the value, if there is one, and the last attempt's errors */
    struct pv_ask ask;      /* after ask_once: the cause and the tokens */
    int log_error;          /* the errno of the first log line that could not be written, or 0 */
    struct answer *answer;  /* the one in progress */
    struct arena *arena;    /* where it lives */
};

/* A copy of an attempt, with its own reply (terminated), context and errors. */
typedef ARRAY(struct pv_attempt) attempt_array;

struct answer {
    enum pv_status status;  /* may be PV_FALLBACK */
    enum pv_status cause;   /* the last attempt's */
    attempt_array attempts; /* at least one; attempt.context->report.status is each one's status */
    uint32_t input_tokens, output_tokens, duration_ms;
};

struct asker *open_asker(const struct ask_settings *settings) __attribute__((returns_nonnull));
void close_asker(struct asker *asker);

/* Runs the whole loop, logs each attempt, and returns an answer that lives in `arena`. Calls that share neither asker
 * nor arena may run concurrently. */
struct answer ask_once(struct asker *asker, struct arena *arena, struct pv_string input);

#endif

/* A contract as the retry loop needs it. Generated code spells it out; the command line builds it in memory. */
#ifndef PV_QUESTION_H
#define PV_QUESTION_H

#include "runtime/ask/wire.h"
#include "runtime/engine/tables.h"

struct pv_question {
    const struct pv_contract *contract;

    /* The reply may be one that `follow` has seen the start of; then the stream is `started`. */
    enum pv_status (*parse)(struct pv_stream *stream, const char *text, size_t length, void *out);
    enum pv_progress (*follow)(struct pv_stream *stream, const char *text, size_t length);

    const char *prompt;
    const char *grammar, *schemas[PV_DIALECTS], *tools[PV_DIALECTS]; /* NULL where the contract cannot be put so */
    const char *tag, *content;                                       /* of a root that is a tagged union */
    const void *fallback;                                            /* may be NULL */
    bool may_quote;
};

/* Fills in the request's mode, shape and prompt for its model. Returns NULL, or why that model cannot be asked. */
const char *pv_plan_request(const struct pv_question *question, struct pv_request *request);

/* The loop. `stream_memory` is for following a streamed reply. */
enum pv_status pv_run_ask(const struct pv_question *question, struct pv_ask *ask, struct pv_context *context,
                          struct pv_string input, void *out, void *stream_memory, size_t stream_size);

/* The one attempt of a call whose reply has just been parsed. */
struct pv_attempt pv_lone_attempt(const struct pv_contract *contract, bool may_quote, const struct pv_context *context,
                                  struct pv_string reply);

#endif

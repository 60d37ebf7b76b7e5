/* What a stream promises for any reply and any way of cutting it. The tests and the fuzzer share this. */
#ifndef STREAM_PROMISES_H
#define STREAM_PROMISES_H

#include <stdlib.h>

#include "compiler/tables/decoder.h"
#include "runtime/stream/follow.h"

/* Pieces of `first` bytes and then of `rest`; with `moves`, each call gets a new buffer of just its length. */
struct cutting {
    size_t first, rest;
    bool moves;
};

struct witness {
    struct buffer transcript; /* every draft but text, each complete string with its text */
    struct buffer text;       /* of the string in progress */
    const char *value;        /* as JSON, if the drafts must agree with it */
    const char *broken_promise;
};

static void require(struct witness *witness, bool holds, const char *promise)
{
    if (!holds && !witness->broken_promise)
        witness->broken_promise = promise;
}

static void witness_draft(void *user, const struct pv_draft *draft)
{
    struct witness *witness = user;
    struct buffer *transcript = &witness->transcript, *text = &witness->text;
    if (draft->kind == PV_DRAFT_TEXT) {
        const char *end = draft->unchecked + draft->length;
        require(witness, !draft->offset || draft->offset == text->length, "text goes on from where it stopped");
        require(witness, pv_utf8_check(draft->unchecked, end) == end && !memchr(draft->unchecked, 0, draft->length),
                "text is cut only between characters");
        text->length = draft->offset ? text->length : 0;
        buffer_add_bytes(text, draft->unchecked, draft->length);
        return;
    }
    buffer_format(transcript, "%d %s %zu+%zu ", draft->kind, draft->path, draft->offset, draft->length);
    size_t start = transcript->length;
    if (draft->kind == PV_DRAFT_COMPLETE && text->length && (draft->unchecked[draft->length - 1] | 0x20) != '}') {
        buffer_add_json_string(transcript, buffer_text(text), text->length);
        require(witness, !witness->value || strstr(witness->value, buffer_text(transcript) + start),
                "the text shown is the text stored");
    }
    buffer_add_char(transcript, '\n');
    text->length = 0;
}

/* The status, the report, the errors and the value. */
static char *outcome_of(struct arena *arena, struct decoder *decoder)
{
    const struct pv_report *report = &decoder->context.report;
    struct buffer text = {.arena = arena};
    buffer_format(&text, "%d %u %zu %u %s", report->status, report->repairs, report->error_total, report->dropped,
                  pv_has_value(report->status) ? decoded_json(decoder).text : "");
    for (const struct pv_error *error = decoder->context.errors; error != decoder->context.errors + report->error_count;
         error++)
        buffer_format(&text, " %d %s %zu", error->code, error->path, error->offset);
    return buffer_text(&text);
}

struct stream_trial {
    struct arena arena;
    struct decoder *decoder;
    size_t frame_bytes;
    struct pv_string reply;
    const char *outcome, *value, *transcript; /* of the reply in one piece */
    bool has_value;
    size_t verdict_at; /* in the last run, or 0 */
};

static const char *run_stream(struct stream_trial *trial, struct cutting cutting, struct witness *witness)
{
    struct decoder *decoder = trial->decoder;
    const struct pv_contract *contract = decoder->contract;
    size_t size = PV_STREAM_MEMORY((size_t)contract->max_frames, trial->frame_bytes, contract->size);
    char *memory = must_resize(NULL, size + 1), *copy = NULL;
    struct pv_stream stream = {&decoder->context, memory + 1, size, witness_draft, witness, false};
    trial->verdict_at = 0;
    for (size_t length = cutting.first; length <= trial->reply.length && !trial->verdict_at; length += cutting.rest) {
        char *earlier = copy;
        if (cutting.moves)
            copy = memcpy(must_resize(NULL, length + !length), trial->reply.text, length);
        free(earlier);
        if (pv_stream_more(contract, trial->frame_bytes, &stream, copy ? copy : trial->reply.text, length) ==
            PV_STREAM_BROKEN)
            trial->verdict_at = length;
    }
    if (trial->verdict_at) {
        require(witness, !trial->has_value, "a verdict is never wrong");
        require(witness, !pv_has_value(decoder->context.report.status) && decoder->context.report.error_count,
                "a verdict has its errors");
    }
    (void)pv_stream_finish(contract, trial->frame_bytes, &stream, trial->reply.text, trial->reply.length,
                           decoder->value);
    free(copy);
    free(memory);
    return outcome_of(&trial->arena, decoder);
}

static struct stream_trial start_trial(struct decoder *decoder, size_t frame_bytes, struct pv_string reply)
{
    struct stream_trial trial = {.decoder = decoder, .frame_bytes = frame_bytes, .reply = reply};
    trial.has_value = pv_has_value(decode(decoder, reply.text, reply.length));
    trial.outcome = outcome_of(&trial.arena, decoder);
    /* A value that is picked, or has lost parts, need not hold all that was shown; nor need one beside a list in prose.
     */
    if (decoder->context.report.status == PV_OK && !decoder->contract->pick &&
        decoder->contract->forms == PV_ROOT_OBJECT)
        trial.value = trial.outcome;
    return trial;
}

/* Returns the promise that the stream broke, or NULL. */
static const char *try_cutting(struct stream_trial *trial, struct cutting cutting)
{
    struct witness witness = {{.arena = &trial->arena}, {.arena = &trial->arena}, trial->value, NULL};
    require(&witness, strcmp(run_stream(trial, cutting, &witness), trial->outcome) == 0,
            "finishing gives what parse gives");
    if (!trial->transcript)
        trial->transcript = buffer_text(&witness.transcript);
    require(&witness, !trial->value || strcmp(buffer_text(&witness.transcript), trial->transcript) == 0,
            "a valid reply gives the same drafts however it is cut");
    return witness.broken_promise;
}

#endif

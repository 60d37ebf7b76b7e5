/* Follows a reply through its reasoning and prose, as pv_locate will, and keeps the stream's memory. */
#include "runtime/rules/machine.h"
#include "runtime/stream/follower.h"

enum { LONGEST_OPENER = sizeof "<reasoning>" - 1, RULE_STEPS_PER_BYTE = 4 };

typedef char pv_follower_fits
    [sizeof(struct pv_follower) + 6 * PV_ALIGNMENT + 2 * sizeof(struct pv_frame) <= PV_STREAM_MEMORY(0, 0, 0) ? 1 : -1];
typedef char pv_followed_frame_fits
    [sizeof(struct pv_frame) + sizeof(uint32_t) <= PV_STREAM_MEMORY(1, 0, 0) - PV_STREAM_MEMORY(0, 0, 0) ? 1 : -1];

/* Each of these deals with one phase, and gives false to wait for more text. */

static bool begin_search(struct pv_follower *follower)
{
    const struct pv_contract *contract = follower->engine.contract;
    const char *first = follower->start = follower->at;
    bool is_strict = follower->stream->context->strict;
    /* A reply that is one string may be the answer itself, or hold it as JSON. */
    bool is_quoted = pv_closing_quote(pv_utf8_read(&first, follower->end)) != 0;
    follower->may_judge = !is_quoted && contract->pick != PV_PICK_LAST;
    follower->is_answer = is_strict;
    follower->phase = is_strict || (is_quoted && contract->forms & PV_ROOT_SCALAR) ? PV_AT_VALUE
                      : contract->forms == PV_ROOT_SCALAR                          ? PV_AT_REST
                                                                                   : PV_IN_PROSE;
    return true;
}

static bool follow_head(struct pv_follower *follower)
{
    const struct pv_context *context = follower->stream->context;
    const char *end = follower->end, *at = follower->at;
    if (context->strict && !context->reasoning_end) {
        while (at != end && pv_is_json_space(*at))
            at++;
        return (follower->at = at) != end && begin_search(follower);
    }
    if ((at = follower->at = pv_skip_spaces(at, end)) == end)
        return false;
    if (*at != '<' || (context->reasoning_end && !*context->reasoning_end))
        return begin_search(follower);
    const char *last = pv_find_byte(at, end - at > LONGEST_OPENER ? at + LONGEST_OPENER : end, '>');
    if (!last || pv_skip_reasoning(at, last + 1, NULL))
        return (last || end - at >= LONGEST_OPENER || follower->is_last) && begin_search(follower);
    memcpy(follower->closer, "</", 2);
    memcpy(follower->closer + 2, at + 1, (size_t)(last - at));
    follower->closer[2 + (last - at)] = '\0';
    follower->marker = follower->closer;
    follower->phase = PV_IN_REASONING;
    return true;
}

static bool follow_reasoning(struct pv_follower *follower)
{
    const char *marker = follower->marker, *at = follower->at, *end = follower->end;
    size_t length = pv_text_length(marker);
    for (; (at = pv_find_byte(at, end, *marker)) != NULL && (size_t)(end - at) >= length; at++) {
        if (pv_equal_ignoring_case(at, marker, length)) {
            follower->at = at + length;
            follower->phase = PV_AT_HEAD;
            return true;
        }
    }
    follower->at = at ? at : end;
    return false;
}

static bool follow_prose(struct pv_follower *follower)
{
    const char *at = follower->at;
    while ((at = pv_find_bracket((struct pv_span){follower->text, follower->end}, at)) != follower->end &&
           (*at | 0x20) != '{')
        at++;
    if ((follower->at = at) == follower->end)
        return false;
    follower->phase = PV_AT_VALUE;
    follower->is_answer = follower->has_begun = follower->is_hidden = false;
    return true;
}

static bool follow_opening(struct pv_follower *follower)
{
    const char *at = follower->at, *end = follower->end;
    if (!pv_is_worth_trying(follower, at))
        return false;
    if (follower->stream->context->strict || !pv_is_bracket(*at) || pv_opens_value(at, end))
        return pv_follow_step(follower);
    if (!follower->is_last && pv_may_read_otherwise((struct pv_cursor){at + 1, end, false}, false))
        return false;
    follower->at++;
    follower->phase = PV_IN_PROSE;
    return true;
}

static bool follow_value(struct pv_follower *follower)
{
    return !pv_is_between_entries(follower) && pv_is_worth_trying(follower, follower->engine.lexer.cursor.at) &&
           pv_follow_step(follower);
}

static bool follow_wreck(struct pv_follower *follower)
{
    struct pv_setting setting = {{follower->start, follower->end}, {follower->at, pv_reach(&follower->engine.lexer)}};
    const char *after = pv_is_worth_trying(follower, follower->at) ? pv_recover(&setting) : follower->end;
    if (after == follower->end)
        return false;
    follower->at = after;
    follower->phase = PV_IN_PROSE;
    return true;
}

static bool follow_tail(struct pv_follower *follower)
{
    while (follower->at != follower->end && pv_is_json_space(*follower->at))
        follower->at++;
    if (follower->at != follower->end)
        pv_end_with_verdict(follower, pv_status_of(pv_give_up(&follower->engine, PV_CODE_EXPECTED_END, follower->at)));
    return false;
}

/* For every phase but the usual one. */
static PV_OUT_OF_LINE bool follow_phase(struct pv_follower *follower)
{
    switch (follower->phase) {
    case PV_AT_HEAD:
        return follow_head(follower);
    case PV_IN_REASONING:
        return follow_reasoning(follower);
    case PV_IN_PROSE:
        return follow_prose(follower);
    case PV_AT_VALUE:
        return follow_opening(follower);
    case PV_IN_WRECK:
        return follow_wreck(follower);
    case PV_AT_TAIL:
        return follow_tail(follower);
    default:
        return false;
    }
}

static char *take_aligned(char **memory, size_t size)
{
    char *taken = *memory + (0 - (uintptr_t)*memory) % PV_ALIGNMENT;
    *memory = taken + size;
    return taken;
}

/* Lays the stream's memory out, to read `text` from its start. */
static void start_follower(struct pv_follower *follower, const struct pv_contract *contract, size_t frame_bytes,
                           struct pv_stream *stream, const char *text)
{
    struct pv_engine *engine = &follower->engine;
    char *memory = (char *)(follower + 1);
    memset(follower, 0, sizeof *follower);
    engine->contract = contract;
    engine->context = stream->context;
    engine->stack =
        (void *)take_aligned(&memory, PV_STACK(contract->max_frames, frame_bytes) * sizeof(struct pv_frame));
    engine->out = take_aligned(&memory, contract->size);
    follower->starts = (void *)take_aligned(&memory, (contract->max_frames + 1U) * sizeof(uint32_t));
    follower->saved_bits = (uint8_t *)memory;
    engine->text = follower->text = follower->end = follower->at = text;
    follower->rule_steps = pv_steps_for(0);
    follower->marker = stream->context->reasoning_end;
    follower->phase = follower->marker && *follower->marker ? PV_IN_REASONING : PV_AT_HEAD;
}

static PV_OUT_OF_LINE void report_no_memory(struct pv_context *context)
{
    struct pv_frame frame;
    struct pv_contract flat = {.max_frames = 0};
    struct pv_engine engine = {.contract = &flat, .context = context, .text = "", .stack = &frame};
    context->report.status = pv_status_of(pv_give_up(&engine, PV_CODE_NO_MEMORY, engine.text));
}

/* Gives NULL, with a report, if the stream's memory is too small. */
PV_INLINE struct pv_follower *follower_of(const struct pv_contract *contract, size_t frame_bytes,
                                          struct pv_stream *stream, const char *text)
{
    char *memory = stream->memory;
    if (!stream->started &&
        (!memory || stream->size < PV_STREAM_MEMORY((size_t)contract->max_frames, frame_bytes, contract->size))) {
        report_no_memory(stream->context);
        return NULL;
    }
    struct pv_follower *follower = (void *)take_aligned(&memory, 0);
    if (!stream->started)
        start_follower(follower, contract, frame_bytes, stream, text);
    stream->started = true;
    follower->stream = stream;
    return follower;
}

/* The engine points into the text, so a buffer that has moved is read again, with no draft given twice. */
static PV_OUT_OF_LINE bool follow_move(struct pv_follower *follower, size_t frame_bytes, const char *text,
                                       size_t length)
{
    size_t drafts_given = follower->drafts_given;
    bool is_last = follower->is_last;
    struct pv_stream *stream = follower->stream;
    follower->text = NULL;
    follower->length = length;
    if (!pv_afford(follower, length))
        return false;
    size_t reread = follower->reread;
    start_follower(follower, follower->engine.contract, frame_bytes, stream, text);
    follower->stream = stream;
    follower->drafts_given = drafts_given;
    follower->reread = reread;
    follower->is_last = is_last;
    return true;
}

/* The end of the text without a character that is cut in two. */
static const char *end_of_characters(const char *text, const char *end)
{
    for (ptrdiff_t back = 1; back <= 3 && back <= end - text && (uint8_t)end[-back] >= 0x80; back++)
        if ((uint8_t)end[-back] >= 0xc0)
            return (uint8_t)end[-back] >= (back == 1 ? 0xc0 : back == 2 ? 0xe0 : 0xf0) ? end - back : end;
    return end;
}

static void follow_text(struct pv_follower *follower, size_t frame_bytes, const char *text, size_t length)
{
    struct pv_engine *engine = &follower->engine;
    uint32_t limit = engine->contract->max_bytes;
    if (length > limit) {
        engine->text = text;
        pv_end_with_verdict(follower, pv_status_of(pv_give_up(engine, PV_CODE_REPLY_TOO_LONG, text + limit)));
        return;
    }
    if ((text != follower->text || length < follower->length) && !follow_move(follower, frame_bytes, text, length))
        return;
    engine->work = length;
    follower->rule_steps += (length - follower->length) * RULE_STEPS_PER_BYTE;
    follower->length = length;
    const char *end = follower->is_last ? text + length : end_of_characters(text, text + length);
    if (end <= follower->end && !follower->is_last)
        return;
    follower->end = end;
    while (follower->phase == PV_IN_VALUE ? follow_value(follower) : follow_phase(follower))
        continue;
}

enum pv_progress pv_stream_more(const struct pv_contract *contract, size_t frame_bytes, struct pv_stream *stream,
                                const char *text, size_t length)
{
    struct pv_follower *follower = follower_of(contract, frame_bytes, stream, length ? text : "");
    if (follower && length && follower->phase != PV_AT_VERDICT)
        follow_text(follower, frame_bytes, text, length);
    return follower && follower->phase != PV_AT_VERDICT ? PV_STREAM_OPEN : PV_STREAM_BROKEN;
}

enum pv_status pv_stream_finish(const struct pv_contract *contract, size_t frame_bytes, struct pv_stream *stream,
                                const char *text, size_t length, void *out)
{
    struct pv_follower *follower = follower_of(contract, frame_bytes, stream, length ? text : "");
    stream->started = false;
    if (!follower) {
        memset(out, 0, contract->size);
        return PV_NO_MEMORY;
    }
    follower->is_last = true;
    if (stream->on_draft && length && follower->phase != PV_AT_VERDICT)
        follow_text(follower, frame_bytes, text, length);
    return pv_parse(contract, stream->context, text, length, out, follower->engine.stack);
}

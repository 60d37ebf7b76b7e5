/* Builds the reply from a response's parts. Until the end, a tool call is held as its name and then its arguments. */
#include "runtime/ask/response.h"

void pv_begin_part(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    state->pending = state->name_length = 0;
    state->part_index = PV_NO_INDEX;
    state->flags &= ~(uint32_t)(PV_PART_HIDDEN | PV_PART_ARGUMENTS);
}

void pv_add_to_part(struct pv_response *response, const char *bytes, size_t length)
{
    struct pv_response_state *state = &response->state;
    struct pv_sink sink = {response->reply, state->size, response->length + state->pending};
    if (state->high_surrogate)
        pv_put_char(&sink, '\xed'); /* its partner did not come, and this is not UTF-8 either */
    state->high_surrogate = 0;
    pv_put_bytes(&sink, bytes, length);
    state->pending = (sink.length <= state->size ? sink.length : state->size + 1) - response->length;
    if (sink.length > state->reach)
        state->reach = sink.length;
}

/* Puts `text` in place of `removed` bytes at `at`, in the call of that number. */
static void splice_call(struct pv_response *response, size_t number, size_t at, size_t removed, struct pv_string text)
{
    struct pv_response_state *state = &response->state;
    if (state->flags & PV_REPLY_FULL || text.length > state->size - response->length + removed) {
        state->flags |= PV_REPLY_FULL;
        return;
    }
    memmove(response->reply + at + text.length, response->reply + at + removed, response->length - at - removed);
    memcpy(response->reply + at, text.text, text.length);
    response->length += text.length - removed;
    response->calls[number].length += text.length - removed;
    while (++number < response->call_count)
        response->calls[number].offset += text.length - removed;
    if (response->length > state->reach)
        state->reach = response->length;
}

/* The text so far was only talk about the calls, so the first one replaces it. */
static void start_call(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    size_t number = response->call_count;
    if (number == PV_MAX_CALLS) {
        state->flags |= PV_CALLS_FULL;
        return;
    }
    if (!number && response->length) {
        memmove(response->reply, response->reply + response->length, state->pending);
        response->length = 0;
    }
    /* A stream may begin a call with `{}` and send its arguments after; if none come, the end puts it back. */
    if (state->pending == 2 && memcmp(response->reply + response->length, "{}", 2) == 0)
        state->pending = 0;
    for (size_t i = 0; i < state->name_length; i++)
        if ((uint8_t)state->name[i] < ' ' || state->name[i] == '"' || state->name[i] == '\\')
            state->name[i] = '?';

    response->calls[response->call_count++] = (struct pv_call){response->length, state->pending};
    response->length += state->pending;
    state->call_indexes[number] = state->part_index;
    state->name_lengths[number] = (uint8_t)state->name_length;
    splice_call(response, number, response->calls[number].offset, 0,
                (struct pv_string){state->name, state->name_length});
}

static void reverse_bytes(char *first, char *end)
{
    for (; end - first > 1; first++) {
        char byte = *first;
        *first = *--end;
        *end = byte;
    }
}

static void continue_call(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    size_t number = response->call_count;
    while (number && state->part_index != PV_NO_INDEX && state->call_indexes[number - 1] != state->part_index)
        number--;
    if (!number) {
        state->flags |= PV_MALFORMED;
        return;
    }
    struct pv_call *call = &response->calls[number - 1];
    char *place = response->reply + call->offset + call->length, *piece = response->reply + response->length;
    if (place != piece) {
        /* Three reversals move the piece before the later calls, with no spare room. */
        reverse_bytes(place, piece);
        reverse_bytes(piece, piece + state->pending);
        reverse_bytes(place, piece + state->pending);
    }
    call->length += state->pending;
    response->length += state->pending;
    for (; number < response->call_count; number++)
        response->calls[number].offset += state->pending;
}

void pv_end_part(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    bool is_hidden = state->flags & PV_PART_HIDDEN, is_text = !(state->flags & PV_PART_ARGUMENTS);
    if (state->name_length)
        state->flags = is_hidden ? state->flags | PV_FOREIGN_CALL : state->flags & ~(uint32_t)PV_FOREIGN_CALL;
    else
        is_hidden |= !state->pending || (is_text ? response->call_count : state->flags & PV_FOREIGN_CALL);

    if (is_hidden)
        state->pending = 0;
    else if (state->pending > state->size - response->length)
        state->flags |= PV_REPLY_FULL;
    else if (state->name_length)
        start_call(response);
    else if (is_text)
        response->length += state->pending;
    else
        continue_call(response);
    state->pending = state->name_length = 0; /* for a part round this one */
}

static void insert_in_call(struct pv_response *response, size_t number, size_t at, const char *text)
{
    splice_call(response, number, at, 0, pv_string_of(text));
}

static size_t skip_call_spaces(const struct pv_response *response, size_t at, size_t end)
{
    while (at < end && pv_is_json_space(response->reply[at]))
        at++;
    return at;
}

/* Works from the call's end to its start, so that places stay put. */
static bool wrap_call(struct pv_response *response, size_t number)
{
    const struct pv_call *call = &response->calls[number];
    size_t name_end = call->offset + response->state.name_lengths[number], end = call->offset + call->length;
    size_t first = skip_call_spaces(response, name_end, end);
    if (first != end && !response->content && response->reply[first] != '{')
        return false;

    if (number + 1 < response->call_count)
        insert_in_call(response, number, end, "\n");
    if (response->content) {
        insert_in_call(response, number, end, first == end ? "{}}" : "}");
        insert_in_call(response, number, name_end, "\":");
        insert_in_call(response, number, name_end, response->content);
        insert_in_call(response, number, name_end, "\",\"");
    } else if (first == end) {
        insert_in_call(response, number, name_end, "\"}");
    } else {
        size_t next = skip_call_spaces(response, first + 1, end);
        bool is_empty = next != end && response->reply[next] == '}';
        splice_call(response, number, name_end, first + 1 - name_end, pv_string_of(is_empty ? "\"" : "\","));
    }
    insert_in_call(response, number, call->offset, "\":\"");
    insert_in_call(response, number, call->offset, response->tag);
    insert_in_call(response, number, call->offset, "{\"");
    return true;
}

bool pv_wrap_calls(struct pv_response *response)
{
    for (size_t number = 0; number < response->call_count; number++)
        if (!wrap_call(response, number))
            return false;
    return true;
}

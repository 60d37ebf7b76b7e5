/* Finds the JSON documents in a body, bare or as server-sent events, and the values in them. It can stop and go on at
 * any byte, which the reply's lexer, with the whole text before it, has no need to. */
#include "runtime/ask/response.h"

enum scan_step {
    SCAN_LINE,    /* between documents, at the start of a line */
    SCAN_FIELD,   /* in what may be `data:` */
    SCAN_DATA,    /* after it */
    SCAN_IGNORED, /* in any other line */
    SCAN_VALUE,
    SCAN_KEY,
    SCAN_COLON,
    SCAN_COMMA,
    SCAN_LITERAL,
    SCAN_STRING
};

enum { AFTER_BACKSLASH = 5 }; /* in state.escape; less than that counts the digits of \uXXXX that are to come */

void pv_response_begin(struct pv_response *response, const struct pv_model *model, char *buffer, size_t size)
{
    memset(response, 0, sizeof *response);
    response->model = model;
    response->tag = "name";
    response->content = "arguments";
    response->reply = buffer;
    response->state.size = size;
}

static bool is_in_wire_list(const struct pv_response_state *state)
{
    return state->lists >> (state->depth - 1) & 1;
}

static void finish_wire_value(struct pv_response_state *state)
{
    state->step = state->skipped ? SCAN_VALUE : state->depth ? SCAN_COMMA : SCAN_LINE;
}

static void expect_wire_entry(struct pv_response_state *state)
{
    state->node = state->nodes[state->depth - 1];
    state->step = is_in_wire_list(state) ? SCAN_VALUE : SCAN_KEY;
}

static void open_wire_container(struct pv_response *response, char bracket)
{
    struct pv_response_state *state = &response->state;
    if (state->node < PV_WIRE_ROOT || state->node > PV_WIRE_DETAILS || state->depth == PV_COUNT(state->nodes)) {
        if (state->node == PV_WIRE_ARGUMENTS) {
            state->flags |= PV_CAPTURING | PV_PART_ARGUMENTS;
            pv_add_to_part(response, &bracket, 1);
        }
        state->node = PV_WIRE_NONE;
        state->skipped++;
        return;
    }
    unsigned bit = 1U << state->depth;
    state->lists = (uint16_t)(bracket == '[' ? state->lists | bit : state->lists & ~bit);
    state->nodes[state->depth++] = state->node;
    if (bracket == '{')
        pv_wire_open(response, (enum pv_wire_node)state->node);
    expect_wire_entry(state);
}

static void close_wire_container(struct pv_response *response, char bracket)
{
    struct pv_response_state *state = &response->state;
    if (state->skipped) {
        if (!--state->skipped)
            state->flags &= ~(uint32_t)PV_CAPTURING;
    } else if (is_in_wire_list(state) != (bracket == ']')) {
        state->flags |= PV_MALFORMED;
    } else {
        state->depth--;
        if (bracket == '}')
            pv_wire_close(response, (enum pv_wire_node)state->nodes[state->depth]);
        if (!state->depth && !(state->flags & PV_IN_EVENT))
            state->flags |= PV_SEEN_OTHER;
    }
    finish_wire_value(state);
}

static void scan_between_documents(struct pv_response *response, char byte)
{
    struct pv_response_state *state = &response->state;
    bool is_data = state->step == SCAN_DATA;
    if (byte == '\n' || byte == '\r') {
        state->step = SCAN_LINE;
    } else if (state->step == SCAN_FIELD) {
        state->step = byte != "data:"[state->word_length++] ? SCAN_IGNORED : byte == ':' ? SCAN_DATA : SCAN_FIELD;
    } else if (state->step == SCAN_IGNORED || byte == ' ' || byte == '\t' || (!is_data && (uint8_t)byte >= 0x80)) {
        return; /* the last is for a byte order mark */
    } else if (byte == '{' || (byte == '[' && !is_data)) {
        state->flags = is_data ? state->flags | PV_IN_EVENT | PV_SEEN_EVENT : state->flags & ~(uint32_t)PV_IN_EVENT;
        state->node = PV_WIRE_ROOT;
        open_wire_container(response, byte);
    } else if (is_data) {
        state->flags |= PV_SEEN_EVENT | (byte == '[' ? PV_SEEN_DONE : PV_MALFORMED);
    } else {
        state->flags |= byte == ':' || byte == 'e' ? PV_SEEN_EVENT : byte == 'd' ? 0 : PV_SEEN_OTHER;
        state->word_length = 1;
        state->step = byte == 'd' ? SCAN_FIELD : SCAN_IGNORED;
    }
}

/* An event may go on over several lines, each with its own `data:`. Gives true if the byte is not the document's. */
static bool is_event_framing(struct pv_response_state *state, char byte)
{
    uint32_t flags = state->flags;
    if (!(flags & PV_IN_EVENT) || byte == '\r')
        return false;
    if (flags & PV_IN_PREFIX) {
        state->flags &= byte == ':' ? ~(uint32_t)PV_IN_PREFIX : UINT32_MAX;
    } else if (flags & PV_AFTER_BREAK) {
        state->flags = (flags & ~(uint32_t)PV_AFTER_BREAK) | (byte == 'd' ? PV_IN_PREFIX : PV_MALFORMED);
    } else {
        state->flags |= byte == '\n' ? PV_AFTER_BREAK : 0;
        return false;
    }
    return true;
}

static bool is_literal_byte(char byte)
{
    return pv_is_letter(byte) || pv_is_digit(byte) || byte == '-' || byte == '+' || byte == '.';
}

static void scan_wire_value(struct pv_response *response, char byte)
{
    struct pv_response_state *state = &response->state;
    if (byte == '"') {
        state->step = SCAN_STRING;
        pv_wire_begin_string(response);
    } else if (byte == '{' || byte == '[') {
        open_wire_container(response, byte);
    } else if (byte == ']' || (byte == '}' && state->skipped)) {
        close_wire_container(response, byte);
    } else if (!state->skipped) {
        state->flags |= is_literal_byte(byte) ? 0 : PV_MALFORMED;
        state->step = SCAN_LITERAL;
        state->word[0] = byte;
        state->word_length = 1;
    }
}

static void scan_between_strings(struct pv_response *response, char byte)
{
    struct pv_response_state *state = &response->state;
    if (state->step == SCAN_LITERAL) {
        if (is_literal_byte(byte)) {
            if (state->word_length < sizeof state->word)
                state->word[state->word_length++] = byte;
            return;
        }
        pv_wire_end_literal(response);
        finish_wire_value(state);
    }
    if (is_event_framing(state, byte))
        return;
    if (state->flags & PV_CAPTURING)
        pv_add_to_part(response, pv_is_json_space(byte) ? " " : &byte, 1);
    if (pv_is_json_space(byte))
        return;

    if (state->step == SCAN_VALUE) {
        scan_wire_value(response, byte);
    } else if (state->step == SCAN_KEY && byte == '"') {
        state->node = PV_WIRE_KEY;
        scan_wire_value(response, byte);
    } else if (state->step == SCAN_COLON && byte == ':') {
        state->step = SCAN_VALUE;
    } else if (state->step == SCAN_COMMA && byte == ',') {
        expect_wire_entry(state);
    } else if (state->step != SCAN_COLON && (byte == '}' || byte == ']')) {
        close_wire_container(response, byte);
    } else {
        state->flags |= PV_MALFORMED;
    }
}

/* A lone surrogate is passed on as the three bytes that UTF-8 forbids, so that a value that holds one is refused. */
static void take_wire_unit(struct pv_response *response, int32_t unit)
{
    struct pv_response_state *state = &response->state;
    char bytes[4];
    if (state->node == PV_WIRE_TEXT || state->node == PV_WIRE_PART || state->node == PV_WIRE_ARGUMENTS ||
        state->node == PV_WIRE_REFUSAL || state->node == PV_WIRE_ERROR_MESSAGE) {
        if (state->high_surrogate && unit >> 10 == 0xdc00 >> 10) {
            unit = 0x10000 + ((state->high_surrogate - 0xd800) << 10) + (unit - 0xdc00);
            state->high_surrogate = 0;
        } else if (!state->high_surrogate && unit >> 10 == 0xd800 >> 10) {
            state->high_surrogate = (uint16_t)unit; /* its partner may be in the next event */
            return;
        }
    }
    pv_wire_text(response, bytes, pv_utf8_write(unit, bytes));
}

static void scan_wire_escape(struct pv_response *response, char byte)
{
    static const char letters[8] = {'"', '\\', '/', 'b', 'f', 'n', 'r', 't'};
    struct pv_response_state *state = &response->state;
    const char *letter = memchr(letters, byte, sizeof letters);
    if (state->escape != AFTER_BACKSLASH && pv_hex_value(byte) >= 0) {
        state->unit = (uint16_t)(state->unit << 4 | pv_hex_value(byte));
        if (!--state->escape)
            take_wire_unit(response, state->unit);
    } else if (state->escape == AFTER_BACKSLASH && byte == 'u') {
        state->escape = 4;
    } else if (state->escape == AFTER_BACKSLASH && letter) {
        state->escape = 0;
        take_wire_unit(response, "\"\\/\b\f\n\r\t"[letter - letters]);
    } else {
        state->flags |= PV_MALFORMED;
    }
}

/* Reads a run of plain text, or one other byte, and returns where it stopped. */
static const char *scan_wire_string(struct pv_response *response, const char *at, const char *end)
{
    struct pv_response_state *state = &response->state;
    const char *stop = at;
    while (!state->escape && stop != end && *stop != '"' && *stop != '\\' && *stop != '\n')
        stop++;
    if (stop != at) {
        pv_wire_text(response, at, (size_t)(stop - at));
        return stop;
    }
    if (state->escape) {
        scan_wire_escape(response, *at);
    } else if (*at == '\\') {
        state->escape = AFTER_BACKSLASH;
    } else if (*at == '\n') {
        state->flags |= PV_MALFORMED;
    } else if (state->node == PV_WIRE_KEY) {
        state->node = (uint8_t)pv_wire_child(response, (enum pv_wire_node)state->nodes[state->depth - 1]);
        state->step = SCAN_COLON;
    } else {
        pv_wire_end_string(response);
        finish_wire_value(state);
    }
    return at + 1;
}

bool pv_response_feed(struct pv_response *response, const char *bytes, size_t length)
{
    struct pv_response_state *state = &response->state;
    for (size_t done = 0; done < length && !(state->flags & PV_READING_OVER);) {
        if (state->step == SCAN_STRING) {
            size_t read = (size_t)(scan_wire_string(response, bytes + done, bytes + length) - bytes) - done;
            if (state->flags & PV_CAPTURING)
                pv_add_to_part(response, bytes + done, read);
            done += read;
        } else if (state->step < SCAN_VALUE) {
            scan_between_documents(response, bytes[done++]);
        } else {
            scan_between_strings(response, bytes[done++]);
        }
    }
    return !(state->flags & PV_READING_OVER);
}

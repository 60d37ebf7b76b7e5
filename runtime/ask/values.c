/* Acts on a response's values as the scanner meets them. */
#include "runtime/ask/response.h"

/* Every provider's errors have this shape. */
static const struct pv_wire_key error_keys[] = {
    {PV_WIRE_ROOT, "error", PV_WIRE_ERROR},      {PV_WIRE_ERROR, "message", PV_WIRE_ERROR_MESSAGE},
    {PV_WIRE_ERROR, "code", PV_WIRE_ERROR_CODE}, {PV_WIRE_ERROR, "type", PV_WIRE_ERROR_CODE},
    {PV_WIRE_ERROR, "details", PV_WIRE_DETAILS}, {0}};

struct pv_string pv_wire_word(const struct pv_response *response)
{
    return (struct pv_string){response->state.word, response->state.word_length};
}

static uint8_t find_wire_key(const struct pv_wire_key *keys, enum pv_wire_node parent, struct pv_string key)
{
    if (!key.length || key.length >= sizeof keys->key)
        return PV_WIRE_NONE;
    for (; keys->parent; keys++)
        if (keys->parent == parent && !keys->key[key.length] && keys->key[key.length - 1] &&
            memcmp(keys->key, key.text, key.length) == 0)
            break;
    return keys->node;
}

enum pv_wire_node pv_wire_child(const struct pv_response *response, enum pv_wire_node parent)
{
    uint8_t node = find_wire_key(response->model->provider->keys, parent, pv_wire_word(response));
    if (response->state.flags & PV_OTHER_CHOICE && node != PV_WIRE_CHOICE_INDEX)
        return PV_WIRE_NONE;
    return (enum pv_wire_node)(node ? node : find_wire_key(error_keys, parent, pv_wire_word(response)));
}

static bool is_wire_part(const struct pv_response *response, enum pv_wire_node node)
{
    return node == PV_WIRE_PART || (node == PV_WIRE_ROOT && response->model->provider->traits & PV_EVENTS_ARE_PARTS);
}

void pv_wire_open(struct pv_response *response, enum pv_wire_node node)
{
    struct pv_response_state *state = &response->state;
    if (is_wire_part(response, node))
        pv_begin_part(response);
    if (node == PV_WIRE_ROOT) {
        state->choices = 0;
    } else if (node == PV_WIRE_CHOICE) {
        state->touched = response->length;
        state->flags |= state->choices++ ? PV_OTHER_CHOICE : 0;
    } else if (node == PV_WIRE_ERROR) {
        state->flags |= PV_SEEN_ERROR;
    }
}

void pv_wire_close(struct pv_response *response, enum pv_wire_node node)
{
    struct pv_response_state *state = &response->state;
    if (is_wire_part(response, node))
        pv_end_part(response);
    /* The finish reason may stand before the text, so it counts only once its document is whole. */
    if (node == PV_WIRE_ROOT)
        state->finish = state->next_finish;
    else if (node == PV_WIRE_CHOICE)
        state->flags &= ~(uint32_t)PV_OTHER_CHOICE;
}

/* Only the first choice is read. One that turns out too late to be taken for the wrong one spoils the reply. */
static void take_choice_index(struct pv_response *response, bool is_first)
{
    struct pv_response_state *state = &response->state;
    if (is_first ? state->flags & PV_OTHER_CHOICE : state->touched != response->length)
        state->flags |= PV_MALFORMED;
    if (!is_first) {
        state->flags |= PV_OTHER_CHOICE;
        state->next_finish = state->choices == 1 ? state->finish : state->next_finish;
    }
}

static void add_to_scratch(char *scratch, size_t size, size_t *filled, const char *bytes, size_t length)
{
    struct pv_sink sink = {scratch, size, *filled};
    pv_put_bytes(&sink, bytes, length);
    *filled = sink.length < size ? sink.length : size;
}

void pv_add_message(struct pv_response *response, struct pv_string text)
{
    add_to_scratch(response->receipt.message, PV_RECEIPT_MESSAGE_SIZE - 1, &response->state.message_length, text.text,
                   text.length);
}

void pv_wire_begin_string(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    state->word_length = 0;
    if (state->node == PV_WIRE_PART)
        pv_begin_part(response);
    else if (state->node == PV_WIRE_ARGUMENTS)
        state->flags |= PV_PART_ARGUMENTS;
    else if (state->node == PV_WIRE_ERROR || state->node == PV_WIRE_ERROR_MESSAGE)
        state->message_length = 0;
}

void pv_wire_text(struct pv_response *response, const char *bytes, size_t length)
{
    struct pv_response_state *state = &response->state;
    switch (state->node) {
    case PV_WIRE_NONE:
        break;
    case PV_WIRE_PART:
    case PV_WIRE_TEXT:
    case PV_WIRE_ARGUMENTS:
        pv_add_to_part(response, bytes, length);
        break;
    case PV_WIRE_NAME:
        add_to_scratch(state->name, sizeof state->name, &state->name_length, bytes, length);
        break;
    case PV_WIRE_REFUSAL:
    case PV_WIRE_ERROR:
        state->flags |= state->node == PV_WIRE_ERROR ? PV_SEEN_ERROR : PV_SEEN_REFUSAL;
        PV_FALL_THROUGH;
    case PV_WIRE_ERROR_MESSAGE:
        pv_add_message(response, (struct pv_string){bytes, length});
        break;
    default:
        add_to_scratch(state->word, sizeof state->word, &state->word_length, bytes, length);
    }
}

static void take_finish(struct pv_response *response, enum pv_finish finish)
{
    if (finish > PV_FINISH_LENGTH && !response->state.message_length)
        pv_add_message(response, pv_wire_word(response));
    if (finish > response->state.next_finish)
        response->state.next_finish = (uint8_t)finish;
}

static uint32_t flags_of_part_type(struct pv_string type)
{
    if (pv_is_among(type, "text text_delta output_text response.output_text.delta "
                          "function function_call tool_use input_json_delta response.output_item.done "))
        return 0;
    return pv_is_among(type, "error ") ? PV_PART_HIDDEN | PV_SEEN_ERROR : PV_PART_HIDDEN;
}

void pv_wire_end_string(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    struct pv_string word = pv_wire_word(response);
    if (state->node == PV_WIRE_PART)
        pv_end_part(response);
    else if (!word.length)
        return;
    else if (state->node == PV_WIRE_PART_TYPE)
        state->flags |= flags_of_part_type(word);
    else if (state->node == PV_WIRE_FINISH)
        take_finish(response, pv_finish_of(word));
    else if (state->node == PV_WIRE_BLOCK_REASON)
        take_finish(response, PV_FINISH_REFUSED);
    else if (state->node == PV_WIRE_ERROR_CODE)
        pv_note_error_code(response, word);
    else if (state->node == PV_WIRE_RETRY_DELAY && !response->receipt.retry_after_ms)
        response->receipt.retry_after_ms = pv_scaled_number(word, 1000);
}

void pv_wire_end_literal(struct pv_response *response)
{
    struct pv_response_state *state = &response->state;
    struct pv_string word = pv_wire_word(response);
    if (state->node == PV_WIRE_THOUGHT && *word.text == 't')
        state->flags |= PV_PART_HIDDEN;
    if (!pv_is_digit(*word.text))
        return;
    uint32_t number = pv_scaled_number(word, 1);
    if (state->node >= PV_WIRE_INPUT_TOKENS)
        state->tokens[state->node - PV_WIRE_INPUT_TOKENS] = number;
    else if (state->node == PV_WIRE_CHOICE_INDEX)
        take_choice_index(response, number == 0);
    else if (state->node == PV_WIRE_PART_INDEX)
        state->part_index = number;
    else if (state->node == PV_WIRE_ERROR_CODE)
        pv_note_error_code(response, word);
}

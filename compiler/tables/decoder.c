#include "compiler/tables/decoder.h"

#include <stdlib.h>

enum { FIRST_MEMORY = 4096, FIRST_ERRORS = 16, MOST_ERRORS = 1000 };

struct decoder open_decoder(const struct tables *tables, const struct pv_contract *contract)
{
    size_t stack = PV_STACK(contract->max_frames, tables->plan->frame_bytes);
    return (struct decoder){.contract = contract,
                            .context = {.memory = must_resize(NULL, FIRST_MEMORY),
                                        .size = FIRST_MEMORY,
                                        .errors = must_resize(NULL, FIRST_ERRORS * sizeof(struct pv_error)),
                                        .max_errors = FIRST_ERRORS},
                            .stack = must_resize(NULL, stack * sizeof(struct pv_frame)),
                            .value = must_resize(NULL, contract->size),
                            .skipped_checks = tables->skipped_checks,
                            .is_sensitive = has_sensitive_part(tables->plan->contract)};
}

void close_decoder(struct decoder *decoder)
{
    free(decoder->context.memory);
    free(decoder->context.errors);
    free(decoder->stack);
    free(decoder->value);
    free(decoder->json);
}

static enum pv_status decode_once(struct decoder *decoder, const char *text, size_t length)
{
    const struct pv_contract *contract = decoder->contract;
    struct pv_context *context = &decoder->context;
    if (decoder->tool)
        return pv_parse_arguments(contract, context, decoder->tool, text, length, decoder->value, decoder->stack);
    if (decoder->upgrade)
        return pv_parse_upgraded(contract, decoder->upgrade, context, text, length, decoder->value, decoder->stack);
    return pv_parse(contract, context, text, length, decoder->value, decoder->stack);
}

enum pv_status decode(struct decoder *decoder, const char *text, size_t length)
{
    struct pv_context *context = &decoder->context;
    for (;;) {
        enum pv_status status = decode_once(decoder, text, length);
        if (status == PV_NO_MEMORY) {
            free(context->memory);
            context->size = 2 * context->size + length;
            context->memory = must_resize(NULL, context->size);
        } else if (context->report.error_total > context->max_errors && context->max_errors < MOST_ERRORS) {
            context->max_errors = MOST_ERRORS;
            context->errors = must_resize(context->errors, MOST_ERRORS * sizeof *context->errors);
        } else {
            return status;
        }
    }
}

struct pv_string decoded_json(struct decoder *decoder)
{
    size_t length;
    while ((length = pv_write(decoder->contract, decoder->value, decoder->json, decoder->json_size)) >=
           decoder->json_size) {
        decoder->json_size = length + length / 2 + 1;
        decoder->json = must_resize(decoder->json, decoder->json_size);
    }
    return (struct pv_string){decoder->json, length};
}

char *error_message(struct arena *arena, const struct pv_error *error)
{
    size_t size = pv_error_message(error, NULL, 0) + 1;
    char *message = arena_take(arena, size);
    pv_error_message(error, message, size);
    return message;
}

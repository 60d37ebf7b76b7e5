/* The errors of rules and checks: their words, and their places in a reply that has been read already. */
#include "runtime/rules/vet.h"

/* The valid UTF-8 that a check wrote, which snprintf may have cut inside a character. */
static size_t written_length(const char *text, size_t size)
{
    const char *end = memchr(text, '\0', size);
    return (size_t)(pv_utf8_check(text, end ? end : text + size - 1) - text);
}

static void add_to_path(struct pv_error *error, const char *part, size_t length, bool is_declared)
{
    struct pv_sink path = {error->path, sizeof error->path, pv_text_length(error->path)};
    is_declared &= error->declared == path.length;
    pv_put_bytes(&path, ".", path.length && *part != '[');
    pv_put_bytes(&path, part, length);
    pv_finish_path(&path);
    if (is_declared || error->declared > path.length)
        error->declared = (uint8_t)path.length;
}

void pv_word_failure(struct pv_error *error, const struct pv_rule *rule, enum pv_truth truth,
                     const struct pv_check *check)
{
    const char *words = check ? check->message : pv_truth_reason(truth);
    error->rule = rule->id;
    error->message = error->code == PV_CODE_UNAVAILABLE ? NULL : rule->message;
    error->quoted_length = (uint8_t)(check   ? written_length(words, sizeof check->message)
                                     : words ? pv_text_length(words)
                                             : 0);
    if (words)
        memcpy(error->quoted, words, error->quoted_length);
    if (check && *check->path)
        add_to_path(error, check->path, written_length(check->path, sizeof check->path), false);
    else if (rule->path)
        add_to_path(error, rule->path, pv_text_length(rule->path), true);
}

/* The index of the list's item that was dropped for this error, or SIZE_MAX. */
static size_t dropped_index(const struct pv_error *error, const struct pv_sink *list)
{
    if (error->dropped <= list->length || error->path[list->length] != '[' ||
        !pv_is_within(error, list->buffer, list->length))
        return SIZE_MAX;
    size_t index = 0, at = list->length + 1;
    for (; pv_is_digit(error->path[at]); at++)
        index = index * 10 + (size_t)(error->path[at] - '0');
    return at + 1 == error->dropped ? index : SIZE_MAX;
}

size_t pv_index_in_reply(const struct pv_error *errors, size_t count, const struct pv_sink *path, size_t stored)
{
    /* Each item dropped at or before it moves it up by one, perhaps past more that were dropped. */
    for (size_t known = stored;;) {
        size_t index = stored, previous = SIZE_MAX;
        for (size_t i = 0; i < count; i++) {
            size_t gone = dropped_index(&errors[i], path);
            index += gone != previous && (gone <= known || gone <= index);
            previous = gone == SIZE_MAX ? previous : gone;
        }
        if (index == known)
            return index;
        known = index;
    }
}

/* Reads the answer again. The deepest part that holds an error comes last, so that one's offset stays. */
static void find_offsets(struct pv_engine *engine, struct pv_error *errors, size_t count)
{
    size_t steps = pv_steps_for((size_t)(engine->text_end - engine->text));
    engine->wrapper = engine->context->report.repairs & PV_WRAPPERS ? PV_WRAPPER_UNTRIED : PV_WRAPPER_TRIED;
    pv_open_root(engine, engine->answer, engine->text_end, PV_CHECK);
    for (size_t unplaced = count; unplaced && engine->top != engine->stack && !engine->lexer.fault && steps > count;
         steps -= count) {
        struct pv_frame *frame = engine->top - 1;
        struct pv_error place;
        pv_step(engine, frame);
        if (engine->top <= frame || frame->entry == PV_NO_ENTRY)
            continue;
        size_t length = pv_write_path(engine, &place);
        for (size_t i = 0; i < count; i++) {
            if (!pv_is_within(&errors[i], place.path, length))
                continue;
            errors[i].offset = (size_t)(engine->lexer.token.start - engine->text);
            unplaced -= unplaced && !errors[i].path[length];
        }
    }
}

void pv_place_errors(struct pv_engine *engine, size_t first)
{
    struct pv_error *errors = engine->context->errors;
    size_t count = engine->context->report.error_count;
    if (first == count || !engine->answer)
        return;
    for (size_t i = first; i < count; i++)
        errors[i].offset = (size_t)(engine->answer - engine->text);
    find_offsets(engine, errors + first, count - first);
    for (size_t i = first; i < count; i++) {
        struct pv_error moved = errors[i];
        size_t place = i;
        for (; place && errors[place - 1].offset > moved.offset; place--)
            errors[place] = errors[place - 1];
        errors[place] = moved;
    }
}

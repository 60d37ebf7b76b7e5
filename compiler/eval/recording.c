#include "compiler/eval/recording.h"

#include <errno.h>
#include <stdlib.h>

#include "compiler/document/jsonl.h"

enum { DEEPEST = 256 };

static const char line_start[] = "{\"proviso_recording\":";

enum field_type { FIELD_TEXT, FIELD_COUNT, FIELD_FLAG };

/* The keys that are stored as they are. A line leaves out those that are NULL, 0 or false. */
static const struct field {
    const char *key;
    enum field_type type;
    size_t offset;
} fields[] = {
    {"case", FIELD_TEXT, offsetof(struct take, id)},
    {"repeat", FIELD_COUNT, offsetof(struct take, repeat)},
    {"stopped", FIELD_FLAG, offsetof(struct take, is_stopped)},
    {"message", FIELD_TEXT, offsetof(struct take, message)},
    {"offset", FIELD_COUNT, offsetof(struct take, offset)},
    {"attempts", FIELD_COUNT, offsetof(struct take, attempts)},
    {"input_tokens", FIELD_COUNT, offsetof(struct take, input_tokens)},
    {"output_tokens", FIELD_COUNT, offsetof(struct take, output_tokens)},
    {"ms", FIELD_COUNT, offsetof(struct take, ms)},
    {"model", FIELD_TEXT, offsetof(struct take, model)},
    {"prompt_version", FIELD_TEXT, offsetof(struct take, prompt_version)},
    {"version", FIELD_TEXT, offsetof(struct take, version)},
    {"strict", FIELD_FLAG, offsetof(struct take, strict)},
    {"reasoning_end", FIELD_TEXT, offsetof(struct take, reasoning_end)},
    {"input_digest", FIELD_TEXT, offsetof(struct take, input_digest)},
    {"prompt_digest", FIELD_TEXT, offsetof(struct take, prompt_digest)},
    {"contract_digest", FIELD_TEXT, offsetof(struct take, contract_digest)},
    {"settings_digest", FIELD_TEXT, offsetof(struct take, settings_digest)},
};

/* A byte that is not UTF-8 becomes a lone surrogate, so the line is valid text and the reply stays invalid. */
static void add_any_bytes(struct buffer *line, struct pv_string bytes)
{
    buffer_add_char(line, '"');
    for (const char *at = bytes.text, *end = at + bytes.length; at != end;) {
        const char *invalid = pv_utf8_check(at, end);
        size_t start = line->length;
        buffer_add_json_string(line, at, (size_t)(invalid - at));
        line->length -= 2;
        memmove(line->bytes + start, line->bytes + start + 1, line->length - start);
        if (invalid != end)
            buffer_format(line, "\\udc%02x", (uint8_t)*invalid++);
        at = invalid;
    }
    buffer_add_char(line, '"');
}

struct pv_string line_of_take(struct arena *arena, const struct take *take)
{
    struct buffer line = {.arena = arena};
    buffer_format(&line, "%s%d", line_start, RECORDING_FORMAT);
    for (const struct field *field = fields; field != fields + COUNT(fields); field++) {
        const void *slot = (const char *)take + field->offset;
        const char *text = field->type == FIELD_TEXT ? *(const char *const *)slot : NULL;
        if (field->type == FIELD_COUNT && *(const uint32_t *)slot)
            buffer_format(&line, ",\"%s\":%u", field->key, *(const uint32_t *)slot);
        if (field->type == FIELD_FLAG && *(const bool *)slot)
            buffer_format(&line, ",\"%s\":true", field->key);
        if (text) {
            buffer_format(&line, ",\"%s\":", field->key);
            add_any_bytes(&line, (struct pv_string){text, strlen(text)});
        }
    }
    buffer_format(&line, ",\"status\":\"%s\",\"passed\":%s,\"reply\":", pv_status_name(take->status),
                  take->passed ? "true" : "false");
    add_any_bytes(&line, take->reply);
    buffer_add(&line, "}\n");
    return (struct pv_string){line.bytes, line.length};
}

struct take_reader {
    struct arena *arena;
    struct pv_lexer lexer;
    struct take *take;
    const char *status;
    uint32_t format;
    const char *problem;
};

/* Reads a value's first token, with a string's text decoded. Gives false for null, and after a fault. */
static bool read_token(struct take_reader *reader, struct pv_string *text)
{
    struct pv_lexer *lexer = &reader->lexer;
    *text = (struct pv_string){0};
    if (pv_peek(lexer) == '"') {
        if (!decode_leniently(lexer, (char *)lexer->cursor.at, text))
            pv_fail(lexer, PV_CODE_BAD_ESCAPE);
    } else if (pv_scan_value(lexer, 0)) {
        *text = (struct pv_string){lexer->token.inside.at, pv_token_size(&lexer->token)};
    }
    if (lexer->fault || lexer->token.kind == PV_TOKEN_NULL)
        return false;
    text->text = arena_copy(reader->arena, text->text, text->length);
    return true;
}

/* A number counts as text, as it does in a suite: `id: 7` is a case's name. */
static void read_field(struct take_reader *reader, const char *key, enum field_type type, void *slot)
{
    static const char *const wanted[] = {"text", "a whole number", "`true` or `false`"};
    struct pv_string text;
    if (!read_token(reader, &text))
        return;
    uint8_t kind = reader->lexer.token.kind;
    bool is_count = kind == PV_TOKEN_NUMBER && text.length < 10 && strspn(text.text, "0123456789") == text.length;
    if (type == FIELD_TEXT && (kind == PV_TOKEN_STRING || kind == PV_TOKEN_NUMBER))
        *(const char **)slot = text.text;
    else if (type == FIELD_COUNT && is_count)
        *(uint32_t *)slot = (uint32_t)strtoul(text.text, NULL, 10);
    else if (type == FIELD_FLAG && (kind == PV_TOKEN_TRUE || kind == PV_TOKEN_FALSE))
        *(bool *)slot = kind == PV_TOKEN_TRUE;
    else
        reader->problem = arena_format(reader->arena, "`%s` must be %s", key, wanted[type]);
}

static bool key_is(const struct take_reader *reader, const char *key)
{
    return pv_token_equals(&reader->lexer.token, key, strlen(key));
}

static void read_member(struct take_reader *reader)
{
    struct take *take = reader->take;
    uint8_t levels[DEEPEST / 8];
    for (const struct field *field = fields; field != fields + COUNT(fields); field++) {
        if (key_is(reader, field->key)) {
            read_field(reader, field->key, field->type, (char *)take + field->offset);
            return;
        }
    }
    if (key_is(reader, "reply")) {
        if (take->reply.text)
            reader->problem = "`reply` is given twice";
        else if (!read_token(reader, &take->reply))
            take->reply = (struct pv_string){0};
        else if (reader->lexer.token.kind != PV_TOKEN_STRING)
            reader->problem = "`reply` must be a string: the model's text as it came";
    } else if (key_is(reader, "status")) {
        read_field(reader, "status", FIELD_TEXT, (void *)&reader->status);
    } else if (key_is(reader, "passed")) {
        take->has_verdict = true;
        read_field(reader, "passed", FIELD_FLAG, &take->passed);
    } else if (key_is(reader, "proviso_recording")) {
        read_field(reader, "proviso_recording", FIELD_COUNT, &reader->format);
    } else if (pv_scan_value(&reader->lexer, 0)) {
        pv_walk(&reader->lexer, levels, DEEPEST, NULL);
    }
}

static const char malformed[] = "the line is not one well-formed JSON object";

/* Returns NULL, or what is wrong. It decodes strings in place. */
static const char *read_take(struct arena *arena, char *line, size_t length, struct take *take)
{
    struct take_reader reader = {.arena = arena, .lexer = pv_lexer_of(line, line + length, true), .take = take};
    if (memchr(line, '\0', length < 4 ? length : 4))
        return "the line holds NUL bytes; save the file as UTF-8, not UTF-16";
    if (pv_peek(&reader.lexer) != '{')
        return "expected one JSON object a line, with `case` and `reply`";
    pv_scan_value(&reader.lexer, 0);
    while (!reader.problem && !reader.lexer.fault && pv_next_member(&reader.lexer))
        read_member(&reader);
    if (reader.format > RECORDING_FORMAT)
        return "the line is from a later release of Proviso";
    if (reader.problem)
        return reader.problem;
    if (reader.lexer.fault)
        return malformed;
    if (pv_peek(&reader.lexer) != PV_END)
        return "text follows the line's object; end each line with LF or CRLF";
    if (reader.status && !status_named(reader.status, &take->status))
        return arena_format(arena, "`%s` is not a status", reader.status);
    take->is_stopped = (take->is_stopped || take->status >= PV_REFUSED) && !pv_has_value(take->status);
    take->has_verdict &= reader.status != NULL;
    return take->id ? NULL : "the object has no `case`";
}

bool add_take(struct recording *recording, struct take *take)
{
    struct arena *arena = recording->arena;
    void **place = map_place(arena, &recording->by_id, take->id, strlen(take->id));
    take_array *takes = *place ? *place : (*place = NEW(arena, take_array));
    if (!take->repeat)
        take->repeat = (uint32_t)takes->count + 1;
    if (take->repeat > MOST_REPEATS)
        return false;
    while (takes->count < take->repeat)
        APPEND(arena, *takes, NULL);
    takes->items[take->repeat - 1] = take;
    APPEND(arena, recording->takes, take);
    return true;
}

const char *read_recording(struct recording *recording, FILE *file)
{
    struct arena *arena = recording->arena;
    struct line_reader lines = {.file = file};
    while (next_line(&lines)) {
        struct take *take = NEW(arena, struct take);
        size_t compared = lines.length < sizeof line_start - 1 ? lines.length : sizeof line_start - 1;
        bool may_be_torn =
            feof(file) && memcmp(lines.line, line_start, compared) == 0 && !memchr(lines.line, '\r', lines.length);
        const char *problem = read_take(arena, lines.line, lines.length, take);
        if (problem == malformed && may_be_torn) {
            recording->torn_line = lines.number;
            continue;
        }
        if (!problem && !add_take(recording, take))
            problem = arena_format(arena, "a case can have at most %d repeats", MOST_REPEATS);
        if (problem) {
            abandon_lines(&lines);
            return arena_format(arena, "%s:%zu: %s", recording->path, lines.number, problem);
        }
        recording->whole_bytes = lines.bytes_read;
    }
    return ferror(file) ? arena_format(arena, "cannot read %s: %s", recording->path, strerror(errno)) : NULL;
}

take_array takes_of(const struct recording *recording, const char *id)
{
    const take_array *takes = map_find(&recording->by_id, id);
    return takes ? *takes : (take_array){0};
}

bool answers_case(const struct take *take, const struct eval_case *asked)
{
    return !take->input_digest || strcmp(take->input_digest, asked->input_digest) == 0;
}

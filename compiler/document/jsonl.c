#include "compiler/document/jsonl.h"

#include <stdlib.h>

#include "runtime/base/bytes.h"

enum { DEEPEST_LINE = 1024 };

void abandon_lines(struct line_reader *reader)
{
    free(reader->memory);
    reader->memory = NULL;
    reader->capacity = 0;
}

bool next_line(struct line_reader *reader)
{
    for (ssize_t got; (got = getline(&reader->memory, &reader->capacity, reader->file)) >= 0;) {
        size_t bom = bom_length(reader->memory, (size_t)got);
        reader->number++;
        reader->bytes_read += (size_t)got;
        reader->line = reader->memory + bom;
        reader->length = (size_t)got - bom;
        while (reader->length && pv_is_json_space(reader->line[reader->length - 1]))
            reader->length--;
        if (reader->length)
            return true;
    }
    abandon_lines(reader);
    return false;
}

static const char *find_quote_or_backslash(const char *at, const char *end)
{
    for (uint32_t found; end - at >= 16; at += 16) {
        pv_bytes bytes = pv_bytes_load(at);
        if ((found = pv_bytes_mask(pv_bytes_or(pv_bytes_are(bytes, '"'), pv_bytes_are(bytes, '\\')))) != 0)
            return at + pv_trailing_zeros(found);
    }
    while (at != end && *at != '"' && *at != '\\')
        at++;
    return at;
}

bool decode_leniently(struct pv_lexer *lexer, char *to, struct pv_string *reply)
{
    static const char meanings[256] = {
        ['"'] = '"', ['\\'] = '\\', ['/'] = '/', ['n'] = '\n', ['t'] = '\t', ['r'] = '\r', ['b'] = '\b', ['f'] = '\f'};
    const char *at = lexer->cursor.at + 1, *end = lexer->cursor.end;
    reply->text = to;
    for (;;) {
        const char *stop = find_quote_or_backslash(at, end);
        to = (char *)memmove(to, at, (size_t)(stop - at)) + (stop - at);
        if (stop == end || *stop == '"') {
            reply->length = (size_t)(to - reply->text);
            lexer->cursor.at = stop + (stop != end);
            lexer->token.kind = PV_TOKEN_STRING;
            return stop != end;
        }
        if (end - stop > 1 && (*to = meanings[(uint8_t)stop[1]]) != 0) {
            to++;
            at = stop + 2;
            continue;
        }
        struct pv_cursor after = {stop + 1, end, false};
        int32_t meaning;
        enum pv_escape escape = pv_read_escape(&after, &meaning);
        if (escape != PV_ESCAPE_CODE && (escape != PV_ESCAPE_BROKEN || end - stop < 6 || (stop[2] | 0x20) != 'd'))
            return false;
        to += pv_utf8_write(escape == PV_ESCAPE_CODE ? meaning : 0xd800, to);
        at = escape == PV_ESCAPE_CODE ? after.at : stop + 6;
    }
}

static bool read_reply_member(struct pv_lexer *lexer, char *line, struct pv_string *reply)
{
    uint8_t levels[DEEPEST_LINE / 8];
    while (pv_next_member(lexer)) {
        if (pv_token_equals(&lexer->token, "reply", 5) && pv_peek(lexer) == '"') {
            if (reply->text || !decode_leniently(lexer, line, reply))
                return false;
        } else if (!pv_scan_value(lexer, 0) || !pv_walk(lexer, levels, DEEPEST_LINE, NULL)) {
            return false;
        }
    }
    return true;
}

const char *reply_of_line(char *line, size_t length, struct pv_string *reply)
{
    struct pv_lexer lexer = pv_lexer_of(line, line + length, true);
    int32_t first = pv_peek(&lexer);
    *reply = (struct pv_string){0};
    if (memchr(line, '\0', length < 4 ? length : 4))
        return "the line holds NUL bytes; save the file as UTF-8, not UTF-16";
    if (first != '"' && first != '{')
        return "expected a JSON string, or an object with `reply`";
    bool is_read = first == '"' ? decode_leniently(&lexer, line, reply)
                                : pv_scan_value(&lexer, 0) && read_reply_member(&lexer, line, reply);
    const char *rest = lexer.cursor.at;
    if (is_read && rest != lexer.cursor.end && *rest == '\r')
        return "the line ends in CR alone; save the file with LF or CRLF";
    if (!is_read || lexer.fault || pv_peek(&lexer) != PV_END)
        return "the line is not one well-formed JSON value";
    return reply->text ? NULL : "the object has no string `reply`";
}

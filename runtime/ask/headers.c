/* A response's status line and headers. */
#include "runtime/ask/response.h"

uint32_t pv_scaled_number(struct pv_string text, uint32_t scale)
{
    const char *at = text.text, *end = at + text.length;
    uint32_t number = 0;
    for (; at != end && pv_is_digit(*at); at++) {
        if (number >= UINT32_MAX / scale / 10 - 1)
            return UINT32_MAX;
        number = number * 10 + (uint32_t)(*at - '0');
    }
    number *= scale;
    if (at != end && *at == '.')
        for (at++; at != end && pv_is_digit(*at) && scale > 1; at++)
            number += (uint32_t)(*at - '0') * (scale /= 10);
    return number;
}

static uint32_t date_field(const char *at, size_t length)
{
    return pv_scaled_number((struct pv_string){at, length}, 1);
}

/* Seconds since 1970 for a date such as "Sun, 06 Nov 1994 08:49:37 GMT", or 0. */
static uint32_t http_date(struct pv_string text)
{
    static const char months[] = "MarAprMayJunJulAugSepOctNovDecJanFeb";
    const char *at = text.text;
    if (text.length != sizeof "Sun, 06 Nov 1994 08:49:37 GMT" - 1)
        return 0;
    uint32_t month = 0;
    while (month < 12 && memcmp(months + 3 * month, at + 8, 3) != 0)
        month++;
    /* Years begin in March, which puts the leap day last. */
    uint32_t year = date_field(at + 12, 4) - (month >= 10);
    if (month == 12 || year < 1970 || year > 2104)
        return 0;
    uint32_t days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date_field(at + 5, 2);
    return (((days - 719469) * 24 + date_field(at + 17, 2)) * 60 + date_field(at + 20, 2)) * 60 +
           date_field(at + 23, 2);
}

/* Whether the line begins with `start`, in any case; if so, `value` is the rest, trimmed. */
static bool has_header(struct pv_string line, const char *start, struct pv_string *value)
{
    size_t length = pv_text_length(start);
    if (line.length < length || !pv_equal_ignoring_case(line.text, start, length))
        return false;
    const char *end = line.text + line.length, *at = pv_skip_spaces(line.text + length, end);
    *value = (struct pv_string){at, (size_t)(pv_trim_end(at, end) - at)};
    return true;
}

/* 0 would say that no wait was named. */
static void take_wait(struct pv_response *response, struct pv_string value, uint32_t scale)
{
    uint32_t ms = pv_scaled_number(value, scale);
    if (value.length && pv_is_digit(*value.text))
        response->receipt.retry_after_ms = ms ? ms : 1;
}

void pv_response_header(struct pv_response *response, const char *line, size_t length)
{
    struct pv_response_state *state = &response->state;
    struct pv_string whole = {line, length}, value;
    if (has_header(whole, "HTTP/", &value)) {
        const char *space = memchr(value.text, ' ', value.length);
        if (space)
            response->receipt.http_status = date_field(space + 1, (size_t)(value.text + value.length - space - 1));
    } else if (has_header(whole, "retry-after-ms:", &value)) {
        take_wait(response, value, 1);
        state->flags |= response->receipt.retry_after_ms ? PV_EXACT_WAIT : 0;
    } else if (has_header(whole, "retry-after:", &value) && !(state->flags & PV_EXACT_WAIT)) {
        take_wait(response, value, 1000);
        state->retry_date = http_date(value);
    } else if (has_header(whole, "date:", &value) && http_date(value)) {
        state->date = http_date(value);
    } else if (has_header(whole, "x-should-retry:", &value)) {
        state->flags |= pv_is_among(value, "true ") ? PV_SHOULD_RETRY : 0;
        state->flags |= pv_is_among(value, "false ") ? PV_SHOULD_NOT_RETRY : 0;
    }
    if (state->retry_date && state->date && !(state->flags & PV_EXACT_WAIT)) {
        uint32_t seconds = state->retry_date > state->date ? state->retry_date - state->date : 0;
        response->receipt.retry_after_ms = seconds > UINT32_MAX / 1000 ? UINT32_MAX : seconds * 1000;
    }
}

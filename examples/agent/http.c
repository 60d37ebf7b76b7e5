#include "http.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "board.h"

enum { SILENCE_MS = 60000, PIECE_SIZE = 16, LINE_SIZE = 96 };

static void send_piece(void *unused, const char *bytes, size_t length)
{
    (void)unused;
    port_write(MODEM, bytes, length);
}

static void send_request(const char *host, const struct pv_request *request)
{
    port_print(MODEM, "POST ");
    pv_request_url(request, send_piece, NULL);
    port_print(MODEM, " HTTP/1.1\r\nHost: ");
    port_print(MODEM, host);
    port_print(MODEM, "\r\nContent-Length: ");
    port_print_number(MODEM, (uint32_t)pv_request_body(request, NULL, NULL));
    port_print(MODEM, "\r\n");
    pv_request_headers(request, send_piece, NULL);
    port_print(MODEM, "\r\n");
    pv_request_body(request, send_piece, NULL);
}

/* Reads all `length` bytes, even those that the response has no use for, so that the next exchange starts clean. */
static bool receive_bytes(struct pv_response *response, size_t length)
{
    char piece[PIECE_SIZE];
    for (size_t filled = 0; length--;) {
        int byte = port_read(MODEM, SILENCE_MS);
        if (byte < 0)
            return false;
        piece[filled++] = (char)byte;
        if (filled == sizeof piece || !length) {
            pv_response_feed(response, piece, filled);
            filled = 0;
        }
    }
    return true;
}

static bool receive_chunks(struct pv_response *response)
{
    char line[LINE_SIZE];
    size_t length;
    do {
        if (port_read_line(MODEM, line, sizeof line, SILENCE_MS) <= 0)
            return false;
        length = strtoul(line, NULL, 16);
        if (!receive_bytes(response, length) || port_read_line(MODEM, line, sizeof line, SILENCE_MS) != 0)
            return false;
    } while (length);
    return true;
}

/* A body with no length is in chunks. */
static bool receive_response(struct pv_response *response)
{
    static const char length_header[] = "content-length:";
    char line[LINE_SIZE];
    size_t length = SIZE_MAX;
    for (int got; (got = port_read_line(MODEM, line, sizeof line, SILENCE_MS)) != 0;) {
        if (got < 0)
            return false;
        pv_response_header(response, line, strlen(line));
        if (strncasecmp(line, length_header, sizeof length_header - 1) == 0)
            length = strtoul(line + sizeof length_header - 1, NULL, 10);
    }
    return length == SIZE_MAX ? receive_chunks(response) : receive_bytes(response, length);
}

void http_post(const char *host, const struct pv_request *request, struct pv_response *response)
{
    while (port_read(MODEM, 1) >= 0)
        continue; /* what is left of an exchange that broke off */
    send_request(host, request);
    if (!receive_response(response))
        pv_response_fail(response, PV_FAULT_CONNECTION, "no whole response came");
}

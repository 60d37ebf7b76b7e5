#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "libcurl.h"

enum { POLL_MS = 20, LINGER_MS = 20 };

struct curl_transport {
    struct pv_transport base;
    const struct pv_libcurl *curl;
    CURLM *multi;
    CURL *easy;
    char error[CURL_ERROR_SIZE];

    struct pv_exchange *exchange;
    bool has_enough;
    uint32_t had_enough_at;
};

static uint64_t clock_ms(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static uint32_t steady_ticks(struct pv_transport *transport)
{
    (void)transport;
    return (uint32_t)clock_ms(CLOCK_MONOTONIC);
}

static uint64_t calendar_time(struct pv_transport *transport)
{
    (void)transport;
    return clock_ms(CLOCK_REALTIME);
}

static void sleep_ms(struct pv_transport *transport, uint32_t ms)
{
    (void)transport;
    nanosleep(&(struct timespec){.tv_sec = (time_t)(ms / 1000), .tv_nsec = (long)(ms % 1000) * 1000000}, NULL);
}

static void copy_out(void *cursor, const char *bytes, size_t length)
{
    char **at = cursor;
    memcpy(*at, bytes, length);
    *at += length;
}

/* One part of the request, terminated and on the heap; or NULL. */
static char *request_part(size_t (*write)(const struct pv_request *, pv_output *, void *),
                          const struct pv_request *request)
{
    char *text = calloc(write(request, NULL, NULL) + 1, 1), *at = text;
    if (text)
        write(request, copy_out, &at);
    return text;
}

static struct curl_slist *header_list(const struct pv_libcurl *curl, char *lines)
{
    struct curl_slist *list = curl->slist_append(NULL, "Expect:"); /* which would cost a round trip */
    for (char *end; list && (end = strstr(lines, "\r\n")) != NULL; lines = end + 2) {
        *end = '\0';
        if (!curl->slist_append(list, lines)) {
            curl->slist_free_all(list);
            return NULL;
        }
    }
    return list;
}

static size_t take_header(char *line, size_t size, size_t count, void *user)
{
    struct curl_transport *transport = user;
    pv_response_header(&transport->exchange->response, line, size * count);
    return size * count;
}

static size_t take_body(char *bytes, size_t size, size_t count, void *user)
{
    struct curl_transport *transport = user;
    if (!transport->has_enough && !pv_exchange_feed(transport->exchange, bytes, size * count)) {
        transport->has_enough = true;
        transport->had_enough_at = steady_ticks(&transport->base);
    }
    return size * count;
}

static enum pv_fault fault_of(CURLcode code)
{
    switch (code) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return PV_FAULT_TLS;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
    case CURLE_OUT_OF_MEMORY:
        return PV_FAULT_SETUP;
    default:
        return PV_FAULT_CONNECTION;
    }
}

/* A stream's last event comes a moment before its end, and waiting for that keeps the connection open. */
static bool should_go_on(struct curl_transport *transport)
{
    return pv_exchange_is_live(transport->exchange) &&
           (!transport->has_enough || steady_ticks(&transport->base) - transport->had_enough_at < LINGER_MS);
}

static CURLcode transfer(struct curl_transport *transport)
{
    const struct pv_libcurl *curl = transport->curl;
    int running = 1, left;
    CURLMcode code = curl->multi_add_handle(transport->multi, transport->easy);
    while (!code && !(code = curl->multi_perform(transport->multi, &running)) && running && should_go_on(transport))
        code = curl->multi_poll(transport->multi, NULL, 0, POLL_MS, NULL);
    const CURLMsg *done = curl->multi_info_read(transport->multi, &left);
    CURLcode result = code ? CURLE_OUT_OF_MEMORY : done ? done->data.result : CURLE_OK;
    curl->multi_remove_handle(transport->multi, transport->easy);
    return result;
}

static CURLcode post(struct curl_transport *transport, const char *url, struct curl_slist *headers, const char *body)
{
    const struct pv_libcurl *curl = transport->curl;
    CURL *easy = transport->easy;
    /* A proxy from the environment only tunnels HTTPS, but would read the key in plain HTTP. */
    const char *proxy = strncasecmp(url, "https:", 6) == 0 ? NULL : "";
    bool is_set = !curl->easy_setopt(easy, CURLOPT_URL, url) && !curl->easy_setopt(easy, CURLOPT_PROXY, proxy) &&
                  !curl->easy_setopt(easy, CURLOPT_HTTPHEADER, headers) &&
                  !curl->easy_setopt(easy, CURLOPT_POSTFIELDS, body);
    return is_set ? transfer(transport) : CURLE_OUT_OF_MEMORY;
}

static void send_request(struct pv_transport *base, struct pv_exchange *exchange)
{
    struct curl_transport *transport = (struct curl_transport *)base;
    const struct pv_libcurl *curl = transport->curl;
    char *url = request_part(pv_request_url, &exchange->request);
    char *lines = request_part(pv_request_headers, &exchange->request);
    char *body = request_part(pv_request_body, &exchange->request);
    struct curl_slist *headers = lines ? header_list(curl, lines) : NULL;
    transport->exchange = exchange;
    transport->has_enough = false;
    transport->error[0] = '\0';

    CURLcode code = url && headers && body ? post(transport, url, headers, body) : CURLE_OUT_OF_MEMORY;
    if (code)
        pv_response_fail(&exchange->response, fault_of(code),
                         transport->error[0] ? transport->error : curl->easy_strerror(code));
    curl->slist_free_all(headers);
    free(body);
    free(lines);
    free(url);
}

static bool configure(struct curl_transport *transport, const char *ca_file)
{
    CURLcode (*set)(CURL *, CURLoption, ...) = transport->curl->easy_setopt;
    CURL *easy = transport->easy;
#if LIBCURL_VERSION_NUM >= 0x075700
    set(easy, CURLOPT_QUICK_EXIT, 1L); /* or a name lookup that hangs would outlast the deadline */
#endif
    return !set(easy, CURLOPT_NOSIGNAL, 1L) && !set(easy, CURLOPT_FOLLOWLOCATION, 0L) &&
           !set(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L) && !set(easy, CURLOPT_USERAGENT, "proviso/" PV_VERSION) &&
           !set(easy, CURLOPT_ERRORBUFFER, transport->error) && !set(easy, CURLOPT_HEADERFUNCTION, take_header) &&
           !set(easy, CURLOPT_HEADERDATA, transport) && !set(easy, CURLOPT_WRITEFUNCTION, take_body) &&
           !set(easy, CURLOPT_WRITEDATA, transport) &&
           (!ca_file ||
            (!set(easy, CURLOPT_CAINFO, ca_file) && set(easy, CURLOPT_CAPATH, NULL) != CURLE_OUT_OF_MEMORY));
}

struct pv_transport *pv_curl_open_with(const struct pv_libcurl *libcurl, const char *ca_file)
{
    struct curl_transport *transport = calloc(1, sizeof *transport);
    if (!transport)
        return NULL;
    transport->base = (struct pv_transport){send_request, sleep_ms, steady_ticks, calendar_time};
    transport->curl = libcurl;
    transport->easy = libcurl->easy_init();
    transport->multi = libcurl->multi_init();
    if (transport->easy && transport->multi && configure(transport, ca_file))
        return &transport->base;
    pv_curl_close(&transport->base);
    return NULL;
}

void pv_curl_close(struct pv_transport *transport)
{
    struct curl_transport *whole = (struct curl_transport *)transport;
    if (!whole)
        return;
    whole->curl->easy_cleanup(whole->easy);
    whole->curl->multi_cleanup(whole->multi);
    free(whole);
}

/* The functions of libcurl that the transport calls, as a table, so that a program may link the library or load it. */
#ifndef PV_LIBCURL_H
#define PV_LIBCURL_H

#include <curl/curl.h>

#include "proviso_curl.h"

struct pv_libcurl {
    CURL *(*easy_init)(void);
    CURLcode (*easy_setopt)(CURL *easy, CURLoption option, ...);
    const char *(*easy_strerror)(CURLcode code);
    void (*easy_cleanup)(CURL *easy);
    CURLM *(*multi_init)(void);
    CURLMcode (*multi_add_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*multi_perform)(CURLM *multi, int *running);
    CURLMcode (*multi_poll)(CURLM *multi, struct curl_waitfd *more, unsigned count, int ms, int *ready);
    CURLMsg *(*multi_info_read)(CURLM *multi, int *left);
    CURLMcode (*multi_remove_handle)(CURLM *multi, CURL *easy);
    CURLMcode (*multi_cleanup)(CURLM *multi);
    struct curl_slist *(*slist_append)(struct curl_slist *list, const char *line);
    void (*slist_free_all)(struct curl_slist *list);
};

/* Applies a macro to each member's name. */
/* clang-format off */
#define PV_LIBCURL_FUNCTIONS(apply) \
    apply(easy_init) apply(easy_setopt) apply(easy_strerror) apply(easy_cleanup) \
    apply(multi_init) apply(multi_add_handle) apply(multi_perform) apply(multi_poll) apply(multi_info_read) \
    apply(multi_remove_handle) apply(multi_cleanup) apply(slist_append) apply(slist_free_all)
/* clang-format on */

/* The table must outlive the transport. */
struct pv_transport *pv_curl_open_with(const struct pv_libcurl *libcurl, const char *ca_file);

#endif

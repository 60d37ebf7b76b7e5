/* A transport for NAME_ask on libcurl. Link Proviso::curl. Unlike the runtime, it uses the heap.
 *
 * It verifies TLS, speaks only HTTP and HTTPS, follows no redirect, and keeps its connection between requests. */
#ifndef PROVISO_CURL_H
#define PROVISO_CURL_H

#include "proviso.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One thread at a time may use a transport. `ca_file` names the certificates to trust, and is copied; NULL means the
 * system's. Gives NULL if there is no memory. With libcurl before 7.84, open the first one before starting threads. */
struct pv_transport *pv_curl_open(const char *ca_file);

/* `transport` may be NULL. */
void pv_curl_close(struct pv_transport *transport);

#ifdef __cplusplus
}
#endif

#endif

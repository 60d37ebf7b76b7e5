/* The libcurl transport, where there is one.
 *
 * The library is loaded on demand: linking it and all that it needs would slow the start of every other command. */
#ifndef ASK_NETWORK_H
#define ASK_NETWORK_H

#include "runtime/ask.h"

/* Call it before any thread opens a transport. Returns NULL, or why there is no network. */
const char *load_network(void);

struct pv_transport *open_transport(const char *ca_file);
void close_transport(struct pv_transport *transport);

#endif

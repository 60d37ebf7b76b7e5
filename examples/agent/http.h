/* HTTP/1.1 over the modem, with no buffer for the request or the response. */
#ifndef HTTP_H
#define HTTP_H

#include "proviso.h"

/* Sends the request, and feeds all that comes back to `response`. */
void http_post(const char *host, const struct pv_request *request, struct pv_response *response);

#endif

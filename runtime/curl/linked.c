/* The transport for a program that links libcurl. */
#include "libcurl.h"

#define LINKED(name) .name = curl_##name,

struct pv_transport *pv_curl_open(const char *ca_file)
{
    static const struct pv_libcurl libcurl = {PV_LIBCURL_FUNCTIONS(LINKED)};
    return pv_curl_open_with(&libcurl, ca_file);
}

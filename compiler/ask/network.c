#include "compiler/ask/network.h"

#include <string.h>

#include "compiler/base/arena.h"

#ifdef PROVISO_HAS_CURL

#include <dlfcn.h>

#include "runtime/curl/libcurl.h"

static struct pv_libcurl libcurl;

static bool find_function(void *library, const char *name, void *slot)
{
    void *address = dlsym(library, name);
    memcpy(slot, &address, sizeof address);
    return address;
}

#define FIND(name) is_whole = is_whole && find_function(library, "curl_" #name, (void *)&libcurl.name);

const char *load_network(void)
{
    static const char *const names[] = {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"};
    void *library = NULL;
    for (size_t i = 0; !library && i < COUNT(names); i++)
        library = dlopen(names[i], RTLD_LAZY);
    bool is_whole = library;
    PV_LIBCURL_FUNCTIONS(FIND)
    if (!is_whole)
        return "asking a model needs libcurl 7.66 or later, which is not installed";

    /* The first transport sets the library up, which not every version can do in several threads at once. */
    struct pv_transport *first = open_transport(NULL);
    close_transport(first);
    return first ? NULL : "libcurl could not be set up";
}

struct pv_transport *open_transport(const char *ca_file)
{
    return pv_curl_open_with(&libcurl, ca_file);
}

void close_transport(struct pv_transport *transport)
{
    pv_curl_close(transport);
}

#else

const char *load_network(void)
{
    return "this `proviso` was built without libcurl, so it cannot ask a model; "
           "install libcurl's development files and build it again";
}

struct pv_transport *open_transport(const char *ca_file)
{
    (void)ca_file;
    return NULL;
}

void close_transport(struct pv_transport *transport)
{
    (void)transport;
}

#endif

/* Copying, comparing and searching bytes. A C library's functions for these are unrolled, and can take 600 bytes of
 * flash, so a small build has plain loops. */
#ifndef PV_MEMORY_H
#define PV_MEMORY_H

#include "runtime/base/platform.h"

PV_INLINE void pv_copy(void *to, const void *from, size_t size)
{
#if PV_SMALL
    /* Volatile, or compilers turn the loop back into a call. */
    while (size--)
        ((volatile char *)to)[size] = ((const char *)from)[size];
#else
    memcpy(to, from, size);
#endif
}

PV_INLINE bool pv_same(const void *left, const void *right, size_t size)
{
#if PV_SMALL
    while (size--)
        if (((const char *)left)[size] != ((const char *)right)[size])
            return false;
    return true;
#else
    return memcmp(left, right, size) == 0;
#endif
}

/* Gives NULL if the byte is not there. */
PV_INLINE const char *pv_find_byte(const char *at, const char *end, char byte)
{
#if PV_SMALL
    for (; at != end; at++)
        if (*at == byte)
            return at;
    return NULL;
#else
    return (const char *)memchr(at, byte, (size_t)(end - at));
#endif
}

#endif

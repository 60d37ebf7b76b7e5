/* Prints the CPU nanoseconds of each parse. A record of the input is "DECODER LENGTH\n" and the reply. */
#define _POSIX_C_SOURCE 200809L
#include "timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long long cpu_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void)
{
    static char text[1 << 22], memory[1 << 26];
    struct pv_error errors[8];
    struct pv_context context = {.memory = memory, .size = sizeof memory, .errors = errors, .max_errors = 8};
    for (char head[64], *rest; fgets(head, sizeof head, stdin);) {
        size_t index = strtoul(head, &rest, 10), length = strtoul(rest, NULL, 10);
        if (length > sizeof text || fread(text, 1, length, stdin) != length)
            return 1;
        long long start = cpu_nanoseconds();
        if (decoders[index](&context, text, length) == PV_NO_MEMORY)
            return 1;
        printf("%lld\n", cpu_nanoseconds() - start);
    }
    return 0;
}

/* What the benchmark's contestants share. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `out` with the struct that Proviso would, or gives false. 64 bytes after the text may be read. */
typedef bool decoder(const char *text, size_t length, char *memory, void *out);

/* Each rival is a shared library with this one function. A workload that it has no code for gets a decoder that visits
 * every value, but checks and stores nothing; *is_whole_job says which. */
__attribute__((visibility("default"))) decoder *rival_decoder(const char *workload, bool *is_whole_job);

#ifdef __cplusplus
}
#endif

#endif

/* Any text is a lock file or an error, and a lock that is written reads back the same. */
#include <stdlib.h>

#include "compiler/lock/lock.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct diagnostics diags = {.arena = &arena};
    struct source source = {LOCK_NAME, arena_copy(&arena, (const char *)data, size), size};
    lock_entries entries = parse_lock(&diags, &source);
    if (!diags.error_count) {
        const char *text = lock_text(&arena, entries);
        struct source written = {LOCK_NAME, text, strlen(text)};
        if (strcmp(lock_text(&arena, parse_lock(&diags, &written)), text) != 0 || diags.error_count)
            abort();
    }
    arena_free(&arena);
    return 0;
}

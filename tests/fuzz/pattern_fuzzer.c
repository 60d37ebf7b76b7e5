/* The first line is a pattern and the rest a text. A match must lie within the lengths that the pattern states. */
#include <stdlib.h>

#include "compiler/regex/regex.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    char *source = arena_copy(&arena, (const char *)data, size), *text = source + strcspn(source, "\n");
    if (*text)
        *text++ = '\0';
    size_t length = (size_t)(pv_utf8_check(text, strchr(text, '\0')) - text), count = pv_utf8_count(text, length);
    const char *problem;
    const struct pattern *pattern = compile_pattern(&arena, source, &problem);
    if (pattern && pv_automaton_accepts(&pattern->automaton, text, length) &&
        (count < pattern->shortest || count > pattern->longest || (pattern->is_ascii && count != length)))
        abort();
    arena_free(&arena);
    return 0;
}

/* Logs, through counting and all three reports. */
#include "compiler/stats/stats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct stats stats = {.arena = &arena};
    FILE *log = size ? fmemopen((void *)data, size, "rb") : NULL, *nowhere = fopen("/dev/null", "w");
    if (log && count_log(&stats, log, "log")) {
        sort_groups(&stats);
        struct page page = stats_page(&stats, (text_array){0});
        print_page(nowhere, &page);
        page_html(&page);
        stats_json(&stats);
    }
    if (log)
        (void)fclose(log);
    (void)fclose(nowhere);
    arena_free(&arena);
    return 0;
}

/* Streams a reply for race_jiter.py, which loads this as a library. */
#include <stdlib.h>

#include "feed.pv.h"

size_t stream_reply(const char *text, size_t length, size_t piece, size_t repeats);

static void count_draft(void *user, const struct pv_draft *draft)
{
    *(size_t *)user += draft->length != 0;
}

/* Returns the number of drafts, or 0 unless the reply is valid. */
size_t stream_reply(const char *text, size_t length, size_t piece, size_t repeats)
{
    char memory[FEED_STREAM_MEMORY];
    size_t drafts = 0;
    struct pv_context context = {.memory = malloc(feed_memory(length)), .size = feed_memory(length)};
    struct pv_stream stream = {&context, memory, sizeof memory, count_draft, &drafts, false};
    struct feed feed;
    bool is_valid = context.memory != NULL;
    for (; repeats && is_valid; repeats--) {
        for (size_t so_far = piece; so_far < length; so_far += piece)
            is_valid &= feed_stream(&stream, text, so_far) == PV_STREAM_OPEN;
        is_valid &= feed_stream_finish(&stream, text, length, &feed) == PV_OK;
    }
    free(context.memory);
    return is_valid ? drafts : 0;
}

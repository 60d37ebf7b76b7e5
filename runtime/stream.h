/* Following a reply while it arrives. docs/streaming.md is the guide. */
#ifndef PV_STREAM_H
#define PV_STREAM_H

#include "runtime/proviso.h"

#ifdef __cplusplus
extern "C" {
#endif

enum pv_draft_kind {
    PV_DRAFT_BEGIN,    /* an answer starts: forget the drafts of any earlier one */
    PV_DRAFT_TEXT,     /* more of the string in progress */
    PV_DRAFT_COMPLETE, /* a field, an item or (with an empty path) the whole answer has ended */
    PV_DRAFT_DROPPED   /* a part that is marked `on_invalid: drop` has ended, and is not valid */
};

/* Something to show while the reply arrives. It is never a validated value: the reply may still be refused.
 * Its pointers last only until the handler returns. */
struct pv_draft {
    enum pv_draft_kind kind;
    const char *path; /* as in an error, such as `lines[2].sku` */
    size_t depth;     /* 0 for the answer, 1 for its fields or items, and so on */
    bool sensitive;   /* the part is marked so, or lies inside one that is */

    /* For PV_DRAFT_TEXT, whole characters of UTF-8 with their escapes undone. For PV_DRAFT_COMPLETE, the part as the
     * model wrote it, before any repair. Neither is terminated. */
    const char *unchecked;
    size_t length;

    /* For PV_DRAFT_TEXT, how many bytes of the string go before these. It is 0 again if the text shown so far must be
     * replaced. For PV_DRAFT_COMPLETE, the part's offset in the reply. */
    size_t offset;
};

typedef void pv_draft_handler(void *user, const struct pv_draft *draft);

/* One reply in progress. Zero but for `context`, `memory` and `size`, it is ready. Finishing makes it ready again; to
 * leave a reply unfinished and start another, clear `started`. One thread at a time may use it. */
struct pv_stream {
    struct pv_context *context; /* in use until the stream is finished or left */
    void *memory;               /* NAME_STREAM_MEMORY bytes, apart from the context's; needs no alignment */
    size_t size;

    pv_draft_handler *on_draft; /* optional */
    void *user;                 /* yours; it is passed to on_draft */

    bool started;
};

enum pv_progress {
    PV_STREAM_OPEN,  /* the reply may yet give a value */
    PV_STREAM_BROKEN /* no more text can make it give one; the context's report and errors say why */
};

/* The size of a stream's memory, from that of the engine's stack and of the root's C value. */
#define PV_STREAM_MEMORY(frames, bytes, root_size) \
    (448 + 112 * sizeof(void *) + (frames) * (4 * sizeof(void *) + 32) + 2 * (bytes) + (root_size))

#ifdef __cplusplus
}
#endif

#endif

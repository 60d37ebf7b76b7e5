/* NAME_stream and NAME_stream_finish. */
#include "compiler/generate/generate.h"

generate_part stream_part;

void stream_part(struct generation *generation)
{
    const struct plan *plan = generation->compilation->plan;
    view_format(generation->view, "frames", "%u", plan->frames);
    view_format(generation->view, "frame_bytes", "%u", plan->frame_bytes);
    APPEND(generation->arena, generation->declarations, render_part("stream.h", generation->view));
    APPEND(generation->arena, generation->definitions, render_part("stream.c", generation->view));
}

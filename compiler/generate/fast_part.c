#include "compiler/fast/readers.h"
#include "compiler/generate/generate.h"

generate_part fast_part;

void fast_part(struct generation *generation)
{
    struct tables *tables = generation->compilation->tables;
    if (generation->compilation->options.for_size)
        return;
    const char *function = emit_fast_path(tables, &generation->helpers);
    record_set(generation->arena, tables->contract, "fast", arena_format(generation->arena, "PV_FAST(%s)", function));
}

/* NAME_parse_arguments, for a contract of tool calls. */
#include "compiler/generate/generate.h"

generate_part arguments_part;

void arguments_part(struct generation *generation)
{
    if (!has_tool_arguments(generation->compilation->contract))
        return;
    APPEND(generation->arena, generation->declarations, render_part("arguments.h", generation->view));
    APPEND(generation->arena, generation->definitions, render_part("arguments.c", generation->view));
}

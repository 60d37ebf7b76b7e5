#include "compiler/regex/syntax.h"

struct pattern *compile_pattern(struct arena *arena, const char *text, const char **problem)
{
    struct arena scratch = {0};
    struct syntax syntax = {0};
    struct draft draft = {0};
    struct pattern *pattern = NULL;
    if ((*problem = parse_pattern(&scratch, text, &syntax)) != NULL ||
        (*problem = determinise(&scratch, &syntax, &draft)) != NULL) {
        *problem = arena_format(arena, "%s", *problem);
    } else {
        pattern = NEW(arena, struct pattern);
        pattern->automaton.base = (struct pv_matcher){pv_match_automaton, text};
        minimise(arena, &scratch, &draft, pattern);
    }
    arena_free(&scratch);
    return pattern;
}

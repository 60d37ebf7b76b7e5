#include "compiler/regex/syntax.h"

enum { LAST_SPACE = 0xfeff };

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

bool may_match_blank(const struct pattern *pattern)
{
    const struct pv_automaton *automaton = &pattern->automaton;
    struct arena scratch = {0};
    ARRAY(size_t) spaces = {0}, states = {0};
    for (int32_t c = 0; c <= LAST_SPACE; c++)
        if (pv_is_space(c))
            APPEND(&scratch, spaces, c < 0x80 ? automaton->ascii[c] : pv_class_of(automaton, c));
    bool *is_met = NEW_ARRAY(&scratch, bool, pattern->state_count), matches = false;
    APPEND(&scratch, states, automaton->start);
    for (size_t i = 0; i < states.count && !matches; i++) {
        matches = states.items[i] >= automaton->first_accepting;
        EACH (space, spaces) {
            size_t next = automaton->next[states.items[i] * automaton->class_count + *space];
            if (!is_met[next])
                APPEND(&scratch, states, next);
            is_met[next] = true;
        }
    }
    arena_free(&scratch);
    return matches;
}

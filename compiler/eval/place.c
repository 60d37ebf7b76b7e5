/* Finds the part of a reply that a remark is about. It is only for show: no verdict depends on it. */
#include "compiler/eval/judge.h"

enum { DEEPEST = 256 };

void place_at_offset(struct remark *remark, struct pv_string reply, size_t offset)
{
    const char *end = reply.text + reply.length, *start = offset < reply.length ? reply.text + offset : end;
    const char *after = start;
    struct pv_lexer lexer = pv_lexer_of(start, end, false);
    if (start != end && !pv_is_space(pv_utf8_read(&after, end)) && pv_scan_value(&lexer, 0))
        after = lexer.cursor.at;
    remark->is_placed = true;
    remark->offset = (size_t)(start - reply.text);
    remark->length = (size_t)(after - start);
}

/* Reads a whole value. If it has something at the path, `*found` is that thing's first token. */
static void walk_to(struct pv_lexer *lexer, const struct path_step *step, size_t steps_left, struct pv_token *found)
{
    uint8_t levels[DEEPEST / 8];
    if (!pv_scan_value(lexer, 0))
        return;
    uint8_t kind = lexer->token.kind;
    if (found && !steps_left)
        *found = lexer->token;
    if (!found || !steps_left || kind != (step->key ? '{' : '[')) {
        pv_walk(lexer, levels, DEEPEST, NULL);
        return;
    }
    for (size_t index = 0; !lexer->fault && (step->key ? pv_next_member(lexer) : pv_next_item(lexer)); index++) {
        bool is_on_path =
            step->key ? pv_token_equals(&lexer->token, step->key, strlen(step->key)) : index == step->index;
        walk_to(lexer, step + 1, steps_left - 1, is_on_path ? found : NULL);
    }
}

/* Reasoning may hold drafts of the answer, so the last that has the same text is taken, or else the last of all. */
void place_at_value(struct remark *remark, struct pv_string reply, struct selected value)
{
    bool is_same = false;
    if (!value.node || !value.steps.count)
        return;
    for (const char *at = reply.text, *end = at + reply.length; at != end;) {
        if (*at++ != (value.steps.items[0].key ? '{' : '['))
            continue;
        struct pv_lexer lexer = pv_lexer_of(at - 1, end, false);
        struct pv_token found = {0};
        walk_to(&lexer, value.steps.items, value.steps.count, &found);
        at = pv_reach(&lexer) > at ? pv_reach(&lexer) : at;
        bool matches = found.kind && pv_token_equals(&found, value.node->text, value.node->length);
        if (matches || (found.kind && !is_same))
            place_at_offset(remark, reply, (size_t)(found.start - reply.text));
        is_same |= matches;
    }
}

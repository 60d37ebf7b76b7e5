/* One step of the engine on a value that is still arriving, and what may be said after it. */
#include "runtime/rules/stored.h"
#include "runtime/rules/vet.h"
#include "runtime/stream/follower.h"

enum { LONGEST_HELD_NUMBER = 64 };

/* What a step may change, but for the frames' bits. */
struct checkpoint {
    struct pv_engine engine;
    struct pv_frame frame;
};

void pv_end_with_verdict(struct pv_follower *follower, enum pv_status status)
{
    follower->engine.context->report.status = status;
    follower->phase = PV_AT_VERDICT;
}

/* Whether the value, as far as `reach`, is a full candidate. Any other candidate would then only make the reply
 * ambiguous; a list inside a sentence, or an object with none of the root's keys, would give way to it. */
static bool is_answer(struct pv_follower *follower, const char *reach)
{
    const struct pv_engine *engine = &follower->engine;
    const struct pv_contract *contract = engine->contract;
    const char *at = follower->at;
    if (follower->is_answer || !follower->may_judge || engine->wrapper == PV_WRAPPER_OPENED || reach <= at ||
        !pv_afford(follower, (size_t)(reach - at)))
        return follower->is_answer;
    if (*at == '[')
        return follower->is_answer = contract->forms & PV_ROOT_LIST && pv_find_byte(at, reach, '\n');
    return follower->is_answer =
               contract->forms & PV_ROOT_OBJECT && (!contract->keys || pv_names_key(at, reach, contract->keys, 1));
}

/* Gives the verdict if the engine's errors are the reply's. */
static bool condemn(struct pv_follower *follower, const char *reach)
{
    if (!is_answer(follower, reach))
        return false;
    pv_end_with_verdict(follower, pv_status_of(pv_fill_report(&follower->engine)));
    return true;
}

/* The engine must not see a number that may yet grow, since a union acts on its tag and moves on. */
static const char *end_for_engine(const struct pv_follower *follower, const char *from)
{
    const char *end = follower->end;
    while (!follower->is_last && end != from && follower->end - end < LONGEST_HELD_NUMBER &&
           (pv_is_digit(end[-1]) || end[-1] == '.' || (end[-1] | 0x20) == 'e'))
        end--;
    return end;
}

/* Whether the step just taken would go the same way whatever text follows. */
static bool is_settled(const struct pv_follower *follower, const struct pv_frame *frame, const char *from)
{
    const struct pv_lexer *lexer = &follower->engine.lexer;
    struct pv_cursor after = lexer->cursor;
    if (follower->is_last || follower->engine.string_frame)
        return true;
    if (lexer->fault) {
        after.at = pv_reach(lexer);
        if (lexer->fault == PV_CODE_TRUNCATED || pv_may_read_otherwise(after, false))
            return false;
        return pv_read(&after) != '"' || !pv_may_read_otherwise(after, false);
    }
    if (after.at == from || lexer->token.kind > PV_TOKEN_NULL)
        return true;
    if (lexer->token.kind != PV_TOKEN_STRING)
        return after.at != after.end;
    return !frame || frame->type->kind == PV_KIND_LIST || lexer->strict ||
           !pv_may_read_otherwise(after, !lexer->token.holds_quotes);
}

/* The member that `frame` is at, or the root if that is NULL, if it is a string that may be shown. */
static const struct pv_member *shown_member(const struct pv_engine *engine, const struct pv_frame *frame)
{
    if (engine->gravest || engine->comparing || engine->top != (frame ? frame + 1 : engine->stack) ||
        (frame && frame->entry == PV_NO_ENTRY))
        return NULL;
    const struct pv_member *member = frame ? pv_member_at(frame->type, frame->entry) : &engine->contract->root;
    return member->type->kind == PV_KIND_STRING ? member : NULL;
}

/* The lexer has taken quotes as text. Lets them be shown, up to the first of which more text could change that. */
static void pass_inner_quotes(struct pv_shown_text *shown, const struct pv_lexer *lexer)
{
    const char *end = lexer->token.inside.end + (lexer->fault == PV_CODE_TRUNCATED), *quote;
    for (const char *at = shown->at; at < end && (quote = pv_find_byte(at, end, '"')) != NULL; shown->inner = at)
        if (pv_may_read_otherwise((struct pv_cursor){at = quote + 1, lexer->cursor.end, false}, false))
            return;
}

static void look_into_string(struct pv_follower *follower, const struct pv_member *member)
{
    struct pv_engine *engine = &follower->engine;
    const struct pv_token *token = &engine->lexer.token;
    struct pv_shown_text *shown = &follower->shown;
    size_t size;
    pv_start_showing(follower, member);
    if (token->holds_quotes)
        pass_inner_quotes(shown, &engine->lexer);
    pv_show_more(follower);
    enum pv_code excess = pv_shown_excess(shown, &size);
    if (!excess)
        return;
    engine->sensitive = true; /* there is no whole token to quote */
    pv_refuse(engine, excess, member->type, size);
    shown->limits = NULL;
    condemn(follower, token->start);
}

/* Learns what it can from a step that must be undone. */
static void look_ahead(struct pv_follower *follower, const struct pv_frame *frame)
{
    const struct pv_engine *engine = &follower->engine;
    const struct pv_lexer *lexer = &engine->lexer;
    const struct pv_token *token = &lexer->token;
    const struct pv_member *member = shown_member(engine, frame);
    bool is_cut = lexer->fault == PV_CODE_TRUNCATED;

    /* These errors are found at the start of a value, which need not be waited for. */
    if (is_cut && !engine->open_guards && !engine->muted &&
        (engine->gravest == PV_CODE_WRONG_TYPE || engine->gravest == PV_CODE_UNKNOWN_KEY ||
         engine->gravest == PV_CODE_TOO_MANY))
        condemn(follower, token->start);
    else if (member && token->kind == PV_TOKEN_STRING &&
             (!lexer->fault || (is_cut && (token->holds_quotes || token->inside.end == lexer->cursor.end))))
        look_into_string(follower, member);
}

/* Where the entry that a step has read began. */
static const char *entry_start(const struct pv_follower *follower, const struct checkpoint *before)
{
    const struct pv_engine *engine = &follower->engine;
    const struct pv_token *token = &engine->lexer.token;
    if ((token->kind | 0x20) != '}' && engine->string_frame == before->engine.string_frame)
        return token->start;
    struct pv_lexer lexer = before->engine.lexer;
    uint8_t kind = before->frame.type->kind;
    (kind == PV_KIND_LIST || kind == PV_KIND_TUPLE ? pv_next_item : pv_next_member)(&lexer);
    pv_peek(&lexer);
    return lexer.cursor.at;
}

/* Runs the rules of a container that has just closed, unless a drop could yet change or excuse it. */
static void try_rules(struct pv_follower *follower, const struct pv_frame *frame)
{
    struct pv_engine *engine = &follower->engine;
    const struct pv_ruled_type *ruled = pv_find_ruled(engine->contract->vetting, frame->type);
    if (!ruled || ruled->sheds || engine->open_guards || !frame->slot || !pv_is_storing(engine))
        return;
    for (const struct pv_rule *rule = ruled->rules; rule != ruled->rules + ruled->rule_count; rule++) {
        if (rule->on_fail != PV_ON_FAIL_RETRY || !follower->rule_steps)
            continue;
        enum pv_truth truth = pv_evaluate(rule->program, ruled->subject, frame->slot, &follower->rule_steps);
        if (truth == PV_TRUE || truth == PV_OUT_OF_STEPS || !is_answer(follower, engine->lexer.cursor.at))
            continue;
        struct pv_error *error = pv_refuse(engine, PV_CODE_RULE, frame->type, 0);
        if (error) {
            error->offset = follower->starts[frame - engine->stack];
            pv_word_failure(error, rule, truth, NULL);
        }
    }
}

static void tell_of_step(struct pv_follower *follower, const struct pv_frame *frame, const struct checkpoint *before)
{
    struct pv_engine *engine = &follower->engine;
    const char *end = engine->lexer.cursor.at;
    if (engine->gravest || engine->comparing)
        return;
    if (engine->top > frame + 1) {
        follower->starts[frame + 1 - engine->stack] = (uint32_t)(entry_start(follower, before) - follower->text);
    } else if (engine->top == frame) {
        if (engine->contract->vetting)
            try_rules(follower, frame);
        if (!engine->gravest)
            pv_give_draft(follower, PV_DRAFT_COMPLETE, follower->text + follower->starts[frame - engine->stack], end);
    } else if (end == before->engine.lexer.cursor.at) {
        if (frame->entry != PV_NO_ENTRY)
            pv_give_draft(follower, PV_DRAFT_DROPPED, end, end);
    } else if (frame->entry != PV_NO_ENTRY && follower->stream->on_draft) {
        if (engine->lexer.token.kind <= PV_TOKEN_NUMBER && shown_member(engine, frame))
            pv_show_rest(follower);
        pv_give_draft(follower, PV_DRAFT_COMPLETE, entry_start(follower, before), end);
    }
}

static void tell_of_whole_root(struct pv_follower *follower)
{
    const struct pv_engine *engine = &follower->engine;
    if (engine->lexer.token.kind <= PV_TOKEN_NUMBER && shown_member(engine, NULL))
        pv_show_rest(follower);
    if (!engine->gravest)
        pv_give_draft(follower, PV_DRAFT_COMPLETE, follower->at, engine->lexer.cursor.at);
}

/* The value has ended, or broken off. */
static void leave_value(struct pv_follower *follower)
{
    struct pv_engine *engine = &follower->engine;
    enum pv_code fault = engine->lexer.fault;
    if (fault && fault != PV_CODE_TOO_COSTLY && !engine->string_frame &&
        is_answer(follower, pv_reach(&engine->lexer))) {
        pv_abandon(engine, fault, engine->lexer.cursor.at);
        condemn(follower, follower->end);
        return;
    }
    if (engine->contract->pick || engine->wrapper == PV_WRAPPER_OPENED || engine->string_frame ||
        fault == PV_CODE_TOO_COSTLY)
        follower->may_judge = false;
    if (engine->lexer.strict || !pv_is_bracket(*follower->at))
        follower->phase = engine->lexer.strict && !fault ? PV_AT_TAIL : PV_AT_REST;
    else
        follower->phase = fault ? PV_IN_WRECK : PV_IN_PROSE;
    if (follower->phase != PV_IN_WRECK)
        follower->at = engine->lexer.cursor.at;
}

/* Returns the root's frame, or NULL if it has none. It counts as opened only with its first step, by when all that
 * tells a wrapper from the root has come. */
static struct pv_frame *open_value(struct pv_follower *follower, const char *end)
{
    struct pv_engine *engine = &follower->engine;
    engine->wrapper = PV_WRAPPER_UNTRIED;
    while (!pv_open_root(engine, follower->at, end, PV_TAKE))
        continue;
    follower->starts[0] = (uint32_t)(follower->at - follower->text);
    if (*follower->at == '[' && engine->contract->rank_list && !engine->lexer.strict &&
        follower->at != follower->start) {
        /* Its first item tells whether a list in a sentence is one like `[2]`. */
        const char *item = pv_skip_spaces(follower->at + 1, end), *past = item + (item != end);
        struct pv_setting setting = {{follower->at - follower->start > 64 ? follower->at - 64 : follower->start, past},
                                     {follower->at, past}};
        follower->is_hidden = engine->contract->rank_list(&setting) == PV_LIST_IN_PASSING;
    }
    return engine->lexer.fault || engine->top == engine->stack ? NULL : engine->stack;
}

/* There are mostly only a few, and always room for a word of them. */
PV_INLINE void copy_bits(uint8_t *to, const uint8_t *from, size_t bytes)
{
    if (bytes <= sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, bytes);
}

bool pv_follow_step(struct pv_follower *follower)
{
    struct pv_engine *engine = &follower->engine;
    struct checkpoint before;
    bool is_open = follower->phase == PV_IN_VALUE;
    const char *from = is_open ? engine->lexer.cursor.at : follower->at, *end = end_for_engine(follower, from);
    size_t spent = engine->spent;
    follower->has_path = false;
    if (is_open && !engine->string_frame)
        engine->lexer.cursor.end = end;
    struct pv_frame *frame = is_open ? engine->top - 1 : open_value(follower, end);
    uint8_t *bits = (uint8_t *)(engine->stack + engine->contract->max_frames);
    size_t bit_bytes = (size_t)(engine->bits - bits);
    if (frame) {
        before.engine = *engine;
        before.frame = *frame;
        copy_bits(follower->saved_bits, bits, bit_bytes);
        pv_step(engine, frame);
    }
    if (!is_settled(follower, frame, from)) {
        look_ahead(follower, frame);
        if (frame) {
            *engine = before.engine;
            *frame = before.frame;
            copy_bits(bits, follower->saved_bits, bit_bytes);
        }
        engine->spent = spent;
        return false;
    }

    follower->phase = PV_IN_VALUE;
    if (!engine->lexer.fault)
        frame ? tell_of_step(follower, frame, &before) : tell_of_whole_root(follower);
    follower->shown.start = follower->patience.from = NULL;
    if (engine->gravest && !engine->lexer.fault && !engine->open_guards && condemn(follower, engine->lexer.cursor.at))
        return false;
    if (engine->lexer.fault || engine->top == engine->stack)
        leave_value(follower);
    return true;
}

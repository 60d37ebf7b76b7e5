/* Finds the answer: one pass over the top-level values of a reply. docs/reading.md gives the rules. */
#include "runtime/driver/driver.h"

enum rank { NO_CANDIDATE, LIST_IN_SENTENCE, CANDIDATE };

struct search {
    struct pv_engine *engine;
    struct pv_span reply;
    void *out;

    enum rank rank;    /* of the candidate whose value or errors are held */
    enum pv_code code; /* its verdict */
    bool counts;       /* it would be an answer alone */
    const char *rival; /* the first candidate that differs from it */

    const char *loner; /* a well-formed value that stands alone, but is no candidate */
    size_t loner_count;
    enum pv_code unfinished; /* why the end of some other value could not be found */
};

/* Reads a value that cannot be the root, only to find its end. */
static struct pv_outcome pass_over(struct pv_engine *engine, struct pv_span text)
{
    struct pv_lexer *lexer = &engine->lexer;
    pv_begin(engine, text.at, text.end);
    if (pv_scan_value(lexer, 0))
        pv_walk_rest(engine, lexer, NULL);
    return (struct pv_outcome){{text.at, pv_reach(lexer)}, lexer->fault, 0, lexer->fault != PV_CODE_NONE};
}

static bool may_be_root(const struct pv_contract *contract, struct pv_span text)
{
    if (contract->forms & (*text.at == '{' ? PV_ROOT_OBJECT : PV_ROOT_LIST))
        return true;
    const char *first = pv_skip_spaces(text.at + 1, text.end);
    return *text.at == '[' && contract->forms & PV_ROOT_OBJECT && first != text.end && *first == '{';
}

static enum rank rank_value(const struct search *search, const struct pv_outcome *outcome, bool *counts)
{
    const struct pv_engine *engine = search->engine;
    const struct pv_names *keys = engine->contract->keys;
    struct pv_span value = outcome->value;
    *counts = true;
    if (*value.at == '[' && engine->contract->forms & PV_ROOT_LIST) {
        enum pv_setting setting = pv_setting_of(search->reply, value);
        int32_t first = pv_look(&(struct pv_cursor){pv_skip_spaces(value.at + 1, value.end), value.end, false});
        *counts = setting != PV_IN_SENTENCE || first == '{' || pv_closing_quote(first) ||
                  memchr(value.at, '"', (size_t)(value.end - value.at));
        return setting >= PV_ON_OWN_LINES ? CANDIDATE : LIST_IN_SENTENCE;
    }
    bool has_only_declared_keys = !outcome->code && !search->rank && !engine->context->report.ignored_keys;
    if (!keys || has_only_declared_keys || outcome->code == PV_CODE_TRUNCATED)
        return CANDIDATE;
    size_t depth = outcome->broken ? SIZE_MAX : *value.at == '[' || outcome->wrappers ? 2 : 1;
    bool is_empty = pv_skip_spaces(value.at + 1, value.end) + 1 == value.end;
    bool needs_nothing = !outcome->code || outcome->code == PV_CODE_DUPLICATE_KEY;
    return (is_empty && needs_nothing) || pv_names_key(value, keys, depth) ? CANDIDATE : NO_CANDIDATE;
}

/* Rule 7, for a value that was read to its end. */
static const char *fragment_at(const struct search *search, const struct pv_outcome *outcome, uint32_t *repairs)
{
    return outcome->broken ? NULL
                           : pv_find_fragment(search->reply, outcome->value, search->engine->contract->keys, repairs);
}

static void adopt(struct search *search, struct pv_outcome outcome, enum rank rank)
{
    struct pv_engine *engine = search->engine;
    if (search->rank)
        outcome = pv_judge(engine, (struct pv_span){outcome.value.at, search->reply.end}, search->out, false, false);
    const char *fragment = fragment_at(search, &outcome, &engine->context->report.repairs);
    search->code = fragment ? pv_give_up(engine, PV_CODE_FRAGMENT, fragment) : outcome.code;
    search->rank = rank;
    search->rival = NULL;
}

static void weigh(struct search *search, const struct pv_outcome *outcome, enum rank rank, bool counts)
{
    struct pv_report *report = &search->engine->context->report;
    uint8_t pick = search->engine->contract->pick;
    uint32_t repairs = 0;
    if (rank < search->rank)
        return;
    bool is_better = rank > search->rank, counted = search->counts && !is_better;
    bool differs = !is_better && (search->code || outcome->code || fragment_at(search, outcome, &repairs));
    search->counts = counted || counts;
    if (is_better || (differs && counts && (pick == PV_PICK_LAST || (pick && !counted))))
        adopt(search, *outcome, rank);
    if (differs && pick)
        report->repairs |= PV_REPAIR_PICKED;
    else if (differs && !search->rival && search->code != PV_CODE_NO_MEMORY)
        search->rival = outcome->value.at;
}

/* Deals with the value that opens at `at`, and returns its end. */
static const char *consider(struct search *search, const char *at)
{
    struct pv_engine *engine = search->engine;
    struct pv_span text = {at, search->reply.end};
    bool is_rooted = may_be_root(engine->contract, text), counts = false;
    struct pv_outcome outcome = is_rooted
                                    ? pv_judge(engine, text, search->code ? NULL : search->out, search->rank, false)
                                    : pass_over(engine, text);
    if (outcome.broken)
        outcome.value.end = pv_recover(outcome.value, text.end);

    enum rank rank = is_rooted ? rank_value(search, &outcome, &counts) : NO_CANDIDATE;
    if (rank)
        weigh(search, &outcome, rank, counts);
    else if (outcome.code == PV_CODE_TRUNCATED || outcome.code == PV_CODE_TOO_DEEP)
        search->unfinished = outcome.code;
    else if (!outcome.broken && pv_setting_of(search->reply, outcome.value) == PV_ALONE && !search->loner_count++)
        search->loner = at;
    return outcome.value.end;
}

/* Judges text that is one scalar and nothing else; for any other it gives PV_CODE_NO_JSON. */
static enum pv_code judge_scalar(struct pv_engine *engine, struct pv_span text, void *out)
{
    const struct pv_contract *contract = engine->contract;
    enum pv_code bare = PV_CODE_NO_JSON;
    if (text.at == text.end || pv_is_bracket(*text.at))
        return bare;
    if (contract->root.type->kind == PV_KIND_ENUM && *text.at != '"' && !(bare = pv_judge_bare(engine, text, out)))
        return bare;

    struct pv_outcome outcome = pass_over(engine, text);
    bool is_cut_string = outcome.code == PV_CODE_TRUNCATED && *text.at == '"' && contract->forms & PV_ROOT_SCALAR;
    if (is_cut_string || (!outcome.broken && outcome.value.end == text.end))
        return pv_judge(engine, text, out, false, true).code;
    return memchr(text.at, ' ', (size_t)(text.end - text.at)) ? PV_CODE_NO_JSON : bare;
}

static enum pv_code judge_fenced_scalar(struct pv_engine *engine, struct pv_span reply, void *out)
{
    return pv_only_fence(&reply) ? judge_scalar(engine, reply, out) : PV_CODE_NO_JSON;
}

enum pv_code pv_locate(struct pv_engine *engine, struct pv_span reply, void *out)
{
    struct search search = {.engine = engine, .reply = reply, .out = out};
    enum pv_code code = judge_scalar(engine, (struct pv_span){reply.at, pv_trim_end(reply.at, reply.end)}, out);
    if (code != PV_CODE_NO_JSON)
        return code;

    for (const char *at = reply.at; (at = pv_find_bracket(reply, at)) != reply.end;)
        at = (*at | 0x20) == '{' && pv_opens_value(at, reply.end) ? consider(&search, at) : at + 1;

    if (search.counts)
        return search.rival ? pv_give_up(engine, PV_CODE_AMBIGUOUS, search.rival) : search.code;
    if (search.code == PV_CODE_TRUNCATED)
        return search.code;
    if (search.unfinished)
        return pv_give_up(engine, search.unfinished, reply.end);
    if (search.loner_count == 1)
        return pv_judge(engine, (struct pv_span){search.loner, reply.end}, out, false, false).code;
    code = search.loner ? PV_CODE_NO_JSON : judge_fenced_scalar(engine, reply, out);
    return code != PV_CODE_NO_JSON ? code : pv_give_up(engine, code, reply.at);
}

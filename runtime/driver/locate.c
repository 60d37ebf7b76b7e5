/* Finds the answer: one pass over the top-level values of a reply. docs/reading.md gives the rules. */
#include "runtime/driver/driver.h"

struct search {
    struct pv_setting setting; /* of the value being considered */
    uint8_t rank;              /* of the candidate whose value or errors are held, or of a rival that counts more */
    enum pv_code code;         /* its verdict */
    enum pv_code unfinished;   /* why the end of some other value could not be found */
    const char *rival;         /* the first candidate that differed from the one held */
    const char *loner;         /* a well-formed value that stands alone, but is no candidate */
    size_t loner_count;
};

/* Reads a value that cannot be the root, only to find its end. */
static enum pv_code pass_over(struct pv_engine *engine, const char *at, const char *end)
{
    struct pv_lexer *lexer = &engine->lexer;
    pv_begin(engine, at, end);
    if (pv_scan_value(lexer, 0))
        pv_walk_rest(engine, lexer, NULL);
    return lexer->fault;
}

static PV_APART_FOR_SIZE bool may_be_root(unsigned forms, const char *at, const char *end)
{
    if (*at == '[') {
        if (forms & PV_ROOT_LIST)
            return true;
        at = pv_skip_spaces(at + 1, end);
    }
    return forms & PV_ROOT_OBJECT && at != end && *at == '{';
}

/* `code` is the verdict on the value, which the engine has just read. */
static PV_APART_FOR_SIZE unsigned rank_value(const struct search *search, const struct pv_engine *engine,
                                             enum pv_code code)
{
    const struct pv_contract *contract = engine->contract;
    const char *at = search->setting.value.at, *end = search->setting.value.end;
    if (*at == '[' && contract->rank_list)
        return contract->rank_list(&search->setting);
    bool has_only_declared_keys = !code && !search->rank && !engine->context->report.ignored_keys;
    if (!contract->keys || has_only_declared_keys || code == PV_CODE_TRUNCATED)
        return PV_CANDIDATE;
    bool needs_nothing = !code || code == PV_CODE_DUPLICATE_KEY;
    if (needs_nothing && pv_skip_spaces(at + 1, end) + 1 == end)
        return PV_CANDIDATE;
    size_t depth = engine->lexer.fault ? SIZE_MAX : *at == '[' || engine->wrapper == PV_WRAPPER_OPENED ? 2 : 1;
    return pv_names_key(at, end, contract->keys, depth) ? PV_CANDIDATE : PV_NO_CANDIDATE;
}

/* Whether a later candidate takes the place of the one that is held. */
static bool displaces(struct search *search, unsigned pick, unsigned rank, bool differs)
{
    unsigned held = search->rank;
    if ((held == PV_CANDIDATE) != (rank == PV_CANDIDATE)) {
        if (rank > held)
            search->rival = NULL;
        return rank > held;
    }
    search->rank = (uint8_t)(rank > held ? rank : held);
    if (!differs)
        return false;
    if (!search->rival && (pick || search->code != PV_CODE_NO_MEMORY))
        search->rival = search->setting.value.at;
    return pick && rank > (pick == PV_PICK_LAST ? PV_LIST_IN_PASSING : held);
}

/* Returns where the search goes on: after the candidate, or at it again, to store what was only compared. */
static PV_APART_FOR_SIZE const char *weigh(struct search *search, struct pv_engine *engine, enum pv_code code,
                                           unsigned rank)
{
    const struct pv_setting *setting = &search->setting;
    uint32_t repairs = 0;
    const char *fragment = engine->lexer.fault ? NULL : pv_find_fragment(setting, engine->contract->keys, &repairs);
    if (!search->rank) {
        engine->context->report.repairs |= repairs;
        search->code = fragment ? pv_give_up(engine, PV_CODE_FRAGMENT, fragment) : code;
        search->rank = (uint8_t)rank;
    } else if (displaces(search, engine->contract->pick, rank, search->code || code || fragment)) {
        search->rank = PV_NO_CANDIDATE;
        search->code = PV_CODE_NONE;
        return setting->value.at;
    }
    return setting->value.end;
}

/* Deals with the value that opens at `at`, and returns where the search goes on. */
static const char *consider(struct search *search, struct pv_engine *engine, const char *at)
{
    struct pv_setting *setting = &search->setting;
    const char *end = setting->reply.end;
    setting->value.at = at;
    bool is_rooted = may_be_root(engine->contract->forms, at, end);
    enum pv_code code = !is_rooted ? pass_over(engine, at, end)
                                   : pv_judge(engine, at, end,
                                              search->code   ? PV_CHECK
                                              : search->rank ? PV_COMPARE
                                                             : PV_TAKE);
    setting->value.end = pv_reach(&engine->lexer);
    if (engine->lexer.fault)
        setting->value.end = pv_recover(setting);

    unsigned rank = is_rooted ? rank_value(search, engine, code) : PV_NO_CANDIDATE;
    if (rank)
        return weigh(search, engine, code, rank);
    if (code == PV_CODE_TRUNCATED || code == PV_CODE_TOO_DEEP) {
        search->unfinished = code;
    } else if (!engine->lexer.fault && pv_stands_alone(setting)) {
        search->loner_count++;
        search->loner = setting->value.at;
    }
    return setting->value.end;
}

/* Judges text that is one scalar and nothing else; for any other it gives PV_CODE_NO_JSON. */
static enum pv_code judge_scalar(struct pv_engine *engine, const char *at, const char *end)
{
    const struct pv_contract *contract = engine->contract;
    enum pv_code bare = PV_CODE_NO_JSON;
    if (at == end || pv_is_bracket(*at))
        return bare;
    end = pv_trim_end(at, end);
    if (contract->judge_bare && !(bare = contract->judge_bare(engine, at, end)))
        return bare;

    enum pv_code fault = pass_over(engine, at, end);
    bool is_cut_string = fault == PV_CODE_TRUNCATED && *at == '"' && contract->forms & PV_ROOT_SCALAR;
    return is_cut_string || (!fault && engine->lexer.cursor.at == end) ? pv_judge(engine, at, end, PV_TAKE_WHOLE)
                                                                       : bare;
}

enum pv_code pv_locate(struct pv_engine *engine, const char *start, const char *end)
{
    enum pv_code code = judge_scalar(engine, start, end);
    if (code != PV_CODE_NO_JSON)
        return code;

    struct search search = {.setting.reply = {start, end}};
    struct pv_span *reply = &search.setting.reply;
    for (const char *at = start; (at = pv_find_bracket(*reply, at)) != end;)
        at = (*at | 0x20) == '{' && pv_opens_value(at, end) ? consider(&search, engine, at) : at + 1;

    bool has_answer = search.rank > PV_LIST_IN_PASSING;
    if (search.rival && engine->contract->pick)
        engine->context->report.repairs |= PV_REPAIR_PICKED;
    else if (search.rival && has_answer)
        return pv_give_up(engine, PV_CODE_AMBIGUOUS, search.rival);
    if (has_answer || search.code == PV_CODE_TRUNCATED)
        return search.code;
    /* Brackets in a fenced string may have passed for a value. */
    if (pv_only_fence(reply) && (code = judge_scalar(engine, reply->at, reply->end)) != PV_CODE_NO_JSON)
        return code;
    if (search.unfinished)
        return pv_give_up(engine, search.unfinished, end);
    return search.loner_count == 1 ? pv_judge(engine, search.loner, end, PV_TAKE) : pv_give_up(engine, code, start);
}

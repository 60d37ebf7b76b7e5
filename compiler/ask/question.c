#include "compiler/ask/question.h"

#include "compiler/ask/asker.h"
#include "runtime/stream/follow.h"

const enum export_format dialect_formats[PV_DIALECTS] = {[PV_DIALECT_OPENAI] = EXPORT_OPENAI,
                                                         [PV_DIALECT_ANTHROPIC] = EXPORT_ANTHROPIC,
                                                         [PV_DIALECT_GEMINI] = EXPORT_GEMINI};

static enum pv_status parse_with_decoder(struct pv_stream *stream, const char *text, size_t length, void *out)
{
    struct asker *asker = stream->context->user;
    (void)out; /* it is the decoder's own value */
    return decode(&asker->decoder, text, length);
}

static enum pv_progress follow_with_tables(struct pv_stream *stream, const char *text, size_t length)
{
    const struct tables *tables = ((struct asker *)stream->context->user)->settings->tables;
    return pv_stream_more(&tables->host, tables->plan->frame_bytes, stream, text, length);
}

const struct pv_question *build_question(struct arena *arena, struct tables *tables, const struct pv_model *model,
                                         const char **problem)
{
    const struct contract *contract = tables->plan->contract;
    struct diagnostics diags = {.arena = arena};
    struct pv_question *question = NEW(arena, struct pv_question);
    *question = (struct pv_question){.contract = &tables->host,
                                     .parse = parse_with_decoder,
                                     .follow = follow_with_tables,
                                     .prompt = export_contract(&diags, tables, EXPORT_PROMPT),
                                     .tag = contract->root->type->tag,
                                     .content = contract->root->type->content,
                                     .fallback = tables->fallback,
                                     .may_quote = !has_sensitive_part(contract)};

    unsigned dialect = model->provider->dialect, traits = model->provider->traits;
    bool is_free = model->mode == PV_MODE_BEST;
    if (traits & PV_TAKES_GRAMMAR && (is_free || model->mode == PV_MODE_GRAMMAR))
        question->grammar = export_contract(&diags, tables, EXPORT_GBNF);
    if (traits & PV_TAKES_SCHEMA && (is_free || model->mode == PV_MODE_SCHEMA))
        question->schemas[dialect] = export_contract(&diags, tables, dialect_formats[dialect]);
    if (model->mode == PV_MODE_TOOLS)
        question->tools[dialect] = export_tools(&diags, tables, dialect_formats[dialect]);
    EACH (found, diags.found)
        if (!is_free && !*problem && !(*found)->is_warning)
            *problem = arena_format(arena, "the contract cannot be sent in that mode: %s", (*found)->message);
    return question;
}

{{#ask_fallback}}
static const {{root_type}} {{name}}_fallback_value = {{ask_fallback}};

{{/ask_fallback}}
static enum pv_status {{name}}_parse_attempt(struct pv_stream *stream, const char *text, size_t length, void *out)
{
    if (stream->started)
        return {{name}}_stream_finish(stream, text, length, out);
    return {{name}}_parse(stream->context, text, length, out);
}

enum pv_status {{name}}_ask(
    struct pv_ask *ask, struct pv_context *context, const char *input, size_t length, {{root_type}} *out)
{
    static const struct pv_question question = {
        .contract = &{{name}}_contract,
        .parse = {{name}}_parse_attempt,
        .follow = {{name}}_stream,
        .prompt = {{ask_prompt}},
{{#ask_grammar}}
        .grammar = {{ask_grammar}},
{{/ask_grammar}}
{{#ask_schemas}}
        .schemas = {{ask_schemas}},
{{/ask_schemas}}
{{#ask_tools}}
        .tools = {{ask_tools}},
{{/ask_tools}}
{{#ask_tag}}
        .tag = {{ask_tag}},
{{/ask_tag}}
{{#ask_content}}
        .content = {{ask_content}},
{{/ask_content}}
{{#ask_fallback}}
        .fallback = &{{name}}_fallback_value,
{{/ask_fallback}}
        .may_quote = {{may_quote}}};
    char memory[{{macro}}_STREAM_MEMORY];
    return pv_run_ask(&question, ask, context, (struct pv_string){input, length}, out, memory, sizeof memory);
}

struct pv_attempt {{name}}_attempt(const struct pv_context *context, const char *text, size_t length)
{
    return pv_lone_attempt(&{{name}}_contract, {{may_quote}}, context, (struct pv_string){text, length});
}

enum pv_status {{name}}_parse_arguments(
    struct pv_context *context, const char *tool, const char *text, size_t length, {{root_type}} *out)
{
    struct pv_frame stack[{{stack}}];
    return pv_parse_arguments(&{{name}}_contract, context, tool, text, length, out, stack);
}

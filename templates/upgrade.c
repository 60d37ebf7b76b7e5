static const struct pv_upgrade {{name}}_upgrades[{{upgrade_count}}] = {
{{#upgrade_steps}}
    {{text}},
{{/upgrade_steps}}
};

enum pv_status {{name}}_parse_from(
    struct pv_context *context, const char *version, const char *text, size_t length, {{root_type}} *out)
{
    struct pv_frame stack[{{from_stack}}];
    return pv_parse_from(
        &{{name}}_contract, {{name}}_upgrades, {{upgrade_count}}, version, context, text, length, out, stack);
}

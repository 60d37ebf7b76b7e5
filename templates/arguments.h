/* Like {{name}}_parse, for a call whose name comes apart from its arguments. `tool` is terminated, and `text` holds the
 * arguments alone; empty arguments mean {}. The paths of errors start at the arguments. */
PV_MUST_USE enum pv_status {{name}}_parse_arguments(
    struct pv_context *context, const char *tool, const char *text, size_t length, {{root_type}} *out);

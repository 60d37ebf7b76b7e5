/* Like {{name}}_parse, for a reply that was written for `version`: this one, or any of
 *
 *     {{from_versions}}
 *
 * The value is upgraded and then validated against this version. Any other `version` gives PV_UNAVAILABLE. It needs
 * memory for the value and its JSON side by side, and gives PV_NO_MEMORY without. */
PV_MUST_USE enum pv_status {{name}}_parse_from(
    struct pv_context *context, const char *version, const char *text, size_t length, {{root_type}} *out);
{{#from_memory}}

/* Memory that suffices for any valid reply to any of those versions. */
#define {{macro}}_FROM_MEMORY {{from_memory}}
{{/from_memory}}

/* Prompts a model with the input, parses its reply, and asks again with feedback. Never allocates.
 *
 * If no attempt gives a value and there is a fallback, *out is that, the status is PV_FALLBACK and ask->cause says why.
 * The context's report is the last attempt's. Otherwise *out is as {{name}}_parse leaves it. */
PV_MUST_USE enum pv_status {{name}}_ask(
    struct pv_ask *ask, struct pv_context *context, const char *input, size_t length, {{root_type}} *out);

/* For pv_log: describes a reply that you fetched yourself and have just parsed. It points to the context and text. */
struct pv_attempt {{name}}_attempt(const struct pv_context *context, const char *text, size_t length);

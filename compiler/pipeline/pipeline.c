#include "compiler/pipeline/pipeline.h"

#include "compiler/check/check.h"
#include "compiler/load/load.h"
#include "compiler/rules/rules.h"
#include "compiler/schema/schema.h"

/* `errors_before` lets one set of diagnostics serve several contracts. */
static struct compilation *run_passes(struct diagnostics *diags, const struct node *document,
                                      struct compile_options options, size_t errors_before)
{
    struct compilation *compilation = NEW(diags->arena, struct compilation);
    compilation->path = document->span.source->path;
    compilation->options = options;
    APPEND(diags->arena, compilation->inputs, compilation->path);

    if (is_schema(document) &&
        !(document = translate_schema(diags, document, (struct schema_options){0}, &compilation->inputs)))
        return NULL;
    if (!(compilation->contract = load_contract(diags, document)))
        return NULL;
    EACH (module, compilation->contract->modules)
        APPEND(diags->arena, compilation->inputs, (*module)->path);
    check_contract(diags, compilation->contract);
    if (diags->error_count != errors_before)
        return NULL;
    EACH (type, compilation->contract->types)
        (*type)->checks = options.without_checks ? NULL : (*type)->checks;
    compilation->rulebook = load_rulebook(diags, compilation->contract);
    compilation->plan = plan_contract(diags, compilation->contract, options.prefix);
    if (diags->error_count != errors_before)
        return NULL;
    compilation->tables = build_tables(diags->arena, compilation->plan);
    build_vetting(compilation->tables, compilation->rulebook);
    prove_values(diags, compilation->tables);
    return diags->error_count == errors_before ? compilation : NULL;
}

struct compilation *compile_document(struct diagnostics *diags, const struct node *document,
                                     struct compile_options options)
{
    return run_passes(diags, document, options, diags->error_count);
}

struct compilation *compile_contract(struct diagnostics *diags, const char *path, struct compile_options options)
{
    size_t errors_before = diags->error_count;
    const struct node *document = read_document(diags, path);
    return document ? run_passes(diags, document, options, errors_before) : NULL;
}

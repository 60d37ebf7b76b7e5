/* Whole schemas: one for a reply, or one for each tool. */
#include "compiler/export/schema.h"

enum { LONGEST_TOOL_NAME = 64 };

static struct schema_writer start_writer(struct diagnostics *diags, const struct survey *survey,
                                         enum export_format format)
{
    return (struct schema_writer){diags,
                                  survey->arena,
                                  survey,
                                  &dialects[format],
                                  plain_voice(survey),
                                  .studies =
                                      NEW_ARRAY(survey->arena, struct type_study, survey->contract->types.count)};
}

/* Whether the decoder reads the root from under a key that is the contract's name. */
static bool may_wrap(const struct schema_writer *writer)
{
    const struct contract *contract = writer->survey->contract;
    const struct pv_contract *host = &writer->survey->tables->host;
    struct pv_token name = pv_token_of(host->name.text, host->name.length);
    return contract->root->type->tag && !contract->root->nullable &&
           !writer->studies[contract->root->type->id].is_exact && host->keys && !pv_find_name(host->keys, &name);
}

static const struct member *wrapped_root(struct schema_writer *writer)
{
    const struct contract *contract = writer->survey->contract;
    struct member *field = NEW(writer->arena, struct member), *root = NEW(writer->arena, struct member);
    struct count_range any = {.max = PV_UNBOUNDED};
    *field = *contract->root;
    field->name = contract->name;
    root->type = NEW(writer->arena, struct type);
    *root->type = (struct type){
        .id = field->type->id, .kind = PV_KIND_OBJECT, .string = {.length = any, .bytes = any}, .items = any};
    APPEND(writer->arena, root->type->members, field);
    writer->tally.levels++;
    return root;
}

const char *export_schema(struct diagnostics *diags, const struct survey *survey, enum export_format format)
{
    struct schema_writer writer = start_writer(diags, survey, format);
    const struct member *root = survey->contract->root;
    struct buffer head = {.arena = survey->arena};
    size_t errors_before = diags->error_count;
    if (dialect_has(&writer, HAS_ALL)) {
        put_json(&head, "$schema", "\"https://json-schema.org/draft/2020-12/schema\"");
        put_json(&head, "title", json_string(survey->arena, survey->contract->name));
    } else {
        study_for_provider(&writer, root);
    }
    if (!dialect_has(&writer, HAS_ROOT_UNION) && may_wrap(&writer))
        root = wrapped_root(&writer);
    else if (!dialect_has(&writer, HAS_ANY_ROOT) && (root->type->kind != PV_KIND_OBJECT || root->nullable))
        refuse_type(&writer, root->type, root->span, "a root that is not one object", "put the value in a field");
    const char *schema = schema_document(&writer, root, head);
    check_tally(&writer, survey->contract->root->span);
    return diags->error_count == errors_before ? schema : NULL;
}

static bool is_tool_name(const char *name, enum export_format format)
{
    size_t length = strlen(name);
    for (const char *at = name; *at; at++)
        if (!pv_is_letter(*at) && !pv_is_digit(*at) && !strchr(format == EXPORT_GEMINI ? "_-.:" : "_-", *at))
            return false;
    return length && length <= LONGEST_TOOL_NAME && (format != EXPORT_GEMINI || pv_is_letter(*name) || *name == '_');
}

static const char *write_tool(struct schema_writer *writer, const struct variant *variant, enum export_format format)
{
    static const char *const schema_keys[] = {"inputSchema", "parameters", "input_schema", "parametersJsonSchema"};
    struct arena *arena = writer->arena;
    struct member arguments = {.type = variant->value->type, .span = variant->value->span};
    struct buffer tool = {.arena = arena};
    bool is_object = arguments.type->kind == PV_KIND_OBJECT || arguments.type->kind == PV_KIND_MAP;
    if (!is_object)
        diag_help(diag_error(writer->diags, DIAG_NOT_TOOLS, arguments.span, "the arguments of `%s` are not an object",
                             variant->name),
                  "give it `fields`");
    if (!dialect_has(writer, HAS_ALL) && !is_tool_name(variant->name, format))
        diag_help(diag_error(writer->diags, DIAG_NOT_TOOLS, arguments.span, "%s does not take `%s` as a tool's name",
                             writer->dialect->name, variant->name),
                  "use at most %d ASCII letters, digits, `_` and `-`, starting with a letter", LONGEST_TOOL_NAME);
    if (!dialect_has(writer, HAS_ALL))
        study_for_provider(writer, &arguments);
    put_json(&tool, "name", json_string(arena, variant->name));
    put_json(&tool, "description",
             variant->value->description ? json_string(arena, variant->value->description) : NULL);
    put_json(&tool, "strict", format == EXPORT_OPENAI || format == EXPORT_ANTHROPIC ? "true" : NULL);
    put_json(&tool, schema_keys[format],
             is_object ? schema_document(writer, &arguments, (struct buffer){.arena = arena}) : NULL);
    if (format != EXPORT_OPENAI)
        return json_object_of(&tool);
    /* OpenAI's limits are on each schema, and Anthropic's on the request. */
    check_tally(writer, arguments.span);
    writer->tally = (struct tally){0};
    return arena_format(arena, "{\"type\":\"function\",\"function\":%s}", json_object_of(&tool));
}

const char *export_tool_list(struct diagnostics *diags, const struct survey *survey, enum export_format format)
{
    struct schema_writer writer = start_writer(diags, survey, format);
    const struct member *root = survey->contract->root;
    size_t errors_before = diags->error_count;
    text_array tools = {0};
    if (!root->type->tag) {
        diag_help(diag_error(diags, DIAG_NOT_TOOLS, root->span, "only a tagged union makes a list of tools"),
                  "make the root a `union` with a `tag`, and a variant for each tool");
        return NULL;
    }
    EACH (variant, root->type->variants)
        APPEND(survey->arena, tools, write_tool(&writer, variant, format));
    writer.tally.tools = tools.count;
    check_tally(&writer, root->span);
    const char *list = json_list_of(survey->arena, tools);
    if (diags->error_count != errors_before)
        return NULL;
    return format == EXPORT_GEMINI ? arena_format(survey->arena, "[{\"functionDeclarations\":%s}]", list) : list;
}

/* The values that a contract itself holds: defaults, examples and the fallback. The engine judges them. */
#include <stdlib.h>

#include "compiler/tables/decoder.h"

enum { ERRORS_SHOWN = 8 };

/* Follows an error's path into the value as it was written. */
static struct span span_at(const struct node *value, const char *path)
{
    while (*path) {
        const char *rest = path + (*path == '.');
        size_t index = 0;
        const struct node *inner = NULL;
        if (*path == '[') {
            for (rest++; pv_is_digit(*rest); rest++)
                index = index * 10 + (size_t)(*rest - '0');
            inner = index < value->items.count ? value->items.items[index] : NULL;
            path = rest + (*rest == ']');
        }
        EACH (entry, value->entries) {
            size_t length = entry->key->length;
            if (!inner && length && strncmp(rest, entry->key->text, length) == 0 && strchr(".[", rest[length])) {
                inner = entry->value;
                path = rest + length;
            }
        }
        if (!inner)
            break;
        value = inner;
    }
    return value->span;
}

static void report_errors(struct diagnostics *diags, const struct pv_context *context, const struct node *value,
                          const char *what)
{
    for (size_t i = 0; i < context->report.error_count; i++) {
        const struct pv_error *error = &context->errors[i];
        struct span span = span_at(value, error->path);
        struct diagnostic *diagnostic =
            diag_error(diags, DIAG_INVALID_VALUE, span, "%s is not valid: %s%s%s", what, error->path,
                       *error->path ? ": " : "", error_message(diags->arena, error));
        if (error->code == PV_CODE_WRONG_TYPE && error->type->kind == PV_KIND_STRING && error->found < PV_TOKEN_NULL)
            diag_help(diagnostic, "put quotes round it");
    }
}

/* A contract whose root is that member alone. */
static struct pv_contract contract_for(const struct tables *tables, const struct member *member)
{
    struct pv_contract contract = tables->host;
    contract.max_bytes = MOST_BYTES;
    if (member == tables->plan->contract->root)
        return contract;
    contract.max_frames = (uint16_t)largest_stack(tables->plan).frames;
    contract.root = *tables->uses[member->id].items[0].host;
    contract.root.offset = 0;
    contract.root.flags &= PV_NULLABLE | PV_BOXED;
    contract.size = contract.root.type->size + (uint32_t)sizeof(void *);
    return contract;
}

void *prove_value(struct diagnostics *diags, struct tables *tables, const struct member *member,
                  const struct node *value, const char *what)
{
    struct arena *arena = tables->arena;
    struct pv_contract contract = contract_for(tables, member);
    struct pv_error errors[ERRORS_SHOWN];
    struct pv_context context = {.errors = errors, .max_errors = ERRORS_SHOWN, .strict = true};
    const char *json = node_to_json(arena, value);
    size_t length = strlen(json);
    void *image = arena_take(arena, contract.size);
    struct pv_frame *stack =
        must_resize(NULL, PV_STACK(contract.max_frames, largest_stack(tables->plan).bytes) * sizeof *stack);
    do {
        context.size = 2 * context.size + length + 16;
        context.memory = arena_take(arena, context.size);
    } while (pv_parse(&contract, &context, json, length, image, stack) == PV_NO_MEMORY);
    free(stack);
    report_errors(diags, &context, value, what);
    return context.report.status == PV_OK ? image : NULL;
}

static void set_required(struct tables *tables, const struct member *field, bool is_required)
{
    EACH (use, tables->uses[field->id])
        use->host->flags = (uint16_t)((use->host->flags & ~PV_REQUIRED) | (is_required ? PV_REQUIRED : 0));
}

static const char *preset_text(struct tables *tables, const struct member *field, const void *image)
{
    struct arena *arena = tables->arena;
    const char *c_type = type_plan(tables->plan, field->type)->c_type;
    if (!c_type)
        return "\"\"";
    if (member_plan(tables->plan, field)->is_boxed)
        return arena_format(arena, "&(const %s *const){&(const %s)%s}", c_type, c_type,
                            initialiser(tables, field->type, *(const void *const *)image));
    const char *value = initialiser(tables, field->type, image);
    return arena_format(arena, *value == '{' ? "&(const %s)%s" : "&(const %s){%s}", c_type, value);
}

static bool settle_default(struct diagnostics *diags, struct tables *tables, const struct member *field)
{
    const void *image = prove_value(diags, tables, field, field->preset, "the default");
    if (!image)
        return false;
    set_required(tables, field, false);
    if (field->nullable && field->preset->kind == NODE_NULL)
        return true;
    const char *text = preset_text(tables, field, image);
    EACH (use, tables->uses[field->id])
        SET(tables, use->record, use->host, preset, image, text);
    return true;
}

/* In a condition a default only makes its field optional. */
static bool has_stored_default(const struct plan *plan, const struct member *field)
{
    return field->preset && member_plan(plan, field)->owner;
}

/* One default may leave out a field that has another. Until its own is settled a field counts as required, so no
 * default is built on one that is missing. */
static void settle_defaults(struct diagnostics *diags, struct tables *tables)
{
    const struct contract *contract = tables->plan->contract;
    member_array waiting = {0};
    for (size_t id = contract->members.count; id--;) {
        if (has_stored_default(tables->plan, contract->members.items[id]) && tables->uses[id].count) {
            set_required(tables, contract->members.items[id], true);
            APPEND(tables->arena, waiting, contract->members.items[id]);
        }
    }
    for (size_t before = SIZE_MAX; waiting.count < before;) {
        struct diagnostics trial = {.arena = tables->arena};
        member_array failed = {0};
        EACH (field, waiting)
            if (!settle_default(&trial, tables, *field))
                APPEND(tables->arena, failed, *field);
        before = waiting.count;
        waiting = failed;
    }
    EACH (field, waiting)
        settle_default(diags, tables, *field);
    EACH (field, waiting)
        set_required(tables, *field, false); /* or each example that leaves it out would be blamed too */
}

static bool has_unused_default(const struct tables *tables)
{
    EACH (member, tables->plan->contract->members)
        if (has_stored_default(tables->plan, *member) && !tables->uses[(*member)->id].count)
            return true;
    return false;
}

/* A type that the root does not lead to gets no table in generated code, so all defaults are then proved on spare ones.
 */
static void prove_defaults(struct diagnostics *diags, struct tables *tables)
{
    if (has_unused_default(tables)) {
        struct tables *spare = build_tables(tables->arena, tables->plan);
        EACH (definition, tables->plan->contract->definitions)
            table_of(spare, (*definition)->type);
        settle_defaults(diags, spare);
        settle_defaults(&(struct diagnostics){.arena = tables->arena}, tables);
    } else {
        settle_defaults(diags, tables);
    }
}

void prove_values(struct diagnostics *diags, struct tables *tables)
{
    const struct contract *contract = tables->plan->contract;
    prove_defaults(diags, tables);
    for (size_t i = 0; contract->examples && i < contract->examples->items.count; i++)
        prove_value(diags, tables, contract->root, contract->examples->items.items[i], "the example");
    if (contract->fallback)
        tables->fallback = prove_value(diags, tables, contract->root, contract->fallback, "the fallback");
}

/* What each provider takes, by its own guide to structured output, and the checks that concern a whole schema. */
#include "compiler/export/schema.h"

#define COMMON_FORMATS " date-time time date duration email hostname ipv4 ipv6 uuid "

const struct dialect dialects[] = {
    [EXPORT_JSON_SCHEMA] = {"JSON Schema", .features = ~(unsigned)NEEDS_ORDER},
    [EXPORT_OPENAI] = {"OpenAI",
                       HAS_CONST | HAS_BOUNDS | HAS_FINE_BOUNDS | HAS_ITEM_COUNTS | HAS_PATTERNS | HAS_RICH_PATTERNS |
                           HAS_RECURSION | HAS_ANY_RECURSION,
                       COMMON_FORMATS,
                       {.properties = 5000, .levels = 10, .enum_values = 1000, .characters = 120000}},
    [EXPORT_ANTHROPIC] = {"Anthropic",
                          HAS_OPTIONAL | HAS_CONST | HAS_PATTERNS | HAS_ANY_ROOT,
                          COMMON_FORMATS "uri ",
                          {.optionals = 24, .unions = 16, .tools = 20}},
    [EXPORT_GEMINI] = {"Gemini",
                       HAS_OPTIONAL | HAS_FREE_VALUES | HAS_TUPLES | HAS_BOUNDS | HAS_ITEM_COUNTS | HAS_RECURSION |
                           HAS_ANY_ROOT | HAS_ROOT_UNION | NEEDS_ORDER,
                       .formats = " date-time date time "},
};

enum search_state { UNSEEN, OPEN, CLOSED };

bool dialect_has(const struct schema_writer *writer, enum feature feature)
{
    return writer->dialect->features & feature;
}

void refuse_type(struct schema_writer *writer, const struct type *type, struct span span, const char *what,
                 const char *help)
{
    if (writer->studies[type->id].is_refused)
        return;
    writer->studies[type->id].is_refused = true;
    diag_help(
        diag_error(writer->diags, DIAG_NOT_EXPRESSIBLE, span, "%s cannot express %s", writer->dialect->name, what),
        "%s", help);
}

/* The members that a provider's schema for the type holds. */
static member_array parts_of(struct arena *arena, const struct type *type)
{
    return type->members.count ? type->members : alternatives_of(arena, type);
}

static void mark_exact(struct schema_writer *writer, const struct type *type, bool is_exact)
{
    struct type_study *study = &writer->studies[type->id];
    is_exact |= is_untagged(type) || is_read_exactly(type);
    if (study->is_met && (study->is_exact || !is_exact))
        return;
    study->is_met = true;
    study->is_exact = is_exact;
    member_array parts = parts_of(writer->arena, type);
    EACH (part, parts)
        mark_exact(writer, (*part)->type, is_exact);
}

/* Gives the levels of nesting, in which a recursion counts once. */
static size_t search_cycles(struct schema_writer *writer, const struct member *member, member_array *later)
{
    const struct type *type = member->type;
    struct type_study *study = &writer->studies[type->id];
    if (study->search == OPEN && !dialect_has(writer, HAS_RECURSION))
        refuse_type(writer, type, member->span, "a type that holds itself", "spell out as many levels as are needed");
    else if (study->search == OPEN && !dialect_has(writer, HAS_ANY_RECURSION))
        refuse_type(writer, type, member->span, "recursion through required fields",
                    "make a field on the way `optional`");
    if (study->search != UNSEEN)
        return study->levels;
    study->search = OPEN;
    size_t levels = 0;
    member_array parts = parts_of(writer->arena, type);
    EACH (part, parts) {
        bool may_recur = dialect_has(writer, HAS_RECURSION) && !dialect_has(writer, HAS_ANY_RECURSION) &&
                         ((*part)->optional || type->kind == PV_KIND_MAP);
        size_t inner = may_recur ? 0 : search_cycles(writer, *part, later);
        levels = inner > levels ? inner : levels;
        if (may_recur)
            APPEND(writer->arena, *later, *part);
    }
    study->search = CLOSED;
    return study->levels = levels + (is_container(type) && type->kind != PV_KIND_UNION);
}

void study_for_provider(struct schema_writer *writer, const struct member *root)
{
    member_array later = {0};
    mark_exact(writer, root->type, !writer->survey->tables->host.coerce);
    writer->tally.levels = search_cycles(writer, root, &later);
    for (size_t i = 0; i < later.count; i++)
        search_cycles(writer, later.items[i], &later);
}

void check_tally(struct schema_writer *writer, struct span span)
{
    const struct tally *tally = &writer->tally, *limits = &writer->dialect->limits;
    const struct {
        size_t count, limit;
        const char *what;
    } checks[] = {{tally->properties, limits->properties, "fields"},
                  {tally->optionals, limits->optionals, "optional fields"},
                  {tally->unions, limits->unions, "unions, nullable values included"},
                  {tally->characters, limits->characters, "characters of names and constants"},
                  {tally->levels, limits->levels, "levels of nesting"},
                  {tally->tools, limits->tools, "strict tools"}};
    for (size_t i = 0; i < COUNT(checks); i++)
        if (checks[i].limit && checks[i].count > checks[i].limit)
            diag_help(diag_error(writer->diags, DIAG_OVER_PROVIDER_LIMIT, span,
                                 "%s takes at most %zu %s, and this needs %zu", writer->dialect->name, checks[i].limit,
                                 checks[i].what, checks[i].count),
                      "split the contract, or describe it with `--as prompt`");
}

/* Booleans, enums and constants. */
#include "runtime/engine/engine.h"

/* The token's kind, or that of the boolean that it spells as a string. */
static uint8_t literal_kind(struct pv_engine *engine)
{
    const struct pv_token *token = &engine->lexer.token;
    if (token->kind != PV_TOKEN_STRING)
        return token->kind;
    bool is_true = pv_token_equals(token, "true", 4);
    if ((is_true || pv_token_equals(token, "false", 5)) && pv_coerce(engine, PV_REPAIR_STRING_TO_BOOLEAN))
        return is_true ? PV_TOKEN_TRUE : PV_TOKEN_FALSE;
    return PV_TOKEN_STRING;
}

void pv_read_boolean(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    uint8_t kind = literal_kind(engine);
    bool value = kind == PV_TOKEN_TRUE;
    if (value || kind == PV_TOKEN_FALSE)
        pv_keep(engine, slot, &value, sizeof value);
    else
        pv_refuse(engine, PV_CODE_WRONG_TYPE, type, 0);
}

/* Whether the token is the name, but for spaces round it and the case of ASCII letters. */
static PV_APART_FOR_SIZE bool matches_loosely(const struct pv_token *token, const struct pv_name *name)
{
    size_t matched = 0;
    for (struct pv_pieces pieces = pv_pieces_of(token); pv_next_piece(&pieces);) {
        const char *at = pieces.text, *end = at + pieces.length;
        if (!matched)
            at = pv_skip_spaces(at, end);
        size_t length = (size_t)(end - at) < name->length - matched ? (size_t)(end - at) : name->length - matched;
        if (!pv_equal_ignoring_case(at, name->text + matched, length) || pv_skip_spaces(at + length, end) != end)
            return false;
        matched += length;
    }
    return matched == name->length;
}

static const struct pv_name *find_loosely(const struct pv_names *names, const struct pv_token *token)
{
    const struct pv_name *found = NULL;
    for (const struct pv_name *name = names->entries; name != names->entries + names->count; name++) {
        if (!matches_loosely(token, name))
            continue;
        if (found)
            return NULL;
        found = name;
    }
    return found;
}

const struct pv_name *pv_choose(struct pv_engine *engine, const struct pv_type *type, const struct pv_names *names)
{
    const struct pv_token *token = &engine->lexer.token;
    bool is_string = token->kind == PV_TOKEN_STRING;
    const struct pv_name *name = is_string || token->kind == PV_TOKEN_NUMBER ? pv_find_name(names, token) : NULL;
    if (name && is_string)
        return name;
    if (is_string && engine->coerce)
        name = find_loosely(names, token);
    if (name && pv_coerce(engine, is_string ? PV_REPAIR_ENUM_CASE : PV_REPAIR_NUMBER_TO_STRING))
        return name;
    pv_refuse(engine, is_string ? PV_CODE_NOT_ALLOWED : PV_CODE_WRONG_TYPE, type, true);
    return NULL;
}

void pv_read_enum(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_name *choice = pv_choose(engine, type, &((const struct pv_enum_type *)type)->names);
    if (choice)
        pv_keep_unsigned(engine, slot, choice->index + 1, type->size);
}

void pv_read_const(struct pv_engine *engine, const struct pv_type *type, void *slot)
{
    const struct pv_const_type *constant = (const struct pv_const_type *)type;
    char first = constant->json.text[0];
    (void)slot;
    if (constant->shape)
        constant->shape->read(engine, constant->shape, NULL);
    else if (literal_kind(engine) != (first == 't' ? PV_TOKEN_TRUE : first == 'f' ? PV_TOKEN_FALSE : PV_TOKEN_NULL))
        pv_refuse(engine, PV_CODE_WRONG_TYPE, type, 0);
}

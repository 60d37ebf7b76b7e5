/* A list's digest chains its items; an object's adds up its members, so that their order does not matter. */
#include "runtime/number/decimal.h"
#include "runtime/unique/unique.h"

/* One-to-one in either argument, with the constants of SplitMix64. */
PV_INLINE uint64_t mix_digest(uint64_t digest, uint64_t more)
{
    digest = (digest + UINT64_C(0x9e3779b97f4a7c15)) * 5 ^ more;
    digest = (digest ^ digest >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    digest = (digest ^ digest >> 27) * UINT64_C(0x94d049bb133111eb);
    return digest ^ digest >> 31;
}

/* Keeps the small numbers that stand for kinds apart from the small numbers that are values. */
PV_INLINE uint64_t start_digest(unsigned kind)
{
    return mix_digest(0, kind);
}

static uint64_t digest_string(const struct pv_token *token)
{
    uint64_t digest = start_digest(PV_TOKEN_STRING), word = 1;
    for (struct pv_pieces pieces = pv_pieces_of(token); pv_next_piece(&pieces);) {
        for (size_t i = 0; i < pieces.length; i++) {
            word = word << 8 | (uint8_t)pieces.text[i];
            if (word >> 56) {
                digest = mix_digest(digest, word);
                word = 1;
            }
        }
    }
    return mix_digest(digest, word);
}

static uint64_t digest_number(const struct pv_token *token)
{
    struct pv_decimal decimal;
    uint64_t digest = start_digest(PV_TOKEN_NUMBER);
    pv_decimal_read(&decimal, token->inside.at, token->inside.end);
    if (!decimal.head)
        return digest;
    while (decimal.end[-1] == '0' || decimal.end[-1] == '.')
        decimal.end--;
    digest = mix_digest(digest, (uint64_t)(uint32_t)decimal.point << 1 | decimal.negative);
    for (const char *at = decimal.digits; at != decimal.end; at++)
        digest = *at == '.' ? digest : mix_digest(digest, (uint8_t)*at);
    return digest;
}

uint64_t pv_digest_text(struct pv_lexer *lexer)
{
    uint8_t kind = lexer->token.kind;
    uint64_t digest = start_digest(kind);
    if (kind == PV_TOKEN_STRING || kind == PV_TOKEN_NUMBER)
        return kind == PV_TOKEN_STRING ? digest_string(&lexer->token) : digest_number(&lexer->token);
    while (kind == '[' && pv_next_item(lexer) && pv_scan_value(lexer, PV_BACKSLASHES_JSON))
        digest = mix_digest(digest, pv_digest_text(lexer));
    while (kind == '{' && pv_next_member(lexer)) {
        uint64_t key = digest_string(&lexer->token);
        if (!pv_scan_value(lexer, PV_BACKSLASHES_JSON))
            break;
        digest += mix_digest(key, pv_digest_text(lexer));
    }
    return digest;
}

static uint64_t digest_stored_text(const struct pv_string *string)
{
    const char *at = string->text;
    size_t left = string->length;
    uint64_t digest = left * UINT64_C(0x9e3779b97f4a7c15), word = 0;
    for (; left > sizeof word; left -= sizeof word, at += sizeof word)
        digest = mix_digest(digest, pv_load_word(at));
    if (string->length >= sizeof word)
        return mix_digest(digest, pv_load_word(at + left - sizeof word));
    while (left--)
        word = word << 8 | (uint8_t)at[left];
    return mix_digest(digest, word);
}

static PV_OUT_OF_LINE uint64_t digest_stored_json(const struct pv_string *json)
{
    struct pv_lexer lexer = pv_lexer_of(json->text, json->text + json->length, true);
    return pv_scan_value(&lexer, PV_BACKSLASHES_JSON) ? pv_digest_text(&lexer) : 0;
}

static uint64_t digest_members(const struct pv_member *members, size_t count, const void *value)
{
    uint64_t digest = start_digest('{');
    for (size_t i = 0; i < count; i++)
        digest = mix_digest(digest, pv_digest_member(&members[i], value));
    return digest;
}

static uint64_t digest_items(const struct pv_type *type, const void *value)
{
    const struct pv_list_type *list = (const struct pv_list_type *)type;
    const struct pv_map_type *map = (const struct pv_map_type *)type;
    uint64_t digest = start_digest('[');
    struct pv_list held;
    memcpy(&held, value, sizeof held);
    for (const char *item = held.items; held.count--;) {
        if (type->kind == PV_KIND_LIST)
            digest = mix_digest(digest, pv_digest_member(&list->item, item));
        else
            digest += mix_digest(pv_digest_member(&map->key, item), pv_digest_member(&map->value, item));
        item += type->kind == PV_KIND_LIST ? list->item_size : map->item_size;
    }
    return digest;
}

static uint64_t digest_stored(const struct pv_type *type, const void *value)
{
    const struct pv_object_type *object = (const struct pv_object_type *)type;
    const struct pv_tuple_type *tuple = (const struct pv_tuple_type *)type;
    const struct pv_union_type *choice = (const struct pv_union_type *)type;
    uint64_t bits;
    switch ((enum pv_kind)type->kind) {
    case PV_KIND_STRING:
        return digest_stored_text(value);
    case PV_KIND_JSON:
        return digest_stored_json(value);
    case PV_KIND_NUMBER:
        bits = pv_load_unsigned(value, type->size);
        return mix_digest(0, bits == UINT64_C(1) << (type->size * 8 - 1) ? 0 : bits); /* -0 is 0 */
    case PV_KIND_INTEGER:
    case PV_KIND_BOOLEAN:
    case PV_KIND_ENUM:
        return mix_digest(0, pv_load_unsigned(value, type->size));
    case PV_KIND_OBJECT:
        return digest_members(object->fields, object->keys.count, value);
    case PV_KIND_TUPLE:
        return digest_members(tuple->items, tuple->count, value);
    case PV_KIND_LIST:
    case PV_KIND_MAP:
        return digest_items(type, value);
    case PV_KIND_UNION:
        bits = pv_load_unsigned(value, choice->kind_size);
        return mix_digest(mix_digest(0, bits), pv_digest_member(&choice->variants[bits - 1], value));
    default:
        return 0;
    }
}

uint64_t pv_digest_member(const struct pv_member *member, const void *base)
{
    const void *value = pv_member_value(member, base);
    if (value)
        return digest_stored(member->type, value);
    bool is_null = member->flags & PV_NULL_FLAG && ((const char *)base)[member->null_offset];
    return mix_digest(start_digest(PV_TOKEN_NULL), is_null);
}

struct pv_string pv_stored_key(const struct pv_map_type *map, const void *entry)
{
    const struct pv_type *type = map->key.type;
    if (type->kind == PV_KIND_STRING)
        return *(const struct pv_string *)entry;
    const struct pv_name *name =
        &((const struct pv_enum_type *)type)->names.entries[pv_load_unsigned(entry, type->size) - 1];
    return (struct pv_string){name->text, name->length};
}

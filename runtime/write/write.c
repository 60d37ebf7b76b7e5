#include "runtime/write/write.h"

#include "runtime/driver/driver.h"
#include "runtime/number/decimal.h"

/* The letter of a character's short escape, or 0 if it has none or would be taken for TeX or a path. */
static char escape_letter(const char *text, const char *at, const char *end)
{
    static const char letters[] = "btn\0fr";
    if (*at == '"' || *at == '\\')
        return *at;
    if (*at < '\b' || *at > '\r' || *at == '\v')
        return 0;
    char letter = letters[*at - '\b'];
    bool is_path = at == text + 2 && pv_is_common_drive(text, end) && pv_is_lower(at[1]);
    bool runs_on = at + 1 != end && pv_is_lower(at[1]);
    if (is_path || (runs_on && pv_classify_control(letter, at + 1, end) == PV_ESCAPE_TELLTALE))
        return 0;
    return letter;
}

PV_INLINE bool is_stop(char c)
{
    return (uint8_t)c < ' ' || c == '"' || c == '\\';
}

/* Puts the text up to the next character that needs an escape, and returns that place. */
PV_INLINE const char *put_plain_text(struct pv_sink *sink, const char *at, const char *end)
{
    const char *run = at;
    size_t length = sink->length;
    if (PV_SMALL || length > sink->size || (size_t)(end - at) > sink->size - length) {
        while (at != end && !is_stop(*at))
            at++;
        pv_put_bytes(sink, run, (size_t)(at - run));
        return at;
    }
    /* What is stored past a stop is overwritten, since an escape only lengthens the text. */
    char *to = sink->buffer + length;
    uint32_t stops = 0;
    for (; end - at >= 16; at += 16) {
        pv_bytes bytes = pv_bytes_load(at);
        pv_bytes_store(to + (at - run), bytes);
        if ((stops = pv_bytes_mask(pv_bytes_stops(bytes))) != 0) {
            at += pv_trailing_zeros(stops);
            break;
        }
    }
    if (!stops && end - run >= 16) {
        pv_bytes last = pv_bytes_load(end - 16);
        pv_bytes_store(to + (end - 16 - run), last);
        at = end - 16 + pv_trailing_zeros(pv_bytes_mask(pv_bytes_stops(last)) | 1 << 16);
    }
    for (; at != end && !is_stop(*at); at++)
        to[at - run] = *at;
    sink->length = length + (size_t)(at - run);
    return at;
}

void pv_put_string(struct pv_sink *sink, const char *text, size_t length)
{
    const char *end = length ? text + length : text;
    pv_put_char(sink, '"');
    for (const char *at = text; at != end; at++) {
        at = put_plain_text(sink, at, end);
        if (at == end)
            break;
        char letter = escape_letter(text, at, end);
        pv_put_char(sink, '\\');
        if (letter) {
            pv_put_char(sink, letter);
        } else {
            char escape[] = {'u', '0', '0', (char)('0' + *at / 16), "0123456789abcdef"[*at % 16]};
            pv_put_bytes(sink, escape, sizeof escape);
        }
    }
    pv_put_char(sink, '"');
}

static void put_null(struct pv_sink *sink)
{
    pv_put_bytes(sink, "null", 4);
}

static void put_stored_integer(struct pv_sink *sink, const struct pv_number_type *number, const void *value)
{
    uint64_t bits = pv_load_unsigned(value, number->base.size), sign = UINT64_C(1) << (number->base.size * 8 - 1);
    if (number->flags & PV_UNSIGNED)
        pv_put_natural(sink, bits);
    else
        pv_put_integer(sink, (int64_t)((bits ^ sign) - sign));
}

static void put_choice(struct pv_sink *sink, const struct pv_enum_type *choices, const void *value)
{
    uint64_t index = pv_load_unsigned(value, choices->base.size) - 1;
    if (index < choices->names.count)
        pv_put_string(sink, choices->names.entries[index].text, choices->names.entries[index].length);
    else
        put_null(sink);
}

static bool is_absent(const struct pv_member *field, const char *base)
{
    if (field->flags & PV_NULL_FLAG)
        return !base[field->null_offset] && !pv_member_value(field, base);
    return !(field->flags & (PV_NULLABLE | PV_REQUIRED)) && !pv_member_value(field, base);
}

static void put_object(struct pv_sink *sink, const struct pv_object_type *object, const void *value)
{
    bool is_first = true;
    pv_put_char(sink, '{');
    for (size_t i = 0; i < object->keys.count; i++) {
        if (is_absent(&object->fields[i], value))
            continue;
        if (!is_first)
            pv_put_char(sink, ',');
        is_first = false;
        pv_put_string(sink, object->keys.entries[i].text, object->keys.entries[i].length);
        pv_put_char(sink, ':');
        pv_put_member(sink, &object->fields[i], value);
    }
    pv_put_char(sink, '}');
}

/* A list has one member for all its items, and a tuple one struct. */
static void put_items(struct pv_sink *sink, const struct pv_member *members, struct pv_list items, size_t item_size)
{
    pv_put_char(sink, '[');
    for (size_t i = 0; i < items.count; i++) {
        if (i)
            pv_put_char(sink, ',');
        pv_put_member(sink, item_size ? members : members + i, (const char *)items.items + i * item_size);
    }
    pv_put_char(sink, ']');
}

static void put_list(struct pv_sink *sink, const struct pv_list_type *list, const void *value)
{
    struct pv_list items;
    memcpy(&items, value, sizeof items);
    put_items(sink, &list->item, items, list->item_size);
}

static void put_tuple(struct pv_sink *sink, const struct pv_tuple_type *tuple, const void *value)
{
    struct pv_list items = {.count = tuple->count};
    memcpy(&items.items, &value, sizeof value);
    put_items(sink, tuple->items, items, 0);
}

static void put_map(struct pv_sink *sink, const struct pv_map_type *map, const void *value)
{
    struct pv_list entries;
    memcpy(&entries, value, sizeof entries);
    pv_put_char(sink, '{');
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = (const char *)entries.items + i * map->item_size;
        if (i)
            pv_put_char(sink, ',');
        pv_put_member(sink, &map->key, entry);
        pv_put_char(sink, ':');
        pv_put_member(sink, &map->value, entry);
    }
    pv_put_char(sink, '}');
}

static void put_variant(struct pv_sink *sink, const struct pv_union_type *choice, const void *value)
{
    uint64_t index = pv_load_unsigned(value, choice->kind_size) - 1;
    if (index < choice->names.count)
        pv_put_member(sink, &choice->variants[index], value);
    else
        put_null(sink);
}

static void put_json(struct pv_sink *sink, const struct pv_string *json)
{
    if (json->length)
        pv_put_bytes(sink, json->text, json->length);
    else
        put_null(sink);
}

static void put_value(struct pv_sink *sink, const struct pv_type *type, const void *value)
{
    switch ((enum pv_kind)type->kind) {
    case PV_KIND_STRING:
        pv_put_string(sink, ((const struct pv_string *)value)->text, ((const struct pv_string *)value)->length);
        break;
    case PV_KIND_INTEGER:
        put_stored_integer(sink, (const struct pv_number_type *)type, value);
        break;
    case PV_KIND_NUMBER:
        pv_put_binary(sink, pv_load_unsigned(value, type->size), type->size);
        break;
    case PV_KIND_BOOLEAN:
        pv_put_text(sink, *(const bool *)value ? "true" : "false");
        break;
    case PV_KIND_JSON:
        put_json(sink, value);
        break;
    case PV_KIND_ENUM:
        put_choice(sink, (const struct pv_enum_type *)type, value);
        break;
    case PV_KIND_CONST:
        put_json(sink, &((const struct pv_const_type *)type)->json);
        break;
    case PV_KIND_MAP:
        put_map(sink, (const struct pv_map_type *)type, value);
        break;
    case PV_KIND_NEVER:
        put_null(sink);
        break;
    case PV_KIND_OBJECT:
        put_object(sink, (const struct pv_object_type *)type, value);
        break;
    case PV_KIND_LIST:
        put_list(sink, (const struct pv_list_type *)type, value);
        break;
    case PV_KIND_TUPLE:
        put_tuple(sink, (const struct pv_tuple_type *)type, value);
        break;
    case PV_KIND_UNION:
        put_variant(sink, (const struct pv_union_type *)type, value);
        break;
    }
}

void pv_put_member(struct pv_sink *sink, const struct pv_member *member, const void *base)
{
    const void *value = pv_member_value(member, base);
    if (value)
        put_value(sink, member->type, value);
    else
        put_null(sink);
}

size_t pv_write(const struct pv_contract *contract, const void *value, char *buffer, size_t size)
{
    struct pv_sink sink = {buffer, size, 0};
    pv_put_member(&sink, &contract->root, value);
    return pv_sink_finish(&sink);
}

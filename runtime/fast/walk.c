#include "runtime/fast/walk.h"

#include "runtime/engine/trial.h"

enum { MOST_WALKED_FIELDS = 1024 };

static void preset_member(const struct pv_member *member, char *base)
{
    if (!member->preset)
        return;
    if (member->flags & PV_HAS_FLAG)
        base[member->has_offset] = true;
    memcpy(base + member->offset, member->preset, member->flags & PV_BOXED ? sizeof(void *) : member->type->size);
}

bool pv_fill_absent(const struct pv_object_type *type, const uint64_t *seen, void *out)
{
    for (size_t first = 0; first < type->keys.count; first += 64) {
        size_t left = type->keys.count - first;
        uint64_t absent = ~*seen++ & (left < 64 ? (UINT64_C(1) << left) - 1 : UINT64_MAX);
        for (; absent; absent &= absent - 1) {
            const struct pv_member *field = &type->fields[first + pv_trailing_zeros(absent)];
            if (field->flags & PV_REQUIRED)
                return false;
            preset_member(field, out);
        }
    }
    return true;
}

bool pv_keep_null(struct pv_scan *scan, const struct pv_member *member, void *base)
{
    if (member->flags & PV_NULLABLE) {
        if (member->flags & PV_NULL_FLAG)
            ((char *)base)[member->null_offset] = true;
        return true;
    }
    if (!(member->flags & PV_NULL_IS_ABSENT) || !pv_may_coerce(scan))
        return false;
    scan->context->report.repairs |= PV_REPAIR_NULL_TO_ABSENT;
    preset_member(member, base);
    return true;
}

/* Numbers and strings, which most values are, take no further call. */
PV_INLINE const char *past_member(struct pv_scan *scan, const char *at, const struct pv_member *member, char *base,
                                  unsigned depth)
{
    const struct pv_type *type = member->type;
    void *slot = base + member->offset;
    if (member->flags & (PV_NULLABLE | PV_NULL_IS_ABSENT | PV_HAS_FLAG | PV_BOXED)) {
        if (pv_take_null(scan, &at, member, base))
            return at;
        if (member->flags & PV_EMPTY_IS_ABSENT && memcmp(pv_window(scan, at), "\"\"", 2) == 0)
            return NULL;
        if (member->flags & PV_HAS_FLAG)
            base[member->has_offset] = true;
        if (member->flags & PV_BOXED) {
            if (!(slot = pv_arena_take(&scan->arena, type->size)))
                return NULL;
            memcpy(base + member->offset, &slot, sizeof slot);
        }
    }
    if (type->read == pv_read_string)
        return pv_take_string(scan, &at, (const struct pv_string_type *)type, slot) ? at : NULL;
    if (type->read == pv_read_integer)
        return pv_take_integer(scan, &at, (const struct pv_number_type *)type, slot) ? at : NULL;
    if (type->read == pv_read_number)
        return pv_take_number(scan, &at, (const struct pv_number_type *)type, slot) ? at : NULL;
    return pv_past_value(scan, at, type, slot, depth);
}

const char *pv_past_member(struct pv_scan *scan, const char *at, const struct pv_member *member, void *base,
                           unsigned depth)
{
    return past_member(scan, at, member, base, depth);
}

static const char *past_ignored(struct pv_scan *scan, const char *at, struct pv_string key, unsigned depth)
{
    const struct pv_name *name = &scan->contract->name;
    bool may_wrap_root =
        !depth && key.length == name->length && pv_equal_ignoring_case(key.text, name->text, key.length);
    scan->context->report.ignored_keys++;
    return may_wrap_root ? NULL : pv_past_json(scan, at, NULL, depth + 1);
}

/* Takes a key and its colon if they are spelt as most are. The next place does not wait for the text to be seen. */
PV_INLINE bool take_expected_key(const struct pv_scan *scan, const char **at, const struct pv_name *key)
{
    const char *text = pv_window(scan, *at);
    uint64_t stops = pv_stops_in_32(text + 1) | UINT64_C(1) << 32;
    if (key->length >= 32 || text[0] != '"' || pv_trailing_zeros(stops) < key->length ||
        memcmp(text + 1 + key->length, "\":", 2) != 0 || !pv_starts_with(text + 1, key->text, key->length))
        return false;
    *at += key->length + 3;
    pv_take_gap(scan, at, text + key->length + 3);
    return true;
}

/* Tries the field at *next first, and sets *next to the one after the field that came. */
PV_INLINE const char *past_field(struct pv_scan *scan, const char *at, const struct pv_object_type *type, void *out,
                                 uint64_t *seen, size_t *next, unsigned depth)
{
    const struct pv_name *key = *next < type->keys.count ? &type->keys.entries[*next] : NULL;
    if (!key || !take_expected_key(scan, &at, key)) {
        struct pv_string text;
        if (!pv_take_name(scan, &at, &text) || !pv_take_colon(scan, &at))
            return NULL;
        if (!(key = pv_find_text(&type->keys, text.text, text.length)))
            return type->ignores_unknown ? past_ignored(scan, at, text, depth) : NULL;
    }
    uint64_t bit = UINT64_C(1) << key->index % 64;
    if (pv_is_alias(&type->keys, key) || seen[key->index / 64] & bit)
        return NULL;
    seen[key->index / 64] |= bit;
    *next = key->index + 1;
    return past_member(scan, at, &type->fields[key->index], out, depth + 1);
}

const char *pv_past_field(struct pv_scan *scan, const char *at, const struct pv_object_type *type, void *out,
                          uint64_t *seen, unsigned depth)
{
    size_t next = type->keys.count;
    return past_field(scan, at, type, out, seen, &next, depth);
}

static const char *past_object(struct pv_scan *scan, const char *at, const struct pv_object_type *type, void *out,
                               unsigned depth)
{
    uint64_t seen[MOST_WALKED_FIELDS / 64];
    size_t next = 0;
    if (type->keys.count > MOST_WALKED_FIELDS)
        return pv_past_by_engine(scan, at, &type->base, out, depth);
    if (!pv_take_opener(scan, &at, '{', depth))
        return NULL;
    pv_zero(seen, sizeof seen);
    enum pv_sequel sequel = pv_take_closer(scan, &at, '}', depth) ? PV_CLOSED : PV_ANOTHER;
    for (; sequel == PV_ANOTHER; sequel = pv_take_sequel(scan, &at, '}', depth))
        if (!(at = past_field(scan, at, type, out, seen, &next, depth)))
            return NULL;
    return sequel == PV_CLOSED && pv_fill_absent(type, seen, out) ? at : NULL;
}

static const char *past_list(struct pv_scan *scan, const char *at, const struct pv_list_type *type, void *out,
                             unsigned depth)
{
    struct pv_items items;
    if (!type->item_size)
        return pv_past_by_engine(scan, at, &type->base, out, depth);
    if (!pv_take_opener(scan, &at, '[', depth) || !pv_open_items(scan, &items, type))
        return NULL;
    enum pv_sequel sequel = pv_take_closer(scan, &at, ']', depth) ? PV_CLOSED : PV_ANOTHER;
    for (; sequel == PV_ANOTHER; sequel = pv_take_sequel(scan, &at, ']', depth)) {
        void *item = pv_add_item(scan, &items, type);
        if (!item || !(at = past_member(scan, at, &type->item, item, depth + 1)))
            return NULL;
    }
    return sequel == PV_CLOSED && pv_close_items(scan, &items, type, out) ? at : NULL;
}

static const char *past_unique_list(struct pv_scan *scan, const char *at, const struct pv_list_type *type, void *out,
                                    unsigned depth)
{
    struct pv_list list;
    if (!type->item_size)
        return pv_past_by_engine(scan, at, &type->base, out, depth);
    if (!(at = past_list(scan, at, type, out, depth)))
        return NULL;
    memcpy(&list, out, sizeof list);
    return pv_are_distinct(&type->item, &list, type->item_size, &scan->arena) ? at : NULL;
}

static const char *past_map(struct pv_scan *scan, const char *at, const struct pv_map_type *type, void *out,
                            unsigned depth)
{
    const struct pv_list_type shape = pv_entries_of(type);
    struct pv_items items;
    if (!pv_take_opener(scan, &at, '{', depth) || !pv_open_items(scan, &items, &shape))
        return NULL;
    enum pv_sequel sequel = pv_take_closer(scan, &at, '}', depth) ? PV_CLOSED : PV_ANOTHER;
    for (; sequel == PV_ANOTHER; sequel = pv_take_sequel(scan, &at, '}', depth)) {
        void *entry = pv_add_item(scan, &items, &shape);
        if (!entry || pv_byte_at(scan, at) != '"' || !(at = past_member(scan, at, &type->key, entry, depth + 1)) ||
            !pv_take_colon(scan, &at) || !(at = past_member(scan, at, &type->value, entry, depth + 1)))
            return NULL;
    }
    return sequel == PV_CLOSED && pv_close_entries(scan, &items, type, out) ? at : NULL;
}

/* Only the first variant of the value's JSON type is tried, since declining does not show that a variant is unfit. */
static const char *past_untagged(struct pv_scan *scan, const char *at, const struct pv_union_type *type, void *out,
                                 unsigned depth)
{
    char first = pv_byte_at(scan, at);
    struct pv_token token = {.kind = first == '"'            ? PV_TOKEN_STRING
                                     : first == 'n'          ? PV_TOKEN_NULL
                                     : (first | 0x20) == '{' ? (uint8_t)first
                                     : pv_is_letter(first)   ? PV_TOKEN_TRUE
                                                             : PV_TOKEN_NUMBER};
    size_t index = 0, ignored_keys = scan->context->report.ignored_keys;
    while (index + 1 < type->names.count && type->variants[index].excluded_forms & pv_form_of(&token))
        index++;
    struct pv_arena arena = scan->arena;
    bool is_exact = scan->is_exact;
    scan->is_exact = true;
    const char *end = pv_past_member(scan, at, &type->variants[index], out, depth);
    scan->is_exact = is_exact;
    if (end) {
        pv_store_unsigned(out, index + 1, type->kind_size);
        return end;
    }
    scan->arena = arena;
    scan->context->report.ignored_keys = ignored_keys;
    return pv_past_by_engine(scan, at, &type->base, memset(out, 0, type->base.size), depth);
}

static const char *past_tuple(struct pv_scan *scan, const char *at, const struct pv_tuple_type *type, void *out,
                              unsigned depth)
{
    if (!type->count || !pv_take_opener(scan, &at, '[', depth))
        return NULL;
    for (size_t i = 0; i < type->count; i++)
        if (!(at = pv_past_member(scan, at, &type->items[i], out, depth + 1)) ||
            pv_take_sequel(scan, &at, ']', depth) != (i + 1 < type->count ? PV_ANOTHER : PV_CLOSED))
            return NULL;
    return at;
}

static const char *past_union(struct pv_scan *scan, const char *at, const struct pv_union_type *type, void *out,
                              unsigned depth)
{
    char key[PV_LONGEST_KEY] = {'"'};
    size_t length = type->tag.length + 2;
    if (length > sizeof key)
        return pv_past_by_engine(scan, at, &type->base, out, depth);
    memcpy(key + 1, type->tag.text, type->tag.length);
    key[length - 1] = '"';
    const char *tag = pv_guess_tag(scan, at, key, length, depth);
    if (!tag || !pv_past_choice(scan, tag, &type->names, out, type->kind_size))
        return NULL;
    return pv_past_member(scan, at, &type->variants[pv_load_unsigned(out, type->kind_size) - 1], out, depth);
}

static const char *past_constant(struct pv_scan *scan, const char *at, const struct pv_const_type *type, unsigned depth)
{
    struct pv_string json = type->json;
    bool is_whole_token = json.text[0] == '"' || pv_is_letter(json.text[0]);
    if (is_whole_token && json.length <= PV_WINDOW && pv_take_text(scan, &at, json.text, json.length))
        return at;
    return pv_past_by_engine(scan, at, &type->base, NULL, depth);
}

const char *pv_past_value(struct pv_scan *scan, const char *at, const struct pv_type *type, void *slot, unsigned depth)
{
    if (type->read == pv_read_object)
        return past_object(scan, at, (const struct pv_object_type *)type, slot, depth);
    if (type->read == pv_read_list)
        return past_list(scan, at, (const struct pv_list_type *)type, slot, depth);
    if (type->read == pv_read_enum)
        return pv_past_choice(scan, at, &((const struct pv_enum_type *)type)->names, slot, type->size);
    if (type->read == pv_read_boolean)
        return pv_take_boolean(scan, &at, slot) ? at : NULL;
    if (type->read == pv_read_const)
        return past_constant(scan, at, (const struct pv_const_type *)type, depth);
    if (type->read == pv_read_union)
        return past_union(scan, at, (const struct pv_union_type *)type, slot, depth);
    if (type->read == pv_read_tuple)
        return past_tuple(scan, at, (const struct pv_tuple_type *)type, slot, depth);
    if (type->read == pv_read_map)
        return past_map(scan, at, (const struct pv_map_type *)type, slot, depth);
    if (type->read == pv_read_unique_list)
        return past_unique_list(scan, at, (const struct pv_list_type *)type, slot, depth);
    if (type->read == pv_read_untagged)
        return past_untagged(scan, at, (const struct pv_union_type *)type, slot, depth);
    if (type->read != pv_read_json)
        return pv_past_by_engine(scan, at, type, slot, depth);
    at = pv_past_json(scan, at, slot, depth);
    return at && ((struct pv_string *)slot)->length <= ((const struct pv_json_type *)type)->max_bytes ? at : NULL;
}

const char *pv_walk_tables(const struct pv_contract *contract, struct pv_context *context, const char *at,
                           const char *end, void *out, struct pv_frame *stack)
{
    struct pv_scan scan;
    pv_begin_scan(&scan, contract, context, at, end, stack);
    memset(out, 0, contract->size);
    return pv_end_scan(&scan, at, pv_past_member(&scan, at, &contract->root, out, 0));
}

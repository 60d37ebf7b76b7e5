/* Literals, lists, fields and items. */
#include "compiler/expr/translator.h"

static struct meaning meaning_of_literal(const struct pv_value *value)
{
    static const enum sort sorts[] = {
        [PV_VALUE_BOOL] = SORT_BOOL,     [PV_VALUE_INT] = SORT_INT,     [PV_VALUE_UINT] = SORT_UINT,
        [PV_VALUE_DOUBLE] = SORT_DOUBLE, [PV_VALUE_TEXT] = SORT_STRING, [PV_VALUE_NULL] = SORT_NULL};
    return computed(sorts[value->kind]);
}

struct meaning translate_literal(struct translator *translator, const struct term *term)
{
    emit_constant(translator, term->value);
    return meaning_of_literal(&term->value);
}

static struct meaning translate_constant_items(struct translator *translator, const struct term *list)
{
    struct meaning items = computed(SORT_NOTHING);
    struct pv_value *values = NEW_ARRAY(translator->arena, struct pv_value, list->parts.count);
    for (size_t i = 0; i < list->parts.count; i++) {
        values[i] = list->parts.items[i]->value;
        items = either(translator->arena, items, meaning_of_literal(&values[i]));
    }
    emit_constant(translator, (struct pv_value){PV_VALUE_LIST, {.list = {values, list->parts.count}}});
    return items;
}

static struct meaning translate_items(struct translator *translator, const struct term *list)
{
    struct meaning items = computed(SORT_NOTHING);
    size_t count = list->parts.count;
    EACH (part, list->parts)
        items = either(translator->arena, items, translate(translator, *part));
    translator->list_slots += count;
    struct instruction *instruction = EMIT(translator, pv_op_list, 1 - (int)count);
    uint16_t slot = instruction->host.operand.list.slot = (uint16_t)(PV_MACHINE_SLOTS - translator->list_slots);
    instruction->host.operand.list.count = (uint16_t)count;
    instruction->operand = arena_format(translator->arena, "{.list = {%u, %zu}}", slot, count);
    return items;
}

struct meaning translate_list(struct translator *translator, const struct term *term)
{
    bool is_constant = true;
    EACH (part, term->parts)
        is_constant &= (*part)->kind == TERM_LITERAL;
    struct meaning list = computed(SORT_LIST), *items = NEW(translator->arena, struct meaning);
    *items = (is_constant ? translate_constant_items : translate_items)(translator, term);
    list.item = items;
    return items->sort == SORT_WRONG ? *items : list;
}

static struct term text_term(const char *text, struct place place)
{
    return (struct term){TERM_LITERAL, place, .value = {PV_VALUE_TEXT, {.text = {text, strlen(text)}}}};
}

/* For an object that is a variable, this takes the place of the instruction that pushes it. */
static void emit_field(struct translator *translator, const struct type *object, const char *name, bool is_variable)
{
    struct expression *expression = translator->expression;
    uint16_t index = 0;
    while (strcmp(object->members.items[index]->name, name) != 0)
        index++;
    struct instruction *instruction;
    if (is_variable) {
        uint16_t slot = (uint16_t)expression->instructions.items[--expression->instructions.count].host.operand.integer;
        instruction = EMIT(translator, pv_op_field_of, 0);
        instruction->host.operand.part.slot = slot;
        instruction->host.operand.part.index = index;
        instruction->operand = arena_format(translator->arena, "{.part = {%u, %u}}", slot, index);
    } else {
        set_integer(translator, instruction = EMIT(translator, pv_op_field, 0), index, NULL);
    }
    instruction->remark = name;
}

/* The object or map, which is the term's first part, is on the stack. */
static struct meaning translate_entry(struct translator *translator, const struct term *term, struct meaning whole,
                                      const struct term *key)
{
    struct arena *arena = translator->arena;
    const char *name = key->value.as.text.text;
    struct meaning entry = meaning_of_entry(arena, whole, name);
    if (entry.sort == SORT_NOTHING) {
        text_array known = field_names(arena, whole);
        diag_suggest(complain_at(translator, DIAG_EXPR_NAME, key->place, "unknown field `%s`", name), name, known.items,
                     known.count);
        return computed(SORT_WRONG);
    }
    if (whole.sort == SORT_OBJECT && whole.types.count == 1) {
        emit_field(translator, whole.types.items[0], name, term->parts.items[0]->kind == TERM_NAME);
        return entry;
    }
    if (whole.sort == SORT_MAP)
        check_spelling(translator, meaning_of_items(arena, whole), key);
    translate_as(translator, key, SORT_STRING, "a map's key");
    EMIT(translator, pv_op_lookup, -1);
    return entry;
}

struct meaning translate_select(struct translator *translator, const struct term *term)
{
    struct meaning whole = translate(translator, term->parts.items[0]);
    struct term key = text_term(term->name, term->name_place);
    if (whole.sort == SORT_OBJECT || whole.sort == SORT_MAP)
        return translate_entry(translator, term, whole, &key);
    return refuse_sort(translator, term->parts.items[0], whole, arena_format(translator->arena, "`.%s`", term->name),
                       "an object or a map");
}

static struct meaning index_list(struct translator *translator, struct meaning list, const struct term *index)
{
    if (!translate_as(translator, index, SORT_INT, "an index"))
        return computed(SORT_WRONG);
    EMIT(translator, pv_op_index, -1);
    const struct type *tuple = !list.is_computed && list.types.count == 1 ? list.types.items[0] : NULL;
    if (index->kind != TERM_LITERAL || !tuple || tuple->kind != PV_KIND_TUPLE)
        return meaning_of_items(translator->arena, list);
    if ((uint64_t)index->value.as.integer < tuple->members.count)
        return meaning_of_member(translator->arena, tuple->members.items[index->value.as.integer]);
    complain_at(translator, DIAG_EXPR_TYPE, index->place, "the tuple has only %zu items", tuple->members.count);
    return computed(SORT_WRONG);
}

struct meaning translate_index(struct translator *translator, const struct term *term)
{
    struct meaning whole = translate(translator, term->parts.items[0]);
    const struct term *key = term->parts.items[1];
    if (whole.sort == SORT_LIST)
        return index_list(translator, whole, key);
    if (whole.sort == SORT_MAP ||
        (whole.sort == SORT_OBJECT && key->kind == TERM_LITERAL && key->value.kind == PV_VALUE_TEXT))
        return translate_entry(translator, term, whole, key);
    if (whole.sort != SORT_OBJECT)
        return refuse_sort(translator, term->parts.items[0], whole, "`[]`", "a list or a map");
    complain_at(translator, DIAG_EXPR_TYPE, key->place, "a field's name must be a string literal");
    return computed(SORT_WRONG);
}

struct meaning translate_has(struct translator *translator, const struct term *term)
{
    const struct term *field = term->parts.items[0];
    if (field->kind != TERM_SELECT) {
        diag_help(complain_at(translator, DIAG_EXPR_TYPE, field->place, "`has` needs a field"),
                  "write has(this.NAME), with the name in backticks if it is no plain word");
        return computed(SORT_WRONG);
    }
    translate(translator, field);
    EMIT(translator, pv_op_present, 0);
    return computed(SORT_BOOL);
}

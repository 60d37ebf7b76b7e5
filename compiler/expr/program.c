/* Writes instructions, each both for this process and as C. */
#include "compiler/base/c_text.h"
#include "compiler/expr/translator.h"

size_t here(const struct translator *translator)
{
    return translator->expression->instructions.count;
}

struct instruction *add_instruction(struct translator *translator, pv_operation *run, const char *name, int change)
{
    APPEND(translator->arena, translator->expression->instructions, {.host.run = run, .name = name});
    translator->depth += (size_t)change;
    if (translator->depth > translator->deepest)
        translator->deepest = translator->depth;
    return &translator->expression->instructions.items[here(translator) - 1];
}

void set_integer(struct translator *translator, struct instruction *instruction, int64_t integer, const char *text)
{
    instruction->host.operand.integer = integer;
    instruction->operand = arena_format(translator->arena, "{%s}", text ? text : c_integer(translator->arena, integer));
}

void set_flow(struct translator *translator, size_t index, size_t slot, size_t target)
{
    struct instruction *instruction = &translator->expression->instructions.items[index];
    instruction->host.operand.flow.slot = (uint16_t)slot;
    instruction->host.operand.flow.target = (uint16_t)target;
    instruction->operand = slot ? arena_format(translator->arena, "{.flow = {%zu, %zu}}", slot, target)
                                : arena_format(translator->arena, "{.flow.target = %zu}", target);
}

void land_jump(struct translator *translator, size_t index)
{
    set_flow(translator, index, 0, here(translator));
}

void emit_slot(struct translator *translator, size_t slot)
{
    set_integer(translator, EMIT(translator, pv_op_slot, 1), (int64_t)slot, NULL);
}

void emit_math(struct translator *translator, enum sort sort, char symbol)
{
    set_integer(translator,
                sort == SORT_DOUBLE ? EMIT(translator, pv_op_double_math, -1) : EMIT(translator, pv_op_int_math, -1),
                symbol, arena_format(translator->arena, "'%c'", symbol));
}

/* The initialiser of a value's union. */
static const char *content_text(struct arena *arena, const struct pv_value *value);

static const char *value_text(struct arena *arena, const struct pv_value *value)
{
    static const char *const kinds[] = {"BOOL", "INT", "UINT", "DOUBLE", "TEXT", "LIST", "STORED", "NULL"};
    return arena_format(arena, "{PV_VALUE_%s, %s}", kinds[value->kind], content_text(arena, value));
}

static const char *content_text(struct arena *arena, const struct pv_value *value)
{
    text_array items = {0};
    switch (value->kind) {
    case PV_VALUE_BOOL:
        return value->as.integer ? "{true}" : "{false}";
    case PV_VALUE_DOUBLE:
        return arena_format(arena, "{.real = %s}", c_real(arena, pv_load_unsigned(&value->as.real, 8), 8));
    case PV_VALUE_TEXT:
        return arena_format(arena, "{.text = {%s, %zu}}", c_string(arena, value->as.text.text, value->as.text.length),
                            value->as.text.length);
    case PV_VALUE_LIST:
        for (size_t i = 0; i < value->as.list.count; i++)
            APPEND(arena, items, value_text(arena, &value->as.list.items[i]));
        return !items.count ? "{.list = {NULL, 0}}"
                            : arena_format(arena, "{.list = {(const struct pv_value[]){\n    %s}, %zu}}",
                                           join(arena, items, ",\n    "), items.count);
    default:
        return arena_format(arena, "{%s}", c_integer(arena, value->as.integer));
    }
}

void emit_constant(struct translator *translator, struct pv_value value)
{
    struct arena *arena = translator->arena;
    struct instruction *instruction = value.kind == PV_VALUE_BOOL     ? EMIT(translator, pv_op_bool, 1)
                                      : value.kind == PV_VALUE_INT    ? EMIT(translator, pv_op_int, 1)
                                      : value.kind == PV_VALUE_DOUBLE ? EMIT(translator, pv_op_double, 1)
                                                                      : EMIT(translator, pv_op_value, 1);
    if (instruction->host.run != pv_op_value) {
        memcpy(&instruction->host.operand, &value.as, sizeof(int64_t));
        instruction->operand = content_text(arena, &value);
        return;
    }
    instruction->host.operand.value = memcpy(NEW(arena, struct pv_value), &value, sizeof value);
    instruction->operand = arena_format(arena, "{.value = &(const struct pv_value)%s}", value_text(arena, &value));
}

void replace_constant(struct translator *translator, size_t index, struct pv_value value)
{
    struct expression *expression = translator->expression;
    translator->depth--;
    emit_constant(translator, value);
    expression->instructions.items[index] = expression->instructions.items[--expression->instructions.count];
}

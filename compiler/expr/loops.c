/* A chain such as `list.filter(...).map(...).sum()` becomes one loop that folds each item into a result, so no list is
 * ever built. The loop always runs to its end, since a fault in any `filter` or `map` spoils the whole. */
#include "compiler/expr/translator.h"

struct loop {
    size_t slot;  /* of the result */
    size_t start; /* the index of its pv_op_next */
    size_t item_slot;
    struct meaning item;
};

bool is_pipeline(const struct term *term)
{
    if (term->kind != TERM_CALL || !term->is_method)
        return false;
    if (strcmp(term->name, "map") == 0)
        return term->parts.count == 3 || term->parts.count == 4; /* with four, it filters first */
    return strcmp(term->name, "filter") == 0 && term->parts.count == 3;
}

/* Translates one of a call's parts, with the call's variable standing for the loop's item. */
static struct meaning translate_body(struct translator *translator, const struct loop *loop, const struct term *call,
                                     size_t part)
{
    const struct term *variable = call->parts.items[1];
    if (variable->kind != TERM_NAME) {
        diag_help(complain_at(translator, DIAG_EXPR_TYPE, variable->place, "expected a name for the item"),
                  "write `%s(x, ...)`", call->name);
        translator->depth++;
        return computed(SORT_WRONG);
    }
    struct binding binding = {variable->name, loop->item_slot, loop->item, translator->scope};
    translator->scope = &binding;
    struct meaning meaning = translate(translator, call->parts.items[part]);
    translator->scope = binding.outer;
    return meaning;
}

static void translate_condition(struct translator *translator, const struct loop *loop, const struct term *call)
{
    struct meaning condition = translate_body(translator, loop, call, 2);
    if (condition.sort != SORT_BOOL)
        refuse_sort(translator, call->parts.items[2], condition, arena_format(translator->arena, "`%s`", call->name),
                    "a bool");
}

static void link_to_start(struct translator *translator, const struct loop *loop)
{
    set_flow(translator, here(translator) - 1, loop->slot, loop->start);
}

/* Writes the loop up to where an item has come through every stage. */
static void translate_stages(struct translator *translator, struct loop *loop, const struct term *term)
{
    if (!is_pipeline(term)) {
        struct meaning whole = translate(translator, term);
        loop->item = whole.sort == SORT_LIST || whole.sort == SORT_MAP
                         ? meaning_of_items(translator->arena, whole)
                         : refuse_sort(translator, term, whole, "a loop", "a list or a map");
        emit_constant(translator, (struct pv_value){PV_VALUE_INT, {0}});
        loop->start = here(translator);
        loop->item_slot = translator->depth;
        EMIT(translator, pv_op_next, 1);
        return;
    }
    bool maps = *term->name == 'm';
    translate_stages(translator, loop, term->parts.items[0]);
    if (!maps || term->parts.count == 4) {
        translate_condition(translator, loop, term);
        EMIT(translator, pv_op_filter, -1);
        link_to_start(translator, loop);
    }
    if (maps) {
        loop->item = translate_body(translator, loop, term, term->parts.count - 1);
        loop->item_slot = translator->depth - 1;
        EMIT(translator, pv_op_map, 0);
        link_to_start(translator, loop);
    }
}

/* Leaves the result so far on top, for the item to be folded into. */
static struct loop open_loop(struct translator *translator, const struct term *source, struct pv_value first_result)
{
    struct loop loop = {.slot = translator->depth};
    emit_constant(translator, first_result);
    translate_stages(translator, &loop, source);
    emit_slot(translator, loop.slot);
    return loop;
}

static void close_loop(struct translator *translator, const struct loop *loop)
{
    EMIT(translator, pv_op_repeat, -1);
    link_to_start(translator, loop);
    set_flow(translator, loop->start, loop->slot, here(translator));
    translator->depth = loop->slot + 1;
}

static const struct pv_value no_items = {PV_VALUE_INT, {0}}, one_item = {PV_VALUE_INT, {1}};

static struct meaning translate_exists_one(struct translator *translator, const struct term *term)
{
    struct loop loop = open_loop(translator, term->parts.items[0], no_items);
    translate_condition(translator, &loop, term);
    emit_math(translator, SORT_INT, '+'); /* a bool is held as 0 or 1 */
    close_loop(translator, &loop);
    emit_constant(translator, one_item);
    EMIT(translator, pv_op_equal, -1);
    return computed(SORT_BOOL);
}

struct meaning translate_quantifier(struct translator *translator, const struct term *term)
{
    if (strcmp(term->name, "exists_one") == 0)
        return translate_exists_one(translator, term);
    bool is_all = *term->name == 'a';
    struct loop loop = open_loop(translator, term->parts.items[0], (struct pv_value){PV_VALUE_BOOL, {is_all}});
    size_t skip = here(translator);
    is_all ? EMIT(translator, pv_op_jump_if_false, 0) : EMIT(translator, pv_op_jump_if_true, 0);
    translate_condition(translator, &loop, term);
    is_all ? EMIT(translator, pv_op_and, -1) : EMIT(translator, pv_op_or, -1);
    land_jump(translator, skip);
    close_loop(translator, &loop);
    return computed(SORT_BOOL);
}

struct meaning translate_sum(struct translator *translator, const struct term *term)
{
    size_t first = here(translator);
    struct loop loop = open_loop(translator, term->parts.items[0], no_items);
    enum sort sort = loop.item.sort;
    if (sort != SORT_INT && sort != SORT_DOUBLE)
        return refuse_sort(translator, term->parts.items[0], loop.item, "an item of `sum`", "to be an int or a double");
    if (sort == SORT_DOUBLE)
        replace_constant(translator, first, (struct pv_value){PV_VALUE_DOUBLE, {.real = 0}});
    emit_slot(translator, loop.item_slot);
    emit_math(translator, sort, '+');
    close_loop(translator, &loop);
    return computed(sort);
}

struct meaning translate_pipeline_size(struct translator *translator, const struct term *pipeline)
{
    struct loop loop = open_loop(translator, pipeline, no_items);
    emit_constant(translator, one_item);
    emit_math(translator, SORT_INT, '+');
    close_loop(translator, &loop);
    return computed(SORT_INT);
}

struct meaning translate_pipeline_in(struct translator *translator, const struct term *term)
{
    struct meaning sought = translate(translator, term->parts.items[0]);
    struct loop loop = open_loop(translator, term->parts.items[1], (struct pv_value){PV_VALUE_BOOL, {false}});
    check_spelling(translator, loop.item, term->parts.items[0]);
    check_equality(translator, term, sought, loop.item);
    emit_slot(translator, loop.slot - 1);
    emit_slot(translator, loop.item_slot);
    EMIT(translator, pv_op_equal, -1);
    EMIT(translator, pv_op_or, -1);
    close_loop(translator, &loop);
    EMIT(translator, pv_op_last, -1);
    return computed(SORT_BOOL);
}

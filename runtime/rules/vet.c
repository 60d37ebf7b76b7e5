/* Walks a stored value, parts before wholes, once for the rules and once more for the checks.
 *
 * It borrows the engine's stack. In a frame, `entry` is the item or the way being followed, `count` the failures that
 * stood when it was entered, and `comparing` says that the value is part of a default, which cannot be changed. */
#include "runtime/rules/vet.h"
#include "runtime/rules/operations.h"

struct vet_walk {
    struct pv_engine *engine;
    struct pv_context *context;
    const struct pv_ruled_type *types;
    struct pv_frame *top;
    const struct pv_frame *outermost; /* in a path: a call's own frame is not, when only its arguments came */
    size_t steps;
    bool runs_checks, has_dropped;
    size_t earlier_errors; /* stored before this walk */

    uint32_t failures;              /* that were not dropped */
    uint32_t first_stop, first_few; /* which of them first said `stop`, or left too few items; or 0 */
    enum pv_status verdict;         /* one that no drop can cure */
};

/* pv_parse_arguments reads through a copy of the union's table. */
PV_INLINE bool is_same_type(const struct pv_type *left, const struct pv_type *right)
{
    return left == right ||
           (left->kind == PV_KIND_UNION && right->kind == PV_KIND_UNION &&
            ((const struct pv_union_type *)left)->variants == ((const struct pv_union_type *)right)->variants);
}

const struct pv_ruled_type *pv_find_ruled(const struct pv_vetting *vetting, const struct pv_type *type)
{
    for (size_t i = 0; vetting && i < vetting->count; i++)
        if (is_same_type(vetting->types[i].type, type))
            return &vetting->types[i];
    return NULL;
}

PV_INLINE bool is_sequence(const struct pv_type *type)
{
    return type->kind == PV_KIND_LIST || type->kind == PV_KIND_MAP;
}

/* The member that a frame is at, and the struct that holds it. */
PV_INLINE const struct pv_member *current_member(const struct pv_frame *frame, char **base)
{
    if (is_sequence(frame->type)) {
        *base = pv_stored_entry(frame->type, frame->slot, frame->entry);
        return pv_member_at(frame->type, 0);
    }
    *base = frame->slot;
    return pv_member_at(frame->type, frame->of.ruled->ways[frame->entry].member);
}

/* The map words a key of the reply, which it finds among its frame's bits. */
static void put_stored_key(const struct pv_frame *frame, struct pv_sink *path)
{
    struct pv_value key;
    pv_load_value(&key, frame->type, frame->slot);
    pv_load_item(&key, &key, frame->entry);
    struct pv_token token = pv_token_of(key.as.text.text, key.as.text.length);
    struct pv_frame reading = *frame;
    reading.of.seen = (uint8_t *)&token;
    ((const struct pv_map_type *)frame->type)->put_key(path, &reading);
}

static void put_step_of_path(const struct vet_walk *walk, const struct pv_frame *frame, struct pv_sink *path)
{
    size_t index = is_sequence(frame->type) ? frame->entry : frame->of.ruled->ways[frame->entry].member;
    if (frame->type->kind == PV_KIND_OBJECT) {
        const struct pv_name *key = &((const struct pv_object_type *)frame->type)->keys.entries[index];
        pv_put_key(path, key->text, key->length);
        return;
    }
    if (frame->type->kind == PV_KIND_MAP) {
        put_stored_key(frame, path);
        return;
    }
    index = pv_index_in_reply(walk->context->errors, walk->earlier_errors, path, index);
    pv_put_char(path, '[');
    pv_put_count(path, index);
    pv_put_char(path, ']');
}

/* Writes the path to the part that the innermost frame is at, and returns its length. */
static size_t write_stored_path(const struct vet_walk *walk, struct pv_error *error)
{
    struct pv_sink path = {error->path, sizeof error->path, 0};
    size_t declared = SIZE_MAX;
    for (const struct pv_frame *frame = walk->outermost; frame < walk->top; frame++) {
        if (frame->type->kind == PV_KIND_MAP && declared == SIZE_MAX)
            declared = path.length;
        put_step_of_path(walk, frame, &path);
    }
    pv_finish_path(&path);
    error->declared = (uint8_t)(declared < path.length ? declared : path.length);
    return path.length;
}

/* Gives NULL if there is no room for the error. */
static struct pv_error *add_failure(struct vet_walk *walk, enum pv_code code)
{
    struct pv_report *report = &walk->context->report;
    walk->failures++;
    if (report->error_total++ >= walk->context->max_errors || !walk->context->errors)
        return NULL;
    struct pv_error *error = memset(&walk->context->errors[report->error_count++], 0, sizeof *error);
    error->code = code;
    write_stored_path(walk, error);
    return error;
}

static void fail_rule(struct vet_walk *walk, enum pv_code code, const struct pv_rule *rule, enum pv_truth truth,
                      const struct pv_check *check)
{
    struct pv_error *error = add_failure(walk, code);
    if (error)
        pv_word_failure(error, rule, truth, check);
    if (code != PV_CODE_RULE && code != PV_CODE_CHECK)
        walk->verdict = walk->verdict ? walk->verdict : pv_status_of(code);
    else if (rule->on_fail == PV_ON_FAIL_REVIEW)
        walk->verdict = PV_REVIEW;
    else if (rule->on_fail == PV_ON_FAIL_STOP && !walk->first_stop)
        walk->first_stop = walk->failures;
}

static void run_check(struct vet_walk *walk, const struct pv_rule *rule, const void *value)
{
    struct pv_check check;
    check.user = walk->context->user;
    check.path[0] = check.message[0] = '\0';
    enum pv_check_result result = rule->check(value, &check);
    if (result != PV_CHECK_PASS)
        fail_rule(walk, result == PV_CHECK_FAIL ? PV_CODE_CHECK : PV_CODE_UNAVAILABLE, rule, PV_FALSE, &check);
}

/* `failures` stood before the value was entered. The rules are run again only if a check may have changed it. */
static void judge_value(struct vet_walk *walk, const struct pv_ruled_type *ruled, const void *value, uint32_t failures)
{
    for (size_t i = 0; i < ruled->rule_count && walk->steps && (!walk->runs_checks || walk->has_dropped); i++) {
        enum pv_truth truth = pv_evaluate(ruled->rules[i].program, ruled->subject, value, &walk->steps);
        if (truth != PV_TRUE)
            fail_rule(walk, walk->steps ? PV_CODE_RULE : PV_CODE_TOO_COSTLY, &ruled->rules[i], truth, NULL);
    }
    for (size_t i = 0; walk->runs_checks && i < ruled->check_count && walk->failures == failures && !walk->verdict; i++)
        run_check(walk, &ruled->checks[i], value);
}

static void drop_failures(struct vet_walk *walk, uint32_t failures)
{
    struct pv_error place;
    struct pv_report *report = &walk->context->report;
    if (report->error_count)
        pv_mark_dropped(walk->context, report->error_total, place.path, write_stored_path(walk, &place));
    report->dropped++;
    walk->has_dropped = true;
    walk->failures = failures;
    walk->first_stop = walk->first_stop > failures ? 0 : walk->first_stop;
    walk->first_few = walk->first_few > failures ? 0 : walk->first_few;
}

/* Keeps or drops the part that the innermost frame is at, and moves on. A list closes its gaps as it goes. */
static void settle_part(struct vet_walk *walk, uint32_t failures)
{
    struct pv_frame *frame = walk->top - 1;
    char *base;
    const struct pv_member *member = current_member(frame, &base);
    bool drops = walk->failures != failures && member->flags & PV_DROPPABLE && !walk->verdict && !frame->comparing;
    if (drops)
        drop_failures(walk, failures);
    if (drops && frame->type->kind == PV_KIND_LIST) {
        frame->dropped++;
    } else if (drops) {
        pv_clear_field(member, base);
    } else if (frame->dropped) {
        size_t size = ((const struct pv_list_type *)frame->type)->item_size;
        memcpy(base - frame->dropped * size, base, size);
    }
    frame->entry++;
}

static void shorten_list(struct vet_walk *walk, const struct pv_frame *frame)
{
    struct pv_list list = pv_stored_list(frame->slot);
    list.count -= frame->dropped;
    list.items = list.count ? list.items : NULL;
    memcpy(frame->slot, &list, sizeof list);
    if (list.count >= ((const struct pv_list_type *)frame->type)->min_items)
        return;
    struct pv_error *error = add_failure(walk, PV_CODE_TOO_FEW);
    walk->first_few = walk->first_few ? walk->first_few : walk->failures;
    if (error) {
        error->type = frame->type;
        error->count = list.count;
    }
}

static bool is_in(const void *value, const void *memory, size_t size)
{
    return (uintptr_t)value - (uintptr_t)memory < size;
}

/* Follows unions to a variant's value. Gives NULL if that has nothing to judge. */
static const struct pv_ruled_type *pass_unions(const struct vet_walk *walk, const struct pv_ruled_type *ruled,
                                               const void **value, unsigned *flags)
{
    while (*value && ruled->type->kind == PV_KIND_UNION) {
        const struct pv_member *variant = pv_stored_variant(ruled->type, *value);
        const struct pv_way *way = ruled->ways, *end = way + ruled->way_count;
        while (way != end && ((const struct pv_union_type *)ruled->type)->variants + way->member != variant)
            way++;
        if (way == end)
            return NULL;
        ruled = &walk->types[way->to];
        *value = pv_member_value(variant, *value);
        *flags |= variant->flags;
    }
    return *value ? ruled : NULL;
}

/* Pushes a frame if the member's value has parts to judge. Otherwise it judges the value, and gives false. */
static bool enter_value(struct vet_walk *walk, const struct pv_ruled_type *ruled, const struct pv_member *member,
                        const char *base)
{
    const struct pv_engine *engine = walk->engine;
    const void *value = pv_member_value(member, base);
    unsigned flags = member->flags | (walk->top != engine->stack && walk->top[-1].sensitive ? PV_SENSITIVE : 0U);
    if (!(ruled = pass_unions(walk, ruled, &value, &flags)))
        return false;
    if (!ruled->way_count) {
        judge_value(walk, ruled, value, walk->failures);
        return false;
    }
    if (walk->top == engine->stack + engine->contract->max_frames)
        return false; /* only a default can lie deeper than a reply, and the compiler has judged that */

    const void *parts = is_sequence(ruled->type) ? pv_stored_list(value).items : value;
    struct pv_frame *frame = memset(walk->top++, 0, sizeof *frame);
    frame->type = ruled->type;
    frame->of.ruled = ruled;
    memcpy(&frame->slot, &value, sizeof value);
    frame->count = walk->failures;
    frame->sensitive = flags & PV_SENSITIVE;
    frame->comparing =
        !is_in(parts, walk->context->memory, walk->context->size) && !is_in(parts, engine->out, engine->contract->size);
    return true;
}

static void walk_frames(struct vet_walk *walk)
{
    for (struct pv_frame *stack = walk->engine->stack; walk->top != stack;) {
        struct pv_frame *frame = walk->top - 1;
        const struct pv_ruled_type *ruled = frame->of.ruled;
        bool has_items = is_sequence(frame->type);
        uint32_t failures = walk->failures;
        if (frame->entry < (has_items ? pv_stored_list(frame->slot).count : ruled->way_count)) {
            char *base;
            const struct pv_member *member = current_member(frame, &base);
            if (enter_value(walk, &walk->types[ruled->ways[has_items ? 0 : frame->entry].to], member, base))
                continue;
        } else {
            walk->top--;
            if (frame->dropped)
                shorten_list(walk, frame);
            judge_value(walk, ruled, frame->slot, failures = frame->count);
        }
        if (walk->top != stack)
            settle_part(walk, failures);
    }
}

static void walk_root(struct vet_walk *walk, const struct pv_ruled_type *ruled)
{
    const struct pv_member *root = &walk->engine->contract->root;
    const void *value = pv_member_value(root, walk->engine->out);
    walk->earlier_errors = walk->context->report.error_count;
    walk->has_dropped = false;
    walk->outermost = walk->engine->stack + (ruled->type != root->type);
    if (enter_value(walk, ruled, root, walk->engine->out))
        walk_frames(walk);
    if (value && ruled->type->kind == PV_KIND_UNION) /* of unions, only a root has rules of its own */
        judge_value(walk, ruled, value, 0);
}

enum pv_status pv_vet(struct pv_engine *engine)
{
    const struct pv_vetting *vetting = engine->contract->vetting;
    const struct pv_ruled_type *root = pv_find_ruled(vetting, engine->contract->root.type);
    struct pv_report *report = &engine->context->report;
    size_t first_error = report->error_count;
    struct vet_walk walk = {engine, engine->context, vetting->types, engine->stack,
                            .steps = pv_steps_for((size_t)(engine->text_end - engine->text))};
    if (root)
        walk_root(&walk, root);
    if (root && !walk.failures && vetting->has_checks) {
        walk.runs_checks = true;
        walk_root(&walk, root);
    }
    pv_place_errors(engine, first_error);
    report->is_final = walk.first_stop || walk.verdict == PV_REVIEW;
    if (walk.failures)
        return walk.verdict ? walk.verdict : walk.first_few ? PV_SCHEMA : PV_RULE;
    return pv_vet_drops(engine);
}

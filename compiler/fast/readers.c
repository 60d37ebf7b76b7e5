#include "compiler/fast/readers.h"

#include "compiler/fast/sieve.h"

enum { MOST_FIELDS = 32, MOST_CHOICES = 64, MEMBER_BUDGET = 64 };

struct reader {
    const char *function; /* NULL if the runtime reads the type */
    const char *words;    /* of an enum or union */
    bool is_decided, is_written, is_declared;
};

struct writer {
    struct arena *arena;
    struct tables *tables;
    const struct plan *plan;
    struct reader *readers; /* by type */
    size_t budget;          /* members that may still get code */
    text_array *code;
};

static const char *table_name(struct writer *writer, const struct type *type)
{
    return table_of(writer->tables, type)->record->name;
}

/* A name beside the table's, which is STEM_type. A suffix of one word cannot make another type's name. */
static const char *sibling_name(struct writer *writer, const struct type *type, const char *suffix)
{
    const char *table = table_name(writer, type);
    return arena_format(writer->arena, "%.*s_%s", (int)(strrchr(table, '_') - table), table, suffix);
}

/* A name in quotes, as models spell it; NULL if it needs an escape or is longer than `most` bytes. */
static const char *plain_spelling(struct arena *arena, const char *name, const char *after, size_t most)
{
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            return NULL;
    const char *text = arena_format(arena, "\"%s\"%s", name, after);
    return strlen(text) <= most ? text : NULL;
}

static const char *key_spelling(struct writer *writer, const struct member *field)
{
    return plain_spelling(writer->arena, field->name, ":", PV_LONGEST_KEY);
}

static const char *literal(struct writer *writer, const char *text)
{
    return c_string(writer->arena, text, strlen(text));
}

static const char *choice_text(const struct type *type, size_t index)
{
    return type->kind == PV_KIND_UNION ? type->variants.items[index].name : type->choices.items[index].text;
}

static const char *choice_constant(struct writer *writer, const struct type *type, size_t index)
{
    return type->kind == PV_KIND_UNION ? member_plan(writer->plan, type->variants.items[index].value)->constant
                                       : type_plan(writer->plan, type)->constants.items[index];
}

/* Defines the `struct pv_words` of an enum or union, if it has not too many and some are plain. */
static const char *words_of(struct writer *writer, const struct type *type)
{
    struct reader *reader = &writer->readers[type->id];
    size_t count = type->choices.count + type->variants.count, longest = 0;
    text_array words = {0}, entries = {0};
    for (size_t i = 0; i < count && count <= MOST_CHOICES && !reader->words; i++) {
        const char *word = plain_spelling(writer->arena, choice_text(type, i), "", PV_LONGEST_WORD);
        if (!word)
            continue;
        longest = strlen(word) > longest ? strlen(word) : longest;
        APPEND(writer->arena, words, word + 1);
        APPEND(writer->arena, entries,
               arena_format(writer->arena, "{%s, %zu, %s}", literal(writer, word), strlen(word),
                            choice_constant(writer, type, i)));
    }
    if (!words.count)
        return reader->words;

    struct sifting sifting = sift_words(writer->arena, words);
    struct view *view = new_view(writer->arena);
    view_text(view, "words", reader->words = sibling_name(writer, type, "lookup"));
    view_text(view, "array", sibling_name(writer, type, "words"));
    view_text(view, "table", table_name(writer, type));
    view_text(view, "sieve", sieve_initialiser(writer->arena, sifting.sieve));
    const struct type_plan *planned = type_plan(writer->plan, type);
    view_text(view, "enum", planned->kind_stem ? planned->kind_stem : planned->tag);
    view_format(view, "slot_count", "%zu", sifting.slot_count);
    view_format(view, "longest", "%zu", longest);
    for (size_t i = 0; i < words.count; i++) {
        if (sifting.slots[i] == NO_SLOT)
            continue;
        struct view *slot = view_append(view, "slots");
        view_format(slot, "slot", "%zu", sifting.slots[i]);
        view_text(slot, "entry", entries.items[i]);
    }
    APPEND(writer->arena, *writer->code, render_part("fast/words.c", view));
    return reader->words;
}

static bool deserves_code(struct writer *writer, const struct type *type)
{
    size_t count = type->members.count + type->variants.count;
    bool is_stored = type_plan(writer->plan, type)->c_type || type->wire_of;
    if (type->conditions.count || type->is_unique || !is_stored || !count || count > writer->budget)
        return false;
    if (type->kind == PV_KIND_UNION)
        return type->tag && plain_spelling(writer->arena, type->tag, "", PV_LONGEST_KEY) && words_of(writer, type);
    if (type->kind != PV_KIND_OBJECT)
        return type->kind == PV_KIND_LIST ||
               (type->kind == PV_KIND_MAP && !type->members.items[0]->type->conditions.count);
    EACH (field, type->members)
        if (!key_spelling(writer, *field))
            return false;
    return count <= MOST_FIELDS;
}

/* The C type that an object's fields are in. Those beside a tag are in the variant's struct or in the union's. */
static const char *out_type(struct writer *writer, const struct type *type)
{
    const struct member *last = type->wire_of ? type->members.items[type->members.count - 1] : NULL;
    const char *c_type = last ? member_plan(writer->plan, last)->owner : type_plan(writer->plan, type)->c_type;
    return c_type ? c_type : "void";
}

static struct view *function_view(struct writer *writer, const struct type *type)
{
    struct view *view = new_view(writer->arena);
    view_text(view, "function", writer->readers[type->id].function);
    view_text(view, "out_type", out_type(writer, type));
    view_text(view, "table", table_name(writer, type));
    view_text(view, "signature", c_wrapped(writer->arena, render_part("fast/signature.c", view), 0));
    return view;
}

static const char *reader_of(struct writer *writer, const struct type *type);

/* An expression that reads a value into `slot`, or NULL if the type has no code. */
static const char *take_value(struct writer *writer, const struct type *type, const char *slot)
{
    static const char *const scalars[] = {
        [PV_KIND_STRING] = "string", [PV_KIND_INTEGER] = "integer", [PV_KIND_NUMBER] = "number"};
    struct arena *arena = writer->arena;
    const char *name;
    if (type->conditions.count)
        return NULL;
    if (type->kind < COUNT(scalars))
        return arena_format(arena, "pv_take_%s(scan, &at, &%s, %s)", scalars[type->kind], table_name(writer, type),
                            slot);
    if (type->kind == PV_KIND_BOOLEAN)
        return arena_format(arena, "pv_take_boolean(scan, &at, %s)", slot);
    if (type->kind == PV_KIND_ENUM && (name = words_of(writer, type)) != NULL)
        return arena_format(arena, "pv_take_word(scan, &at, &%s, %s)", name, slot);
    if (type->kind == PV_KIND_ENUM)
        return arena_format(arena, "pv_take_choice(scan, &at, &%s, %s)", table_name(writer, type), slot);
    if (type->kind == PV_KIND_CONST && type->constant->kind == NODE_STRING &&
        (name = plain_spelling(arena, type->constant->text, "", PV_WINDOW)) != NULL)
        return arena_format(arena, "pv_take_text(scan, &at, PV_TEXT(%s))", literal(writer, name));
    name = is_container(type) ? reader_of(writer, type) : NULL;
    return name ? arena_format(arena, "pv_resume(&at, %s(scan, at, %s, depth + 1))", name, slot) : NULL;
}

/* The statements that read a member of the struct at `base`. `entry` is its place in the tables. */
static const char *take_member(struct writer *writer, const struct member *member, const char *entry, const char *base,
                               size_t indent)
{
    struct arena *arena = writer->arena;
    const struct member_plan *place = member_plan(writer->plan, member);
    const char *slot = place->path ? arena_format(arena, "&%s->%s", base, place->path) : base;
    const char *take = place->is_boxed ? NULL : take_value(writer, member->type, slot);
    struct view *view = new_view(arena);
    view_text(view, "base", base);
    view_text(view, "null_member", take && (member->optional || member->nullable) ? entry : NULL);
    view_text(view, "has", place->has_name ? arena_format(arena, "%s->%s", base, place->has_name) : NULL);
    view_text(view, "take",
              take ? take
                   : arena_format(arena, "pv_resume(&at, pv_past_member(scan, at, %s, %s, depth + 1))", entry, base));
    return c_wrapped(arena, render_part("fast/value.c", view), indent);
}

static const char *object_function(struct writer *writer, const struct type *type)
{
    struct view *view = function_view(writer, type);
    text_array keys = {0};
    uint64_t needed = 0;
    bool may_be_empty = true;
    EACH (field, type->members)
        APPEND(writer->arena, keys, key_spelling(writer, *field) + 1);
    struct sifting sifting = sift_words(writer->arena, keys);

    for (size_t i = 0; i < keys.count; i++) {
        const struct member *field = type->members.items[i];
        const char *entry = arena_format(writer->arena, "&%s[%zu]", sibling_name(writer, type, "members"), i);
        struct view *step = view_append(view, "fields");
        view_text(step, "slot", sifting.slots[i] == NO_SLOT ? NULL : c_natural(writer->arena, sifting.slots[i]));
        view_format(step, "index", "%zu", i);
        view_text(step, "key", literal(writer, keys.items[i] - 1));
        view_text(step, "value", take_member(writer, field, entry, "out", 12));
        view_flag(step, "is_first", i == 0);
        view_flag(step, "is_last", i + 1 == keys.count);
        needed |= (uint64_t)(!field->optional || field->preset) << i;
        may_be_empty &= field->optional;
    }
    view_text(view, "sieve", sieve_initialiser(writer->arena, sifting.sieve));
    view_format(view, "first_slot", "%zu", sifting.slots[0]);
    view_format(view, "needed", "0x%llx", (unsigned long long)needed);
    view_flag(view, "may_be_empty", may_be_empty);
    return render_part("fast/object.c", view);
}

static const char *items_function(struct writer *writer, const struct type *type)
{
    struct view *view = function_view(writer, type);
    bool is_map = type->kind == PV_KIND_MAP;
    const char *table = table_name(writer, type);
    const char *entry = arena_format(writer->arena, "&%s.%s", table, is_map ? "value" : "item");
    if (is_map)
        view_text(
            view, "key",
            take_member(writer, type->members.items[0], arena_format(writer->arena, "&%s.key", table), "item", 8));
    view_text(view, "item_type", whole_c_type(writer->plan, item_of(type)));
    view_text(view, "value", take_member(writer, item_of(type), entry, "item", 8));
    return render_part(is_map ? "fast/map.c" : "fast/list.c", view);
}

static const char *union_function(struct writer *writer, const struct type *type)
{
    struct view *view = function_view(writer, type);
    view_text(view, "key", literal(writer, plain_spelling(writer->arena, type->tag, "", PV_LONGEST_KEY)));
    view_text(view, "words", words_of(writer, type));
    view_flag(view, "variants", false);
    EACH (variant, type->variants) {
        const struct member_plan *place = member_plan(writer->plan, variant->value);
        bool is_beside_tag = !variant->value->name;
        const char *reader = is_beside_tag && place->is_boxed ? NULL : reader_of(writer, variant->wire->type);
        if (!reader)
            continue;
        struct view *choice = view_append(view, "variants");
        bool has_struct = is_beside_tag && variant->wire->type->members.count > 1;
        view_text(choice, "constant", place->constant);
        view_format(choice, "past", "%s(scan, at, %s%s, depth)", reader, has_struct ? "&out->" : "out",
                    has_struct ? place->path : "");
    }
    return render_part("fast/union.c", view);
}

/* Defines or declares the type's function, and returns its name; NULL if it gets none. */
static const char *reader_of(struct writer *writer, const struct type *type)
{
    struct reader *reader = &writer->readers[type->id];
    if (reader->function && !reader->is_written && !reader->is_declared) {
        reader->is_declared = true;
        APPEND(writer->arena, *writer->code, render_part("fast/declaration.c", function_view(writer, type)));
    }
    if (reader->is_decided)
        return reader->function;
    reader->is_decided = true;
    if (!deserves_code(writer, type))
        return NULL;
    writer->budget -= type->members.count;
    reader->function = sibling_name(writer, type, "reader");
    APPEND(writer->arena, *writer->code,
           type->kind == PV_KIND_OBJECT ? object_function(writer, type)
           : has_items(type)            ? items_function(writer, type)
                                        : union_function(writer, type));
    reader->is_written = true;
    return reader->function;
}

const char *emit_fast_path(struct tables *tables, text_array *code)
{
    const struct plan *plan = tables->plan;
    const struct member *root = plan->contract->root;
    text_array parts = {0};
    struct writer writer = {tables->arena, tables,
                            plan,          NEW_ARRAY(tables->arena, struct reader, plan->contract->types.count),
                            MEMBER_BUDGET, &parts};
    const char *reader = member_plan(plan, root)->has_holder ? NULL : reader_of(&writer, root->type);
    if (!reader)
        return "pv_walk_tables";

    struct view *view = new_view(writer.arena);
    const char *function = arena_format(writer.arena, "%s_fast_path", plan->name);
    view_text(view, "function", function);
    view_text(view, "root_type", whole_c_type(plan, root));
    view_text(view, "reader", reader);
    APPEND(writer.arena, *code, render_part("fast/preface.c", view));
    EACH (part, parts)
        APPEND(writer.arena, *code, *part);
    APPEND(writer.arena, *code, render_part("fast/root.c", view));
    return function;
}

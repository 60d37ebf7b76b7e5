/* Initialisers as text. */
#include "compiler/plan/identifier.h"
#include "compiler/tables/tables.h"

struct record *new_record(struct tables *tables, const char *c_type, const char *stem, const char *suffix)
{
    struct record *record = NEW(tables->arena, struct record);
    record->c_type = c_type;
    record->name =
        claim_identifier(tables->arena, &tables->record_names, arena_format(tables->arena, "%s_%s", stem, suffix));
    return record;
}

const char *define_record(struct tables *tables, struct record *record)
{
    APPEND(tables->arena, tables->records, record);
    return record->name;
}

void record_set(struct arena *arena, struct record *record, const char *path, const char *text)
{
    if (text)
        APPEND(arena, record->items, arena_format(arena, ".%s = %s", path, text));
}

const char *count_text(struct arena *arena, uint64_t count)
{
    return !count ? NULL : count == PV_UNBOUNDED ? "PV_UNBOUNDED" : c_natural(arena, count);
}

const char *flags_text(struct arena *arena, unsigned flags, const char *const *names)
{
    text_array set = {0};
    for (; flags; flags >>= 1, names++)
        if (flags & 1)
            APPEND(arena, set, *names);
    return set.count ? join(arena, set, " | ") : NULL;
}

const char *forms_text(struct arena *arena, unsigned forms)
{
    static const char *const names[] = {"PV_FORM_STRING", "PV_FORM_NUMBER", "PV_FORM_BOOLEAN",
                                        "PV_FORM_NULL",   "PV_FORM_LIST",   "PV_FORM_OBJECT"};
    unsigned others = PV_FORM_ANY & ~forms;
    if (others & (others - 1))
        return flags_text(arena, forms, names);
    return others ? arena_format(arena, "PV_FORM_ANY & ~%s", flags_text(arena, others, names)) : "PV_FORM_ANY";
}

const char *record_text(struct arena *arena, const struct record *record, size_t width)
{
    struct buffer text = {.arena = arena};
    buffer_add_char(&text, '{');
    for (const char *at = c_filled(arena, record->items, width - 2); *at; at++) {
        buffer_add_char(&text, *at);
        buffer_add(&text, *at == '\n' ? " " : "");
    }
    buffer_add_char(&text, '}');
    return buffer_text(&text);
}

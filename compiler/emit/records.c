#include "compiler/emit/emit.h"

enum { INDENT = 4 };

static text_array dense_items(struct arena *arena, const struct record *record)
{
    struct unsigned_array numbers = record->numbers;
    text_array items = {0};
    for (size_t i = 0; i < numbers.count; i++) {
        unsigned number = (unsigned)pv_load_unsigned((const char *)numbers.items + i * numbers.size, numbers.size);
        APPEND(arena, items, arena_format(arena, numbers.size == 4 ? "0x%x" : "%u", number));
    }
    return numbers.count ? items : record->items;
}

const char *emit_record(struct arena *arena, const struct record *record)
{
    struct view *view = new_view(arena);
    text_array lines = {0};
    if (record->is_dense)
        APPEND(arena, lines, c_filled(arena, dense_items(arena, record), C_LINE_WIDTH - INDENT));
    else
        EACH (item, record->items)
            APPEND(arena, lines, *item);
    EACH (part, record->parts)
        APPEND(arena, lines, record_text(arena, *part, C_LINE_WIDTH - INDENT - 1));
    view_text(view, "c_type", record->c_type);
    view_text(view, "name", record->name);
    view_text(view, "comment", c_comment(arena, record->comment, 0));
    view_flag(view, "is_array", record->is_array);
    view_texts(view, "lines", lines);
    return render_part("record.c", view);
}

text_array emit_records(struct tables *tables)
{
    text_array texts = {0};
    EACH (record, tables->records) {
        if (!(*record)->is_ahead)
            continue;
        struct view *view = new_view(tables->arena);
        view_text(view, "c_type", (*record)->c_type);
        view_text(view, "name", (*record)->name);
        APPEND(tables->arena, texts, render_part("record_ahead.c", view));
    }
    EACH (record, tables->records)
        APPEND(tables->arena, texts, emit_record(tables->arena, *record));
    return texts;
}

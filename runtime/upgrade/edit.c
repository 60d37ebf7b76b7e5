/* Edits JSON as it is copied. The writer made the text, so it is valid and compact, and each tag comes first. */
#include "runtime/upgrade/upgrade.h"

struct editor {
    struct pv_lexer lexer;
    struct pv_sink *sink;
    uint8_t *levels;
};

static void edit_value(struct editor *editor, const struct pv_edit *edit);

static void pass_over_edited(struct editor *editor)
{
    pv_walk(&editor->lexer, editor->levels, SIZE_MAX, NULL);
}

static void put_text_since(struct editor *editor, const char *start)
{
    pv_put_bytes(editor->sink, start, (size_t)(editor->lexer.cursor.at - start));
}

static const struct pv_change *find_change(const struct pv_edit *edit, const struct pv_token *token)
{
    const struct pv_name *name = pv_find_name(&edit->names, token);
    return name ? &edit->changes[name->index] : NULL;
}

/* `inside` is the sink's length just after the container's opener. */
static void separate_entry(struct pv_sink *sink, size_t inside)
{
    if (sink->length != inside)
        pv_put_char(sink, ',');
}

static void put_new_key(struct pv_sink *sink, size_t inside, const struct pv_change *change)
{
    separate_entry(sink, inside);
    pv_put_text(sink, change->json);
    pv_put_char(sink, ':');
}

static void put_fills(struct pv_sink *sink, size_t inside, const struct pv_edit *edit, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (edit->changes[i].fill) {
            put_new_key(sink, inside, &edit->changes[i]);
            pv_put_text(sink, edit->changes[i].fill);
        }
    }
}

static void edit_object(struct editor *editor, const struct pv_edit *edit)
{
    struct pv_lexer *lexer = &editor->lexer;
    struct pv_sink *sink = editor->sink;
    size_t inside = sink->length + 1, settled = 0;
    pv_put_char(sink, '{');
    while (pv_next_member(lexer)) {
        const struct pv_change *change = find_change(edit, &lexer->token);
        if (!change) {
            separate_entry(sink, inside);
            put_text_since(editor, lexer->token.start);
        }
        pv_scan_value(lexer, PV_BACKSLASHES_JSON);
        if (!change) {
            edit_value(editor, edit->rest);
        } else if (!change->json || (change->omits_null && lexer->token.kind == PV_TOKEN_NULL)) {
            pass_over_edited(editor);
        } else {
            /* Keys come in order, so those that were skipped are absent. */
            size_t index = (size_t)(change - edit->changes);
            put_fills(sink, inside, edit, settled, index);
            settled = index + 1;
            put_new_key(sink, inside, change);
            edit_value(editor, change->inner);
        }
    }
    put_fills(sink, inside, edit, settled, edit->change_count);
    pv_put_char(sink, '}');
}

static void edit_array(struct editor *editor, const struct pv_edit *edit)
{
    pv_put_char(editor->sink, '[');
    for (size_t i = 0; pv_next_item(&editor->lexer) && pv_scan_value(&editor->lexer, PV_BACKSLASHES_JSON); i++) {
        if (i)
            pv_put_char(editor->sink, ',');
        edit_value(editor, i < edit->change_count ? edit->changes[i].inner : edit->rest);
    }
    pv_put_char(editor->sink, ']');
}

static const struct pv_edit *edit_of_variant(const struct pv_edit *edit, struct pv_lexer ahead)
{
    const struct pv_change *change =
        pv_next_member(&ahead) && pv_scan_value(&ahead, PV_BACKSLASHES_JSON) ? find_change(edit, &ahead.token) : NULL;
    return change ? change->inner : NULL;
}

static const struct pv_change *change_of_scalar(const struct pv_edit *edit, const struct pv_lexer *lexer)
{
    struct pv_token spelling = pv_token_of(lexer->token.start, (size_t)(lexer->cursor.at - lexer->token.start));
    return find_change(edit, &spelling);
}

/* The value's first token was just scanned. */
static void edit_value(struct editor *editor, const struct pv_edit *edit)
{
    const char *start = editor->lexer.token.start;
    uint8_t first = editor->lexer.token.kind;
    while (edit) {
        const struct pv_change *change;
        if (edit->kind == PV_EDIT_OBJECT && first == '{') {
            edit_object(editor, edit);
            return;
        }
        if (edit->kind == PV_EDIT_ARRAY && first == '[') {
            edit_array(editor, edit);
            return;
        }
        if (edit->kind == PV_EDIT_VALUES && (change = change_of_scalar(edit, &editor->lexer)) != NULL) {
            pv_put_text(editor->sink, change->json);
            return;
        }
        if (edit->kind == PV_EDIT_VARIANTS && first == '{')
            edit = edit_of_variant(edit, editor->lexer);
        else if (edit->kind == PV_EDIT_EITHER && edit->rest && (edit->rest->kind == PV_EDIT_ARRAY) == (first == '['))
            edit = edit->rest;
        else
            edit = edit->otherwise;
    }
    pass_over_edited(editor);
    put_text_since(editor, start);
}

void pv_put_edited(struct pv_sink *sink, const struct pv_edit *edit, struct pv_span json, uint8_t *levels)
{
    struct editor editor = {pv_lexer_of(json.at, json.end, true), sink, levels};
    if (pv_scan_value(&editor.lexer, PV_BACKSLASHES_JSON))
        edit_value(&editor, edit);
}

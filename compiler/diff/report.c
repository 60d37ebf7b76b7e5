/* A diff for a terminal, as JSON, and as Markdown. */
#include "compiler/base/json_text.h"
#include "compiler/diff/differ.h"

enum { WITNESS_HEAD = 300, WITNESS_TAIL = 100 };

static const char *const directions[] = {"backward", "forward"};

static bool has_versions(const struct diff *diff)
{
    return !diff->of[OLDER]->is_schema && !diff->of[NEWER]->is_schema;
}

static enum version_step declared_step(const struct diff *diff)
{
    return step_between(version_of_release(diff->of[OLDER]), version_of_release(diff->of[NEWER]));
}

static const char *label_of(const struct diff *diff, enum side side)
{
    if (has_versions(diff) &&
        compare_versions(version_of_release(diff->of[OLDER]), version_of_release(diff->of[NEWER])))
        return version_of_release(diff->of[side]);
    return side == OLDER ? "OLD" : "NEW";
}

bool is_step_enough(const struct diff *diff)
{
    return diff->needed <= (has_versions(diff) ? declared_step(diff) : STEP_MINOR);
}

const char *step_in_words(struct arena *arena, const struct diff *diff)
{
    const char *old = version_of_release(diff->of[OLDER]), *new = version_of_release(diff->of[NEWER]);
    if (diff->needed == STEP_NONE)
        return "The meaning is the same, so no step is needed.";
    const char *need = arena_format(arena, "The changes need a %s step", step_name(diff->needed));
    if (!has_versions(diff))
        return arena_format(arena, "%s.", need);
    if (is_step_enough(diff))
        return arena_format(arena, "%s, and %s to %s is %s.", need, old, new,
                            declared_step(diff) == diff->needed ? "one" : "a larger one");
    return arena_format(arena, "%s, so %s is too low: make it %s.", need, new, version_after(arena, old, diff->needed));
}

const char *change_in_words(struct arena *arena, const struct change *change)
{
    return *change->path ? arena_format(arena, "`%s`: %s", change->path, change->message) : change->message;
}

const char *witness_in_words(struct arena *arena, const struct effect *effect)
{
    const char *text = effect->witness, *end = strchr(text, '\0'), *tail = end - WITNESS_TAIL;
    size_t length = (size_t)(end - text);
    if (length > 2 * WITNESS_HEAD) {
        while ((*tail & 0xc0) == 0x80)
            tail++;
        text = arena_format(arena, "%.*s ... %s (%zu bytes; --json has them all)",
                            (int)(pv_utf8_check(text, text + WITNESS_HEAD) - text), text, tail, length);
    }
    return visible_json(arena, text);
}

static const char *effect_in_words(struct arena *arena, const struct diff *diff, const struct effect *effect,
                                   enum side side)
{
    const char *accepting = label_of(diff, side), *refusing_one = label_of(diff, OTHER(side));
    if (effect->compatibility == UNDECIDED)
        return arena_format(arena, "cannot decide whether %s accepts every reply that %s does", refusing_one,
                            accepting);
    if (!effect->witness)
        return arena_format(arena, "%s refuses values here that %s accepts", refusing_one, accepting);
    return arena_format(arena, "%s accepts and %s refuses%s:", accepting, refusing_one,
                        effect->needs_strict ? " in strict mode" : "");
}

static const char *verdict_in_words(struct arena *arena, const struct diff *diff, enum side side)
{
    static const char *const forms[][2] = {
        {"yes", "accepts every reply"}, {"cannot decide", "may refuse replies"}, {"no", "refuses some replies"}};
    const char *const *words = forms[diff->compatibility[side]];
    return arena_format(arena, "%s compatible: %s (%s %s that %s accepts)", side == OLDER ? "Backward" : "Forward",
                        words[0], label_of(diff, OTHER(side)), words[1], label_of(diff, side));
}

static const char *title_of(struct arena *arena, const struct diff *diff)
{
    const struct compilation *old = diff->of[OLDER]->compilation, *new = diff->of[NEWER]->compilation;
    if (!has_versions(diff))
        return arena_format(arena, "%s to %s", old->path, new->path);
    return arena_format(arena, "%s %s to %s", new->contract->name, old->contract->version, new->contract->version);
}

static void print_line(FILE *stream, const char *indent, enum style style, const char *text)
{
    fputs(indent, stream);
    print_styled(stream, style, text);
    fputc('\n', stream);
}

static void print_change(FILE *stream, struct arena *arena, const struct diff *diff, const struct change *change)
{
    static const enum style styles[] = {
        [STEP_PATCH] = STYLE_NOTE, [STEP_MINOR] = STYLE_WARNING, [STEP_MAJOR] = STYLE_BAD};
    print_styled(stream, styles[change->step], step_name(change->step));
    print_line(
        stream, "  ", STYLE_PLAIN,
        arena_format(arena, "%s%s", change_in_words(arena, change), change->breaks_c ? " (breaks C callers)" : ""));
    BOTH_SIDES (side) {
        const struct effect *effect = &change->of[side];
        if (effect->compatibility != COMPATIBLE)
            print_line(stream, "         ", STYLE_PLAIN, effect_in_words(arena, diff, effect, side));
        if (effect->witness)
            print_line(stream, "           ", STYLE_BOLD, witness_in_words(arena, effect));
    }
}

void print_diff(FILE *stream, struct arena *arena, const struct diff *diff)
{
    print_line(stream, "", STYLE_BOLD, title_of(arena, diff));
    fputc('\n', stream);
    for (enum version_step step = STEP_MAJOR; step != STEP_NONE; step--)
        EACH (change, diff->changes)
            if ((*change)->step == step)
                print_change(stream, arena, diff, *change);
    fputs(diff->changes.count ? "\n" : "", stream);
    BOTH_SIDES (side)
        print_line(stream, "", STYLE_PLAIN, verdict_in_words(arena, diff, side));
    print_line(stream, "", is_step_enough(diff) ? STYLE_GOOD : STYLE_BAD, step_in_words(arena, diff));
}

static const char *json_of_compatibility(enum compatibility compatibility)
{
    return compatibility == COMPATIBLE ? "true" : compatibility == BROKEN ? "false" : "null";
}

static void add_change_json(struct buffer *json, const struct change *change)
{
    struct arena *arena = json->arena;
    const char *prefix = "";
    buffer_format(json, "{\"path\":%s,\"kind\":\"%s\",\"message\":%s,\"bump\":\"%s\"", json_string(arena, change->path),
                  change->kind, json_string(arena, change->message), step_name(change->step));
    BOTH_SIDES (side)
        buffer_format(json, ",\"%s\":%s", directions[side], json_of_compatibility(change->of[side].compatibility));
    buffer_format(json, ",\"breaks_c\":%s", change->breaks_c ? "true" : "false");
    BOTH_SIDES (side) {
        const struct effect *effect = &change->of[side];
        if (!effect->witness)
            continue;
        buffer_format(json, ",\"%switness\":", prefix);
        buffer_add_json_string(json, effect->witness, strlen(effect->witness));
        if (effect->needs_strict)
            buffer_format(json, ",\"%sstrict\":true", prefix);
        prefix = "forward_";
    }
    buffer_add_char(json, '}');
}

const char *diff_as_json(struct arena *arena, const struct diff *diff)
{
    struct buffer json = {.arena = arena};
    buffer_format(&json, "{\"backward\":%s,\"forward\":%s,\"bump\":\"%s\"",
                  json_of_compatibility(diff->compatibility[OLDER]), json_of_compatibility(diff->compatibility[NEWER]),
                  step_name(diff->needed));
    if (has_versions(diff))
        buffer_format(&json, ",\"declared\":\"%s\"", step_name(declared_step(diff)));
    buffer_add(&json, ",\"changes\":[");
    EACH (change, diff->changes) {
        buffer_add(&json, change == diff->changes.items ? "" : ",");
        add_change_json(&json, *change);
    }
    buffer_add(&json, "]}");
    return visible_json(arena, buffer_text(&json));
}

/* What stands between backticks becomes code, and nothing else in the text can act as markup. */
static void add_markdown_text(struct buffer *page, const char *text)
{
    text = visible_json(page->arena, text);
    for (bool is_code = false; *text; is_code = !is_code) {
        size_t length = strcspn(text, "`");
        if (length)
            buffer_add(page, is_code ? "`" : "");
        else if (page->bytes[page->length - 1] == '`')
            buffer_add_char(page, ' ');
        for (size_t i = 0; i < length; i++) {
            buffer_add(page, !is_code && strchr("\\*_[]<>&#|~!@$", text[i]) ? "\\" : "");
            buffer_add_char(page, text[i]);
        }
        buffer_add(page, length && is_code ? "`" : "");
        text += length + (text[length] == '`');
    }
}

static void add_change_markdown(struct buffer *page, const struct diff *diff, const struct change *change)
{
    buffer_format(page, "- **%s** ", step_name(change->step));
    add_markdown_text(page, change_in_words(page->arena, change));
    buffer_add(page, change->breaks_c ? " (breaks C callers)\n" : "\n");
    BOTH_SIDES (side) {
        const struct effect *effect = &change->of[side];
        if (effect->compatibility != COMPATIBLE)
            buffer_format(page, "  - %s\n", effect_in_words(page->arena, diff, effect, side));
        if (effect->witness)
            buffer_format(page, "    ```json\n    %s\n    ```\n", witness_in_words(page->arena, effect));
    }
}

const char *diff_as_markdown(struct arena *arena, const struct diff *diff)
{
    struct buffer page = {.arena = arena};
    buffer_add(&page, "### ");
    add_markdown_text(&page, title_of(arena, diff));
    buffer_format(&page, "\n\n**%s**\n\n", step_in_words(arena, diff));
    BOTH_SIDES (side)
        buffer_format(&page, "- %s\n", verdict_in_words(arena, diff, side));
    buffer_add(&page, diff->changes.count ? "\n#### Changes\n\n" : "");
    for (enum version_step step = STEP_MAJOR; step != STEP_NONE; step--)
        EACH (change, diff->changes)
            if ((*change)->step == step)
                add_change_markdown(&page, diff, *change);
    return buffer_text(&page);
}

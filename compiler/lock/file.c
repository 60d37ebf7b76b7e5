/* The lock file's text: `format 1`, then a line of name, version and digest for each released version. */
#include <stdlib.h>

#include "compiler/document/build.h"
#include "compiler/load/load.h"
#include "compiler/lock/lock.h"
#include "compiler/meaning/meaning.h"
#include "compiler/meaning/version.h"

#define FORMAT_LINE "format 1"
#define DIGEST_PREFIX "sha256:"

enum { DIGEST_DIGITS = 64 };

const char *name_in_lock(struct arena *arena, const char *name)
{
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at <= ' ' || strchr("\"#<=>|", *at))
            return value_meaning(arena, string_node(arena, name));
    return name;
}

int compare_lock_entries(const void *left, const void *right)
{
    const struct lock_entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : compare_versions(a->version, b->version);
}

static int compare_lines(const void *left, const void *right)
{
    const struct lock_entry *a = left, *b = right;
    int order = compare_lock_entries(a, b);
    return order ? order : (a->span.line > b->span.line) - (a->span.line < b->span.line);
}

/* A blank line parts the contracts, so that releases of two never touch in a merge. */
const char *lock_text(struct arena *arena, lock_entries entries)
{
    struct buffer text = {.arena = arena};
    buffer_add(
        &text,
        "# The released versions of these contracts, as `proviso lock` recorded them. Commit this file.\n" FORMAT_LINE
        "\n");
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_lock_entries);
    EACH (entry, entries)
        buffer_format(&text, "%s%s %s %s\n",
                      entry == entries.items || strcmp(entry[-1].name, entry->name) != 0 ? "\n" : "", entry->name,
                      entry->version, entry->digest);
    return buffer_text(&text);
}

static void trim_end(char *text)
{
    for (size_t length = strlen(text); length && pv_is_json_space(text[length - 1]);)
        text[--length] = '\0';
}

/* Cuts the last word off a line. A name may hold spaces, so lines are read from the right. */
static const char *take_last_word(char *line)
{
    char *word = strchr(line, '\0');
    while (word != line && !pv_is_json_space(word[-1]))
        word--;
    if (word == line)
        return "";
    word[-1] = '\0';
    trim_end(line);
    return word;
}

static bool is_digest(const char *text)
{
    size_t prefix = strlen(DIGEST_PREFIX);
    return strncmp(text, DIGEST_PREFIX, prefix) == 0 && strlen(text) == prefix + DIGEST_DIGITS &&
           strspn(text + prefix, "0123456789abcdef") == DIGEST_DIGITS;
}

/* Gives false if the rest of the file cannot be understood. */
static bool parse_line(struct diagnostics *diags, char *line, struct span span, lock_entries *entries, bool *has_format)
{
    if (strspn(line, "<=>|") >= strlen("=======")) {
        diag_help(diag_error(diags, DIAG_BAD_LOCK, span, "the lock file holds a merge conflict"),
                  "keep the lines of both sides and remove the markers; `" LOCK_NAME
                  " merge=union` in .gitattributes does that");
        return false;
    }
    if (strncmp(line, "format ", strlen("format ")) == 0 && !strchr(line + strlen("format "), ' ')) {
        *has_format = strcmp(line, FORMAT_LINE) == 0;
        if (!*has_format)
            diag_help(diag_error(diags, DIAG_BAD_LOCK, span, "this release of Proviso reads only `" FORMAT_LINE "`"),
                      "use the release that wrote the file, or a later one");
        return *has_format;
    }
    struct lock_entry entry = {.digest = take_last_word(line), .span = span};
    entry.version = take_last_word(line);
    entry.name = line;
    if (is_digest(entry.digest) && is_version(entry.version))
        APPEND(diags->arena, *entries, entry);
    else
        diag_help(diag_error(diags, DIAG_BAD_LOCK, span, "expected a name, a version and a digest"),
                  "restore the line from version control");
    return true;
}

static lock_entries without_repeats(struct diagnostics *diags, lock_entries entries)
{
    lock_entries distinct = {0};
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_lines);
    EACH (entry, entries) {
        if (entry == entries.items || compare_lock_entries(entry - 1, entry) != 0) {
            APPEND(diags->arena, distinct, *entry);
        } else if (strcmp(entry[-1].digest, entry->digest) != 0) {
            struct diagnostic *error =
                diag_error(diags, DIAG_BAD_LOCK, entry->span, "%s %s was released twice, with two meanings",
                           entry->name, entry->version);
            diag_note(error, entry[-1].span, "the other is here");
            diag_help(error, "give one of them the next version, remove its line, and run `proviso lock`");
        }
    }
    return distinct;
}

lock_entries parse_lock(struct diagnostics *diags, const struct source *source)
{
    lock_entries entries = {0};
    struct span span = {source, 0, 1, 1};
    bool has_format = false;
    if (strlen(source->text) != source->length) {
        diag_help(diag_error(diags, DIAG_BAD_LOCK, span, "the lock file holds a zero byte"), "save it as UTF-8");
        return entries;
    }
    for (const char *at = source->text; *at; at += *at == '\n') {
        at += strspn(at, " \t");
        size_t length = strcspn(at, "\n");
        char *line = arena_copy(diags->arena, at, length);
        at += length;
        span.line++;
        trim_end(line);
        if (*line && *line != '#' && !parse_line(diags, line, span, &entries, &has_format))
            return (lock_entries){0};
    }
    if (!has_format)
        diag_help(diag_error(diags, DIAG_BAD_LOCK, (struct span){.source = source},
                             "the lock file lacks its line `" FORMAT_LINE "`"),
                  "restore the file from version control");
    return without_repeats(diags, entries);
}

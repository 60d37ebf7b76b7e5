#include "compiler/stats/stats.h"

#include <stdlib.h>

enum { SEPARATOR = 0x1f };

/* A group's parts, each followed by SEPARATOR. */
struct key {
    char text[MOST_PARTS * (MOST_NAME_BYTES + 1) + 1];
    size_t length;
};

static void add_part(struct key *key, const struct pv_token *token)
{
    char *part = key->text + key->length;
    size_t length = pv_token_size(token);
    if (length && pv_is_verbatim(token) && length <= MOST_NAME_BYTES) {
        memcpy(part, token->inside.at, length);
    } else if (length) {
        length = pv_token_copy(token, part, MOST_NAME_BYTES);
        length = (size_t)(pv_utf8_check(part, part + (length < MOST_NAME_BYTES ? length : MOST_NAME_BYTES)) - part);
        for (size_t i = 0; i < length; i++)
            part[i] = (char)((uint8_t)part[i] < ' ' ? '?' : part[i]);
    }
    part[length] = SEPARATOR;
    key->length += length + 1;
}

/* `lines[2].sku` and `lines[40].sku` are both `lines[*].sku`. */
static void add_path(struct key *key, const struct pv_token *token)
{
    char *to = key->text + key->length;
    add_part(key, token);
    for (const char *at = to, *end = key->text + key->length; at != end;) {
        const char *digits = ++at;
        if ((*to++ = at[-1]) != '[')
            continue;
        while (pv_is_digit(*digits))
            digits++;
        if (digits != at && *digits == ']') {
            *to++ = '*';
            at = digits;
        }
    }
    key->length = (size_t)(to - key->text);
}

static struct group *new_group(struct arena *arena, struct breakdown *breakdown, const struct key *key)
{
    struct group *group = NEW(arena, struct group);
    char *part = arena_copy(arena, key->text, key->length);
    for (size_t i = 0; i < MOST_PARTS; i++) {
        group->parts[i] = part;
        if (*part) {
            part = strchr(part, SEPARATOR);
            *part++ = '\0';
        }
    }
    map_add(arena, &breakdown->index, key->text, group);
    APPEND(arena, breakdown->groups, group);
    return group;
}

/* Empties the key. */
static void count_by(struct stats *stats, enum breakdown_name name, struct key *key, struct counts counts)
{
    struct breakdown *breakdown = &stats->by[name];
    key->text[key->length] = '\0';
    struct group *group = map_find(&breakdown->index, key->text);
    if (!group)
        group = breakdown->groups.count < MOST_GROUPS ? new_group(stats->arena, breakdown, key) : &breakdown->rest;
    if (group->last_attempt != stats->all.attempts)
        add_counts(&group->counts, counts);
    group->last_attempt = stats->all.attempts;
    key->length = 0;
}

static bool gives_value(const struct pv_token *status)
{
    return pv_token_equals(status, "ok", strlen("ok")) || pv_token_equals(status, "partial", strlen("partial"));
}

static void count_groups(struct stats *stats, const struct log_line *line, struct counts counts)
{
    const struct log_fields *has = &line->has;
    struct key key;
    key.length = 0;
    add_part(&key, &has->contract);
    add_part(&key, &has->version);
    count_by(stats, BY_CONTRACT, &key, counts);
    add_part(&key, &has->contract);
    add_part(&key, &has->prompt_version);
    count_by(stats, BY_PROMPT, &key, counts);
    add_part(&key, &has->model);
    count_by(stats, BY_MODEL, &key, counts);
    if (counts.failed) {
        add_part(&key, &has->layer);
        add_part(&key, &has->status);
        add_part(&key, &has->fault);
        count_by(stats, BY_FAILURE, &key, counts);
    }
    for (size_t i = 0; i < has->error_count; i++) {
        add_part(&key, &has->contract);
        add_path(&key, &line->errors[i].path);
        add_part(&key, &line->errors[i].code);
        add_part(&key, &line->errors[i].rule);
        count_by(stats, BY_ERROR, &key, counts);
    }
    for (size_t i = 0; counts.repaired && i < has->repair_count; i++) {
        add_part(&key, &line->repairs[i]);
        count_by(stats, BY_REPAIR, &key, counts);
    }
}

static void count_attempt(struct stats *stats, const struct log_line *line)
{
    const struct log_fields *has = &line->has;
    uint64_t attempt = logged_count(&has->attempt);
    bool is_accepted = gives_value(&has->status);
    struct counts counts = {1, !is_accepted, is_accepted && has->repair_count, attempt == 1};
    add_counts(&stats->all, counts);
    count_groups(stats, line, counts);
    stats->untimed += !count_in_time(&stats->timeline, has->time.inside.at, pv_token_size(&has->time), counts);
    stats->input_tokens += logged_count(&has->input_tokens);
    stats->output_tokens += logged_count(&has->output_tokens);
    if (!is_accepted && !has->outcome.kind)
        return;
    stats->calls++;
    if (is_accepted)
        stats->calls_needing[(attempt < MOST_ATTEMPTS ? attempt : MOST_ATTEMPTS) - 1]++;
    else if (pv_token_equals(&has->outcome, "fallback", strlen("fallback")))
        stats->fallbacks++;
    else
        stats->calls_failed++;
}

struct log_reader {
    struct log_line line;
    char block[LONGEST_LINE];
    bool is_overlong; /* the line's start has been thrown away */
};

static void count_kind(struct stats *stats, enum line_kind kind)
{
    if (!stats->lines[kind]++)
        stats->first[kind] = stats->place;
}

static void count_line(struct stats *stats, struct log_reader *reader, const char *at, const char *end)
{
    stats->place.line++;
    if (reader->is_overlong) {
        reader->is_overlong = false;
        count_kind(stats, LINE_FOREIGN);
        return;
    }
    for (at = pv_skip_spaces(at, end); at && at != end; at = reader->line.next) {
        enum line_kind kind = read_log_line(at, (size_t)(end - at), &reader->line);
        count_kind(stats, kind);
        if (kind == LINE_ATTEMPT)
            count_attempt(stats, &reader->line);
    }
}

bool count_log(struct stats *stats, FILE *file, const char *name)
{
    struct log_reader *reader = must_resize(NULL, sizeof *reader);
    char *block = reader->block;
    size_t kept = 0;
    reader->is_overlong = false;
    stats->place = (struct place){name, 0};
    for (size_t got; (got = fread(block + kept, 1, LONGEST_LINE - kept, file)) > 0;) {
        const char *at = block, *end = block + kept + got;
        for (const char *line_end; (line_end = memchr(at, '\n', (size_t)(end - at))) != NULL; at = line_end + 1)
            count_line(stats, reader, at, line_end);
        reader->is_overlong |= end - at == LONGEST_LINE;
        kept = reader->is_overlong ? 0 : (size_t)(end - at);
        memmove(block, at, kept);
        if (stats->on_progress)
            stats->on_progress(stats);
    }
    count_line(stats, reader, block, block + kept);
    free(reader);
    return !ferror(file);
}

static int compare_groups(const void *left_place, const void *right_place)
{
    const struct group *left = *(struct group *const *)left_place, *right = *(struct group *const *)right_place;
    if (left->counts.attempts != right->counts.attempts)
        return left->counts.attempts > right->counts.attempts ? -1 : 1;
    int order = 0;
    for (size_t i = 0; i < MOST_PARTS && !order; i++)
        order = strcmp(left->parts[i], right->parts[i]);
    return order;
}

void sort_groups(struct stats *stats)
{
    for (struct breakdown *breakdown = stats->by; breakdown != stats->by + BREAKDOWNS; breakdown++) {
        if (breakdown->groups.count)
            qsort(breakdown->groups.items, breakdown->groups.count, sizeof(struct group *), compare_groups);
        for (size_t i = 0; i < MOST_PARTS; i++)
            breakdown->rest.parts[i] = "(other)";
        if (breakdown->rest.counts.attempts)
            APPEND(stats->arena, breakdown->groups, &breakdown->rest);
    }
}

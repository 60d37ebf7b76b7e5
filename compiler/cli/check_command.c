#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "compiler/cli/reports.h"
#include "compiler/cli/upgrades.h"
#include "compiler/cli/verdict.h"
#include "compiler/document/jsonl.h"

enum { REPLIES_PER_SWEEP = 256, STREAM_BUFFER = 1 << 16, PROBLEMS_PRINTED = 20 };

struct checking {
    struct decoder decoder;
    struct arena scratch; /* freed every so many replies */
    struct buffer json;
    struct tally tally;
    size_t bytes, unreadable;
    bool as_json, as_feedback, is_quiet, is_on_terminal;
    bool shows_progress, has_progress_line;
    time_t last_progress;
    enum exit_status status;
};

static void sweep(struct checking *checking)
{
    arena_free(&checking->scratch);
    checking->json = (struct buffer){.arena = &checking->scratch};
}

static void clear_progress(struct checking *checking)
{
    if (checking->has_progress_line)
        show_progress_line("");
    checking->has_progress_line = false;
}

static void show_progress(struct checking *checking)
{
    time_t now = time(NULL);
    if (!checking->shows_progress || now == checking->last_progress)
        return;
    checking->last_progress = now;
    checking->has_progress_line = true;
    show_progress_line(arena_format(&checking->scratch, "%zu replies, %zu refused, %zu MB", checking->tally.replies,
                                    checking->tally.replies - checking->tally.accepted, checking->bytes / 1000000));
}

static void end_json_line(struct checking *checking)
{
    struct buffer *json = &checking->json;
    buffer_add(json, "}\n");
    if (checking->is_on_terminal)
        print_json(stdout, (struct pv_string){json->bytes, json->length - 1});
    else
        fwrite(json->bytes, 1, json->length, stdout);
    json->length = 0;
}

/* It gets a line of JSON too, so that the lines after it still stand beside their replies. */
static void refuse_input(struct checking *checking, const char *problem)
{
    clear_progress(checking);
    checking->status = checking->unreadable++ < PROBLEMS_PRINTED ? complain("%s", problem) : EXIT_TROUBLE;
    if (checking->as_json && !checking->is_quiet) {
        buffer_add(&checking->json, "{\"status\":\"unreadable\",\"repairs\":[],\"errors\":[]");
        end_json_line(checking);
    }
}

static void print_json_line(struct checking *checking)
{
    struct buffer *json = &checking->json;
    buffer_add_char(json, '{');
    add_verdict_json(json, &checking->decoder);
    if (checking->as_feedback && checking->decoder.context.report.status != PV_OK) {
        const char *feedback = feedback_text(&checking->scratch, &checking->decoder.context);
        buffer_add(json, ",\"feedback\":");
        buffer_add_json_string(json, feedback, strlen(feedback));
    }
    end_json_line(checking);
}

/* `line` is 0 for a reply that is a whole file. */
static void judge(struct checking *checking, const char *path, size_t line, struct pv_string reply)
{
    struct arena *scratch = &checking->scratch;
    enum pv_status status = decode(&checking->decoder, reply.text, reply.length);
    count_verdict(&checking->tally, &checking->decoder.context.report);
    checking->bytes += reply.length;
    if (status != PV_OK && checking->status == EXIT_GOOD)
        checking->status = EXIT_FAILED;
    if (checking->is_quiet)
        return;
    if (checking->is_on_terminal)
        clear_progress(checking);
    if (checking->as_json)
        print_json_line(checking);
    else if (checking->as_feedback && status != PV_OK)
        puts(feedback_text(scratch, &checking->decoder.context));
    else if (!checking->as_feedback)
        print_verdict(stdout, scratch, &checking->decoder, line ? arena_format(scratch, "%s:%zu", path, line) : path,
                      reply);
}

static bool check_lines(struct checking *checking, const char *path)
{
    struct line_reader reader = {.file = open_input(path)};
    if (!reader.file)
        return false;
    char *stream_buffer = reader.file == stdin ? NULL : must_resize(NULL, STREAM_BUFFER);
    if (stream_buffer)
        (void)setvbuf(reader.file, stream_buffer, _IOFBF, STREAM_BUFFER);
    for (size_t count = 1; !ferror(stdout) && next_line(&reader); count++) {
        struct pv_string reply;
        const char *problem = reply_of_line(reader.line, reader.length, &reply);
        if (problem)
            refuse_input(checking,
                         arena_format(&checking->scratch, "%s:%zu: %s", input_name(path), reader.number, problem));
        else
            judge(checking, input_name(path), reader.number, reply);
        if (count % REPLIES_PER_SWEEP == 0 || reader.length > STREAM_BUFFER) {
            sweep(checking);
            show_progress(checking);
        }
    }
    bool is_whole = feof(reader.file) || ferror(stdout);
    abandon_lines(&reader);
    close_input(reader.file);
    free(stream_buffer);
    return is_whole;
}

static bool check_file(struct checking *checking, const char *path)
{
    struct buffer text = {.arena = &checking->scratch};
    if (!read_file(path, checking->decoder.contract->max_bytes + sizeof "BOM", &text))
        return false;
    size_t bom = bom_length(buffer_text(&text), text.length);
    if (strncmp(text.bytes, "\xff\xfe", 2) == 0 || strncmp(text.bytes, "\xfe\xff", 2) == 0)
        refuse_input(checking, arena_format(&checking->scratch, "%s is UTF-16; save it as UTF-8", input_name(path)));
    else
        judge(checking, input_name(path), 0, (struct pv_string){text.bytes + bom, text.length - bom});
    sweep(checking);
    show_progress(checking);
    return true;
}

static void print_totals(const struct checking *checking)
{
    size_t replies = checking->tally.replies;
    if (checking->unreadable > PROBLEMS_PRINTED)
        complain("%zu more could not be read", checking->unreadable - PROBLEMS_PRINTED);
    if (!replies && !checking->unreadable)
        caution("the input holds no replies");
    if (replies && (checking->is_quiet || (replies > 1 && !checking->as_json && !checking->as_feedback)))
        print_tally(stdout, &checking->tally);
}

static enum exit_status check_replies(struct invocation *invocation, const struct release *release)
{
    const struct compilation *compilation = release->compilation;
    struct checking checking = {.decoder = open_decoder(compilation->tables, &compilation->tables->host),
                                .as_json = option(invocation, "json"),
                                .as_feedback = option(invocation, "feedback"),
                                .is_quiet = option(invocation, "quiet"),
                                .is_on_terminal = is_terminal(stdout),
                                .shows_progress = is_terminal(stderr),
                                .last_progress = time(NULL)};
    checking.decoder.context.strict = option(invocation, "strict");
    checking.decoder.context.reasoning_end = option(invocation, "reasoning-end");
    checking.decoder.tool = option(invocation, "tool");
    if (option(invocation, "from"))
        decode_from(invocation->arena, &checking.decoder, release, option(invocation, "from"));
    sweep(&checking);
    for (size_t i = 1; i < invocation->operands.count && !ferror(stdout); i++) {
        const char *path = invocation->operands.items[i];
        if (!(option(invocation, "jsonl") ? check_lines : check_file)(&checking, path))
            refuse_input(&checking,
                         arena_format(&checking.scratch, "cannot read %s: %s", input_name(path), strerror(errno)));
    }
    clear_progress(&checking);
    print_totals(&checking);
    if ((checking.is_quiet || checking.as_feedback) && compilation->tables->skipped_checks.count) {
        print_styled(stderr, STYLE_WARNING,
                     arena_format(invocation->arena, "checks not run: %s",
                                  join(invocation->arena, compilation->tables->skipped_checks, ", ")));
        fputc('\n', stderr);
    }
    close_decoder(&checking.decoder);
    arena_free(&checking.scratch);
    return checking.status;
}

static enum exit_status run_check(struct invocation *invocation)
{
    const char *path = invocation->operands.items[0];
    struct compilation *compilation = open_contract(invocation, path, (struct compile_options){0});
    const struct release *release = compilation ? open_upgrades(invocation, compilation) : NULL;
    if (!release)
        return EXIT_TROUBLE;
    if (option(invocation, "tool") && !has_tool_arguments(compilation->contract))
        return complain("`--tool` needs a contract whose root is a union with `tag` and `content`, and no conditions");
    if (invocation->operands.count == 1 && (is_terminal(stdin) || strcmp(path, "-") == 0)) {
        print_styled(stdout, STYLE_PLAIN,
                     arena_format(invocation->arena, "%s: %s %s is a valid contract", input_name(path),
                                  compilation->contract->name, compilation->contract->version));
        putchar('\n');
        return EXIT_GOOD;
    }
    if (invocation->operands.count == 1)
        APPEND(invocation->arena, invocation->operands, "-");
    return check_replies(invocation, release);
}

const struct command check_command = {
    .name = "check",
    .operands = "CONTRACT [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "judge replies against a contract",
    .details =
        "Each FILE is one reply, and `-` is standard input. With no FILE, the reply is read from standard input\n"
        "or, on a terminal, only the contract is judged.",
    .options =
        (const struct command_option[]){
            {"jsonl", 0, NULL, "each line is a reply: a JSON string, or an object with `reply`", false},
            {"strict", 0, NULL, "allow no prose, repair or coercion", false},
            {"reasoning-end", 0, "MARKER", "the model starts inside reasoning, which MARKER ends", false},
            {"tool", 0, "NAME", "each reply is the arguments of this variant of the root union", false},
            {"from", 0, "VERSION", "the replies are to this earlier version; upgrade them", false},
            {"json", 0, NULL, "print one line of JSON for each reply", false},
            {"feedback", 0, NULL, "print what to tell the model", false},
            {"quiet", 'q', NULL, "print only the counts", false},
            {0}},
    .run = run_check,
};

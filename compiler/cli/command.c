#include "compiler/cli/command.h"

#include <errno.h>

const char *option(const struct invocation *invocation, const char *name)
{
    const struct command_option *options = invocation->command->options;
    for (size_t i = 0; options[i].name; i++)
        if (strcmp(options[i].name, name) == 0)
            return invocation->values[i];
    return NULL;
}

__attribute__((format(printf, 3, 0))) static void tell(enum style style, const char *label, const char *format,
                                                       va_list arguments)
{
    struct arena arena = {0};
    fputs("proviso: ", stderr);
    print_styled(stderr, style, label);
    print_styled(stderr, STYLE_PLAIN, arena_vformat(&arena, format, arguments));
    fputc('\n', stderr);
    arena_free(&arena);
}

enum exit_status complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(STYLE_BAD, "error: ", format, arguments);
    va_end(arguments);
    return EXIT_TROUBLE;
}

void caution(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(STYLE_WARNING, "warning: ", format, arguments);
    va_end(arguments);
}

struct compilation *open_contract(struct invocation *invocation, const char *path, struct compile_options options)
{
    struct compilation *compilation = compile_contract(invocation->diags, path, options);
    diag_print(invocation->diags, stderr);
    return compilation;
}

enum exit_status write_into(struct invocation *invocation, const char *folder, output_array files)
{
    output_array placed = {0};
    EACH (file, files)
        APPEND(invocation->arena, placed,
               {arena_format(invocation->arena, "%s/%s", folder, file->path), file->text, file->length});
    const char *failed = write_files(invocation->arena, placed);
    return failed ? complain("cannot write %s: %s", failed, strerror(errno)) : EXIT_GOOD;
}

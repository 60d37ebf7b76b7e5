/* The command line. Each command declares its options as data, from which its help is made. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "compiler/base/files.h"
#include "compiler/pipeline/pipeline.h"

enum exit_status { EXIT_GOOD, EXIT_FAILED, EXIT_TROUBLE };

struct command_option {
    const char *name;
    char letter;       /* may be 0 */
    const char *value; /* such as "DIR", or the choices as "speed|size"; NULL for a flag */
    const char *help;
    bool is_required;
};

struct invocation {
    const struct command *command;
    struct arena *arena;
    struct diagnostics *diags; /* printed when the command returns, if not before */
    text_array operands;
    const char **values; /* by option */
};

struct command {
    const char *name;
    const char *operands; /* such as "CONTRACT [FILE...]" */
    size_t min_operands, max_operands;
    const char *summary;                  /* one line, lower case */
    const char *details;                  /* paragraphs for its help; may be NULL */
    const struct command_option *options; /* the last has no name */
    enum exit_status (*run)(struct invocation *invocation);
};

/* The build lists each cli/NAME_command.c here, by its constant NAME_command. */
extern const struct command *const commands[]; /* the last is NULL */

/* NULL if the option was not given; "" for a flag that was. */
const char *option(const struct invocation *invocation, const char *name);

/* Prints "proviso: error: ..." and returns EXIT_TROUBLE. */
enum exit_status complain(const char *format, ...) PRINTF_LIKE(1);

/* Prints "proviso: warning: ...". */
void caution(const char *format, ...) PRINTF_LIKE(1);

/* Compiles a contract that an operand names, and prints its diagnostics. NULL if it has mistakes. */
struct compilation *open_contract(struct invocation *invocation, const char *path, struct compile_options options);

/* Writes the files into a folder, all or none. */
enum exit_status write_into(struct invocation *invocation, const char *folder, output_array files);

/* What the help and the man page both say. */
extern const char proviso_purpose[], proviso_exit_statuses[];
extern const struct command_option help_option;

void print_overview(FILE *stream);
void print_command_help(FILE *stream, const struct command *command);

#endif

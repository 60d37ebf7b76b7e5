/* What `eval` and `stats` share: a line of progress, and report files that must not replace an input. */
#ifndef CLI_REPORTS_H
#define CLI_REPORTS_H

#include "compiler/cli/command.h"

/* Replaces the line of progress, if standard error is a terminal. "" clears it. */
void show_progress_line(const char *text);

/* Complains, and gives false, if the option names one of the files. */
bool spares_files(const struct invocation *invocation, const char *name, text_array files);

/* Writes all the files or none. */
enum exit_status write_reports(struct arena *arena, output_array reports);

#endif

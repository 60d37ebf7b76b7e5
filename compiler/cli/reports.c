#include "compiler/cli/reports.h"

#include <errno.h>
#include <sys/stat.h>

void show_progress_line(const char *text)
{
    if (!is_terminal(stderr))
        return;
    fprintf(stderr, "\r\033[K%s", text);
    fflush(stderr);
}

static bool is_same_file(const char *left_path, const char *right_path)
{
    struct stat left, right;
    return strcmp(left_path, right_path) == 0 || (stat(left_path, &left) == 0 && stat(right_path, &right) == 0 &&
                                                  left.st_dev == right.st_dev && left.st_ino == right.st_ino);
}

bool spares_files(const struct invocation *invocation, const char *name, text_array files)
{
    const char *path = option(invocation, name);
    if (path && (!*path || strcmp(path, "-") == 0)) {
        complain("`--%s` needs the name of a file", name);
        return false;
    }
    EACH (file, files) {
        if (path && *file && is_same_file(path, *file)) {
            complain("`--%s` would write to %s, which this command also uses; name another file", name, *file);
            return false;
        }
    }
    return true;
}

enum exit_status write_reports(struct arena *arena, output_array reports)
{
    const char *failed = write_files(arena, reports);
    return failed ? complain("cannot write %s: %s", failed, strerror(errno)) : EXIT_GOOD;
}

#include "compiler/eval/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *open_recorder(struct recording *recording, bool is_private, const char **problem)
{
    struct stat status;
    const char *path = recording->path, *cause = NULL;
    int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND, is_private ? 0600 : 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file || fstat(descriptor, &status) != 0)
        cause = strerror(errno);
    else if (!S_ISREG(status.st_mode))
        cause = "it is not a regular file";
    else if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        cause = "another run is recording to it";
    *problem = cause ? arena_format(recording->arena, "cannot record to %s: %s", path, cause)
                     : read_recording(recording, file);
    if (*problem && file)
        (void)fclose(file);
    return *problem ? NULL : file;
}

static bool write_all(int descriptor, struct pv_string bytes)
{
    while (bytes.length) {
        ssize_t written = write(descriptor, bytes.text, bytes.length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            bytes = (struct pv_string){bytes.text + written, bytes.length - (size_t)written};
    }
    return true;
}

bool mend_recording(FILE *file, const struct recording *recording)
{
    int descriptor = fileno(file);
    char last = '\n';
    if (recording->torn_line && ftruncate(descriptor, (off_t)recording->whole_bytes) != 0)
        return false;
    off_t size = lseek(descriptor, 0, SEEK_END);
    if (size < 0 || (size && pread(descriptor, &last, 1, size - 1) < 0))
        return false;
    return last == '\n' || write_all(descriptor, (struct pv_string){"\n", 1});
}

bool save_take(FILE *file, const struct take *take)
{
    struct arena scratch = {0};
    int descriptor = fileno(file);
    off_t size = lseek(descriptor, 0, SEEK_END);
    bool is_saved = size >= 0 && write_all(descriptor, line_of_take(&scratch, take)) && fsync(descriptor) == 0;
    int cause = errno;
    if (!is_saved && size >= 0 && ftruncate(descriptor, size) != 0)
        cause = errno;
    arena_free(&scratch);
    errno = cause;
    return is_saved;
}

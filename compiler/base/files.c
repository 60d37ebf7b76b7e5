#include "compiler/base/files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ = 1024 };

FILE *open_input(const char *path)
{
    return strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
}

void close_input(FILE *file)
{
    int cause = errno;
    if (file != stdin)
        (void)fclose(file);
    errno = cause;
}

const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool read_file(const char *path, size_t limit, struct buffer *text)
{
    FILE *file = open_input(path);
    if (!file)
        return false;
    for (size_t left = limit + 1, got = 1; left && got; left -= got) {
        size_t wanted = left < FIRST_READ + text->length ? left : FIRST_READ + text->length;
        got = fread(buffer_reserve(text, wanted), 1, wanted, file);
        text->length += got;
    }
    bool failed = ferror(file);
    close_input(file);
    return !failed;
}

size_t bom_length(const char *text, size_t length)
{
    return length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

const char *file_name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *folder_of(struct arena *arena, const char *path)
{
    return arena_copy(arena, path, (size_t)(file_name_of(path) - path));
}

/* A folder that cannot be made shows up when the file is opened. */
static void make_folders(struct arena *arena, const char *path)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/')) != NULL;)
        mkdir(arena_copy(arena, path, (size_t)(slash - path)), 0777);
}

static bool write_draft(const char *draft, const struct output *output)
{
    struct stat place;
    if (stat(output->path, &place) == 0 && !S_ISREG(place.st_mode)) {
        errno = S_ISDIR(place.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    FILE *file = fopen(draft, "wb");
    if (!file)
        return false;
    bool written = fwrite(output->text, 1, output->length, file) == output->length;
    return fclose(file) == 0 && written;
}

const char *write_files(struct arena *arena, output_array outputs)
{
    text_array drafts = {0};
    const char *failed = NULL;
    for (size_t i = 0; i < outputs.count && !failed; i++) {
        const struct output *output = &outputs.items[i];
        make_folders(arena, output->path);
        APPEND(arena, drafts, arena_format(arena, "%s.%ld.tmp", output->path, (long)getpid()));
        if (!write_draft(drafts.items[i], output))
            failed = output->path;
    }
    for (size_t i = 0; i < drafts.count; i++) {
        if (!failed && rename(drafts.items[i], outputs.items[i].path) != 0)
            failed = outputs.items[i].path;
        int cause = errno;
        if (failed)
            unlink(drafts.items[i]);
        errno = cause;
    }
    return failed;
}

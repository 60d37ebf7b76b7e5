#include "compiler/base/files.h"

#include <errno.h>
#include <stdlib.h>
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

static bool write_whole(const char *path, const struct output *output)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(output->text, 1, output->length, file) == output->length;
    return fclose(file) == 0 && written;
}

/* What a rename should replace: never a link, but the file that it leads to. NULL if there is none. */
static const char *place_of(struct arena *arena, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISLNK(status.st_mode))
        return path;
    char *target = realpath(path, NULL);
    const char *place = target ? arena_copy(arena, target, strlen(target)) : NULL;
    free(target);
    return place;
}

struct draft {
    const char *path, *place; /* both NULL if there is nothing to rename */
};

/* A device or a pipe cannot be replaced, so it is written as it is. */
static bool write_draft(struct arena *arena, const struct output *output, struct draft *draft)
{
    struct stat status;
    if (stat(output->path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_whole(output->path, output);
    make_folders(arena, output->path);
    if (!(draft->place = place_of(arena, output->path)))
        return false;
    draft->path = arena_format(arena, "%s.%ld.tmp", draft->place, (long)getpid());
    return write_whole(draft->path, output);
}

const char *write_files(struct arena *arena, output_array outputs)
{
    struct draft *drafts = NEW_ARRAY(arena, struct draft, outputs.count);
    const char *failed = NULL;
    for (size_t i = 0; i < outputs.count && !failed; i++)
        if (!write_draft(arena, &outputs.items[i], &drafts[i]))
            failed = outputs.items[i].path;
    for (size_t i = 0; i < outputs.count; i++) {
        if (!drafts[i].path)
            continue;
        if (!failed && rename(drafts[i].path, drafts[i].place) != 0)
            failed = outputs.items[i].path;
        int cause = errno;
        if (failed)
            unlink(drafts[i].path);
        errno = cause;
    }
    return failed;
}

#include "bench/base/files.h"

#include "bench/base/folder.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_CHUNK_BYTES = 1 << 16 };

static bool path_error(Error *error, const char *path, const char *action)
{
    return error_set(error, ERROR_INPUT, "%s: cannot %s: %s", path, action, strerror(errno));
}

static bool is_lfs_pointer(const char *text)
{
    static const char start[] = "version https://git-lfs";
    return text && strncmp(text, start, strlen(start)) == 0;
}

bool file_read(Arena *arena, const char *path, size_t limit_bytes, Bytes *bytes, Error *error)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return path_error(error, path, "read");

    struct stat status;
    size_t expected = fstat(fileno(stream), &status) == 0 ? (size_t)status.st_size : 0;
    *bytes = (Bytes){};
    while (expected <= limit_bytes && !feof(stream) && !ferror(stream)) {
        /* A pipe has no size, so its room doubles, but never far past the limit. */
        size_t room = MIN(expected + bytes->size, limit_bytes) + READ_CHUNK_BYTES;
        bytes->data = arena_resize(arena, bytes->data, room + 1, 1);
        bytes->size += fread(bytes->data + bytes->size, 1, room - bytes->size, stream);
        // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): fread returns no more than it was asked for
        bytes->data[bytes->size] = '\0';
        expected = bytes->size;
    }
    bool ok = !ferror(stream) || path_error(error, path, "read");
    fclose(stream);
    if (ok && expected > limit_bytes)
        return error_set(error, ERROR_INPUT, "%s: larger than the limit of %zu MiB", path, limit_bytes >> 20);
    if (ok && is_lfs_pointer(bytes->data))
        return error_set(error, ERROR_INPUT, "%s: a Git LFS pointer, not the file itself; run `git lfs pull`", path);
    return ok;
}

bool draft_open(DraftFile *draft, const char *path, Error *error)
{
    *draft = (DraftFile){};
    /* A link is never replaced: the file that it leads to is, and where there is none it is written through. */
    struct stat status;
    char target[PATH_MAX];
    bool follow = lstat(path, &status) == 0 && S_ISLNK(status.st_mode) && realpath(path, target);
    draft->path = arena_format(&draft->arena, "%s", follow ? target : path);
    if (lstat(draft->path, &status) != 0 || S_ISREG(status.st_mode))
        draft->draft_path = arena_format(&draft->arena, "%s.%d.draft", draft->path, getpid());

    if (folder_create(path_folder(&draft->arena, path), error)) {
        draft->stream = fopen(draft->draft_path ? draft->draft_path : path, "wbe");
        if (draft->stream)
            return true;
        path_error(error, path, "write");
    }
    draft_abandon(draft);
    return false;
}

bool draft_commit(DraftFile *draft, Error *error)
{
    bool ok = !ferror(draft->stream);
    ok = fclose(draft->stream) == 0 && ok;
    draft->stream = nullptr;
    ok = ok && (!draft->draft_path || rename(draft->draft_path, draft->path) == 0);
    if (!ok)
        path_error(error, draft->path, "write");
    draft_abandon(draft);
    return ok;
}

void draft_abandon(DraftFile *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    if (draft->draft_path)
        unlink(draft->draft_path);
    arena_free(&draft->arena);
    *draft = (DraftFile){};
}

bool file_write(const char *path, const void *data, size_t size, Error *error)
{
    DraftFile draft;
    if (!draft_open(&draft, path, error))
        return false;
    fwrite(data, 1, size, draft.stream);
    return draft_commit(&draft, error);
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

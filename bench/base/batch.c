#include "bench/base/batch.h"

#include "bench/base/folder.h"
#include "bench/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool batch_claim(Batch *batch, const char *folder, Error *error)
{
    if (!folder_create(folder, error))
        return false;
    /* A file system without locks still gets its files. */
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
        ARENA_APPEND(&batch->arena, batch->locks, batch->lock_count, lock);
    }
    interrupt_catch();
    return true;
}

/* Hidden, and short whatever the file's own name. Under a claim the names repeat, so leftovers do not pile up. */
static const char *path_beside(Batch *batch, const char *path, const char *ending)
{
    return arena_format(&batch->arena, "%s/.passbench-%d-%zu.%s", path_folder(&batch->arena, path),
                        batch->lock_count ? 0 : getpid(), batch->change_count, ending);
}

static void add_change(Batch *batch, const char *path, const char *new_path)
{
    Change change = {arena_format(&batch->arena, "%s", path), new_path, path_beside(batch, path, "old")};
    ARENA_APPEND(&batch->arena, batch->changes, batch->change_count, change);
}

static bool change_error(Error *error, const char *path, const char *action)
{
    return error_set(error, ERROR_INPUT, "%s: cannot %s: %s; no file was changed", path, action, strerror(errno));
}

const char *batch_stage(Batch *batch, const char *path, Error *error)
{
    if (!folder_create(path_folder(&batch->arena, path), error))
        return nullptr;
    const char *new_path = path_beside(batch, path, "new");
    add_change(batch, path, new_path);
    unlink(new_path);
    return new_path;
}

bool batch_write(Batch *batch, const char *path, Bytes contents, Error *error)
{
    const char *new_path = batch_stage(batch, path, error);
    if (!new_path)
        return false;
    FILE *stream = fopen(new_path, "wbxe");
    if (!stream)
        return change_error(error, path, "write");
    bool written = fwrite(contents.data, 1, contents.size, stream) == contents.size;
    return (fclose(stream) == 0 && written) || change_error(error, path, "write");
}

void batch_remove(Batch *batch, const char *path)
{
    add_change(batch, path, nullptr);
}

static bool apply(Change *change)
{
    struct stat status;
    bool exists = lstat(change->path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (!exists)
        change->old_path = nullptr;
    else if (rename(change->path, change->old_path) != 0)
        return false;

    if (!change->new_path || rename(change->new_path, change->path) == 0)
        return true;
    int cause = errno;
    if (exists)
        rename(change->old_path, change->path);
    errno = cause;
    return false;
}

static void undo(const Change *change)
{
    if (change->old_path)
        rename(change->old_path, change->path);
    else
        unlink(change->path);
}

/* Otherwise a power cut could keep the rename and lose the contents. Some file systems cannot, and say EINVAL. */
static bool reach_disk(const Change *change, Error *error)
{
    int file = open(change->new_path, O_RDONLY | O_CLOEXEC);
    bool ok = (file >= 0 && (fsync(file) == 0 || errno == EINVAL)) || change_error(error, change->path, "write");
    if (file >= 0)
        close(file);
    return ok;
}

bool batch_commit(Batch *batch, Error *error)
{
    for (size_t i = 0; i < batch->change_count; i++)
        if (batch->changes[i].new_path && !reach_disk(&batch->changes[i], error))
            return false;
    if (batch->lock_count && interrupt_requested())
        return error_set(error, ERROR_INPUT, "interrupted; no file was changed");
    for (size_t i = 0; i < batch->change_count; i++) {
        if (!apply(&batch->changes[i])) {
            change_error(error, batch->changes[i].path, batch->changes[i].new_path ? "write" : "remove");
            while (i)
                undo(&batch->changes[--i]);
            return false;
        }
    }
    for (size_t i = 0; i < batch->change_count; i++)
        if (batch->changes[i].old_path)
            unlink(batch->changes[i].old_path);
    return true;
}

void batch_end(Batch *batch)
{
    for (size_t i = 0; i < batch->change_count; i++) {
        if (batch->changes[i].new_path)
            unlink(batch->changes[i].new_path);
    }
    for (size_t i = 0; i < batch->lock_count; i++)
        close(batch->locks[i]);
    arena_free(&batch->arena);
    *batch = (Batch){};
}

#include "bench/adb/store.h"

#include "bench/wire/replies.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool push_bytes(const Adb *adb, Arena *arena, const StoredFile *file, const char *name, Error *error)
{
    const char *folder = getenv("TMPDIR");
    char *path = arena_format(arena, "%s/passbench-XXXXXX", folder && *folder ? folder : "/tmp");
    int fd = mkstemp(path);
    FILE *stream = fd < 0 ? nullptr : fdopen(fd, "wb");
    bool written = stream && fwrite(file->bytes, 1, file->size, stream) == file->size;
    written = stream && fclose(stream) == 0 && written;
    bool ok = written ? adb_push(adb, path, arena_format(arena, ADB_FOLDER "/%s", name), error)
                      : error_set(error, ERROR_DEVICE, "%s: cannot write: %s", path, strerror(errno));
    if (fd >= 0)
        unlink(path);
    return ok;
}

bool store_put(const Adb *adb, const StoredFile *file, Error *error)
{
    Arena arena = {};
    const char *name = arena_format(&arena, STORED_NAME_FORMAT, file->kind, file->checksum);
    /* A push that was cut short leaves a short file. Room is made before the push, for a disk that is nearly full. */
    const char *command =
        arena_format(&arena,
                     "cd " ADB_FOLDER " && name=%s && if [ \"$(stat -c %%s $name 2>/dev/null)\" = %zu ]; "
                     "then touch $name && echo present; "
                     "else rm -f $name $(ls -t %s-* 2>/dev/null | tail -n +%u); fi",
                     name, file->size, file->kind, file->kept);
    const char *answer = adb_shell(adb, &arena, "looking for files on the headset", command, error);
    bool ok = answer && (strcmp(answer, "present\n") == 0 || push_bytes(adb, &arena, file, name, error));
    arena_free(&arena);
    return ok;
}

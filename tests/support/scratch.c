#include "tests/support/scratch.h"

#include "bench/base/arena.h"
#include "bench/base/files.h"
#include "bench/base/folder.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Arena paths;
static char *folder;

static void remove_scratch(void)
{
    folder_remove(folder);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        folder = mkdtemp(arena_format(&paths, "/tmp/passbench-test-XXXXXX"));
        cr_assert_not_null(folder);
        atexit(remove_scratch);
    }
    return arena_format(&paths, "%s/%s", folder, name);
}

const char *scratch_file(const char *name, const char *text)
{
    Error error;
    const char *path = scratch_path(name);
    cr_assert(file_write(path, text, strlen(text), &error), "%s", error.message);
    return path;
}

const char *sample_path(const char *name)
{
    const char *path = arena_format(&paths, "../shared/data/%s", name);
    if (access(path, R_OK) != 0)
        cr_skip_test("%s is absent", path);
    return path;
}

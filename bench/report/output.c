#include "bench/report/output.h"

#include "bench/base/folder.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char RESULTS_FOLDER[] = "results";
static const char UNFINISHED[] = ".unfinished-XXXXXX";

static bool write_error(Error *error, const char *path, int cause)
{
    return error_set(error, ERROR_INPUT, "%s: cannot write results there: %s; choose another folder with --out", path,
                     strerror(cause));
}

const char *output_claim_folder(Arena *arena, const char *scene_name, Error *error)
{
    char *name = arena_format(arena, "%s", scene_name);
    for (char *at = name; *at; at++)
        if (isascii(*at) && !isalnum(*at))
            *at = '-';
    char stamp[32];
    time_t now = time(nullptr);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&now, &(struct tm){}));
    if (!folder_create(RESULTS_FOLDER, error))
        return nullptr;

    const char *stem = arena_format(arena, "%s/%.200s-%s", RESULTS_FOLDER, name, stamp);
    const char *path = stem;
    for (unsigned copy = 2; mkdir(path, 0777) != 0; copy++) {
        if (errno != EEXIST) {
            write_error(error, path, errno);
            return nullptr;
        }
        path = arena_format(arena, "%s-%u", stem, copy);
    }
    return path;
}

/* Holds the room until the first file is written, so that nothing else takes it during the run. The file has no
 * name, so a run that is killed leaves nothing behind. */
static bool reserve_room(Output *output, size_t bytes, Error *error)
{
    char *path = arena_format(&output->arena, "%s/%s", output->path, UNFINISHED);
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return write_error(error, output->path, errno);
    unlink(path);
    output->reserve = fdopen(file, "w");
    int cause = posix_fallocate(file, 0, (off_t)bytes);
    return !cause || write_error(error, output->path, cause);
}

static void release_room(Output *output)
{
    if (output->reserve)
        fclose(output->reserve);
    output->reserve = nullptr;
}

bool output_open(Output *output, const char *path, size_t expected_bytes, Error *error)
{
    *output = (Output){.path = path};
    for (const char *folder = path; access(folder, F_OK) != 0 && errno == ENOENT && strcmp(folder, ".") != 0;
         folder = path_folder(&output->arena, folder))
        output->first_made = folder;
    return folder_create(path, error) && reserve_room(output, expected_bytes, error);
}

bool output_draft(Output *output, const char *name, DraftFile *draft, Error *error)
{
    release_room(output);
    const char *staged = batch_stage(&output->batch, folder_join(&output->arena, output->path, name), error);
    return staged && draft_open(draft, staged, error);
}

bool output_commit(Output *output, Error *error)
{
    return batch_commit(&output->batch, error);
}

void output_close(Output *output)
{
    release_room(output);
    batch_end(&output->batch);
    const char *folder = output->path;
    while (output->first_made && rmdir(folder) == 0 && strcmp(folder, output->first_made) != 0)
        folder = path_folder(&output->arena, folder);
    arena_free(&output->arena);
    *output = (Output){};
}

#include "bench/adb/adb.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define END_MARKER "[end of passbench's command]"

enum { STATUS_DISCONNECTED = 255 }; /* from a newer adb; an older one gives 0 */

static const double slowest_link_bytes_per_s = 500e3;
static const double state_patience_s = 5;

char *adb_quote(Arena *arena, const char *text)
{
    char *quoted = arena_allocate(arena, 4 * strlen(text) + 3, 1);
    char *end = stpcpy(quoted, "'");
    for (; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, text, 1);
    *end = '\'';
    return quoted;
}

static bool start(const Adb *adb, const char *const *arguments, Process *process, Error *error)
{
    Arena arena = {};
    const char **argv = nullptr;
    size_t count = 0;
    ARENA_APPEND(&arena, argv, count, "adb");
    if (adb->serial) {
        ARENA_APPEND(&arena, argv, count, "-s");
        ARENA_APPEND(&arena, argv, count, adb->serial);
    }
    do
        ARENA_APPEND(&arena, argv, count, *arguments);
    while (*arguments++);

    int failure = process_start(process, argv, adb->patience_s) ? 0 : errno;
    arena_free(&arena);
    if (failure == ENOENT)
        return error_set(error, ERROR_DEVICE,
                         "adb is not on PATH; install it with `sudo apt install adb`, or Android's platform tools");
    return !failure || error_set(error, ERROR_DEVICE, "cannot start adb: %s", strerror(failure));
}

static bool is_connected(const Adb *adb)
{
    Arena arena = {};
    Process process;
    Error ignored;
    Adb asker = {adb->serial, state_patience_s};
    bool connected = start(&asker, (const char *[]){"get-state", nullptr}, &process, &ignored) &&
                     strcmp(process_finish(&process, &arena).output, "device\n") == 0;
    arena_free(&arena);
    return connected;
}

static bool mentions(const ProcessEnd *end, const char *text)
{
    return strstr(end->complaints, text) || strstr(end->output, text);
}

bool adb_explain(const Adb *adb, const char *doing, const ProcessEnd *end, Error *error)
{
    if (end->interrupted)
        return error_set(error, ERROR_DEVICE, "interrupted while %s", doing);
    if (mentions(end, "No space left on device") || mentions(end, "INSUFFICIENT_STORAGE"))
        return error_set(error, ERROR_DEVICE, "the disk filled up while %s; free some space on it", doing);
    if (adb->serial && (end->status == 0 || end->status == STATUS_DISCONNECTED || !is_connected(adb)))
        return error_set(error, ERROR_DEVICE, "the connection was lost while %s; check the cable or the Wi-Fi", doing);
    if (end->timed_out)
        return error_set(error, ERROR_DEVICE,
                         "it hung while %s: no answer for %g s; if it is only slow, raise --adb-timeout", doing,
                         adb->patience_s);

    /* adb reports some failures on its standard output. */
    const char *said = end->complaints[0] ? end->complaints : end->output;
    int length = (int)strnlen(said, sizeof error->message);
    while (length && said[length - 1] == '\n')
        length--;
    return error_set(error, ERROR_DEVICE, "failed with status %d while %s%s%.*s", end->status, doing,
                     length ? ": " : "", length, said);
}

char *adb_run(const Adb *adb, Arena *arena, const char *doing, const char *const *arguments, Error *error)
{
    Process process;
    if (!start(adb, arguments, &process, error))
        return nullptr;
    ProcessEnd end = process_finish(&process, arena);
    return end.status == 0 || adb_explain(adb, doing, &end, error) ? end.output : nullptr;
}

bool adb_shell_start(const Adb *adb, const char *command, Process *process, Error *error)
{
    return start(adb, (const char *[]){"shell", "-T", command, nullptr}, process, error);
}

char *adb_shell(const Adb *adb, Arena *arena, const char *doing, const char *command, Error *error)
{
    Process process;
    const char *marked = arena_format(arena, "(\n%s\n) && echo %s", command, adb_quote(arena, END_MARKER));
    if (!adb_shell_start(adb, marked, &process, error))
        return nullptr;
    ProcessEnd end = process_finish(&process, arena);
    size_t size = strlen(end.output);
    size_t marker_size = strlen(END_MARKER "\n");
    if (size < marker_size || strcmp(end.output + size - marker_size, END_MARKER "\n") != 0) {
        adb_explain(adb, doing, &end, error);
        return nullptr;
    }
    end.output[size - marker_size] = '\0';
    return end.output;
}

/* adb is silent until a transfer is over, so a large file is given longer. */
static Adb with_time_to_send(const Adb *adb, const char *local_path)
{
    Adb patient = *adb;
    struct stat status;
    if (stat(local_path, &status) == 0)
        patient.patience_s += (double)(long)((double)status.st_size / slowest_link_bytes_per_s);
    return patient;
}

/* So that adb cannot take it for an option. */
static const char *as_operand(Arena *arena, const char *local_path)
{
    return local_path[0] == '-' ? arena_format(arena, "./%s", local_path) : local_path;
}

bool adb_push(const Adb *adb, const char *local_path, const char *remote_path, Error *error)
{
    Arena arena = {};
    Adb patient = with_time_to_send(adb, local_path);
    bool ok = adb_run(&patient, &arena, arena_format(&arena, "pushing %s to the headset", remote_path),
                      (const char *[]){"push", as_operand(&arena, local_path), remote_path, nullptr}, error);
    arena_free(&arena);
    return ok;
}

bool adb_install(const Adb *adb, const char *apk_path, Error *error)
{
    Arena arena = {};
    Adb patient = with_time_to_send(adb, apk_path);
    const char *doing = arena_format(&arena, "installing %s on the headset", apk_path);
    Process process;
    bool ok =
        start(&patient, (const char *[]){"install", "--no-streaming", "-r", as_operand(&arena, apk_path), nullptr},
              &process, error);
    if (ok) {
        /* The package manager's verdict and adb's progress may each be on either stream, and an older adb exits 0
         * whatever the verdict. */
        ProcessEnd end = process_finish(&process, &arena);
        char *said = arena_format(&arena, "%s%s", end.output, end.complaints);
        char *refusal = strstr(said, "Failure [");
        ok = end.status == 0 && !refusal && strstr(said, "Success");
        end.complaints = refusal ? refusal : said;
        if (refusal || end.status == 0)
            end.status = 1;
        ok = ok || adb_explain(&patient, doing, &end, error);
    }
    arena_free(&arena);
    return ok;
}

#include "bench/adb/app_link.h"

#include "bench/adb/tick.h"
#include "bench/base/clock.h"
#include "bench/base/folder.h"
#include "bench/base/interrupt.h"
#include "bench/wire/greeting.h"
#include "bench/xr/app.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const double GOODBYE_PATIENCE_S = 5;

static bool wait_until_ready(AppLink *link, short events)
{
    for (double waited_s = 0; !link->timed_out;) {
        if (link->waits_for_user && interrupt_requested()) {
            link->waits_for_user = false;
            record_write(&link->requests, RECORD_STOP, nullptr, 0);
        }
        if (tick_until_ready(link->fd, events, &waited_s))
            return true;
        if (link->waits_for_user)
            waited_s = 0;
        link->timed_out = waited_s >= link->adb->patience_s;
    }
    return false;
}

static ssize_t read_reply(void *context, char *bytes, size_t size)
{
    AppLink *link = context;
    return wait_until_ready(link, POLLIN) ? read(link->fd, bytes, size) : -1;
}

static ssize_t write_request(void *context, const char *bytes, size_t size)
{
    AppLink *link = context;
    size_t done = 0;
    while (done < size && wait_until_ready(link, POLLOUT)) {
        ssize_t sent = send(link->fd, bytes + done, size - done, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0)
            break;
        done += (size_t)sent;
    }
    return (ssize_t)done;
}

/* A build that was signed with another key must go first. The app keeps no data. */
static bool install(const Adb *adb, Arena *arena, const char *apk_path, Error *error)
{
    return adb_install(adb, apk_path, error) ||
           (strstr(error->message, "INSTALL_FAILED_UPDATE_INCOMPATIBLE") &&
            adb_shell(adb, arena, "removing the earlier app", "pm uninstall " APP_PACKAGE, error) &&
            adb_install(adb, apk_path, error));
}

static bool start(AppLink *link, Arena *arena, Error *error)
{
    link->started = true;
    const char *said = adb_shell(link->adb, arena, "starting the app",
                                 "am start -S -n " APP_PACKAGE "/android.app.NativeActivity 2>&1", error);
    const char *complaint = said ? strstr(said, "Error") : nullptr;
    return said && (!complaint || error_set(error, ERROR_DEVICE, "the app did not start: %.*s",
                                            (int)strcspn(complaint, "\n"), complaint));
}

static const char *forward_name(const AppLink *link, Arena *arena)
{
    return arena_format(arena, "localfilesystem:%s/link", link->folder);
}

/* To a socket in a private folder: any user of this machine could reach a TCP port. */
static bool forward(AppLink *link, Arena *arena, Error *error)
{
    char folder[] = "/tmp/passbench-XXXXXX";
    if (!mkdtemp(folder))
        return error_set(error, ERROR_DEVICE, "cannot make a folder in /tmp: %s", strerror(errno));
    memcpy(link->folder, folder, sizeof folder);
    const char *const app_end = "localabstract:" APP_SOCKET;
    return adb_run(link->adb, arena, "opening a link to the app",
                   (const char *[]){"forward", forward_name(link, arena), app_end, nullptr}, error) != nullptr;
}

/* adb takes any connection, and drops it if the app does not listen yet. The app speaks first. */
static bool reach_app(AppLink *link, Error *error)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/link", link->folder);
    double deadline_s = wall_seconds() + link->adb->patience_s;
    while (wall_seconds() < deadline_s && !interrupt_requested()) {
        link->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (link->fd >= 0 && connect(link->fd, (struct sockaddr *)&address, sizeof address) == 0 &&
            wait_until_ready(link, POLLIN) && recv(link->fd, &(char){}, 1, MSG_PEEK) == 1)
            return true;
        close(link->fd);
        link->fd = -1;
        poll(nullptr, 0, TICK_MS);
    }
    if (interrupt_requested())
        return error_set(error, ERROR_DEVICE, "interrupted while starting the app");
    return error_set(error, ERROR_DEVICE,
                     "the app did not answer within %g s; look in the headset for a dialog, such as one that wants "
                     "the controllers, and see `adb logcat -d -s passbench`",
                     link->adb->patience_s);
}

static bool open_streams(AppLink *link, Error *error)
{
    link->requests.file = fopencookie(link, "w", (cookie_io_functions_t){.write = write_request});
    link->replies.file = fopencookie(link, "r", (cookie_io_functions_t){.read = read_reply});
    if (!link->requests.file || !link->replies.file)
        return error_set(error, ERROR_DEVICE, "cannot use the link: %s", strerror(errno));
    setvbuf(link->requests.file, nullptr, _IONBF, 0);
    return greeting_check(link->replies.file, error) || error_prefix(error, "the APK needs `make apk` again: ");
}

bool app_link_open(AppLink *link, const Adb *adb, const char *apk_path, Error *error)
{
    *link = (AppLink){.adb = adb, .fd = -1};
    Arena arena = {};
    bool ok = install(adb, &arena, apk_path, error) && start(link, &arena, error) && forward(link, &arena, error) &&
              reach_app(link, error) && open_streams(link, error);
    arena_free(&arena);
    return ok;
}

bool app_link_explain(const AppLink *link, const char *doing, Error *error)
{
    if (link->timed_out)
        return error_set(error, ERROR_DEVICE,
                         "the app hung while %s: no answer for %g s; if it is only slow, raise --adb-timeout", doing,
                         link->adb->patience_s);
    if (feof(link->replies.file) || ferror(link->replies.file))
        return error_set(error, ERROR_DEVICE,
                         "the app was closed or the connection was lost while %s; check the cable or the Wi-Fi, and "
                         "see `adb logcat -d` for a crash",
                         doing);
    return false;
}

void app_link_close(AppLink *link)
{
    if (!link->adb)
        return;
    Adb tidier = {link->adb->serial, GOODBYE_PATIENCE_S};
    link->adb = &tidier;
    link->waits_for_user = false;
    /* The app ends its session when the host hangs up, and then hangs up itself. */
    if (link->replies.file && shutdown(link->fd, SHUT_WR) == 0)
        while (fgetc(link->replies.file) != EOF)
            continue;
    if (link->replies.file)
        fclose(link->replies.file);
    if (link->requests.file)
        fclose(link->requests.file);
    close(link->fd);

    Arena arena = {};
    Error ignored;
    if (link->started)
        adb_shell(&tidier, &arena, "stopping the app", "am force-stop " APP_PACKAGE, &ignored);
    if (link->folder[0]) {
        adb_run(&tidier, &arena, "closing the link",
                (const char *[]){"forward", "--remove", forward_name(link, &arena), nullptr}, &ignored);
        folder_remove(link->folder);
    }
    arena_free(&arena);
    *link = (AppLink){};
}

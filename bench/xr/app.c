#include "bench/xr/app.h"

#include "bench/wire/greeting.h"
#include "bench/wire/job_file.h"
#include "bench/wire/outbox.h"
#include "bench/wire/replies.h"
#include "bench/xr/play.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { TICK_MS = 100, HOST_PATIENCE_TICKS = 300, ANDROID_SHELL_UID = 2000 };

static const size_t ARRAY_LIMIT_BYTES = (size_t)1 << 31;

typedef struct {
    const atomic_bool *closing;
    RecordStream requests; /* unbuffered, so that poll sees all that has not been read */
    Outbox *outbox;
    Session session;
    const Job *job;
} App;

static bool is_readable(int fd, int wait_ms)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, wait_ms) > 0;
}

/* Any app on the headset can reach the socket, and only adb may drive this one. */
static int accept_adb(int listener)
{
    struct ucred peer;
    int link = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (getsockopt(link, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
        (peer.uid == ANDROID_SHELL_UID || peer.uid == 0))
        return link;
    close(link);
    return -1;
}

static int wait_for_host(const atomic_bool *closing, Error *error)
{
    struct sockaddr_un address = {AF_UNIX, "\0" APP_SOCKET};
    socklen_t length = offsetof(struct sockaddr_un, sun_path) + sizeof APP_SOCKET;
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool listens =
        listener >= 0 && bind(listener, (struct sockaddr *)&address, length) == 0 && listen(listener, 1) == 0;
    if (listens)
        error_set(error, ERROR_DEVICE, "no host came; this app is started by `passbench vr SCENE --adb`");
    else
        error_set(error, ERROR_DEVICE, "cannot listen for the host: %s", strerror(errno));
    int link = -1;
    for (int tick = 0; listens && link < 0 && tick < HOST_PATIENCE_TICKS && !atomic_load(closing); tick++)
        if (is_readable(listener, TICK_MS))
            link = accept_adb(listener);
    close(listener);
    return link;
}

/* While a job runs, all that a host does is ask it to stop or hang up. */
static bool wants_to_stop(void *context)
{
    const App *app = context;
    return atomic_load(app->closing) || is_readable(fileno(app->requests.file), 0);
}

/* False when there will be none. */
static bool wait_for_job(App *app, Arena *arena)
{
    Record record = {};
    while (record.kind != RECORD_RUN && !atomic_load(app->closing))
        if (is_readable(fileno(app->requests.file), TICK_MS) &&
            !record_read(&app->requests, arena, 0, &record, &(Error){}))
            return false;
    return record.kind == RECORD_RUN;
}

static bool send_sample(void *context, const Sample *sample, const uint8_t *rgb)
{
    App *app = context;
    return replies_send_sample(app->outbox, app->job, sample, rgb) && !wants_to_stop(app);
}

static bool measure(App *app, Error *error)
{
    if (!xr_measure(&app->session, app->job, &(SampleSink){send_sample, app}, error))
        return false;
    SessionFacts facts = session_facts(&app->session);
    outbox_send(app->outbox, RECORD_END, &(GpuClock){}, sizeof(GpuClock));
    outbox_send(app->outbox, RECORD_DATA, &facts, sizeof facts);
    return true;
}

static bool send_input(void *context, const Input *input, Error *error)
{
    const App *app = context;
    return outbox_send(app->outbox, RECORD_INPUT, input, sizeof *input) ||
           error_set(error, ERROR_DEVICE, "the host has gone");
}

static void send_news(void *context, const char *news)
{
    const App *app = context;
    outbox_send(app->outbox, RECORD_NEWS, news, strlen(news));
}

static bool play(App *app, const LiveSettings *settings, Arena *arena, Error *error)
{
    LiveSummary summary;
    LiveHost host = {send_input, send_news, wants_to_stop, app};
    bool ok = xr_play(&app->session, &app->job->world, settings, host, arena, &summary, error);
    outbox_send(app->outbox, RECORD_DATA, &summary.totals, sizeof summary.totals);
    outbox_send(app->outbox, RECORD_DATA, summary.rows, summary.row_count * sizeof *summary.rows);
    if (ok)
        outbox_send(app->outbox, RECORD_END, nullptr, 0);
    return ok;
}

static bool serve(App *app, Platform platform, Error *error)
{
    AppRequest request;
    if (!record_read_into(&app->requests, RECORD_DATA, &request, sizeof request, error) ||
        !session_open(&app->session, platform, request.settings.hz, error))
        return false;
    outbox_send(app->outbox, RECORD_DEVICE, &app->session.runtime.device.info, sizeof(DeviceInfo));

    Arena arena = {};
    Job job;
    app->job = &job;
    bool ok = true;
    for (bool more = true; more && wait_for_job(app, &arena); arena_free(&arena)) {
        ok = job_read(&app->requests, &app->requests, ARRAY_LIMIT_BYTES, &arena, &job, error) &&
             (request.mode == APP_PLAY ? play(app, &request.settings, &arena, error) : measure(app, error));
        more = ok && request.mode == APP_MEASURE;
    }
    app->job = nullptr;
    arena_free(&arena);
    return ok;
}

bool app_serve(Platform platform, const atomic_bool *closing, Error *error)
{
    int link = wait_for_host(closing, error);
    if (link < 0)
        return false;
    signal(SIGPIPE, SIG_IGN);
    App app = {.closing = closing, .requests.file = fdopen(link, "rb")};
    int reply_link = dup(link);
    FILE *replies = reply_link >= 0 ? fdopen(reply_link, "wb") : nullptr;
    bool ok =
        (app.requests.file && replies) || error_set(error, ERROR_DEVICE, "cannot use the link: %s", strerror(errno));
    if (ok) {
        setvbuf(app.requests.file, nullptr, _IONBF, 0);
        greeting_write(replies);
        fflush(replies);
        app.outbox = outbox_open(replies, error);
        ok = app.outbox && serve(&app, platform, error);
    }
    if (app.outbox && !ok)
        outbox_send(app.outbox, RECORD_ERROR, error, sizeof *error);
    ok = session_close(&app.session, ok ? error : &(Error){}) && ok;
    if (app.outbox)
        outbox_close(app.outbox);
    if (replies)
        fclose(replies);
    if (app.requests.file)
        fclose(app.requests.file);
    return ok;
}

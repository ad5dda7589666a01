#include "bench/adb/remote_app.h"

#include "bench/wire/job_file.h"
#include "bench/wire/replies.h"

#include <string.h>

enum { REPLY_LIMIT_BYTES = 1 << 20 };

bool remote_app_start(AppLink *link, const Adb *adb, const char *apk_path, const AppRequest *request,
                      DeviceInfo *device, Error *error)
{
    if (!app_link_open(link, adb, apk_path, error))
        return false;
    record_write(&link->requests, RECORD_DATA, request, sizeof *request);
    return replies_read_device(&link->replies, device, error) || app_link_explain(link, "opening its session", error);
}

static void send_job(AppLink *link, const Job *job)
{
    record_write(&link->requests, RECORD_RUN, nullptr, 0);
    job_write_geometry(&link->requests, job);
    job_write_plan(&link->requests, job);
}

bool remote_app_measure(AppLink *link, const Job *job, const SampleSink *sink, SessionFacts *facts, Error *error)
{
    send_job(link, job);
    if (!replies_read_samples(&link->replies, &link->requests, job, sink, &(GpuClock){}, error) ||
        !record_read_into(&link->replies, RECORD_DATA, facts, sizeof *facts, error))
        return app_link_explain(link, "drawing", error);
    wire_make_printable(facts->runtime, sizeof facts->runtime);
    wire_make_printable(facts->headset, sizeof facts->headset);
    return true;
}

static bool take_input(const Record *record, LiveHost host, Error *error)
{
    const Input *input = record->payload;
    if (!record_expect(record, RECORD_INPUT, sizeof *input, error))
        return false;
    if (!wire_bool_is_valid(&input->head_tracked) || !wire_bool_is_valid(&input->hands[HAND_LEFT].tracked) ||
        !wire_bool_is_valid(&input->hands[HAND_RIGHT].tracked) || !isfinite(input->time_s))
        return record_damaged(error, "an input holds a value that cannot be");
    return !host.record || host.record(host.context, input, error);
}

static void take_news(const Record *record, LiveHost host, Arena *arena)
{
    char *news = arena_format(arena, "%.*s", (int)record->size, (const char *)record->payload);
    wire_make_printable(news, strlen(news) + 1);
    host.say(host.context, news);
}

static bool row_is_valid(const TallyRow *row)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (row->techniques.of[feature] >= technique_count(feature))
            return false;
    return (uint32_t)row->use < TELESCOPE_USE_COUNT;
}

static bool take_summary(AppLink *link, const Record *totals, Arena *arena, LiveSummary *summary, Error *error)
{
    Record rows;
    if (!record_expect(totals, RECORD_DATA, sizeof summary->totals, error) ||
        !record_read(&link->replies, arena, REPLY_LIMIT_BYTES, &rows, error) ||
        !record_expect(&rows, RECORD_DATA, rows.size - rows.size % sizeof(TallyRow), error))
        return false;
    LiveSummary sent = {.rows = rows.payload, .row_count = rows.size / sizeof(TallyRow)};
    memcpy(&sent.totals, totals->payload, sizeof sent.totals);
    wire_make_printable(sent.totals.device.name, sizeof sent.totals.device.name);
    bool ok = wire_bool_is_valid(&sent.totals.device.software);
    for (size_t i = 0; i < sent.row_count; i++)
        ok = ok && row_is_valid(&sent.rows[i]);
    if (!ok)
        return record_damaged(error, "the summary holds a value that cannot be");
    *summary = sent;
    return record_read_into(&link->replies, RECORD_END, nullptr, 0, error);
}

bool remote_app_play(AppLink *link, const World *world, LiveHost host, Arena *arena, LiveSummary *summary, Error *error)
{
    /* The runtime chooses the display. */
    send_job(link, &(Job){.world = *world, .display = {1, 1, EYE_COUNT, 1}});
    link->waits_for_user = true;
    bool ok = true;
    for (bool more = true; ok && more;) {
        Arena scratch = {};
        Record record;
        ok = record_read(&link->replies, &scratch, REPLY_LIMIT_BYTES, &record, error);
        more = ok && (record.kind == RECORD_NEWS || record.kind == RECORD_INPUT);
        if (ok && record.kind == RECORD_NEWS)
            take_news(&record, host, &scratch);
        else if (ok)
            ok = more ? take_input(&record, host, error) : take_summary(link, &record, arena, summary, error);
        arena_free(&scratch);
    }
    return ok || app_link_explain(link, "playing", error);
}

/* Whatever imports must be sound, replay to finite poses, and read back the same from passbench's own format. */
#include "bench/rig/replay.h"
#include "bench/trace/summary.h"
#include "bench/trace/writer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", what);
    abort();
}

static void check_replay(const Trace *trace)
{
    RigInfo rig = RIG_INFO_DEFAULT;
    rig.has_telescope = true;
    Headset headset = {.view_count = 2, .ipd_m = 0.064f, .hz = 72};
    Replay replay = {trace, &headset, &rig, &(Staging){.has_start = true}};
    FrameState state;
    replay_frames(&replay, &(uint32_t){10}, 1, &state);
    require(isfinite(glms_vec3_norm(pose_point(state.telescope.eyepiece, state.telescope.aim))),
            "the telescope is not finite");
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        require(fabsf(glms_quat_norm(state.anchors[anchor].orientation) - 1) < 0.02f, "an anchor is not rigid");
}

static void check_round_trip(Arena *arena, const Trace *trace)
{
    const char *path = arena_format(arena, "%s/passbench-fuzz-%d.csv", P_tmpdir, getpid());
    Trace again;
    Error error;
    bool ok = trace_write(path, trace, &error) && trace_read(arena, path, &again, &error);
    unlink(path);
    require(ok, error.message);
    require(again.row_count == trace->row_count, "rows were lost");
    for (size_t i = 0; i < trace->row_count; i++)
        require(again.rows[i].time_s == trace->rows[i].time_s &&
                    glms_vec3_distance(again.rows[i].head.position, trace->rows[i].head.position) < 1e-12f,
                "a row changed");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {};
    char *text = ARENA_NEW(&arena, char, size + 1);
    if (size > 0)
        memcpy(text, data, size);
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    const char *const columns[] = {nullptr, "t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw"};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        ImportOptions options = {.axes = &KNOWN_AXES[size % AXES_COUNT], .columns = columns[i]};
        Trace trace;
        ImportReport report;
        Error error = {};
        if (!trace_parse(&arena, "f", (Span){text, size}, &options, &trace, &report, &error)) {
            require(error.kind == ERROR_INPUT && error.message[1] == ':', "a refusal has no message");
            continue;
        }
        trace_print_reading(nowhere, &report);
        trace_print_summary(nowhere, &trace);
        check_replay(&trace);
        check_round_trip(&arena, &trace);
    }
    arena_free(&arena);
    return 0;
}

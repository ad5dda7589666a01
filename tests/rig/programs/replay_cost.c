/* replay_cost TRACE: replays it to its end with the spyglass at the eye, and prints the time and the added memory. */
#include "bench/base/clock.h"
#include "bench/rig/replay.h"
#include "tests/rig/user.h"

#include <stdio.h>
#include <sys/resource.h>

static long peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int argc, char **argv)
{
    Arena arena = {};
    Trace trace;
    Error error = {.message = "usage: replay_cost TRACE"};
    if (argc != 2 || !trace_read(&arena, argv[1], &trace, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    /* Forgets the peak of reading the file. */
    FILE *counters = fopen("/proc/self/clear_refs", "w");
    if (!counters || fputs("5", counters) < 0 || fclose(counters) != 0)
        perror("clear_refs");
    long before_kib = peak_kib();

    RigInfo rig = spyglass_info();
    Staging staging = {.script = SCRIPT_DEFAULT};
    staging.script.steps = &(ScriptStep){ACTION_SCAN, 0};
    staging.script.step_count = 1;
    Replay replay = {&trace, &TEST_HEADSET, &rig, &staging};
    uint32_t last = replay_frame_count(&replay) - 1;
    FrameState state;
    double started_s = clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    replay_frames(&replay, &last, 1, &state);
    double taken_s = clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - started_s;
    printf("trace: %.0f s replay in %.2f s, %.0f times real time, and add %ld KiB to the %ld MiB that hold the trace\n",
           state.time_s, taken_s, state.time_s / taken_s, peak_kib() - before_kib, before_kib >> 10);
    arena_free(&arena);
    return telescope_use(&state) != TELESCOPE_AT_EYE;
}

#include "bench/trace/writer.h"
#include "tests/rig/checks.h"
#include "tests/support/scratch.h"

#include <string.h>

Test(writer, a_recording_is_readable_to_within_a_second_while_it_is_still_open)
{
    const char *path = scratch_path("new folder/live.csv");
    TraceWriter writer;
    Error error;
    cr_assert(trace_writer_open(&writer, path, POSE_IDENTITY, &error));
    Random random = {1};
    for (int frame = 0; frame < 40; frame++) {
        Input input = {.time_s = 50 + frame * 0.1, .head = random_pose(&random, 2), .head_tracked = true};
        cr_assert(trace_writer_add(&writer, &input, &error));
        Arena arena = {};
        Trace trace;
        cr_assert(trace_read(&arena, path, &trace, &error), "%s", error.message);
        cr_assert(trace.in_scene && trace_length_s(&trace) > frame * 0.1 - 1);
        arena_free(&arena);
    }
    cr_assert(trace_writer_close(&writer, &error));
}

Test(writer, a_session_with_no_frames_leaves_an_earlier_recording)
{
    const char *path = scratch_file("live.csv", "earlier");
    TraceWriter writer;
    Error error;
    Arena arena = {};
    Bytes bytes;
    cr_assert(trace_writer_open(&writer, path, POSE_IDENTITY, &error) && trace_writer_close(&writer, &error));
    cr_assert(file_read(&arena, path, 100, &bytes, &error));
    cr_assert_str_eq(bytes.data, "earlier");
    arena_free(&arena);
}

Test(writer, a_full_disk_is_reported)
{
    TraceWriter writer;
    Error error;
    cr_assert(trace_writer_open(&writer, "/dev/full", POSE_IDENTITY, &error));
    cr_assert(!trace_writer_add(&writer, &(Input){.head = POSE_IDENTITY, .head_tracked = true}, &error));
    cr_assert(strstr(error.message, "No space left"), "%s", error.message);
    cr_assert(!trace_writer_close(&writer, &error));
}

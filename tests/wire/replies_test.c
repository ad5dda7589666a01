#include "bench/base/build_id.h"
#include "bench/wire/greeting.h"
#include "tests/wire/example.h"
#include "tests/wire/tape.h"

#include <math.h>

static Arena arena;
static Tape tape, requests;
static Error error;
static GpuClock gpu_clock;

static struct {
    size_t count, wanted;
    Sample samples[EXAMPLE_STEPS];
    int last_bytes[EXAMPLE_STEPS]; /* of the pictures; -1 for none */
} taken;

static void set_up(void)
{
    tape_start(&tape);
    tape_start(&requests);
    taken.wanted = SIZE_MAX;
}

static void tear_down(void)
{
    tape_free(&tape);
    tape_free(&requests);
    arena_free(&arena);
}

TestSuite(replies, .init = set_up, .fini = tear_down);

static bool take(void *, const Sample *sample, const uint8_t *rgb)
{
    taken.samples[taken.count] = *sample;
    taken.last_bytes[taken.count] = rgb ? rgb[EXAMPLE_PICTURE_BYTES - 1] : -1;
    return ++taken.count < taken.wanted;
}

static bool read_samples(size_t size)
{
    Job job = example_job(&arena);
    RecordStream stream = tape_play(&tape, size);
    taken.count = 0;
    bool ok = replies_read_samples(&stream, &requests.stream, &job, &(SampleSink){take, nullptr}, &gpu_clock, &error);
    fclose(stream.file);
    return ok;
}

static void assert_refused(const char *message)
{
    cr_assert_not(read_samples(tape_stop(&tape)));
    cr_assert_eq(error.kind, ERROR_DEVICE);
    assert_says(error, message);
}

Test(replies, samples_and_pictures_reach_the_sink)
{
    example_write_samples(&tape.stream);
    cr_assert(read_samples(tape_stop(&tape)), "%s", error.message);
    cr_assert(taken.count == 3 && taken.samples[1].step == 3 && taken.samples[2].gpu_ms == 6);
    cr_assert_arr_eq(taken.last_bytes, ((int[]){-1, 200, -1}), 3 * sizeof(int));
    cr_assert_eq(gpu_clock.highest_hz, 545000000);
    cr_assert_eq(tape_stop(&requests), 0);
}

Test(replies, a_sink_that_has_had_enough_gets_no_more_and_the_runner_is_told_once)
{
    taken.wanted = 1;
    example_write_samples(&tape.stream);
    cr_assert(read_samples(tape_stop(&tape)), "%s", error.message);
    cr_assert_eq(taken.count, 1);
    cr_assert_eq(tape_stop(&requests), sizeof(RecordHeader));
    cr_assert_eq(((RecordHeader *)requests.bytes)->kind, RECORD_STOP);
}

Test(replies, nothing_counts_without_the_end_marker_even_after_a_stop)
{
    example_write_samples(&tape.stream);
    for (taken.wanted = 1; taken.wanted <= 4; taken.wanted += 3)
        for (size_t size = tape_stop(&tape); size-- > 1;)
            cr_assert_not(read_samples(size), "cut at %zu", size);
}

Test(replies, a_changed_time_is_refused)
{
    example_write_samples(&tape.stream);
    tape_stop(&tape);
    tape.bytes[sizeof(RecordHeader) + offsetof(Sample, gpu_ms)] ^= 1;
    assert_refused("checksum");
    cr_assert_eq(taken.count, 0);
}

Test(replies, an_early_end_is_refused)
{
    example_write_sample(&tape.stream, 1);
    example_write_end(&tape.stream);
    assert_refused("before step 3");
}

Test(replies, a_skipped_step_is_refused)
{
    example_write_sample(&tape.stream, 3);
    assert_refused("out of place");
}

Test(replies, a_step_past_the_last_is_refused)
{
    example_write_sample(&tape.stream, 1);
    example_write_sample(&tape.stream, 3);
    example_write_picture(&tape.stream);
    example_write_sample(&tape.stream, 4);
    example_write_sample(&tape.stream, EXAMPLE_STEPS);
    assert_refused("out of place");
}

Test(replies, a_short_picture_is_refused)
{
    example_write_sample(&tape.stream, 1);
    example_write_sample(&tape.stream, 3);
    record_write(&tape.stream, RECORD_PICTURE, "rgb", 3);
    assert_refused("3 bytes");
}

Test(replies, a_time_that_is_no_number_is_refused)
{
    record_write(&tape.stream, RECORD_SAMPLE, &(Sample){.step = 1, .cpu_ms = NAN}, sizeof(Sample));
    assert_refused("cannot be");
}

Test(replies, a_huge_length_is_refused_before_room_is_made)
{
    example_write_samples(&tape.stream);
    tape_stop(&tape);
    ((RecordHeader *)tape.bytes)->size = UINT64_MAX;
    assert_refused("claims 18446744073709551615 bytes");
}

Test(replies, the_runners_own_error_comes_through)
{
    example_write_sample(&tape.stream, 1);
    record_write(&tape.stream, RECORD_ERROR, &(Error){ERROR_DEVICE, "the device was lost"}, sizeof(Error));
    assert_refused("the device was lost");
}

Test(replies, an_error_cannot_ask_for_exit_code_zero)
{
    record_write(&tape.stream, RECORD_ERROR, &(Error){.message = "fine"}, sizeof(Error));
    assert_refused("damaged");
}

static bool device_is_accepted(const DeviceInfo *device)
{
    tape_free(&tape);
    tape_start(&tape);
    record_write(&tape.stream, RECORD_DEVICE, device, sizeof *device);
    RecordStream stream = tape_play(&tape, tape_stop(&tape));
    bool ok = replies_read_device(&stream, &(DeviceInfo){}, &error);
    fclose(stream.file);
    return ok;
}

Test(replies, a_device_has_whole_texts_and_a_plain_driver_name)
{
    DeviceInfo device = {.name = "Adreno (TM) 740", .driver = "adreno"};
    cr_assert(device_is_accepted(&device));
    cr_assert_not(device_is_accepted(&(DeviceInfo){.driver = ".."}));
    cr_assert_not(device_is_accepted(&(DeviceInfo){.driver = "a/../../b"}));
    memset(device.name, 'x', sizeof device.name);
    cr_assert_not(device_is_accepted(&device));
}

static bool greeting_is_accepted(void)
{
    FILE *file = tape_play(&tape, tape_stop(&tape)).file;
    bool ok = greeting_check(file, &error);
    fclose(file);
    return ok;
}

Test(replies, only_this_builds_greeting_is_accepted)
{
    greeting_write(tape.stream.file);
    cr_assert(greeting_is_accepted());
    *strchr(tape.bytes, '+') = '-';
    cr_assert_not(greeting_is_accepted());
    assert_says(error, "another build");
    assert_says(error, build_id);
}

#include "bench/wire/job_file.h"
#include "tests/wire/example.h"
#include "tests/wire/tape.h"

static Arena arena;
static Tape tape;
static Job job, received;
static Error error;

static void set_up(void)
{
    job = example_job(&arena);
    tape_start(&tape);
}

static void tear_down(void)
{
    tape_free(&tape);
    arena_free(&arena);
}

TestSuite(job_file, .init = set_up, .fini = tear_down);

static size_t write_job(void)
{
    job_write_geometry(&tape.stream, &job);
    job_write_plan(&tape.stream, &job);
    return tape_stop(&tape);
}

static bool read_job(size_t size)
{
    RecordStream stream = tape_play(&tape, size);
    bool ok = job_read(&stream, &stream, size, &arena, &received, &error);
    fclose(stream.file);
    return ok;
}

static uint64_t checksum_of(void (*write)(RecordStream *, const Job *))
{
    RecordStream stream = {};
    write(&stream, &job);
    return stream.checksum;
}

Test(job_file, arrives_as_it_was_sent)
{
    cr_assert(read_job(write_job()), "%s", error.message);
    const World *world = &received.world;
    cr_assert(world->vertex_count == 3 && world->index_count == 3 && world->texel_bytes == 8);
    cr_assert_arr_eq(world->vertices, job.world.vertices, 3 * sizeof(Vertex));
    cr_assert_arr_eq(world->indices, job.world.indices, 3 * sizeof(uint32_t));
    cr_assert_arr_eq(world->texels, job.world.texels, 8);
    cr_assert(world->mesh_count == 1 && world->meshes[0].index_count == 3);
    cr_assert(world->texture_count == 1 && world->textures[0].width == 2 && world->textures[0].srgb);
    cr_assert(world->material_count == 1 && world->materials[0].textures[TEXTURE_NORMAL] == NO_TEXTURE);
    cr_assert(world->object_count == 1 && world->objects[0].in_lens &&
              world->objects[0].anchor_from_mesh.row[2].z == 1);
    cr_assert(world->near_m == 0.01f && world->fog.density == 0.004f);
    cr_assert(received.display.width == 4 && received.display.view_count == 2);
    cr_assert(received.state_count == 2 && received.states[1].time_s == 2.5 && received.states[1].telescope.open);
    cr_assert(received.step_count == EXAMPLE_STEPS && received.steps[1].techniques.of[FEATURE_TELESCOPE] == 1);
}

Test(job_file, every_member_of_a_state_arrives)
{
    FrameState *state = (FrameState *)job.states;
    for (size_t i = 0; i < sizeof *state; i++)
        ((uint8_t *)state)[i] = (uint8_t)(1 + i % 61);
    state->telescope.open = true;
    cr_assert(read_job(write_job()), "%s", error.message);

    size_t arrived = 0;
    for (size_t i = 0; i < sizeof *state; i++)
        arrived += ((const uint8_t *)received.states)[i] == ((uint8_t *)state)[i];
    size_t pose_count = EYE_COUNT + ANCHOR_COUNT + 1;
    cr_assert_eq(arrived, sizeof(double) + (7 * pose_count + 4 * EYE_COUNT + 5) * sizeof(float) + sizeof(bool));
}

Test(job_file, an_empty_world_arrives)
{
    job.world = (World){.near_m = 0.01f, .far_m = 2000};
    cr_assert(read_job(write_job()), "%s", error.message);
    cr_assert_eq(received.world.object_count, 0);
}

Test(job_file, a_setting_changes_the_plan_alone)
{
    uint64_t geometry = checksum_of(job_write_geometry), plan = checksum_of(job_write_plan);
    job.world.telescope.magnification = 8;
    cr_assert_eq(checksum_of(job_write_geometry), geometry);
    cr_assert_neq(checksum_of(job_write_plan), plan);
}

Test(job_file, addresses_and_a_states_padding_change_nothing)
{
    uint64_t geometry = checksum_of(job_write_geometry), plan = checksum_of(job_write_plan);
    job = example_job(&arena);
    ((uint8_t *)&job.states[0].eyes[EYE_LEFT].pose)[sizeof(Pose) - 1] = 0xa5;
    cr_assert_eq(checksum_of(job_write_geometry), geometry);
    cr_assert_eq(checksum_of(job_write_plan), plan);
}

Test(job_file, every_cut_is_refused)
{
    for (size_t size = write_job(); size-- > 1;)
        cr_assert_not(read_job(size), "cut at %zu", size);
}

Test(job_file, every_changed_bit_is_refused)
{
    size_t size = write_job();
    for (size_t bit = 0; bit < 8 * size; bit++) {
        tape.bytes[bit / 8] ^= (char)(1 << bit % 8);
        if (read_job(size))
            cr_assert_fail("bit %zu", bit);
        tape.bytes[bit / 8] ^= (char)(1 << bit % 8);
    }
}

Test(job_file, part_of_an_item_is_refused)
{
    record_write(&tape.stream, RECORD_DATA, job.world.vertices, sizeof(Vertex) + 1);
    cr_assert_not(read_job(write_job()));
    assert_says(error, "37 bytes");
}

#define REFUSES(name, change, message)        \
    Test(job_file, refuses_##name)            \
    {                                         \
        change;                               \
        cr_assert_not(read_job(write_job())); \
        assert_says(error, message);          \
    }

REFUSES(a_missing_state, ((Step *)job.steps)[2].state = 2, "step 2")
REFUSES(an_unknown_kind, ((Step *)job.steps)[3].kind = STEP_KIND_COUNT, "step 3")
REFUSES(an_unknown_technique, ((Step *)job.steps)[0].techniques.of[FEATURE_VIEWMODEL] = TECHNIQUE_LIMIT - 1, "step 0")
REFUSES(three_views, job.display.view_count = 3, "display")
REFUSES(three_samples, job.display.msaa = 3, "display")
REFUSES(no_width, job.display.width = 0, "display")
REFUSES(a_flag_of_two, memset(&job.world.objects[0].in_lens, 2, 1), "flag")
REFUSES(an_index_past_its_mesh, job.world.indices[1] = 3, "mesh")
REFUSES(a_texture_past_the_texels, job.world.textures[0].height = 2, "texture")

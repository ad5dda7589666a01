#include "bench/wire/job_file.h"

#include "bench/wire/job_check.h"

#include <string.h>

#define WRITE_ARRAY(stream, items, count) record_write(stream, RECORD_DATA, items, (count) * sizeof *(items))

void job_write_geometry(RecordStream *stream, const Job *job)
{
    const World *world = &job->world;
    WRITE_ARRAY(stream, world->vertices, world->vertex_count);
    WRITE_ARRAY(stream, world->indices, world->index_count);
    WRITE_ARRAY(stream, world->texels, world->texel_bytes);
    WRITE_ARRAY(stream, world->meshes, world->mesh_count);
    WRITE_ARRAY(stream, world->textures, world->texture_count);
    WRITE_ARRAY(stream, world->materials, world->material_count);
    WRITE_ARRAY(stream, world->objects, world->object_count);
    record_write(stream, RECORD_END, nullptr, 0);
}

static void copy_pose(Pose *to, const Pose *from)
{
    to->orientation = from->orientation;
    to->position = from->position;
}

/* Member by member: a state's padding holds whatever was on the stack, which would make the same plan look changed.
 * The NDK's clang has no __builtin_clear_padding. */
static void copy_state(FrameState *to, const FrameState *from)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmissing-field-initializers"
    /* This stops compiling when a state gains a member, which must then be copied below. */
    const Pose pose = {from->anchors[0].orientation, from->anchors[0].position};
    (void)(FrameState){1, {{pose, from->eyes[0].fov}}, {pose}, {pose, pose.position, 1, 1, true}};
#pragma GCC diagnostic pop

    to->time_s = from->time_s;
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        copy_pose(&to->eyes[eye].pose, &from->eyes[eye].pose);
        to->eyes[eye].fov = from->eyes[eye].fov;
    }
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        copy_pose(&to->anchors[anchor], &from->anchors[anchor]);
    copy_pose(&to->telescope.eyepiece, &from->telescope.eyepiece);
    to->telescope.aim = from->telescope.aim;
    to->telescope.length_m = from->telescope.length_m;
    to->telescope.zoom = from->telescope.zoom;
    to->telescope.open = from->telescope.open;
}

/* A world's arrays and their counts come first, and its settings after. */
enum { WORLD_ARRAY_BYTES = offsetof(World, near_m) };
static_assert(WORLD_ARRAY_BYTES == 7 * (sizeof(void *) + sizeof(size_t)), "each array of a world must be sent");

void job_write_plan(RecordStream *stream, const Job *job)
{
    World settings = job->world;
    memset(&settings, 0, WORLD_ARRAY_BYTES);
    WRITE_ARRAY(stream, &settings, 1);
    WRITE_ARRAY(stream, &job->display, 1);

    Arena arena = {};
    FrameState *states = ARENA_NEW(&arena, FrameState, job->state_count);
    for (size_t i = 0; i < job->state_count; i++)
        copy_state(&states[i], &job->states[i]);
    WRITE_ARRAY(stream, states, job->state_count);
    arena_free(&arena);

    WRITE_ARRAY(stream, job->steps, job->step_count);
    record_write(stream, RECORD_END, nullptr, 0);
}

typedef struct {
    RecordStream *stream;
    size_t limit_bytes;
    Arena *arena;
    Error *error;
} ArrayReader;

/* Not nullptr for an empty array. */
static void *read_array(const ArrayReader *reader, size_t item_size, size_t *count)
{
    Record record;
    if (!record_read(reader->stream, reader->arena, reader->limit_bytes, &record, reader->error))
        return nullptr;
    *count = record.size / item_size;
    return record_expect(&record, RECORD_DATA, *count * item_size, reader->error) ? record.payload : nullptr;
}

#define READ_ARRAY(reader, array, count) (((array) = read_array(reader, sizeof *(array), &(count))) != nullptr)

static bool read_geometry(const ArrayReader *reader, World *world)
{
    return READ_ARRAY(reader, world->vertices, world->vertex_count) &&
           READ_ARRAY(reader, world->indices, world->index_count) &&
           READ_ARRAY(reader, world->texels, world->texel_bytes) &&
           READ_ARRAY(reader, world->meshes, world->mesh_count) &&
           READ_ARRAY(reader, world->textures, world->texture_count) &&
           READ_ARRAY(reader, world->materials, world->material_count) &&
           READ_ARRAY(reader, world->objects, world->object_count) &&
           record_read_into(reader->stream, RECORD_END, nullptr, 0, reader->error);
}

static bool read_plan(const ArrayReader *reader, Job *job)
{
    World settings;
    if (!record_read_into(reader->stream, RECORD_DATA, &settings, sizeof settings, reader->error))
        return false;
    memcpy(&settings, &job->world, WORLD_ARRAY_BYTES);
    memcpy(&job->world, &settings, sizeof settings);
    return record_read_into(reader->stream, RECORD_DATA, &job->display, sizeof job->display, reader->error) &&
           READ_ARRAY(reader, job->states, job->state_count) && READ_ARRAY(reader, job->steps, job->step_count) &&
           record_read_into(reader->stream, RECORD_END, nullptr, 0, reader->error);
}

bool job_read(RecordStream *geometry, RecordStream *plan, size_t limit_bytes, Arena *arena, Job *job, Error *error)
{
    *job = (Job){};
    return read_geometry(&(ArrayReader){geometry, limit_bytes, arena, error}, &job->world) &&
           read_plan(&(ArrayReader){plan, limit_bytes, arena, error}, job) && job_check(job, error);
}

#include "bench/wire/job_file.h"

#include "bench/wire/job_check.h"

#include <string.h>

/* Padding holds whatever was in memory. A compiler that cannot find it only makes an unchanged file look changed. */
#if __has_builtin(__builtin_clear_padding)
#define CLEAR_PADDING(pointer) __builtin_clear_padding(pointer)
#else
#define CLEAR_PADDING(pointer) (void)(pointer)
#endif

#define WRITE_PADDED(stream, Type, items, count)                 \
    do {                                                         \
        Type mask;                                               \
        memset(&mask, 0xff, sizeof mask);                        \
        CLEAR_PADDING(&mask);                                    \
        write_masked(stream, items, count, &mask, sizeof(Type)); \
    } while (0)

static void write_masked(RecordStream *stream, const void *items, size_t count, const void *mask, size_t size)
{
    Arena arena = {0};
    uint8_t *bytes = arena_allocate(&arena, count, size);
    for (size_t start = 0; start < count * size; start += size)
        for (size_t i = 0; i < size; i++)
            bytes[start + i] = ((const uint8_t *)items)[start + i] & ((const uint8_t *)mask)[i];
    record_write(stream, RECORD_DATA, bytes, count * size);
    arena_free(&arena);
}

void job_write_geometry(RecordStream *stream, const Job *job)
{
    const World *world = &job->world;
    record_write(stream, RECORD_DATA, world->vertices, world->vertex_count * sizeof(Vertex));
    record_write(stream, RECORD_DATA, world->indices, world->index_count * sizeof(uint32_t));
    record_write(stream, RECORD_DATA, world->texels, world->texel_bytes);
    WRITE_PADDED(stream, Mesh, world->meshes, world->mesh_count);
    WRITE_PADDED(stream, Texture, world->textures, world->texture_count);
    WRITE_PADDED(stream, Material, world->materials, world->material_count);
    WRITE_PADDED(stream, Object, world->objects, world->object_count);
    record_write(stream, RECORD_END, NULL, 0);
}

/* A world's arrays and their counts come first, and its settings after. */
enum { WORLD_ARRAY_BYTES = offsetof(World, near_m) };
_Static_assert(WORLD_ARRAY_BYTES == 7 * (sizeof(void *) + sizeof(size_t)), "each array of a world must be sent");

void job_write_plan(RecordStream *stream, const Job *job)
{
    World settings = job->world;
    memset(&settings, 0, WORLD_ARRAY_BYTES);
    WRITE_PADDED(stream, World, &settings, 1);
    WRITE_PADDED(stream, Display, &job->display, 1);
    WRITE_PADDED(stream, FrameState, job->states, job->state_count);
    WRITE_PADDED(stream, Step, job->steps, job->step_count);
    record_write(stream, RECORD_END, NULL, 0);
}

typedef struct {
    RecordStream *stream;
    size_t limit_bytes;
    Arena *arena;
    Error *error;
} ArrayReader;

/* Not NULL for an empty array. */
static void *read_array(const ArrayReader *reader, size_t item_size, size_t *count)
{
    Record record;
    if (!record_read(reader->stream, reader->arena, reader->limit_bytes, &record, reader->error))
        return NULL;
    *count = record.size / item_size;
    return record_expect(&record, RECORD_DATA, *count * item_size, reader->error) ? record.payload : NULL;
}

#define READ_ARRAY(reader, array, count) (((array) = read_array(reader, sizeof *(array), &(count))) != NULL)

static bool read_geometry(const ArrayReader *reader, World *world)
{
    return READ_ARRAY(reader, world->vertices, world->vertex_count) &&
           READ_ARRAY(reader, world->indices, world->index_count) &&
           READ_ARRAY(reader, world->texels, world->texel_bytes) &&
           READ_ARRAY(reader, world->meshes, world->mesh_count) &&
           READ_ARRAY(reader, world->textures, world->texture_count) &&
           READ_ARRAY(reader, world->materials, world->material_count) &&
           READ_ARRAY(reader, world->objects, world->object_count) &&
           record_read_into(reader->stream, RECORD_END, NULL, 0, reader->error);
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
           record_read_into(reader->stream, RECORD_END, NULL, 0, reader->error);
}

bool job_read(RecordStream *geometry, RecordStream *plan, size_t limit_bytes, Arena *arena, Job *job, Error *error)
{
    *job = (Job){0};
    return read_geometry(&(ArrayReader){geometry, limit_bytes, arena, error}, &job->world) &&
           read_plan(&(ArrayReader){plan, limit_bytes, arena, error}, job) && job_check(job, error);
}

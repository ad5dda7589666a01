/* The readers of jobs and of samples. Random bytes would never pass a checksum, so an input is a list of edits to a
 * sound stream, made before it is sealed; and it is also read as it is. Whatever is accepted must be safe to use. */
#include "bench/wire/job_file.h"
#include "tests/wire/example.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef enum { EDIT_BYTE, EDIT_SIZE, EDIT_KIND, EDIT_COPY, EDIT_KIND_COUNT } EditKind;

typedef struct {
    uint8_t kind, record, value;
    uint8_t place[2];
} Edit;

enum { RECORD_LIMIT = 32, PAYLOAD_LIMIT = 2048 };

typedef struct {
    char *bytes;
    size_t size;
} Tape;

static volatile unsigned touched;

static void touch(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        touched += ((const uint8_t *)bytes)[i];
}

/* Follows every index, so that the sanitizers see one that the reader should have refused. */
static void use_job(const Job *job)
{
    const World *world = &job->world;
    for (const Object *object = world->objects; object < world->objects + world->object_count; object++) {
        Mesh mesh = world->meshes[object->mesh];
        const Material *material = &world->materials[object->material];
        touched += object->first_person + object->in_lens + object->casts_shadow + material->unlit;
        for (size_t i = 0; i < mesh.index_count; i++)
            touch(&world->vertices[(size_t)mesh.first_vertex + world->indices[mesh.first_index + i]], sizeof(Vertex));
        for (int slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
            if (material->textures[slot] == NO_TEXTURE)
                continue;
            Texture texture = world->textures[material->textures[slot]];
            touch(world->texels + texture.first_byte, (size_t)texture.width * texture.height * 4);
        }
    }
    for (const Step *step = job->steps; step < job->steps + job->step_count; step++) {
        touch(&job->states[step->state].anchors[world->object_count ? world->objects[0].anchor : 0], sizeof(Pose));
        touched += job->states[step->state].telescope.open;
        for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
            touch(technique_info(feature, step->techniques.of[feature])->name, 1);
    }
}

static bool use_sample(void *context, const Sample *sample, const uint8_t *rgb)
{
    const Job *job = context;
    if ((job->steps[sample->step].kind == STEP_PICTURE) != (rgb != nullptr) || !(sample->gpu_ms >= 0))
        abort();
    touch(rgb, rgb ? picture_bytes(&job->display) : 0);
    return !sample->pass_times_believed;
}

static void read_job(RecordStream *stream, size_t size, Arena *arena, Error *error)
{
    Job job;
    if (job_read(stream, stream, size, arena, &job, error))
        use_job(&job);
}

static void read_replies(RecordStream *stream, size_t, Arena *arena, Error *error)
{
    Job job = example_job(arena);
    DeviceInfo device;
    if (!replies_read_device(stream, &device, error))
        return;
    touched += (unsigned)(strlen(device.name) + strlen(device.driver) + strlen(device.api_version)) + device.software;
    replies_read_samples(stream, &(RecordStream){}, &job, &(SampleSink){use_sample, &job}, &(GpuClock){}, error);
}

typedef void Reader(RecordStream *stream, size_t size, Arena *arena, Error *error);

static void play(const void *bytes, size_t size, Reader *reader, Arena *arena)
{
    RecordStream stream = {.file = fmemopen((void *)bytes, size, "r")};
    Error error = {};
    reader(&stream, size, arena, &error);
    touched += (unsigned)strlen(error.message);
    fclose(stream.file);
}

static void apply(Edit edit, Record *records, size_t count)
{
    Record *record = &records[edit.record % count];
    size_t place = (edit.place[0] | (size_t)edit.place[1] << 8) % PAYLOAD_LIMIT;
    switch (edit.kind % EDIT_KIND_COUNT) {
    case EDIT_BYTE:
        ((uint8_t *)record->payload)[record->size ? place % record->size : 0] = edit.value;
        break;
    case EDIT_SIZE:
        record->size = place;
        break;
    case EDIT_KIND:
        record->kind = edit.value % (RECORD_KIND_LIMIT + 1);
        break;
    default:
        *record = records[edit.value % count];
    }
}

static void play_edited(Tape sound, const Edit *edits, size_t edit_count, Reader *reader, Arena *arena)
{
    Record records[RECORD_LIMIT];
    size_t count = 0;
    RecordStream stream = {.file = fmemopen(sound.bytes, sound.size, "r")};
    for (Record record; record_read(&stream, arena, PAYLOAD_LIMIT, &record, &(Error){});) {
        record.payload = memcpy(arena_allocate(arena, PAYLOAD_LIMIT, 1), record.payload, record.size);
        records[count++] = record;
    }
    fclose(stream.file);
    for (size_t i = 0; count && i < edit_count; i++)
        apply(edits[i], records, count);

    Tape edited;
    stream = (RecordStream){.file = open_memstream(&edited.bytes, &edited.size)};
    for (size_t i = 0; i < count; i++)
        record_write(&stream, records[i].kind, records[i].payload, records[i].size);
    fclose(stream.file);
    play(edited.bytes, edited.size, reader, arena);
    free(edited.bytes);
}

static void record_examples(Tape *job_tape, Tape *reply_tape, Arena *arena)
{
    Job job = example_job(arena);
    RecordStream stream = {.file = open_memstream(&job_tape->bytes, &job_tape->size)};
    job_write_geometry(&stream, &job);
    job_write_plan(&stream, &job);
    fclose(stream.file);

    stream = (RecordStream){.file = open_memstream(&reply_tape->bytes, &reply_tape->size)};
    record_write(&stream, RECORD_DEVICE, &(DeviceInfo){.name = "Adreno", .driver = "adreno"}, sizeof(DeviceInfo));
    example_write_samples(&stream);
    record_write(&stream, RECORD_ERROR, &(Error){ERROR_DEVICE, "for edits to copy"}, sizeof(Error));
    fclose(stream.file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Tape job_tape, reply_tape;
    Arena arena = {};
    if (!job_tape.bytes)
        record_examples(&job_tape, &reply_tape, &arena);
    if (size) {
        play(data, size, read_job, &arena);
        play(data, size, read_replies, &arena);
    }
    play_edited(job_tape, (const Edit *)data, size / sizeof(Edit), read_job, &arena);
    play_edited(reply_tape, (const Edit *)data, size / sizeof(Edit), read_replies, &arena);
    arena_free(&arena);
    return 0;
}

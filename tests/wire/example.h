/* A small job with something in every array, and what a runner would reply to it. The fuzzer starts from it too. */
#pragma once

#include "bench/wire/replies.h"

#include <string.h>

enum { EXAMPLE_STEPS = 5, EXAMPLE_PICTURE_BYTES = 4 * 2 * 2 * 3 };

static inline Job example_job(Arena *arena)
{
    World world = {.vertex_count = 3,
                   .index_count = 3,
                   .mesh_count = 1,
                   .texel_bytes = 8,
                   .texture_count = 1,
                   .material_count = 1,
                   .object_count = 1,
                   .near_m = 0.01f,
                   .far_m = 2000,
                   .fog.density = 0.004f};
    world.vertices = ARENA_NEW(arena, Vertex, 3);
    world.indices = ARENA_NEW(arena, uint32_t, 3);
    for (uint32_t i = 0; i < 3; i++) {
        world.vertices[i].position.raw[i] = 1;
        world.indices[i] = 2 - i;
    }
    *(world.meshes = ARENA_NEW(arena, Mesh, 1)) = (Mesh){.vertex_count = 3, .index_count = 3};
    world.texels = memcpy(arena_allocate(arena, 8, 1), "\1\2\3\4\5\6\7\10", 8);
    *(world.textures = ARENA_NEW(arena, Texture, 1)) = (Texture){.width = 2, .height = 1, .srgb = true};
    *(world.materials = ARENA_NEW(arena, Material, 1)) = MATERIAL_DEFAULT;
    world.materials[0].textures[TEXTURE_COLOR] = 0;
    *(world.objects = ARENA_NEW(arena, Object, 1)) =
        (Object){affine_from_matrix(glms_mat4_identity()), .in_lens = true};

    FrameState *states = ARENA_NEW(arena, FrameState, 2);
    states[1].time_s = 2.5;
    states[1].telescope.open = true;
    const Step steps[EXAMPLE_STEPS] = {{.kind = STEP_WARM_UP},
                                       {STEP_TIME, 1, {{1, 0}}},
                                       {.kind = STEP_WARM_UP},
                                       {.kind = STEP_PICTURE},
                                       {.kind = STEP_INSPECT}};
    return (Job){
        world,        {4, 2, 2, 1}, states, 2, memcpy(ARENA_NEW(arena, Step, EXAMPLE_STEPS), steps, sizeof steps),
        EXAMPLE_STEPS};
}

static inline void example_write_sample(RecordStream *stream, uint32_t step)
{
    record_write(stream, RECORD_SAMPLE, &(Sample){.step = step, .gpu_ms = 1.5 * step}, sizeof(Sample));
}

static inline void example_write_picture(RecordStream *stream)
{
    record_write(stream, RECORD_PICTURE, (uint8_t[EXAMPLE_PICTURE_BYTES]){[EXAMPLE_PICTURE_BYTES - 1] = 200},
                 EXAMPLE_PICTURE_BYTES);
}

static inline void example_write_end(RecordStream *stream)
{
    record_write(stream, RECORD_END, &(GpuClock){.highest_hz = 545000000}, sizeof(GpuClock));
}

static inline void example_write_samples(RecordStream *stream)
{
    example_write_sample(stream, 1);
    example_write_sample(stream, 3);
    example_write_picture(stream);
    example_write_sample(stream, 4);
    example_write_end(stream);
}

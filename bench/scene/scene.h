/* A scene file, loaded: its world, its trace and its shots. */
#pragma once

#include "bench/rig/replay.h"
#include "passes/renderer.h"

/* What the command line changes about a scene. Zero-initialised, it changes nothing. */
typedef struct {
    const char *trace_path; /* relative to the working folder */
    const char *headset;
    double scale;                /* of the eye size; zero for 1 */
    const char *const *settings; /* each KEY=VALUE, applied in order */
    size_t setting_count;
} SceneOverrides;

/* When a difference from a golden fails. Zero: the gate's default. */
typedef struct {
    float error;     /* the FLIP error at which a pixel is visibly wrong */
    uint32_t pixels; /* the size at which a cluster of such pixels fails */
} Tolerance;

typedef struct {
    const char *name; /* unique in the scene, and safe as part of a file's name */
    double time_s;
    SceneOverrides overrides; /* its `scale` and `set`: load the scene with these to draw it */
    Tolerance tolerance;
} Shot;

typedef struct {
    const char *name; /* the file's, without folder or .json */
    const char *path;
    bool shipped;
    uint64_t hash; /* of the keys after overrides, and of the models and textures */

    World world;
    Headset headset;
    const char *headset_name;
    double scale;
    Display display; /* the headset's size times the scale, and the scene's MSAA */

    const char *trace_path; /* nullptr for none */
    Trace trace;
    RigInfo rig;
    Staging staging;

    Shot *shots;
    size_t shot_count;

    const char **notes; /* for the user: what the models hold that is not drawn */
    size_t note_count;
} Scene;

/* `name` is a path or a shipped scene's name. All that the scene points at lives in the arena.
 * `overrides` may be nullptr. */
bool scene_load(Arena *arena, const char *name, const SceneOverrides *overrides, Scene *scene, Error *error);

/* The names of the shipped scenes, sorted. */
const char **scene_shipped_names(Arena *arena, size_t *count);

#define SCENE_SCHEMA_NAME "scene.schema.json"

/* The text of the scene format's JSON Schema. */
char *scene_schema(Arena *arena);

static inline Replay scene_replay(const Scene *scene)
{
    return (Replay){&scene->trace, &scene->headset, &scene->rig, &scene->staging};
}

/* The frame nearest to a time. */
static inline FrameState scene_frame_at(const Scene *scene, double time_s)
{
    Replay replay = scene_replay(scene);
    uint32_t frame = (uint32_t)lround(time_s * scene->headset.hz);
    FrameState state;
    replay_frames(&replay, &frame, 1, &state);
    return state;
}

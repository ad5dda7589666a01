/* Draws scenes' shots with every technique and compares them with the approved images. */
#pragma once

#include "bench/image/gate.h"
#include "bench/runner/job.h"
#include "bench/scene/scene.h"

#include <cJSON.h>

/* From best to worst. All after GOLDEN_PASSED are failures. */
typedef enum {
    GOLDEN_IDENTICAL,
    GOLDEN_PASSED,   /* the pixels differ, but not visibly */
    GOLDEN_ORPHANED, /* a golden that no shot draws */
    GOLDEN_MISSING,
    GOLDEN_UNREADABLE,
    GOLDEN_RESIZED,
    GOLDEN_FAILED,
    GOLDEN_STATUS_COUNT
} GoldenStatus;

/* One picture: a shot, drawn with one technique of each feature. */
typedef struct {
    const char *scene;
    const char *shot;       /* nullptr for an orphan */
    const char *name;       /* such as "harbour/at-eye.telescope-stencil.viewmodel-single" */
    const char *path;       /* of the golden */
    const char *set_folder; /* the driver's folder, which holds the manifest; nullptr for an orphan of no known scene */
    uint64_t scene_hash;

    GoldenStatus status;
    const char *message;    /* one line: what was found and, for a failure, what to do */
    uint32_t width, height; /* of what was drawn, with its views side by side */
    FlipScore flip;
    Cluster largest;

    /* PNG files. The size is zero where there is none: an identical picture has no heat map. */
    Bytes expected_png, actual_png, heat_png;
} GoldenOutcome;

typedef struct {
    GoldenOutcome *outcomes; /* worst first */
    size_t count;
    size_t failure_count;
    const char *driver_note; /* nullptr, or a line that says that another version of the driver made the goldens */
} GoldenResults;

typedef struct {
    const char *const *scenes; /* paths or names; none for all that are shipped */
    size_t scene_count;
    const char *folder;          /* holds a folder for each driver; nullptr for each scene's own */
    SceneOverrides overrides;    /* laid over each shot's */
    uint32_t shard, shard_count; /* counted from 1; zero for all the work */
    FILE *progress;              /* optional */
} GoldenRequest;

/* False only if the check could not be made; what it found is in the results. Having no shot at all is an error. */
bool golden_check(Arena *arena, const GoldenRequest *request, const JobRunner *runner, GoldenResults *results,
                  Error *error);

/* For a command whose main job is another: checks the scene's shots as its file has them, whatever it was loaded
 * with. Gives no outcomes if the scene has no goldens for this driver. */
bool golden_check_scene(Arena *arena, const Scene *scene, const JobRunner *runner, GoldenResults *results,
                        Error *error);

/* Makes the goldens agree with a check's results: writes the pictures that failed, removes orphans and records what
 * made the new ones. Changes every file or none. */
bool golden_update(const GoldenResults *results, const DeviceInfo *device, Error *error);

/* Writes report.html, junit.xml, goldens.json and differences/ into the folder: every file or none. */
bool golden_write_report(const char *folder, const GoldenResults *results, const DeviceInfo *device, Error *error);

/* "identical", "passed", "orphaned", "missing", "unreadable", "resized" or "failed" */
const char *golden_status_name(GoldenStatus status);

static inline bool golden_failed(const GoldenOutcome *outcome)
{
    return outcome->status > GOLDEN_PASSED;
}

/* An array with an object for each outcome. The caller owns it. */
cJSON *golden_results_json(const GoldenResults *results);

/* A results.json, read back. */
#pragma once

#include "bench/base/files.h"
#include "bench/stats/interval.h"

enum { SAVED_FILE_LIMIT_BYTES = 64 << 20, SAVED_CASE_LIMIT = 1024, SAVED_DETAIL_LIMIT = 256 };

typedef struct {
    const char *setting; /* "KEY=VALUE" in a sweep, and otherwise empty */
    const char *feature, *technique;
    bool is_control;
    double median_gpu_ms;
    Interval added_gpu_ms;
    double flip_mean; /* NaN for none */

    Sampling poses;
    const double *pose_gpu_ms;
    const double *control_gpu_ms; /* of its feature's control, at the same poses */
    double wander, drift;         /* of its measurement; see Noise. Drift is zero if none was found */
} SavedCase;

/* One key of `device` or `settings`, with its value as text. */
typedef struct {
    const char *key, *value; /* the key is such as "settings.msaa" */
} SavedDetail;

typedef struct {
    const char *build;
    bool partial, software, throttled;
    SavedDetail *details;
    size_t detail_count;
    SavedCase *cases;
    size_t case_count;
} SavedRun;

/* `path` is the file or its folder. */
bool saved_read(Arena *arena, const char *path, SavedRun *run, Error *error);

/* `name` is for errors. */
bool saved_parse(Arena *arena, const char *name, Bytes text, SavedRun *run, Error *error);

/* nullptr if the run has none. */
const char *saved_detail(const SavedRun *run, const char *key);
const SavedCase *saved_counterpart(const SavedRun *run, const SavedCase *other);

/* "telescope stencil", with its setting if it has one. */
const char *saved_case_title(Arena *arena, const SavedCase *item);

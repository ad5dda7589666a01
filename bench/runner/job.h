/* What a runner is given and what it gives back, as plain data. */
#pragma once

#include "passes/renderer.h"

typedef enum {
    STEP_WARM_UP, /* drawn, and gives no sample */
    STEP_TIME,    /* whole-frame times, with nothing else in the frame to disturb them */
    STEP_INSPECT, /* also times each render pass and counts pixels, which may slow the frame */
    STEP_PICTURE, /* also reads the pixels back */
    STEP_KIND_COUNT
} StepKind;

/* One frame to draw. */
typedef struct {
    StepKind kind;
    uint32_t state; /* index into Job.states */
    Techniques techniques;
} Step;

typedef struct {
    World world;
    Display display;
    const FrameState *states;
    size_t state_count;
    const Step *steps; /* drawn in order, until they or the sink's patience run out */
    size_t step_count;
} Job;

typedef struct {
    uint32_t step;
    double finished_s; /* wall clock, since the first step began */
    double gpu_ms;     /* the whole frame */
    double cpu_ms;     /* culling and recording it */
    FrameStats stats;

    /* STEP_INSPECT only */
    bool pass_times_believed;
    double pass_ms[PASS_COUNT];
    uint64_t pixels; /* samples that passed the depth and stencil tests, over samples per pixel; 0 if not countable */
} Sample;

typedef struct {
    /* Called in step order. `rgb` is nullptr but for STEP_PICTURE: sRGB, three bytes a pixel, the views side by side,
     * valid during the call. Returning false ends the job, with no further calls. */
    bool (*take)(void *context, const Sample *sample, const uint8_t *rgb);
    void *context;
} SampleSink;

/* No pointers: it travels back from a headset. */
typedef struct {
    char name[256];
    char driver[256];         /* "lavapipe", "swiftshader", or the driver's own name made safe for a folder's */
    char driver_version[256]; /* as the driver gives it */
    char api_version[32];
    bool software; /* a CPU plays the GPU, so its times do not predict a real one's */
} DeviceInfo;

/* Whatever runs jobs, here or on a headset. */
typedef struct {
    const DeviceInfo *device;
    bool (*run)(void *context, const Job *job, const SampleSink *sink, Error *error);
    void *context;
} JobRunner;

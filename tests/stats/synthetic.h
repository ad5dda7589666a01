/* Runs on a simulated machine, whose true costs are known, through the real design and stopping rule. */
#pragma once

#include "bench/stats/stopping.h"

enum { SYNTHETIC_OFF, SYNTHETIC_A, SYNTHETIC_B, SYNTHETIC_CASES };

/* Each is a share of a frame's time, unless it is a chance. */
typedef struct {
    double jitter;       /* independent, either way */
    double swell;        /* correlated over about 20 frames */
    double spike_chance; /* of a delay with a heavy tail */
    double burst_chance; /* of the start of a dozen slow frames */
    double shift_chance; /* of a lasting change between two speeds, the slower by 37% */
    double drift;        /* over the whole of the time allowed */
    double carry_over;   /* a frame is slower by this after one of case A */
} Machine;

typedef struct {
    Machine machine;
    double b_added; /* what B adds to the frame, as a multiple of what A adds */
    double b_frame; /* multiplies B's whole frame; zero for 1 */
    double speed;   /* multiplies every time; zero for 1 */
    double b_hitch; /* what B adds besides, in milliseconds, at every hitch_period-th frame of the trace */
    uint32_t hitch_period;
    double b_swing; /* what B adds besides, in milliseconds, at the top of a slow wave along the trace */
    double b_step;  /* and over a tenth of the trace, as when a forest comes into view */
    bool still;     /* every pose is the same frame, so true_ms does not hold */
    double seconds, precision;
} Experiment;

typedef struct {
    Series series;
    SteadyTimes steady;
    StopReason stopped;
    double true_ms[SYNTHETIC_CASES]; /* over the whole trace */
} Outcome;

/* A frame takes about 80 ms. Its cost, and what a technique adds, vary along a trace with three strata. */
Outcome synthetic_run(Arena *arena, const Experiment *experiment, uint64_t pose_seed, uint64_t noise_seed);

/* Faults planted around the real renderer: in the job, in wrapped functions (see image.mk) or in the pixels. */
#pragma once

#include "bench/runner/runner.h"

typedef enum {
    FAULT_NONE,
    FAULT_NO_STENCIL_TEST,
    FAULT_EYES_SWAPPED,
    FAULT_FOG_FACTOR_IGNORED,
    FAULT_MORE_ZOOM,
    FAULT_LENS_SHIFTED,
    FAULT_NO_VIEWMODEL_SHADOW,
    FAULT_VIEWMODEL_IN_WALL,
    FAULT_SPECK,
    FAULT_COUNT
} Fault;

/* runner_run, with the fault. */
bool run_with_fault(Fault fault, const Device *device, const Job *job, const SampleSink *sink, Error *error);

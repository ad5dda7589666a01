/* A software driver runs in this process, so the process' own set-up lands in its frame times. */
#pragma once

/* Call it before Vulkan is loaded and before any thread starts. A user's own LP_NUM_THREADS stands. */
void software_driver_prepare(void);

/* The number of threads that lavapipe was told to use, as text; nullptr if it was not told. */
const char *lavapipe_threads(void);

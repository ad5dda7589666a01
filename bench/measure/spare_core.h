/* lavapipe starts a thread for every core, and a frame lasts as long as its slowest thread. So any other program that
 * runs, however briefly, lands in the times. With one core left to spare they are several times steadier. */
#pragma once

/* Call it before Vulkan is loaded and before any thread starts. A user's own LP_NUM_THREADS stands. */
void spare_a_core(void);

/* The number of threads that lavapipe was told to use, as text; NULL if it was not told. */
const char *lavapipe_threads(void);

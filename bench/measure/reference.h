/* The pictures that techniques are judged against: each feature's faultless technique, supersampled. */
#pragma once

#include "bench/measure/recording.h"

typedef struct {
    Image of[FEATURE_COUNT][TELESCOPE_USE_COUNT]; /* at the display's size; no pixels where none was drawn */
} References;

/* Samples along each side of a pixel. */
uint32_t reference_supersampling(Display display);

/* The MSAA of each of those samples. */
uint32_t reference_msaa(Display display);

/* One for each picture that the recording has of a reference technique. Ctrl-C leaves some out. */
bool references_draw(const Bench *bench, const Recording *recording, Arena *picture_arena, References *references,
                     Error *error);

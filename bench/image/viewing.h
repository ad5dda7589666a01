/* How a headset shows a picture, for FLIP. */
#pragma once

#include "bench/image/flip.h"
#include "bench/rig/headset.h"
#include "passes/renderer.h"

/* The density of the display's pixels straight ahead, where a perspective view has the fewest to a degree. */
static inline Viewing headset_viewing(const Headset *headset, Display display)
{
    double pixels_per_radian = display.width / ((double)headset->fov.left + headset->fov.right);
    return (Viewing){fmin(pixels_per_radian * GLM_PI / 180, FLIP_PPD_LIMIT), display.view_count};
}

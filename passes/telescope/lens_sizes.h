/* Distances from the lens' centre, in lens radii. Both C and GLSL include this. */
#ifndef PASSES_LENS_SIZES_H
#define PASSES_LENS_SIZES_H

/* The lens' disc is a little wider than the hole in the tube's black rim, so no gap can open. */
#define LENS_DISC_RADII 1.05f
#define LENS_RIM_RADII 1.2f

/* The glass is clear within these: it darkens toward the rim, and has a highlight on one side. */
#define GLASS_VIGNETTE_RADII 0.835f
#define GLASS_GLINT_RADII 0.72f
#define GLASS_GLINT_REACH_RADII 0.094f

#endif

/* The telescope's body: a rim round the lens, and sections that slide. */
#pragma once

#include "passes/frame_state.h"

enum { TUBE_DARK_LENS, TUBE_RIM, TUBE_PLUG };

/* These have a radius of 1 and face +Z. The glass leaves out its middle, which is clear. */
enum { TUBE_MESH_DISC, TUBE_MESH_GLASS };

/* The most that tube_build adds to each of a world's arrays. */
enum { TUBE_VERTICES = 1024, TUBE_INDICES = 2048, TUBE_MESHES = 6, TUBE_MATERIALS = 4, TUBE_PARTS = 11 };

/* Appends to arrays that have the room: meshes and materials, and its parts if the world has a telescope.
 * Returns its first mesh. */
uint32_t tube_build(World *world);

mat4s tube_part_transform(uint32_t index, const Telescope *telescope, const TelescopeState *state);

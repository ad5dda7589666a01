/* The quad that carries the panel on the left wrist, clear of whatever the scene has put there. */
#pragma once

#include "bench/base/arena.h"
#include "passes/world.h"

/* Copies the world's arrays into the arena, with the panel as their last object and last texture. */
void wrist_add_panel(Arena *arena, World *world);

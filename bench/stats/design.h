/* The design of the experiment: which pose each round draws, and in what order its cases go. */
#pragma once

#include "bench/base/random.h"
#include "bench/stats/series.h"

/* Rounds draw a batch of poses and then repeat it, so that one burst of noise does not hit all of a pose's repeats. */
enum { BATCH_POSES = 12, POSE_REPEATS = 2 };

static inline uint32_t design_pose_of_round(size_t round)
{
    return (uint32_t)(round / (BATCH_POSES * POSE_REPEATS) * BATCH_POSES + round % BATCH_POSES);
}

/* Chooses `count` of the trace's frames, given the stratum of each. Every leading part of the choice is spread over
 * the strata, and evenly through each. The population must not be empty. */
uint32_t *design_poses(Arena *arena, const Sampling *population, size_t count, Random *random);

/* An order of the cases for each round, as [round * case_count + place]. In each block of 2 * case_count rounds,
 * every case takes every place twice and follows every other case twice. */
uint8_t *design_orders(Arena *arena, size_t case_count, size_t round_count, Random *random);

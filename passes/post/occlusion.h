/* Ambient occlusion from the depth buffer. The main pass leaves in alpha the share of each pixel that it may darken. */
#pragma once

#include "passes/frame.h"

/* What the main pass draws into when ambient occlusion follows it. */
GpuImage *occlusion_color_input(Frame *frame);
GpuImage *occlusion_depth_input(Frame *frame);

/* A pass of its own, at half size. */
void occlusion_record(Frame *frame);

/* Fills the current pass with the main pass's picture, darkened. */
void draw_occluded_world(Frame *frame);

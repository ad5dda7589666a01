/* libpasses: turns a world and a frame state into Vulkan commands. */
#pragma once

#include "passes/frame_state.h"
#include "passes/gpu.h"
#include "passes/techniques.h"

typedef struct Renderer Renderer;

typedef struct {
    uint32_t width, height; /* of one view */
    uint32_t view_count;    /* 1 or 2 */
    uint32_t msaa;
} Display;

/* Triangles that cover what an eye can never see, in its tangent coordinates (+x right, +y up). */
typedef struct {
    const vec2s *corners; /* three for each triangle */
    uint32_t corner_count;
} HiddenArea;

typedef struct {
    const Gpu *gpu;
    const World *world; /* copied */
    Display display;

    /* The images that frames go to: display-sized, with view_count layers and colour attachment usage. */
    VkFormat target_format; /* an sRGB format */
    const VkImage *targets;
    uint32_t target_count;

    uint32_t frames_in_flight;
    /* A bit for each technique that frames will use; zero for all. Pipelines and images are made for these. */
    uint32_t technique_masks[FEATURE_COUNT];
    HiddenArea hidden_areas[EYE_COUNT]; /* optional */
} RendererInfo;

typedef enum { PASS_SHADOW, PASS_LENS, PASS_MAIN, PASS_OCCLUSION, PASS_COMPOSITE, PASS_OVERLAY, PASS_COUNT } PassKind;

const char *pass_name(PassKind pass);

/* The middle two are inside the render pass. */
typedef enum { PASS_ABOUT_TO_BEGIN, PASS_BEGUN, PASS_ABOUT_TO_END, PASS_ENDED } PassMoment;

/* Called at each moment of each render pass, for timestamps and queries. */
typedef struct {
    void (*notice)(void *context, VkCommandBuffer commands, PassMoment moment, PassKind pass, uint32_t samples);
    void *context;
} PassObserver;

typedef struct {
    VkCommandBuffer commands; /* recording, outside a render pass */
    uint32_t slot;            /* below frames_in_flight; the GPU has finished the last frame that used it */
    uint32_t target;          /* left in COLOR_ATTACHMENT_OPTIMAL; its alpha means nothing */
    const FrameState *state;
    Techniques techniques;
    const PassObserver *observer; /* optional */
    /* Optional: new texels for one of the world's textures, at its size, which must be at most 512x512. */
    const uint8_t *repaint_texels;
    uint32_t repaint_texture;
} FrameRequest;

typedef struct {
    uint64_t triangles;        /* submitted, once for each view that they go to */
    uint64_t attachment_bytes; /* loaded and stored by render passes, or written by one and sampled by another */
    uint64_t memory_bytes;     /* of the world's buffers and textures, and of the attachments that this frame used */
    uint32_t draws;
    uint32_t render_passes;
    uint32_t late_pipelines; /* made while recording: zero, unless a technique hides a draw from the rehearsal */
} FrameStats;

Renderer *renderer_create(const RendererInfo *info, Error *error);

/* The GPU must have finished with it. Accepts nullptr. */
void renderer_destroy(Renderer *renderer);

/* Culls and records one frame. Allocates nothing. */
bool renderer_record(Renderer *renderer, const FrameRequest *request, FrameStats *stats, Error *error);

/* Moves an object into or out of the viewmodel, between any two frames and at no cost. False for an object that
 * is fixed: one that was neither first-person nor attached to an anchor when the renderer was made. */
bool renderer_set_first_person(Renderer *renderer, uint32_t object, bool first_person);

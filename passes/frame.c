#include "passes/frame.h"

#include "passes/post/occlusion.h"
#include "passes/telescope/tube.h"
#include "passes/world/draw.h"
#include "passes/world/lighting.h"

ImageInfo frame_image_info(const Frame *frame, const char *label, ImageUse use)
{
    ImageInfo info = frame->target->info;
    info.label = label;
    info.use = use;
    return info;
}

static void move_to_frame_space(Frame *frame, const FrameState *state)
{
    FrameState *moved = &frame->state;
    *moved = *state;
    moved->anchors[ANCHOR_WORLD] = POSE_IDENTITY;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        moved->eyes[eye].pose.position = glms_vec3_sub(moved->eyes[eye].pose.position, frame->origin);
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        moved->anchors[anchor].position = glms_vec3_sub(moved->anchors[anchor].position, frame->origin);
    moved->telescope.eyepiece.position = glms_vec3_sub(moved->telescope.eyepiece.position, frame->origin);
}

static View eye_view(const Frame *frame)
{
    View view = {.camera_count = frame->display.view_count,
                 .near_m = frame->world->near_m,
                 .far_m = frame->world->far_m,
                 .geometry_scale = 1,
                 .viewport = {0, 0, (int32_t)frame->display.width, (int32_t)frame->display.height},
                 .slice = SLICE_WORLD,
                 .fog_density = frame->world->fog.density,
                 .shadow_reach_m = frame->world->sun.shadows ? frame->world->sun.shadow_distance_m : 0};
    for (uint32_t eye = 0; eye < view.camera_count; eye++)
        view.cameras[eye] = (Camera){.pose = frame->state.eyes[eye].pose, .fov = frame->state.eyes[eye].fov};
    return view;
}

static void choose_telescope(Frame *frame, uint32_t technique)
{
    bool with_viewmodel = frame->viewmodel->place;
    frame->telescope = telescope_technique(TECHNIQUE_OFF);
    frame->lens = (Lens){.holder = with_viewmodel ? &frame->viewmodel_view : &frame->world_view,
                         .holder_layer = with_viewmodel ? ITEM_VIEWMODEL : ITEM_WORLD};
    if (technique == TECHNIQUE_OFF || !frame->world->telescope.enabled || !frame->state.telescope.open)
        return;
    lens_aim(&frame->lens, &frame->world->telescope, &frame->state.telescope, &frame->world_view);
    if (!rect_is_empty(lens_rect(&frame->lens)))
        frame->telescope = telescope_technique(technique);
}

static uint32_t tube_part_flags(const Frame *frame, uint32_t part, uint32_t flags)
{
    if (part == TUBE_DARK_LENS && frame->telescope != telescope_technique(TECHNIQUE_OFF))
        return 0;
    if (part == TUBE_RIM && frame->telescope->draws_rim)
        return flags & ITEM_CASTS_SHADOW;
    flags &= ~(uint32_t)ITEM_MAY_COVER_LENS;
    /* With the tube closed off first, no technique, nor the control, shades a hand that is hidden behind the lens. */
    return part <= TUBE_PLUG ? flags | ITEM_DRAWN_FIRST : flags;
}

static void place_movables(Frame *frame)
{
    Stage *stage = frame->stage;
    uint32_t count = stage->item_count - stage->fixed_count;
    uint32_t first_part = frame_first_tube_item(frame) - stage->fixed_count;
    mat4s anchors[ANCHOR_COUNT];
    for (int anchor = 0; anchor < ANCHOR_COUNT; anchor++)
        anchors[anchor] = pose_matrix(frame->state.anchors[anchor]);

    for (uint32_t i = 0; i < count; i++) {
        Object object = stage->movables[i].object;
        bool is_tube = i >= first_part;
        if (is_tube)
            object.first_person = frame->lens.holder_layer == ITEM_VIEWMODEL;
        object.casts_shadow = object.casts_shadow && !(object.first_person && frame->viewmodel->overlay);
        uint32_t flags = object.first_person && !frame->viewmodel->place
                             ? 0
                             : object_flags(&object, &stage->materials[object.material]);
        stage->items[stage->fixed_count + i].flags = is_tube ? tube_part_flags(frame, i - first_part, flags) : flags;

        mat4s frame_from_mesh =
            is_tube ? tube_part_transform(i - first_part, &frame->world->telescope, &frame->state.telescope)
                    : glms_mat4_mul(anchors[object.anchor], affine_matrix(object.anchor_from_mesh));
        stage_place(stage, stage->fixed_count + i, affine_from_matrix(frame_from_mesh));
    }
}

static void call(LensHook *hook, Frame *frame)
{
    if (hook)
        hook(frame, &frame->lens);
}

/* Either view may be nullptr. */
static void draw_layers(Frame *frame, const View *world, const View *viewmodel)
{
    bool holds_lens = frame->lens.holder == world || frame->lens.holder == viewmodel;
    if (holds_lens)
        call(frame->telescope->before_opaque, frame);
    if (viewmodel)
        draw_opaque(frame, viewmodel);
    if (world) {
        draw_opaque(frame, world);
        draw_sky(frame, world);
    }
    if (holds_lens)
        call(frame->telescope->after_opaque, frame);
    if (world)
        draw_blended(frame, world);
    if (viewmodel)
        draw_blended(frame, viewmodel);
}

void draw_viewmodel(Frame *frame)
{
    draw_layers(frame, nullptr, &frame->viewmodel_view);
}

static void record_main_pass(Frame *frame)
{
    bool post_processed = frame->world->ambient_occlusion;
    bool has_viewmodel = frame->viewmodel->place && !frame->viewmodel->overlay;
    encoder_begin_pass(&frame->encoder,
                       &(PassInfo){.kind = PASS_MAIN,
                                   .color = post_processed ? occlusion_color_input(frame) : frame->target,
                                   .depth = post_processed ? occlusion_depth_input(frame) : nullptr,
                                   .tests_depth = true,
                                   .samples = frame->display.msaa,
                                   .clear_color = frame->world->background,
                                   .continues = frame->viewmodel->overlay && !post_processed});
    draw_hidden_area(frame);
    draw_layers(frame, &frame->world_view, has_viewmodel ? &frame->viewmodel_view : nullptr);
    encoder_end_pass(&frame->encoder);
}

void frame_record(Frame *frame, const FrameState *state, Techniques techniques)
{
    move_to_frame_space(frame, state);
    frame->world_view = eye_view(frame);
    frame->viewmodel_view = frame->world_view;
    frame->viewmodel = viewmodel_technique(techniques.of[FEATURE_VIEWMODEL]);
    if (frame->viewmodel->place)
        frame->viewmodel->place(frame);
    choose_telescope(frame, techniques.of[FEATURE_TELESCOPE]);
    place_movables(frame);

    frame->world_view.visible = cull(frame->culler, &frame->world_view, ITEM_WORLD);
    if (frame->viewmodel->place)
        frame->viewmodel_view.visible = cull(frame->culler, &frame->viewmodel_view, ITEM_VIEWMODEL);

    lighting_record(frame);
    call(frame->telescope->before_passes, frame);
    record_main_pass(frame);
    if (frame->world->ambient_occlusion)
        occlusion_record(frame);

    if (frame->viewmodel->overlay) {
        frame->viewmodel->overlay(frame);
    } else if (frame->world->ambient_occlusion) {
        encoder_begin_pass(
            &frame->encoder,
            &(PassInfo){.kind = PASS_COMPOSITE, .color = frame->target, .samples = 1, .start = START_UNDEFINED});
        draw_occluded_world(frame);
        encoder_end_pass(&frame->encoder);
    }
}

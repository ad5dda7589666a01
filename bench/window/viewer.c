#include "bench/window/viewer.h"

#include "bench/base/clock.h"
#include "bench/window/desk.h"

#include <string.h>

/* Half of the 75 degrees of height that a window shows of a scene that was made for a headset. */
static const float HEADSET_SCENE_TANGENT = 0.767f;
static const double RESIZE_SETTLES_S = 0.25;
/* Where presenting does not wait for the monitor, this share of its period is waited. */
static const double PACE_SHARE = 0.9;
/* However slow the frames, the rig and the recording get input at about this rate or more. */
static const double LEAST_INPUT_HZ = 50;

typedef struct {
    const Scene *scene;
    Window window;
    Live live;
    Puppet puppet;
    Playback playback;
    Desk desk;

    GpuImage *frame, *panel;
    GpuBuffer panel_uploads; /* a part for each frame in flight */
    VkExtent2D size, loaded_size;
    double resized_s, frame_s;
    int eye;
    char title[256];
} Viewer;

static bool load(Viewer *viewer, Error *error)
{
    Live *live = &viewer->live;
    if (!live_unload(live, error))
        return false;
    viewer->loaded_size = viewer->size;
    Display display = live_display(&live->settings, viewer->size.width, viewer->size.height, 1);
    GpuContext *context = &live->queue.context;
    frame_queue_start(&live->queue, &viewer->window.device);
    const VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;
    viewer->frame =
        gpu_image_create(context, &(ImageInfo){"frame", format, display.width, display.height, 1, 1, IMAGE_READ_BACK});
    viewer->panel =
        gpu_image_create(context, &(ImageInfo){"panel", format, PANEL_WIDTH, PANEL_HEIGHT, 1, 1, IMAGE_TEXTURE});
    viewer->panel_uploads = gpu_buffer_create(context, "panel uploads", (size_t)FRAME_SLOT_LIMIT * PANEL_BYTES,
                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MEMORY_UPLOAD);
    RendererInfo info = {.display = display,
                         .target_format = format,
                         .targets = viewer->frame ? &viewer->frame->handle : nullptr,
                         .target_count = 1};
    return live_load(live, info, 0, error);
}

static bool follow_size(Viewer *viewer, double now_s, Error *error)
{
    VkExtent2D size = window_size(&viewer->window);
    if (size.width && size.height && memcmp(&size, &viewer->size, sizeof size) != 0) {
        viewer->size = size;
        viewer->resized_s = now_s;
    }
    bool fits = memcmp(&viewer->size, &viewer->loaded_size, sizeof size) == 0;
    return fits || now_s < viewer->resized_s + RESIZE_SETTLES_S || load(viewer, error);
}

/* The rig is given the scene's own eyes, so that a recording replays to the same states. */
static bool move_puppet(Viewer *viewer, double elapsed_s, Error *error)
{
    vec3s velocity = desk_steer(&viewer->desk, elapsed_s);
    int steps = (int)fmax(ceil(elapsed_s * LEAST_INPUT_HZ), 1);
    for (int step = 0; step < steps; step++) {
        Input input = puppet_step(&viewer->puppet, velocity, elapsed_s / steps);
        Eye eyes[EYE_COUNT];
        headset_eyes(&viewer->scene->headset, input.head, eyes);
        if (!live_advance(&viewer->live, &input, eyes, &(RigEvents){}, error))
            return false;
    }
    return true;
}

/* The window shows one eye: the one that last had the telescope. */
static void choose_camera(Viewer *viewer)
{
    FrameState *state = &viewer->live.state;
    vec3s eyepiece = state->telescope.eyepiece.position;
    if (viewer->desk.playback && telescope_use(state) == TELESCOPE_AT_EYE)
        viewer->eye = glms_vec3_distance(state->eyes[EYE_LEFT].pose.position, eyepiece) <
                              glms_vec3_distance(state->eyes[EYE_RIGHT].pose.position, eyepiece)
                          ? EYE_LEFT
                          : EYE_RIGHT;

    const Headset *headset = &viewer->scene->headset;
    float up = headset->view_count == 1 ? (headset->fov.up + headset->fov.down) / 2 : HEADSET_SCENE_TANGENT;
    float side = up * (float)viewer->window.size.width / (float)viewer->window.size.height;
    Eye camera = {state->eyes[viewer->eye].pose, {side, side, up, up}};
    state->eyes[EYE_LEFT] = state->eyes[EYE_RIGHT] = camera;
}

static void show_title(Viewer *viewer)
{
    char title[sizeof viewer->title];
    const Playback *playback = viewer->desk.playback;
    int length = snprintf(title, sizeof title, "passbench: %.150s", viewer->scene->name);
    if (playback)
        snprintf(title + length, sizeof title - (size_t)length, playback->paused ? ", paused at %.3f s" : ", %.0f s",
                 playback_frame(playback) / (double)viewer->scene->headset.hz);
    if (strcmp(title, viewer->title) != 0)
        glfwSetWindowTitle(viewer->window.handle, memcpy(viewer->title, title, sizeof title));
}

static void make_copyable(VkCommandBuffer commands, const GpuImage *image, VkImageLayout from)
{
    VkImageMemoryBarrier barrier = gpu_image_barrier(image, from, VK_ACCESS_MEMORY_WRITE_BIT,
                                                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_ACCESS_TRANSFER_READ_BIT);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0,
                         nullptr, 1, &barrier);
}

static bool draw(Viewer *viewer, uint32_t slot, Error *error)
{
    Live *live = &viewer->live;
    Window *window = &viewer->window;
    VkCommandBuffer commands = live_record(live, 0, viewer->frame_s, window->period_s, error);
    if (!commands)
        return false;
    if (live->panel_is_new) {
        size_t offset = (size_t)slot * PANEL_BYTES;
        memcpy(viewer->panel_uploads.mapped + offset, live->panel_texels, PANEL_BYTES);
        gpu_texture_fill(commands, viewer->panel, viewer->panel_uploads.handle, offset);
        make_copyable(commands, viewer->panel, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    make_copyable(commands, viewer->frame, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    window_record_copy(window, commands, viewer->frame, viewer->desk.hides_panel ? nullptr : viewer->panel);
    return live_submit(live, window->acquired[slot], window->drawn[window->image], error) &&
           window_present(window, error);
}

static void keep_pace(const Viewer *viewer)
{
    double early_s = viewer->frame_s + PACE_SHARE * viewer->window.period_s - wall_seconds();
    if (early_s > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * early_s)}, nullptr);
}

static bool play_frame(Viewer *viewer, Error *error)
{
    Live *live = &viewer->live;
    bool ready;
    keep_pace(viewer);
    if (!follow_size(viewer, wall_seconds(), error) || !live_make_room(live, error))
        return false;
    uint32_t slot = frame_queue_next_slot(&live->queue);
    if (!window_acquire(&viewer->window, slot, &ready, error))
        return false;

    glfwPollEvents();
    double now_s = wall_seconds();
    double elapsed_s = fmin(now_s - viewer->frame_s, TRACE_GAP_S);
    viewer->frame_s = now_s;
    if (!ready) {
        live_pause(live);
        return true;
    }
    if (viewer->desk.playback) {
        playback_run(&viewer->playback, elapsed_s);
        live->state = *playback_state(&viewer->playback);
    } else if (!move_puppet(viewer, elapsed_s, error)) {
        return false;
    }
    choose_camera(viewer);
    show_title(viewer);
    return draw(viewer, slot, error);
}

bool window_play(const Terminal *terminal, ViewerOptions options, Arena *arena, LiveSummary *summary, Error *error)
{
    const Scene *scene = terminal->scene;
    LiveHost host = terminal->host;
    Viewer viewer = {.scene = scene, .size = options.size, .eye = EYE_RIGHT};
    live_start(&viewer.live, &scene->world, &terminal->settings, host, false);
    puppet_start(&viewer.puppet, scene_replay(scene));
    if (options.plays_trace)
        viewer.playback = playback_start(arena, scene_replay(scene));

    bool ok = window_open(&viewer.window, options.size, options.device_name, error) && load(&viewer, error);
    if (ok) {
        viewer.desk = (Desk){.window = viewer.window.handle,
                             .live = &viewer.live,
                             .puppet = options.plays_trace ? nullptr : &viewer.puppet,
                             .playback = options.plays_trace ? &viewer.playback : nullptr};
        desk_listen(&viewer.desk);
        host.say(host.context, desk_help(&viewer.desk));
    }
    viewer.frame_s = wall_seconds();
    while (ok && !glfwWindowShouldClose(viewer.window.handle) && !host.wants_to_stop(host.context))
        ok = play_frame(&viewer, error);

    ok = live_unload(&viewer.live, ok ? error : &(Error){}) && ok;
    *summary = live_end(&viewer.live, arena);
    return window_close(&viewer.window, ok ? error : &(Error){}) && ok;
}

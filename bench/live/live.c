#include "bench/live/live.h"

#include "bench/base/clock.h"
#include "bench/live/wrist.h"

#include <stdio.h>
#include <string.h>

/* A frame's `step` is its cell in the tally, or this for one whose time would include the panel's upload. */
#define UNTIMED UINT32_MAX

static const double REPAINT_EVERY_S = 0.5;
static const double WARM_UP_PATIENCE_S = 2;

void live_start(Live *live, const World *world, const LiveSettings *settings, LiveHost host, bool panel_on_wrist)
{
    *live = (Live){.world = *world,
                   .settings = *settings,
                   .host = host,
                   .controls = controls_start(settings->techniques),
                   .rig = rig_start(&settings->rig),
                   .last_frame_s = NAN,
                   .panel_on_wrist = panel_on_wrist,
                   .reading.techniques = settings->techniques};
    live->tally = tally_start(&live->arena);
    live->panel_texels = arena_allocate(&live->arena, PANEL_BYTES, 1);
    if (panel_on_wrist)
        wrist_add_panel(&live->arena, &live->world);
}

Display live_display(const LiveSettings *settings, uint32_t width, uint32_t height, uint32_t view_count)
{
    return (Display){(uint32_t)fmaxf(1, roundf((float)width * settings->scale)),
                     (uint32_t)fmaxf(1, roundf((float)height * settings->scale)), view_count, settings->msaa};
}

static bool is_sound(const Live *live, Error *error)
{
    if (live->queue.context.failed)
        *error = live->queue.context.error;
    return !live->queue.context.failed;
}

static bool take_oldest_frame(Live *live)
{
    const Sample *sample = frame_queue_finish(&live->queue);
    if (!sample || sample->step == UNTIMED)
        return sample != nullptr;
    tally_add_times(&live->tally, sample->step, sample->gpu_ms, sample->cpu_ms);
    /* A frame that was in flight when the techniques changed must not be shown under their names. */
    if (sample->step / TELESCOPE_USE_COUNT == tally_cell(live->reading.techniques, 0) / TELESCOPE_USE_COUNT)
        live->recent = (RecentTimes){live->recent.gpu_ms + sample->gpu_ms, live->recent.cpu_ms + sample->cpu_ms,
                                     live->recent.count + 1};
    return true;
}

static VkCommandBuffer record(Live *live, FrameRequest request, uint32_t step)
{
    /* The viewmodel is drawn over the world, so a panel in the world would be under the hand that wears it. */
    if (live->panel_on_wrist && live->queue.renderer)
        renderer_set_first_person(live->queue.renderer, (uint32_t)live->world.object_count - 1,
                                  request.techniques.of[FEATURE_VIEWMODEL] != TECHNIQUE_OFF);
    return frame_queue_record(&live->queue, request, step, false);
}

/* At the start, with the hands in sight and the lens open before the eyes. */
static FrameState warm_up_state(const Live *live)
{
    Pose head = staging_start(&live->settings.staging);
    Eye eyes[EYE_COUNT] = {{head, {2, 2, 2, 2}}, {head, {2, 2, 2, 2}}};
    Rig rig = rig_start(&live->settings.rig);
    FrameState state;
    rig_advance(&rig, &(Input){.head = head, .head_tracked = true}, eyes, &state);
    Pose eyepiece = {head.orientation, pose_point(head, vec3_of(0, 0, -0.1f))};
    state.telescope = (TelescopeState){eyepiece, pose_forward(head), live->settings.rig.telescope_length_m, 1, true};
    return state;
}

/* Where frames are so slow that a compiler's hitch is lost among them, each technique is drawn only with the
 * other feature's current one. */
static void warm_up(Live *live, uint32_t target)
{
    FrameState state = warm_up_state(live);
    const uint8_t *chosen = live->controls.techniques.of;
    double hurry_s = wall_seconds() + WARM_UP_PATIENCE_S;
    uint32_t telescopes = controls_choice_count(&live->world, FEATURE_TELESCOPE);
    for (uint32_t pair = 0; pair < telescopes * controls_choice_count(&live->world, FEATURE_VIEWMODEL); pair++) {
        uint8_t telescope = (uint8_t)(pair % telescopes), viewmodel = (uint8_t)(pair / telescopes);
        bool is_near = telescope == chosen[FEATURE_TELESCOPE] || viewmodel == chosen[FEATURE_VIEWMODEL];
        if ((!is_near && wall_seconds() > hurry_s) || live->host.wants_to_stop(live->host.context))
            continue;
        Techniques techniques = {{[FEATURE_TELESCOPE] = telescope, [FEATURE_VIEWMODEL] = viewmodel}};
        record(live, (FrameRequest){.target = target, .state = &state, .techniques = techniques}, UNTIMED);
        frame_queue_submit(&live->queue, VK_NULL_HANDLE, VK_NULL_HANDLE);
        take_oldest_frame(live);
    }
}

bool live_load(Live *live, RendererInfo info, uint32_t scratch, Error *error)
{
    if (!live->tally.frames)
        live->host.say(live->host.context, "preparing every technique");
    info.world = &live->world;
    live->totals.device = live->queue.device->info;
    live->totals.display = info.display;
    frame_queue_load(&live->queue, info);
    warm_up(live, scratch);
    live->reading.budget_ms = 0; /* so that the new renderer's panel is painted */
    live_pause(live);
    return is_sound(live, error);
}

bool live_unload(Live *live, Error *error)
{
    while (take_oldest_frame(live))
        continue;
    return frame_queue_end(&live->queue, error);
}

bool live_advance(Live *live, const Input *input, const Eye eyes[EYE_COUNT], RigEvents *events, Error *error)
{
    *events = rig_advance(&live->rig, input, eyes, &live->state);
    live->totals.grabs += (uint32_t)(events->grabbed[HAND_LEFT] + events->grabbed[HAND_RIGHT]);
    live->totals.openings += events->opened;
    live->totals.shuttings += events->shut;
    return !live->host.record || live->host.record(live->host.context, input, error);
}

static void count_frame(Live *live, double shown_s, double period_s)
{
    double since_s = shown_s - live->last_frame_s;
    if (since_s > 0) {
        live->totals.seconds += since_s;
        tally_add_missed(&live->tally, live->last_cell, (uint64_t)fmax(round(since_s / period_s) - 1, 0));
    }
    live->last_frame_s = shown_s;
    live->totals.budget_ms = 1e3 * period_s;
    live->last_cell = tally_cell(live->controls.techniques, telescope_use(&live->state));
    tally_add_frame(&live->tally, live->last_cell);
}

static void announce_techniques(const Live *live)
{
    char news[128];
    const uint8_t *chosen = live->controls.techniques.of;
    snprintf(news, sizeof news, "telescope %s, viewmodel %s",
             technique_info(FEATURE_TELESCOPE, chosen[FEATURE_TELESCOPE])->name,
             technique_info(FEATURE_VIEWMODEL, chosen[FEATURE_VIEWMODEL])->name);
    live->host.say(live->host.context, news);
}

static void update_panel(Live *live, double shown_s)
{
    RecentTimes recent = live->recent;
    bool changed = memcmp(&live->reading.techniques, &live->controls.techniques, sizeof(Techniques)) != 0;
    if (changed || live->tally.frames == 1)
        announce_techniques(live);
    live->panel_is_new =
        changed || live->reading.budget_ms == 0 || (recent.count && shown_s >= live->painted_s + REPAINT_EVERY_S);
    if (!live->panel_is_new)
        return;

    double share = changed || !recent.count ? 0 : 1.0 / recent.count;
    live->reading =
        (PanelReading){live->controls.techniques, recent.gpu_ms * share, recent.cpu_ms * share, live->totals.budget_ms,
                       live->tally.frames,        live->tally.missed,    live->controls.zoom};
    live->recent = (RecentTimes){};
    live->painted_s = shown_s;
    panel_paint(&live->reading, live->panel_texels);
}

bool live_make_room(Live *live, Error *error)
{
    if (frame_queue_is_full(&live->queue))
        take_oldest_frame(live);
    return is_sound(live, error);
}

VkCommandBuffer live_record(Live *live, uint32_t target, double shown_s, double period_s, Error *error)
{
    count_frame(live, shown_s, period_s);
    update_panel(live, shown_s);

    live->state.telescope.zoom = live->controls.zoom;
    FrameRequest request = {.target = target, .state = &live->state, .techniques = live->controls.techniques};
    if (live->panel_on_wrist && live->panel_is_new) {
        request.repaint_texels = live->panel_texels;
        request.repaint_texture = (uint32_t)live->world.texture_count - 1;
    }
    VkCommandBuffer commands = record(live, request, request.repaint_texels ? UNTIMED : live->last_cell);
    return is_sound(live, error) ? commands : VK_NULL_HANDLE;
}

bool live_submit(Live *live, VkSemaphore wait, VkSemaphore signal, Error *error)
{
    frame_queue_submit(&live->queue, wait, signal);
    return is_sound(live, error);
}

void live_pause(Live *live)
{
    live->last_frame_s = NAN;
}

LiveSummary live_end(Live *live, Arena *arena)
{
    LiveSummary summary = {.totals = live->totals};
    summary.rows = tally_rows(&live->tally, arena, &summary.row_count);
    arena_free(&live->arena);
    return summary;
}

/* A scene that a user is in. The headset and the window share all of this, and differ in where input comes from and
 * where the image goes. Needs only libc and Vulkan. */
#pragma once

#include "bench/live/controls.h"
#include "bench/live/panel.h"
#include "bench/live/tally.h"
#include "bench/runner/frame_queue.h"

/* It travels to a headset, so the staging's script is left empty. */
typedef struct {
    RigInfo rig;
    Staging staging;
    Techniques techniques;
    uint32_t msaa;
    float scale; /* of the size that the runtime or the window asks for */
    float hz;    /* the refresh rate to ask for */
} LiveSettings;

/* Whoever started the session. */
typedef struct {
    bool (*record)(void *context, const Input *input, Error *error); /* every input that the rig gets; optional */
    void (*say)(void *context, const char *news);
    bool (*wants_to_stop)(void *context);
    void *context;
} LiveHost;

/* No pointers: it travels back from a headset. */
typedef struct {
    DeviceInfo device;
    Display display;
    double seconds, budget_ms;
    uint32_t grabs, openings, shuttings;
    float ipd_m; /* the user's; zero if it is the scene's */
} LiveTotals;

typedef struct {
    LiveTotals totals;
    const TallyRow *rows;
    size_t row_count;
} LiveSummary;

/* The frames since the panel was last painted. */
typedef struct {
    double gpu_ms, cpu_ms;
    uint32_t count;
} RecentTimes;

/* It must stay at its address. */
typedef struct {
    Arena arena;
    World world;
    LiveSettings settings;
    LiveHost host;
    Controls controls;
    Rig rig;
    FrameState state;
    FrameQueue queue;

    Tally tally;
    LiveTotals totals;
    uint32_t last_cell;
    double last_frame_s; /* NaN after a pause */

    bool panel_on_wrist;
    uint8_t *panel_texels;
    bool panel_is_new; /* painted for the latest frame */
    PanelReading reading;
    RecentTimes recent;
    double painted_s;
} Live;

void live_start(Live *live, const World *world, const LiveSettings *settings, LiveHost host, bool panel_on_wrist);

/* For views that the runtime or the window would like at this size. */
Display live_display(const LiveSettings *settings, uint32_t width, uint32_t height, uint32_t view_count);

/* Makes the renderer for a queue that has been started, and draws every technique once into target `scratch`, so that
 * no driver has anything left to compile. The info needs only its display, targets and hidden areas. */
bool live_load(Live *live, RendererInfo info, uint32_t scratch, Error *error);

/* Takes the frames in flight and ends the queue, for the sake of other targets or for good. */
bool live_unload(Live *live, Error *error);

/* Records the input, which is in the world's space, and moves `state` on to it. */
bool live_advance(Live *live, const Input *input, const Eye eyes[EYE_COUNT], RigEvents *events, Error *error);

/* Waits until the queue's next slot is free. */
bool live_make_room(Live *live, Error *error);

/* Records `state` as the frame that will be seen at `shown_s`, on a display that refreshes every `period_s`. The
 * caller may add to the commands, and then submits them. nullptr on failure. */
VkCommandBuffer live_record(Live *live, uint32_t target, double shown_s, double period_s, Error *error);
bool live_submit(Live *live, VkSemaphore wait, VkSemaphore signal, Error *error);

/* No frame was wanted, so none is missed. */
void live_pause(Live *live);

/* Once unloaded. The summary lives in `arena`. */
LiveSummary live_end(Live *live, Arena *arena);

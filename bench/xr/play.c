#include "bench/xr/play.h"

#include "bench/xr/controllers.h"
#include "bench/xr/eye_images.h"

#include <string.h>

static const double QUIT_HOLD_S = 1;
static const float GRAB_TICK = 0.4f, SLIDE_TICK = 0.9f;

typedef struct {
    Session *session;
    Live live;
    EyeImages images;
    Controllers controllers;
    ControllerState last;
    double last_s;
    double quit_held_s;
    bool placed, has_had_focus;
    const char *announced;
} Player;

static bool read_hidden_area(const Session *session, uint32_t eye, Arena *arena, HiddenArea *area, Error *error)
{
    PFN_xrGetVisibilityMaskKHR get = XR_FUNCTION(&session->runtime, xrGetVisibilityMaskKHR);
    XrVisibilityMaskKHR mask = {.type = XR_TYPE_VISIBILITY_MASK_KHR};
    /* The first call gives the sizes. */
    for (int call = 0; call < 2; call++) {
        mask.vertexCapacityInput = mask.vertexCountOutput;
        mask.indexCapacityInput = mask.indexCountOutput;
        mask.vertices = ARENA_NEW(arena, XrVector2f, mask.vertexCapacityInput);
        mask.indices = ARENA_NEW(arena, uint32_t, mask.indexCapacityInput);
        if (!xr_check(get(session->handle, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, eye,
                          XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, &mask),
                      "give the visibility mask", error))
            return false;
    }
    uint32_t count = mask.indexCountOutput <= mask.indexCapacityInput ? mask.indexCountOutput : 0;
    vec2s *corners = ARENA_NEW(arena, vec2s, count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (vec2s){{mask.vertices[mask.indices[i]].x, mask.vertices[mask.indices[i]].y}};
    *area = (HiddenArea){corners, count};
    return true;
}

static Display display_for(const Session *session, const LiveSettings *settings)
{
    const XrViewConfigurationView *eye = &session->runtime.eye;
    return live_display(settings, eye->recommendedImageRectWidth, eye->recommendedImageRectHeight, EYE_COUNT);
}

static bool load(Player *player, Error *error)
{
    Session *session = player->session;
    RendererInfo info = {.display = display_for(session, &player->live.settings),
                         .target_format = player->images.format,
                         .targets = player->images.images,
                         .target_count = player->images.count};
    Arena arena = {};
    bool ok = live_unload(&player->live, error);
    session->mask_changed = false;
    for (uint32_t eye = 0; ok && session->runtime.has_visibility_mask && eye < EYE_COUNT; eye++)
        ok = read_hidden_area(session, eye, &arena, &info.hidden_areas[eye], error);

    uint32_t scratch;
    frame_queue_start(&player->live.queue, &session->runtime.device);
    ok = ok && eye_images_acquire(&player->images, &scratch, error) && live_load(&player->live, info, scratch, error) &&
         eye_images_release(&player->images, error);
    arena_free(&arena);
    return ok;
}

static bool was_pressed(const Player *player, const ControllerState *now, Control control)
{
    return now->down[control] && !player->last.down[control];
}

/* Again at the first focus, since until then the headset may be lying on a desk. */
static void place_user(Player *player, bool asked)
{
    Session *session = player->session;
    bool first_focus = !player->has_had_focus && session->state == XR_SESSION_STATE_FOCUSED;
    bool recentred = session->recentre_at && session->display_time >= session->recentre_at;
    if (!session->head_known || !(asked || first_focus || recentred || !player->placed))
        return;
    player->live.controls.world_from_tracking = staging_placement(&player->live.settings.staging, session->head);
    player->placed = true;
    player->has_had_focus |= first_focus;
    if (recentred)
        session->recentre_at = 0;
}

static void obey(Player *player, const ControllerState *now, double elapsed_s)
{
    Controls *controls = &player->live.controls;
    const World *world = &player->live.world;
    controls_cycle(controls, world, FEATURE_TELESCOPE,
                   was_pressed(player, now, CONTROL_NEXT_TELESCOPE) -
                       was_pressed(player, now, CONTROL_PREVIOUS_TELESCOPE));
    controls_cycle(controls, world, FEATURE_VIEWMODEL, was_pressed(player, now, CONTROL_NEXT_VIEWMODEL));
    controls_zoom_stick(controls, now->zoom, (float)elapsed_s);
    if (now->down[CONTROL_RESET_ZOOM])
        controls->zoom = 1;
    place_user(player, was_pressed(player, now, CONTROL_RECENTRE));
    controls_turn_stick(controls, now->turn, player->session->head);
    bool still_down = now->down[CONTROL_QUIT] && player->last.down[CONTROL_QUIT];
    player->quit_held_s = still_down ? player->quit_held_s + elapsed_s : 0;
    player->last = *now;
}

static bool give_ticks(const Player *player, RigEvents events, Error *error)
{
    for (int side = 0; side < HAND_COUNT; side++) {
        bool holds = player->live.rig.spyglass.holds[side].holding || events.released[side];
        float strength = (events.opened || events.shut) && holds ? SLIDE_TICK : events.grabbed[side] ? GRAB_TICK : 0;
        if (strength > 0 && !controllers_tick(&player->controllers, side, strength, error))
            return false;
    }
    return true;
}

static bool advance(Player *player, double shown_s, Error *error)
{
    const Session *session = player->session;
    ControllerState now;
    if (!controllers_read(&player->controllers, &now, error))
        return false;
    obey(player, &now, fmin(shown_s - player->last_s, TRACE_GAP_S));
    player->last_s = shown_s;

    Input input = {.time_s = shown_s,
                   .head = session->head,
                   .head_tracked = session->head_known,
                   .hands = {now.hands[HAND_LEFT], now.hands[HAND_RIGHT]}};
    Eye eyes[EYE_COUNT] = {session->eyes[EYE_LEFT], session->eyes[EYE_RIGHT]};
    player->live.totals.ipd_m = glms_vec3_distance(eyes[EYE_LEFT].pose.position, eyes[EYE_RIGHT].pose.position);
    controls_place(&player->live.controls, &input, eyes);
    RigEvents events;
    return live_advance(&player->live, &input, eyes, &events, error) && give_ticks(player, events, error);
}

static void announce_state(Player *player)
{
    XrSessionState state = player->session->state;
    const char *news = state == XR_SESSION_STATE_FOCUSED   ? "the session has focus"
                       : state == XR_SESSION_STATE_VISIBLE ? "the session is shown, but the system has the controllers"
                                                           : "waiting for the headset to show the session";
    if (player->session->in_frame && !player->session->head_seen)
        news = "waiting for the headset to track the head";
    if (strcmp(news, player->announced) != 0 && !player->session->ended)
        player->live.host.say(player->live.host.context, news);
    player->announced = news;
}

static bool play_frame(Player *player, Error *error)
{
    Session *session = player->session;
    Live *live = &player->live;
    if ((session->mask_changed && !load(player, error)) || !live_make_room(live, error) ||
        !session_begin_frame(session, error))
        return false;
    announce_state(player);
    if (!session->in_frame || !session->head_seen) {
        live_pause(live);
        return !session->in_frame || session_end_frame(session, nullptr, error);
    }
    double shown_s = 1e-9 * (double)session->display_time;
    uint32_t image;
    return advance(player, shown_s, error) && eye_images_acquire(&player->images, &image, error) &&
           live_record(live, image, shown_s, session->period_s, error) &&
           live_submit(live, VK_NULL_HANDLE, VK_NULL_HANDLE, error) && eye_images_release(&player->images, error) &&
           session_end_frame(session, player->images.views, error);
}

bool xr_play(Session *session, const World *world, const LiveSettings *settings, LiveHost host, Arena *arena,
             LiveSummary *summary, Error *error)
{
    Player player = {.session = session, .announced = ""};
    live_start(&player.live, world, settings, host, true);
    host.say(host.context, arena_format(arena, "%s, through %s", session->runtime.headset_name, session->runtime.name));
    bool ok = controllers_create(&player.controllers, session, error) &&
              eye_images_create(&player.images, session, display_for(session, settings), error) && load(&player, error);
    while (ok && !session->ended && player.quit_held_s < QUIT_HOLD_S && !host.wants_to_stop(host.context))
        ok = play_frame(&player, error);

    ok = live_unload(&player.live, ok ? error : &(Error){}) && ok;
    eye_images_destroy(&player.images);
    *summary = live_end(&player.live, arena);
    return ok;
}

#include "bench/xr/session.h"

#include "bench/base/clock.h"

#include <signal.h>

enum { LIST_LIMIT = 64 };

static const struct timespec IDLE_NAP = {.tv_nsec = 20000000};
static const double LEAVE_PATIENCE_S = 3;
static const float STILL_M = 0.001f, STILL_COSINE = 0.999999f; /* of half the angle, which is 0.16 degrees */

static bool create_space(const Session *session, XrReferenceSpaceType type, XrSpace *space, Error *error)
{
    XrReferenceSpaceCreateInfo info = {.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                       .referenceSpaceType = type,
                                       .poseInReferenceSpace.orientation.w = 1};
    return xr_check(xrCreateReferenceSpace(session->handle, &info, space), "track the head and the room", error);
}

static bool create_spaces(Session *session, Error *error)
{
    XrReferenceSpaceType offered[LIST_LIMIT];
    uint32_t count;
    if (!xr_check(xrEnumerateReferenceSpaces(session->handle, LIST_LIMIT, &count, offered), "list spaces", error) ||
        !create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, &session->head_space, error) ||
        !create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, &session->local_space, error))
        return false;
    session->tracking_space = session->local_space;
    for (uint32_t i = 0; i < count; i++)
        if (offered[i] == XR_REFERENCE_SPACE_TYPE_STAGE)
            return create_space(session, offered[i], &session->tracking_space, error);
    return true;
}

/* A refusal is no failure: the rate that results is what gets shown. */
static void ask_for_refresh_rate(Session *session, float hz)
{
    const Runtime *runtime = &session->runtime;
    float offered[LIST_LIMIT];
    uint32_t count = 0;
    if (XR_FAILED(XR_FUNCTION(runtime, xrEnumerateDisplayRefreshRatesFB)(session->handle, LIST_LIMIT, &count, offered)))
        return;
    float nearest = 0;
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || fabsf(offered[i] - hz) < fabsf(nearest - hz))
            nearest = offered[i];
    XR_FUNCTION(runtime, xrRequestDisplayRefreshRateFB)(session->handle, nearest);
    if (XR_SUCCEEDED(XR_FUNCTION(runtime, xrGetDisplayRefreshRateFB)(session->handle, &hz)) && hz > 0)
        session->period_s = 1.0 / hz;
}

static bool ask_for_level(const Session *session, XrPerfSettingsDomainEXT domain)
{
    return XR_SUCCEEDED(XR_FUNCTION(&session->runtime, xrPerfSettingsSetPerformanceLevelEXT)(
        session->handle, domain, XR_PERF_SETTINGS_LEVEL_SUSTAINED_HIGH_EXT));
}

/* A runtime may take a call that Ctrl-C has broken off for the loss of its service. */
static void resume_calls_after_signals(void)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        sigaction(signals[i], nullptr, &action);
        action.sa_flags |= SA_RESTART;
        sigaction(signals[i], &action, nullptr);
    }
}

bool session_open(Session *session, Platform platform, float hz, Error *error)
{
    *session = (Session){.head = POSE_IDENTITY, .head_from_eyes = {POSE_IDENTITY, POSE_IDENTITY}, .period_s = INFINITY};
    Runtime *runtime = &session->runtime;
    resume_calls_after_signals();
    if (!runtime_open(runtime, platform, error))
        return false;
    const Gpu *gpu = &runtime->device.gpu;
    XrGraphicsBindingVulkan2KHR binding = {.type = XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR,
                                           .instance = gpu->instance,
                                           .physicalDevice = gpu->physical_device,
                                           .device = gpu->device,
                                           .queueFamilyIndex = gpu->queue_family};
    XrSessionCreateInfo info = {.type = XR_TYPE_SESSION_CREATE_INFO, .next = &binding, .systemId = runtime->system};
    XrSession handle;
    if (!xr_check(xrCreateSession(runtime->instance, &info, &handle), "make a session", error))
        return false;
    session->handle = handle;
    if (runtime->has_refresh_rates)
        ask_for_refresh_rate(session, hz);
    return create_spaces(session, error);
}

static bool begin(Session *session, Error *error)
{
    XrSessionBeginInfo info = {.type = XR_TYPE_SESSION_BEGIN_INFO,
                               .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    session->running = xr_check(xrBeginSession(session->handle, &info), "begin the session", error);
    session->levels_asked = session->running && session->runtime.has_performance_levels &&
                            ask_for_level(session, XR_PERF_SETTINGS_DOMAIN_CPU_EXT) &&
                            ask_for_level(session, XR_PERF_SETTINGS_DOMAIN_GPU_EXT);
    return session->running;
}

static bool change_state(Session *session, XrSessionState state, Error *error)
{
    session->state = state;
    switch (state) {
    case XR_SESSION_STATE_READY:
        return begin(session, error);
    case XR_SESSION_STATE_STOPPING:
        session->running = false;
        return xr_check(xrEndSession(session->handle), "end the session", error);
    case XR_SESSION_STATE_EXITING:
        session->ended = true;
        return true;
    case XR_SESSION_STATE_LOSS_PENDING:
        session->running = false;
        return xr_check(XR_ERROR_SESSION_LOST, "keep the session", error);
    default:
        return true;
    }
}

typedef union {
    XrEventDataBuffer buffer;
    XrEventDataSessionStateChanged state;
    XrEventDataReferenceSpaceChangePending space;
    XrEventDataDisplayRefreshRateChangedFB rate;
} Event;

/* Recentring moves the local space and may leave the stage alone. The stage also reports a change of its bounds alone,
 * and then its origin stays where it was. */
static bool displaces_user(const Session *session, const XrEventDataReferenceSpaceChangePending *change)
{
    if (change->referenceSpaceType != XR_REFERENCE_SPACE_TYPE_STAGE)
        return change->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL;
    const XrPosef *origin = &change->poseInPreviousSpace;
    bool stays = change->poseValid && glms_vec3_norm(pose_from_xr(*origin).position) < STILL_M &&
                 fabsf(origin->orientation.w) > STILL_COSINE;
    return !stays && session->tracking_space != session->local_space;
}

static bool handle_event(Session *session, const Event *event, Error *error)
{
    switch (event->buffer.type) {
    case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED:
        return change_state(session, event->state.state, error);
    case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
        session->running = false;
        return xr_check(XR_ERROR_INSTANCE_LOST, "keep the session", error);
    case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
        if (displaces_user(session, &event->space))
            session->recentre_at = event->space.changeTime > 0 ? event->space.changeTime : 1;
        return true;
    case XR_TYPE_EVENT_DATA_DISPLAY_REFRESH_RATE_CHANGED_FB:
        session->period_s = 1.0 / event->rate.toDisplayRefreshRate;
        return true;
    case XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR:
        session->mask_changed = true;
        return true;
    default:
        return true;
    }
}

static bool handle_events(Session *session, Error *error)
{
    for (;;) {
        Event event = {.buffer.type = XR_TYPE_EVENT_DATA_BUFFER};
        XrResult result = xrPollEvent(session->runtime.instance, &event.buffer);
        if (result != XR_SUCCESS)
            return xr_check(result, "read events", error);
        if (!handle_event(session, &event, error))
            return false;
    }
}

static bool locate_head_in(const Session *session, XrSpace space, XrSpaceLocation *head, Error *error)
{
    *head = (XrSpaceLocation){.type = XR_TYPE_SPACE_LOCATION};
    bool ok =
        xr_check(xrLocateSpace(session->head_space, space, session->display_time, head), "locate the head", error);
    head->locationFlags &= XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
    return ok;
}

/* Whatever is lost stays as it was last known. */
static bool locate_head(Session *session, Error *error)
{
    XrSpaceLocation head, local = {};
    if (!locate_head_in(session, session->tracking_space, &head, error) ||
        (!session->head_seen && !locate_head_in(session, session->local_space, &local, error)))
        return false;
    /* A headset with no boundary may offer a stage in which it can locate nothing. */
    if (local.locationFlags & ~head.locationFlags) {
        session->tracking_space = session->local_space;
        head = local;
    }
    session->head_known = head.locationFlags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    if (session->head_known)
        session->head.orientation = pose_from_xr(head.pose).orientation;
    if (session->head_known && (head.locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT))
        session->head.position = pose_from_xr(head.pose).position;
    return true;
}

/* On the head, so that they never part from it. Their fields of view do not depend on tracking. */
static bool locate_eyes(Session *session, Error *error)
{
    XrViewLocateInfo info = {.type = XR_TYPE_VIEW_LOCATE_INFO,
                             .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                             .displayTime = session->display_time,
                             .space = session->head_space};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    XrView views[EYE_COUNT] = {{.type = XR_TYPE_VIEW}, {.type = XR_TYPE_VIEW}};
    uint32_t count;
    if (!xr_check(xrLocateViews(session->handle, &info, &state, EYE_COUNT, &count, views), "locate the eyes", error))
        return false;

    const XrViewStateFlags whole = XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT;
    bool located = (state.viewStateFlags & whole) == whole;
    session->head_seen |= session->head_known && located;
    for (int eye = 0; eye < EYE_COUNT; eye++) {
        if (located)
            session->head_from_eyes[eye] = pose_from_xr(views[eye].pose);
        if (views[eye].fov.angleRight != views[eye].fov.angleLeft)
            session->angles[eye] = views[eye].fov;
        XrFovf angles = session->angles[eye];
        session->eyes[eye] =
            (Eye){pose_multiply(session->head, session->head_from_eyes[eye]),
                  {tanf(-angles.angleLeft), tanf(angles.angleRight), tanf(angles.angleUp), tanf(-angles.angleDown)}};
    }
    return true;
}

bool session_begin_frame(Session *session, Error *error)
{
    if (!handle_events(session, error))
        return false;
    if (!session->running) {
        nanosleep(&IDLE_NAP, nullptr);
        return true;
    }
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    if (!xr_check(xrWaitFrame(session->handle, nullptr, &frame), "wait for a frame", error) ||
        !xr_check(xrBeginFrame(session->handle, nullptr), "begin a frame", error))
        return false;
    session->in_frame = true;
    session->display_time = frame.predictedDisplayTime;
    /* A runtime may report a multiple of the period to an application that is too slow for it. */
    if (frame.predictedDisplayPeriod > 0 && (isinf(session->period_s) || !session->runtime.has_refresh_rates))
        session->period_s = fmin(session->period_s, 1e-9 * (double)frame.predictedDisplayPeriod);

    if (frame.shouldRender && !(locate_head(session, error) && locate_eyes(session, error)))
        return false;
    bool has_eyes = session->angles[EYE_LEFT].angleRight != session->angles[EYE_LEFT].angleLeft;
    return (frame.shouldRender && has_eyes) || session_end_frame(session, nullptr, error);
}

bool session_end_frame(Session *session, const XrSwapchainSubImage views[EYE_COUNT], Error *error)
{
    XrCompositionLayerProjectionView projections[EYE_COUNT];
    for (int eye = 0; views && eye < EYE_COUNT; eye++)
        projections[eye] = (XrCompositionLayerProjectionView){.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                                              .pose = pose_to_xr(session->eyes[eye].pose),
                                                              .fov = session->angles[eye],
                                                              .subImage = views[eye]};
    XrCompositionLayerProjection layer = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                          .space = session->tracking_space,
                                          .viewCount = EYE_COUNT,
                                          .views = projections};
    const XrCompositionLayerBaseHeader *layers[] = {(const XrCompositionLayerBaseHeader *)&layer};
    XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                           .displayTime = session->display_time,
                           .environmentBlendMode = session->runtime.blend_mode,
                           .layerCount = views ? 1 : 0,
                           .layers = views ? layers : nullptr};
    session->in_frame = false;
    return xr_check(xrEndFrame(session->handle, &info), "end a frame", error);
}

static void take_leave(Session *session)
{
    Error ignored;
    double deadline_s = wall_seconds() + LEAVE_PATIENCE_S;
    bool answers = XR_SUCCEEDED(xrRequestExitSession(session->handle));
    while (answers && session->running && wall_seconds() < deadline_s)
        answers =
            session->in_frame ? session_end_frame(session, nullptr, &ignored) : session_begin_frame(session, &ignored);
}

bool session_close(Session *session, Error *error)
{
    if (session->running)
        take_leave(session);
    if (session->handle)
        xrDestroySession(session->handle);
    session->handle = XR_NULL_HANDLE;
    session->running = false;
    runtime_close(&session->runtime);
    return device_is_valid(&session->runtime.device, error);
}

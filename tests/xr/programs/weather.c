/* Preloaded between passbench and a real runtime, it brings about what Monado never does by itself, for as long as a
 * file of that name is in the folder ./weather. It also logs what the user would feel or the runtime be told. */
#include <openxr/openxr.h>

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#define REAL(name) (__extension__(PFN_##name) dlsym(RTLD_NEXT, #name))
#define IS(name) (access("weather/" name, F_OK) == 0)
#define HAPPENS(name) (unlink("weather/" name) == 0)

static XrSession the_session;
static XrSpace head_space, stage;
static bool unfocused, asleep;

[[gnu::format(printf, 1, 2)]] static void note(const char *format, ...)
{
    FILE *log = fopen("weather/log", "a");
    if (!log)
        return;
    va_list values;
    va_start(values, format);
    vfprintf(log, format, values);
    va_end(values);
    fclose(log);
}

XrResult xrGetSystem(XrInstance instance, const XrSystemGetInfo *getInfo, XrSystemId *systemId)
{
    return IS("no_headset") ? XR_ERROR_FORM_FACTOR_UNAVAILABLE : REAL(xrGetSystem)(instance, getInfo, systemId);
}

XrResult xrEnumerateReferenceSpaces(XrSession session, uint32_t spaceCapacityInput, uint32_t *spaceCountOutput,
                                    XrReferenceSpaceType *spaces)
{
    XrResult result = REAL(xrEnumerateReferenceSpaces)(session, spaceCapacityInput, spaceCountOutput, spaces);
    for (uint32_t i = 0; spaceCapacityInput && i < *spaceCountOutput; i++)
        if (spaces[i] == XR_REFERENCE_SPACE_TYPE_STAGE && IS("no_stage"))
            spaces[i] = spaces[--*spaceCountOutput];
    return result;
}

XrResult xrCreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *createInfo, XrSpace *space)
{
    XrResult result = REAL(xrCreateReferenceSpace)(session, createInfo, space);
    the_session = session;
    if (createInfo->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_VIEW)
        head_space = *space;
    if (createInfo->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_STAGE)
        stage = *space;
    return result;
}

XrResult xrLocateSpace(XrSpace space, XrSpace baseSpace, XrTime time, XrSpaceLocation *location)
{
    XrResult result = REAL(xrLocateSpace)(space, baseSpace, time, location);
    if ((space == head_space && IS("head_lost")) || (baseSpace == stage && IS("no_boundary")))
        *location = (XrSpaceLocation){.type = XR_TYPE_SPACE_LOCATION, .pose.position = {99, 99, 99}};
    return result;
}

static XrResult state_event(XrEventDataBuffer *event, XrSessionState state)
{
    *(XrEventDataSessionStateChanged *)event = (XrEventDataSessionStateChanged){
        .type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, .session = the_session, .state = state};
    return XR_SUCCESS;
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer *eventData)
{
    if (HAPPENS("system_quits"))
        REAL(xrRequestExitSession)(the_session);
    if (HAPPENS("session_lost"))
        return state_event(eventData, XR_SESSION_STATE_LOSS_PENDING);
    if (HAPPENS("mask_changes")) {
        eventData->type = XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR;
        return XR_SUCCESS;
    }
    bool stage_moves = HAPPENS("stage_moves");
    if (stage_moves || HAPPENS("bounds_change")) {
        *(XrEventDataReferenceSpaceChangePending *)eventData = (XrEventDataReferenceSpaceChangePending){
            .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
            .session = the_session,
            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE,
            .poseValid = true,
            .poseInPreviousSpace = {.orientation.w = 1, .position.x = stage_moves ? 1 : 0}};
        return XR_SUCCESS;
    }
    if (unfocused == IS("unfocused"))
        return REAL(xrPollEvent)(instance, eventData);
    unfocused = !unfocused;
    return state_event(eventData, unfocused ? XR_SESSION_STATE_VISIBLE : XR_SESSION_STATE_FOCUSED);
}

XrResult xrSyncActions(XrSession session, const XrActionsSyncInfo *syncInfo)
{
    return unfocused ? XR_SESSION_NOT_FOCUSED : REAL(xrSyncActions)(session, syncInfo);
}

XrResult xrWaitFrame(XrSession session, const XrFrameWaitInfo *frameWaitInfo, XrFrameState *frameState)
{
    XrResult result = REAL(xrWaitFrame)(session, frameWaitInfo, frameState);
    asleep = IS("asleep");
    frameState->shouldRender &= !asleep;
    return result;
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *frameEndInfo)
{
    note("%s frame with %u layers\n", asleep ? "asleep" : "awake", frameEndInfo->layerCount);
    if (frameEndInfo->layerCount)
        note("space %s\n", frameEndInfo->layers[0]->space == stage ? "stage" : "local");
    return REAL(xrEndFrame)(session, frameEndInfo);
}

XrResult xrEndSession(XrSession session)
{
    note("session ended\n");
    return REAL(xrEndSession)(session);
}

XrResult xrDestroySession(XrSession session)
{
    if (IS("misuse_at_teardown"))
        REAL(xrBeginSession)(session, &(XrSessionBeginInfo){});
    return REAL(xrDestroySession)(session);
}

XrResult xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo *hapticActionInfo,
                               const XrHapticBaseHeader *hapticFeedback)
{
    note("tick\n");
    return REAL(xrApplyHapticFeedback)(session, hapticActionInfo, hapticFeedback);
}

#include "bench/xr/controllers.h"

#include <stdio.h>

enum { PROFILE_TOUCH, PROFILE_INDEX, PROFILE_SIMPLE, PROFILE_COUNT };
enum { LEFT = 1 << HAND_LEFT, RIGHT = 1 << HAND_RIGHT, BOTH = LEFT | RIGHT };

static const XrDuration TICK_NS = 20000000;

static const char *const PROFILES[PROFILE_COUNT] = {"/interaction_profiles/oculus/touch_controller",
                                                    "/interaction_profiles/valve/index_controller",
                                                    "/interaction_profiles/khr/simple_controller"};
static const char *const HAND_PATHS[HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

#define ON_ALL(path) {path, path, path}
#define BUTTON XR_ACTION_TYPE_BOOLEAN_INPUT
#define AXIS XR_ACTION_TYPE_FLOAT_INPUT

static const struct {
    const char *name, *title;
    XrActionType type;
    int hands;
    const char *paths[PROFILE_COUNT]; /* under a hand's; nullptr where the controller has nothing for it */
} CONTROLS[CONTROL_COUNT] = {
    // clang-format off
    [CONTROL_GRIP] = {"grip", "Hand", XR_ACTION_TYPE_POSE_INPUT, BOTH, ON_ALL("input/grip/pose")},
    [CONTROL_HAPTIC] = {"tick", "Tick", XR_ACTION_TYPE_VIBRATION_OUTPUT, BOTH, ON_ALL("output/haptic")},
    [CONTROL_SQUEEZE] = {"squeeze", "Hold the spyglass", AXIS, BOTH,
        {"input/squeeze/value", "input/squeeze/value", "input/select/click"}},
    [CONTROL_TRIGGER] = {"trigger", "Trigger", AXIS, BOTH, {"input/trigger/value", "input/trigger/value"}},
    [CONTROL_ZOOM] = {"zoom", "Zoom", AXIS, LEFT, {"input/thumbstick/y", "input/thumbstick/y"}},
    [CONTROL_TURN] = {"turn", "Snap turn", AXIS, RIGHT, {"input/thumbstick/x", "input/thumbstick/x"}},
    [CONTROL_NEXT_TELESCOPE] = {"next_telescope", "Next telescope technique", BUTTON, RIGHT,
        {"input/a/click", "input/a/click", "input/menu/click"}},
    [CONTROL_PREVIOUS_TELESCOPE] = {"previous_telescope", "Previous telescope technique", BUTTON, RIGHT,
        {"input/b/click", "input/b/click"}},
    [CONTROL_NEXT_VIEWMODEL] = {"next_viewmodel", "Next viewmodel technique", BUTTON, LEFT,
        {"input/x/click", "input/a/click", "input/menu/click"}},
    [CONTROL_RESET_ZOOM] = {"reset_zoom", "Reset the zoom", BUTTON, LEFT,
        {"input/thumbstick/click", "input/thumbstick/click"}},
    [CONTROL_RECENTRE] = {"recentre", "Back to the start", BUTTON, RIGHT,
        {"input/thumbstick/click", "input/thumbstick/click"}},
    [CONTROL_QUIT] = {"quit", "Hold to quit", BUTTON, LEFT, {"input/y/click", "input/b/click", "input/menu/click"}},
    // clang-format on
};

static bool make_path(const Controllers *controllers, const char *text, XrPath *path, Error *error)
{
    return xr_check(xrStringToPath(controllers->session->runtime.instance, text, path), "name a control", error);
}

static bool create_action(Controllers *controllers, Control control, Error *error)
{
    XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                               .actionType = CONTROLS[control].type,
                               .countSubactionPaths = HAND_COUNT,
                               .subactionPaths = controllers->hands};
    snprintf(info.actionName, sizeof info.actionName, "%s", CONTROLS[control].name);
    snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", CONTROLS[control].title);
    return xr_check(xrCreateAction(controllers->set, &info, &controllers->actions[control]), "make an action", error);
}

static bool suggest_bindings(const Controllers *controllers, int profile, Error *error)
{
    XrActionSuggestedBinding bindings[CONTROL_COUNT * HAND_COUNT];
    XrInteractionProfileSuggestedBinding suggestion = {.type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
                                                       .suggestedBindings = bindings};
    for (Control control = 0; control < CONTROL_COUNT; control++) {
        for (int side = 0; side < HAND_COUNT; side++) {
            if (!(CONTROLS[control].hands >> side & 1) || !CONTROLS[control].paths[profile])
                continue;
            char text[XR_MAX_PATH_LENGTH];
            snprintf(text, sizeof text, "%s/%s", HAND_PATHS[side], CONTROLS[control].paths[profile]);
            XrActionSuggestedBinding *binding = &bindings[suggestion.countSuggestedBindings++];
            binding->action = controllers->actions[control];
            if (!make_path(controllers, text, &binding->binding, error))
                return false;
        }
    }
    return make_path(controllers, PROFILES[profile], &suggestion.interactionProfile, error) &&
           xr_check(xrSuggestInteractionProfileBindings(controllers->session->runtime.instance, &suggestion),
                    "bind the controllers", error);
}

static bool create_grip(Controllers *controllers, int side, Error *error)
{
    XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                    .action = controllers->actions[CONTROL_GRIP],
                                    .subactionPath = controllers->hands[side],
                                    .poseInActionSpace.orientation.w = 1};
    return xr_check(xrCreateActionSpace(controllers->session->handle, &info, &controllers->grips[side]), "track a hand",
                    error);
}

bool controllers_create(Controllers *controllers, const Session *session, Error *error)
{
    *controllers = (Controllers){.session = session};
    XrActionSetCreateInfo set = {
        .type = XR_TYPE_ACTION_SET_CREATE_INFO, .actionSetName = "passbench", .localizedActionSetName = "passbench"};
    bool ok = xr_check(xrCreateActionSet(session->runtime.instance, &set, &controllers->set), "make actions", error);
    for (int side = 0; ok && side < HAND_COUNT; side++)
        ok = make_path(controllers, HAND_PATHS[side], &controllers->hands[side], error);
    for (Control control = 0; ok && control < CONTROL_COUNT; control++)
        ok = create_action(controllers, control, error);
    for (int profile = 0; ok && profile < PROFILE_COUNT; profile++)
        ok = suggest_bindings(controllers, profile, error);
    for (int side = 0; ok && side < HAND_COUNT; side++)
        ok = create_grip(controllers, side, error);
    XrSessionActionSetsAttachInfo attach = {
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &controllers->set};
    return ok && xr_check(xrAttachSessionActionSets(session->handle, &attach), "attach the actions", error);
}

static bool read_axis(const Controllers *controllers, Control control, XrPath hand, float *value, Error *error)
{
    XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO, nullptr, controllers->actions[control], hand};
    XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    XrResult result = xrGetActionStateFloat(controllers->session->handle, &info, &state);
    *value = state.isActive ? state.currentState : 0;
    return xr_check(result, "read a controller", error);
}

static bool read_button(const Controllers *controllers, Control control, bool *down, Error *error)
{
    XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO, nullptr, controllers->actions[control], XR_NULL_PATH};
    XrActionStateBoolean state = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    XrResult result = xrGetActionStateBoolean(controllers->session->handle, &info, &state);
    *down = state.isActive && state.currentState;
    return xr_check(result, "read a button", error);
}

static bool read_hand(const Controllers *controllers, int side, HandInput *hand, Error *error)
{
    const XrSpaceLocationFlags whole = XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
    const Session *session = controllers->session;
    XrSpaceLocation grip = {.type = XR_TYPE_SPACE_LOCATION};
    XrResult result = xrLocateSpace(controllers->grips[side], session->tracking_space, session->display_time, &grip);
    hand->tracked = (grip.locationFlags & whole) == whole;
    hand->grip = hand->tracked ? pose_from_xr(grip.pose) : POSE_IDENTITY;
    return xr_check(result, "locate a hand", error) &&
           read_axis(controllers, CONTROL_SQUEEZE, controllers->hands[side], &hand->squeeze, error) &&
           read_axis(controllers, CONTROL_TRIGGER, controllers->hands[side], &hand->trigger, error);
}

bool controllers_read(const Controllers *controllers, ControllerState *state, Error *error)
{
    *state = (ControllerState){};
    XrActionsSyncInfo sync = {.type = XR_TYPE_ACTIONS_SYNC_INFO,
                              .countActiveActionSets = 1,
                              .activeActionSets = &(XrActiveActionSet){controllers->set, XR_NULL_PATH}};
    XrResult result = xrSyncActions(controllers->session->handle, &sync);
    if (result != XR_SUCCESS)
        return xr_check(result, "read the controllers", error);

    bool ok = read_axis(controllers, CONTROL_ZOOM, XR_NULL_PATH, &state->zoom, error) &&
              read_axis(controllers, CONTROL_TURN, XR_NULL_PATH, &state->turn, error);
    for (int side = 0; ok && side < HAND_COUNT; side++)
        ok = read_hand(controllers, side, &state->hands[side], error);
    for (Control control = 0; ok && control < CONTROL_COUNT; control++)
        ok = CONTROLS[control].type != BUTTON || read_button(controllers, control, &state->down[control], error);
    return ok;
}

bool controllers_tick(const Controllers *controllers, int side, float strength, Error *error)
{
    XrHapticActionInfo info = {XR_TYPE_HAPTIC_ACTION_INFO, nullptr, controllers->actions[CONTROL_HAPTIC],
                               controllers->hands[side]};
    XrHapticVibration tick = {XR_TYPE_HAPTIC_VIBRATION, nullptr, TICK_NS, XR_FREQUENCY_UNSPECIFIED, strength};
    return xr_check(xrApplyHapticFeedback(controllers->session->handle, &info, (const XrHapticBaseHeader *)&tick),
                    "shake a controller", error);
}

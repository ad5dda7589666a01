/* The keys of the rig and of staging. A top table's offsets are in Scene, and a nested one's in its own struct.
 * The rig's constants have their defaults in RIG_INFO_DEFAULT and SCRIPT_DEFAULT, which live use needs too. */
#include "bench/scene/limits.h"
#include "bench/scene/scene_keys.h"

static const Key mount_keys[] = {
    {"to", KEY_CHOICE, offsetof(Mount, to), "What carries the telescope.", "head", .names = anchor_names},
    {"position", KEY_FLOATS, offsetof(Mount, anchor_from_eyepiece.position),
     "The centre of the eyepiece lens, in metres.", "[0, 0, 0]", -REACH_LIMIT_M, REACH_LIMIT_M, .length = 3},
    {"rotation", KEY_ROTATION(offsetof(Mount, anchor_from_eyepiece.orientation)),
     .help = "The telescope looks along its -Z."},
    {0}};

#define NUMBER(Type, key, field, low, high, text) \
    {key, KEY_FLOAT, offsetof(Type, field), text, nullptr, low, .most = (high), .preset = true}
#define POSE(Type, key, field, text) {key, KEY_OBJECT, offsetof(Type, field), text, .keys = pose_keys}

static const Key pose_keys[] = {
    {"position", KEY_FLOATS, offsetof(Pose, position), "In metres.", nullptr, -3, 3, .length = 3, .preset = true},
    {"rotation", KEY_UNIT, offsetof(Pose, orientation), "A quaternion, or yaw, pitch and roll.", nullptr, -1e30, 1e30,
     .length = 4, .preset = true,
     .otherwise =
         &(const Key){
             .type = KEY_EULER, .offset = offsetof(Pose, orientation), .keys = euler_keys, .definition = "angles"}},
    {0}};

static const Key handling_keys[] = {
    NUMBER(Handling, "wrist_lever", wrist_lever_m, 0.01, 1, "How firmly a wrist turns the tube, as a lever in metres."),
    NUMBER(Handling, "tremor_lag", steady.tremor_s, 0.001, 10, "The aim's time constant at rest, in seconds."),
    NUMBER(Handling, "turn_lag", steady.turn_s, 0.001, 10,
           "The time constant with which the aim catches up in a turn, in seconds."),
    NUMBER(Handling, "turn_share", steady.turn_share, 0, 1,
           "The share of the tube's motion that the aim takes up at once in a turn."),
    NUMBER(Handling, "sure_speed", steady.sure_deg_s, 0.01, 360,
           "The sustained speed that is surely a turn, in degrees a second."),
    NUMBER(Handling, "turn_angle", steady.turn_deg, 0.01, 45, "Degrees from the steadied aim that are surely a turn."),
    NUMBER(Handling, "sure_time", steady.sure_s, 0.001, 10, "Seconds for which a sure turn stays one."),
    NUMBER(Handling, "turn_speed", steady.turn_deg_s, 0.01, 360,
           "The sustained speed that ends the damping under a full shake, in degrees a second."),
    NUMBER(Handling, "turn_time", steady.judge_s, 0.001, 10, "Seconds over which a sustained speed is averaged."),
    NUMBER(Handling, "head_turn_speed", steady.head_deg_s, 0.01, 360,
           "The same as turn_speed, for a recent speed that the head shares."),
    NUMBER(Handling, "head_turn_time", steady.recent_s, 0.001, 10, "Seconds over which a recent speed is averaged."),
    NUMBER(Handling, "shake", steady.shake_deg_s2, 1, 1e5,
           "The aim's acceleration that is a full shake, in degrees a second squared."),
    NUMBER(Handling, "brake", steady.brake_deg_s2, 1, 1e5, "The same, when it opposes the sustained motion."),
    NUMBER(Handling, "head_shake", steady.head_shake, 0, 10,
           "The share of the head's own shake that counts against its turn."),
    NUMBER(Handling, "shake_time", steady.shake_s, 0.001, 10, "Seconds over which acceleration is averaged."),
    NUMBER(Handling, "shake_memory", steady.memory_s, 0.001, 600,
           "The time constant with which a shake is forgotten, in seconds."),
    NUMBER(Handling, "calm_share", steady.calm_share, 0.01, 1,
           "The share of turn_speed and head_turn_speed that ends the damping with no shake."),
    {0}};

static const Key spyglass_keys[] = {
    NUMBER(SpyglassInfo, "step_hz", step_hz, 60, 1000, "The solver's steps in a second."),
    NUMBER(SpyglassInfo, "closed_length", closed_length_m, 0.01, 5,
           "In metres; at most half of the open length counts."),
    NUMBER(SpyglassInfo, "hysteresis", hysteresis_m, 0, 1, "Metres past half way at which it snaps open or shut."),
    NUMBER(SpyglassInfo, "snap_hz", snap_hz, 0.1, 100, "The frequency of the spring that opens and shuts it."),
    NUMBER(SpyglassInfo, "mass_centre", mass.centre_m, 0, 1, "Metres from each half's own end to its centre of mass."),
    NUMBER(SpyglassInfo, "gyration_radius", mass.gyration_radius_m, 0.001, 1,
           "Each half's radius of gyration, in metres."),
    {"back_grabs", KEY_FLOATS, offsetof(SpyglassInfo, back_grabs_m), "Grab points, in metres from the eyepiece.",
     nullptr, 0, 1, .length = GRAB_POINT_COUNT, .preset = true},
    {"front_grabs", KEY_FLOATS, offsetof(SpyglassInfo, front_grabs_m), "Grab points, in metres from the objective.",
     nullptr, 0, 1, .length = GRAB_POINT_COUNT, .preset = true},
    NUMBER(SpyglassInfo, "reach", reach_m, 0.01, 3, "Metres from a grab point within which a squeeze takes hold."),
    NUMBER(SpyglassInfo, "squeeze_to_take", squeeze_to_take, 0.01, 1, "The squeeze that takes hold."),
    NUMBER(SpyglassInfo, "squeeze_to_keep", squeeze_to_keep, 0.01, 1, "The squeeze under which a hand lets go."),
    NUMBER(SpyglassInfo, "hand_hz", hand_hz, 1, 100, "The frequency of the spring to a hand."),
    NUMBER(SpyglassInfo, "hand_speed", hand_speed_m_s, 0.1, 100,
           "The fastest that it follows a hand, in metres a second."),
    NUMBER(SpyglassInfo, "hand_turn_speed", hand_turn_deg_s, 10, 10000, "The same for a wrist, in degrees a second."),
    {"one_hand", KEY_OBJECT, offsetof(SpyglassInfo, one_hand), "Aiming with one hand.", .keys = handling_keys},
    {"two_hands", KEY_OBJECT, offsetof(SpyglassInfo, two_hands), "Aiming with both hands.", .keys = handling_keys},
    POSE(SpyglassInfo, "holster", holster, "The stowed eyepiece, from the head, turned by its yaw alone."),
    NUMBER(SpyglassInfo, "return_time", return_s, 0.01, 60, "Seconds in which it returns to the holster."),
    NUMBER(SpyglassInfo, "eye_capture", eye_capture_m, 0, 1, "Metres from an eye at which the eye starts to draw it."),
    NUMBER(SpyglassInfo, "eye_lock", eye_lock_m, 0, 1, "Metres from an eye at which it is locked."),
    NUMBER(SpyglassInfo, "eye_capture_angle", eye_capture_deg, 0, 180,
           "Degrees from straight ahead past which no eye draws it."),
    NUMBER(SpyglassInfo, "eye_lock_angle", eye_lock_deg, 0, 180,
           "Degrees from straight ahead within which it can lock."),
    NUMBER(SpyglassInfo, "eye_relief", eye_relief_m, 0.005, 0.5, "Metres from the eye to the locked eyepiece."),
    NUMBER(SpyglassInfo, "eye_margin", eye_margin_m, 0, 0.1,
           "Metres by which the other eye must be nearer to take it."),
    NUMBER(SpyglassInfo, "eye_time", eye_ease_s, 0.01, 10,
           "The least seconds in which it locks, lets go or changes eyes."),
    NUMBER(SpyglassInfo, "eye_lock_stiffness", eye_lock_stiffness, 1, 1e6,
           "How many times stiffer than a hand's spring the locked eye's is."),
    NUMBER(SpyglassInfo, "head_jump", head_jump_m, 0.01, 10,
           "Metres that an eye must move in one step to let go, as in recentring."),
    {"stabilise", KEY_BOOL, offsetof(SpyglassInfo, stabilise),
     .help = "False turns off the eye's joint and the damping.", .preset = true},
    {0}};

const Key telescope_rig_keys[] = {{"mount", KEY_OBJECT, offsetof(Scene, rig.mount),
                                   "Fixes the telescope, open. Without it, the hands hold it.", .keys = mount_keys,
                                   .given = KEY_GIVEN(Scene, rig.mount.mounted)},
                                  {"rig", KEY_OBJECT, offsetof(Scene, rig.spyglass),
                                   "How a telescope with no mount behaves in the hands.", .keys = spyglass_keys},
                                  {0}};

static const Key start_keys[] = {
    {"position", KEY_FLOATS, offsetof(Staging, start_position), "Of the head, in metres.", "[0, 0, 0]", -REACH_LIMIT_M,
     REACH_LIMIT_M, .length = 3},
    {"yaw", KEY_FLOAT, offsetof(Staging, start_yaw_deg), "Degrees to the left of -Z.", "0", -360, .most = 360},
    {0}};

static const Key step_keys[] = {
    {"action", KEY_CHOICE, offsetof(ScriptStep, action), "What the hands do.", .names = ACTION_NAMES, .required = true},
    NUMBER(ScriptStep, "seconds", seconds, 0.2, 600, "How long it takes."),
    {0}};

static const Key step_item = {.type = KEY_CHOICE,
                              .offset = offsetof(ScriptStep, action),
                              .names = ACTION_NAMES,
                              .otherwise = &(const Key){.type = KEY_OBJECT, .keys = step_keys}};

/* Its offsets are in Scene too, since it fills parts of both the rig and the staging. */
static const Key hands_keys[] = {
    {"script", KEY_LIST, offsetof(Scene, staging.script.steps), "Motion in place of the trace's hands. It repeats.",
     .most = 64, .item = &step_item, .item_size = sizeof(ScriptStep),
     .count_offset = offsetof(Scene, staging.script.step_count)},
    NUMBER(Scene, "scan_angle", staging.script.scan_deg, -40, 40,
           "Degrees that a scan swings to the left, and then to the right."),
    POSE(Scene, "lowered", staging.script.lowered, "The lowered eyepiece, from the head, turned by its yaw alone."),
    POSE(Scene, "held_out", staging.script.held_out, "The eyepiece at arm's length, from the head."),
    POSE(Scene, "rest", rig.resting_hand,
         "A resting right hand, from the head, turned by its yaw alone. The left mirrors it."),
    {0}};

const Key staging_keys[] = {{"start", KEY_OBJECT, offsetof(Scene, staging),
                             "Where the trace starts, and which way it faces.", .keys = start_keys,
                             .given = KEY_GIVEN(Scene, staging.has_start)},
                            {"hands", KEY_OBJECT, 0, "Scripted and resting hands.", .keys = hands_keys},
                            {0}};

static bool check_order(const char *lesser_key, float lesser, const char *greater_key, float greater, Error *error)
{
    return lesser <= greater ||
           error_set(error, ERROR_INPUT, "telescope.rig.%s: %g must not be more than %s, which is %g", lesser_key,
                     lesser, greater_key, greater);
}

bool rig_keys_finish(Scene *scene, Error *error)
{
    scene->rig.has_telescope = scene->world.telescope.enabled;
    scene->rig.telescope_length_m = scene->world.telescope.length_m;

    const Script *script = &scene->staging.script;
    int fault = script_find_fault(script);
    if (fault >= 0)
        return error_set(error, ERROR_INPUT,
                         "hands.script[%d]: \"%s\" comes while the spyglass is in its holster; put \"take\" before it",
                         fault, ACTION_NAMES[script->steps[fault].action]);
    const SpyglassInfo *rig = &scene->rig.spyglass;
    return check_order("squeeze_to_keep", rig->squeeze_to_keep, "squeeze_to_take", rig->squeeze_to_take, error) &&
           check_order("eye_lock", rig->eye_lock_m, "eye_capture", rig->eye_capture_m, error) &&
           check_order("eye_lock_angle", rig->eye_lock_deg, "eye_capture_angle", rig->eye_capture_deg, error);
}

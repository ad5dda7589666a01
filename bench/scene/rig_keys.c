/* The keys of the rig and of staging. A top table's offsets are in Scene, and a nested one's in its own struct. */
#include "bench/scene/limits.h"
#include "bench/scene/scene_keys.h"

static const Key mount_keys[] = {
    {"to", KEY_CHOICE, offsetof(Mount, to), "What carries the telescope.", "head", .names = anchor_names},
    {"position", KEY_FLOATS, offsetof(Mount, anchor_from_eyepiece.position),
     "The centre of the eyepiece lens, in metres.", "[0, 0, 0]", -REACH_LIMIT_M, REACH_LIMIT_M, .length = 3},
    {"rotation", KEY_ROTATION(offsetof(Mount, anchor_from_eyepiece.orientation)),
     .help = "The telescope looks along its -Z."},
    {0}};

const Key telescope_rig_keys[] = {{"mount", KEY_OBJECT, offsetof(Scene, rig.mount),
                                   "Fixes the telescope, open. Without it, the hands hold it.", .keys = mount_keys,
                                   .given = KEY_GIVEN(Scene, rig.mount.mounted)},
                                  {0}};

static const Key start_keys[] = {
    {"position", KEY_FLOATS, offsetof(Staging, start_position), "Of the head, in metres.", "[0, 0, 0]", -REACH_LIMIT_M,
     REACH_LIMIT_M, .length = 3},
    {"yaw", KEY_FLOAT, offsetof(Staging, start_yaw_deg), "Degrees to the left of -Z.", "0", -360, .most = 360},
    {0}};

const Key staging_keys[] = {{"start", KEY_OBJECT, offsetof(Scene, staging),
                             "Where the trace starts, and which way it faces.", .keys = start_keys,
                             .given = KEY_GIVEN(Scene, staging.has_start)},
                            {0}};

bool rig_keys_finish(Scene *scene, Error *error)
{
    (void)error;
    scene->rig.has_telescope = scene->world.telescope.enabled;
    scene->rig.telescope_length_m = scene->world.telescope.length_m;
    return true;
}

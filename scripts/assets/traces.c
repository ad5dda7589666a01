/* The shipped traces: key poses, eased, with a little of a body's sway laid over them. */
#include "scripts/assets/assets.h"

enum { ROWS_PER_SECOND = 15 };

typedef struct {
    double time_s;
    Vec position;
    double yaw_deg, pitch_deg, roll_deg;
} KeyPose;

typedef struct {
    const KeyPose *keys;
    int count;
} Track;

typedef struct {
    const char *name, *description;
    Track head;
    Track eyepiece; /* of the rifle's scope, from the head; none for a trace without hands */
    double sway;    /* 1 for someone who stands at ease */
} Motion;

static KeyPose key_at(Track track, double time_s)
{
    const KeyPose *to = track.keys + 1;
    while (to < track.keys + track.count - 1 && to->time_s < time_s)
        to++;
    const KeyPose *from = to - 1;
    double share = ease(from->time_s, to->time_s, time_s);
    return (KeyPose){time_s, between(from->position, to->position, share), mix(from->yaw_deg, to->yaw_deg, share),
                     mix(from->pitch_deg, to->pitch_deg, share), mix(from->roll_deg, to->roll_deg, share)};
}

static Pose pose_of(KeyPose key)
{
    return (Pose){rotation_from_angles((Angles){(float)key.yaw_deg, (float)key.pitch_deg, (float)key.roll_deg}),
                  vec3_of((float)key.position.x, (float)key.position.y, (float)key.position.z)};
}

static Pose head_at(const Motion *motion, double time_s)
{
    KeyPose key = key_at(motion->head, time_s);
    Vec drift = {0.012 * sine(83 * time_s), 0.004 * sine(101 * time_s), 0.008 * sine(59 * time_s)};
    key.position = plus(key.position, times(drift, motion->sway));
    key.yaw_deg += motion->sway * (0.25 * sine(131 * time_s) + 0.08 * sine(410 * time_s));
    key.pitch_deg += motion->sway * (0.2 * sine(97 * time_s) + 0.06 * sine(470 * time_s));
    key.roll_deg += motion->sway * 0.6 * sine(71 * time_s);
    return pose_of(key);
}

static void print_pose(FILE *file, Pose pose)
{
    for (int i = 0; i < 3; i++)
        fprintf(file, ",%.4f", pose.position.raw[i]);
    for (int i = 0; i < 4; i++)
        fprintf(file, ",%.5f", pose.orientation.raw[i]);
}

/* These poses agree with where scope.json puts the rifle and its scope. */
static void print_hands(FILE *file, Pose eyepiece)
{
    Pose rifle = pose_multiply(eyepiece, pose_of((KeyPose){.position = {0, -0.158, -0.05}}));
    print_pose(file, pose_multiply(rifle, pose_of((KeyPose){.position = {0, 0.083, -0.29}, .roll_deg = 140})));
    print_pose(file, pose_multiply(rifle, pose_of((KeyPose){.pitch_deg = 70})));
}

static bool write_trace(Arena *arena, const char *folder, const Motion *motion, Error *error)
{
    DraftFile draft;
    if (!draft_open(&draft, arena_format(arena, "%s/%s.csv", folder, motion->name), error))
        return false;
    fprintf(draft.stream, "# Synthetic, from `make assets`: %s\nt", motion->description);
    static const char *const parts[] = {"head", "left", "right"}, *const columns[] = {"px", "py", "pz", "qx",
                                                                                      "qy", "qz", "qw"};
    for (int column = 0; column < (motion->eyepiece.count ? 21 : 7); column++)
        fprintf(draft.stream, ",%s_%s", parts[column / 7], columns[column % 7]);
    for (int row = 0; row <= ROWS_PER_SECOND * motion->head.keys[motion->head.count - 1].time_s; row++) {
        double time_s = (double)row / ROWS_PER_SECOND;
        Pose head = head_at(motion, time_s);
        fprintf(draft.stream, "\n%.4f", time_s);
        print_pose(draft.stream, head);
        if (motion->eyepiece.count)
            print_hands(draft.stream, pose_multiply(head, pose_of(key_at(motion->eyepiece, time_s))));
    }
    fputc('\n', draft.stream);
    return draft_commit(&draft, error);
}

#define TRACK(...) {LIST(KeyPose, __VA_ARGS__)}

bool write_traces(Arena *arena, const char *folder, Error *error)
{
    const Vec stand = {0, 1.65, 0}, aimed = {0.032, 0, -0.075}, held_out = {0.03, -0.045, -0.36};
    const Motion motions[] = {
        {"harbour", "a lookout finds a lighthouse, a ship and a town. The scene scripts the hands.",
         TRACK({0, stand, 0, -6, 0}, {1.2, stand, 10, -16, 0}, {2.4, stand, -21.9, 3.7, 0}, {4.2, stand, -21.9, 3.7, 0},
               {5.2, stand, -36, 4, 0}, {5.8, stand, -36, 4, 0}, {6.8, stand, 1, 3.2, 0}, {8, stand, 1, 3.2, 0},
               {9.4, stand, -21.8, 6.7, 0}, {10.6, stand, -21.8, 6.7, 0}, {12, stand, 30, -10, 0},
               {13, stand, 12, -6, 0}),
         .sway = 1},
        {"range", "a player looks at their feet, walks from sun into shade, and goes up against a wall.",
         TRACK({0, stand, 0, -2, 0}, {1.2, {0, 1.65, -0.8}, -8, -3, 0}, {3.8, {-2.9, 1.65, -6.3}, 14, -8, 0},
               {4.8, {-3, 1.65, -6.6}, 4, -68, 0}, {5.3, {-3, 1.65, -6.6}, 4, -68, 0},
               {7, {-4, 1.65, -9.6}, -14, -3, 0}, {7.6, {-4, 1.65, -9.8}, -18, -3, 0},
               {10.5, {-3.9, 1.65, -16.36}, -18, -8, 0}, {12, {-4.3, 1.65, -16.4}, 10, -6, 0}),
         .sway = 1},
        {"scope", "a marksman aims at three targets, and then looks through the scope at arm's length.",
         TRACK({0, stand, 8, -12, 0}, {1.2, stand, 0, 0, 0}, {2.6, stand, 0, 0, 0}, {3.4, stand, 9, 0, 0},
               {4.2, stand, 9, 0, 0}, {5.2, stand, -7, 0.2, 0}, {6.2, stand, -7, 0.2, 0}, {7.4, stand, 0, -1.9, 0},
               {9, stand, 0, -1.9, 0}, {12, stand, 12, -3, 0}),
         TRACK({0, {0.14, -0.14, -0.3}, 24, -6, 8}, {1.2, aimed, 0, 0, 0}, {6.2, aimed, 0, 0, 0},
               {7.2, held_out, 0, 2, 0}, {11, held_out, 0, 2, 0}, {12, {0.1, -0.1, -0.32}, 14, -3, 6}),
         0.4},
        {"crowd", "the head turns through a quarter of a circle and back.",
         TRACK({0, stand, 0, -8, 0}, {4, stand, 90, -4, 0}, {8, stand, 0, -8, 0}), .sway = 1},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(motions); i++)
        ok = write_trace(arena, folder, &motions[i], error);
    return ok;
}

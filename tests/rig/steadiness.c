#include "tests/rig/steadiness.h"

#include "bench/trace/import.h"
#include "bench/trace/motion.h"
#include "tests/rig/user.h"

#include <stdio.h>
#include <stdlib.h>

static const double FRAME_S = 1.0 / STEADINESS_HZ;

/* Half a second, so that tremor is what moves faster than about 1 Hz. */
enum { HALF_WINDOW = STEADINESS_HZ / 4 };
static const float STILL_M_S = 0.05f, STILL_DEG_S = 10;

static HandInput part_at(const Trace *trace, Part part, long frame)
{
    Input input = trace_at(trace, (double)frame * FRAME_S);
    return input_part(&input, part);
}

static Wobble wobble_at(const Trace *trace, Part part, long frame)
{
    const float weight = 1.0f / (2 * HALF_WINDOW + 1);
    Pose now = part_at(trace, part, frame).grip;
    Wobble wobble = {};
    for (long other = frame - HALF_WINDOW; other <= frame + HALF_WINDOW; other++) {
        Pose then = part_at(trace, part, other).grip;
        wobble.shift = glms_vec3_muladds(glms_vec3_sub(now.position, then.position), weight, wobble.shift);
        wobble.turn = glms_vec3_muladds(turn_between(then.orientation, now.orientation), weight, wobble.turn);
    }
    return wobble;
}

/* A controller that lies on a table, with no motion at all, is no hand. */
static bool is_held_still(const Trace *trace, Part hand, long frame)
{
    for (long other = frame - HALF_WINDOW; other <= frame + HALF_WINDOW; other++)
        if (!part_at(trace, hand, other).tracked)
            return false;
    Pose first = part_at(trace, hand, frame - HALF_WINDOW).grip, last = part_at(trace, hand, frame + HALF_WINDOW).grip;
    double window_s = 2 * HALF_WINDOW * FRAME_S;
    double deg_s = glm_deg(glms_vec3_norm(turn_between(first.orientation, last.orientation))) / window_s;
    return glms_vec3_distance(first.position, last.position) / window_s < STILL_M_S && deg_s < STILL_DEG_S &&
           deg_s > 1e-3;
}

static size_t cut_tremors(const Trace *trace, Tremor *tremors)
{
    size_t count = 0;
    long last_frame = (long)(trace_length_s(trace) * STEADINESS_HZ) - HALF_WINDOW;
    for (Part hand = PART_LEFT; hand <= PART_RIGHT; hand++) {
        size_t length = 0;
        for (long frame = HALF_WINDOW; frame <= last_frame && count < TREMOR_LIMIT; frame++) {
            Tremor *tremor = &tremors[count];
            if (frame < last_frame && length < TREMOR_FRAME_LIMIT && is_held_still(trace, hand, frame)) {
                tremor->hand[length] = wobble_at(trace, hand, frame);
                tremor->head[length++] = wobble_at(trace, PART_HEAD, frame);
                continue;
            }
            tremor->frame_count = length;
            count += length >= STEADINESS_HZ;
            length = 0;
        }
    }
    return count;
}

size_t tremors_in(const char *path, Tremor *tremors)
{
    Arena arena = {};
    Trace trace;
    ImportReport report;
    Error error;
    bool ok = trace_import(&arena, path, &(ImportOptions){.axes = KNOWN_AXES}, &trace, &report, &error);
    size_t count = ok ? cut_tremors(&trace, tremors) : 0;
    arena_free(&arena);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
    return count;
}

RigInfo unstabilised_info(void)
{
    RigInfo info = spyglass_info();
    info.spyglass.stabilise = false;
    return info;
}

RigInfo undamped_info(void)
{
    RigInfo info = spyglass_info();
    SteadyInfo *one = &info.spyglass.one_hand.steady, *two = &info.spyglass.two_hands.steady;
    one->tremor_s = one->turn_s = two->tremor_s = two->turn_s = 0.001f;
    return info;
}

static vec2s tangent(vec3s direction)
{
    return (vec2s){{direction.x / -direction.z, direction.y / -direction.z}};
}

typedef struct {
    vec2s rim, picture;
} Seen;

/* The optics show the direction u at t = c + m (u - tracking a). This is t for the direction straight ahead. */
static Seen seen_in(const FrameState *state)
{
    vec2s centre = tangent(glms_vec3_sub(state->telescope.eyepiece.position, state->eyes[EYE_RIGHT].pose.position));
    return (Seen){centre, glms_vec2_muladds(tangent(state->telescope.aim), -4 * 0.75f, centre)};
}

static Pose wobbled(Pose pose, Wobble wobble)
{
    return (Pose){orientation_turned(pose.orientation, wobble.turn), glms_vec3_add(pose.position, wobble.shift)};
}

/* The other hand plays the same tremor backwards, so that the two do not move as one. */
static void add_tremor(Input *input, const Tremor *tremor, size_t frame)
{
    HandInput *hands = input->hands;
    hands[HAND_RIGHT].grip = wobbled(hands[HAND_RIGHT].grip, tremor->hand[frame]);
    hands[HAND_LEFT].grip = wobbled(hands[HAND_LEFT].grip, tremor->hand[tremor->frame_count - 1 - frame]);
    input->head = wobbled(input->head, tremor->head[frame]);
}

static void tremble(User *user, const Tremor *tremor, size_t frame)
{
    user->input.head = POSE_IDENTITY;
    user_place(user, at_right_eye(0), 0.35f);
    add_tremor(&user->input, tremor, frame);
}

Jitter measure_jitter(const RigInfo *info, const Tremor *tremors, size_t count, int hand_count, double *picture_deg)
{
    Jitter squares = {};
    double frame_count = 0;
    for (const Tremor *tremor = tremors; tremor < tremors + count; tremor++) {
        User user = user_looking(info, hand_count);
        tremble(&user, tremor, 0);
        user_wait(&user, 3);
        for (size_t frame = 0; frame < tremor->frame_count; frame++, frame_count++) {
            Seen before = seen_in(&user.state);
            tremble(&user, tremor, frame);
            user_frame(&user, FRAME_S);
            Seen now = seen_in(&user.state);
            squares.picture_deg += glms_vec2_distance2(before.picture, now.picture);
            squares.rim_deg += glms_vec2_distance2(before.rim, now.rim);
            if (picture_deg && tremor == tremors)
                picture_deg[frame] = glm_deg(now.picture.x);
        }
    }
    return (Jitter){sqrt(squares.picture_deg / frame_count) * 180 / M_PI,
                    sqrt(squares.rim_deg / frame_count) * 180 / M_PI};
}

static void place_swung(User *user, const Swing *swing, float hands_deg, size_t frame)
{
    user->input.head = (Pose){.orientation = rotation_from_angles((Angles){swing->with_head ? hands_deg : 0, 0, 0})};
    vec3s fist = pose_point(at_right_eye(0), vec3_of(0, 0, -0.045f));
    user_place(user, pose_multiply(user->input.head, at_right_eye(swing->with_head ? 0 : hands_deg)), 0.35f);
    if (swing->about_fist)
        user->input.hands[HAND_RIGHT].grip.position = fist;
    if (swing->tremor) {
        size_t last = swing->tremor->frame_count - 1, phase = (swing->tremor_start + frame) % (2 * last);
        add_tremor(&user->input, swing->tremor, phase <= last ? phase : 2 * last - phase);
    }
}

Following measure_swing(const RigInfo *info, Swing swing, double *aims_deg)
{
    enum { LEAD_IN = 3 * STEADINESS_HZ };
    User user = user_looking(info, swing.hand_count);
    Following following = {};
    bool arrived = false;
    int lag_count = 0;
    for (int frame = -LEAD_IN; frame < (swing.seconds + 1) * STEADINESS_HZ; frame++) {
        double time_s = frame * FRAME_S;
        double hands_deg = swing.angle_deg * (1 - cos(M_PI * fmin(fmax(time_s / swing.seconds, 0), 1))) / 2;
        place_swung(&user, &swing, (float)hands_deg, (size_t)frame + LEAD_IN);
        user_frame(&user, FRAME_S);
        double aim_deg = glm_deg(atan2f(-user.state.telescope.aim.x, -user.state.telescope.aim.z));
        double share = aim_deg / swing.angle_deg;
        arrived |= share > 0.9;
        if (hands_deg >= 0.1 * swing.angle_deg && !arrived) {
            double lag_s = fmax(time_s - swing.seconds * acos(1 - 2 * fmax(share, 0)) / M_PI, 0);
            following.lag.worst_s = fmax(following.lag.worst_s, lag_s);
            following.lag.average_s += (lag_s - following.lag.average_s) / ++lag_count;
        }
        following.overshoot_deg = fmax(following.overshoot_deg, aim_deg - swing.angle_deg);
        if (time_s >= swing.seconds + 0.25)
            following.unsettled_deg = fmax(following.unsettled_deg, fabs(aim_deg - swing.angle_deg));
        if (aims_deg && frame >= 0)
            aims_deg[frame] = aim_deg;
    }
    return following;
}

Lag mean_lag(const RigInfo *info, Swing swing, const Tremor *tremors, size_t count)
{
    Lag sum = {};
    double swings = 0;
    for (swing.tremor = tremors; swing.tremor < tremors + count; swing.tremor++) {
        for (swing.tremor_start = 0; swing.tremor_start < swing.tremor->frame_count; swings++) {
            Lag lag = measure_swing(info, swing, nullptr).lag;
            sum = (Lag){sum.worst_s + lag.worst_s, sum.average_s + lag.average_s};
            swing.tremor_start += STEADINESS_HZ / 2;
        }
    }
    return (Lag){sum.worst_s / swings, sum.average_s / swings};
}

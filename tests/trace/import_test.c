#include "bench/trace/import.h"
#include "tests/rig/checks.h"
#include "tests/support/scratch.h"

#include <string.h>

#define HEAD "head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw"
#define OWN "t," HEAD "\n"
#define ROW_1 "0,1.5,2,-3,0,0.6,0,0.8"
#define ROW_2 "0.0125,1.25,2,-3,0.6,0,0,0.8"
#define ROWS ROW_1 "\n" ROW_2 "\n"

static Arena arena;
static Trace trace;
static ImportReport report;
static ImportOptions options = {.axes = &KNOWN_AXES[0]};
static Error error;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(import, .fini = free_arena);

static bool parses(const char *text)
{
    return trace_parse(&arena, "f.csv", (Span){text, strlen(text)}, &options, &trace, &report, &error);
}

static uint64_t hash_of(const char *text)
{
    cr_assert(parses(text), "%s\n%s", error.message, text);
    return trace.hash;
}

static void assert_refused(const char *text, const char *message)
{
    cr_assert(!parses(text), "%.200s", text);
    cr_assert(error.kind == ERROR_INPUT && strstr(error.message, message), "%s", error.message);
}

Test(import, a_clean_file_gives_its_numbers)
{
    uint64_t hash = hash_of(OWN ROWS);
    cr_assert(trace.row_count == 2 && trace.rows[1].time_s == 0.0125 && trace.note_count == 0);
    cr_assert(same_pose(trace.rows[1].head, (Pose){{{0.6f, 0, 0, 0.8f}}, {{1.25f, 2, -3}}}));
    cr_assert(!hand_has_pose(&trace.rows[1].hands[HAND_LEFT]));
    cr_assert_neq(hash_of(OWN ROW_1 "\n0.0125,1.25,2,-3.001,0.6,0,0,0.8\n"), hash);
}

Test(import, files_as_people_save_them_give_the_same)
{
    const char *const files[] = {
        "\xef\xbb\xbf" OWN ROWS,
        "t," HEAD "\r\n" ROW_1 "\r\n" ROW_2 "\r\n",
        "t," HEAD "\r" ROW_1 "\r" ROW_2,
        "My 5\" walk, take 2\n\nsep=,\n# a comment\n" OWN "\n" ROW_1 "\n  \n,,,,,,,\n// another\n" ROW_2 "\n\n# end",
        "t;x;y;z;qx;qy;qz;qw\n0;1,5;2;-3;0;0,6;0;0,8\n0,0125;1,25;2;-3;0,6;0;0;0,8\n",
        "t;x;y;z;qx;qy;qz;qw\n0;1,5;2;−3;0;6E−1;0;0,8\n0,0125;1,25;2;−3;0,6;0;0;0,8\n",
        "Time (s)\tHead Pos X\tHead Pos Y\tHead Pos Z\tRot X\tRot Y\tRot Z\tRot W\n0\t1.5\t2\t-3\t0\t.6\t0\t.8\n"
        "0.0125\t1.25\t2\t-3\t.6\t0\t0\t.8\n",
        "# timestamp tx ty tz qx qy qz qw\n  7  1.5 2 -3 0 0.6 0 0.8\n7.0125 1.25 \t2 -3 6e-1 -0 +0 8E-1 \n",
        "\"t\",x,y,z,qx,qy,qz,qw,note\n0,\"1,5\",2,-3,0,\"0,6\",0,\"0,8\",\"two\nlines, \"\"quoted\"\"\"\n"
        "\"0,0125\",\"1,25\",2,-3,\"0,6\",0,0,\"0,8\",\n",
        "t, x, y, z, qx, qy, qz, qw,\n0, 1.5, 2, -3, 0, 0.6, 0, 0.8,\n0.0125, 1.25, 2, -3, 0.6, 0, 0, 0.8,\n",
        "qw,qx,qy,qz,px,py,pz,time_ms\n0.8,0,0.6,0,1.5,2,-3,100\n0.8,0.6,0,0,1.25,2,-3,112.5\n",
        "t,x_mm,y_mm,z (cm),qx,qy,qz,qw\n0,1500,2000,-300,0,0.6,0,0.8\n0.0125,1250,2000,-300,0.6,0,0,0.8\n",
    };
    uint64_t clean = hash_of(OWN ROWS);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_assert(hash_of(files[i]) == clean && trace.note_count == 0, "%s", files[i]);
}

#define WITH_HAND "t,x,y,z,qx,qy,qz,qw,l_x,l_y,l_z,l_qx,l_qy,l_qz,l_qw\n"

Test(import, a_length_unit_that_makes_no_person_is_refused_until_it_is_given)
{
    const char *metres = WITH_HAND "0,0,1.5,0,0,0,0,1,0.25,1,0,0,0,0,1\n";
    const char *centimetres = WITH_HAND "0,0,150,0,0,0,0,1,25,100,0,0,0,0,1\n";
    const char *head_in_centimetres = OWN "0,0,150,0,0,0,0,1\n0.01,0,151,0,0,0,0,1\n";
    uint64_t clean = hash_of(metres);
    assert_refused(centimetres,
                   "hands are mostly metres from its head, so its unit of length is in doubt; pass --length-unit");
    assert_refused(head_in_centimetres, "far above the floor");
    assert_refused(OWN "0,0,1500,0,0,0,0,1\n0.01,0,1501,0,0,0,0,1\n", "far above the floor");
    hash_of(WITH_HAND "0,9,1.5,0,0,0,0,1,0,0,0,0,0,0,1\n");
    hash_of(WITH_HAND "0,0,150,0,0,0,0,1,0.25,149.5,0,0,0,0,1\n0.01,0,151,0,0,0,0,1,0.25,150.5,0,0,0,0,1\n");

    options.axes = &KNOWN_AXES[2];
    assert_refused(metres, "inside its head");
    options = (ImportOptions){.axes = &KNOWN_AXES[0], .length_unit = &LENGTH_UNITS[CENTIMETRES]};
    cr_assert_eq(hash_of(centimetres), clean);
    cr_assert_eq(hash_of("t,x_mm,y_mm,z_mm,qx,qy,qz,qw,l_x,l_y,l_z,l_qx,l_qy,l_qz,l_qw\n"
                         "0,0,1500,0,0,0,0,1,25,100,0,0,0,0,1\n"),
                 clean);
    options.length_unit = &LENGTH_UNITS[METRES];
    hash_of(head_in_centimetres);
    cr_assert_eq(trace.rows[1].head.position.y, 151);
    options = (ImportOptions){.axes = &KNOWN_AXES[0], .own_format = OWN_FORMAT_REQUIRED};
    hash_of(head_in_centimetres);
}

Test(import, delta_time_serves_only_if_it_rises_and_there_is_no_other)
{
    uint64_t clean = hash_of(OWN ROWS);
    cr_assert_eq(hash_of("delta_time_s," HEAD "\n" ROWS), clean);
    cr_assert_eq(hash_of("deltaTime,t," HEAD "\n0.011," ROW_1 "\n0.014," ROW_2 "\n"), clean);
    assert_refused("deltaTime," HEAD "\n0.014,0,0,0,0,0,0,1\n0.011,0,0,0,0,0,0,1\n", "frames' lengths");
    assert_refused("deltaTime," HEAD "\n0.014,0,0,0,0,0,0,1\n0.014,0,0,0,0,0,0,1\n", "frames' lengths");
}

Test(import, names_are_known_in_their_usual_spellings)
{
    const char *const cases[][2] = {
        {"pos_x", "head_px"},
        {"Rot_X", "head_qx"},
        {"HeadPosX", "head_px"},
        {"HEADPOSY", "head_py"},
        {"position.z", "head_pz"},
        {"hmd_quat_w", "head_qw"},
        {"CenterEyeAnchor.localRotation.y", "head_qy"},
        {"field.pose.orientation.w", "head_qw"},
        {"Camera Location X", "head_px"},
        {"head_rz", "head_qz"},
        {"LHandPosX", "left_px"},
        {"r_rot_w", "right_qw"},
        {"rightControllerPosition.y", "right_py"},
        {"RightGrip", "right_squeeze"},
        {"left_trigger_value", "left_trigger"},
        {"Timestamp [us]", "t"},
        {"elapsed_seconds", "t"},
        {"ViewIndex", "eye"},
        {"GazePosX", nullptr},
        {"LeftEyePosX", nullptr},
        {"head_vel_x", nullptr},
        {"controller_pos_x", nullptr},
        {"mx", nullptr},
        {"left_index_pos_x", nullptr},
        {"delta", nullptr},
        {"delta_x", nullptr},
        {"left_time", nullptr},
        {"scale_x", nullptr},
        {"q0", nullptr},
        {"", nullptr},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int field = name_meaning((Span){cases[i][0], strlen(cases[i][0])}).field;
        cr_assert_str_eq(field == FIELD_NONE ? "none" : FIELD_NAMES[field], cases[i][1] ? cases[i][1] : "none", "%s",
                         cases[i][0]);
    }
}

Test(import, grip_is_preferred_to_aim_and_a_hand_trigger_beside_an_index_trigger_is_the_squeeze)
{
    hash_of("t," HEAD ",l_aim_x,l_grip_x,l_y,l_z,l_qx,l_qy,l_qz,l_qw,LeftHandTrigger,LeftIndexTrigger\n" ROW_1
            ",1,2.5,2,-3,0,0,0,1,TRUE,0.25\n");
    HandInput hand = trace.rows[0].hands[HAND_LEFT];
    cr_assert(hand.grip.position.x == 2.5f && hand.squeeze == 1 && hand.trigger == 0.25f);
}

Test(import, unity_and_unreal_keep_right_up_forward_and_the_way_of_each_turn)
{
    /* 1 m right, 2 up and 3 forward; then turned right, pitched up and rolled to the right, each by 90 degrees. */
    const char *const files[] = {OWN "0,1,2,3,0,1,0,1\n1,0,0,0,-1,0,0,1\n2,0,0,0,0,0,-1,1\n",
                                 OWN "0,300,100,200,0,0,1,1\n1,0,0,0,0,-1,0,1\n2,0,0,0,-1,0,0,1\n"};
    for (int i = 0; i < 2; i++) {
        options.axes = &KNOWN_AXES[1 + i];
        hash_of(files[i]);
        assert_near(trace.rows[0].head.position, vec3_of(1, 2, -3), 0);
        assert_near(pose_forward(trace.rows[0].head), vec3_of(1, 0, 0), 1e-6f);
        assert_near(pose_forward(trace.rows[1].head), vec3_of(0, 1, 0), 1e-6f);
        assert_near(pose_direction(trace.rows[2].head, vec3_of(0, 1, 0)), vec3_of(1, 0, 0), 1e-6f);
    }
}

static const char *timed(const char *first, const char *second)
{
    return arena_format(&arena, "time," HEAD "\n%s,0,0,0,0,0,0,1\n%s,0,0,0,0,0,0,1\n", first, second);
}

Test(import, the_time_unit_follows_from_the_spacing_and_64_bit_times_stay_exact)
{
    const struct {
        const char *first, *second;
        double seconds;
    } cases[] = {
        {"1706706430.3645852", "1706706430.378585", 0.0139998},
        {"0", "11", 0.011},
        {"5", "13894", 0.013889},
        {"638423036497428541", "638423036497570090", 0.0141549},
        {"638423036497428541", "638423036497448542", 0.0020001},
        {"1706706430364585201", "1706706430378585002", 0.013999801},
        {"-1", "1", 2},
        {"0", "0.001", 0.001},
        {"0", "100", 0.1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hash_of(timed(cases[i].first, cases[i].second));
        cr_assert_eq(trace.rows[1].time_s, cases[i].seconds, "%s: %.12f", cases[i].second, trace.rows[1].time_s);
    }
}

Test(import, an_unclear_time_unit_is_asked_for)
{
    const char *text = OWN;
    for (int time = 0; time < 1100; time++)
        text = arena_format(&arena, "%s%d,0,0,0,0,0,0,1\n", text, time);
    assert_refused(text, "pass --time-unit");
    options.time_unit = &TIME_UNITS[1];
    hash_of(text);
    cr_assert_eq(trace_length_s(&trace), 1.099);
}

Test(import, the_head_is_between_the_eyes_rows)
{
    hash_of(
        "eye," OWN
        "R,0,9,9,9,0,0,0,1\nL,0.5,1,0,0,0,0,0,1\nR,0.5,2,0,0,0,0,0,1\nL,0.52,3,0,0,0,0,0,1\nR,0.52,4,0,0,0,0,0,1\n");
    cr_assert(trace.row_count == 2 && trace.note_count == 1 && trace.rows[1].time_s == 0.02);
    cr_assert(trace.rows[0].head.position.x == 1.5f && trace.rows[1].head.position.x == 3.5f);
    hash_of("eye," OWN "1.0,0,2,0,0,0,0,0,1\n0.0,0,1,0,0,0,0,0,1\n");
    cr_assert(trace.row_count == 1 && trace.rows[0].head.position.x == 1.5f);
}

Test(import, columns_can_be_listed_with_or_without_a_header)
{
    uint64_t clean = hash_of(OWN ROWS);
    assert_refused(ROWS, "f.csv:1: the file has no header, so list its 8 columns");
    options.columns = "t," HEAD ",-";
    cr_assert_eq(hash_of(ROW_1 ",a\n" ROW_2 ",b\n"), clean);
    cr_assert_eq(hash_of("a,b,c,d,e,f,g,h,i\n" ROW_1 ",a\n" ROW_2 ",b\n"), clean);
    assert_refused(ROWS, "f.csv:1: has 8 columns, but --columns lists 9");
    assert_refused("NaN,1,2,3,0,0,0,1,a\n" ROW_2 ",b\n", "f.csv:1: column 1: \"NaN\"");
    assert_refused("0,nan,2,3,0,0,0,1,a\n" ROW_2 ",b\n", "f.csv:1: column 2: \"nan\"");
    options.columns = "t,head_pc";
    assert_refused(ROWS, "did you mean \"head_p");
}

Test(import, a_last_line_cut_anywhere_is_dropped_with_a_note)
{
    uint64_t clean = hash_of(OWN ROWS);
    const char *last = "0.025,1.5,2,-3,0,0.6,0,-0.8";
    for (int length = 1; last[length]; length++) {
        cr_assert_eq(hash_of(arena_format(&arena, OWN ROWS "%.*s", length, last)), clean, "%.*s", length, last);
        cr_assert(trace.note_count == 1 && strstr(trace.notes[0], "line 4, the last, is cut short"));
    }
}

Test(import, faults_are_refused_with_their_line)
{
    const char *const cases[][2] = {
        {OWN ROW_2 "\n" ROW_1, "f.csv:3: t: \"0\" is earlier than the row before"},
        {OWN ROWS "1,NaN,0,0,0,0,0,1", "f.csv:4: head_px: \"NaN\" is not a number"},
        {OWN ROWS "\n# c\n1,0,0,0,0,0,0,0", "f.csv:6: head_qx to head_qw: a zero quaternion"},
        {OWN "#N/A,0,0,0,0,0,0,1\n" ROWS, "f.csv:2: t: \"#N/A\""},
        {OWN "0,1e99,0,0,0,0,0,1\n", "f.csv:2: head_px: \"1e99\" is past the limit"},
        {OWN "0,\x1b[2J,0,0,0,0,0,1\n", "\"?[2J\""},
        {OWN "0,1,2\n" ROWS, "f.csv:2: has 3 cells, but the table has 8"},
        {OWN "0,1,5,2,3,0,0,0,1\n", "decimal commas"},
        {OWN ROW_1 "\n0.01,\"1,2,3,0,0,0,1\n" ROW_2 "\n", "f.csv:3: a quote is never closed"},
        {"t;x;y;z;qx;qy;qz;qw\n1.000;0,5;0;0;0;0;0;1\n", "f.csv:2: x: \"0,5\" has another decimal mark"},
        {"t,x,y,z,rot_x,rot_y,rot_z\n0,0,0,0,0,0,0\n", "not Euler angles"},
        {"t," HEAD ",hmd_px\n" ROW_1 ",1\n", "could both be head_px"},
        {"t," HEAD ",left_px\n" ROW_1 ",1\n", "no column for left_py"},
        {HEAD "\n0,0,0,0,0,0,1\n", "no column for the time"},
        {OWN "0,,,,,,,\n", "no row has all seven numbers"},
        {"t_s," HEAD "\n" ROW_1 "\n50000,0,0,0,0,0,0,1\n", "past the limit of 12"},
        {"t_s," HEAD "\n" ROW_1 "\n" ROW_1 "\n", "every row has the same time"},
        {"t_s," HEAD "\n" ROW_1 "\n" ROW_1 "\n" ROW_1 "\n" ROW_2 "\n" ROW_2 "\n", "3 of 5 rows repeat the time"},
        {"# " OWN "0,NaN,2,-3,0,0,0,1\n" ROW_2 "\n", "f.csv:2: head_px: \"NaN\" is not a number"},
        {"# " OWN "0,?,?,?,?,?,?,?\n" ROW_2 "\n", "f.csv:2: head_px: \"?\""},
        {"# " OWN "0,1,2\n" ROWS, "f.csv:2: has 3 cells"},
        {OWN, "has no whole row"},
        {"", "holds no table"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

Test(import, a_pause_in_a_recording_holds_but_key_frames_are_joined)
{
    hash_of(OWN "0,,,,,,,\n0.01,1,0,0,0,0,0,1\n0.02,1,0,0,0,0,0,1\n2.02,3,0,0,0,0,0,1\n");
    cr_assert(trace_at(&trace, 0).head.position.x == 1 && trace_at(&trace, 1.02).head.position.x == 1);
    hash_of(OWN "0,1,0,0,0,0,0,1\n2,3,0,0,0,0,0,1\n");
    cr_assert_eq(trace_at(&trace, 1).head.position.x, 2);
}

static void import_sample(const char *name, size_t row_count, double length_s)
{
    const char *path = sample_path(arena_format(&arena, "poses/%s", name));
    cr_assert(trace_import(&arena, path, &options, &trace, &report, &error), "%s", error.message);
    cr_assert_eq(trace.row_count, row_count);
    cr_assert_float_eq(trace_length_s(&trace), length_s, 1e-9);
}

Test(import, the_real_recordings_give_what_their_text_says)
{
    import_sample("iwer_quest3_head_controllers.csv", 1796, 20.0658);
    assert_near(trace.rows[0].hands[HAND_RIGHT].grip.position, vec3_of(0.093f, 1.137f, -0.21f), 0);
    size_t lacking = 0;
    for (size_t i = 0; i < trace.row_count; i++)
        lacking += !trace.rows[i].hands[HAND_LEFT].tracked || !trace.rows[i].hands[HAND_RIGHT].tracked;
    cr_assert_eq(lacking, 103);

    import_sample("questset_head_controllers_first1500.csv", 1500, 24.9796267);
    cr_assert_float_eq(trace.rows[0].head.orientation.w, 0.997151f, 1e-6);
    cr_assert(trace_at(&trace, 10.9).head.position.z > 0.6f && trace_at(&trace, 15.3).head.position.z < -0.3f);

    import_sample("eyenavgs_nthu_user17_treehill.csv", 2154, 59.98);
    assert_near(pose_point(trace.rows[0].head, vec3_of(-0.03495f, 0, 0)), vec3_of(-2.71493f, 0.345696f, 1.22523f),
                1e-4f);

    options.columns = "t," HEAD;
    import_sample("questpro_tum_first4000.txt", 4000, 55.5349998);

    options = (ImportOptions){.axes = &KNOWN_AXES[1], .columns = "t,-,-,-,-,-,-,-,-," HEAD};
    import_sample("quest2_unity_centereye_tail.txt", 3999, 55.507483);
    cr_assert(trace.rows[0].head.position.z == 0.07357962f && trace.note_count == 1);
}

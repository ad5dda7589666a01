#!/usr/bin/env bash
# `view` on an X display of its own, with real key presses, under the validation layers.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/live/watching.sh
source "$ROOT/tests/live/watching.sh"

folder=$(mktemp -d)
trap 'kill "$XVFB"; rm -rf "$folder"' EXIT
display_start 640 400 "$folder"

# A window shows 75 degrees of height, so one of 400 pixels has 200 / tan(37.5) = 260.6 to a unit of tangent.
# The 2 m target at 100 m is then 5.2 pixels wide, and 21 through the telescope.
readonly ALL='0 0 640 400' PANEL=10141c

# With no window manager, keys go to the window under the pointer.
start_view() {
    start "$1" view "$2" --width 640 --height 400 "${@:3}"
    eventually last_said ", viewmodel"
    WINDOW=$(xdotool search --name '^passbench')
    xdotool mousemove 320 300
}

has_title() { SEEN=$(xdotool getwindowname "$WINDOW") && [[ $SEEN == *"$1" ]]; }

exceeds() { SEEN=$(recorded "$1") && awk -v value="${SEEN:-0}" -v sign="$2" -v bound="$3" 'BEGIN { exit !(sign * value > sign * bound) }'; }

# hold KEY COLUMN SIGN BOUND: until the recording has passed the bound in that direction.
hold() {
    xdotool keydown "$1"
    eventually exceeds "${@:2}"
    xdotool keyup "$1"
}

test_raise_change_technique_zoom_resize_and_replay() {
    start_view "$PASSBENCH" "$RANGE" --record walk.csv
    eventually shows "$TARGET" "$ALL" 320 200 5.2
    expect_ramp 320 200 2.606
    shows_some "$PANEL" '8 8 160 80' || fail "no panel"
    xdotool key p
    eventually shows_none "$PANEL" "$ALL"

    xdotool key e
    eventually shows "$TARGET" "$ALL" 320 200 21 1.5
    let_pass 0.6
    shows "$TARGET" "$ALL" 320 200 21 || fail "the telescope did not stay on the target: $SEEN"
    expect_ramp 320 200 10.46
    local raised_s
    raised_s=$(recorded t)
    xdotool key t
    eventually last_said "telescope off"
    eventually shows_none "$TARGET" "$ALL"
    xdotool key shift+t shift+t v
    eventually last_said "telescope stencil-culled, viewmodel scaled"
    xdotool key equal equal click 4 click 4
    eventually shows "$TARGET" "$ALL" 320 200 42
    xdotool key 0 windowsize "$WINDOW" 400 200 mousemove 100 100
    eventually shows "$TARGET" '0 0 400 200' 200 100 10.5

    xdotool key Escape
    expect_end 0
    expect_text stdout "grabbed 2, opened 1, shut 0"
    grep -qE '^ *stencil-culled +scaled +at_eye +[1-9]' stdout || fail "no row for stencil-culled: $(cat stdout)"

    # 240 pixels to a unit of tangent.
    expect_exit 0 "$PASSBENCH" render "$RANGE" --trace walk.csv --time "$raised_s" --scale 4 --out again.png
    holds again.png "$TARGET" '480 0 480 480' 720 240 19.3 || fail "the replay's right eye sees $SEEN"
}

test_keys_walk_and_the_mouse_looks() {
    start_view "$PASSBENCH_SANITIZED" "$RANGE" --record walk.csv --scale 0.25 --set telescope=null
    hold w head_pz -1 -20.1
    hold d head_px 1 10.1
    hold Left head_qy 1 0.05
    xdotool key Home
    eventually records head_px 10

    # 100 pixels to the right are 12 degrees, and a quaternion holds the sine of half of that.
    xdotool click 1
    let_pass 0.1
    xdotool mousemove_relative 100 0
    eventually records head_qy -0.104528
    xdotool key Escape
    let_pass 0.1
    kill -TERM "$SESSION"
    expect_end 0
    expect_text stdout "Recorded"
}

test_a_killed_session_leaves_its_recording() {
    start_view "$PASSBENCH" "$RANGE" --record walk.csv --scale 0.25 --set telescope=null --set viewmodel=null
    eventually records_after 1
    kill -KILL "$SESSION"
    expect_end 137
    expect_exit 0 "$PASSBENCH" trace info walk.csv
}

test_playback_pauses_and_steps_by_the_frame() {
    # The head slides 7.2 m to the right each frame, which moves the target 18.8 pixels to the left.
    printf '%s\n' t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw 0,0,0,0,0,0,0,1 2,1036.8,0,0,0,0,0,1 >slide.csv
    start_view "$PASSBENCH" "$RANGE" --trace slide.csv --set telescope=null --set viewmodel=null
    xdotool key space Home
    eventually has_title "paused at 0.000 s"
    eventually shows "$TARGET" "$ALL" 320 200 5.2
    xdotool key Left Right Right Right Left
    eventually has_title "paused at 0.028 s"
    eventually shows "$TARGET" "$ALL" 282.5 200 5.2
    xdotool key shift+Right
    eventually has_title "paused at 1.028 s"
    xdotool key space
    eventually has_title ", 0 s"
    xdotool key Escape
    expect_end 0
}

test_a_flat_scene_keeps_its_field_of_view_and_raises_a_mounted_scope() {
    # flat is 58.7 degrees high: 355.6 pixels to a unit of tangent.
    start_view "$PASSBENCH" "$RANGE" --headset flat --device swiftshader --set viewmodel=null --set msaa=1 \
        --set 'telescope.mount={"to": "right_hand", "position": [0, 0.06, 0]}'
    eventually shows "$TARGET" '280 160 80 80' 320 200 7.1
    xdotool click 3
    eventually shows "$TARGET" "$ALL" 320 200 28.6
    xdotool key Escape
    expect_end 0
}

test_no_display_and_bad_options_say_what_to_try() {
    expect_exit 3 env --unset DISPLAY "$PASSBENCH_SANITIZED" view "$RANGE"
    expect_text stderr "cannot open a display"
    expect_text stderr "passbench render"
    expect_exit 2 "$PASSBENCH_SANITIZED" view "$RANGE" --play --record walk.csv
    expect_text stderr "nothing to record"
    expect_exit 2 "$PASSBENCH_SANITIZED" view "$RANGE" --record /proc/walk.csv
    expect_text stderr /proc/walk.csv
}

run_tests

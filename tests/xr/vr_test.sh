#!/usr/bin/env bash
# `vr` and `run --xr` against Monado, under both validation layers, which fail a command if they report anything.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/support/confine.sh
source "$ROOT/tests/support/confine.sh"
confine_this_script
# shellcheck source=tests/live/watching.sh
source "$ROOT/tests/live/watching.sh"
# shellcheck source=tests/xr/monado.sh
source "$ROOT/tests/xr/monado.sh"
monado_prepare

# The compositor shows two eyes of 480x540, each 85 degrees wide: 240 / tan(42.5) = 261.9 pixels to a unit of tangent.
# So the 2 m target at 100 m is 5.2 pixels wide, and 21 through the telescope. Its pixels are 4% wider than high.
readonly LEFT_EYE='0 0 480 540' RIGHT_EYE='480 0 480 540' PANEL=10141c

start_vr() {
    monado_start
    mkdir -p weather
    start env "LD_PRELOAD=$ROOT/build/tests/weather.so" "$PASSBENCH" vr "$RANGE" --record walk.csv "$@"
    eventually records head_px 10
}

has_logged() { (($(grep -c "$2" weather/log) >= $1)); }

# press BUTTON NEWS
press() {
    remote "$1=1"
    eventually last_said "$2"
    remote "$1=0"
    let_frames_pass
}

let_frames_pass() { eventually has_logged $(($(grep -c frame weather/log) + 4)) frame; }

# The holster is at the right of the belt, pointing down. The right eye is 31.5 mm from the middle of the head.
take_open_and_raise() {
    remote right.pose=0.2,1.005,-0.1,-0.70711,0,0,0.70711
    let_frames_pass
    remote right.squeeze=1
    eventually has_logged 1 tick
    remote right.pose=0.0315,1.3,-0.3,0,0,0,1
    eventually records right_py 1.7
    let_pass 0.3
    remote left.pose=0.0315,1.3,-0.36
    let_frames_pass
    remote left.squeeze=1
    eventually has_logged 2 tick
    remote left.pose=0.0315,1.3,-0.61
    eventually has_logged 4 tick
    remote right.pose=0.0315,1.6,-0.095 left.pose=0.0315,1.6,-0.405
}

test_grab_open_raise_change_technique_quit_and_replay() {
    start_vr
    eventually shows "$TARGET" "$RIGHT_EYE" 720 270 5.2
    expect_ramp 720 270 2.619
    [[ $("$SCREEN" pixel screen.png 600 400) == 336699 ]] || fail "the background has another colour"
    [[ $("$SCREEN" pixel screen.png 484 4) == 000000 ]] || fail "what the visibility mask hides was drawn"

    take_open_and_raise
    for technique in portal texture; do
        eventually shows "$TARGET" "$RIGHT_EYE" 720 270 21
        expect_ramp 720 270 10.52
        holds screen.png "$TARGET" "$LEFT_EYE" 240 270 5.2 || fail "the left eye sees $SEEN"
        [[ $technique == texture ]] && break
        press right.a "telescope off"
        eventually shows_none "$TARGET" "$RIGHT_EYE"
        press right.a "telescope texture"
    done
    local raised_s
    let_pass 0.1
    raised_s=$(recorded t)
    press right.b "telescope off"
    press right.b "telescope portal"
    press left.a "viewmodel scaled"

    remote left.stick=0,1
    eventually shows "$TARGET" "$RIGHT_EYE" 720 270 84 5
    remote left.stick=0,0 left.stick_click=1
    eventually shows "$TARGET" "$RIGHT_EYE" 720 270 21

    remote left.pose=0.0315,1.6,-0.15
    eventually has_logged 6 tick
    remote left.b=1
    expect_end 0
    expect_text weather/log "session ended"
    expect_text weather/log "space stage"
    [[ $(grep -c tick weather/log) == 6 ]] || fail "two grabs, an opening and a shutting make six ticks"
    expect_text stdout "grabbed 2, opened 1, shut 1"
    grep -qE '^ *texture +single +at_eye +[1-9]' stdout || fail "no row for texture: $(cat stdout)"
    expect_text stdout "--set headset.ipd=0.0630"

    local headset='{"size": [480, 480], "fov": {"left": 42.5, "right": 42.5, "up": 42.5, "down": 42.5}, "ipd": 0.063}'
    expect_exit 0 "$PASSBENCH" render "$RANGE" --trace walk.csv --time "$raised_s" --set "headset=$headset" --out again.png
    holds again.png "$TARGET" "$RIGHT_EYE" 720 240 21 || fail "the replay's right eye sees $SEEN"
    holds again.png "$TARGET" "$LEFT_EYE" 240 240 5.2 || fail "the replay's left eye sees $SEEN"
}

test_the_wrist_panel_turning_recentring_and_all_that_a_runtime_may_do() {
    start_vr --viewmodel off --scale 0.5 --set telescope=null
    # As one holds a watch.
    remote left.pose=0.13,1.6,-0.3,-0.5,0.5,0.5,0.5
    eventually shows_some "$PANEL" "$LEFT_EYE"
    press left.a "viewmodel dual"
    touch weather/mask_changes
    eventually test ! -e weather/mask_changes
    let_frames_pass
    eventually shows_some "$PANEL" "$RIGHT_EYE"

    # Thirty degrees to the right, once however long it is held, and about the head.
    remote head.pose=1,1.6,0
    eventually records head_px 11
    remote right.stick=1,0
    eventually records head_qy -0.258819
    let_pass 0.3
    { records head_qy -0.258819 && records head_px 11 && records head_pz -20; } || fail "turned wrongly: $(tail -n 2 walk.csv)"
    remote right.stick=0,0
    monado-ctl -c
    eventually records head_px 10
    records head_qy 0 || fail "recentring left the turn"

    remote left.active=0
    eventually records_nothing_for left_px
    touch weather/head_lost
    eventually records_nothing_for head_px
    shows "$TARGET" "$RIGHT_EYE" 720 270 5.2 4 || fail "the view did not stay while the head was lost: $SEEN"
    rm weather/head_lost
    eventually records head_px 10

    touch weather/unfocused
    eventually last_said "the system has the controllers"
    eventually records_nothing_for right_px
    touch weather/asleep
    eventually has_logged 3 "asleep frame with 0 layers"
    rm weather/asleep weather/unfocused
    eventually records right_py 1.2
    ! grep -q "asleep frame with 1" weather/log || fail "drew a frame that should not have been"

    touch weather/system_quits
    expect_end 0
    expect_text weather/log "session ended"
}

test_with_no_stage_the_local_space_serves_and_a_lost_session_exits_3() {
    mkdir weather
    touch weather/no_stage
    start_vr --set telescope=null --set viewmodel=null --scale 0.25
    eventually has_logged 1 "space local"
    eventually records right_py 1.2
    touch weather/session_lost
    expect_end 3
    expect_text stderr "XR_ERROR_SESSION_LOST"
}

test_a_stage_with_no_boundary_gives_way_to_the_local_space() {
    mkdir weather
    touch weather/no_boundary
    start_vr --set telescope=null --set viewmodel=null --scale 0.25
    eventually has_logged 1 "space local"
    eventually records right_py 1.2
    touch weather/system_quits
    expect_end 0
}

test_new_bounds_leave_the_user_in_place_and_a_moved_stage_does_not() {
    start_vr --set telescope=null --set viewmodel=null --scale 0.25
    let_frames_pass
    remote head.pose=1,1.6,0
    eventually records head_px 11
    touch weather/bounds_change
    eventually test ! -e weather/bounds_change
    remote head.pose=2,1.6,0
    eventually records head_px 12
    touch weather/stage_moves
    eventually records head_px 10
    touch weather/system_quits
    expect_end 0
}

test_run_needs_no_tracking_and_fails_on_a_validation_report_at_teardown() {
    monado_start
    mkdir weather
    touch weather/head_lost weather/misuse_at_teardown
    ! LD_PRELOAD=$ROOT/build/tests/weather.so "$PASSBENCH" run "$RANGE" --set 'hands.script=["scan"]' --set msaa=1 \
        --scale 0.05 --telescope portal --seconds 0.1 --timing-only --xr --out out 2>stderr || fail "the report passed"
    expect_text weather/log "frame with 1 layers"
    expect_text stderr XrSessionBeginInfo
}

test_a_runtime_that_is_killed_leaves_the_summary_and_the_recording() {
    start_vr --set telescope=null --set viewmodel=null --scale 0.25
    monado_kill
    expect_end 3
    expect_text stderr "the runtime has failed or gone away"
    expect_text stdout "GPU ms"
    expect_exit 0 "$PASSBENCH" trace info walk.csv

    echo earlier >kept.csv
    # The validation layer hides why an instance could not be made.
    PASSBENCH_VALIDATE=0 expect_exit 3 "$PASSBENCH" vr "$RANGE" --record kept.csv
    expect_text stderr "no OpenXR runtime answers"
    [[ $(<kept.csv) == earlier && $(echo kept*) == kept.csv ]] || fail "a session that never began touched the recording"
}

test_run_measures_inside_a_session_and_pictures_are_as_outside_one() {
    local run=("$PASSBENCH" run "$RANGE" --set 'hands.script=["scan"]' --set msaa=1 --telescope portal --seconds 0.1)
    monado_start
    mkdir weather
    LD_PRELOAD=$ROOT/build/tests/weather.so expect_exit 0 "${run[@]}" --xr --out inside
    expect_text stdout "inside an OpenXR session, with foveation off"
    jq -e '.device | .in_xr_session and .foveation == "off" and .xr_refresh_hz == "20"' inside/results.json
    has_logged "$(jq '[.cases[].frames] | add' inside/results.json)" "frame with 1 layers" || fail "timed frames went unshown"
    expect_text weather/log "session ended"

    expect_exit 0 "${run[@]}" --out outside
    jq -e '.device.in_xr_session == false' outside/results.json
    diff <(jq '.cases[] | .flip' inside/results.json) <(jq '.cases[] | .flip' outside/results.json)

    start env "LD_PRELOAD=$ROOT/build/tests/weather.so" "${run[@]::8}" portal --seconds 600 --precision 0 --xr --out cut
    let_frames_pass
    monado_kill
    expect_end 3
    [[ ! -e cut/results.json ]] || fail "a run that lost its runtime wrote results"
}

test_ctrl_c_in_the_middle_of_a_call_to_the_runtime_ends_the_session_in_good_order() {
    start_vr --set telescope=null --set viewmodel=null --scale 0.25
    kill -STOP "$(monado_pid)"
    sleep 0.5
    kill -INT "$SESSION"
    sleep 0.1
    kill -CONT "$(monado_pid)"
    expect_end 0
    expect_text weather/log "session ended"
}

test_no_runtime_and_no_headset_say_what_to_try() {
    XR_RUNTIME_JSON=$PWD/none.json expect_exit 3 "$PASSBENCH_SANITIZED" vr "$RANGE"
    expect_text stderr "no OpenXR runtime answers"
    expect_text stderr "passbench view"

    monado_start
    mkdir weather
    touch weather/no_headset
    LD_PRELOAD=$ROOT/build/tests/weather.so expect_exit 3 "$PASSBENCH" vr "$RANGE"
    expect_text stderr "finds no headset; connect one"
}

run_tests

#!/usr/bin/env bash
# `vr --adb` and `run --xr --adb`, through the real adb and adbd. The APK's code, built for this machine, plays the app
# against Monado. Android's package and activity managers are stand-ins.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/support/confine.sh
source "$ROOT/tests/support/confine.sh"
confine_this_script
# shellcheck source=tests/live/watching.sh
source "$ROOT/tests/live/watching.sh"
# shellcheck source=tests/xr/monado.sh
source "$ROOT/tests/xr/monado.sh"
# shellcheck source=tests/adb/headset/headsets.sh
source "$ROOT/tests/adb/headset/headsets.sh"

# The stand-in headset has a home of its own, and the shaders that were compiled are in the user's.
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}
make --silent -C "$ROOT" build/tests/app
monado_prepare
headsets_prepare
headset_start 1
mkdir "$HEADSETS/1/bin/plain"
ln -s ../android_command.sh "$HEADSETS/1/bin/plain/am"
cp "$ROOT/tests/xr/package_manager.sh" "$HEADSETS/1/bin"
for name in am pm; do ln -sf package_manager.sh "$HEADSETS/1/bin/$name"; done

STATE=$(state_of 1)
readonly STATE SMALL=("$RANGE" --set viewmodel=null --scale 0.25)
export PASSBENCH_APK=passbench.apk

# start_both COMMAND...
start_both() {
    monado_start
    unplug_all
    headset_reset 1 'Quest 2' hollywood
    plug 1
    echo "no real package" >passbench.apk
    [[ -z ${OTHER_SIGNATURE:-} ]] || touch "$STATE/other_signature"
    start "$@"
    eventually is_started
    "$ROOT/build/tests/app" 2>app.log &
    APP=$!
}

is_started() { [[ -e $STATE/started ]] || { has_ended && fail "it ended: $(cat stderr)"; }; }
app_has_ended() { ! kill -0 "$APP" 2>/dev/null; }

expect_all_put_away() {
    eventually app_has_ended
    [[ -e $STATE/stopped && -z $(adb forward --list) ]] || fail "the app or its link was left"
}

expect_second_refused() {
    ! "$PASSBENCH" "$@" >second.log 2>&1 || fail "a second passbench was let in"
    expect_text second.log "another passbench is using the headset"
    [[ ! -e $STATE/stopped ]] || fail "the second passbench stopped the first one's app"
}

test_vr_installs_starts_and_brings_the_recording_back() {
    OTHER_SIGNATURE=1 start_both "$PASSBENCH_SANITIZED" vr "${SMALL[@]}" --adb --record walk.csv --telescope stencil
    cmp passbench.apk "$STATE/installed.apk"
    eventually last_said "telescope stencil"
    eventually records head_px 10
    [[ $(<"$STATE/proximity") == DISABLED ]] || fail "the headset is held awake"
    expect_second_refused run "${SMALL[@]}" --xr --adb --out out
    expect_second_refused vr "${SMALL[@]}" --adb
    remote head.pose=0.5,1.6,0 right.a=1
    eventually records head_px 10.5
    eventually last_said "telescope stencil-culled"
    kill -TERM "$SESSION"
    expect_end 0
    grep -qE '^ *stencil-culled +off +shut +[1-9]' stdout || fail "no summary: $(cat stdout)"
    expect_exit 0 "$PASSBENCH" trace info walk.csv
    expect_all_put_away
    wait "$APP"
}

test_a_pulled_cable_ends_the_app_and_keeps_the_recording() {
    start_both "$PASSBENCH" vr "${SMALL[@]}" --set telescope=null --adb --record walk.csv
    eventually records head_px 10
    pull_cable 1
    expect_end 3
    expect_text stderr "the connection was lost while playing"
    expect_exit 0 "$PASSBENCH" trace info walk.csv
    eventually app_has_ended
}

test_what_goes_wrong_in_the_app_is_told_on_the_host() {
    XR_RUNTIME_JSON=$PWD/none.json start_both "$PASSBENCH_SANITIZED" vr "${SMALL[@]}" --adb
    expect_end 3
    expect_text stderr "$(serial_of 1): no OpenXR runtime answers"
    expect_all_put_away
}

test_run_measures_in_the_app_and_puts_the_headset_back() {
    start_both "$PASSBENCH" run "$RANGE" --set 'hands.script=["scan"]' --set msaa=1 --scale 0.05 --xr --adb \
        --telescope portal --seconds 0.1 --out out
    expect_end 0
    jq -e '.device | .in_xr_session and .foveation == "off" and .model == "Quest 2" and (.xr_runtime | test("Monado"))' \
        out/results.json
    jq -e '.cases[1] | .technique == "portal" and .gpu_ms.median > 0 and .flip.mean < 0.1' out/results.json
    expect_all_put_away
    [[ $(<"$STATE/proximity") == DISABLED ]] || fail "the headset is still held awake"
}

test_with_no_apk_it_says_how_to_build_one() {
    expect_exit 3 env --unset PASSBENCH_APK "$PASSBENCH_SANITIZED" vr "$RANGE" --adb
    expect_text stderr "make apk"
}

run_tests

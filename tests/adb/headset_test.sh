#!/usr/bin/env bash
# The real adb against two real adbd daemons. Pictures come from the arm64 runner under qemu. Faults do not depend on
# the processor, so they get the same runner built for this machine, which is many times faster.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
# shellcheck source=tests/support/confine.sh
source "$ROOT/tests/support/confine.sh"
confine_this_script
# shellcheck source=tests/adb/headset/headsets.sh
source "$ROOT/tests/adb/headset/headsets.sh"

readonly SCENE=$ROOT/tests/adb/scene.json ARM64_RUNNER=$ROOT/build/tests/arm64/passbench-runner
readonly RENDER=("$PASSBENCH_SANITIZED" render "$SCENE")
readonly RUN=("$PASSBENCH" run "$SCENE" --telescope portal --timing-only --scale 0.05 --precision 0 --out out)
export PASSBENCH_RUNNER=$ROOT/build/passbench-runner
ONE=$(serial_of 1) TWO=$(serial_of 2)

# begin CABLE...
begin() {
    set -o errtrace
    trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
    unplug_all
    wait_for is_idle 1
    wait_for is_idle 2
    headset_reset 1 'Quest 3' eureka
    headset_reset 2 'Quest 2' hollywood
    local cable
    for cable; do plug "$cable"; done
}

runner_pid() { cat "$(store_of "$1")/runner.pid"; }
pids_on() { find /proc/[0-9]*/cwd -maxdepth 0 -lname "$(store_of "$1")" 2>/dev/null | cut -d / -f 3; }
is_idle() { [[ -z $(pids_on "$1") ]]; }

# The settings are those of headset_reset, and nothing runs in passbench's folder.
is_as_found() {
    local state
    state=$(state_of "$1")
    [[ $(<"$state/properties/debug.oculus.gpuLevel") == 2 && $(<"$state/proximity") == DISABLED ]] &&
        ! grep -qs . "$state/properties/debug.oculus.cpuLevel" && is_idle "$1"
}

# wrap_adb COMMAND: makes bin/adb, which runs that and then the real one.
wrap_adb() {
    mkdir bin
    printf '#!/bin/sh\n%s\nexec %q "$@"\n' "$1" "$(command -v adb)" >bin/adb
    chmod +x bin/adb
}

# expect_json FILE FILTER
expect_json() { jq -e "$2" "$1" >/dev/null || fail "$1 fails $2: $(jq -c .device "$1")"; }

has_said() {
    grep -qsF -- "$1" stderr && return
    [[ -d /proc/$host ]] || fail "it ended without saying \"$1\": $(cat stdout stderr)"
    false
}

# Leaves a long run in the midst of measuring, over results that must outlive a failure.
start_long_run() {
    mkdir -p out
    echo earlier >out/results.json
    : >stderr
    setsid "${RUN[@]}" --seconds 600 "$@" >stdout 2>stderr &
    host=$!
    wait_for has_said Measuring
}

# expect_end STATUS [MESSAGE]
expect_end() {
    local status=0
    wait "$host" || status=$?
    ((status == $1)) || fail "exited with $status, not $1: $(cat stdout stderr)"
    (($# == 1)) || expect_text stderr "$2"
}

expect_earlier_results() {
    [[ $(ls -A out) == results.json && $(<out/results.json) == earlier ]] || fail "out/ was changed: $(ls -A out)"
}

# expect_refusal MESSAGE [OPTION...]
expect_refusal() {
    mkdir -p out
    echo earlier >out/results.json
    expect_exit 3 "${RUN[@]}" --seconds 0.2 "${@:2}"
    expect_text stderr "$1"
    expect_earlier_results
}

test_arm64_needs_only_libc_and_vulkan() {
    aarch64-linux-gnu-readelf --dynamic "$ARM64_RUNNER" | sed -n 's/.*NEEDED.*\[\(lib[a-z]*\).*/\1/p' | sort >needed
    [[ $(xargs <needed) == 'libc libm libvulkan' ]] || fail "it needs $(xargs <needed)"
    # Android's loader exports the core of Vulkan 1.1, and no extension's functions.
    sed '/^#define VK_VERSION_1_2 /q' /usr/include/vulkan/vulkan_core.h | grep -oP 'VKAPI_CALL \Kvk\w+' >core
    aarch64-linux-gnu-nm --dynamic --undefined-only "$ARM64_RUNNER" | grep -oP ' \Kvk\w+' >used
    ! grep -vxFf core used || fail "those are not in Vulkan 1.1"
}

test_arm64_pictures_match_goldens_made_on_this_machine() {
    begin 1
    expect_exit 0 "$PASSBENCH" golden update "$SCENE" --golden golden --device lavapipe
    PASSBENCH_RUNNER=$ARM64_RUNNER expect_exit 0 "$PASSBENCH" golden check "$SCENE" --golden golden --out out --adb
    expect_text out/junit.xml 'tests="5" failures="0"'
    cmp "$ARM64_RUNNER" "$(store_of 1)"/runner-*
    is_as_found 1
}

test_arm64_run_reports_two_headsets_side_by_side_each_at_its_own_eye_size() {
    begin 1 2
    echo 545000000 >"$HEADSETS/1/sys/class/kgsl/kgsl-3d0/gpuclk"
    PASSBENCH_RUNNER=$ARM64_RUNNER expect_exit 0 "${RUN[@]}" --seconds 1 --adb all
    local one=out/${ONE/:/_}/results.json two=out/${TWO/:/_}/results.json
    expect_json "$one" '.device | .model == "Quest 3" and .os_build == "standin/eureka:14/build1" and
        .battery_percent_after == "87" and .battery_celsius_before == "31.5" and .gpu_level_asked == "4" and
        .gpu_mhz_lowest == "545" and .thermal_status_worst == "0" and .throttled == false'
    expect_json "$two" '.device | .model == "Quest 2" and (has("gpu_mhz_lowest") | not)'
    expect_json "$one" '(.settings | [.width, .height]) == [84, 88] and all(.cases[]; .frames > 0 and .gpu_ms.median > 0)'
    expect_json "$two" '.settings | [.headset, .width, .height] == ["quest2", 72, 79]'
    grep -qE '7001 *\|.*7002 *\|' out/summary.md
    is_as_found 1
    is_as_found 2
}

test_a_picture_crosses_adb_unchanged_and_results_have_a_local_runs_form() {
    begin 1
    "$PASSBENCH" render "$SCENE" --set msaa=4 --device lavapipe --out local.png
    expect_exit 0 "${RENDER[@]}" --set msaa=4 --adb --out remote.png
    cmp local.png remote.png

    local run=("$PASSBENCH" run "$SCENE" --telescope portal --headset quest3 --scale 0.05 --seconds 0.5)
    local filter='[.cases[] | [.technique, .draws, .triangles, .attachment_bytes, .flip]]'
    expect_exit 0 "${run[@]}" --device lavapipe --out local
    expect_exit 0 "${run[@]}" --adb "$ONE" --out remote
    diff <(ls local) <(ls remote)
    diff <(jq "$filter" local/results.json) <(jq "$filter" remote/results.json)
}

test_only_what_changed_is_pushed_and_files_do_not_pile_up() {
    begin 1
    wrap_adb 'echo "$*" >>calls'
    pushed() {
        : >calls
        PATH=$PWD/bin:$PATH "${RENDER[@]}" --out picture.png "$@" >/dev/null
        sed -n 's|^-s [^ ]* push .*/\([a-z]*\)-[0-9a-f]*$|\1|p' calls | xargs
    }
    pushed >/dev/null
    [[ ! -s calls ]] || fail "adb was started without --adb"
    [[ $(pushed --adb) == 'runner geometry plan' ]]
    [[ $(pushed --adb) == '' ]]

    local store number
    store=$(store_of 1)
    truncate --size 100 "$store"/runner-*
    for number in {10..40}; do touch --date "$number days ago" "$store/plan-$number"; done
    [[ $(pushed --adb --set telescope.magnification=8) == 'runner plan' ]]
    [[ $(find "$store" -name 'plan-*' | wc -l) == 16 && -e $store/plan-10 ]]
}

test_a_damaged_job_is_refused_and_sent_again() {
    begin 1
    expect_exit 0 "${RENDER[@]}" --adb --out before.png
    printf damage | dd of="$(echo "$(store_of 1)"/geometry-*)" bs=1 seek=100 conv=notrunc status=none
    expect_exit 3 "${RENDER[@]}" --adb --out after.png
    expect_text stderr 'a checksum is wrong'
    expect_exit 0 "${RENDER[@]}" --adb --out after.png
    cmp before.png after.png
}

test_devices_lists_headsets_with_their_states() {
    begin 1
    plug_unauthorised 3
    expect_exit 0 "$PASSBENCH_SANITIZED" devices --adb
    grep -qE "$ONE +Quest 3, Android 14, battery 87%; measured as quest3" stdout
    grep -qE "$(serial_of 3) +unauthorised" stdout
}

test_finding_no_headset_has_a_message_for_each_cause() {
    begin
    mkdir out
    echo earlier >out/results.json
    expect_exit 3 env PATH=/nowhere "${RUN[@]}" --adb
    expect_text stderr 'adb is not on PATH'
    expect_refusal 'no headset is attached' --adb
    plug_unauthorised 3
    expect_refusal "$(serial_of 3): unauthorised" --adb
    begin 1 2
    expect_refusal "several headsets are attached ($ONE, $TWO)" --adb
    expect_refusal 'no headset has the serial "1WMHH"' --adb 1WMHH
    pull_cable 2
    wait_for has_state 2 offline
    expect_refusal "$TWO: offline" --adb "$TWO"
    ANDROID_SERIAL=$TWO expect_refusal "$TWO: offline" --adb
}

test_render_and_golden_give_each_of_all_headsets_its_own_output() {
    begin 1 2
    expect_exit 0 "${RENDER[@]}" --adb all --out picture.png
    cmp "picture-${ONE/:/_}.png" "picture-${TWO/:/_}.png"
    expect_exit 1 "$PASSBENCH_SANITIZED" golden check "$SCENE" --golden golden --adb all --out out
    expect_text stderr '2 of 2 headsets failed'
    expect_exit 0 "$PASSBENCH_SANITIZED" golden update "$SCENE" --golden golden --adb all
    expect_exit 0 "$PASSBENCH_SANITIZED" golden check "$SCENE" --golden golden --adb all --out out
    expect_text "out/${TWO/:/_}/junit.xml" 'tests="5" failures="0"'
}

test_a_headset_on_two_links_counts_once() {
    begin 1
    plug 3 1
    expect_exit 0 "${RENDER[@]}" --adb --out picture.png
}

test_names_stay_text_on_the_headset() {
    begin 1
    # shellcheck disable=SC2016
    local name='a b'\''; touch /state/ran; `touch /state/ran` $(touch /state/ran) "望"'
    expect_refusal "$name" --adb --device "$name"
    [[ ! -e $(state_of 1)/ran ]]
    is_as_found 1
}

test_a_full_disk_is_named() {
    begin 1
    resize_disk 1 64k
    expect_refusal 'the disk filled up while pushing' --adb
    is_as_found 1
    head -c 1M /dev/zero >"$(store_of 1)/../filler" 2>/dev/null || true
    expect_refusal 'the disk filled up while preparing' --adb
    is_as_found 1
}

test_a_wrong_runner_is_named() {
    begin 1
    local build
    build=$("$PASSBENCH" --version | cut -d + -f 2)
    sed "s/$build/000000000000/" "$PASSBENCH_RUNNER" >old-runner
    PASSBENCH_RUNNER=old-runner expect_refusal 'the runner is from another build' --adb
    # The byte at 18 names the processor.
    printf '\363' | dd of=old-runner bs=1 seek=18 conv=notrunc status=none
    PASSBENCH_RUNNER=old-runner expect_refusal 'cannot execute the runner' --adb
    PASSBENCH_RUNNER=absent expect_refusal 'make android' --adb
    is_as_found 1
}

test_a_crash_is_named() {
    begin 1
    start_long_run --adb
    kill -SEGV "$(runner_pid 1)"
    expect_end 3 'the runner crashed while drawing: Segmentation fault'
    expect_earlier_results
    is_as_found 1
}

test_a_hang_is_named_and_the_runner_is_killed() {
    begin 1
    start_long_run --adb --adb-timeout 4
    kill -STOP "$(runner_pid 1)"
    expect_end 3 'it hung while drawing'
    expect_earlier_results
    wait_for is_as_found 1
}

test_a_pulled_cable_is_named_and_the_headset_restores_itself() {
    begin 1
    start_long_run --adb
    [[ $(cat "$(state_of 1)"/{properties/debug.oculus.{gpu,cpu}Level,proximity} | xargs) == '4 4 CLOSE' ]]
    pull_cable 1
    expect_end 3 "$ONE: the connection was lost while drawing"
    expect_earlier_results
    wait_for is_as_found 1
}

test_a_cable_pulled_during_a_push_is_named() {
    begin 1
    # The relay stalls as the push starts, so the push is still under way when the cable goes.
    wrap_adb "[ \"\$3\" != push ] || { kill -STOP $(<"$HEADSETS/cable-1.pid"); touch pushing; }"
    PATH=$PWD/bin:$PATH "${RUN[@]}" --adb >stdout 2>stderr &
    host=$!
    wait_for test -e pushing
    sleep 0.3
    pull_cable 1
    expect_end 3 'the connection was lost while pushing'
    wait_for is_as_found 1
}

test_one_failing_headset_does_not_lose_the_others_results() {
    begin 1 2
    plug_unauthorised 3
    echo 1 >"$(state_of 2)/thermal_status"
    start_long_run --adb all
    pull_cable 1
    echo 0 >"$(state_of 2)/thermal_status"
    wait_for has_said "${TWO/:/_}: Measuring"
    sleep 1
    kill -INT "$host"
    expect_end 3 "$ONE: the connection was lost"
    expect_text stderr unauthorised
    expect_json "out/${TWO/:/_}/results.json" '.cases[0].frames > 0'
    [[ ! -e out/${ONE/:/_}/results.json ]]
}

test_ctrl_c_stops_the_runner_and_keeps_what_was_measured() {
    begin 1
    start_long_run --adb
    expect_exit 3 "${RENDER[@]}" --adb --out picture.png
    expect_text stderr 'another passbench is using the headset'
    kill -INT -- "-$host"
    expect_end 0
    expect_text stdout partial
    is_as_found 1
}

test_ctrl_c_ends_a_golden_update_with_nothing_written() {
    begin 1
    # The runner stays stopped until the interrupt has been sent, so that the work cannot finish first.
    printf '#!/bin/sh\nkill -STOP $$\nexec /tmp/runner\n' >stopping-runner
    cp "$PASSBENCH_RUNNER" "$HEADSETS/1/tmp/runner"
    PASSBENCH_RUNNER=stopping-runner "$PASSBENCH" golden update "$SCENE" --golden golden --adb >stdout 2>stderr &
    host=$!
    wait_for test -s "$(store_of 1)/runner.pid"
    wait_for grep -q '^State:.T' "/proc/$(runner_pid 1)/status"
    kill -INT "$host"
    kill -CONT "$(runner_pid 1)"
    expect_end 3 interrupted
    [[ -z $(find . -name '*.png') ]]
    is_as_found 1
}

test_goldens_made_on_a_headset_are_those_that_its_runs_check() {
    begin 2
    mkdir project
    cp "$SCENE" project/scene.json
    expect_exit 0 "$PASSBENCH" golden update project/scene.json --adb
    expect_exit 0 "$PASSBENCH" run project/scene.json --telescope portal --scale 0.05 --seconds 0.2 --adb --out out
    expect_json out/results.json '.goldens | length == 5'
}

test_the_headset_restores_itself_when_the_host_is_killed() {
    begin 1
    start_long_run --adb
    kill -KILL "$host"
    wait_for is_as_found 1
}

test_the_next_run_restores_what_a_killed_shell_could_not() {
    begin 1
    start_long_run --adb
    pids_on 1 | xargs kill -KILL
    expect_end 3 'did not confirm that its settings are back'
    [[ $(<"$(state_of 1)/proximity") == CLOSE ]]
    expect_exit 0 "${RENDER[@]}" --adb --out picture.png
    is_as_found 1
}

test_a_headset_that_was_kept_awake_already_stays_so() {
    begin 1
    echo CLOSE >"$(state_of 1)/proximity"
    expect_exit 0 "${RENDER[@]}" --adb --out picture.png
    [[ $(<"$(state_of 1)/proximity") == CLOSE ]]
}

test_a_hot_headset_is_waited_for() {
    begin 1
    echo 2 >"$(state_of 1)/thermal_status"
    "${RUN[@]}" --seconds 0.2 --adb >stdout 2>stderr &
    host=$!
    wait_for has_said 'is hot'
    [[ -z $(find "$(store_of 1)" -name 'plan-*') ]] || fail "it began while hot"
    echo 0 >"$(state_of 1)/thermal_status"
    expect_end 0
    expect_json out/results.json '.device | .throttled == false and has("cooled_seconds")'
}

test_a_run_is_marked_if_the_headset_stays_hot() {
    begin 1
    echo 2 >"$(state_of 1)/thermal_status"
    expect_exit 0 "${RUN[@]}" --seconds 0.2 --adb --cool-down 0
    expect_text stdout throttled
    expect_json out/results.json '.device | .throttled and .thermal_status_worst == "2"'
}

test_a_run_is_marked_if_the_clock_falls() {
    begin 1
    local clock=$HEADSETS/1/sys/class/kgsl/kgsl-3d0/gpuclk
    # A pipe gives each reading its own answer, with no race.
    mkfifo "$clock"
    echo 421000000 >"$clock.later"
    # shellcheck disable=SC2094
    { mv "$clock.later" "$clock" && echo 545000000; } >"$clock" &
    expect_exit 0 "${RUN[@]}" --seconds 1 --adb
    expect_json out/results.json '.device | .throttled and .gpu_mhz_highest == "545" and .gpu_mhz_lowest == "421"'
}

set -e
make --silent -j"$(nproc)" -C "$ROOT" WERROR=1 runner arm64-test-runner
headsets_prepare
headset_start 1
headset_start 2
run_tests

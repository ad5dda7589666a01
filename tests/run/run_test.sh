#!/usr/bin/env bash
# The main job through the command line, on a scene small enough to take a moment.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

SMALL=$ROOT/tests/run/small.json
QUICK=(--telescope portal --timing-only --seconds 0.05)

# expect_json FILE FILTER
expect_json() {
    jq -e "$2" "$1" >/dev/null || fail "$1 fails $2"
}

earlier_results() {
    mkdir out
    echo earlier | tee out/results.json >out/frames.csv
}

expect_earlier_results_alone() {
    [[ $(ls -A out) == $'frames.csv\nresults.json' && $(cat out/*) == $'earlier\nearlier' ]] ||
        fail "out changed: $(ls -A out)"
}

test_the_main_job_writes_every_file() {
    expect_exit 0 "$PASSBENCH_SANITIZED" run "$SMALL" --seconds 0.5 --out out
    expect_json out/results.json '.version == 1 and .partial == false and .device.software and .goldens == []
        and ([.cases[] | "\(.feature) \(.technique)"] | contains(["telescope off", "telescope stencil-culled",
            "viewmodel off", "viewmodel dual"]))
        and all(.cases[]; .frames >= 3 and .gpu_ms.median > 0 and .gpu_ms.median <= .gpu_ms.p95 and .cpu_ms.p99 > 0
            and .added_gpu_ms.low <= .added_gpu_ms.estimate and .added_gpu_ms.estimate <= .added_gpu_ms.high
            and .draws > 0 and .triangles > 0 and .attachment_bytes > 0 and .flip.max >= .flip.mean
            and (.states | keys) == ["at_eye", "in_hand", "shut"])
        and (.comparisons | length) == ([.cases | group_by(.feature)[] | (length - 1) * (length - 2) / 2] | add)
        and all(.cases | group_by(.feature)[]; max_by(.flip.mean).technique == "off")'
    (($(wc -l <out/frames.csv) == 1 + $(jq '[.cases[].frames] | add' out/results.json)))
    jq -r '.pictures[] | .images[].path, .diffs[].path' out/results.json | while read -r path; do
        [[ -s out/$path ]] || fail "no $path"
    done
    for file in stdout out/summary.md out/report.html; do
        expect_text "$file" "software driver"
    done
    expect_text stdout "dual leaves out"
    if grep -q $'[\r\033]' stdout stderr; then fail "terminal codes in a file"; fi
}

test_one_list_measures_that_feature_alone_and_a_repeat_is_a_control() {
    expect_exit 0 "$PASSBENCH" run "$SMALL" --telescope 'stencil, off,stencil' --timing-only --seconds 0.05 --out out
    expect_json out/results.json '[.cases[].technique] == ["off", "stencil", "stencil#2"]
        and [.comparisons[] | .a, .b] == ["stencil", "stencil#2"] and .pictures == []'
}

test_a_sweep_measures_each_value() {
    expect_exit 0 "$PASSBENCH" run "$SMALL" "${QUICK[@]}" --sweep 'objects[1].scatter.count=10,1000' --out out
    expect_json out/results.json '[.sweep.points[].value] == ["10", "1000"]
        and .sweep.points[1].cases[0].triangles > 3 * .sweep.points[0].cases[0].triangles'
    expect_exit 0 "$PASSBENCH" run "$SMALL" "${QUICK[@]}" --sweep 'sun.direction=[0,-1,0],[1,-1,0]' --out out
    expect_text out/frames.csv ',"sun.direction=[1,-1,0]"'
}

test_a_scene_with_no_feature_gives_its_plain_frame() {
    echo '{"version": 1}' >plain.json
    expect_exit 0 "$PASSBENCH" run plain.json --scale 0.05 --seconds 0.05 --out out
    expect_json out/results.json '(.cases | length) == 1 and .comparisons == []'
}

test_runs_without_out_keep_apart_whatever_the_scene_is_called() {
    cp "$SMALL" '...json'
    expect_exit 0 "$PASSBENCH" run ./...json "${QUICK[@]}"
    expect_exit 0 "$PASSBENCH" run ./...json "${QUICK[@]}"
    (($(find results -mindepth 2 -maxdepth 2 -name results.json | wc -l) == 2))
}

test_bad_input_is_named_and_leaves_earlier_results() {
    earlier_results
    local arguments message
    while IFS='|' read -r arguments message; do
        # shellcheck disable=SC2086
        expect_exit 2 "$PASSBENCH" run "$SMALL" --out out $arguments
        expect_text stderr "$message"
    done <<'END'
--telescope stencl|did you mean "stencil"
--seconds 0|--seconds
--seed 1.5|whole number
--sweep msaa|KEY=VALUE
--sweep msaa=1,|empty value
--sweep msaa=1,1|given twice
--sweep msa=1,4|did you mean "msaa"
--sweep telescope.magnification=2,0|telescope.magnification
--sweep telescope=true,false|no telescope to measure
--sweep headset=quest2,quest3 --headset flat|conflicts
END
    expect_exit 3 "$PASSBENCH" run "$SMALL" --out out --device 'no such device'
    expect_earlier_results_alone
    expect_exit 3 "$PASSBENCH" run "$SMALL" --out new/folder --device 'no such device'
    [[ ! -e new ]]
}

test_a_read_only_folder_is_found_before_measuring() {
    earlier_results
    chmod a-w out
    local unprivileged=()
    ((EUID != 0)) || unprivileged=(setpriv --bounding-set -dac_override --inh-caps -dac_override)
    expect_exit 2 "${unprivileged[@]}" "$PASSBENCH" run "$SMALL" --seconds 1000 --out out
    chmod u+w out
    expect_text stderr "out: cannot write results there: Permission denied"
    expect_earlier_results_alone
}

test_no_room_is_found_before_measuring() {
    earlier_results
    (
        trap '' XFSZ
        ulimit -f 200
        expect_exit 2 "$PASSBENCH" run "$SMALL" --seconds 1000 --out out
    )
    expect_text stderr "out: cannot write results there"
    expect_earlier_results_alone
}

test_an_interrupted_run_keeps_what_it_measured() {
    env --default-signal=INT "$PASSBENCH" run "$SMALL" --telescope portal --seconds 1000 --precision 0 --out out \
        >stdout 2>stderr &
    until grep -q Measuring stderr; do kill -0 $! && sleep 0.1; done
    sleep 1
    kill -INT $!
    wait $!
    expect_json out/results.json '.partial and .measuring.stopped == "interrupted" and .cases[0].frames > 0'
    expect_text out/summary.md "partial"
}

test_a_terminated_run_keeps_what_it_measured_and_ends_by_that_signal() {
    "$PASSBENCH" run "$SMALL" --telescope portal --seconds 1000 --precision 0 --out out >stdout 2>stderr &
    until grep -q Measuring stderr; do kill -0 $! && sleep 0.1; done
    sleep 1
    kill -TERM $!
    local status=0
    wait $! || status=$?
    ((status == 143)) || fail "exited with $status"
    expect_json out/results.json '.partial and .cases[0].frames > 0'
    expect_text stdout "Report:"
}

test_a_failure_after_timing_keeps_the_times_and_fails() {
    jq '.shots = [{name: "look", time: 3}] | del(.viewmodel)' "$SMALL" >mine.json
    expect_exit 0 "$PASSBENCH" golden update mine.json
    echo '{' >"$(find golden -name '*.json')"
    expect_exit 2 "$PASSBENCH" run mine.json --telescope portal --seconds 0.05 --out out
    expect_json out/results.json '.partial and .cases[0].frames > 0 and .goldens == []
        and (.notes[0] | contains("manifest.json"))'
}

test_an_earlier_runs_pictures_go_and_a_users_stay() {
    mkdir -p out/pictures
    touch out/pictures/{mine,telescope.at_eye.portal,viewmodel.shut.dual}.png
    expect_exit 0 "$PASSBENCH" run "$SMALL" --telescope portal --seconds 0.01 --out out
    [[ -s out/pictures/telescope.at_eye.portal.png && ! -e out/pictures/viewmodel.shut.dual.png ]]
    expect_exit 0 "$PASSBENCH" run "$SMALL" "${QUICK[@]}" --out out
    [[ $(ls -A out/pictures) == mine.png ]]
}

test_a_traces_notes_are_shown_once() {
    printf '%s\n' t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw,mood 0,0,1.6,0,0,0,0,1,calm \
        0.1,0,1.6,0,0,0,0,1,calm 0.1,0,1.6,0,0,0,0,1,calm 0.2,0,1.6,0,0,0,0,1,calm >trace.csv
    expect_exit 0 "$PASSBENCH" render "$SMALL" --trace trace.csv --out picture.png
    grep note: stderr >expected
    expect_exit 0 "$PASSBENCH" run "$SMALL" "${QUICK[@]}" --trace trace.csv --sweep msaa=1,4 --out out
    grep note: stderr | diff expected -
}

# A count, and not a time. Given back to the kernel, lavapipe's memory costs this scene thousands of faults a frame.
test_more_frames_on_lavapipe_fault_in_no_more_memory() {
    local seconds faults=() frames=()
    for seconds in 0.01 0.01 2; do # the first fills the driver's shader cache
        expect_exit 0 /usr/bin/time --format %R --output faults "$PASSBENCH" run harbour --device lavapipe --scale 0.02 \
            --telescope portal --timing-only --precision 0 --seconds $seconds --out out
        faults+=("$(cat faults)") frames+=("$(jq '[.cases[].frames] | add' out/results.json)")
    done
    ((faults[2] - faults[1] < 5000)) || fail "${faults[*]} page faults in ${frames[*]} frames"
}

test_a_terminal_gets_a_bar_and_no_colour_if_it_asks() {
    local command
    command=$(printf '%q ' "$PASSBENCH" run "$SMALL" "${QUICK[@]:0:3}" --seconds 0.8 --precision 0 --out out)
    TERM=xterm NO_COLOR='' script --quiet --return --command "$command" coloured </dev/null >/dev/null
    TERM=xterm NO_COLOR=1 script --quiet --return --command "$command" plain </dev/null >/dev/null
    expect_text coloured $'\033['
    expect_text plain "s left"
    if grep -q $'\033' plain; then fail "colour in spite of NO_COLOR"; fi
}

test_a_failed_golden_fails_the_run_and_is_in_its_results() {
    jq '.shots = [{name: "look", time: 3}] | del(.viewmodel)' "$SMALL" >mine.json
    expect_exit 0 "$PASSBENCH" golden update mine.json
    jq '.background = "#ff00ff"' mine.json >changed && mv changed mine.json
    expect_exit 1 "$PASSBENCH" run mine.json --telescope portal --seconds 0.05 --out out
    expect_json out/results.json '(.goldens | length) > 0 and all(.goldens[]; .status == "failed")'
    expect_text out/summary.md "0 of"
}

run_tests

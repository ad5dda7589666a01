#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

OLD=$ROOT/tests/report/results.json

# compare_with CODE FILTER OPTION...: compares the example with a copy that the filter has changed.
compare_with() {
    jq "$2" "$OLD" >new.json
    expect_exit "$1" "$PASSBENCH_SANITIZED" compare "$OLD" new.json "${@:3}"
}

test_the_same_results_pass_without_a_warning() {
    compare_with 0 '.settings.seconds = 5' --fail-over 20
    expect_text stdout "within noise"
    if grep -q differs stdout; then fail "a warning"; fi
}

test_only_a_sure_regression_over_the_limit_fails() {
    compare_with 1 '.cases[].pose_gpu_ms[] *= 1.3' --fail-over 10
    expect_text stdout "30.0 ("
    expect_text stderr "2 cases are slower by more than 10%"
    compare_with 0 '.cases[].pose_gpu_ms[] *= 1.3'
    compare_with 0 '.cases[].pose_gpu_ms[] *= 1.3' --fail-over 40
    compare_with 0 '.cases[].pose_gpu_ms[] *= 0.7' --fail-over 0
    expect_text stdout faster
}

test_a_machine_that_is_a_little_slower_or_unsteady_is_no_regression() {
    compare_with 0 '.cases[].pose_gpu_ms[] *= 1.06' --fail-over 1
    compare_with 0 '.cases[].pose_gpu_ms[] *= 1.3 | .measuring.wander = 0.2' --fail-over 1
    compare_with 0 '.cases[].pose_gpu_ms[] *= 1.3 | .measuring.wander = null' --fail-over 1
}

test_runs_too_short_to_rule_out_a_regression_say_so() {
    compare_with 0 '.measuring.wander = null' --fail-over 20
    expect_text stdout inconclusive
    expect_text stdout "the new run was too short"
    if grep -q 'within noise\|old run was' stdout; then fail "$(cat stdout)"; fi
}

test_the_same_slowdown_in_one_technique_alone_is_found() {
    compare_with 1 '.cases[1].pose_gpu_ms[] *= 1.06' --fail-over 1
    expect_text stderr "1 case is slower"
}

test_a_shorter_run_is_compared_at_the_poses_that_both_reached() {
    compare_with 0 '(.cases[].pose_gpu_ms, .measuring.pose_states) |= .[:4]' --fail-over 0
    [[ $(grep portal stdout) =~ 12.00\ +12.00 ]] || fail "$(cat stdout)"
}

test_what_differs_is_named() {
    compare_with 0 '.device.name = "Other" | .settings.scene_hash = "02" | .settings.msaa = 1 | .partial = true
        | .cases[1].technique = "a|<b>"' --markdown
    for text in "device.name differs: Example GPU, then Other" 'scene\_hash differs' "msaa differs: 4, then 1" \
        "new run is partial" "old run alone has telescope portal" 'alone has telescope a\|&lt;b&gt;'; do
        expect_text stdout "$text"
    done
}

test_bad_files_are_refused_by_name() {
    local filter message
    while IFS=';' read -r filter message; do
        compare_with 2 "$filter"
        expect_text stderr "$message"
    done <<'END'
.version = 2;new.json: version: 2 is from a newer passbench
[.];new.json: version: expected 1
.cases = [];cases: expected a list
.cases[1].pose_gpu_ms[2] = -1;cases[1].pose_gpu_ms: expected a time above zero
.cases[1].pose_gpu_ms += [3];cases[1].pose_gpu_ms
.cases |= reverse;cases[0].control
.measuring.pose_states[0] = 7;measuring.pose_states
.measuring.state_shares.shut = 0;measuring.state_shares
.cases[].feature = "other";no case in common
END
    head -n 3 "$OLD" >cut.json
    expect_exit 2 "$PASSBENCH" compare "$OLD" cut.json
    expect_text stderr "cut.json:4:1: the file ends before its JSON does"
    expect_exit 2 "$PASSBENCH" compare "$OLD" missing.json
}

test_a_folder_and_a_file_saved_on_windows_both_work() {
    mkdir saved
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$OLD"; } >saved/results.json
    expect_exit 0 "$PASSBENCH" compare "$OLD" saved --fail-over 0
}

run_tests

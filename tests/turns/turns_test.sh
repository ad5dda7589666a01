#!/usr/bin/env bash
# The benchmarks' passbench-in-turns, against passbench itself.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

make --silent -C "$ROOT" WERROR=1 build/passbench-in-turns || exit
IN_TURNS=$ROOT/build/passbench-in-turns
SMALL=$ROOT/tests/run/small.json

# What was drawn, without the times.
frames_of() {
    cut -d, -f1-7,12-14 "$1/frames.csv" | sed -n "1,$2p"
}

test_it_draws_the_frames_that_passbench_does() {
    local options=(--telescope 'stencil,portal,portal' --viewmodel dual --timing-only --seconds 0.01)
    expect_exit 0 "$PASSBENCH" run "$SMALL" "${options[@]}" --out plain
    expect_exit 0 "$IN_TURNS" run "$SMALL" "${options[@]}" --out turns
    local lines=$((1 + 3 * 6)) # the three rounds that every run draws
    (($(frames_of turns $lines | wc -l) == lines))
    diff <(frames_of plain $lines) <(frames_of turns $lines)
}

# Frames long enough to need several turns. Were two drawn at once, or a wait counted, their sum would be too long.
test_no_moment_is_counted_twice() {
    expect_exit 0 "$IN_TURNS" run "$SMALL" --set 'headset.size=[1000,1000]' --set msaa=1 --telescope stencil,portal \
        --timing-only --seconds 0.01 --out out
    awk -F, 'NR > 1 { if ($8 <= 0) exit 1; sum_s += $8 / 1000; finished_s = $11 } END { exit !(NR > 1 && sum_s <= finished_s) }' \
        out/frames.csv || fail "$(cat out/frames.csv)"
}

test_what_cannot_take_turns_is_refused() {
    expect_exit 2 "$IN_TURNS" run "$SMALL" --out out
    expect_text stderr "--timing-only"
    expect_exit 3 "$IN_TURNS" run "$SMALL" --timing-only --device nonesuch --out out
    expect_text stderr nonesuch
}

run_tests

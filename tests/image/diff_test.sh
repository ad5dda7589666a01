#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

PROGRAMS=$ROOT/build/image-programs
make --silent -C "$ROOT" WERROR=1 build/image-programs/{write_noise,score_noise} || exit

write_pair() {
    "$PROGRAMS/write_noise" a.png "$1" "$2" 1
    "$PROGRAMS/write_noise" b.png "$1" "$2" 2
}

# expect_close FILE FILE: the numbers in them agree, and are not all zero.
expect_close() {
    jq -en --slurpfile a "$1" --slurpfile b "$2" '[([$a | .. | numbers]), ([$b | .. | numbers])] | transpose |
        length > 0 and all(.[0] > 0 and (.[0] - .[1] | fabs) < 1e-4)' || fail "$(cat "$1") is not $(cat "$2")"
}

test_a_difference_is_no_failure() {
    write_pair 100 60
    expect_exit 0 "$PASSBENCH_SANITIZED" diff a.png b.png --json --out "heat maps/热.png"
    jq -e 'keys == ["max", "mean"] and .mean > 0.3 and .max > .mean' stdout
    expect_exit 0 "$PASSBENCH_SANITIZED" diff a.png "heat maps/热.png"
    expect_text stdout "67.02 pixels per degree"
    expect_exit 0 "$PASSBENCH_SANITIZED" diff a.png a.png --json
    jq -e '. == {mean: 0, max: 0}' stdout
}

test_one_pixel() {
    write_pair 1 1
    expect_exit 0 "$PASSBENCH_SANITIZED" diff a.png b.png --json --out heat.png
    jq -e '.mean > 0 and .mean == .max' stdout
}

test_density_reaches_the_score() {
    [[ -d $SHARED_DATA/flip ]] || skip "no samples"
    "$PASSBENCH" diff "$SHARED_DATA"/flip/crop_{ref,shift1}.png --ppd 20 --json >ours
    echo 0.155887 0.969610 >nvidia
    expect_close ours nvidia
}

test_bad_input_is_named() {
    write_pair 11 6
    "$PROGRAMS/write_noise" wide.png 12 6 1
    head -c 100 a.png >cut.png
    echo keep >heat.png
    expect_exit 2 "$PASSBENCH_SANITIZED" diff a.png wide.png --out heat.png
    expect_text stderr "a.png is 11x6 and wide.png is 12x6"
    expect_exit 2 "$PASSBENCH_SANITIZED" diff a.png cut.png --out heat.png
    expect_text stderr "cut.png: a broken PNG file: it is cut short"
    expect_exit 2 "$PASSBENCH_SANITIZED" diff gone.png a.png
    expect_text stderr "gone.png: cannot read"
    expect_exit 2 "$PASSBENCH_SANITIZED" diff a.png b.png --stereo
    expect_text stderr "11 pixels wide"
    for density in 0 -3 nan 1e9 many; do
        expect_exit 2 "$PASSBENCH_SANITIZED" diff a.png b.png --ppd "$density"
    done
    expect_exit 2 "$PASSBENCH_SANITIZED" diff a.png b.png --out /dev/full
    expect_text stderr "No space left"
    expect_text heat.png keep
}

test_a_huge_file_is_refused_unread() {
    truncate --size 2G huge.png
    ulimit -v 500000
    expect_exit 2 "$PASSBENCH" diff huge.png huge.png
    expect_text stderr "larger than the limit"
}

test_the_score_does_not_depend_on_the_cores() {
    write_pair 500 400
    "$PASSBENCH" diff a.png b.png --json >all
    taskset --cpu-list "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" "$PASSBENCH" diff a.png b.png --json >one
    cmp all one
}

test_the_binary_runs_without_avx2() {
    [[ $(uname -m) == x86_64 ]] || skip "not an x86-64 machine"
    write_pair 150 140
    "$PASSBENCH" diff a.png b.png --json >native
    qemu-x86_64 -cpu Nehalem "$PASSBENCH" diff a.png b.png --json --out heat.png >emulated
    expect_close native emulated
}

test_neon_agrees() {
    local build=build/image-neon
    # shellcheck disable=SC2016
    make --silent -C "$ROOT" WERROR=1 BUILD=$build CC='$(CLANG) --target=aarch64-linux-gnu' LDFLAGS=-static \
        HOST_INCLUDES="-idirafter /usr/include" $build/image-programs/score_noise
    aarch64-linux-gnu-objdump -d "$ROOT/$build/obj/bench/image/flip_tile_baseline.o" >code
    grep -qE 'fmla\s+v[0-9]+\.4s' code
    grep -qE 'fsqrt\s+v[0-9]+\.4s' code
    "$PROGRAMS/score_noise" >native
    qemu-aarch64 "$ROOT/$build/image-programs/score_noise" >emulated
    expect_close native emulated
}

run_tests

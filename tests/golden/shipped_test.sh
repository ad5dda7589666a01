#!/usr/bin/env bash
# The shipped scenes against golden/, on both drivers. A failure leaves its report in out/golden/DRIVER.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

check_on() {
    "$PASSBENCH" golden check --device "$1" --out "$ROOT/out/golden/$1"
}

test_lavapipe() {
    check_on lavapipe
}

test_swiftshader() {
    check_on swiftshader
}

test_both_sets_stay_under_15_mb() {
    local bytes
    bytes=$(du --summarize --bytes "$ROOT/golden" | cut -f 1)
    ((bytes > 0 && bytes < 15000000)) || fail "golden/ holds ${bytes:-no} bytes"
}

run_tests

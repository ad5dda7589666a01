# shellcheck shell=bash
# For *_test.sh: define functions named test_*, then call run_tests. Each runs under `set -e` in an empty folder.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PASSBENCH=${PASSBENCH:-$ROOT/build/passbench}
PASSBENCH_SANITIZED=${PASSBENCH_SANITIZED:-$PASSBENCH}
export ROOT PASSBENCH PASSBENCH_SANITIZED SHARED_DATA=$ROOT/../shared/data
readonly SKIPPED=77

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*" >&2
    exit "$SKIPPED"
}

# expect_exit CODE COMMAND...: leaves what the command printed in ./stdout and ./stderr.
expect_exit() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "$* exited with $status, not $expected: $(cat stdout stderr)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\": $(head -c 2000 "$1")"
}

# Runs every test_* function, or those that match the pattern in $ONLY.
run_tests() {
    local passed=0 failed=0 skipped=0 name folder status
    set +e
    for name in $(compgen -A function test_ | grep -E "${ONLY:-.}"); do
        folder=$(mktemp -d)
        (
            set -e
            cd "$folder"
            "$name"
        ) >"$folder.log" 2>&1
        status=$?
        case $status in
        0) passed=$((passed + 1)) ;;
        "$SKIPPED") skipped=$((skipped + 1)) && echo "SKIPPED $name: $(tail -n 1 "$folder.log")" ;;
        *) failed=$((failed + 1)) && echo "FAILED $name" && tail -n 40 "$folder.log" ;;
        esac
        rm -rf "$folder" "$folder.log"
    done
    echo "$(basename "$0" .sh): $passed passed, $failed failed, $skipped skipped"
    ((failed == 0))
}

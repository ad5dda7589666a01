# shellcheck shell=bash
# For the suites that watch a live session on an X display of their own. Source shell.sh first.

export RANGE=$ROOT/tests/live/range.json PASSBENCH_VALIDATE=1
readonly SCREEN=$ROOT/build/tests/screen
export GREYS="080808 202020 505050 808080 c0c0c0 f8f8f8" TARGET=ff00ff

# eventually COMMAND...: polls, since nothing can be said of how fast a busy machine draws.
eventually() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $* ${SEEN:+(last seen: $SEEN)} $(tail -n 5 stderr 2>/dev/null)"
        sleep 0.05
    done
}

# display_start WIDTH HEIGHT FOLDER: on whichever number is free. It leaves its process id in $XVFB.
display_start() {
    make --silent -C "$ROOT" build/tests/screen
    # The abstract socket alone: from a network namespace the desktop's number looks free, and its file would be replaced.
    Xvfb -displayfd 3 -screen 0 "$1x$2x24" -nolisten tcp -nolisten unix -noreset -extension GLX \
        3>"$3/display" >"$3/xvfb.log" 2>&1 &
    export XVFB=$!
    eventually test -s "$3/display"
    DISPLAY=:$(<"$3/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
}

# start COMMAND...: in the background, with its output in ./stdout and ./stderr, for no longer than the test.
start() {
    : >stderr
    "$@" >stdout 2>stderr &
    SESSION=$!
    trap 'kill -KILL "$SESSION" 2>/dev/null || true' EXIT
}

has_ended() { ! kill -0 "$SESSION" 2>/dev/null; }

# expect_end CODE
expect_end() {
    local status=0
    eventually has_ended
    wait "$SESSION" || status=$?
    trap - EXIT
    ((status == $1)) || fail "the session exited with $status, not $1: $(cat stdout stderr)"
}

last_said() {
    ! has_ended || fail "the session ended: $(cat stdout stderr)"
    [[ $(tail -n 1 stderr) == *"$1"* ]]
}

near() { awk -v a="$1" -v b="$2" -v within="$3" 'BEGIN { exit !(a - b <= within && b - a <= within) }'; }

# holds FILE.png COLOUR 'X Y WIDTH HEIGHT' CENTRE_X CENTRE_Y SIDE [WITHIN]: in that part is a square of just that colour.
holds() {
    local x y width height within=${7:-2}
    # shellcheck disable=SC2086
    SEEN=$("$SCREEN" find "$1" "$2" $3)
    read -r _ x y width height <<<"$SEEN"
    near "$x" "$4" "$within" && near "$y" "$5" "$within" && near "$width" "$6" "$within" && near "$height" "$6" "$within"
}

# The same, on the display now.
shows() { "$SCREEN" grab screen.png && holds screen.png "$@"; }

# count_of COLOUR 'X Y WIDTH HEIGHT'
count_of() {
    "$SCREEN" grab screen.png
    # shellcheck disable=SC2086
    "$SCREEN" find screen.png "$1" $2 | cut -d ' ' -f 1
}
shows_some() { (($(count_of "$@") > 0)); }
shows_none() { (($(count_of "$@") == 0)); }

# expect_ramp CENTRE_X CENTRE_Y PIXELS_PER_METRE: the greys above the target have the very values of the scene file.
expect_ramp() {
    local grey place=0 x y seen
    for grey in $GREYS; do
        read -r x y < <(awk "BEGIN { printf \"%d %d\n\", $1 + ($place - 2.5) * 1.6 * $3, $2 - 3 * $3 }")
        seen=$("$SCREEN" pixel screen.png "$x" "$y")
        [[ $seen == "$grey" ]] || fail "at $x,$y is $seen, not $grey"
        place=$((place + 1))
    done
}

# recorded COLUMN: its value in the last whole row of ./walk.csv
recorded() {
    awk -F , -v name="$1" '/^t,/ { columns = NF; for (i = 1; i <= NF; i++) if ($i == name) column = i; next }
        NF == columns { before = last; last = $column } END { print before }' walk.csv 2>/dev/null
}

# records COLUMN VALUE [WITHIN]
records() { SEEN=$(recorded "$1") && [[ $SEEN ]] && near "$SEEN" "$2" "${3:-0.001}"; }
records_nothing_for() { [[ -z $(recorded "$1") ]]; }

records_after() { SEEN=$(recorded t) && awk -v t="${SEEN:-0}" -v after="$1" 'BEGIN { exit !(t > after) }'; }

# Lets this many seconds of the session's own time go by.
let_pass() { eventually records_after "$(awk -v t="$(recorded t)" -v more="$1" 'BEGIN { print t + more }')"; }

#!/usr/bin/env bash
# The schema, init and the limits, through the command line.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# A tetrahedron of this size, this far along X.
write_model() {
    awk -v size="$2" -v x="$3" 'BEGIN {
        printf "v %.9g 0 0\nv %.9g 0 0\nv %.9g %g 0\nv %.9g 0 %g\n", x, x + size, x, size, x, size
        print "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4" }' >"$1"
}

write_boxes() {
    awk -v count="$1" 'BEGIN {
        printf "{\"version\": 1, \"objects\": ["
        while (count--) printf "{\"mesh\":\"box\"}%s", count ? "," : "]}" }'
}

render() {
    "$PASSBENCH" render "$@" --scale 0.03 --out "${OUT:-frame.png}"
}

# Prints those of the files that the schema refuses, by another implementation than ours.
refused_by_schema() {
    local arguments=() file
    for file; do arguments+=(--instance "$file"); done
    /usr/bin/jsonschema --output pretty "${arguments[@]}" "$ROOT/scenes/scene.schema.json" 2>&1 |
        sed -n 's/^===\[[A-Za-z]*Error\]===(\(.*\))===$/\1/p' | sort -u
}

test_the_shipped_schema_is_the_parsers() {
    diff <("$PASSBENCH" schema | jq .) <(jq . "$ROOT/scenes/scene.schema.json") ||
        fail "renew it: build/passbench schema | jq . > scenes/scene.schema.json"
}

test_the_schema_and_the_parser_agree() {
    local count=10 keys file
    "$PASSBENCH" init good >/dev/null
    while read -r keys; do
        file=bad$((count++)).json
        echo "{\"version\": 1, $keys}" >"$file"
        expect_exit 2 render "$file"
    done <<'CASES'
"mssa": 4
"msaa": 3
"headset": "quest9"
"headset": {"size": [10, 10]}
"background": "red"
"fog": {"density": -1}
"sun": {"direction": [0, 0, 0]}
"telescope": {"magnification": 2, "field_of_view": 9}
"telescope": {"texture_size": "big"}
"objects": [{}]
"objects": [{"mesh": "box", "group": "a"}]
"objects": [{"mesh": "box", "scale": 0}]
"objects": [{"mesh": "box", "rotation": [0, 0, 1]}]
"objects": [{"mesh": "box", "scatter": {"count": 1.5}}]
"groups": {"a": [{"mesh": "box", "material": {"colour": "#ffffff"}}]}
"shots": [{"time": 1}]
CASES
    local scenes=(good/scene.json "$ROOT"/tests/fuzz/scene_seeds/*.json)
    for file in "$ROOT"/scenes/*.json; do
        [[ $file == *.schema.json ]] || scenes+=("$file")
    done
    diff <(refused_by_schema bad*.json "${scenes[@]}") <(printf '%s\n' bad*.json)
}

test_the_manual_names_every_key() {
    local key
    for key in $(jq -r '[.. | .properties? // empty | keys[]] | unique[]' "$ROOT/scenes/scene.schema.json"); do
        cat "$ROOT"/docs/*.md | grep -cE "[\`.\"]${key/\$/\\$}[\`.\"]" >/dev/null || fail "no page of docs/ names $key"
    done
}

# The same shape must give the same picture, whatever its file's units and origin.
test_init_frames_a_model_of_any_size() {
    local size
    mkdir "my art"
    for size in 0.002 2 20000; do
        write_model "my art/\"$size\" 船.obj" "$size" "$(awk "BEGIN { print $size * $size / 100 }")"
        expect_exit 0 "$PASSBENCH" init "in/$size" "my art/\"$size\" 船.obj"
        OUT=$size.png render "in/$size/scene.json"
    done
    expect_text in/2/scene.json '"../../my art/'
    OUT=empty.png render in/2/scene.json --set 'objects[0]=null'
    "$PASSBENCH" diff 2.png 0.002.png --json | jq -e '.mean < 0.001'
    "$PASSBENCH" diff 2.png 20000.png --json | jq -e '.mean < 0.001'
    "$PASSBENCH" diff 2.png empty.png --json | jq -e '.mean > 0.01'
}

test_the_spyglass_reaches_the_eye_beside_a_large_model() {
    write_model ship.obj 190 0
    "$PASSBENCH" init . ship.obj
    local time
    time=$(jq '.shots[] | select(.name == "at-eye").time' scene.json)
    OUT=off.png render scene.json --time "$time" --telescope off
    OUT=on.png render scene.json --time "$time"
    "$PASSBENCH" diff off.png on.png --json | jq -e '.max > 0.5'
}

test_a_new_project_is_ready_for_goldens_and_run() {
    "$PASSBENCH" init .
    jq '.shots[].scale = 0.03' scene.json >small.json
    expect_exit 0 "$PASSBENCH" golden update small.json
    expect_exit 0 "$PASSBENCH" run small.json --scale 0.03 --seconds 0.2 --telescope portal --out out
    jq -e '.goldens | length > 0' out/results.json
}

test_init_overwrites_nothing_and_leaves_nothing_when_it_fails() {
    mkdir old
    echo mine >old/trace.csv
    expect_exit 2 "$PASSBENCH" init old
    expect_text stderr "old/trace.csv exists already"
    [[ $(cat old/*) == mine ]]
    echo 'not a model at all' >bad.glb
    expect_exit 2 "$PASSBENCH" init new bad.glb
    expect_text stderr bad.glb
    [[ ! -e new ]]
}

test_a_models_omissions_reach_the_user() {
    write_model m.obj 1 0
    echo 'l 1 2' >>m.obj
    echo '{"version": 1, "objects": [{"mesh": "m.obj"}]}' >scene.json
    expect_exit 0 render scene.json
    expect_text stderr "m.obj: drawn without its points and lines"
}

test_input_past_the_limits_is_refused_under_a_cap() {
    truncate --size 65M large.json
    truncate --size 3G large.glb
    echo '{"version": 1, "objects": [{"mesh": "large.glb"}]}' >model.json
    { echo '{"version": 1, "objects": [' && yes 0, | head -n 6000000; } >values.json || true
    jq -n '{version: 1, objects: [{group: "g20"}], groups: ({g0: [{mesh: "box"}]} +
        ([range(20) | {"g\(. + 1)": [{group: "g\(.)", repeat: {count: 1000}}]}] | add))}' >groups.json
    { printf 'v 0 0 0\nf ' && yes 1 | head -n 21000000 | tr '\n' ' '; } >faces.obj || true
    echo '{"version": 1, "objects": [{"mesh": "faces.obj"}]}' >faces.json
    write_boxes 2000001 >listed.json
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\377\177\377\177\40\0' >vast.tga
    echo '{"version": 1, "objects": [{"mesh": "box", "material": {"texture": "vast.tga"}}]}' >texture.json
    head -c 1000000 /dev/zero | tr '\0' '[' >nested.json
    jq -n '{version: 1, objects: [{group: "g1000"}], groups: ({g0: [{mesh: "box"}]} +
        ([range(1000) | {"g\(. + 1)": [{group: "g\(.)"}]}] | add))}' >deep.json
    printf '%s\n' t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw {0,1e9},0,0,0,0,0,0,1 >long.csv
    echo '{"version": 1, "trace": "long.csv"}' >trace.json
    echo '{"version": 1, "headset": {"size": [8000, 8000], "fov": {"left": 45, "right": 45, "up": 45, "down": 45}}}' >eye.json
    local file
    ulimit -v 300000 -t 5
    for file in large model values groups faces listed texture nested deep trace; do
        expect_exit 2 render $file.json
        expect_text stderr "the limit of"
    done
    expect_exit 2 "$PASSBENCH" render eye.json --scale 4 --out frame.png
    expect_text stderr 8192
}

test_running_out_of_memory_is_not_called_bad_json() {
    write_boxes 2000000 >scene.json
    ulimit -v 300000 -t 5
    expect_exit 2 render scene.json
    expect_text stderr "scene.json: out of memory"
}

run_tests

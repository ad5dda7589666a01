#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

passbench() {
    "$PASSBENCH_SANITIZED" "$@"
}

write_scene() {
    echo '{"version": 1, "objects": [{"mesh": "box", "position": [0, 0, -3]}], "viewmodel": {}}' >"$1"
}

test_every_command_has_help_with_examples() {
    expect_exit 0 passbench --help
    mapfile -t commands < <(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\( [a-z]\+\)\?\) .*/\1/p' stdout)
    ((${#commands[@]} >= 12)) || fail "only ${commands[*]}"
    for command in "${commands[@]}"; do
        read -ra words <<<"$command"
        expect_exit 0 passbench "${words[@]}" --help
        expect_text stdout "  passbench $command"
        passbench help "${words[@]}" | cmp - stdout
    done
}

test_bad_usage_names_the_cause_and_the_way_out() {
    write_scene scene.json
    while IFS='|' read -r line message; do
        read -ra words <<<"$line"
        expect_exit 2 passbench "${words[@]}"
        expect_text stderr "$message"
        [[ ! -s stdout && ! -e a.png ]] || fail "$line left output"
    done <<'CASES'
rendre|did you mean "render"?
golden chek|did you mean "golden check"?
render|render needs SCENE
render scene.json|--out is required
render scene.json more --out a.png|unexpected "more"
render scene.json --out a.png --scael 1|did you mean "--scale"?
render scene.json --out a.png --scale|--scale needs a value
render scene.json --out a.png --scale 0,5|"0,5" is not a number
render scene.json --out a.png --scale nan|"nan" is not a number
render scene.json --out a.png --time -1|"-1" is not a number from 0
render scene.json --out a.png --time 1 --time 2|--time is given twice
render scene.json --out a.png --viewmodel duel|did you mean "dual"?
render scene.json --out a.png --telescope portal|has no "telescope"
render . --out a.png|. is a folder; name a scene's file
render missing.json --out a.png|missing.json
CASES
}

test_no_device_is_exit_3_and_leaves_the_earlier_picture() {
    write_scene scene.json
    echo earlier >a.png
    VK_DRIVER_FILES=/nonexistent.json expect_exit 3 passbench render scene.json --out a.png
    expect_text stderr 'no Vulkan driver was found'
    VK_DRIVER_FILES=/nonexistent.json expect_exit 3 passbench devices
    expect_exit 3 passbench render scene.json --out a.png --device voodoo
    expect_text stderr '(lavapipe)'
    expect_exit 3 passbench render scene.json --out a.png --device swiftshader --set msaa=8
    expect_text stderr 'has no 8x MSAA'
    [[ $(cat a.png) == earlier ]]
}

test_a_picture_has_the_eyes_side_by_side_under_any_name_and_locale() {
    write_scene 'ма́як 1.json'
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
    local german=(env "LOCPATH=$PWD" LC_ALL=de_DE.UTF-8)
    [[ $("${german[@]}" locale decimal_point) == , ]]
    expect_exit 0 "${german[@]}" "$PASSBENCH" render 'ма́як 1.json' --scale=0.1 --out 'new folder/灯台.png'
    expect_exit 0 "${german[@]}" "$PASSBENCH" diff 'new folder/灯台.png'{,} --ppd 13.25
    expect_text stdout 'mean 0.000000, max 0.000000, at 13.25 '
    [[ $(od -An -j16 -N8 -tu4 --endian=big 'new folder/灯台.png' | xargs) == '336 176' ]]
}

test_no_message_lets_a_file_command_the_terminal() {
    printf %s '{"version": 1, "\u001b[2J\r\u009b": 1}' >$'\e]0;a.json'
    expect_exit 2 passbench scene info $'\e]0;a.json'
    expect_text stderr '?]0;a.json: '
    expect_text stderr '?[2J??'
}

test_no_message_lets_a_headset_command_the_terminal() {
    mkdir mock
    printf '#!/bin/sh\ncat said\n[ ! -e fails ]\n' >mock/adb
    chmod +x mock/adb
    printf 'a\033[2J\tasleep\033[1m\n' >said
    PATH=$PWD/mock:$PATH expect_exit 0 passbench devices --adb
    expect_text stdout 'a?[2J  not ready: adb says "asleep?[1m"'
    touch fails
    PATH=$PWD/mock:$PATH expect_exit 3 passbench devices --adb
    expect_text stderr 'listing headsets: a?[2J?asleep?[1m'
}

test_output_that_cannot_be_written_is_an_error() {
    write_scene scene.json
    expect_exit 2 passbench render scene.json --scale 0.1 --out /dev/full
    expect_text stderr 'No space left on device'
    expect_exit 2 passbench render scene.json --scale 0.1 --out scene.json/a.png
    expect_text stderr 'Not a directory'
    ! passbench techniques >/dev/full
}

test_a_limit_on_file_size_is_an_error_and_leaves_nothing() {
    (ulimit -f 2 && expect_exit 2 "$PASSBENCH" init mine)
    expect_text stderr 'File too large'
    [[ -z $(ls -A mine) ]]
}

test_a_heat_map_never_replaces_a_picture() {
    write_scene scene.json
    passbench render scene.json --scale 0.05 --out a.png
    expect_exit 2 passbench diff a.png a.png --out ./a.png
    expect_text stderr 'would replace one of the pictures'
}

test_a_git_lfs_pointer_is_named_whatever_it_stands_for() {
    write_scene scene.json
    echo 'version https://git-lfs.github.com/spec/v1' | tee a.glb a.png >a.csv
    for setting in 'objects[0].mesh=a.glb' 'objects[0].material.texture=a.png' trace=a.csv; do
        expect_exit 2 passbench scene info scene.json --set "$setting"
        expect_text stderr "${setting#*=}: a Git LFS pointer"
    done
}

test_an_endless_file_is_refused_in_little_more_memory_than_its_limit() {
    (ulimit -v 1600000 && expect_exit 2 "$PASSBENCH" trace info /dev/zero)
    expect_text stderr 'larger than the limit of 1024 MiB'
}

test_the_lists_name_both_drivers_and_every_technique() {
    expect_exit 0 passbench devices
    expect_text stdout 'driver lavapipe'
    expect_text stdout 'driver swiftshader'
    expect_exit 0 passbench techniques
    for name in texture stencil stencil-culled portal dual single scaled; do
        expect_text stdout "  $name "
    done
}

run_tests

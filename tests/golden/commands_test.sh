#!/usr/bin/env bash
# `golden check` and `golden update` as a user runs them, on a small scene of the user's own.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

SET=golden/lavapipe

# scene [JQ-FILTER]: writes room.json. Its two shots differ in the background and the size.
scene() {
    jq -n '{version: 1, background: "#204060",
            headset: {size: [96, 96], fov: {left: 50, right: 40, up: 45, down: 45}},
            objects: [{mesh: "sphere", position: [0, 0, -3], material: {color: "#ff8000", unlit: true}}],
            shots: [{name: "day", time: 0}, {name: "dusk", time: 0, scale: 0.5, set: {background: "#402020"}}]} | '"${1:-.}" \
        >room.json
}

# golden EXIT-CODE check|update [OPTION...]
golden() {
    expect_exit "$1" "${RUN_AS[@]}" "$PASSBENCH" golden "$2" room.json --device lavapipe "${@:3}"
}
RUN_AS=()

approve() {
    scene "$@"
    golden 0 update
}

expect_statuses() {
    [[ $(jq -r 'map(.status) | join(" ")' out/golden/goldens.json) == "$*" ]] || fail "$(cat out/golden/goldens.json)"
}

# Every file's name, inode and contents.
snapshot() {
    find "$@" -type f -printf '%p %i ' -exec sha256sum {} \; | sort
}

test_missing_fails_and_update_mends_it() {
    scene
    PASSBENCH=$PASSBENCH_SANITIZED
    golden 1 check
    expect_statuses missing missing
    [[ ! -e golden ]]
    golden 0 update
    expect_text stdout "added    $SET/room/day.png"
    jq -e '.images["room/dusk"] | (.driver_version | test("Mesa")) and (.device | test("llvmpipe"))' $SET/manifest.json
    golden 0 check
    expect_statuses identical identical
    [[ -z $(find out/golden/differences -type f) ]] || fail "the first check's pictures are still there"
}

test_a_golden_is_the_shot_as_render_draws_it() {
    approve
    "$PASSBENCH" render room.json --device lavapipe --scale 0.5 --set 'background=#402020' --out dusk.png
    "$PASSBENCH" diff dusk.png $SET/room/dusk.png --json | jq -e '.max == 0'
}

test_every_technique_of_each_feature_is_drawn_once() {
    approve '.shots = [.shots[0]] | .telescope = {mount: {to: "head", position: [0.032, 0, -0.05]}} |
             .viewmodel = {objects: [{mesh: "box", position: [0, -0.2, -0.4], scale: 0.1}]}'
    "$PASSBENCH" techniques | awk '/^--/ { feature = $1 } /^  / { print "day.telescope-" \
        (feature == "--telescope" ? $1 ".viewmodel-single" : "portal.viewmodel-" $1) ".png" }' | sort -u >expected
    find $SET/room -type f -printf '%f\n' | sort | diff expected -
    ! cmp -s $SET/room/day.telescope-{off,portal}.viewmodel-single.png || fail "the telescope is not drawn"
}

test_a_failure_is_reported_worst_first() {
    approve
    scene '.objects[0].material.color = "#0080ff"'
    PASSBENCH=$PASSBENCH_SANITIZED golden 1 check
    expect_text stdout "the scene has changed since"
    jq -e 'map(.shot) == ["day", "dusk"] and .[0].largest_cluster.pixels > 3 * .[1].largest_cluster.pixels' \
        out/golden/goldens.json
    [[ $(xmllint --xpath 'concat(//testsuite/@failures, " ", count(//failure))' out/golden/junit.xml) == "2 2" ]]
    [[ $(grep -c 'src="data:image/png;base64,' out/golden/report.html) == 6 ]]
    cmp out/golden/differences/room/day.expected.png $SET/room/day.png
}

test_update_rewrites_only_what_fails() {
    approve
    snapshot golden >before
    scene '.background = "#214161"'
    golden 0 update
    snapshot golden | diff before -
    scene '.background = "#214161" | .shots[1].set.background = "#ffffff"'
    golden 0 update
    expect_text stdout "replaced $SET/room/dusk.png"
    expect_text stdout "1 written, 0 removed, 1 kept"
    expect_text before "$(snapshot $SET/room/day.png)"
    golden 0 check
    expect_statuses passed identical
}

test_a_shot_may_have_its_own_tolerance() {
    approve
    scene '.objects[0].scale = 1.2 | .shots[0].tolerance = {pixels: 5000}'
    golden 1 check
    jq -e 'map([.shot, .status]) == [["dusk", "failed"], ["day", "passed"]]' out/golden/goldens.json
}

test_broken_resized_and_orphaned_goldens_fail() {
    approve
    cp $SET/room/day.png $SET/room/night.png
    cp $SET/room/day.png $SET/room/dusk.png
    truncate --size 100 $SET/room/day.png
    echo keep >$SET/room/notes.txt
    PASSBENCH=$PASSBENCH_SANITIZED golden 1 check
    expect_statuses resized unreadable orphaned
    PASSBENCH=$PASSBENCH_SANITIZED golden 0 update
    expect_text stdout "removed  $SET/room/night.png"
    golden 0 check
    expect_text $SET/room/notes.txt keep
}

# This shard has no picture to draw, but the first shard is the one that looks for orphans.
test_goldens_of_no_shipped_scene_fail_but_are_never_removed() {
    approve
    expect_exit 1 "$PASSBENCH" golden check --device lavapipe --golden golden --shard 1/10000
    expect_statuses orphaned orphaned
    snapshot golden >before
    expect_exit 0 "$PASSBENCH" golden update --device lavapipe --golden golden --shard 1/10000
    expect_text stdout "remove $SET/room"
    snapshot golden | diff before -
}

test_no_shots_fails_and_removes_nothing() {
    approve
    snapshot golden >before
    scene 'del(.shots)'
    golden 1 check
    expect_text stderr "no shots"
    golden 1 update
    snapshot golden | diff before -
}

test_no_device_fails() {
    scene
    VK_ICD_FILENAMES=/dev/null VK_DRIVER_FILES=/dev/null golden 3 check
}

test_each_driver_has_its_own_set() {
    approve
    expect_exit 1 "$PASSBENCH" golden check room.json --device swiftshader
    expect_text stdout "there is no golden/swiftshader/room/day.png"
}

test_another_driver_version_is_named() {
    approve
    sed -i 's/"driver_version":"[^"]*"/"driver_version":"Mesa 1.2.3"/' $SET/manifest.json
    golden 0 check
    expect_text stdout "Mesa 1.2.3"
    golden 1 check --set background=#ffffff
    expect_text stdout "That may be the cause"
    expect_text out/golden/junit.xml "Mesa 1.2.3"
}

test_a_broken_manifest_is_named_and_a_lost_one_made_again() {
    approve
    echo '<<<<<<< HEAD' >$SET/manifest.json
    golden 2 update
    expect_text stderr "manifest.json:1:1: not valid JSON"
    expect_text stderr "delete it and run"
    echo '[]' >$SET/manifest.json
    golden 2 update
    expect_text stderr "manifest.json: not a valid manifest"
    rm $SET/manifest.json
    golden 0 update
    jq -e '.images | length == 2' $SET/manifest.json
}

test_a_name_that_is_not_utf8_leaves_every_file_valid() {
    local name=$'caf\xe9.json'
    scene '.viewmodel = {} | del(.shots[1])'
    mv room.json "$name"
    expect_exit 0 "$PASSBENCH" golden update "$name" --device lavapipe --set background=#ffffff
    expect_exit 0 "$PASSBENCH" golden update "$name" --device lavapipe --out out
    [[ $(grep -c scene_hash $SET/manifest.json) == 4 ]] || fail "$(cat $SET/manifest.json)"
    expect_exit 0 "$PASSBENCH" run "$name" --device lavapipe --seconds 0.05 --out run
    iconv -f UTF-8 -t UTF-16 stdout $SET/*.json out/*.* run/*.* >/dev/null
    jq -e '.settings.scene == "caf\ufffd" and (.goldens | length == 4)' run/results.json
}

test_a_glob_may_match_the_schema() {
    approve
    "$PASSBENCH" schema >scene.schema.json
    expect_exit 0 "$PASSBENCH" golden check ./*.json --device lavapipe
    expect_statuses identical identical
}

test_shards_do_all_the_work_once() {
    scene '.shots += [range(3) | {name: "extra\(.)", time: .}]'
    local shard updates=()
    for shard in 1 2 3; do
        "$PASSBENCH" golden update room.json --device lavapipe --shard $shard/3 &
        updates+=($!)
    done
    wait "${updates[@]}"
    jq -e '.images | length == 5' $SET/manifest.json
    cp $SET/room/day.png $SET/room/orphan.png
    golden 1 check --shard 1/3 --out 1
    golden 0 check --shard 2/3 --out 2
    golden 0 check --shard 3/3 --out 3
    jq -se 'map(length) == [2, 2, 2] and (add | map(.name) | unique | length) == 6' {1,2,3}/goldens.json
    for shard in 0/2 3/2 1 1/ /2 1/2/3 -1/2 1/0 1/99999999999999999999; do
        golden 2 check --shard $shard
    done
}

# expect_update_to_change_nothing CAUSE: both shots fail, and `day` comes first.
expect_update_to_change_nothing() {
    snapshot golden >before
    golden 2 update --set objects[0].scale=2
    expect_text stderr "$1"
    snapshot golden | diff before -
}

test_a_full_disk_leaves_the_set_whole() {
    approve '.shots[1].scale = 4'
    RUN_AS=(env --ignore-signal=XFSZ MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=1500)
    expect_update_to_change_nothing "dusk.png: cannot write"
}

test_a_read_only_folder_leaves_the_set_whole() {
    approve
    ((EUID != 0)) || RUN_AS=(setpriv --bounding-set -dac_override)
    chmod a-w $SET
    trap 'chmod u+w $SET' EXIT
    expect_update_to_change_nothing "manifest.json: cannot write: Permission denied"
}

test_a_failed_rename_is_undone() {
    approve
    rm $SET/room/dusk.png
    mkdir $SET/room/dusk.png
    cp $SET/room/day.png $SET/room/orphan.png
    expect_update_to_change_nothing "dusk.png: cannot write: Is a directory"
}

test_an_error_leaves_the_last_report() {
    approve
    golden 0 check
    snapshot out >before
    golden 2 check --set objects[0].mesh=spere
    snapshot out | diff before -
}

test_names_stay_inside_the_folder() {
    scene '.shots[0].name = "../../../escaped"'
    golden 2 update
    scene
    mv room.json ...json
    expect_exit 0 "$PASSBENCH" golden update ./...json --device lavapipe
    [[ $(find . -name day.png) == ./$SET/*/day.png ]]
}

test_names_stay_text() {
    scene '.shots[0].name = "港 at dawn"'
    mkdir "my scenes"
    local path="my scenes/<b>&'é.json"
    mv room.json "$path"
    expect_exit 1 "$PASSBENCH" golden check "$path" --device lavapipe
    [[ $(xmllint --xpath 'string(//testcase[2]/@name)' out/golden/junit.xml) == "<b>&'é/港 at dawn" ]]
    ! grep -F '<b>' out/golden/report.html || fail "a name became markup"
    expect_exit 0 "$PASSBENCH" golden update "$path" --device lavapipe
    [[ -f "my scenes/$SET/<b>&'é/港 at dawn.png" ]]
}

test_two_scenes_cannot_share_a_name() {
    scene
    mkdir other
    cp room.json other
    golden 2 update other/room.json --golden shared
    expect_text stderr 'both named "room"'
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_the_committed_assets_are_what_the_generator_makes() {
    make --silent -C "$ROOT" WERROR=1 BUILD=build/assets build/assets/generate-assets
    "$ROOT/build/assets/generate-assets" .
    for folder in models textures traces; do
        diff --recursive --brief "$folder" "$ROOT/scenes/$folder" || fail "run \`make assets\`"
    done
}

test_every_asset_is_used() {
    cd "$ROOT/scenes"
    for file in models/* textures/* traces/*; do
        grep -qF "$file" ./*.json parts/*.json models/*.glb || fail "no scene uses $file"
    done
}

test_the_scenes_stay_small() {
    local bytes
    bytes=$(find "$ROOT/scenes" -type f -exec cat {} + | wc -c)
    ((bytes < 3000000)) || fail "scenes/ holds $bytes bytes"
}

test_traces_say_that_they_are_synthetic() {
    for trace in "$ROOT"/scenes/traces/*.csv; do
        expect_text "$trace" "# Synthetic"
    done
}

run_tests

#!/usr/bin/env bash
# report.html in headless Chromium.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# probe PAGE: prints what probe.js found there.
probe() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync "--user-data-dir=$PWD/profile" '--window-size=600,900') encoded
    ((EUID != 0)) || flags+=(--no-sandbox)
    { cat "$1" && echo '<script>' && cat "$ROOT/tests/report/probe.js" && echo '</script>'; } >alone.html
    encoded=$(chromium "${flags[@]}" --virtual-time-budget=10000 --dump-dom "file://$PWD/alone.html" 2>chromium.log |
        grep -oP '<pre id="probe">\K[^<]*') || fail "the page did not finish: $(tail chromium.log)"
    printf '%b' "${encoded//%/\\x}"
}

test_the_page_works_alone_and_names_stay_text() {
    local name='=a|<img src=x onerror=alert(1)><!--<script>{{data}} 港'
    cp "$ROOT/tests/run/small.json" "$name.json"
    expect_exit 0 "$PASSBENCH" run "./$name.json" --seconds 0.4 --sweep telescope.magnification=2,8 --out out
    expect_text out/summary.md '=a\|&lt;img src=x'
    probe out/report.html >found.json

    local check
    # shellcheck disable=SC2016
    for check in '.errors == [] and .requests == 0 and .overflows == false' \
        '.heading == $name and .injected == 0' \
        '.sections == ["verdicts", "sweep", "cost", "trace", "quality", "pictures", "frames", "record"]' \
        '.verdicts as $text | all($results.comparisons[].sentence; inside($text))' \
        '.charts == [4, 2, 2, 2] and .budget == 13.8889' \
        '.whole_trace_bars == [$telescopes[].added_gpu_ms.estimate]' \
        '.at_eye_bars == [$telescopes[].states.at_eye.added_gpu_ms.estimate]' \
        '.distinct_views == 6'; do
        jq -e --arg name "$name" --slurpfile file out/results.json '$file[0] as $results |
            [$results.cases[] | select(.feature == "telescope" and .technique != "off")] as $telescopes | '"$check" \
            found.json >/dev/null || fail "not so: $check, in $(cat found.json)"
    done
}

test_a_failed_golden_shows_its_pictures() {
    jq '.shots = [{name: "look", time: 3}] | del(.viewmodel)' "$ROOT/tests/run/small.json" >mine.json
    expect_exit 0 "$PASSBENCH" golden update mine.json --device lavapipe
    cp golden/lavapipe/mine/look.telescope-{off,portal}.png
    expect_exit 1 "$PASSBENCH" run mine.json --device lavapipe --seconds 0.2 --out out
    probe out/report.html | jq -e '.errors == [] and .golden_captions == ["approved", "drawn", "difference"]'
}

run_tests

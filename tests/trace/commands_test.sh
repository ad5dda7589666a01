#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

readonly HEADER=t,head_px,head_py,head_pz,head_qx,head_qy,head_qz,head_qw

write_recording() {
    printf '%s\n' 'Time;Pos_X;Pos_Y;Pos_Z;Rot_X;Rot_Y;Rot_Z;Rot_W;Battery' '1000;0,5;1,6;2;0;0;0;1;90' \
        '1020;;;;;;;;90' '1040;0,75;1,6;2;0;0,6;0;0,8;90' '2040;1;1,6;2;0;0;0;1;90' '2060;1;1' >'my walk.csv'
}

test_import_converts_and_says_what_it_took() {
    write_recording
    expect_exit 0 "$PASSBENCH_SANITIZED" trace import 'my walk.csv' --axes unity --out out/walk.csv
    expect_text stdout 'Time, in milliseconds'
    expect_text stdout 'Pos_X, Pos_Y, Pos_Z; Rot_X, Rot_Y, Rot_Z, Rot_W'
    expect_text stdout 'unused  Battery'
    expect_text stderr 'line 6, the last, is cut short'
    printf '%s\n' "$HEADER" 0,0.5,1.6,-2,0,0,0,1 0.02,,,,,,, 0.04,0.75,1.6,-2,0,-0.6,0,0.8 1.04,1,1.6,-2,0,0,0,1 |
        diff - out/walk.csv
    "$PASSBENCH" trace import out/walk.csv --axes openxr --out /dev/stdout | cmp - out/walk.csv
}

test_info_prints_length_rate_gaps_and_range() {
    write_recording
    expect_exit 0 "$PASSBENCH_SANITIZED" trace info 'my walk.csv' --axes unity
    expect_text stdout 'length  1.040 s, 4 rows'
    expect_text stdout 'rate    50.0 Hz'
    expect_text stdout 'gaps    1, 1.00 s in all, the longest 1.00 s at 0.04 s'
    expect_text stdout 'tracked in 3 rows; gaps: 1, 0.02 s'
    expect_text stdout 'x 0.500 to 1.000 m'
    expect_text stdout 'yaw -74 to 0'
}

test_bad_usage_harms_no_file() {
    write_recording
    cp 'my walk.csv' copy.csv
    echo earlier >out.csv
    expect_exit 2 "$PASSBENCH" trace import 'my walk.csv' --out out.csv
    expect_text stderr 'openxr, unity or unreal'
    expect_exit 2 "$PASSBENCH" trace import 'my walk.csv' --axes unty --out out.csv
    expect_text stderr 'did you mean "unity"'
    expect_exit 2 "$PASSBENCH" trace import 'my walk.csv' --axes unity --out './my walk.csv'
    iconv -t UTF-16 copy.csv >wide.csv
    expect_exit 2 "$PASSBENCH" trace import wide.csv --axes unity --out out.csv
    expect_text stderr UTF-16
    expect_text out.csv earlier
    cmp copy.csv 'my walk.csv'
}

test_past_each_limit_it_refuses_in_little_time_and_memory() {
    ulimit -v 400000 -t 5
    truncate -s 2G huge.csv
    expect_exit 2 "$PASSBENCH" trace info huge.csv
    expect_text stderr 'limit of 1024 MiB'
    { echo "$HEADER" && { yes 0,0,0,0,0,0,0,1 || true; } | head -n 4100000; } >long.csv
    expect_exit 2 "$PASSBENCH" trace info long.csv
    expect_text stderr 'limit of 4000000 lines'
    printf '%s\n' "$HEADER" {0,1e9},0,0,0,0,0,0,1 >years.csv
    expect_exit 2 "$PASSBENCH" trace info years.csv
    expect_text stderr 'hours, past the limit of 12'
    { echo -n "$HEADER," && seq -s, 5000; } | tr 0-9 a-j >wide.csv
    expect_exit 2 "$PASSBENCH" trace info wide.csv
    expect_text stderr 'limit of 4096 columns'
    { yes "$(head -c 900000 /dev/zero | tr '\0' x | fold -w 90 | paste -sd, | head -c 100000)" || true; } | head -n 300 >words.csv
    expect_exit 2 "$PASSBENCH" trace info words.csv
    expect_text stderr 'found no header'
}

run_tests

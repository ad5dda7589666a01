#!/usr/bin/env bash
# What can be checked of the Android builds with no NDK.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_make_android_says_how_to_get_an_ndk() {
    expect_exit 2 make --silent -C "$ROOT" android ANDROID_NDK_HOME=
    expect_text stderr 'https://developer.android.com/ndk/downloads'
    expect_text stderr 'export ANDROID_NDK_HOME='
}

test_all_that_goes_to_a_headset_compiles_for_clangs_android_target() {
    make --silent -j"$(nproc)" -C "$ROOT" check-android WERROR=1
}

run_tests

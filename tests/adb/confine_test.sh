#!/usr/bin/env bash
# The confinement that adbd and Monado are started in. Nothing here starts a server.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# write_script BODY
write_script() {
    printf '#!/usr/bin/env bash\nsource %q\nsource %q\n%s\n' "$ROOT"/tests/support/{shell,confine}.sh "$1" >script
    chmod +x script
}

test_only_loopback_is_up_and_nothing_outlives_the_script() {
    # shellcheck disable=SC2016
    write_script 'confine_this_script
        echo "$(ip -brief link show up | cut -d " " -f 1) $ADB_MDNS $ADB_EMU"
        exec 3>held && flock 3
        sleep 600 >/dev/null 2>&1 &'
    expect_exit 0 ./script
    ! grep -q SKIPPED stdout || skip "$(<stdout)"
    [[ $(<stdout) == 'lo 0 0' ]]
    flock --nonblock held true
}

test_without_confinement_a_suite_is_skipped_but_fails_under_ci() {
    mkdir bin
    ln -s /bin/false bin/unshare
    ln -s /bin/false bin/sudo
    write_script 'confine_this_script; touch went-on'
    expect_exit 0 env -u CI "PATH=$PWD/bin:$PATH" ./script
    expect_text stdout SKIPPED
    expect_exit 1 env CI=true "PATH=$PWD/bin:$PATH" ./script
    expect_text stderr FAILED
    [[ ! -e went-on ]]
}

test_a_stray_variable_does_not_pass_for_confinement() {
    write_script 'confine_this_script; touch went-on'
    expect_exit 1 env "CONFINED_FROM=$(readlink /proc/self/ns/net)" ./script
    expect_text stderr 'not confined'
    [[ ! -e went-on ]]
}

run_tests

# shellcheck shell=bash
# For suites whose servers listen on every interface. Source shell.sh, then this, then call `confine_this_script`
# before starting anything. The script starts again as root of namespaces of its own, where:
#   - the only network is loopback, vsock sockets are refused and no USB device is seen;
#   - mounts are private;
#   - every process ends when the script does.
# That takes root, user namespaces or sudo. Without them the script says that it was skipped, or fails under CI.

readonly REFUSE_VSOCK=$ROOT/build/tests/refuse_vsock SCRIPT_ARGUMENTS=("$@")

# Looks at the kernel's state, so that a stray variable cannot pass for confinement.
is_confined() {
    [[ ${1:-} && $(readlink /proc/self/ns/net) != "$1" ]] &&
        [[ $(ip -brief link show up | cut -d ' ' -f 1) == lo ]] &&
        "$REFUSE_VSOCK"
}

# For the function that starts such a server.
require_confinement() {
    is_confined "${CONFINED_FROM:-}" || fail "not confined: call confine_this_script first"
}

confine_this_script() {
    if [[ ${CONFINED_FROM:-} ]]; then
        require_confinement
        return
    fi
    make --silent -C "$ROOT" build/tests/refuse_vsock || exit

    # A shell stays as process 1, because that process ignores signals and must collect orphans.
    # shellcheck disable=SC2016
    local inside='ip link set lo up && { [ ! -d /dev/bus/usb ] || mount -t tmpfs none /dev/bus/usb; } && "$@"; exit'
    local enter=(--net --pid --fork --kill-child --mount-proc
        env "CONFINED_FROM=$(readlink /proc/self/ns/net)" "PATH=$PATH:/usr/sbin:/sbin" ADB_MDNS=0 ADB_EMU=0
        bash -c "$inside" confined "$REFUSE_VSOCK")
    local way words
    for way in 'unshare' 'unshare --map-root-user' 'sudo --non-interactive --preserve-env unshare'; do
        read -ra words <<<"$way"
        if "${words[@]}" "${enter[@]}" true 2>/dev/null; then
            exec "${words[@]}" "${enter[@]}" "$0" "${SCRIPT_ARGUMENTS[@]}"
        fi
    done

    local reason="no private network namespace and seccomp filter can be had as this user, or through sudo"
    [[ ${CI:-false} == false ]] || fail "FAILED $(basename "$0" .sh): $reason"
    echo "SKIPPED $(basename "$0" .sh): $reason"
    exit 0
}
